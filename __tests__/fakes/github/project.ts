import { GitHubHttpError } from './errors.js';
import { createConnectionResolver } from './graphql.js';
import { openIssue } from './issues.js';
import { toActorNode, toItemNode } from './item-nodes.js';
import { hasPermission } from './tokens.js';

const STATUS = { Status: ['Todo', 'In Progress', 'In Review', 'Done'] };
const BUILT_IN = {
  Title: 'TITLE',
  Labels: 'LABELS',
  Repository: 'REPOSITORY',
  Created: 'CREATED',
  Assignees: 'ASSIGNEES',
  Milestone: 'MILESTONE',
};
const FILTER_TERM = /(-?)(?:([\w-]+):)?((?:"[^"]*"|[^\s"])+)/g;

/**
 * `fields` maps a name to its options, to `'NUMBER'`, `'DATE'`, `'TEXT'` or `'ITERATION'` (whose values are start
 * dates), or to `{issueField: options}`. A view is `{filter?, sortBy?: [[field, 'ASC' | 'DESC']], groupBy?, columns?}`.
 */
export function addProject(serverState, { user, fields: toFieldNodes = {}, views = [{}] } = {}) {
  const owner = user ?? serverState.repository.split('/')[0];
  const number = serverState.projects.length + 1;
  const project = serverState.addNode('ProjectV2', {
    owner,
    ofUser: Boolean(user),
    number,
    fields: { ...BUILT_IN, ...STATUS, ...toFieldNodes },
    views,
    items: [],
  });
  serverState.projects.push(project);
  const appendItem = (entry) => project.items[project.items.push(serverState.addNode('ProjectV2Item', entry)) - 1];
  return Object.assign(project, {
    url: `${serverState.serverUrl}/${user ? 'users' : 'orgs'}/${owner}/projects/${number}`,
    /** Adds at the bottom. The item's `values` and `archived` are live. */
    addItem: (content, values = {}) => appendItem({ content, values }),
    addDraft: (draft, values = {}) =>
      appendItem({
        content: { on: 'draft', author: 'maintainer', body: '', labels: [], state: 'open', ...draft },
        values,
      }),
    statusOf: (issue) => project.items.find(({ content }) => content.number === issue.number)?.values.Status,
  });
}

function getFieldValues({ content, values }, key) {
  if (key === 'is')
    return [content.state, ...{ issue: ['issue'], pull: ['pr'], draft: ['issue', 'draft'] }[content.on]];
  if (key === 'label') return content.labels;
  if (key === 'repo') return [content.repository].filter(Boolean);
  return Object.entries(values).flatMap(([name, value]) =>
    name.toLowerCase().replaceAll(' ', '-') === key ? [String(value)] : [],
  );
}

function matchesFilter(item, filter) {
  return [...filter.matchAll(FILTER_TERM)].every(([, negated, key, list]) => {
    const expected = list.toLowerCase().replaceAll('"', '').split(',');
    let found;
    if (!key) found = item.content.title.toLowerCase().includes(expected[0]);
    else if (key === 'no' || key === 'has') found = getFieldValues(item, expected[0]).length > 0 === (key === 'has');
    else found = getFieldValues(item, key.toLowerCase()).some((value) => expected.includes(value.toLowerCase()));
    return found !== Boolean(negated);
  });
}

function toFieldNode(project, name) {
  const kind = project.fields[name];
  if (!kind)
    throw new GitHubHttpError(404, `Could not resolve to a Unions::ProjectV2FieldConfiguration with the name ${name}`);
  const common = { id: `field:${name}`, name, databaseId: 100 + Object.keys(project.fields).indexOf(name) };
  if (typeof kind === 'string')
    return {
      ...common,
      __typename: kind === 'ITERATION' ? 'ProjectV2IterationField' : 'ProjectV2Field',
      dataType: kind,
    };
  const toOptionNodes = (names) => names.map((option) => ({ id: `option:${option}`, name: option }));
  return {
    ...common,
    __typename: 'ProjectV2SingleSelectField',
    dataType: 'SINGLE_SELECT',
    options: toOptionNodes(kind.issueField ? [] : kind),
    issueField: kind.issueField && { __typename: 'IssueFieldSingleSelect', options: toOptionNodes(kind.issueField) },
  };
}

function toValueNode(project, item, name) {
  const kind = project.fields[name];
  const value = name === 'Title' ? item.content.title : item.values[name];
  if (value === undefined) return null;
  if (kind.issueField)
    return {
      __typename: 'ProjectV2ItemIssueFieldValue',
      issueFieldValue: { __typename: 'IssueFieldSingleSelectValue', name: value },
    };
  const [type, toFieldNodes] = {
    NUMBER: ['Number', { number: value }],
    DATE: ['Date', { date: value }],
    TEXT: ['Text', { text: value }],
    TITLE: ['Text', { text: value }],
    ITERATION: ['Iteration', { startDate: value }],
    MILESTONE: ['Milestone', { milestone: { title: value } }],
    ASSIGNEES: ['User', { users: createConnectionResolver([{ login: value }]) }],
  }[kind] ?? ['SingleSelect', { name: value }];
  return { __typename: `ProjectV2ItemField${type}Value`, ...toFieldNodes };
}

function toProjectItemNode(scope, project, item) {
  const { content } = item;
  const draft = {
    __typename: 'DraftIssue',
    title: content.title,
    creator: toActorNode(content.author),
    createdAt: content.createdAt ?? '2026-01-01T00:00:00Z',
  };
  return {
    __typename: 'ProjectV2Item',
    id: item.id,
    content: () => (content.hidden ? null : content.on === 'draft' ? draft : toItemNode(scope, content)),
    // A test that moves a card sets `movedAt`.
    fieldValues: createConnectionResolver(
      Object.keys(item.values).filter((name) => item.values[name] !== undefined),
      (name) => ({
        ...toValueNode(project, item, name),
        field: toFieldNode(project, name),
        updatedAt: item.movedAt ?? '2026-01-01T00:00:00Z',
      }),
    ),
    fieldValueByName: ({ name }) => toValueNode(project, item, name),
  };
}

function toProjectNode(scope, project) {
  const toFieldNodes = (...names) =>
    createConnectionResolver(names.filter(Boolean), (name) => toFieldNode(project, name));
  const toViewNode = (view) => ({
    filter: view.filter,
    layout: view.columns ? 'BOARD_LAYOUT' : 'TABLE_LAYOUT',
    groupByFields: toFieldNodes(view.groupBy),
    verticalGroupByFields: toFieldNodes(view.columns),
    sortByFields: createConnectionResolver(view.sortBy ?? [], ([name, direction]) => ({
      direction,
      field: toFieldNode(project, name),
    })),
  });
  return {
    id: project.id,
    viewerCanUpdate: hasPermission(scope.viewer, 'projects', 'write'),
    fields: toFieldNodes(...Object.keys(project.fields)),
    views: createConnectionResolver(project.views, toViewNode),
    view({ number }) {
      if (!project.views[number - 1])
        throw new GitHubHttpError(404, `Could not resolve to a ProjectV2View with the number ${number}.`);
      return toViewNode(project.views[number - 1]);
    },
    items: createConnectionResolver(
      ({ query }) => project.items.filter((item) => !item.archived && matchesFilter(item, query ?? '')),
      (item) => toProjectItemNode(scope, project, item),
    ),
  };
}

export function createProjectResolvers(scope) {
  const { serverState, viewer } = scope;
  const assertProjectAccess = (project) =>
    hasPermission(viewer, 'projects', 'read') && (!project.ofUser || viewer.kind === 'pat');
  const findItemProject = (itemId) => {
    const item = serverState.node(itemId, 'ProjectV2Item');
    const project = serverState.projects.find(({ items }) => items.includes(item));
    if (!assertProjectAccess(project) || !hasPermission(viewer, 'projects', 'write'))
      throw new GitHubHttpError(403, 'Resource not accessible by integration');
    return { project, item };
  };
  const createOwnerResolver =
    (isUser) =>
    ({ login }) => ({
      projectV2({ number }) {
        const project = serverState.projects.find(
          (entry) => entry.owner === login && entry.ofUser === isUser && entry.number === number,
        );
        if (!project || !assertProjectAccess(project))
          throw new GitHubHttpError(404, `Could not resolve to a ProjectV2 with the number ${number}.`);
        return toProjectNode(scope, project);
      },
    });

  return {
    organization: createOwnerResolver(false),
    user: createOwnerResolver(true),
    projectItem(item) {
      const project = serverState.projects.find(({ items }) => items.includes(item));
      if (!project || !assertProjectAccess(project))
        throw new GitHubHttpError(404, `Could not resolve to a node with the global id of '${item.id}'`);
      return toProjectItemNode(scope, project, item);
    },
    updateProjectV2ItemFieldValue({ input }) {
      const { project, item } = findItemProject(input.itemId);
      const name = input.fieldId.replace('field:', '');
      const option = toFieldNode(project, name).options.find(({ id }) => id === input.value.singleSelectOptionId);
      if (!option || project.id !== input.projectId)
        throw new GitHubHttpError(422, 'The single select option Id does not belong to the field');
      item.values[name] = option.name;
      return {};
    },
    clearProjectV2ItemFieldValue({ input }) {
      delete findItemProject(input.itemId).item.values[input.fieldId.replace('field:', '')];
      return {};
    },
    convertProjectV2DraftIssueItemToIssue({ input }) {
      const { project, item } = findItemProject(input.itemId);
      if (item.content.on !== 'draft')
        throw new GitHubHttpError(422, 'Cannot convert an item that is not a draft issue');
      if (input.repositoryId !== 'R_1') throw new GitHubHttpError(404, 'Could not resolve to a Repository');
      item.content = openIssue(serverState, viewer.login, { title: item.content.title, body: item.content.body });
      return { item: toProjectItemNode(scope, project, item) };
    },
  };
}
