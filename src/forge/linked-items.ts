import type { LinkedItem } from '../domain/context-snapshot.js';
import type { Issue } from '../domain/forge-entities.js';
import type { Forge } from './forge.js';
import { findItemReferences, type ItemReference } from './references.js';

const MAX_LINKED_ITEMS = 20;

export interface LinkSource {
  serverUrl: string;
  repository: string;
  /** False for a reference that is invalid on this forge or that points to the issue itself. */
  isFollowable(reference: ItemReference): boolean;
  /** `referenced[i]` is the item for `requested[i]`, or null if it is missing or must not be disclosed. */
  readItems(
    requested: ItemReference[],
  ): Promise<{ referenced: (LinkedItem | null)[]; referencing: (LinkedItem | null)[] }>;
  /** The prefix of a pull request number on this forge. */
  pullPrefix: '#' | '!';
}

export async function collectLinkedItems(issue: Issue, source: LinkSource): ReturnType<Forge['listLinkedItems']> {
  const texts = [issue.title, issue.body, ...issue.comments.map(({ body }) => body)];
  const references = findItemReferences(texts, source).filter(source.isFollowable);
  const requested = references.slice(0, MAX_LINKED_ITEMS);
  const { referenced, referencing } = await source.readItems(requested);
  const visibleItems = [...referenced, ...referencing].filter((item) => item !== null);
  const uniqueItems = [...new Map(visibleItems.map((item) => [item.url, item])).values()];

  // Both cases share one message, because a public note must not confirm that a private item exists.
  const notes = requested
    .filter((_, index) => !referenced[index])
    .map(({ repository, on, number }) => `${repository}${on === 'pull' ? source.pullPrefix : '#'}${number}`)
    .map((name) => `${name} was left out: it is private or does not exist.`);
  const omittedCount = references.length - requested.length + Math.max(0, uniqueItems.length - MAX_LINKED_ITEMS);
  if (omittedCount > 0)
    notes.push(`${omittedCount} more linked items were left out; the limit is ${MAX_LINKED_ITEMS}.`);
  return { linked: uniqueItems.slice(0, MAX_LINKED_ITEMS), notes };
}
