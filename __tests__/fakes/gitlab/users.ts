import {
  addAwardEmoji,
  addNote,
  addSystemNote,
  changeLabel,
  createItem,
  editItem,
  editNote,
  setState,
  updateItem,
} from './items.js';
import { addReview, mergePull, openPull, refreshPulls, setCheck } from './pulls.js';

/** Actions of a user or a bot, applied without a request: those of ../github/users.ts, and a few GitLab-only ones. */
export function createUserClient(serverState, by) {
  const { repo, home } = serverState;
  const getItem = (target) => serverState.item(target);
  const applyUpdate = (target, applyChanges) => updateItem(serverState, by, getItem(target), applyChanges);
  const isNote = (comment) => (findNote) => findNote.id === Number(comment.id ?? comment);
  const findNoteParent = (comment) =>
    [...home.issue, ...home.pull].find(({ comments }) => comments.some(isNote(comment)));
  const findNote = (comment) => findNoteParent(comment).comments.find(isNote(comment));

  function commitToBranch(branch, parent, files, message) {
    const commit = repo.commit(`refs/heads/${branch}`, parent, files, message, by);
    if (!serverState.settings.lagging) refreshPulls(serverState, by);
    return commit;
  }

  return {
    /** `{title, body?, labels?, blockedBy?: [issue], confidential?}` */
    openIssue: (issue) => createItem(serverState, by, 'issue', issue),
    edit: (target, change) => applyUpdate(target, () => editItem(serverState, by, getItem(target), change)),
    label: (target, name) => applyUpdate(target, () => changeLabel(serverState, by, getItem(target), name, 'add')),
    unlabel: (target, name) => applyUpdate(target, () => changeLabel(serverState, by, getItem(target), name, 'remove')),
    retarget: (pull, base) => applyUpdate(pull, () => Object.assign(getItem(pull), { base })),
    close: (target) => setState(serverState, by, getItem(target), 'closed'),
    reopen: (target) => setState(serverState, by, getItem(target), 'open'),
    deleteIssue: (target) => Object.assign(getItem(target), { deleted: true }),
    addSubIssue(parent, subIssue) {
      getItem(parent).subIssues.push(getItem(subIssue));
      addSystemNote(serverState, by, getItem(parent), `added #${subIssue.number} as child task`);
    },
    dragToTop(target) {
      getItem(target).position = Math.min(...home.issue.map(({ position }) => position)) - 1;
    },

    comment: (target, body, { internal = false } = {}) => addNote(serverState, by, getItem(target), body, { internal }),
    editComment: (comment, body) => editNote(serverState, by, findNoteParent(comment), findNote(comment), body),
    deleteComment: (comment) =>
      findNoteParent(comment).comments.splice(findNoteParent(comment).comments.indexOf(findNote(comment)), 1),
    thumbsUp: (target) => addAwardEmoji(serverState, by, getItem(target), 'thumbsup'),

    /** `{state?, body?, comments?: [{path, body, line?, startLine?}]}` */
    review: (pull, details) => addReview(serverState, by, getItem(pull), details),
    approve: (pull, body) => addReview(serverState, by, getItem(pull), { state: 'APPROVED', body }),
    unapprove(pull) {
      getItem(pull).approvals = getItem(pull).approvals.filter((approval) => approval.by !== by);
      addSystemNote(serverState, by, getItem(pull), 'unapproved this merge request');
    },
    reply: (comment, body) =>
      addNote(serverState, by, findNoteParent(comment), body, { thread: findNote(comment).thread }),
    resolve: (comment) => Object.assign(findNote(comment).thread, { resolved: true }),

    push: (branch, files, message = 'Change files') =>
      commitToBranch(branch, repo.head(branch) ?? repo.head(), files, message),
    forcePush: (branch, files, onto = repo.head()) => commitToBranch(branch, onto, files, 'Start over'),
    deleteBranch(branch) {
      repo.setRef(`refs/heads/${branch}`, null);
      refreshPulls(serverState, by);
    },

    openPull: (pull) => openPull(serverState, by, { title: 'A change', ...pull }),
    openForkPull({ files = { 'fork.txt': 'From a fork\n' }, ...pull }) {
      const ref = `refs/merge-requests/${home.pull.length + 1}/head`;
      const forkHead = repo.commit(ref, repo.head(), files, 'Change a fork', by);
      return openPull(serverState, by, { title: 'A change from a fork', ...pull, forkHead });
    },
    merge: (pull, method) => mergePull(serverState, by, getItem(pull), method),
    enqueue: (pull) => Object.assign(getItem(pull), { queued: true }),

    /** `{name, state, log?, allowFailure?}`, and the pipeline's `source?`, `ref?` and `status?`. */
    setCheck: (commit, check) => setCheck(serverState, commit, check),
  };
}
