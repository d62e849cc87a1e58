/** Records in the format of REST responses and event payloads. */

export function toUserJson(login) {
  if (login === null) return { login: 'ghost', id: 10137, type: 'User' };
  return {
    login,
    id: [...login].reduce((sum, letter) => sum + letter.charCodeAt(0), 0),
    type: login.endsWith('[bot]') ? 'Bot' : 'User',
  };
}

export function toRepositoryJson(serverState) {
  const [owner, name] = serverState.repository.split('/');
  return {
    id: 1,
    node_id: 'R_1',
    name,
    full_name: serverState.repository,
    owner: { login: owner, type: 'Organization' },
    private: serverState.private,
    fork: false,
    default_branch: serverState.defaultBranch,
    html_url: serverState.url,
  };
}

export function toLabelJson(serverState, name) {
  return {
    name,
    color: 'ededed',
    description: null,
    default: false,
    ...serverState.labels.find((label) => label.name === name),
  };
}

function getAuthorAssociation(serverState, login) {
  return serverState.roles[login] ? 'COLLABORATOR' : 'NONE';
}

export function toIssueJson(serverState, item) {
  return {
    id: item.databaseId,
    node_id: item.id,
    number: item.number,
    title: item.title,
    body: item.body || null,
    state: item.state === 'open' ? 'open' : 'closed',
    user: toUserJson(item.author),
    author_association: getAuthorAssociation(serverState, item.author),
    labels: item.labels.map((name) => toLabelJson(serverState, name)),
    html_url: item.url,
    created_at: item.createdAt,
    ...(item.on === 'pull' && { pull_request: { html_url: item.url } }),
  };
}

export function toPullJson(serverState, pull) {
  const { pull_request: _, ...shared } = toIssueJson(serverState, pull);
  const repo = toRepositoryJson(serverState);
  const fork = { ...repo, id: 2, fork: true, full_name: `${pull.author}/${repo.name}` };
  return {
    ...shared,
    draft: pull.draft,
    merged: pull.state === 'merged',
    head: { ref: pull.branch, sha: pull.head, repo: pull.fork ? fork : repo },
    base: { ref: pull.base, sha: serverState.repo.head(pull.base), repo },
  };
}

export function toCommentJson(serverState, comment) {
  return {
    id: comment.databaseId,
    node_id: comment.id,
    body: comment.body,
    user: toUserJson(comment.author),
    author_association: getAuthorAssociation(serverState, comment.author),
    html_url: comment.url,
    ...(comment.kind === 'review'
      ? { state: comment.state.toLowerCase(), submitted_at: comment.createdAt }
      : { created_at: comment.createdAt, updated_at: comment.editedAt ?? comment.createdAt }),
    ...(comment.commit && { commit_id: comment.commit }),
    ...(comment.thread && { path: comment.thread.path, line: comment.thread.line }),
  };
}
