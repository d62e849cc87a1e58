import { createCommitGraph } from './commit-graph.js';

export const MAINTAINER = { login: 'maintainer', bot: false };
export const DEVELOPER = { login: 'developer', bot: false };
export const OUTSIDER = { login: 'outsider', bot: false };
export const REVIEWER = { login: 'reviewer[bot]', bot: true };
export const AGENT_BOT = { login: 'github-actions[bot]', bot: true };
export const WRITER_LOGINS = ['maintainer', 'developer'];
export const STALLED_CHECK = 'end-to-end';
export const SERVER_URL = 'https://forge.invalid';
export const REPOSITORY = 'org/app';

export const isWriterComment = ({ isByUser, author }) => isByUser && WRITER_LOGINS.includes(author.login);

class InvariantViolation extends Error {}

/** What actually happened, recorded independently of the agent's state. The invariants compare the two. */
function createGroundTruth() {
  return {
    /** Trees on which the gates passed. */
    passedTrees: new Set(),
    unverifiedTrees: new Set(),
    /** Trees that passed on the trivial route, which has no acceptance check. */
    trivialTrees: new Set(),
    /** The comments and answers that the model received. */
    modelInputs: new Set(),
    /** The `{ branch, line }` of each model edit whose save succeeded. */
    savedEdits: [],
    /** The lines that a user removed from a branch by rewriting it. */
    discardedLines: new Set(),
    /** The `{ parent, tree, heldAt }` of each patch that awaited approval, by its hash. */
    heldPatches: new Map(),
    sentNoticeKeys: new Set(),
    postedCommentKeys: new Set(),
    /** The text of all handoff notices, by commit. */
    handoffTexts: new Map(),
    /** Every model call that the provider billed. */
    bills: [],
    budgetRenewals: [],
    isStateLost: false,
  };
}

/** The forge's data, the clock and the trace of one simulation. `files: null` creates an empty repository. */
export function createServerState(random, agent, options = {}) {
  const { defaultBranch = 'main', files = { 'README.md': 'App\n' } } = options;
  const graph = createCommitGraph();
  let lastId = 0;
  const serverState = {
    random,
    agent,
    graph,
    defaultBranch,
    isPrivate: options.private ?? false,
    nowMs: Date.UTC(2027, 0, 1, 20),
    /** The check state of a workflow that never starts on any head; null if there is no such workflow. */
    stalledCiState: null,
    /** Whether branch protection requires a pull request to contain the head of its base. */
    requiresUpToDate: false,
    modelDownUntilMs: 0,
    refs: new Map(files && [[`refs/heads/${defaultBranch}`, graph.commitFiles(null, files)]]),
    issues: [],
    pulls: [],
    labelNames: new Set(),
    /** Check runs of all commits, oldest first. */
    checkRuns: [],
    /** Revisions of the state branch, oldest first; empty if the branch does not exist. */
    stateRevisions: [],
    activeRunCount: 0,
    /** Calls of `dispatchNextRun`. */
    dispatchCount: 0,
    writeCount: 0,
    userActionCount: 0,
    trace: [],
    violation: null,
    /** The keys of `COVERAGE_CASES` that occurred. */
    coverage: new Set(),
    groundTruth: createGroundTruth(),

    isModelDown: () => serverState.nowMs < serverState.modelDownUntilMs,
    createId: (prefix) => `${prefix}${++lastId}`,
    getTimestamp: () => new Date(serverState.nowMs).toISOString(),
    advanceClock(seconds = 1) {
      serverState.nowMs += seconds * 1000;
    },
    appendTrace: (line) => serverState.trace.push({ atMs: serverState.nowMs, line }),
    /** Records the first violation instead of throwing, because the lifecycle would catch it as a step failure. */
    assertInvariant(condition, message) {
      if (condition || serverState.violation) return;
      serverState.violation = new InvariantViolation(message);
      serverState.appendTrace(`VIOLATION: ${message}`);
    },
    /** The last valid `state.json`, parsed. */
    readState() {
      const revision = serverState.stateRevisions.findLast(({ isCorrupt }) => !isCorrupt);
      if (revision) revision.state ??= JSON.parse(revision.files['state.json']);
      return revision?.state ?? null;
    },
  };
  return Object.assign(serverState, createBranchOperations(serverState), createItemOperations(serverState));
}

function createBranchOperations(serverState) {
  const { graph, refs, pulls, defaultBranch } = serverState;
  const getBranchHead = (branch = defaultBranch) => refs.get(`refs/heads/${branch}`) ?? null;
  const findOpenPull = (branch) =>
    pulls.find((pull) => pull.branch === branch && pull.state === 'open' && !pull.isFork);

  function moveBranch(branch, commit) {
    refs.set(`refs/heads/${branch}`, commit);
    const pull = findOpenPull(branch);
    if (pull) pull.head = commit;
    return commit;
  }

  return {
    getBranchHead,
    findOpenPull,
    moveBranch,
    deleteBranch(branch) {
      refs.delete(`refs/heads/${branch}`);
      const pull = findOpenPull(branch);
      if (pull) pull.state = 'closed';
    },
    isConflicted: (pull) =>
      pull.state === 'open' && graph.mergeCommits(getBranchHead(), pull.head).conflicts.length > 0,
    isBehind: ({ state, head }) =>
      serverState.requiresUpToDate && state === 'open' && !graph.containsCommit(head, getBranchHead()),
    /** A squash merge. */
    mergePull(pull) {
      pull.state = 'merged';
      const { tree } = graph.mergeCommits(getBranchHead(), pull.head);
      moveBranch(defaultBranch, graph.commitTree(tree, [getBranchHead()]));
      if (pull.issue && !serverState.keepsIssuesOpen) serverState.getIssue(pull.issue).open = false;
    },
    /** The latest run of each check on `commit`. */
    listChecks(commit) {
      const runs = serverState.checkRuns.filter((run) => run.commit === commit);
      return [...new Map(runs.map(({ check }) => [check.name, check])).values()];
    },
  };
}

function createItemOperations(serverState) {
  const { issues, pulls, createId, getTimestamp } = serverState;
  const createItem = (on, number) => ({
    on,
    number,
    id: `${on}${number}`,
    url: `${SERVER_URL}/${number}`,
    labels: [],
    comments: [],
  });

  function addLabel(item, label, by) {
    serverState.advanceClock();
    if (!item.labels.includes(label)) item.labels.push(label);
    if (label.toLowerCase() !== 'agent-ready') return;
    item.labeled = { by, at: getTimestamp() };
    item.wasApproved ||= by === MAINTAINER;
  }

  return {
    addLabel,
    getIssue: (number) => issues[number - 1],
    /** The issue of `task`, or the pull request that it adopted. */
    getSubject: ({ on, issue }) => serverState.getItem({ on, number: issue }),
    getItem: ({ on, number }) => (on === 'issue' ? issues : pulls).find((item) => item.number === number),
    /** The comments on `issue` and on all of its pull requests. */
    listComments: (issue) =>
      [issue, ...pulls.filter((pull) => pull.issue === issue.number)].flatMap((item) => item.comments),
    addIssue(author, { title, body = '', labels = [], blockedBy = [], subIssues = [] }) {
      const fields = { title, body, author, blockedBy, subIssues, open: true, labeled: null, edits: [] };
      issues.push({ ...createItem('issue', issues.length + 1), ...fields });
      for (const label of labels) addLabel(issues.at(-1), label, author);
      return issues.at(-1);
    },
    addPull({
      branch,
      title = '',
      body = '',
      draft = false,
      isFork = false,
      author = serverState.agent,
      isByUser = false,
    }) {
      const issue = Number(/\b(?:Closes|Fixes) \S*#(\d+)/.exec(body)?.[1]) || null;
      const fields = {
        branch,
        title,
        body,
        draft,
        isFork,
        author,
        isByUser,
        labeled: null,
        issue,
        head: serverState.getBranchHead(branch),
      };
      const defaults = { state: 'open', queued: false, thumbsUp: [], requestedReviewers: [] };
      pulls.push({ ...createItem('pull', 100 + pulls.length), ...fields, ...defaults });
      return pulls.at(-1);
    },
    addComment(item, author, body, fields = {}) {
      serverState.advanceClock();
      const [id, createdAt] = [createId('c'), getTimestamp()];
      const comment = {
        id,
        kind: 'issue_comment',
        on: item.on,
        author,
        editor: null,
        body,
        url: `${SERVER_URL}/${id}`,
      };
      item.comments.push({ ...comment, createdAt, updatedAt: createdAt, acknowledged: false, ...fields });
      return item.comments.at(-1);
    },
  };
}
