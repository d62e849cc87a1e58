import { toJobEntity, toPipelineEntity, toProjectEntity } from './entities.js';
import { retryJob } from './pulls.js';
import { assertFound, GitLabHttpError } from './server-state.js';

/** Laid out as in item-routes.ts. */

const LABEL_COLOR = /^#([0-9a-f]{3}){1,2}$/i;

function findCommit({ repo }, revision) {
  const object = repo.object(repo.ref(revision) ?? revision);
  return assertFound(object?.type === 'commit' && object, 'Commit');
}

function toCommitEntity({ oid, bytes }) {
  const [header] = bytes.toString().split('\n\n');
  return { id: oid, parent_ids: header.match(/(?<=^parent )\w+/gm) ?? [] };
}

function createLabel({ serverState, input }) {
  if (!LABEL_COLOR.test(input.color)) throw new GitLabHttpError(400, 'color must be a valid color code');
  if (serverState.labels.some(({ name }) => name === input.name))
    throw new GitLabHttpError(409, 'Label already exists');
  serverState.labels.push(input);
  return input;
}

function createPipeline({ serverState, by, input }) {
  if (!serverState.repo.head(input.ref)) throw new GitLabHttpError(400, 'Reference not found');
  if (!serverState.mayWriteTo(by, input.ref)) {
    throw new GitLabHttpError(400, `You do not have sufficient permission to run a pipeline on '${input.ref}'.`);
  }
  serverState.events.push({ name: 'api' });
  return { id: serverState.nextId() };
}

function requireMaintainer(handle) {
  return (call) => {
    if (call.serverState.level(call.by) < 40) throw new GitLabHttpError(403, '403 Forbidden');
    return handle(call);
  };
}

function lintCiConfig({ serverState }) {
  const yaml = serverState.repo.read('HEAD', '.gitlab-ci.yml');
  return { valid: yaml !== null, errors: yaml ? [] : ['Please provide content of .gitlab-ci.yml'], merged_yaml: yaml };
}

const listJobs = (serverState) => serverState.pipelines.flatMap(({ jobs }) => jobs);
const toFileResponse = (body) => ({ status: 200, headers: { 'content-type': 'application/octet-stream' }, body });

export const PROJECT_ROUTES = [
  ['GET ', '', ({ serverState, project }) => toProjectEntity(serverState, project)],
  [
    'GET members/all',
    'query',
    ({ serverState, input }) =>
      Object.keys(serverState.roles)
        .filter((login) => login.toLowerCase().includes(input.query.toLowerCase()))
        .map((login) => ({ ...serverState.user(login), access_level: serverState.level(login) })),
  ],
  [
    'GET labels',
    'search',
    ({ serverState, input }) =>
      serverState.labels.filter(({ name }) => name.toLowerCase().includes(input.search ?? '')),
  ],
  ['POST labels', 'name color description', createLabel],

  [
    'GET repository/commits/:sha',
    'stats',
    ({ serverState, params }) => toCommitEntity(findCommit(serverState, params.sha)),
  ],
  [
    'GET repository/commits',
    'ref_name',
    ({ serverState, input }) =>
      serverState.repo.ref(input.ref_name)
        ? serverState.repo.log(input.ref_name).map(({ oid }) => toCommitEntity(findCommit(serverState, oid)))
        : [],
  ],
  [
    'GET repository/files/:path',
    'ref',
    ({ serverState, params, input }) => {
      const object = serverState.repo.object(findCommit(serverState, input.ref).oid, params.path);
      return {
        encoding: 'base64',
        content: assertFound(object?.type === 'blob' && object, 'File').bytes.toString('base64'),
      };
    },
  ],
  [
    'GET uploads/:secret/:name',
    '',
    ({ serverState, params }) =>
      toFileResponse(assertFound(serverState.uploads.get(`${params.secret}/${params.name}`))),
  ],

  [
    'GET pipelines',
    'sha source',
    ({ serverState, input }) =>
      serverState.pipelines
        .filter(({ sha, source }) => sha === input.sha && source === (input.source ?? source))
        .map((pipeline) => toPipelineEntity(serverState, pipeline))
        .reverse(),
  ],
  [
    'GET pipelines/:id/jobs',
    '',
    ({ serverState, params }) =>
      assertFound(serverState.pipelines.find(({ id }) => id === Number(params.id))).jobs.map((job) =>
        toJobEntity(serverState, job),
      ),
  ],
  [
    'GET jobs/:id/trace',
    '',
    ({ serverState, params }) =>
      toFileResponse(assertFound(listJobs(serverState).find(({ id }) => id === Number(params.id))).log),
  ],
  [
    'POST jobs/:id/retry',
    '',
    ({ serverState, params }) => toJobEntity(serverState, retryJob(serverState, Number(params.id))),
  ],
  ['POST pipeline', 'ref', createPipeline],

  ['GET ci/lint', '', lintCiConfig],
  ['GET pipeline_schedules', 'scope', ({ serverState }) => serverState.settings.schedules],
  ['GET variables', '', requireMaintainer(({ serverState }) => serverState.settings.variables)],
  ['GET hooks', '', requireMaintainer(({ serverState }) => serverState.settings.webhooks)],
  ['GET protected_branches', '', ({ serverState }) => serverState.settings.protectedBranches.map((name) => ({ name }))],
];

/** These are not below a project. */
export const ACCOUNT_ROUTES = [
  [
    'GET user',
    '',
    ({ serverState, by }) => ({ ...serverState.user(by), commit_email: `${by}@noreply.example.invalid` }),
  ],
  [
    'GET users',
    'username',
    ({ serverState, input }) =>
      serverState.users.filter((login) => login.toLowerCase() === input.username.toLowerCase()).map(serverState.user),
  ],
  ['GET personal_access_tokens/self', '', ({ viewer }) => ({ scopes: viewer.scopes, expires_at: viewer.expiresAt })],
];
