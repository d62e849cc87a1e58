import { toImages } from '../../context/images.js';
import type { Image, IssueFacts, LinkedItem } from '../../domain/context-snapshot.js';
import { getErrorMessage, TransientError } from '../../domain/errors.js';
import { type Issue, isSameLogin } from '../../domain/forge-entities.js';
import type { Forge, ItemTarget, RepositoryInfo } from '../../forge/forge.js';
import { findItemReferences } from '../../forge/references.js';
import { getAuthorText } from '../../review/email/quoted-text.js';
import { truncateMiddle } from '../../text/truncate.js';
import { parseCommentKey } from '../keys.js';
import { isAuthorizedUser } from './authorization.js';

const MAX_DIFF_COUNT = 3;
const MAX_DIFF_BYTES = 40_000;

/** Collects the forge's part of the context snapshot, and downloads the attached images. */
export async function collectIssueFacts(
  forge: Forge,
  repositoryInfo: RepositoryInfo,
  issue: Issue,
  on: ItemTarget['on'] = 'issue',
): Promise<{ facts: IssueFacts; images: Image[] }> {
  const comments = issue.comments
    .filter((comment) => parseCommentKey(comment) === null && !(on === 'pull' && comment.thread?.resolved))
    .map((comment) => ({ ...comment, body: getAuthorText(comment) }));
  const filteredIssue = { ...issue, comments };
  const [links, attachments, trusted] = await Promise.all([
    listLinkedItemsWithDiffs(forge, repositoryInfo, filteredIssue, on),
    forge.downloadAttachments(filteredIssue),
    Promise.all(comments.map((comment) => isAuthorizedUser(forge, comment.author))),
  ]);
  const { images, notes } = toImages(attachments.files);
  const facts: IssueFacts = {
    repository: repositoryInfo.repository,
    number: issue.number,
    url: issue.url,
    title: issue.title,
    body: issue.body,
    state: issue.open ? 'open' : 'closed',
    labels: issue.labels,
    defaultBranch: repositoryInfo.defaultBranch?.name ?? '',
    comments: comments.map(({ author, createdAt, body }, index) => ({
      author: author?.login ?? 'a deleted account',
      trusted: trusted[index] === true,
      date: createdAt,
      body,
    })),
    linked: links.linked,
    screenshots: images.map(({ filename, url, mediaType }) => ({ filename, url, mediaType })),
    notes: [...links.notes, ...attachments.notes, ...notes],
  };
  return { facts, images };
}

/** Adds the diff of each pull request that `issue` links. An adopted pull request is its own first linked item. */
async function listLinkedItemsWithDiffs(
  forge: Forge,
  { repository, url: serverUrl }: RepositoryInfo,
  issue: Issue,
  on: ItemTarget['on'],
): ReturnType<Forge['listLinkedItems']> {
  const [{ linked, notes }, resolvedItems] = await Promise.all([
    forge.listLinkedItems(issue, on),
    on === 'pull' ? forge.resolveReferences([{ repository, on, number: issue.number }]) : null,
  ]);
  const ownItems: LinkedItem[] = resolvedItems?.filter((item) => item !== null) ?? [];
  const items = [...ownItems, ...linked];
  const texts = [issue.title, issue.body, ...issue.comments.map(({ body }) => body)];
  const references = findItemReferences(texts, { serverUrl, repository });
  // The other pull requests only mention the issue, as the agent's own does.
  const isReferenced = (item: LinkedItem): boolean =>
    ownItems.includes(item) ||
    references.some(
      (reference) => reference.number === item.number && isSameLogin(reference.repository, item.repository),
    );
  const pulls = items.filter((item) => item.kind === 'pull' && isReferenced(item));
  const diffNotes = pulls
    .slice(MAX_DIFF_COUNT)
    .map(({ url }) => `The diff of ${url} was left out; the limit is ${MAX_DIFF_COUNT} diffs.`);

  async function addDiff(item: LinkedItem): Promise<LinkedItem> {
    if (!pulls.slice(0, MAX_DIFF_COUNT).includes(item)) return item;
    try {
      return { ...item, diff: truncateMiddle(await forge.readPullDiff(item), MAX_DIFF_BYTES, '[diff shortened]') };
    } catch (error) {
      if (error instanceof TransientError) throw error;
      diffNotes.push(`The diff of ${item.url} could not be read: ${getErrorMessage(error)}`);
      return item;
    }
  }
  const itemsWithDiffs = await Promise.all(items.map(addDiff));
  return { linked: itemsWithDiffs, notes: [...notes, ...diffNotes] };
}
