import { toCommentJson, toIssueJson, toPullJson, toRepositoryJson, toUserJson } from './payloads.js';
import { ACTIONS_BOT } from './tokens.js';
import { registerRuns } from './workflow-runs.js';

const HELD_ACTIONS = ['opened', 'synchronize', 'reopened'];
const COMMENT_EVENTS = {
  issue_comment: 'issue_comment',
  review: 'pull_request_review',
  review_comment: 'pull_request_review_comment',
};

/** Queues an event if it would start workflows. `held` marks one whose runs wait for manual approval. */
export function emitEvent(serverState, by, name, details, pull) {
  const isHeldEvent = name === 'pull_request' && HELD_ACTIONS.includes(details.action);
  const held = by === ACTIONS_BOT && isHeldEvent && serverState.settings.holdsRuns;
  if (by === ACTIONS_BOT && name !== 'workflow_dispatch' && !held) return;
  // These events run on the merge commit, and a conflicted pull request has none.
  const onMergeCommit = pull && pull.state !== 'merged';
  if (onMergeCommit && serverState.conflicted(pull)) return;
  registerRuns(serverState, name, details, pull, held);
  serverState.events.push({
    name,
    held: held || by === 'copilot-pull-request-reviewer[bot]',
    ref: onMergeCommit ? `refs/pull/${pull.number}/merge` : (details.ref ?? `refs/heads/${serverState.defaultBranch}`),
    payload: { ...details, repository: toRepositoryJson(serverState), sender: toUserJson(by) },
  });
}

export function emitItemEvent(serverState, by, item, action, details = {}) {
  if (item.on === 'issue')
    emitEvent(serverState, by, 'issues', { action, issue: toIssueJson(serverState, item), ...details });
  else
    emitEvent(
      serverState,
      by,
      'pull_request',
      { action, number: item.number, pull_request: toPullJson(serverState, item), ...details },
      item,
    );
}

export function emitCommentEvent(serverState, by, comment, action) {
  const { item, kind } = comment;
  const details = { action, [kind === 'review' ? 'review' : 'comment']: toCommentJson(serverState, comment) };
  if (kind === 'issue_comment') emitEvent(serverState, by, kind, { ...details, issue: toIssueJson(serverState, item) });
  else
    emitEvent(serverState, by, COMMENT_EVENTS[kind], { ...details, pull_request: toPullJson(serverState, item) }, item);
}
