import * as z from 'zod';
import { createNodesSchema } from '../pagination.js';

/** The API lists a Project in its manual order only, so a view's grouping and sorting are done here. */

export const FIELD = `... on ProjectV2FieldCommon { name dataType }
  ... on ProjectV2SingleSelectField { options { name } }
  ... on ProjectV2SingleSelectField { issueField { ... on IssueFieldSingleSelect { options { name } } } } # newer: issueField
`;
const optionsSchema = z.array(z.object({ name: z.string() })).optional();
export const fieldSchema = z.object({
  name: z.string(),
  dataType: z.string(),
  options: optionsSchema,
  issueField: z.object({ options: optionsSchema }).nullish(),
});
const fieldListSchema = z.object({ nodes: createNodesSchema(fieldSchema) }).nullable();

export const VIEW = `filter layout
  groupByFields(first: 5) { nodes { ${FIELD} } }
  verticalGroupByFields(first: 5) { nodes { ${FIELD} } }
  sortByFields(first: 5) { nodes { direction field { ${FIELD} } } }`;
export const viewSchema = z.object({
  filter: z.string().nullable(),
  layout: z.string(),
  groupByFields: fieldListSchema,
  verticalGroupByFields: fieldListSchema,
  sortByFields: z
    .object({ nodes: createNodesSchema(z.object({ direction: z.string(), field: fieldSchema })) })
    .nullable(),
});

export interface SortKey {
  field: z.output<typeof fieldSchema>;
  descending: boolean;
  emptyFirst: boolean;
}

/** Returns the sort keys by precedence: group fields, board column fields, then sort fields. */
export function getSortKeys(view: z.output<typeof viewSchema>): SortKey[] {
  const sorts = (view.sortByFields?.nodes ?? []).map(({ field, direction }) => ({
    field,
    descending: direction === 'DESC',
    emptyFirst: false,
  }));
  const groups = (view.groupByFields?.nodes ?? []).map(
    (field) => sorts.find((sort) => sort.field.name === field.name) ?? { field, descending: false, emptyFirst: false },
  );
  // A view keeps its column field when it is switched back to a table.
  const columns = view.layout === 'BOARD_LAYOUT' ? (view.verticalGroupByFields?.nodes ?? []) : [];
  return [...groups, ...columns.map((field) => ({ field, descending: false, emptyFirst: true })), ...sorts];
}

const VALUE = `... on ProjectV2ItemFieldSingleSelectValue { name }
  ... on ProjectV2ItemFieldNumberValue { number }
  ... on ProjectV2ItemFieldTextValue { text }
  ... on ProjectV2ItemFieldDateValue { date }
  ... on ProjectV2ItemFieldIterationValue { startDate }
  ... on ProjectV2ItemFieldMilestoneValue { milestone { title } }
  ... on ProjectV2ItemFieldRepositoryValue { repository { nameWithOwner } }
  ... on ProjectV2ItemFieldUserValue { users(first: 1) { nodes { login } } }
  ... on ProjectV2ItemFieldLabelValue { labels(first: 1) { nodes { name } } }
  ... on ProjectV2ItemIssueFieldValue { issueFieldValue { ... on IssueFieldSingleSelectValue { name } ... on IssueFieldNumberValue { number: value } ... on IssueFieldDateValue { date: value } ... on IssueFieldTextValue { text: value } } } # newer: ProjectV2ItemIssueFieldValue
`;

/** Fields whose value is on the issue and not on the Project's item. */
const CONTENT_SELECTIONS: Record<string, string> = {
  CREATED: '... on Issue { createdAt } ... on DraftIssue { createdAt }',
  UPDATED: '... on Issue { updatedAt } ... on DraftIssue { updatedAt }',
  ISSUE_TYPE: '... on Issue { issueType { name } }',
  PARENT_ISSUE: '... on Issue { parent { title } }',
  SUB_ISSUES_PROGRESS: '... on Issue { subIssuesSummary { percentCompleted } }',
};

/** Selects an item's value for each key as `k0`, `k1` and so on. Field names are passed as variables. */
export function buildSortValueQuery(keys: SortKey[]): {
  declarations: string;
  selection: string;
  variables: Record<string, string>;
} {
  const query = { declarations: '', selection: '', variables: {} as Record<string, string> };
  for (const [index, { field }] of keys.entries()) {
    const contentSelection = CONTENT_SELECTIONS[field.dataType];
    query.selection += contentSelection
      ? `k${index}: content { ${contentSelection} } `
      : `k${index}: fieldValueByName(name: $k${index}) { ${VALUE} } `;
    if (contentSelection) continue;
    query.declarations += `, $k${index}: String!`;
    query.variables[`k${index}`] = field.name;
  }
  return query;
}

type Rank = string | number | null;

/** Returns the leaf of `value`. Each sort value selection has exactly one scalar leaf. */
function extractScalar(value: unknown): Rank {
  if (typeof value === 'string' || typeof value === 'number') return value;
  return value && typeof value === 'object' ? extractScalar(Object.values(value)[0]) : null;
}

function getRank(item: Record<string, unknown>, { field }: SortKey, index: number): Rank {
  const value = extractScalar(item[`k${index}`]);
  const optionIndex = (field.issueField?.options ?? field.options)?.findIndex(({ name }) => name === value);
  if (optionIndex === undefined) return value;
  return optionIndex < 0 ? null : optionIndex;
}

/** Stable sort, so that ties preserve the manual order. */
export function sortByViewOrder<T extends Record<string, unknown>>(items: T[], keys: SortKey[]): T[] {
  const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });
  function compareRanks(left: Rank, right: Rank, key: SortKey): number {
    if (left === right) return 0;
    if (left === null || right === null) return (left === null) === key.emptyFirst ? -1 : 1;
    const order =
      typeof left === 'number' && typeof right === 'number'
        ? left - right
        : collator.compare(String(left), String(right));
    return key.descending ? -order : order;
  }
  return items
    .map((item) => ({ item, ranks: keys.map((key, index) => getRank(item, key, index)) }))
    .sort((a, b) =>
      keys.reduce((order, key, index) => order || compareRanks(a.ranks[index] ?? null, b.ranks[index] ?? null, key), 0),
    )
    .map(({ item }) => item);
}
