import { getWorkerValue, requireInWorker } from '../../support/worker-cache.js';
import { GitHubHttpError } from './errors.js';

const { buildClientSchema, execute, getOperationAST, parse, validate, valueFromASTUntyped, visit } =
  requireInWorker('graphql');

const MAX_PAGE = 100;
const MAX_NODES = 500_000;

const documents = getWorkerValue('graphqlDocuments', () => new Map());

/** GitHub's published schema. graphql-js rejects its deprecations, hence `assumeValid`. */
function loadGitHubSchema() {
  return getWorkerValue('githubSchema', () => {
    const published = requireInWorker('./node_modules/@octokit/graphql-schema/schema.json');
    return buildClientSchema(published.data ?? published, { assumeValid: true });
  });
}

function compileQuery(query) {
  if (!documents.has(query)) {
    const document = parse(query);
    documents.set(query, { document, errors: validate(loadGitHubSchema(), document) });
  }
  return documents.get(query);
}

/** A page of `list`, as a resolver. `list` may be a function of the field's arguments. */
export function createConnectionResolver(list, toNode = (entry) => entry) {
  return (args, _context, { fieldName }) => {
    const size = args.first ?? args.last;
    if (size === undefined || size < 1 || size > MAX_PAGE) {
      const message = `You must provide a \`first\` or \`last\` value of 1 to 100 to paginate the \`${fieldName}\` connection.`;
      throw new GitHubHttpError(400, message, {
        type: size === undefined ? 'MISSING_PAGINATION_BOUNDARIES' : 'EXCESSIVE_PAGINATION',
      });
    }
    const all = typeof list === 'function' ? list(args) : list;
    const after = args.after ? Number(atob(args.after)) : 0;
    const start = args.first ? after : Math.max(0, all.length - size);
    const entries = all.slice(start, start + size);
    const end = start + entries.length;
    return {
      totalCount: all.length,
      nodes: () => entries.map(toNode),
      pageInfo: { hasNextPage: end < all.length, endCursor: entries.length > 0 ? btoa(String(end)) : null },
    };
  };
}

/** Node count and rate-limit points, computed as GitHub does before a query: every page counts as full. */
function computeQueryCost(selectionSet, variables, parents = 1) {
  const cost = { nodes: 0, lists: 0 };
  for (const selection of selectionSet?.selections ?? []) {
    const paging = selection.arguments?.find(({ name }) => ['first', 'last'].includes(name.value));
    const size = paging ? valueFromASTUntyped(paging.value, variables) : 1;
    const inner = computeQueryCost(selection.selectionSet, variables, parents * size);
    cost.nodes += inner.nodes + (paging ? parents * size : 0);
    cost.lists += inner.lists + (paging ? parents : 0);
  }
  return cost;
}

function findMissingNames(document, missing) {
  const errors = [];
  const addError = (name, message) => missing.includes(name.value) && errors.push({ message });
  visit(document, {
    Field({ name, arguments: fieldArguments = [] }) {
      addError(name, `Field '${name.value}' doesn't exist on type 'Node'`);
      for (const {
        name: { value },
      } of fieldArguments)
        addError({ value: `${name.value}.${value}` }, `Field doesn't accept argument '${value}'`);
    },
    NamedType: ({ name }) => void addError(name, `No such type ${name.value}, so it can't be a fragment condition`),
  });
  return errors;
}

/** Describes a request for the log, and returns `run(rootValue, missingFromSchema)`, which executes it. */
export function readGraphql({ query, variables = {} }) {
  const { document, errors: mistakes } = compileQuery(query);
  const operation = getOperationAST(document);
  const { nodes, lists } = computeQueryCost(operation.selectionSet, variables);
  const write = operation.operation === 'mutation';

  async function run(rootValue, missing) {
    const unknown = [
      ...mistakes.map(({ message }) => ({ message })),
      ...(missing.length > 0 ? findMissingNames(document, missing) : []),
    ];
    if (unknown.length > 0) return { errors: unknown };
    if (nodes > MAX_NODES) {
      return {
        errors: [{ type: 'MAX_NODE_LIMIT_EXCEEDED', message: `This query requests up to ${nodes} possible nodes.` }],
      };
    }
    const { data, errors: thrownErrors } = await execute({
      schema: loadGitHubSchema(),
      document,
      rootValue,
      variableValues: variables,
    });
    // graphql-js runs outside Jest's realm, so it wraps this realm's errors as if they were no errors.
    const errors = thrownErrors?.map(({ message, path, originalError }) => {
      const thrown = originalError?.thrownValue;
      return { message: thrown?.message ?? message, path, originalError: thrown ?? originalError };
    });
    const internalError = errors?.find((error) => error.path && !(error.originalError instanceof GitHubHttpError));
    if (internalError) throw internalError.originalError ?? internalError;
    const visibleErrors = errors?.map(({ message, path, originalError }) => ({
      type: originalError?.type,
      path,
      message: originalError?.details?.[0].message ?? message,
    }));
    return { data, errors: visibleErrors };
  }

  return {
    name: `${operation.operation} ${operation.name?.value}`,
    write,
    points: Math.max(1, Math.round(lists / 100)),
    run,
  };
}
