import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { configSchema, KNOWN_REVIEWERS } from '../../../src/domain/config.js';

/** The short forms that `z.preprocess` expands, besides a single value for a list. JSON Schema cannot infer them. */
const SHORT_FORMS = {
  reviewers: { enum: KNOWN_REVIEWERS },
  sandbox: { enum: [true, false, 'on', 'off'] },
};

/** The "Meaning" of each row of the settings reference, by setting name. */
export function readSettingDescriptions() {
  const rows = readFileSync('docs/settings.md', 'utf8').matchAll(/^\| `([\w.]+)` +\|[^|]*\|(.*)\|$/gm);
  return new Map(Array.from(rows, ([, name, meaning]) => [name, meaning.replace(/\[(.+?)\]\(.+?\)/g, '$1').trim()]));
}

function expandSchema(schema, name, descriptions) {
  if (schema.type === 'array') {
    const items = expandSchema(schema.items, name, descriptions);
    // The parser takes no single value for a server's `args`.
    return name === 'mcp_servers.args' ? schema : { anyOf: [{ ...schema, items }, items] };
  }
  if (schema.type !== 'object') return schema;

  const { propertyNames, additionalProperties, ...expanded } = schema;
  // Editors complete `properties`, and not `propertyNames`.
  const properties =
    propertyNames?.enum?.map((key) => [key, additionalProperties]) ?? Object.entries(schema.properties ?? {});
  if (properties.length === 0)
    return { ...schema, additionalProperties: expandSchema(additionalProperties, name, descriptions) };
  expanded.additionalProperties = false;
  expanded.properties = Object.fromEntries(
    properties.map(([key, child]) => {
      const childName = name ? `${name}.${key}` : key;
      const description = descriptions.get(childName) || undefined;
      return [key, { description, ...expandSchema(child, childName, descriptions) }];
    }),
  );
  return name in SHORT_FORMS ? { anyOf: [expanded, SHORT_FORMS[name]] } : expanded;
}

/** The JSON Schema of the settings file, for editors. */
export function createSettingsSchema() {
  const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
  return { title: 'agent-action settings', ...expandSchema(schema, '', readSettingDescriptions()) };
}
