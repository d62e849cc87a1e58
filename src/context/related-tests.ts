import { getLanguage, getModuleName, isTestCode } from '../source/file-types.js';

const MAX_TESTS_PER_FILE = 2;
/** These names identify a module only together with its directory. */
const INDEX_NAME = /^(?:index|mod|main|lib|__init__)$/;
const CONTAINER_DIRECTORY = /^(?:src|lib|tests?|specs?|__tests__)$/;

function getSubjectName(path: string): string {
  const name = getModuleName(path.replace(/(?<=\w)(?:Tests?|IT|_spec)(?=\.\w+$)/, ''));
  const directory = path
    .toLowerCase()
    .split('/')
    .slice(0, -1)
    .findLast((part) => !CONTAINER_DIRECTORY.test(part));
  return INDEX_NAME.test(name) ? (directory ?? name) : name;
}

function countSharedDirectories(left: string, right: string): number {
  const names = new Set(left.split('/').slice(0, -1));
  return right.split('/').filter((name) => names.has(name)).length;
}

/** Maps each of `sourcePaths` that has tests of the same name to those tests, nearest first. */
export function findRelatedTests(sourcePaths: string[], allPaths: string[]): Record<string, string[]> {
  const entries = sourcePaths.flatMap((path): [string, string[]][] => {
    const name = getSubjectName(path);
    if (!name || !getLanguage(path) || isTestCode(path)) return [];
    const tests = allPaths
      .filter((other) => other.toLowerCase().includes(name) && getSubjectName(other) === name && isTestCode(other))
      .filter((test) => getLanguage(test) === getLanguage(path))
      .sort((left, right) => countSharedDirectories(path, right) - countSharedDirectories(path, left));
    return tests.length > 0 ? [[path, tests.slice(0, MAX_TESTS_PER_FILE)]] : [];
  });
  return Object.fromEntries(entries);
}
