import { getNamedType, parse, valueFromASTUntyped } from 'graphql';

/** GitLab's limits for an authenticated request. */
const MAX_QUERY_CHARS = 10_000;
const MAX_COMPLEXITY = 250;
const DEFAULT_PAGE_SIZE = 100;
/** The extra complexity of the fields that read the repository. */
const GITALY_COMPLEXITY = { rootRef: 1, tree: 1, blobs: 1, lastCommit: 10 };

const readArgument = (node, variables) =>
  node.kind === 'Variable' ? variables[node.name.value] : valueFromASTUntyped(node);

/** An upper bound of GitLab's formula: each field costs 1, and a connection 1% more for each item of its page. */
function computeComplexity(schema, parentType, selectionSet, variables) {
  const complexities = (selectionSet?.selections ?? []).map((selection) => {
    if (selection.typeCondition) {
      const fragmentType = schema.getType(selection.typeCondition.name.value);
      return computeComplexity(schema, fragmentType, selection.selectionSet, variables);
    }
    const field = parentType.getFields()[selection.name.value];
    // Validation reports an unknown field.
    if (!field) return 1;
    const type = getNamedType(field.type);
    const {
      first,
      last,
      sort,
      paths = [],
      iids,
    } = Object.fromEntries(
      (selection.arguments ?? []).map(({ name, value }) => [name.value, readArgument(value, variables)]),
    );
    const ownComplexity = 1 + (GITALY_COMPLEXITY[field.name] ?? 0) + paths.length + (sort ? 1 : 0);
    const pageSize = type.name.endsWith('Connection') && !iids ? (first ?? last ?? DEFAULT_PAGE_SIZE) : 0;
    const childComplexity = computeComplexity(schema, type, selection.selectionSet, variables);
    return Math.floor((ownComplexity + childComplexity) * (1 + pageSize / 100));
  });
  return complexities.reduce((sum, complexity) => sum + complexity, 0);
}

/** Returns the message with which GitLab rejects `query`, or null. */
export function findLimitError(schema, query, variables) {
  if (query.length > MAX_QUERY_CHARS) return 'Query too large';
  const [{ operation, selectionSet }] = parse(query).definitions;
  const complexity = computeComplexity(schema, schema.getRootType(operation), selectionSet, variables);
  return complexity > MAX_COMPLEXITY
    ? `Query has complexity of ${complexity}, which exceeds max complexity of ${MAX_COMPLEXITY}`
    : null;
}
