import type { LinkedItem } from '../../domain/context-snapshot.js';
import { joinText, t } from '../../domain/fixed-text.js';
import { type Issue, isSameLogin } from '../../domain/forge-entities.js';
import type { ItemReference } from '../../forge/references.js';
import type { ReadContext } from '../context.js';
import { parseDependencies } from './dependency-parser.js';

/** The number of items that are read in search of a cycle. */
const MAX_VISITED_ITEMS = 20;

/** Why the body of `issue` makes it wait, or null. `relatives` are its epics and sub-issues, which would deadlock. */
export async function getDependencyReason(
  context: ReadContext,
  issue: Issue,
  relatives: number[],
): Promise<string | null> {
  const { repository } = context.repositoryInfo;
  const isLocal = (item: { repository: string }): boolean => isSameLogin(item.repository, repository);
  const dependencies = (await readDependencies(context, { ...issue, repository })).filter(
    ({ item }) => !(item?.kind === 'issue' && isLocal(item) && [issue.number, ...relatives].includes(item.number)),
  );
  const openItems = dependencies.flatMap(({ item }) => (item?.state === 'open' ? item : []));
  const formatName = (item: LinkedItem): string => {
    if (!isLocal(item)) return item.url;
    return item.kind === 'pull' ? t`pull request ${item.number}` : `#${item.number}`;
  };
  if (openItems.length > 0) {
    const cycle = await findCycle(context, issue.url, openItems);
    return cycle
      ? t`its dependencies form a cycle (${joinText([`#${issue.number}`, ...cycle.map(formatName)], ' → ')}); remove one of them`
      : t`it depends on ${joinText(openItems.map(formatName), ', ')}`;
  }
  // A missing item of this repository was deleted or mistyped. One of another repository may be open.
  const unreadable = dependencies.find(({ item, reference }) => !item && !isLocal(reference))?.reference;
  return unreadable ? t`it depends on an item in ${unreadable.repository}, which the agent cannot read` : null;
}

async function readDependencies(
  { forge, repositoryInfo }: ReadContext,
  { body, repository, number }: Pick<LinkedItem, 'body' | 'repository' | 'number'>,
): Promise<{ reference: ItemReference; item: LinkedItem | null }[]> {
  const references = parseDependencies(body, { serverUrl: repositoryInfo.url, repository, number });
  const items = references.length > 0 ? await forge.resolveReferences(references) : [];
  return references.map((reference, index) => ({ reference, item: items[index] ?? null }));
}

/** Breadth-first search. Returns the shortest path of open issues from one of `dependencies` back to `url`. */
async function findCycle(context: ReadContext, url: string, dependencies: LinkedItem[]): Promise<LinkedItem[] | null> {
  const paths = dependencies.map((item) => ({ item, path: [item] }));
  const visitedUrls = new Set<string>();
  for (const { item, path } of paths) {
    if (item.url === url) return path;
    if (item.kind === 'pull' || visitedUrls.has(item.url) || visitedUrls.size === MAX_VISITED_ITEMS) continue;
    visitedUrls.add(item.url);
    for (const { item: next } of await readDependencies(context, item))
      if (next?.state === 'open') paths.push({ item: next, path: [...path, next] });
  }
  return null;
}
