import * as z from 'zod';
import { CONFIG_PATH } from '../../domain/config.js';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { isClientError } from '../client-error.js';
import { type CommitIdentity, type RepositoryInfo, STATE_FILE } from '../forge.js';
import type { GitHubApi } from './api.js';
import { isHiddenRelation } from './backlog/candidates.js';
import { FIRST_BACKLOG_PAGE, type FirstBacklogPage, firstBacklogPageSchema } from './backlog/labeled-issues.js';
import { getFullName } from './endpoint.js';
import type { GraphqlError } from './errors.js';
import { RECENT_COMMENTS, type RecentCommentNodes, recentCommentsSchema } from './issues/recent-comments.js';
import { objectIdSchema } from './schemas.js';
import { BLOB, blobSchema, readBlobText, STATE_REF } from './state.js';

/** Reading the file through its commit ties the text to that revision. */
function buildRefSelection(path: string): string {
  return `name target { oid ... on Commit { file(path: "${path}") { object { ${BLOB} } } } }`;
}
const refSchema = z
  .object({ name: z.string(), target: objectIdSchema.extend({ file: z.object({ object: blobSchema }).nullable() }) })
  .nullable();

const INITIAL_QUERY = `query Overview($owner: String!, $name: String!) {
  viewer { login databaseId }
  repository(owner: $owner, name: $name) {
    id nameWithOwner url isPrivate
    defaultBranchRef { ${buildRefSelection(CONFIG_PATH)} }
    state: ref(qualifiedName: "${STATE_REF}") { ${buildRefSelection(STATE_FILE)} }
    ${FIRST_BACKLOG_PAGE}
    ${RECENT_COMMENTS}
  }
}`;

const responseSchema = z.object({
  viewer: z.object({ login: z.string(), databaseId: z.number().nullish() }),
  repository: firstBacklogPageSchema.extend({
    ...recentCommentsSchema.shape,
    id: z.string(),
    nameWithOwner: z.string(),
    url: z.string(),
    isPrivate: z.boolean(),
    defaultBranchRef: refSchema,
    state: refSchema,
  }),
});

export interface InitialQueryResult {
  repositoryInfo: RepositoryInfo;
  repositoryId: string;
  commitIdentity: CommitIdentity;
  backlog: FirstBacklogPage;
  recentComments: RecentCommentNodes;
}

/** Fetches all the data that an idle run needs in one request. */
export async function runInitialQuery(api: GitHubApi): Promise<InitialQueryResult> {
  const isIgnorable = (error: GraphqlError): boolean =>
    isHiddenRelation(error) || (error.type === 'NOT_FOUND' && error.path.at(-1) === 'file');
  const { viewer, repository } = await api
    .graphql(INITIAL_QUERY, {}, responseSchema, { requiredPermission: 'contents: write', isIgnorable })
    .catch((error) => {
      if (!isClientError(error, 'NOT_FOUND')) throw error;
      throw new SetupError(
        t`The repository ${getFullName(api.endpoint)} does not exist, or the token cannot see it.`,
        t`Check the name, and give the token access to the repository.`,
      );
    });

  const { defaultBranchRef: defaultRef, state } = repository;
  const [configText, stateText] = await Promise.all([
    readBlobText(api, defaultRef?.target.file?.object ?? null),
    readBlobText(api, state?.target.file?.object ?? null),
  ]);
  const repositoryInfo = {
    repository: repository.nameWithOwner,
    url: repository.url,
    private: repository.isPrivate,
    self: viewer.login,
    defaultBranch: defaultRef && { name: defaultRef.name, head: defaultRef.target.oid },
    configPath: CONFIG_PATH,
    configText,
    state: state && { revision: state.target.oid, text: stateText },
  };
  const localPart = viewer.databaseId ? `${viewer.databaseId}+${viewer.login}` : viewer.login;
  const email = `${localPart}@users.noreply.${new URL(api.endpoint.serverUrl).hostname}`;
  return {
    repositoryInfo,
    commitIdentity: { name: viewer.login, email },
    repositoryId: repository.id,
    backlog: repository,
    recentComments: repository,
  };
}
