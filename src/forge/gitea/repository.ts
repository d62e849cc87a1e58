import * as z from 'zod';
import { CONFIG_PATH } from '../../domain/config.js';
import { ignoreClientErrors } from '../client-error.js';
import { type RepositoryInfo, STATE_BRANCH, STATE_FILE } from '../forge.js';
import { encodePath, type GiteaApi } from './api.js';
import { type GiteaContext, isPublicRepository } from './context.js';
import { Commit, Reference } from './schemas.js';

const COMMITS_ONLY = { stat: 'false', verification: 'false', files: 'false' };

/** Reads git's refs, because the branches API reads a table that is updated after the push. */
async function listBranchHeads(api: GiteaApi, prefix: string): Promise<Map<string, string>> {
  const path = `git/refs/heads${prefix && `/${encodePath(prefix)}`}`;
  const refs = await api.get(path, z.array(Reference)).catch(ignoreClientErrors(404));
  return new Map(refs?.map(({ ref, object }) => [ref.slice('refs/heads/'.length), object.sha]));
}

export async function getBranchHead(api: GiteaApi, branch: string): Promise<string | null> {
  return (await listBranchHeads(api, branch)).get(branch) ?? null;
}

/** Null if the file or the commit is missing. */
export function readFile(api: GiteaApi, commit: string, path: string): Promise<string | null> {
  const readText = async (response: Response): Promise<string> => Buffer.from(await response.arrayBuffer()).toString();
  return api.download(`raw/${encodePath(path)}`, readText, { ref: commit }).catch(ignoreClientErrors(404));
}

/** Throws if `revision` does not exist. */
export async function readFiles(
  api: GiteaApi,
  revision: string,
  paths: string[],
): Promise<Record<string, string | null>> {
  const entries = await Promise.all(paths.map(async (path) => [path, await readFile(api, revision, path)] as const));
  if (entries.every(([, text]) => text === null)) await api.get(`git/commits/${revision}`, Commit, COMMITS_ONLY);
  return Object.fromEntries(entries);
}

export async function listStateRevisions(api: GiteaApi): Promise<string[]> {
  const commits = await api.list('commits', Commit, { sha: `refs/heads/${STATE_BRANCH}`, ...COMMITS_ONLY }, 100);
  return commits.map(({ sha }) => sha);
}

export async function readRepositoryInfo({ api, getRepository, getSelf }: GiteaContext): Promise<RepositoryInfo> {
  const repository = await getRepository();
  const [self, heads] = await Promise.all([getSelf(), listBranchHeads(api, '')]);
  const [head, revision] = [heads.get(repository.default_branch), heads.get(STATE_BRANCH)];
  const [configText, stateText] = await Promise.all([
    head ? readFile(api, head, CONFIG_PATH) : null,
    revision ? readFile(api, revision, STATE_FILE) : null,
  ]);
  return {
    repository: repository.full_name,
    url: repository.html_url,
    private: !isPublicRepository(repository),
    self: self.login,
    defaultBranch: head ? { name: repository.default_branch, head } : null,
    configPath: CONFIG_PATH,
    configText,
    state: revision ? { revision, text: stateText } : null,
  };
}
