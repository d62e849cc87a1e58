import { STATE_BRANCH } from '../../../src/forge/forge.js';

/** The forge operations of the account `actor`, with the method names of the HTTP fakes' user clients. */
export function createUserClient(serverState, actor) {
  const { graph, createId, getTimestamp } = serverState;
  const addComment = (item, body, fields) =>
    serverState.addComment(item, actor, body, { isByUser: !actor?.bot, ...fields });

  /** A review answers its author's pending review request. */
  function addVerdict(pull, reviewState, body, commit) {
    pull.requestedReviewers = pull.requestedReviewers.filter((login) => login !== actor.login);
    return addComment(pull, body, { kind: 'review', reviewState, commit });
  }

  return {
    openIssue: (fields) => serverState.addIssue(actor, fields),
    openPull: (fields) => serverState.addPull({ ...fields, author: actor, isByUser: true }),
    openForkPull: (fields) => serverState.addPull({ ...fields, isFork: true }),
    label: (item, label) => serverState.addLabel(item, label, actor),
    unlabel: (item, label) => Object.assign(item, { labels: item.labels.filter((name) => name !== label) }),
    close: (item) => Object.assign(item, item.on === 'issue' ? { open: false } : { state: 'closed' }),
    deleteIssue: ({ number }) => Object.assign(serverState.getIssue(number), { open: false, isDeleted: true }),
    edit(issue, fields) {
      serverState.advanceClock();
      Object.assign(issue, fields).edits.push({ by: actor, at: getTimestamp() });
    },
    comment: addComment,
    editComment: (comment, body) => Object.assign(comment, { body, editor: actor, updatedAt: getTimestamp() }),
    approve: (pull, commit = pull.head) => addVerdict(pull, 'APPROVED', '', commit),
    requestChanges: (pull, body) => addVerdict(pull, 'CHANGES_REQUESTED', body, pull.head),
    review(pull, { comments, commit = pull.head }) {
      for (const { path, line, startLine = line, body } of comments) {
        const lines = line ? { start: startLine, end: line } : null;
        const thread = { id: createId('thread'), resolved: false, path, lines };
        addComment(pull, body, { kind: 'review_comment', commit, thread });
      }
    },
    thumbsUp: (pull) => pull.thumbsUp.push({ by: actor, at: getTimestamp() }),
    push(branch, files) {
      const parent = serverState.getBranchHead(branch) ?? serverState.getBranchHead();
      return serverState.moveBranch(branch, graph.commitFiles(parent, files));
    },
    deleteBranch(branch) {
      if (branch === STATE_BRANCH) serverState.stateRevisions = [];
      else serverState.deleteBranch(branch);
    },
  };
}

export function addCheckRun(serverState, commit, { name, state, log = '', required = false, rerunId, isFlaky }) {
  const check = {
    id: serverState.createId('check'),
    name,
    state,
    required,
    rerunId,
    url: '',
    output: '',
    workflow: 'ci.yml',
  };
  serverState.checkRuns.push({ commit, check, log, isFlaky });
}
