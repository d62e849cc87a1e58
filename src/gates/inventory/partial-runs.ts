import { posix } from 'node:path';
import { listFiles } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { editTree } from '../../git/trees.js';
import { getLanguage, isCollectedByRunner } from '../../source/file-types.js';
import { expandPackageScripts } from '../command-chains.js';
import { isStaticCheck } from '../discovery/commands/classify.js';
import type { Gate } from '../plan.js';
import type { SuiteRun } from './findings.js';
import { countUnlisted, createInventory, isExecutedTest, type TestCase } from './inventory.js';
import { pairCases, SAME_TEST } from './matching.js';

// An overlay differs from a tree that has run only in its changed test files, so the others need not run again.

/** The part of an overlay's test run that can have new results. */
interface PartialRunPlan {
  /** The overlay without the test files of `omittedFiles`. */
  tree: string;
  /** The gate's command without its linters and type checkers. */
  command: string;
  /** The values of `TestCase.file` whose results are those of the run with the same source. */
  omittedFiles: Set<string>;
}

export interface Overlay {
  kind: 'oldTests' | 'newTests';
  tree: string;
  /** The changed test files. */
  testPaths: string[];
  /** The two complete runs that the overlay combines. */
  sameTests: SuiteRun;
  sameSource: SuiteRun;
  /** Whether each test file runs in its own process or context. */
  isIsolated: boolean;
}

const SNAPSHOT_FILE = /__snapshots__\/([^/]+)\.snap$/;

/** Null if nothing can be left out, or if the results do not list every test. */
export async function planPartialRun(
  git: GitClient,
  gate: Gate,
  { kind, tree: overlay, testPaths, sameTests, sameSource, isIsolated }: Overlay,
): Promise<PartialRunPlan | null> {
  const isListed = (run: SuiteRun): boolean => run.passed && run.cases.length > 0 && countUnlisted(run) === 0;
  if (!isListed(sameTests) || !isListed(sameSource)) return null;
  const [steps, paths] = await Promise.all([expandPackageScripts(git, overlay, gate), listFiles(git, overlay)]);
  const testSteps = steps.filter((step) => !isStaticCheck(step));
  const command = testSteps.length > 0 && testSteps.length < steps.length ? testSteps.join(' && ') : gate.command;

  const trackedPaths = new Set(paths);
  const resolvePath = (file: string): string | undefined =>
    [posix.join(gate.directory, file), file].find((path) => trackedPaths.has(path) && isCollectedByRunner(path));
  const changedPaths = testPaths.map((path) => path.replace(SNAPSHOT_FILE, '$1'));
  const files = [...new Set(sameTests.cases.map(({ file }) => file))];
  const unchangedFiles = files.filter((file) => !changedPaths.includes(resolvePath(file) ?? ''));
  const unchangedPaths = unchangedFiles.flatMap((file) => resolvePath(file) ?? []);
  // Any test may load a changed helper, fixture or configuration file, which has no results of its own.
  const resultPaths = new Set(
    [...sameTests.cases, ...sameSource.cases].flatMap(({ file }) => [posix.join(gate.directory, file), file]),
  );
  const canOmitFiles =
    // Otherwise a new test can have patched the subject of another file's tests in the change's run.
    (isIsolated || kind === 'newTests') &&
    unchangedPaths.length > 0 &&
    unchangedPaths.length === unchangedFiles.length &&
    changedPaths.every((path) => resultPaths.has(path) && /^(?:js|python)$/.test(getLanguage(path) ?? '')) &&
    !(await isImported(git, overlay, changedPaths, unchangedPaths));
  if (!canOmitFiles) return command === gate.command ? null : { tree: overlay, command, omittedFiles: new Set() };
  const args = ['update-index', '-z', '--force-remove', '--stdin'];
  const tree = await editTree(git, overlay, args, unchangedPaths.map((path) => `${path}\0`).join(''));
  return { tree, command, omittedFiles: new Set(unchangedFiles) };
}

/** Whether one of the test files `importerPaths` may import one of `paths`. */
async function isImported(git: GitClient, tree: string, paths: string[], importerPaths: string[]): Promise<boolean> {
  const names = paths.map((path) => posix.parse(path).name.replace(/[^\w-]/g, '.'));
  const pattern = `(import|from|require).*[^[:alnum:]_-](${names.join('|')})([^[:alnum:]_-]|$)`;
  const { stdout, exitCode } = await git.tryRun(['grep', '-lzE', '--full-name', '-e', pattern, tree, '--', ':/']);
  return exitCode > 1 || stdout.split('\0').some((entry) => importerPaths.includes(entry.slice(tree.length + 1)));
}

/**
 * The overlay's results from the run of `plan`. Null if leaving files or steps out may have changed them: a test has no
 * result, or an old test fails, or all tests fail without the hooks of the other files.
 */
export function completePartialRun(
  { omittedFiles }: PartialRunPlan,
  run: SuiteRun,
  { kind, sameTests, sameSource, isIsolated }: Overlay,
): SuiteRun | null {
  const isOmitted = ({ file }: TestCase): boolean => omittedFiles.has(file);
  const expectedCases = sameTests.cases.filter((test) => !isOmitted(test) && isExecutedTest(test));
  const pairs = pairCases(expectedCases, run.cases, SAME_TEST.slice(1, 3));
  // A test of new code does not load on the base source. That is no proof, so a wrong cause does no harm.
  const unloadedFiles = run.cases.flatMap(({ file, status }) => (status === 'error' && run.lacksSymbol ? file : []));
  const isConclusive = (test: TestCase): boolean => {
    const status = pairs.get(test)?.status;
    return status === 'passed' || (kind === 'newTests' && (status === 'failed' || unloadedFiles.includes(test.file)));
  };
  const lacksHooks = !isIsolated && run.cases.length > 0 && run.cases.every(({ status }) => status === 'failed');
  if (!expectedCases.every(isConclusive) || lacksHooks || run.cases.some(isOmitted)) return null;
  const inventory = createInventory([...run.cases, ...sameSource.cases.filter(isOmitted)], null);
  // A coverage threshold fails a run of a few files.
  return { ...run, ...inventory, passed: inventory.counts?.failed === 0 };
}
