import { ITEM_ROUTES } from './item-routes.js';
import { ACCOUNT_ROUTES, PROJECT_ROUTES } from './project-routes.js';
import { assertFound, GitLabHttpError } from './server-state.js';

const DEFAULT_PAGE_SIZE = 20;
const MAX_PAGE_SIZE = 100;

function compileRoute([name, known, handle], prefix) {
  const [method, path] = name.split(' ');
  // A slash in a project's path, a branch or a file name has to be encoded.
  const pattern = [prefix, path]
    .filter(Boolean)
    .join('/')
    .replace(/:(\w+)/g, '(?<$1>[^/]+)');
  const parameters = [...known.split(' '), ...(method === 'GET' ? ['page', 'per_page'] : [])];
  return { name: name.trim(), method, pattern: new RegExp(`^/api/v4/${pattern}$`), parameters, handle };
}

const ROUTES = [
  ...[...ITEM_ROUTES, ...PROJECT_ROUTES].map((route) => compileRoute(route, 'projects/:project')),
  ...ACCOUNT_ROUTES.map((route) => compileRoute(route, '')),
];

/** Names a request, and returns `run(serverState, viewer)`, which handles it. */
export function readRest({ method, url }, body) {
  const route = ROUTES.find((known) => known.method === method && known.pattern.test(url.pathname));
  const write = method !== 'GET';

  function run(serverState, viewer) {
    // GitLab would ignore a misspelt parameter, and a wrong route would look like a missing item.
    if (!route) throw new Error(`No such route: ${method} ${url.pathname}`);
    const query = [...url.searchParams].map(([name, value]) => [
      name,
      name.endsWith('[]') ? url.searchParams.getAll(name) : value,
    ]);
    const input = { ...Object.fromEntries(query), ...body };
    const unknown = Object.keys(input).filter((name) => !route.parameters.includes(name));
    if (unknown.length > 0) throw new Error(`${route.name} has no parameter ${unknown}`);

    const encoded = Object.entries(route.pattern.exec(url.pathname).groups ?? {});
    const params = Object.fromEntries(encoded.map(([name, value]) => [name, decodeURIComponent(value)]));
    const project = params.project && findProject(serverState, viewer, params.project);
    if (write && !viewer.scopes.includes('api')) throw new GitLabHttpError(403, 'insufficient_scope');
    if (write && serverState.level(viewer.login) < 30) throw new GitLabHttpError(403, '403 Forbidden');
    const on = ['issue', 'pull'].find((kind) => params[kind]);
    const item = on && serverState.item({ on, number: params[on] }, project);

    const result = route.handle({ serverState, viewer, by: viewer.login, project, item, params, input });
    if (Array.isArray(result)) return paginate(result, url);
    if (typeof result?.status === 'number') return result;
    return { status: { POST: 201, DELETE: 204 }[method] ?? 200, body: result };
  }
  return { name: route?.name ?? `${method} ${url.pathname}`, write, run };
}

function findProject(serverState, { login }, name) {
  const project = serverState.projects.find(({ id, path }) => [String(id), path].includes(name.toLowerCase()));
  const closed =
    project === serverState.home ? project.visibility === 'private' && !serverState.level(login) : project?.hidden;
  return assertFound(!closed && project, 'Project');
}

/** Sends no totals, as GitLab does for a long list. */
function paginate(entries, url) {
  const page = Number(url.searchParams.get('page') ?? 1);
  const size = Math.min(Number(url.searchParams.get('per_page') ?? DEFAULT_PAGE_SIZE), MAX_PAGE_SIZE);
  const more = entries.length > page * size;
  const formatLink = (number, relation) => {
    const other = new URL(url);
    other.searchParams.set('page', number);
    other.searchParams.set('per_page', size);
    return `<${other}>; rel="${relation}"`;
  };
  const headers = {
    'x-page': page,
    'x-per-page': size,
    'x-next-page': more ? page + 1 : '',
    link: [...(more ? [formatLink(page + 1, 'next')] : []), formatLink(1, 'first')].join(', '),
  };
  return { status: 200, headers, body: entries.slice((page - 1) * size, page * size) };
}
