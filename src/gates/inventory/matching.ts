import { posix } from 'node:path';
import { getTestId, NAME_SEPARATOR, type TestCase } from './inventory.js';

/** Temporary paths, UUIDs, hashes, addresses, timestamps and other numbers. */
const VARIABLE_TEXT = /\/(?:tmp|var\/folders)\/[^\s\]]*|\b(?:0x)?(?=[\da-f-]*\d)[\da-f-]{6,}\b|\d+/gi;
const SUITE_SEPARATOR = new RegExp(`${NAME_SEPARATOR}|::|(?<=^\\w+)[./]`);
/** The placeholders of a parameterized title. */
const PLACEHOLDER = /\$\{[^}]*\}|\$[\w.]+|%[a-z#]|\\./;
const SOURCE_EXTENSION = /\.(?:[cm]?[jt]sx?|py|rb|php)$/;

type GetKey = (test: TestCase) => string | null;

const getTitle = ({ name }: TestCase): string => name.split(SUITE_SEPARATOR).at(-1) ?? '';
const getSuiteKey: GetKey = (test) => `${test.file}\0${test.name.slice(0, -getTitle(test).length)}`;

export const SAME_ID: GetKey[] = [(test) => `${test.status}\0${getTestId(test)}`, getTestId];
/** Also pairs a test whose id has a random part, and one that moved to another file or suite. */
export const SAME_TEST: GetKey[] = [
  ...SAME_ID,
  (test) => (test.name ? getTestId(test).replace(VARIABLE_TEXT, '#') : null),
  ({ name, file }) => name || posix.basename(file),
  (test) => getTitle(test) || null,
];

/** Pairs tests by the first of `keyFunctions` on which they agree. A null key pairs with nothing. */
export function pairCases(before: TestCase[], after: TestCase[], keyFunctions: GetKey[]): Map<TestCase, TestCase> {
  const pairs = new Map<TestCase, TestCase>();
  const unpaired = new Set(after.toReversed());
  for (const getKey of keyFunctions) {
    const candidates = new Map<string | null, TestCase[]>();
    for (const test of unpaired) if (!candidates.get(getKey(test))?.push(test)) candidates.set(getKey(test), [test]);
    candidates.delete(null);
    for (const test of before) {
      const candidate = pairs.has(test) ? undefined : candidates.get(getKey(test))?.pop();
      if (candidate && unpaired.delete(candidate)) pairs.set(test, candidate);
    }
  }
  return pairs;
}

/**
 * As `SAME_TEST`, then pairs each remaining test that `mayBeRenamed` with a new test of the same suite or file. Tests
 * that share only a title are first paired with those for which `isAffected` agrees.
 */
export function pairWithRenames(
  before: TestCase[],
  after: TestCase[],
  mayBeRenamed: (test: TestCase) => boolean,
  isAffected: (test: TestCase) => boolean = () => false,
): Map<TestCase, TestCase> {
  const getOutcomeKey: GetKey = (test) => (test.name ? `${isAffected(test)}\0${getTitle(test)}` : null);
  const pairs = pairCases(before, after, SAME_TEST.toSpliced(-1, 0, getOutcomeKey));
  const paired = new Set(pairs.values());
  const renames = pairCases(
    before.filter((test) => test.name && !pairs.has(test) && mayBeRenamed(test)),
    after.filter((test) => test.name && !paired.has(test) && test.status !== 'skipped'),
    [getSuiteKey, ({ file }) => file],
  );
  return new Map([...pairs, ...renames]);
}

/** Whether `test` can be defined in the file at `path`. True if its runner does not say. */
export function isInFile({ file }: TestCase, path: string): boolean {
  if (SOURCE_EXTENSION.test(file)) return `/${path}`.endsWith(`/${file}`) || file.endsWith(`/${path}`);
  if (file === '' || /\.(?:go|rs)$/.test(path)) return true;
  return file.split(/[./$]/).includes(posix.parse(path).name);
}

/** Creates a predicate for the results of the test that the source code at `path` declares as `name`. */
export function createDeclarationMatcher({ path, name }: { path: string; name: string }): (test: TestCase) => boolean {
  const parts = name.split(PLACEHOLDER).map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
  const pattern = new RegExp(
    `(?:^|${NAME_SEPARATOR}|::|\\.)${parts.slice(0, 4).join('.*')}${parts.length > 4 ? '' : `(?:$|${NAME_SEPARATOR}|::|[/[({])`}`,
  );
  return (test) => name !== '' && isInFile(test, path) && pattern.test(test.name.slice(0, 300));
}
