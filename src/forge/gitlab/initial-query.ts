import * as z from 'zod';
import { CONFIG_PATH, SETTINGS_PATHS } from '../../domain/config.js';
import { READY_LABEL } from '../../domain/forge-entities.js';
import { type RecentComments, type RepositoryInfo, STATE_BRANCH, STATE_FILE } from '../forge.js';
import { formatStateTrailer } from '../push-state.js';
import type { GitLabApi } from './api.js';
import { RECENT_NOTES_SELECTION, recentNotesSchema, toRecentComments } from './issues/recent-comments.js';
import { readProject } from './project.js';
import { getBranchHead, readRepositoryFile } from './repository.js';

const BLOBS = '{ nodes { path rawTextBlob } }';
// Without `ref` and `refType`, a tag with the name of the branch would take precedence.
const QUERY = `query Initial($path: ID!, $settingsPaths: [String!]!) {
  currentUser { username }
  project(fullPath: $path) {
    fullPath webUrl visibility
    repository {
      rootRef
      defaultTree: tree(ref: "HEAD") { lastCommit { sha message } }
      settingsBlobs: blobs(paths: $settingsPaths, refType: HEADS) ${BLOBS}
      stateTree: tree(ref: "${STATE_BRANCH}", refType: HEADS) { lastCommit { sha message } }
      stateBlobs: blobs(paths: ["${STATE_FILE}"], ref: "${STATE_BRANCH}", refType: HEADS) ${BLOBS}
    }
    labels(searchTerm: "${READY_LABEL}", includeAncestorGroups: true) { pageInfo { hasNextPage } nodes { title } }
    labeledIssues: issues(labelName: ["${READY_LABEL}"], state: opened, first: 1) { nodes { iid } }
    labeledPulls: mergeRequests(labelName: ["${READY_LABEL}"], state: opened, first: 1) { nodes { iid } }
    ${RECENT_NOTES_SELECTION}
  }
}`;

const treeSchema = z.object({ lastCommit: z.object({ sha: z.string(), message: z.string().nullable() }).nullable() });
const blobsSchema = z.object({ nodes: z.array(z.object({ path: z.string(), rawTextBlob: z.string().nullable() })) });
const repositorySchema = z.object({
  rootRef: z.string().nullable(),
  defaultTree: treeSchema.nullable(),
  settingsBlobs: blobsSchema,
  stateTree: treeSchema.nullable(),
  stateBlobs: blobsSchema,
});
type Repository = z.output<typeof repositorySchema>;
const itemsSchema = z.object({ nodes: z.array(z.unknown()) }).nullable();
const projectSchema = recentNotesSchema.extend({
  fullPath: z.string(),
  webUrl: z.string(),
  visibility: z.string().nullable(),
  repository: repositorySchema.nullable(),
  labels: z
    .object({ pageInfo: z.object({ hasNextPage: z.boolean() }), nodes: z.array(z.object({ title: z.string() })) })
    .nullable(),
  labeledIssues: itemsSchema,
  labeledPulls: itemsSchema,
});
const responseSchema = z.object({
  currentUser: z.object({ username: z.string() }).nullable(),
  project: projectSchema.nullable(),
});

interface Prefetched {
  /** True only if the response proves that no open item has READY_LABEL. */
  isBacklogEmpty: boolean;
  recentComments: RecentComments[];
}

/** Everything that an idle run reads, in one request. */
interface InitialQuery {
  readRepositoryInfo(): Promise<RepositoryInfo>;
  getLogin(): string | undefined;
  /** Returns a part of the last response once, and only if nothing was written since. */
  take<Part extends keyof Prefetched>(part: Part): Prefetched[Part] | undefined;
}

export function createInitialQuery(api: GitLabApi): InitialQuery {
  let last: { self: string; writeCount: number; parts: Partial<Prefetched> } | undefined;
  return {
    async readRepositoryInfo() {
      const writeCount = api.getWriteCount();
      const { repositoryInfo, ...parts } = await runQuery(api);
      last = { self: repositoryInfo.self, writeCount, parts };
      return repositoryInfo;
    },
    getLogin: () => last?.self,
    take(part) {
      if (last?.writeCount !== api.getWriteCount()) return undefined;
      const value = last.parts[part];
      last.parts[part] = undefined;
      return value;
    },
  };
}

async function runQuery(api: GitLabApi): Promise<Prefetched & { repositoryInfo: RepositoryInfo }> {
  const variables = { path: api.id, settingsPaths: SETTINGS_PATHS };
  const { currentUser, project } = await api.graphql(QUERY, variables, responseSchema);
  if (!currentUser || !project?.repository) {
    // GraphQL returns null for what the token cannot read. REST's error names the cause.
    await readProject(api);
    await getBranchHead(api, STATE_BRANCH);
    throw new Error(`GitLab GraphQL returned no repository for ${api.id}, although REST can read it.`);
  }
  const self = currentUser.username;
  return {
    repositoryInfo: {
      repository: project.fullPath,
      url: project.webUrl,
      private: project.visibility !== 'public',
      self,
      ...(await readSettings(api, project.repository)),
      state: await readState(api, project.repository),
    },
    isBacklogEmpty: isBacklogEmpty(project),
    recentComments: toRecentComments(project, self),
  };
}

function isBacklogEmpty({ labels, labeledIssues, labeledPulls }: z.output<typeof projectSchema>): boolean {
  if (!labels || labels.pageInfo.hasNextPage) return false;
  // The filter is case-sensitive, so it misses the items of such a label.
  const hasCaseVariant = labels.nodes.some(({ title }) => title !== READY_LABEL && title.toLowerCase() === READY_LABEL);
  return !hasCaseVariant && labeledIssues?.nodes.length === 0 && labeledPulls?.nodes.length === 0;
}

async function readSettings(
  api: GitLabApi,
  { rootRef: name, defaultTree, settingsBlobs }: Repository,
): Promise<Pick<RepositoryInfo, 'defaultBranch' | 'configPath' | 'configText'>> {
  const head = name && (defaultTree?.lastCommit?.sha ?? (await getBranchHead(api, name)));
  if (!name || !head) return { defaultBranch: null, configPath: CONFIG_PATH, configText: null };
  const [blob] = SETTINGS_PATHS.flatMap((path) => settingsBlobs.nodes.filter((node) => node.path === path));
  // `rawTextBlob` is null for a file that GitLab considers binary, which must not mean default settings.
  const configText = blob ? (blob.rawTextBlob ?? (await readRepositoryFile(api, head, blob.path))) : null;
  return { defaultBranch: { name, head }, configPath: blob?.path ?? CONFIG_PATH, configText };
}

/**
 * GitLab resolves the branch separately for the commit and for the file, and truncates a large file. Unless the commit's
 * trailer proves that the text is its own, both are read again, or the compare-and-swap could overwrite an unread state.
 */
async function readState(api: GitLabApi, { stateTree, stateBlobs }: Repository): Promise<RepositoryInfo['state']> {
  const [commit, blob] = [stateTree?.lastCommit, stateBlobs.nodes[0]];
  if (!commit && !blob) return null;
  const text = blob?.rawTextBlob;
  if (text && commit?.message?.includes(formatStateTrailer(text))) return { revision: commit.sha, text };
  const revision = await getBranchHead(api, STATE_BRANCH);
  return revision === null ? null : { revision, text: await readRepositoryFile(api, revision, STATE_FILE) };
}
