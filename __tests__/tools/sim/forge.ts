import { CONFIG_PATH } from '../../../src/domain/config.js';
import { AGENT_BRANCH_PREFIX, hasLabel, READY_LABEL } from '../../../src/domain/forge-entities.js';
import { FORK_REASON, RECENT_LIMITS, StateConflictError, toPullIssue } from '../../../src/forge/forge.js';
import { checkMerge, checkNewComment, checkNewPull, checkReadyPull, checkStateWrite } from './invariants.js';
import { createChoreMethods } from './merge-chores.js';
import { checkOwnPull } from './queue-invariants.js';
import { REPOSITORY, SERVER_URL, STALLED_CHECK, WRITER_LOGINS } from './server-state.js';

/** The `Forge` interface over `serverState`. Every call goes through `connection`, which injects the faults. */
export function createSimulatedForge(serverState, connection) {
  const permissions = new Map();
  return {
    getRepositoryInfo: () => connection.read('repository info', () => getRepositoryInfo(serverState)),
    canWrite(login) {
      const key = login.toLowerCase();
      if (!permissions.has(key)) {
        const permission = connection.read(`canWrite ${key}`, () => WRITER_LOGINS.includes(key));
        permissions.set(key, permission);
        permission.catch(() => permissions.delete(key));
      }
      return permissions.get(key);
    },
    sleep: async (delayMs) => serverState.advanceClock(delayMs / 1000),
    dispatchNextRun: () => connection.write('dispatchNextRun', () => serverState.dispatchCount++),
    ...createStateMethods(serverState, connection),
    ...createBacklogMethods(serverState, connection),
    ...createIssueMethods(serverState, connection),
    ...createCommentMethods(serverState, connection),
    ...createPullMethods(serverState, connection),
    ...createChoreMethods(serverState, connection),
  };
}

function getRepositoryInfo({ stateRevisions, defaultBranch, getBranchHead, graph, agent, isPrivate }) {
  const [latest, head] = [stateRevisions.at(-1), getBranchHead()];
  return {
    repository: REPOSITORY,
    url: `${SERVER_URL}/${REPOSITORY}`,
    private: isPrivate,
    self: agent.login,
    defaultBranch: head && { name: defaultBranch, head },
    configPath: CONFIG_PATH,
    configText: (head && graph.readFiles(head)[CONFIG_PATH]) ?? null,
    state: latest ? { revision: latest.revision, text: latest.files['state.json'] ?? null } : null,
  };
}

function createStateMethods(serverState, connection) {
  return {
    readState: (revision, paths) =>
      connection.read(`readState ${revision} ${paths}`, () => {
        const files = serverState.stateRevisions.find((state) => state.revision === revision)?.files;
        if (!files) throw new Error(`404: unknown revision ${revision}`);
        return Object.fromEntries(paths.map((path) => [path, files[path] ?? null]));
      }),
    listStateRevisions: () =>
      connection.read(null, () => serverState.stateRevisions.map(({ revision }) => revision).reverse()),
    writeState: (expectedRevision, files, message) =>
      connection.write(`writeState ${message}`, () => {
        const latest = serverState.stateRevisions.at(-1);
        if ((latest?.revision ?? null) !== expectedRevision) {
          throw new StateConflictError(`Expected revision ${expectedRevision}, found ${latest?.revision}.`);
        }
        const revision = { revision: serverState.createId('r'), files: { ...latest?.files, ...files }, connection };
        if (connection.checksInvariants) checkStateWrite(serverState, connection, revision);
        serverState.stateRevisions.push(revision);
        return revision.revision;
      }),
  };
}

function createBacklogMethods(serverState, { read }) {
  const { issues, pulls } = serverState;

  function getBlockedReason(issue) {
    const blocker = issue.blockedBy.find(({ open }) => open);
    if (blocker) return `blocked by #${blocker.number}`;
    const fix = pulls.find(
      (pull) => pull.issue === issue.number && pull.state === 'open' && !pull.branch.startsWith(AGENT_BRANCH_PREFIX),
    );
    return fix ? `being fixed by #${fix.number}` : null;
  }

  function toCandidate(item) {
    const { on, number, title, author, labeled, branch } = item;
    const candidate = { on, number, title, author, labeled, labels: [...item.labels], item: null };
    if (on === 'pull') return { ...candidate, branch, blockedReason: item.isFork ? FORK_REASON : null };
    const subIssueCount = item.subIssues.filter(isOpen).length;
    return {
      ...candidate,
      subIssueCount,
      closedSubIssueCount: item.subIssues.length - subIssueCount,
      blockedReason: getBlockedReason(item),
    };
  }

  function toLinkedItem({ number }) {
    const { url, title, body, open } = serverState.getIssue(number);
    return { repository: REPOSITORY, number, kind: 'issue', state: open ? 'open' : 'closed', url, title, body };
  }

  return {
    async *listBacklog(_project, getRank = () => 0) {
      const listItems = () => [...pulls, ...issues].filter((item) => isOpen(item) && hasLabel(item, READY_LABEL));
      const candidates = await read('backlog', () => listItems().map(toCandidate));
      yield* candidates.toSorted((left, right) => getRank(left) - getRank(right));
    },
    listSubIssues: (number) =>
      read(null, () => {
        const { subIssues } = serverState.getIssue(number);
        // The time of a closing is not simulated, so it follows every label.
        const closingTimes = subIssues
          .filter((item) => !isOpen(item))
          .map(() => new Date(serverState.nowMs + 1000).toISOString());
        return { candidates: subIssues.filter(isOpen).map(toCandidate), closingTimes };
      }),
    resolveReferences: (references) => read(null, () => references.map(toLinkedItem)),
    listRecentComments: () =>
      read('recent comments', () =>
        [...issues, ...pulls].filter(isOpen).map(({ on, number, branch, comments }) => ({
          target: { on, number },
          branch,
          comments: comments.slice(-RECENT_LIMITS.comments).map((comment) => ({ ...comment })),
        })),
      ),
  };
}

const isOpen = ({ open, state }) => open ?? state === 'open';

function createIssueMethods(serverState, { read, write }) {
  const { pulls, labelNames } = serverState;

  function getTaskView({ on, number, branch }) {
    const item = serverState.getItem({ on, number });
    const branchHead = branch && serverState.getBranchHead(branch);
    if (on === 'pull') {
      const pull = copyPull(serverState, item);
      return { issue: toPullIssue(pull, item), pull, branchHead };
    }
    const pull = pulls.findLast((candidate) => candidate.branch === branch && !candidate.isFork);
    return {
      issue: item.isDeleted ? null : copyIssue(item),
      pull: pull ? copyPull(serverState, pull) : null,
      branchHead,
    };
  }
  const readTaskView = (number, branch, on = 'issue') =>
    read(`readTaskView ${number} ${branch}`, () => getTaskView({ on, number, branch }));

  return {
    setProjectStatus: async () => {},
    readTaskView,
    readTaskViews: (targets) => Promise.all(targets.map(({ number, branch, on }) => readTaskView(number, branch, on))),
    createIssue: (fields) => write('createIssue', () => copyIssue(serverState.addIssue(serverState.agent, fields))),
    closeIssue: (number) =>
      write('closeIssue', () => {
        // On GitHub this closes a pull request too.
        checkOwnPull(serverState, serverState.getItem({ on: 'pull', number }), 'closed');
        Object.assign(serverState.getIssue(number) ?? {}, { open: false });
      }),
    async ensureLabels(labels) {
      const missingLabels = await read(null, () => labels.filter(({ name }) => !labelNames.has(name)));
      if (missingLabels.length > 0)
        await write('ensureLabels', () => missingLabels.map(({ name }) => labelNames.add(name)));
    },
    updateLabels: (target, { add, remove }) =>
      write(`updateLabels ${target.number} +${add} -${remove}`, () => {
        const item = serverState.getItem(target);
        if (add.includes('agent-paused')) item.wasPaused = true;
        item.labels = [...new Set([...item.labels, ...add])].filter((label) => !remove.includes(label));
      }),
  };
}

function createCommentMethods(serverState, connection) {
  const { write } = connection;
  const { getItem } = serverState;
  const findComment = (target, id) => getItem(target).comments.find((comment) => comment.id === id);

  return {
    createComment: (target, body, threadId) =>
      // The trace omits the hash after `stopped`, which derives from a random writeId.
      write(`createComment ${/agent-action:(\S+?:stopped|\S+)/.exec(body)?.[1]}`, () => {
        const item = getItem(target);
        if (connection.checksInvariants) checkNewComment(serverState, connection, item, body);
        const parent = item.comments.find((comment) => threadId && comment.thread?.id === threadId);
        const fields = parent && { kind: 'review_comment', thread: parent.thread, commit: parent.commit };
        return serverState.addComment(item, serverState.agent, body, fields).id;
      }),
    editComment: (target, id, body) =>
      write('editComment', () => Boolean(findComment(target, id) && Object.assign(findComment(target, id), { body }))),
    deleteComment: (target, id) =>
      write('deleteComment', () => {
        serverState.assertInvariant(!findComment(target, id)?.isByUser, `The user's comment ${id} was deleted.`);
        getItem(target).comments = getItem(target).comments.filter((comment) => comment.id !== id);
      }),
    acknowledgeComment: (target, { id }) =>
      write('acknowledgeComment', () => Object.assign(findComment(target, id) ?? {}, { acknowledged: true })),
    resolveThread: (number, id) =>
      write('resolveThread', () => {
        for (const { thread } of getItem({ on: 'pull', number }).comments)
          if (thread?.id === id) thread.resolved = true;
      }),
  };
}

function createPullMethods(serverState, connection) {
  const { read, write } = connection;
  const getPull = ({ number }) => serverState.getItem({ on: 'pull', number });

  return {
    listPullRequests: (prefix) =>
      read(null, () =>
        serverState.pulls
          .filter((pull) => pull.branch.startsWith(prefix) && !pull.isFork)
          .map(({ branch, state }) => ({ branch, state }))
          .reverse(),
      ),
    ensurePullRequest: ({ branch, title, body }) =>
      write(`ensurePullRequest ${branch}`, () => {
        if (serverState.findOpenPull(branch)) return;
        if (!serverState.getBranchHead(branch)) throw new Error(`422: unknown branch ${branch}`);
        const pull = serverState.addPull({ branch, title, body, draft: true });
        if (connection.checksInvariants) checkNewPull(serverState, connection, pull);
      }),
    updatePullRequest: (pullView, { ready, close, ...fields }) =>
      write('updatePullRequest', () => {
        if (connection.checksInvariants) checkOwnPull(serverState, getPull(pullView), close ? 'closed' : 'edited');
        if (ready && connection.checksInvariants) checkReadyPull(serverState, pullView);
        const isClosing = close && getPull(pullView).state === 'open';
        Object.assign(getPull(pullView), fields, ready && { draft: false }, isClosing && { state: 'closed' });
      }),
    requestReview: (pullView, { reviewer }) =>
      write('requestReview', () => {
        if (reviewer) getPull(pullView).requestedReviewers.push(reviewer);
        getPull(pullView).commitToReview = pullView.head;
      }),
    mergePullRequest: (pullView) =>
      write('mergePullRequest', () => {
        const pull = getPull(pullView);
        const needsBase = serverState.isConflicted(pull) || serverState.isBehind(pull);
        if (pull.head !== pullView.head || pull.state !== 'open' || needsBase) {
          throw new Error(`409: pull request ${pull.number} is not mergeable at ${pullView.head}`);
        }
        if (connection.checksInvariants) checkMerge(serverState, pull);
        serverState.mergePull(pull);
      }),
  };
}

function copyIssue(issue) {
  const comments = issue.comments.map((comment) => ({ ...comment }));
  return { ...issue, labels: [...issue.labels], edits: [...issue.edits], comments };
}

function copyPull(serverState, pull) {
  const { graph, stalledCiState } = serverState;
  const copyThread = ({ thread, commit }) => {
    const outdated = graph.readFiles(commit)[thread.path] !== graph.readFiles(pull.head)[thread.path];
    return { ...thread, outdated, lines: outdated ? null : thread.lines };
  };
  const stalledCheck = {
    id: 'stalled',
    name: STALLED_CHECK,
    required: false,
    url: '',
    output: '',
    workflow: 'e2e.yml',
  };
  return {
    ...pull,
    labels: [...pull.labels],
    thumbsUp: [...pull.thumbsUp],
    comments: pull.comments.map((comment) => ({ ...comment, thread: comment.thread && copyThread(comment) })),
    base: pull.base ?? serverState.defaultBranch,
    baseHead: serverState.getBranchHead(),
    conflicted: serverState.isConflicted(pull),
    behind: serverState.isBehind(pull),
    checks: [
      ...serverState.listChecks(pull.head),
      ...(stalledCiState ? [{ ...stalledCheck, state: stalledCiState }] : []),
    ],
  };
}
