import * as z from 'zod';
import { ignoreClientErrors, isClientError } from '../client-error.js';
import { STATE_BRANCH } from '../forge.js';
import { ALL_PAGES, type GitLabApi, parseResponse } from './api.js';

const commitSchema = z.object({ id: z.string(), parent_ids: z.array(z.string()) });

export function readCommit(api: GitLabApi, revision: string): Promise<z.output<typeof commitSchema> | null> {
  return parseResponse(commitSchema, api.rest.Commits.show(api.id, revision, { stats: false })).catch(
    ignoreClientErrors(404),
  );
}

/** Uses the commits API, because the branches API cache lags a push. The full ref name prevents a match with a tag. */
export async function getBranchHead(api: GitLabApi, branch: string): Promise<string | null> {
  return (await readCommit(api, `refs/heads/${branch}`))?.id ?? null;
}

/** Null for a missing file; a missing commit is an error. */
export async function readRepositoryFile(api: GitLabApi, revision: string, path: string): Promise<string | null> {
  try {
    const file = await parseResponse(
      z.object({ content: z.string() }),
      api.rest.RepositoryFiles.show(api.id, path, revision),
    );
    return Buffer.from(file.content, 'base64').toString();
  } catch (error) {
    if (isClientError(error, 404) && error.message.includes('File Not Found')) return null;
    throw error;
  }
}

export async function listStateRevisions(api: GitLabApi): Promise<string[]> {
  const options = { ...ALL_PAGES, maxPages: 1, refName: `refs/heads/${STATE_BRANCH}` };
  return (await parseResponse(z.array(commitSchema), api.rest.Commits.all(api.id, options))).map(({ id }) => id);
}
