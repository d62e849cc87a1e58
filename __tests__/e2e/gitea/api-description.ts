import { describe, expect, test } from '@jest/globals';
import * as z from 'zod';
import * as schemas from '../../../src/forge/gitea/schemas.js';

/** Added in Gitea 1.26. The agent ignores the 404 of an older server. */
const NEWER_ROUTE = /\/pulls\/comments\/\d+\/resolve$/;

const FORGEJO_FIELDS = [
  'ActionWorkflowRun.workflow_id',
  'ActionWorkflowRunsResponse.workflow_runs[].workflow_id',
  'PullRequest.flow',
];

/** The paths in `schema`, a JSON Schema, that `definition` lacks or types differently. */
function listMismatches(schema, definition, description, path) {
  if (definition?.$ref)
    return listMismatches(schema, description.definitions[definition.$ref.split('/').at(-1)], description, path);
  const { type, properties = {}, items } = schema.anyOf?.find((choice) => choice.type !== 'null') ?? schema;
  if (![type].flat().includes(definition?.type)) return [path];
  return [
    ...(items ? listMismatches(items, definition.items, description, `${path}[]`) : []),
    ...Object.entries(properties).flatMap(([name, field]) =>
      listMismatches(field, definition.properties[name], description, `${path}.${name}`),
    ),
  ];
}

/** The parts of `request` that the description lacks. */
function listUnknownParts({ method, path, query, body = {} }, { paths, definitions }) {
  const toPattern = (template) =>
    new RegExp(`^/api/v1${template.replace(/\{(?:filepath|ref|branch)\}/g, '.+').replace(/\{[^}]+\}/g, '[^/]+')}$`);
  const unknownParts = Object.entries(paths)
    .filter(([template, operations]) => operations[method.toLowerCase()] && toPattern(template).test(path))
    .map(([, operations]) => {
      const { parameters = [] } = operations[method.toLowerCase()];
      const bodyName = parameters
        .find((parameter) => parameter.in === 'body')
        ?.schema.$ref.split('/')
        .at(-1);
      const names = [...parameters.map(({ name }) => name), ...Object.keys(definitions[bodyName]?.properties ?? {})];
      return Object.keys({ ...query, ...body }).filter((name) => !names.includes(name));
    });
  const [fewest = ['route']] = unknownParts.sort((left, right) => left.length - right.length);
  return fewest.map((name) => `${method} ${path}: ${name}`);
}

/** Define these last: `listRequests` returns the requests of the earlier tests. */
export function defineApiDescriptionTests(getServer, listRequests) {
  describe('/swagger.v1.json', () => {
    const readDescription = async () => (await fetch(`${getServer().url}/swagger.v1.json`)).json();

    test('has every field that the agent reads, with its type', async () => {
      const description = await readDescription();
      const check = (name, schema) =>
        listMismatches(z.toJSONSchema(schema, { io: 'input' }), description.definitions[name], description, name);
      expect(
        Object.entries(schemas)
          .flatMap(([name, schema]) => check(name, schema))
          .sort(),
      ).toEqual(FORGEJO_FIELDS);
      expect(check('User', z.object({ id: z.string(), bot: z.boolean() }))).toEqual(['User.id', 'User.bot']);
    });

    test('has every route, parameter and body field that the agent sent', async () => {
      const description = await readDescription();
      const requests = listRequests().filter(({ path }) => path.startsWith('/api/') && !NEWER_ROUTE.test(path));
      expect([...new Set(requests.flatMap((request) => listUnknownParts(request, description)))]).toEqual([]);
      const sample = { method: 'GET', path: '/api/v1/repos/a/b/pulls', query: { head: 'main', state: 'all' } };
      expect(listUnknownParts(sample, description)).toEqual(['GET /api/v1/repos/a/b/pulls: head']);
    });
  });
}
