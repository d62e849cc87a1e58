import { dispatchWorkflow, setCheck, setCommitStatus } from './checks.js';
import { emitItemEvent } from './events.js';
import {
  addComment,
  addLabel,
  addReaction,
  deleteComment,
  editComment,
  editItem,
  openIssue,
  removeLabel,
  setState,
} from './issues.js';
import { addReview, addThreadReply, handleRefUpdate, mergePull, moveRef, openPull } from './pulls.js';

/**
 * Actions of a user or a bot, applied without an HTTP request. A login that ends in `[bot]` is an App, and null a deleted account.
 * A target is an issue or pull request as these calls return it, which is live and also serves as a `Target` of the
 * forge. A comment is likewise what was returned, or anything with its `id`.
 */
export function createUserClient(serverState, by) {
  const { repo } = serverState;
  const getItem = (target) => serverState.item(target);
  const getCommentNode = (comment) => serverState.node(comment.id ?? comment);

  function commitToBranch(branch, parent, files, message) {
    const ref = `refs/heads/${branch}`;
    const before = repo.head(branch);
    const after = repo.commit(ref, parent, files, message, by);
    handleRefUpdate(serverState, by, ref, before, after);
    return after;
  }

  return {
    /** `{title, body?, labels?, blockedBy?: [issue], subIssues?: [issue]}` */
    openIssue: (issue) => openIssue(serverState, by, issue),
    edit: (target, change) => editItem(serverState, by, getItem(target), change),
    label: (target, name) => addLabel(serverState, by, getItem(target), name),
    unlabel: (target, name) => removeLabel(serverState, by, getItem(target), name),
    close: (target) => setState(serverState, by, getItem(target), 'closed'),
    reopen: (target) => setState(serverState, by, getItem(target), 'open'),
    addSubIssue(parent, subIssue) {
      const epic = getItem(parent);
      epic.subIssues.push(getItem(subIssue));
      epic.subIssueEvents = [
        ...(epic.subIssueEvents ?? []),
        { by, at: serverState.tick(), subIssue: getItem(subIssue) },
      ];
    },
    deleteIssue(target) {
      emitItemEvent(serverState, by, getItem(target), 'deleted');
      getItem(target).deleted = true;
    },

    comment: (target, body) => addComment(serverState, by, getItem(target), body),
    editComment: (comment, body) => editComment(serverState, by, getCommentNode(comment), body),
    deleteComment: (comment) => deleteComment(serverState, by, getCommentNode(comment)),
    thumbsUp: (target) => addReaction(serverState, by, getItem(target), 'THUMBS_UP'),

    /** `{state?, body?, commit?, comments?: [{path, body, line?, startLine?, side?, severity?}]}` */
    review: (pull, details) => addReview(serverState, by, getItem(pull), details),
    approve: (pull, body = '') => addReview(serverState, by, getItem(pull), { state: 'APPROVED', body }),
    reply: (comment, body) => addThreadReply(serverState, by, getCommentNode(comment).thread, body),
    resolve(comment) {
      getCommentNode(comment).thread.resolved = true;
    },

    /** Commits `{path: content}` (null deletes) on the branch, which starts from the default branch if it is new. */
    push: (branch, files, message = 'Change files') =>
      commitToBranch(branch, repo.head(branch) ?? repo.head(), files, message),
    /** Replaces the branch with one commit on top of `onto`. */
    forcePush: (branch, files, onto = repo.head()) => commitToBranch(branch, onto, files, 'Start over'),
    deleteBranch: (branch) => moveRef(serverState, by, `refs/heads/${branch}`, null),

    /** `{branch, title?, body?, base?, draft?}` */
    openPull: (pull) => openPull(serverState, by, { title: 'A change', ...pull }),
    openForkPull({ files = { 'fork.txt': 'From a fork\n' }, ...pull }) {
      const forkHead = repo.commit(
        `refs/pull/${serverState.items.length + 1}/head`,
        repo.head(),
        files,
        'Change a fork',
        by,
      );
      return openPull(serverState, by, { title: 'A change from a fork', ...pull, forkHead });
    },
    retarget(pull, base) {
      const changes = { base: { ref: { from: getItem(pull).base } } };
      emitItemEvent(serverState, by, Object.assign(getItem(pull), { base }), 'edited', { changes });
    },
    /** Merges at once, as an administrator or the merge queue does. */
    merge: (pull, method) => mergePull(serverState, by, getItem(pull), method),
    enqueue(pull) {
      getItem(pull).queued = true;
    },

    /** `{name, state: 'pending' | 'passed' | 'failed' | 'held', log?, output?, workflow?}`; see checks.ts for more. */
    setCheck: (commit, check) => setCheck(serverState, by, commit, check),
    /** `{name, state, output?}` */
    setCommitStatus: (commit, status) => setCommitStatus(serverState, commit, status),
    runWorkflow: (file, inputs) => dispatchWorkflow(serverState, by, file, { ref: serverState.defaultBranch, inputs }),
  };
}
