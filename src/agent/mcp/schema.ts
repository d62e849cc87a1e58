// One schema that a provider rejects fails every request, so a server's schema is converted to what all of them accept.
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { isMapping } from '../../domain/json.js';
import type { ToolSpec } from '../../llm/types.js';

type Schema = Record<string, unknown>;

/** OpenAI's limit for a tool's name, and Anthropic's for a parameter's. */
const MAX_NAME_CHARS = 64;
const HASH_CHARS = 8;
const PARAMETER_NAME = /^[\w.-]{1,64}$/;
const MAX_BRANCH_DEPTH = 5;

const SCHEMA_MAP_KEYWORD = /^(?:properties|patternProperties|dependentSchemas|\$defs|definitions)$/;
const SUBSCHEMA_KEYWORD =
  /^(?:items|prefixItems|additional(?:Items|Properties)|contains|(?:any|one|all)Of|not|if|then|else)$/;
/** Booleans in drafts 3 and 4, which draft 2020-12 rejects. */
const OBSOLETE_FLAG = /^(?:required|exclusiveMinimum|exclusiveMaximum)$/;

interface PortableSchema {
  schema: ToolSpec['schema'];
  /** Converts the model's arguments to the server's parameter names. */
  restoreNames(input: Record<string, unknown>): Record<string, unknown>;
}

/** A name that every provider accepts. A hash keeps altered names distinct. */
export function toPortableName(name: string): string {
  if (/^[\w-]+$/.test(name) && name.length <= MAX_NAME_CHARS) return name;
  const hash = createHash('sha256').update(name).digest('hex').slice(0, HASH_CHARS);
  return `${name.replace(/[^\w-]/g, '_').slice(0, MAX_NAME_CHARS - HASH_CHARS - 1)}_${hash}`;
}

const toMapping = (value: unknown): Schema => (isMapping(value) ? value : {});
const toList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function upgradeKeyword(keyword: string, value: unknown): unknown {
  if (keyword === '$ref' && typeof value === 'string') return value.replace(/\/items(?=\/\d)/g, '/prefixItems');
  if (SUBSCHEMA_KEYWORD.test(keyword)) return Array.isArray(value) ? value.map(upgradeSchema) : upgradeSchema(value);
  if (!SCHEMA_MAP_KEYWORD.test(keyword)) return value;
  return Object.fromEntries(Object.entries(toMapping(value)).map(([name, field]) => [name, upgradeSchema(field)]));
}

/** Anthropic validates against draft 2020-12, and OpenAI requires `items` of every array. */
function upgradeSchema(source: unknown): unknown {
  if (!isMapping(source)) return source;
  const entries = Object.entries(source)
    .filter(([keyword, value]) => !(OBSOLETE_FLAG.test(keyword) && typeof value === 'boolean'))
    .map(([keyword, value]) => [keyword, upgradeKeyword(keyword, value)]);
  const { $schema, additionalItems, ...schema }: Schema = Object.fromEntries(entries);
  if (Array.isArray(schema.items)) return { ...schema, prefixItems: schema.items, items: additionalItems ?? {} };
  return [schema.type].flat().includes('array') ? { items: {}, ...schema } : schema;
}

function resolveReference(root: Schema, reference: unknown): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#/')) return undefined;
  const segments = reference.split('/').slice(1);
  return segments.reduce<unknown>((parent, segment) => toMapping(parent)[segment], root);
}

/** `schema`, and the schemas that it reaches through `$ref` and `keywords`. */
function listBranches(root: Schema, schema: unknown, keywords: string[], depth = 0): Schema[] {
  if (!isMapping(schema) || depth > MAX_BRANCH_DEPTH) return [];
  const children = [resolveReference(root, schema.$ref), ...keywords.flatMap((keyword) => toList(schema[keyword]))];
  return [schema, ...children.flatMap((child) => listBranches(root, child, keywords, depth + 1))];
}

/** The parameters of all branches. One that the branches define differently accepts each definition. */
function mergeProperties(root: Schema): [string, unknown][] {
  const definitions = new Map<string, unknown[]>();
  for (const branch of listBranches(root, root, ['allOf', 'anyOf', 'oneOf'])) {
    for (const [name, field] of Object.entries(toMapping(branch.properties))) {
      const fields = definitions.get(name) ?? [];
      if (!fields.some((other) => isDeepStrictEqual(other, field))) definitions.set(name, [...fields, field]);
    }
  }
  return [...definitions].map(([name, fields]) => [name, fields.length > 1 ? { anyOf: fields } : fields[0]]);
}

/** The result may accept more than `inputSchema` does. The server still validates the arguments. */
export function toPortableSchema(inputSchema: Schema): PortableSchema {
  const root = toMapping(upgradeSchema(inputSchema));
  // Anthropic and OpenAI reject these keywords at the top level.
  const { $ref, anyOf, oneOf, allOf, not, enum: _values, required: _required, ...keywords } = root;
  const toAlias = (name: string): string => (PARAMETER_NAME.test(name) ? name : toPortableName(name));
  const properties = mergeProperties(root);
  const required = listBranches(root, root, ['allOf']).flatMap((branch) => toList(branch.required).map(String));
  const namesByAlias = new Map(properties.map(([name]) => [toAlias(name), name]));
  return {
    schema: {
      ...keywords,
      type: 'object',
      properties: Object.fromEntries(properties.map(([name, field]) => [toAlias(name), field])),
      ...(required.length > 0 && { required: [...new Set(required.map(toAlias))] }),
    },
    restoreNames: (input) =>
      Object.fromEntries(Object.entries(input).map(([alias, value]) => [namesByAlias.get(alias) ?? alias, value])),
  };
}
