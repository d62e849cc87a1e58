import { getMergeStatus, listClosingIssues } from './pulls.js';

/** Entities in the REST API's format. */

const getItemProject = (serverState, item) => serverState.projects.find(({ id }) => id === item.projectId);
const getPageUrl = (serverState, path) => `${serverState.serverUrl}/${serverState.home.path}/-/${path}`;

export function toProjectEntity(serverState, project) {
  return {
    id: project.id,
    path_with_namespace: project.path,
    web_url: `${serverState.serverUrl}/${project.path}`,
    visibility: project.visibility,
    default_branch: serverState.defaultBranch,
    repository_access_level: 'enabled',
    issues_access_level: 'enabled',
    merge_requests_access_level: 'enabled',
    restrict_user_defined_variables: true,
    ci_pipeline_variables_minimum_override_role: 'no_one_allowed',
    only_allow_merge_if_pipeline_succeeds: false,
    ...(project === serverState.home && serverState.settings.project),
  };
}

export function toItemEntity(serverState, item) {
  const kind = item.on === 'issue' ? 'issues' : 'merge_requests';
  const common = {
    id: item.id,
    iid: item.number,
    project_id: item.projectId,
    web_url: `${serverState.serverUrl}/${getItemProject(serverState, item).path}/-/${kind}/${item.number}`,
    title: item.title,
    description: item.body,
    labels: item.labels,
    author: serverState.user(item.author),
    state: item.state === 'open' ? 'opened' : item.state,
  };
  if (item.on === 'pull') {
    return { ...common, source_branch: item.branch ?? 'topic', source_project_id: item.fork ? 7 : item.projectId };
  }
  return {
    ...common,
    confidential: item.confidential,
    merge_requests_count: listClosingPulls(serverState, item).length,
  };
}

export function listClosingPulls(serverState, issue) {
  return serverState.home.pull.filter((pull) => listClosingIssues(serverState, pull).includes(issue));
}

export function toPullDetails(serverState, pull) {
  if (pull.projectId !== serverState.home.id) return toItemEntity(serverState, pull);
  const status = getMergeStatus(serverState, pull);
  return {
    ...toItemEntity(serverState, pull),
    sha: pull.head,
    target_branch: pull.base,
    draft: pull.draft,
    has_conflicts: status === 'conflict' || status === 'commits_status',
    detailed_merge_status: status,
    merge_when_pipeline_succeeds: pull.queued ?? false,
    upvotes: pull.awards.filter(({ name }) => name === 'thumbsup').length,
    reviewers: pull.requestedReviewers.map(serverState.user),
    head_pipeline: pull.pipeline ? toPipelineEntity(serverState, pull.pipeline) : null,
  };
}

export function listNotes(item) {
  return [...item.comments, ...item.records].sort((one, other) => one.id - other.id);
}

export function toNoteEntity(serverState, { id, body, author, at, system = false, internal = false, thread }) {
  return {
    id,
    body,
    author: serverState.user(author),
    created_at: at,
    system,
    confidential: internal,
    internal,
    resolvable: !thread.individual,
    ...(!thread.individual && { resolved: thread.resolved }),
    ...(thread.position && { position: thread.position }),
  };
}

export function listDiscussions(serverState, item) {
  const notes = listNotes(item);
  return [...new Set(notes.map(({ thread }) => thread))].map((thread) => ({
    id: thread.id,
    individual_note: thread.individual,
    notes: notes.filter((note) => note.thread === thread).map((note) => toNoteEntity(serverState, note)),
  }));
}

export function toPipelineEntity(serverState, { id, sha, ref, source, status }) {
  return { id, sha, ref, source, status, web_url: getPageUrl(serverState, `pipelines/${id}`) };
}

export function toJobEntity(serverState, { id, name, status, allowFailure }) {
  return { id, name, status, allow_failure: allowFailure, web_url: getPageUrl(serverState, `jobs/${id}`) };
}
