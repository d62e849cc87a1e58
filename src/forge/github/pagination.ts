import * as z from 'zod';
import type { GitHubApi } from './api.js';

export interface Page<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const PAGE_INFO = 'pageInfo { hasNextPage endCursor }';

/** Drops the null nodes that GitHub returns for entries that the token cannot read. */
export function createNodesSchema<T>(node: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(node.nullable()).transform((nodes) => nodes.filter((entry) => entry !== null));
}

export function createPageSchema<T>(node: z.ZodType<T>): z.ZodType<Page<T>> {
  const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
  return z.object({ nodes: createNodesSchema(node), pageInfo });
}

/** A connection whose first page is selected with its parent. `fetchAll` requests the remaining pages. */
interface NestedList<T> {
  selection: string;
  page: z.ZodType<Page<T>>;
  fetchAll(api: GitHubApi, parentId: string, firstPage: Page<T>, maxPages?: number): Promise<T[]>;
}

export function defineNestedList<T>(list: {
  /** The parent's GraphQL type. */
  on: string;
  field: string;
  filter?: string;
  /** Size of the first page. Nested sizes multiply towards GitHub's limit on nodes. */
  size?: number;
  fields: string;
  node: z.ZodType<T>;
}): NestedList<T> {
  const buildSelection = (pageArguments: string): string =>
    `${list.field}(${pageArguments} ${list.filter ?? ''}) { ${PAGE_INFO} nodes { ${list.fields} } }`;
  // Most connections are nullable. If an error caused the null, it has already been thrown or explicitly ignored.
  const page = createPageSchema(list.node)
    .nullable()
    .transform((input) => input ?? { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } });
  const nextPageQuery = `query NextPage($id: ID!, $after: String) {
    node(id: $id) { ... on ${list.on} { page: ${buildSelection('first: 100, after: $after')} } }
  }`;

  return {
    selection: buildSelection(`first: ${list.size ?? 100}`),
    page,
    async fetchAll(api, id, firstPage, maxPages = Number.POSITIVE_INFINITY) {
      const pages = [firstPage];
      for (let lastPage = firstPage; lastPage.pageInfo.hasNextPage && pages.length < maxPages; pages.push(lastPage)) {
        const variables = { id, after: lastPage.pageInfo.endCursor };
        const responseSchema = z.object({ node: z.object({ page }) });
        lastPage = (
          await api.graphql(nextPageQuery, variables, responseSchema, { requiredPermission: 'contents: read' })
        ).node.page;
      }
      return pages.flatMap(({ nodes }) => nodes);
    },
  };
}
