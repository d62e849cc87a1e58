import { addNote, addSystemNote, createItem, createThread, emitItemEvent, setState } from './items.js';
import { GitLabHttpError } from './server-state.js';

const CLOSING =
  /\b(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?):? +([\w./-]*)#(\d+)/gi;
const JOB_STATUS = { pending: 'running', passed: 'success', failed: 'failed', held: 'manual' };

export function openPull(serverState, by, { branch, base = serverState.defaultBranch, forkHead, ...fields }) {
  const head = forkHead ?? serverState.repo.head(branch);
  if (!head || serverState.settings.isBranchCacheStale()) {
    throw Object.assign(new GitLabHttpError(400, ''), { message: { source_branch: ['does not exist'] } });
  }
  const existingPull = serverState.home.pull.find(
    (pull) => pull.branch === branch && pull.state === 'open' && !pull.fork,
  );
  if (existingPull && !forkHead)
    throw new GitLabHttpError(409, 'Another open merge request already exists for this source branch');
  return createItem(serverState, by, 'pull', {
    ...fields,
    branch,
    base,
    head,
    fork: Boolean(forkHead),
    versions: [{ head, at: serverState.tick() }],
    approvals: [],
    requestedReviewers: [],
    /** Every review request, repeats included. */
    reviewRequests: [],
    reviewerStates: {},
  });
}

/** Updates each open merge request to its branch's head. */
export function refreshPulls(serverState, by) {
  for (const pull of serverState.home.pull.filter(({ state, fork }) => state === 'open' && !fork)) {
    const [before, head] = [pull.head, serverState.repo.head(pull.branch)];
    if (!head) setState(serverState, by, pull, 'closed');
    if (!head || head === before) continue;
    pull.head = head;
    pull.versions.push({ head, at: serverState.tick() });
    for (const position of pull.comments.flatMap(({ thread }) => thread.position ?? [])) {
      if (position.head_sha === before && !serverState.repo.changed(before, head, position.new_path))
        position.head_sha = head;
    }
    addSystemNote(serverState, by, pull, 'added 1 commit');
    const { message } = serverState.repo.log(head)[0];
    emitItemEvent(serverState, by, pull, 'update', { oldrev: before, last_commit: { id: head, message } });
  }
}

export function listClosingIssues(serverState, pull) {
  const numbers = [...`${pull.title}\n${pull.body}`.matchAll(CLOSING)]
    .filter(([, path]) => !path || path === serverState.home.path)
    .map(([, , number]) => Number(number));
  return serverState.home.issue.filter(({ number }) => numbers.includes(number));
}

export function getMergeStatus({ repo, settings }, pull) {
  if (pull.state !== 'open') return 'not_open';
  if (repo.contains(repo.head(pull.base), pull.head)) return 'commits_status';
  if (!repo.mergedTree(repo.head(pull.base), pull.head)) return 'conflict';
  if (!pull.draft && settings.requiresUpToDate && !repo.contains(pull.head, repo.head(pull.base))) return 'need_rebase';
  return pull.draft ? 'draft_status' : (settings.mergeCheck ?? 'mergeable');
}

export function mergePull(serverState, by, pull, method = 'merge') {
  const { repo } = serverState;
  const base = repo.head(pull.base);
  const parents = method === 'squash' ? [base] : [base, pull.head];
  const tree = repo.mergedTree(base, pull.head);
  repo.setRef(`refs/heads/${pull.base}`, repo.commitTree({ tree, parents, message: pull.title, author: by }));
  setState(serverState, by, pull, 'merged');
  for (const issue of listClosingIssues(serverState, pull)) setState(serverState, by, issue, 'closed');
}

export function addReview(serverState, by, pull, { state, body, comments = [] }) {
  const notes = comments.map(({ path, line = null, startLine = line, body: text }) => {
    const position = {
      head_sha: pull.head,
      position_type: line ? 'text' : 'file',
      new_path: path,
      new_line: line,
      line_range: line && { start: { new_line: startLine }, end: { new_line: line } },
    };
    return addNote(serverState, by, pull, text, { thread: createThread(serverState, { position }) });
  });
  if (body) addNote(serverState, by, pull, body);
  if (state === 'CHANGES_REQUESTED') {
    pull.requestedReviewers = [...new Set([...pull.requestedReviewers, by])];
    pull.reviewerStates[by] = 'requested_changes';
    addSystemNote(serverState, by, pull, 'requested changes');
    const [previous, current] = ['unreviewed', 'requested_changes'].map((name) => [{ username: by, state: name }]);
    emitItemEvent(serverState, by, pull, 'update', { changes: { reviewers: { previous, current } } });
  }
  if (state === 'APPROVED') {
    pull.reviewerStates[by] = 'approved';
    pull.approvals.push({ by, at: serverState.tick() });
    addSystemNote(serverState, by, pull, 'approved this merge request');
    emitItemEvent(serverState, by, pull, 'approved');
  }
  return { comments: notes };
}

/** The new job has the `rerunState` that `setCheck` gave the old one. By default it fails again. */
export function retryJob(serverState, id) {
  const pipeline = serverState.pipelines.find(({ jobs }) => jobs.some((job) => job.id === id));
  const job = pipeline?.jobs.find((candidate) => candidate.id === id);
  if (!job || job.status === 'running') throw new GitLabHttpError(403, '403 Forbidden - Job is not retryable');
  setCheck(serverState, pipeline.sha, {
    ...job,
    status: undefined,
    source: pipeline.source,
    ref: pipeline.ref,
    state: job.rerunState ?? 'failed',
  });
  return pipeline.jobs.at(-1);
}

/** Adds a job to the commit's pipeline. An earlier job of that name counts as retried. */
export function setCheck(serverState, sha, { name, state, log = '', allowFailure = false, ...fields }) {
  const { source = 'push', ref = 'branch', status } = fields;
  let pipeline = serverState.pipelines.find((other) => other.sha === sha && other.source === source);
  if (!pipeline) {
    pipeline = { id: serverState.nextId(), sha, source, ref, jobs: [] };
    serverState.pipelines.push(pipeline);
  }
  pipeline.jobs = pipeline.jobs.filter((job) => job.name !== name);
  if (name)
    pipeline.jobs.push({
      id: serverState.nextId(),
      name,
      status: JOB_STATUS[state],
      log,
      allowFailure,
      rerunState: fields.rerunState,
    });
  const statuses = pipeline.jobs.filter((job) => !job.allowFailure).map((job) => job.status);
  pipeline.status = status ?? ['running', 'failed', 'manual'].find((worst) => statuses.includes(worst)) ?? 'success';
  for (const pull of serverState.home.pull) {
    if (pull.head === sha || ref === `refs/merge-requests/${pull.number}/merge`) pull.pipeline = pipeline;
  }
}
