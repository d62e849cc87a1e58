import * as z from 'zod';
import { memoizeAsync } from '../../../async/memoize.js';
import type { LinkedItem } from '../../../domain/context-snapshot.js';
import { type Issue, isSameLogin } from '../../../domain/forge-entities.js';
import { collectAttachments, readAttachment } from '../../attachments.js';
import { ignoreAccessError } from '../../client-error.js';
import type { Forge } from '../../forge.js';
import { collectLinkedItems } from '../../linked-items.js';
import type { ItemReference } from '../../references.js';
import { encodePath, type GiteaApi } from '../api.js';
import { type GiteaContext, isPublicRepository } from '../context.js';
import * as schemas from '../schemas.js';
import { listReferencingPulls, readTimeline } from './read.js';

const MAX_DIFF_FILES = 100;
const REPOSITORY_NAME = /^\w[\w.-]*\/(?!\.+$)[\w.-]+$/;
const IMAGE_NAME = /\.(?:png|jpe?g|gif|webp)$/i;

/** 0 is visible to members only, 1 to signed-in users, and 2 to everyone. */
function getVisibilityLevel(repository: schemas.Repository): number {
  if (isPublicRepository(repository)) return 2;
  return !repository.private && repository.owner.visibility === 'limited' ? 1 : 0;
}

/** The converter returns null for an item that is less visible than this repository, whose state branch would store it. */
function createItemConverter(context: GiteaContext): (item: schemas.Issue) => Promise<LinkedItem | null> {
  const isDisclosable = memoizeAsync(async (name: string) => {
    const current = await context.getRepository();
    const other = name === current.full_name ? current : await context.api.get(`/repos/${name}`, schemas.Repository);
    return getVisibilityLevel(other) >= getVisibilityLevel(current);
  });
  return async (item) => {
    const repository = item.repository?.full_name;
    if (!repository || !(await isDisclosable(repository).catch(ignoreAccessError))) return null;
    const { number, html_url: url, title, body, pull_request: pull } = item;
    const state = pull?.merged ? 'merged' : item.state;
    return { repository, number, kind: pull ? 'pull' : 'issue', state, url, title, body };
  };
}

export function resolveReferences(
  context: GiteaContext,
  references: ItemReference[],
  toVisibleItem = createItemConverter(context),
): ReturnType<Forge['resolveReferences']> {
  const readItem = async ({ repository, number }: ItemReference): Promise<LinkedItem | null> =>
    REPOSITORY_NAME.test(repository)
      ? toVisibleItem(await context.api.get(`/repos/${repository}/issues/${number}`, schemas.Issue))
      : null;
  return Promise.all(references.map((reference) => readItem(reference).catch(ignoreAccessError)));
}

export async function listLinkedItems(context: GiteaContext, issue: Issue): ReturnType<Forge['listLinkedItems']> {
  const { full_name: repository, html_url: serverUrl } = await context.getRepository();
  const toVisibleItem = createItemConverter(context);
  return collectLinkedItems(issue, {
    serverUrl,
    repository,
    pullPrefix: '#',
    isFollowable: (target) =>
      REPOSITORY_NAME.test(target.repository) &&
      !(isSameLogin(target.repository, repository) && target.number === issue.number),
    async readItems(references) {
      const [referenced, timeline] = await Promise.all([
        resolveReferences(context, references, toVisibleItem),
        readTimeline(context.api, issue.number),
      ]);
      return { referenced, referencing: await Promise.all(listReferencingPulls(timeline).map(toVisibleItem)) };
    },
  });
}

export async function readPullDiff(api: GiteaApi, pull: Pick<LinkedItem, 'repository' | 'number'>): Promise<string> {
  const path = `/repos/${encodePath(pull.repository)}/pulls/${pull.number}.diff`;
  const diff = await api.download(path, (response) => response.text());
  return diff.split(/^(?=diff --git )/m, MAX_DIFF_FILES).join('');
}

/** Reads the uploads of the issue and its comments, and follows no link, which could name another repository's file. */
export async function downloadAttachments(
  { api }: GiteaContext,
  issue: Issue,
): ReturnType<Forge['downloadAttachments']> {
  const [assets, comments] = await Promise.all([
    api.get(`issues/${issue.number}/assets`, z.array(schemas.Attachment).nullable()),
    api.get(`issues/${issue.number}/comments`, z.array(schemas.Comment)),
  ]);
  const commentAssets = comments
    .filter((comment) => issue.comments.some(({ id }) => id === String(comment.id)))
    .flatMap((comment) => comment.assets);
  const urls = [...(assets ?? []), ...commentAssets]
    .filter(({ name }) => IMAGE_NAME.test(name))
    .map(({ uuid }) => `${api.endpoint.serverUrl}/attachments/${uuid}`);
  return collectAttachments(urls, (url) => api.sendRequest(url, {}, true, readAttachment));
}
