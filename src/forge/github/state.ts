import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { isClientError } from '../client-error.js';
import { STATE_BRANCH, StateConflictError } from '../forge.js';
import { classifyPushRejection } from '../push-rejection.js';
import type { GitHubApi } from './api.js';
import { getFullName } from './endpoint.js';
import { explainRefUpdateFailure, REF_UPDATE_FAILED } from './errors.js';
import { createNodesSchema } from './pagination.js';
import { buildRepositoryQuery, createRepositorySchema, objectIdSchema } from './schemas.js';

export const STATE_REF = `refs/heads/${STATE_BRANCH}`;
const READ_OPTIONS = { requiredPermission: 'contents: read' };
/** These writes are idempotent: git objects are content-addressed, and ref updates are compare-and-swap. */
const WRITE_OPTIONS = { requiredPermission: 'contents: write', isIdempotent: true };

export const BLOB = '... on Blob { oid text isTruncated }';
/** All fields are absent if the path is a directory. */
export const blobSchema = z
  .object({ oid: z.string(), text: z.string().nullable(), isTruncated: z.boolean() })
  .partial()
  .nullable();
const createdObjectSchema = z.object({ sha: z.string() });

/** Falls back to REST, because GraphQL truncates large files and returns no text for those it detects as binary. */
export async function readBlobText(api: GitHubApi, file: z.output<typeof blobSchema>): Promise<string | null> {
  if (!file?.oid) return null;
  if (typeof file.text === 'string' && !file.isTruncated) return file.text;
  const route = 'GET /repos/{owner}/{repo}/git/blobs/{sha}';
  const { content } = await api.rest(route, { sha: file.oid }, z.object({ content: z.string() }), READ_OPTIONS);
  return Buffer.from(content, 'base64').toString();
}

export async function readState(
  api: GitHubApi,
  revision: string,
  paths: string[],
): Promise<Record<string, string | null>> {
  // The revision comes first, so that a missing commit is not read as missing files.
  const expressions = [revision, ...paths.map((path) => `${revision}:${path}`)];
  const query = buildRepositoryQuery(
    'ReadState',
    expressions.map((_, index) => `$e${index}: String!`).join(', '),
    expressions.map((_, index) => `e${index}: object(expression: $e${index}) { ${BLOB} }`).join('\n'),
  );
  const variables = Object.fromEntries(expressions.map((expression, index) => [`e${index}`, expression]));
  const objectsSchema = z
    .record(z.string(), blobSchema)
    .refine((objects) => objects.e0, { error: `no commit ${revision}` });
  const { repository } = await api.graphql(query, variables, z.object({ repository: objectsSchema }), READ_OPTIONS);
  const texts = await Promise.all(paths.map((_, index) => readBlobText(api, repository[`e${index + 1}`] ?? null)));
  return Object.fromEntries(paths.map((path, index) => [path, texts[index] ?? null]));
}

const HISTORY_QUERY = buildRepositoryQuery(
  'StateHistory',
  '',
  `ref(qualifiedName: "${STATE_REF}") { target { ... on Commit { history(first: 100) { nodes { oid message } } } } }`,
);
const commitListSchema = z.object({ nodes: createNodesSchema(objectIdSchema.extend({ message: z.string() })) });
const historySchema = createRepositorySchema({
  ref: z.object({ target: z.object({ history: commitListSchema }) }).nullable(),
});

/** The last 100 commits of the state branch, newest first. */
export async function listStateCommits(api: GitHubApi): Promise<{ oid: string; message: string }[]> {
  return (await api.graphql(HISTORY_QUERY, {}, historySchema, READ_OPTIONS)).repository.ref?.target.history.nodes ?? [];
}

interface StateCommit {
  files: [path: string, content: string][];
  headline: string;
  body: string;
}

export async function writeState(
  api: GitHubApi,
  expected: string | null,
  { files, message }: { files: Record<string, string>; message: string },
): Promise<string> {
  const [headline = '', ...bodyLines] = message.split('\n');
  const trailer = `Write-Id: ${randomUUID()}`;
  const change = { files: Object.entries(files), headline, body: `${bodyLines.join('\n')}\n\n${trailer}`.trim() };
  try {
    return await (expected ? commitOnBranch(api, expected, change) : createBranch(api, change));
  } catch (error) {
    if (!isClientError(error)) throw error;
    // If a response was lost, the retry conflicts with the first attempt, which succeeded.
    const [head] = await listStateCommits(api);
    if (head?.message.includes(trailer)) return head.oid;
    if ((head?.oid ?? null) !== expected || error.code === 'STALE_DATA') {
      throw new StateConflictError(
        `Concurrent update of ${STATE_BRANCH}: expected head ${expected}, got ${head?.oid ?? null}.`,
      );
    }
    if (REF_UPDATE_FAILED.test(error.message)) throw explainRefUpdateFailure(STATE_REF);
    if (!classifyPushRejection(error.message)) throw error;
    throw new SetupError(
      t`A rule of the repository blocks the branch ${STATE_BRANCH}. ${error.message}`,
      t`Exclude \`${STATE_BRANCH}\` from the rule, or let the GitHub App of the agent bypass it. If the rule only asks for signatures, sign in with the workflow token or an App instead of a personal access token.`,
    );
  }
}

const COMMIT_MUTATION = `mutation WriteState($input: CreateCommitOnBranchInput!) {
  createCommitOnBranch(input: $input) { commit { oid } }
}`;

async function commitOnBranch(
  api: GitHubApi,
  expected: string,
  { files, headline, body }: StateCommit,
): Promise<string> {
  const input = {
    branch: { repositoryNameWithOwner: getFullName(api.endpoint), branchName: STATE_BRANCH },
    expectedHeadOid: expected,
    message: { headline, body },
    fileChanges: { additions: files.map(([path, text]) => ({ path, contents: Buffer.from(text).toString('base64') })) },
  };
  const responseSchema = z.object({ createCommitOnBranch: z.object({ commit: objectIdSchema }) });
  return (await api.graphql(COMMIT_MUTATION, { input }, responseSchema, WRITE_OPTIONS)).createCommitOnBranch.commit.oid;
}

async function createBranch(api: GitHubApi, { files, headline, body }: StateCommit): Promise<string> {
  const entries = files.map(([path, content]) => ({ path, content, mode: '100644', type: 'blob' }));
  const tree = await api.rest(
    'POST /repos/{owner}/{repo}/git/trees',
    { tree: entries },
    createdObjectSchema,
    WRITE_OPTIONS,
  );
  const commit = { tree: tree.sha, parents: [], message: `${headline}\n\n${body}` };
  const { sha } = await api.rest('POST /repos/{owner}/{repo}/git/commits', commit, createdObjectSchema, WRITE_OPTIONS);
  await api.rest('POST /repos/{owner}/{repo}/git/refs', { ref: STATE_REF, sha }, z.unknown(), WRITE_OPTIONS);
  return sha;
}
