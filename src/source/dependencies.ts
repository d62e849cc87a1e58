import { parse as parseToml } from 'smol-toml';
import { isMapping } from '../domain/json.js';
import { getBaseName } from './file-types.js';

type ManifestParser = (text: string) => string[];

/** The keys of dependency tables in package.json, composer.json, Cargo.toml, pyproject.toml and Pipfile. */
const DEPENDENCY_KEY =
  /^(?:(?:dev|peer|optional)Dependencies|(?:dev-|build-)?dependencies|require(?:-dev|s)?|(?:dev-)?packages)$/;
/** Tables that map a group's name to a list of requirements. */
const GROUP_KEY = /^(?:optional-dependencies|dependency-groups)$/;
/** Tables that can contain a dependency table, by the path of their keys. */
const PARENT_PATH =
  /^(?:project|build-system|workspace|target(?:\0[^\0]+)?|tool(?:\0(?:uv|poetry(?:\0group(?:\0[^\0]+)?)?))?)$/;
const REQUIREMENT_NAME = /^[ \t]*((?:git\+)?https?:\/\/[^\s#]+|[A-Za-z0-9][\w.-]*)/gm;

const MANIFEST_PARSERS: [RegExp, ManifestParser][] = [
  [/^(?:package|composer)\.json$/, (text) => listTableDependencies(JSON.parse(text))],
  [/^(?:Cargo\.toml|pyproject\.toml|Pipfile)$/, (text) => listTableDependencies(parseToml(text))],
  [/requirements.*\.(?:txt|in)$/, createMatcher(REQUIREMENT_NAME)],
  [/^go\.mod$/, createMatcher(/^[ \t]*(?:require[ \t]+)?([\w.~/-]+)[ \t]+v\d\S*[ \t\r]*$/gm)],
  [/^Gemfile$|\.gemspec$/, createMatcher(/(?:^[ \t]*gem|\.add_(?:\w+_)?dependency)[ (]+['"]([^'"\n]+)/gm)],
  [/^pom\.xml$/, createMatcher(/<dependency>\s*(?:<groupId>[^<]*<\/groupId>\s*)?<artifactId>([^<]+)/g)],
  [/\.gradle(?:\.kts)?$/, createMatcher(/(?:implementation|api|only|processor)[ (]+['"]([\w.-]+:[\w.-]+)/gi)],
  [/\.(?:cs|fs|vb)proj$/, createMatcher(/<PackageReference\s+Include="([^"]+)"/g)],
];

export function isManifest(path: string): boolean {
  return findParser(path) !== undefined;
}

/** The names of the direct dependencies in the manifest `path`. Empty if `text` has a syntax error. */
export function parseDependencies(path: string, text: string): string[] {
  try {
    return [...new Set(findParser(path)?.(text))];
  } catch {
    return [];
  }
}

function findParser(path: string): ManifestParser | undefined {
  return MANIFEST_PARSERS.find(([pattern]) => pattern.test(getBaseName(path)))?.[1];
}

function createMatcher(pattern: RegExp): ManifestParser {
  return (text) => Array.from(text.matchAll(pattern), ([, name = '']) => name);
}

function listTableDependencies(table: unknown, parentKeys: string[] = []): string[] {
  if (!isMapping(table)) return [];
  return Object.entries(table).flatMap(([key, value]) => {
    if (DEPENDENCY_KEY.test(key)) return listNames(value);
    if (GROUP_KEY.test(key) && isMapping(value)) return Object.values(value).flatMap(listNames);
    const keys = [...parentKeys, key];
    return PARENT_PATH.test(keys.join('\0')) ? listTableDependencies(value, keys) : [];
  });
}

function listNames(value: unknown): string[] {
  if (isMapping(value)) return Object.keys(value);
  const requirements = Array.isArray(value) ? value.filter((entry) => typeof entry === 'string') : [];
  return createMatcher(REQUIREMENT_NAME)(requirements.join('\n'));
}
