import { randomBytes } from 'node:crypto';
import { OWNER, waitUntil } from './server.js';

const STATUSES = { passed: 'success', failed: 'failure' };
const REVIEW_EVENTS = { APPROVED: 'APPROVED', CHANGES_REQUESTED: 'REQUEST_CHANGES' };

/** Gitea stores whole seconds. */
export function waitForNextSecond() {
  const nextMs = Math.floor(Date.now() / 1000) * 1000 + 1000;
  waitUntil(() => Date.now() >= nextMs);
}

/** The actions of the fake forges' users, made through Gitea's API as `login`. Null is an account that is then deleted. */
export function createUserClient(context, login) {
  const { server, repo, getItem, name, defaultBranch } = context;
  const call = (method, path, body) => context.call(login, method, path, body);
  const findLabel = (label) => context.call(null, 'GET', '/labels').find(({ name }) => name === label);
  const getLabelId = (label) =>
    (findLabel(label) ?? context.call('maintainer', 'POST', '/labels', { name: label, color: '0e8a16' })).id;

  function createCommit(files, message, branch, isNew) {
    const parent = isNew ? 'HEAD' : branch;
    const changes = Object.entries(files).map(([path, text]) => {
      const sha = repo.ref(`${parent}:${path}`) ?? undefined;
      return { operation: sha ? 'update' : 'create', path, sha, content: Buffer.from(text).toString('base64') };
    });
    return { message, files: changes, ...(isNew ? { branch: defaultBranch, new_branch: branch } : { branch }) };
  }

  const user = {
    openIssue({ title, body, labels = [], blockedBy = [] }) {
      const { number } = call('POST', '/issues', { title, body, labels: labels.map(getLabelId) });
      for (const blocker of blockedBy)
        call('POST', `/issues/${number}/dependencies`, { owner: OWNER, repo: name, index: blocker.number });
      return getItem('issue', number);
    },
    edit({ number }, change) {
      waitForNextSecond();
      call('PATCH', `/issues/${number}`, change);
    },
    label: ({ number }, label) => call('POST', `/issues/${number}/labels`, { labels: [getLabelId(label)] }),
    unlabel: ({ number }, label) => call('DELETE', `/issues/${number}/labels/${getLabelId(label)}`),
    close: ({ number }) => call('PATCH', `/issues/${number}`, { state: 'closed' }),
    deleteIssue: ({ number }) => call('DELETE', `/issues/${number}`),

    comment({ number }, body) {
      if (login) return call('POST', `/issues/${number}/comments`, { body });
      const deletedLogin = `deleted-${randomBytes(4).toString('hex')}`;
      server.createUser(deletedLogin);
      context.call(deletedLogin, 'POST', `/issues/${number}/comments`, { body });
      return server.call(null, 'DELETE', `/admin/users/${deletedLogin}`);
    },
    editComment: ({ id }, body) => call('PATCH', `/issues/comments/${id}`, { body }),
    thumbsUp: ({ number }) => call('POST', `/issues/${number}/reactions`, { content: '+1' }),

    /** Passes the commit, as the web page does. The default is a ref that Gitea updates after the push. */
    review: ({ number }, { state, body, comments = [] }) =>
      call('POST', `/pulls/${number}/reviews`, {
        event: REVIEW_EVENTS[state] ?? 'COMMENT',
        body,
        commit_id: getItem('pull', number).head,
        comments: comments.map(({ path, line, body: text }) => ({ path, new_position: line, body: text })),
      }),
    approve: (pull, body) => user.review(pull, { state: 'APPROVED', body }),

    push(branch, files, message = 'Change files') {
      const isNew = branch !== defaultBranch && !repo.head(branch);
      const { sha } = call('POST', '/contents', createCommit(files, message, branch, isNew)).commit;
      for (const pull of listOpenPulls(context).filter(({ head }) => head.label === branch))
        waitUntil(() => repo.ref(`refs/pull/${pull.number}/head`) === sha);
      // Gitea marks the pull requests into `branch` as unchecked only after the push has returned.
      if (listOpenPulls(context).some(({ base }) => base.label === branch)) waitForNextSecond();
      return sha;
    },
    deleteBranch(branch) {
      call('DELETE', `/branches/${branch}`);
      waitUntil(() => listOpenPulls(context).every(({ head }) => head.label !== branch));
    },

    openPull: ({ branch, base = defaultBranch, title = 'A change', body }) =>
      getItem('pull', call('POST', '/pulls', { head: branch, base, title, body }).number),
    openForkPull({ branch, body }) {
      const fork = `/repos/${login}/${name}`;
      if (!context.call(null, 'GET', '/forks').some(({ owner }) => owner.login === login)) call('POST', '/forks', {});
      const files = [{ operation: 'create', path: 'fork.txt', content: btoa('From a fork\n') }];
      // The fork has a copy of every branch.
      const isCopied = server.call(login, 'GET', `${fork}/branches`).some((entry) => entry.name === branch);
      server.call(login, 'POST', `${fork}/contents`, isCopied ? { branch, files } : { new_branch: branch, files });
      return user.openPull({ branch: `${login}:${branch}`, title: 'A change from a fork', body });
    },
    merge(pull, method = 'merge') {
      waitUntil(() => pull.mergeable);
      call('POST', `/pulls/${pull.number}/merge`, { Do: method });
    },

    /** A commit status has no log, so `log` is its description. */
    setCheck: (commit, { name: context, state, log }) =>
      call('POST', `/statuses/${commit}`, { context, state: STATUSES[state] ?? state, description: log }),
  };
  return user;
}

function listOpenPulls({ call }) {
  return call(null, 'GET', '').open_pr_counter > 0 ? call(null, 'GET', '/pulls?state=open') : [];
}
