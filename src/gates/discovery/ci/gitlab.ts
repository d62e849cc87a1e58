import picomatch from 'picomatch';
import { type CollectionTag, parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { isMapping } from '../../../domain/json.js';
import { ignoreInvalidFile, type RepositoryFiles } from '../repository.js';
import { evaluateRule } from './gitlab-rules.js';
import { type CiJob, mappingSchema, textSchema } from './job.js';

type Mapping = Record<string, unknown>;

const ROOT_FILE = '.gitlab-ci.yml';
const MAX_NESTING = 10;
const REFERENCE_KEY = '!reference';
const REFERENCE_TAG: CollectionTag = {
  tag: REFERENCE_KEY,
  collection: 'seq',
  resolve: (path) => ({ [REFERENCE_KEY]: path.toJSON() }),
};
const SOURCES = ['merge_request_event', 'push'] as const;
const INHERITED_KEYS = ['image', 'services', 'before_script'];
const IMAGE_PROGRAMS = new Map(
  Object.entries({
    node: 'node',
    python: 'python3',
    golang: 'go',
    rust: 'cargo',
    ruby: 'ruby',
    php: 'php',
    elixir: 'mix',
    swift: 'swift',
    'golangci-lint': 'golangci-lint',
  }),
);

const toList = (value: unknown): unknown[] => [value ?? []].flat(MAX_NESTING);
const variablesSchema = z
  .record(z.string(), z.union([z.object({ value: textSchema }).transform(({ value }) => value), textSchema]))
  .catch({});

/** A file with a `spec` header has two documents. */
const parseFile = (text: string): Mapping =>
  mappingSchema.parse(
    parseYaml(text.replace(/^spec:[\s\S]*?^---/m, ''), {
      merge: true,
      logLevel: 'error',
      maxAliasCount: 10_000,
      customTags: [REFERENCE_TAG],
    }),
  );

/** Merges mappings recursively. Any other value of `override` replaces that of `base`. */
function mergeMappings(base: Mapping, override: Mapping): Mapping {
  const entries = Object.entries(override).map(([key, value]) => {
    const baseValue = base[key];
    return [key, isMapping(baseValue) && isMapping(value) ? mergeMappings(baseValue, value) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

/** Whether the `rules` of an include exclude both a merge request pipeline and a branch pipeline. */
function isExcludedByRules(document: Mapping, rules: unknown, variables: Record<string, string>): boolean {
  return applyRules(document, { rules }, variables) === null;
}

function readWithIncludes(repository: RepositoryFiles, file: string, visitedFiles: Set<string>): Mapping {
  if (visitedFiles.has(file)) return {};
  visitedFiles.add(file);
  const document = ignoreInvalidFile(() => repository.parseFile(file, parseFile)) ?? {};
  const variables = variablesSchema.parse(document.variables);
  const includedFiles = toList(document.include)
    .filter((entry) => !isMapping(entry) || !isExcludedByRules(document, entry.rules, variables))
    .map((entry) => textSchema.parse(isMapping(entry) ? entry.local : entry).replace(/^\.?\//, ''))
    .flatMap((pattern) =>
      pattern.includes('*')
        ? repository.paths.filter((path) =>
            picomatch.isMatch(path, pattern.replace(/\*\*(?=\.)/, '**/*'), { dot: true }),
          )
        : pattern,
    );
  return [...includedFiles.map((path) => readWithIncludes(repository, path, visitedFiles)), document].reduce(
    mergeMappings,
  );
}

function resolveExtends(document: Mapping, name: string, depth = 0): Mapping {
  const job = mappingSchema.parse(document[name]);
  const parents = depth < MAX_NESTING ? toList(job.extends) : [];
  return [...parents.map((parent) => resolveExtends(document, String(parent), depth + 1)), job].reduce(mergeMappings);
}

/** Flattens a list and its `!reference` tags. */
function resolveList(document: Mapping, value: unknown, depth = 0): unknown[] {
  return toList(value).flatMap((item) => {
    if (!isMapping(item) || !(REFERENCE_KEY in item)) return [item];
    const [name, ...keys] = toList(item[REFERENCE_KEY]).map(String);
    const target = keys.reduce<unknown>(
      (parent, key) => mappingSchema.parse(parent)[key],
      resolveExtends(document, name ?? ''),
    );
    return depth < MAX_NESTING ? resolveList(document, target, depth + 1) : [];
  });
}

/** Returns the job's settings in a merge request pipeline or else a branch pipeline, or null if it runs in neither. */
function applyRules(document: Mapping, job: Mapping, variables: Record<string, string>): Mapping | null {
  const listRefs = (value: unknown): string[] =>
    toList(isMapping(value) ? (value.refs ?? 'branches') : value).map(String);
  if (job.only && !listRefs(job.only).some((ref) => /^(?:merge_requests|branches|pushes)$/.test(ref))) return null;
  if (
    listRefs(job.except).includes('branches') &&
    !isMapping(job.except) &&
    !listRefs(job.only).includes('merge_requests')
  )
    return null;
  const conditions = toList(mappingSchema.parse(job.only).variables).map(String);
  const holds = (condition: string): boolean => SOURCES.some((source) => evaluateRule(condition, source, variables));
  if (conditions.length > 0 && !conditions.some(holds)) return null;
  const rules = job.rules ? resolveList(document, job.rules).map((rule) => mappingSchema.parse(rule)) : [{}];
  const matches = SOURCES.flatMap((source) => {
    const candidates = rules.filter((rule) => evaluateRule(textSchema.parse(rule.if), source, variables));
    // A rule with `changes` matches only some changes, and the others reach the next rule.
    const lastIndex = candidates.findIndex(({ changes }) => !changes);
    return candidates.slice(0, lastIndex < 0 ? undefined : lastIndex + 1).map((rule) => mergeMappings(job, rule));
  }).filter(({ when, allow_failure }) => !/never|manual|on_failure/.test(String(when)) && allow_failure !== true);
  const changes = matches.every((match) => match.changes)
    ? matches.flatMap((match) => toList(isMapping(match.changes) ? match.changes.paths : match.changes))
    : undefined;
  return matches[0] ? { ...matches[0], changes: changes && [...new Set(changes)] } : null;
}

export function readGitLabJobs(repository: RepositoryFiles): CiJob[] {
  const document = readWithIncludes(repository, ROOT_FILE, new Set());
  const defaults = { ...document, ...mappingSchema.parse(document.default) };
  const inherited = Object.fromEntries(INHERITED_KEYS.map((key) => [key, defaults[key]]));
  return Object.keys(document).flatMap((name): CiJob[] => {
    const definition = { ...inherited, ...resolveExtends(document, name) };
    if (name.startsWith('.') || !definition.script || JSON.stringify(definition.script).includes('agent-action'))
      return [];
    const matrixEntry = mappingSchema.parse(toList(mappingSchema.parse(definition.parallel).matrix)[0]);
    const matrixVariables = Object.entries(matrixEntry).map(([key, values]) => [key, String(toList(values)[0])]);
    const globalVariables = variablesSchema.parse(document.variables);
    const job = applyRules(document, definition, {
      ...globalVariables,
      ...variablesSchema.parse(definition.variables),
    });
    if (!job || /windows|macos/i.test(toList(job.tags).join())) return [];
    const ownVariables = { ...variablesSchema.parse(job.variables), ...Object.fromEntries(matrixVariables) };
    const env: Record<string, string> = { ...globalVariables, ...ownVariables };
    const image = textSchema
      .parse(isMapping(job.image) ? job.image.name : job.image)
      .replace(/\$\{?(\w+)\}?/g, (reference, variable) => env[variable] ?? reference);
    const [, imageName = '', version = null] = /([\w-]+)(?::(v?\d[\d.]*)?[^/]*)?$/.exec(image) ?? [];
    const program = IMAGE_PROGRAMS.get(imageName);
    const lines = resolveList(document, [job.before_script, job.script]).map((line) => textSchema.parse(line));
    const changes = mappingSchema.parse(job.only).changes ?? job.changes;
    const included = toList(isMapping(changes) ? changes.paths : changes).map(String);
    return [
      {
        name,
        parentNames: toList(job.extends).map(String),
        file: ROOT_FILE,
        // All lines run in one shell.
        steps: [
          {
            script: lines.join('\n').replace(/\$\{?CI_PROJECT_DIR\}?/g, '$$GITHUB_WORKSPACE'),
            directory: '.',
            env: job.secrets || job.id_tokens ? { ...env, SECRETS: '${{ secrets }}' } : env,
            ownVariables: [...Object.keys(ownVariables), 'SECRETS'],
            // The image may provide any tool.
            followsUnknownAction: image !== '' && !program,
            allowsFailure: false,
          },
        ],
        programs: program ? [{ name: program, version, source: ROOT_FILE }] : [],
        hasServices: toList(job.services).length > 0,
        hasEnvironment:
          !!(job.environment ?? job.release) ||
          /deploy|release|publish/.test(textSchema.parse(job.stage)) ||
          name === 'pages',
        pathFilter: included.length > 0 && !/[{$]/.test(included.join()) ? { included } : undefined,
      },
    ];
  });
}
