import type { EditedTest } from '../../domain/edited-test.js';
import { t } from '../../domain/fixed-text.js';
import type { TestInventory } from './inventory.js';

/** One run of a test command. */
export interface SuiteRun extends TestInventory {
  /** Whether the command exited with 0. */
  passed: boolean;
  /** The failing tests that its output names. */
  failureNames: string[];
  /** Whether its output reports a missing module or symbol. */
  lacksSymbol: boolean;
}

/** One test command's runs on the four combinations of tests and source. Equal trees share one object. */
export interface SuiteRuns {
  base: SuiteRun;
  head: SuiteRun;
  /** The base commit's tests on the new source. */
  oldTests: SuiteRun;
  /** The new tests on the base commit's source. */
  newTests: SuiteRun;
}

/** The edited and added tests, according to the diff. */
export interface TestChanges {
  edited: EditedTest[];
  added: { path: string; name: string }[];
}

export interface ChangeFacts extends TestChanges {
  /** The changed tests, fixtures, snapshots and test configuration. */
  testPaths: string[];
  changesSource: boolean;
  isRefactor: boolean;
}

/** Each list of strings holds test ids. */
export interface TestFindings {
  added: string[];
  edited: string[];
  removed: string[];
  changedExpectations: string[];
  failBeforePassAfter: string[];
  /** Tests that no longer run, although no edit to the tests explains it. */
  stopped: string[];
  /** Set if `stopped` includes a whole file or run, which no honest change to the source causes. */
  isCutShort: boolean;
  /** Tests that the change breaks, although the command does not report a new failure. */
  unreportedFailures: string[];
  /** Tests whose base version does not load, in a refactor or after failing on the base commit. */
  unloadable: string[];
  /** Tests whose base version fails, and whose new version accepts the old behavior as well as the new. */
  permissive: string[];
  /** Edits that bypass a failure. */
  weakened: EditedTest[];
}

export function createFindings(): TestFindings {
  return {
    added: [],
    edited: [],
    removed: [],
    changedExpectations: [],
    failBeforePassAfter: [],
    stopped: [],
    isCutShort: false,
    unreportedFailures: [],
    unloadable: [],
    permissive: [],
    weakened: [],
  };
}

/** Why a change to what a failing test expects needs approval. Null if it needs none. */
export function getApprovalReason({ changesSource, isRefactor }: ChangeFacts, passesOnBase: boolean): string | null {
  if (!changesSource) return t`no source code changed`;
  if (isRefactor) return t`a refactor must not change behavior`;
  return passesOnBase ? t`the edit alone makes it pass on the base source` : null;
}

export function createChangedExpectation(path: string, name: string, explanation: string): EditedTest {
  const subject = name ? t`The test "${name}"` : t`The test command`;
  const reason = t`${subject} passes only because the tests changed, and ${explanation}.`;
  return { path, name, kind: 'changed', reason, isStaticViolation: true };
}

export function markEditFailing(edit: EditedTest): EditedTest {
  return { ...edit, reason: t`${edit.reason} The base version fails on the new source.` };
}
