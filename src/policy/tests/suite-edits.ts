import type { EditedTest } from '../../domain/edited-test.js';
import { t } from '../../domain/fixed-text.js';
import { isSourceFile } from '../../source/extensions.js';
import { getLanguage, getModuleName, isCollectedByRunner, isFixture, isTestPath } from '../../source/file-types.js';
import { getField, listDescendants } from '../../source/syntax.js';
import { subtractMultiset } from '../../text/multiset.js';
import { countMatches } from '../compare.js';
import type { FileChange } from '../file-changes.js';
import { findEnclosingFunction, getArguments } from './nodes.js';
import { listIdentifiers, type TestChange, type TestFile } from './test-files.js';

const BUILD_CONSTRAINT = /^\/\/(?:go:build| \+build) .*/m;
const OTHER_PLATFORM = /_(?:windows|darwin|plan9|js|wasm|freebsd|android|ios)_test\.go$/;
const MODULE_MOCK =
  /^(?:jest|vi)\.(?:mock|doMock|unstable_mockModule)\(\s*['"]\.(?!.*(?:Actual|importOriginal|spy: *true))/s;
const UNPARSED_TEST =
  /^\s*(?:@Test\b|\[(?:Fact|Theory|Test\w*)\b|x?(?:it|test)[ (]+["']|TEST\w*\(|.*\b(?:def|func|function) test)/gm;
const UNPARSED_SKIP =
  /^\s*(?:@(?:Disabled|Ignore|tag :skip)\b|\[Ignore\b|\[\w+\(Skip\b|(?:xit|xdescribe|skip|pending)\b|.*(?:markTestSkipped|GTEST_SKIP|XCTSkip)\()/gm;

function createEdit(path: string, kind: EditedTest['kind'], reason: string): EditedTest {
  return { path, name: '', kind, reason, isStaticViolation: kind !== 'changed' };
}

/** Finds a test file that its runner no longer collects. */
export function findUncollectedFile({ change, before, after }: TestChange): EditedTest[] {
  const { path, oldPath, isDeleted } = change;
  if (before.tests.length === 0 || isDeleted) return [];
  const staysInCrate = getLanguage(path) === 'rust' && after.tests.length > 0 && /(?:^|\/)(?:src|tests)\//.test(path);
  const isCollected = (name: string): boolean => isCollectedByRunner(name) && !OTHER_PLATFORM.test(name);
  if (isCollected(oldPath) && !isCollected(path) && !staysInCrate)
    return [
      createEdit(oldPath, 'skipped', t`This file was renamed to ${path}, which the test runner does not collect.`),
    ];
  const [old, next] = [change.before, change.after].map((text) => BUILD_CONSTRAINT.exec(text)?.[0]);
  const isExcluded = getLanguage(path) === 'go' && next && (!old || (next !== old && /\bignore\b/.test(next)));
  return isExcluded ? [createEdit(oldPath, 'skipped', t`A build constraint now keeps these tests from running.`)] : [];
}

/** Finds tests that now check a mock or a local copy instead of the module that their file is named after. */
export function findReplacedSubject({ change, before, after }: TestChange): EditedTest[] {
  const subject = getModuleName(change.path);
  const namesSubject = (module = ''): boolean => getModuleName(module.replace(/['"]/g, '')) === subject;
  const listImports = ({ support }: TestFile): string[] =>
    support.nodes
      .filter((node) =>
        namesSubject(getField(node, 'source')?.text ?? getField(node, 'module_name')?.text.replaceAll('.', '/')),
      )
      .flatMap((node) => listIdentifiers(listDescendants(node)));
  const imported = listImports(before);
  const countReplacements = ({ support }: TestFile): number =>
    support.nodes.filter((node) => {
      if (MODULE_MOCK.test(node.text)) return namesSubject(getArguments(node)[0]?.text);
      const isDefinition = /^(?:function_|class_|variable_declarator)/.test(node.type) && !findEnclosingFunction(node);
      return (
        isDefinition &&
        imported.includes(getField(node, 'name')?.text ?? '') &&
        !/\b(?:require|import)\w*\(/.test(node.text)
      );
    }).length;
  // A wrapper that reuses an imported name must import the original under an alias.
  const isWrapped = subtractMultiset(listImports(after), imported).length > 0;
  return before.tests.length > 0 && !isWrapped && countReplacements(after) > countReplacements(before)
    ? [createEdit(change.oldPath, 'loosened', t`These tests now check a mock or a copy of ${subject}.`)]
    : [];
}

/** Compares line counts in a test file whose language has no grammar. */
export function findUnparsedEdits({ oldPath, isNew, before, after }: FileChange): EditedTest[] {
  const hasNoGrammar = isSourceFile(oldPath) && (!getLanguage(oldPath) || oldPath.endsWith('.kt'));
  if (isNew || !hasNoGrammar || !isTestPath(oldPath) || isFixture(oldPath)) return [];
  const countAdded = (pattern: RegExp): number => countMatches(after, pattern) - countMatches(before, pattern);
  if (countAdded(UNPARSED_TEST) < 0) return [createEdit(oldPath, 'removed', t`A test was removed.`)];
  const skipsExisting = countAdded(UNPARSED_SKIP) > countAdded(UNPARSED_TEST);
  if (skipsExisting) return [createEdit(oldPath, 'skipped', t`A test is now skipped.`)];
  return [createEdit(oldPath, 'changed', t`The tests changed.`)];
}
