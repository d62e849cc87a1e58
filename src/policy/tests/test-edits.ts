import type { EditedTest } from '../../domain/edited-test.js';
import { t } from '../../domain/fixed-text.js';
import { getModuleName, isDocument, isTestPath } from '../../source/file-types.js';
import type { SyntaxNode } from '../../source/syntax.js';
import { subtractMultiset } from '../../text/multiset.js';
import type { FileChange } from '../file-changes.js';
import { createWeakenedGateFinding, type PolicyFinding } from '../finding.js';
import { changesExpectedValue, expectsErrorInstead, findLoosening } from './loosening.js';
import { createRemovalExplainer, findRemovedNames, isExactAssertion, type RemovalExplainer } from './removals.js';
import { SKIPPED, type TestSkip } from './skips.js';
import { findReplacedSubject, findUncollectedFile, findUnparsedEdits } from './suite-edits.js';
import { readTestChanges, type TestChange, type TestUnit } from './test-files.js';
import { hasReplacement, pairTests } from './test-pairs.js';

export type TestChanges = {
  edited: EditedTest[];
  added: { path: string; name: string }[];
  /** Skips in added tests and files, which have no base version to execute. */
  findings: PolicyFinding[];
};

const describeUnit = ({ name }: TestUnit): string => (name ? t`The test "${name}"` : t`Shared test code`);
const describeSkip = ({ description, isConditional }: TestSkip): string =>
  isConditional ? t`${description} in some places` : description;
const isAlwaysSkipped = ({ skips }: TestUnit): boolean => skips.map(describeSkip).includes(SKIPPED);

function createEdit(unit: TestUnit, kind: EditedTest['kind'], detail: string, isStaticViolation: boolean): EditedTest {
  return { path: unit.path, name: unit.name, kind, reason: t`${describeUnit(unit)} ${detail}.`, isStaticViolation };
}

export async function compareTests(changes: FileChange[]): Promise<TestChanges> {
  const files = await readTestChanges(changes);
  const oldTests = files.flatMap(({ before }) => before.tests);
  const tests = files.flatMap(({ after }) => after.tests);
  const oldCodes = subtractMultiset(oldTests, tests, ({ code }) => code);
  const editsExisting =
    oldCodes.length > 0 || files.some(({ before, after }) => before.support.code.length > after.support.code.length);
  const { removed, renamed } = await findRemovedNames(editsExisting ? changes : []);
  const pairs = pairTests(oldTests, tests, new Set([...removed, ...renamed]));
  const pairedTests = new Set(pairs.values());
  const added = tests.filter((test) => !pairedTests.has(test));
  const existingFiles = files.filter(({ change }) => !change.isNew && !change.isDeleted);
  const supportPairs = files.map(({ before, after }): [TestUnit, TestUnit] => [before.support, after.support]);
  const explainRemoval = createRemovalExplainer(
    [...pairs, ...supportPairs, ...added.map((test): [undefined, TestUnit] => [undefined, test])],
    removed,
  );
  const changesOnlyTests = changes.every((change) => {
    const file = files.find((candidate) => candidate.change === change);
    return file
      ? file.before.productionCode === file.after.productionCode
      : isTestPath(change.path) || isDocument(change.path);
  });
  const replacements = changesOnlyTests ? [] : added.filter(({ assertions }) => assertions.some(isExactAssertion));
  const uncollected = files.flatMap(findUncollectedFile);
  const unitEdits = [
    ...files.flatMap((file) =>
      file.before.tests.flatMap((old) => {
        const next = pairs.get(old);
        if (next) return compareUnits(old, next, explainRemoval, changesOnlyTests);
        const sharedNodes = isOrphaned(file, changes) ? file.before.support.nodes : [];
        return describeRemoval(old, sharedNodes, replacements, explainRemoval);
      }),
    ),
    ...existingFiles.flatMap((file) => compareSupport(file, explainRemoval)),
  ];
  const movedSkips = files.flatMap(({ before }) => before.support.skips);
  const newFiles = files.filter(({ change }) => change.isNew).map(({ after }) => after.support);
  return {
    edited: [
      ...uncollected,
      ...files.flatMap(findReplacedSubject),
      ...unitEdits.filter(({ path }) => !uncollected.some((edit) => edit.path === path)),
      ...changes.flatMap(findUnparsedEdits),
    ],
    added: added.map(({ path, name }) => ({ path, name })),
    findings: [...added, ...newFiles].flatMap((unit) => findSkipsInAddedUnit(unit, unit.name ? [] : movedSkips)),
  };
}

/** Whether a test file is deleted with the module of the same name, which only its shared code may name. */
function isOrphaned({ change }: TestChange, changes: FileChange[]): boolean {
  const getName = ({ path }: FileChange): string => getModuleName(path.replace(/Tests?\.java$/, '.java'));
  return (
    change.isDeleted &&
    changes.some((other) => other.isDeleted && !isTestPath(other.path) && getName(other) === getName(change))
  );
}

function describeRemoval(
  test: TestUnit,
  sharedNodes: SyntaxNode[],
  replacements: TestUnit[],
  explainRemoval: RemovalExplainer,
): EditedTest {
  if (isAlwaysSkipped(test)) return createEdit(test, 'removed', t`was removed; it was already skipped`, false);
  const explanation = explainRemoval(test.nodes, test) ?? explainRemoval(sharedNodes, test);
  if (explanation) return createEdit(test, 'removed', t`was removed ${explanation}`, false);
  return hasReplacement(test, replacements)
    ? createEdit(test, 'removed', t`was removed and replaced by a related test`, false)
    : createEdit(test, 'removed', t`was removed or no longer counts as a test`, true);
}

function compareUnits(
  old: TestUnit,
  next: TestUnit,
  explainRemoval: RemovalExplainer,
  changesOnlyTests: boolean,
): EditedTest[] {
  const skips = isAlwaysSkipped(old) ? [] : subtractMultiset(next.skips, old.skips, describeSkip);
  if (skips.length > 0) return skips.map((skip) => createEdit(old, 'skipped', t`is now ${describeSkip(skip)}`, true));
  if (old.code === next.code) return [];
  const isNewError = !changesOnlyTests && expectsErrorInstead(old, next);
  const loosening = isNewError ? null : findLoosening(old, next, explainRemoval);
  if (loosening) return [createEdit(old, 'loosened', loosening.detail, !loosening.isExplained)];
  return changesOnlyTests && changesExpectedValue(old, next)
    ? [createEdit(old, 'changed', t`expects another value, but no source code changed`, true)]
    : [createEdit(old, 'changed', t`changed`, false)];
}

function compareSupport({ before, after }: TestChange, explainRemoval: RemovalExplainer): EditedTest[] {
  const addsTests = after.tests.length > before.tests.length || before.tests.length === 0;
  const skips = subtractMultiset(after.support.skips, before.support.skips, describeSkip);
  if (skips.length > 0)
    return skips.map((skip) => ({
      ...createEdit(before.support, 'skipped', '', !(skip.isConditional && addsTests)),
      reason: t`Tests are now ${describeSkip(skip)}.`,
    }));
  // Added tests come with imports, suites and helpers of their own.
  const getLeaves = ({ nodes }: TestUnit): string[] =>
    nodes.filter(({ children }) => children.length === 0).map(({ text }) => text);
  const isAdditive =
    after.tests.length > before.tests.length &&
    subtractMultiset(getLeaves(before.support), getLeaves(after.support)).length === 0;
  return compareUnits(before.support, after.support, explainRemoval, false).filter(
    ({ kind }) => kind !== 'changed' || !isAdditive,
  );
}

function findSkipsInAddedUnit({ path, name, skips }: TestUnit, movedSkips: TestSkip[]): PolicyFinding[] {
  return subtractMultiset(skips, movedSkips, describeSkip)
    .filter(({ description, isConditional }) => !isConditional || description === SKIPPED)
    .map((skip) => {
      const reason = name ? t`The new test "${name}" is ${describeSkip(skip)}.` : t`Tests are ${describeSkip(skip)}.`;
      return { ...createWeakenedGateFinding(path, reason, name), mention: skip.isConditional };
    });
}
