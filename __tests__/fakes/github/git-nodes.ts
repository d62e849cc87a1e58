import { CONCLUSIONS, getSuiteState } from './checks.js';
import { GitHubHttpError } from './errors.js';
import { createConnectionResolver } from './graphql.js';
import { assertPermission } from './tokens.js';

/** Refs, commits, files and checks as GraphQL shows them. */

const MAX_TEXT_BYTES = 512_000;
const STATUS_STATES = { pending: 'PENDING', passed: 'SUCCESS', failed: 'FAILURE' };

export function toObjectNode(scope, revision, path) {
  assertPermission(scope.viewer, 'contents', 'read');
  const object = scope.serverState.repo.object(revision.replace(/^refs\/heads\//, ''), path);
  if (!object) return null;
  if (object.type === 'commit') return toCommitNode(scope, object.oid);
  if (object.type === 'tree') {
    const listEntries = () =>
      scope.serverState.repo
        .listDirectory(object.oid)
        .map(({ name }) => ({ name, object: toObjectNode(scope, revision, `${path}/${name}`) }));
    return { __typename: 'Tree', oid: object.oid, entries: listEntries };
  }
  const { oid, bytes } = object;
  const isBinary = bytes.subarray(0, 8000).includes(0);
  const text = isBinary ? null : bytes.subarray(0, MAX_TEXT_BYTES).toString();
  return { __typename: 'Blob', oid, text, isBinary, isTruncated: !isBinary && bytes.length > MAX_TEXT_BYTES };
}

export function toRefNode(scope, qualifiedName) {
  const { serverState } = scope;
  assertPermission(scope.viewer, 'contents', 'read');
  const oid = serverState.repo.ref(qualifiedName);
  if (!oid) return null;
  const name = qualifiedName.replace('refs/heads/', '');
  const { requiredChecks, classicRequiredChecks } = name === serverState.defaultBranch ? serverState.settings : {};
  const parameters = {
    __typename: 'RequiredStatusChecksParameters',
    requiredStatusChecks: requiredChecks?.map((context) => ({ context })),
  };
  return {
    name,
    target: toCommitNode(scope, oid),
    refUpdateRule() {
      if (serverState.settings.protectionHidden)
        throw new GitHubHttpError(403, 'Resource not accessible by integration');
      return classicRequiredChecks?.length ? { requiredStatusCheckContexts: classicRequiredChecks } : null;
    },
    rules: createConnectionResolver(() => {
      const type = serverState.settings.rulesErrorType;
      if (type) throw new GitHubHttpError(403, 'Upgrade to GitHub Pro or make this repository public.', { type });
      return requiredChecks?.length ? [{ parameters: null }, { parameters }] : [];
    }),
  };
}

export function toCommitNode(scope, oid) {
  const { serverState, viewer } = scope;
  /** Anyone may read the checks of a public repository. */
  const assertPermissionIfPrivate = (permission) => serverState.private && assertPermission(viewer, permission, 'read');
  return {
    __typename: 'Commit',
    id: `Commit_${oid}`,
    oid,
    file({ path }) {
      const object = toObjectNode(scope, oid, path);
      if (!object) throw new GitHubHttpError(404, `Could not resolve file for path '${path}'.`);
      return { object };
    },
    history: createConnectionResolver(() => serverState.repo.log(oid)),
    checkSuites: createConnectionResolver(
      () => {
        assertPermissionIfPrivate('checks');
        return serverState.suites.filter((suite) => suite.commit === oid && !(suite.hiddenQueries-- > 0));
      },
      (suite) => toSuiteNode(scope, suite),
    ),
    status() {
      assertPermissionIfPrivate('statuses');
      const contexts = serverState.statuses
        .filter((status) => status.commit === oid)
        .map(({ name, state, output }) => ({ context: name, state: STATUS_STATES[state], description: output }));
      return contexts.length > 0 ? { contexts } : null;
    },
  };
}

function toProgressFields(state) {
  return { status: state === 'pending' ? 'QUEUED' : 'COMPLETED', conclusion: CONCLUSIONS[state] };
}

export function toSuiteNode({ serverState, viewer }, suite) {
  const { id, databaseId, workflow, event } = suite;
  const url = `${serverState.url}/actions/runs/${databaseId}`;
  return {
    __typename: suite.type,
    id,
    databaseId,
    url,
    ...toProgressFields(getSuiteState(suite)),
    workflowRun() {
      if (!workflow) return null;
      if (serverState.private) assertPermission(viewer, 'actions', 'read');
      return {
        databaseId,
        url,
        event,
        workflow: { name: suite.title ?? workflow },
        file() {
          const type = serverState.settings.workflowFileErrorType;
          if (type) throw new GitHubHttpError(403, 'Resource not accessible by integration', { type });
          return { path: `.github/workflows/${workflow}` };
        },
      };
    },
    checkRuns: createConnectionResolver(suite.runs, (run) => ({
      databaseId: run.databaseId,
      name: run.name,
      url: `${url}/job/${run.databaseId}`,
      summary: run.output,
      ...toProgressFields(run.state),
    })),
  };
}
