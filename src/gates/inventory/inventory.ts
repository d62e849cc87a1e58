import * as z from 'zod';
import type { TestCounts } from '../../domain/test-evidence.js';

export const NAME_SEPARATOR = ' › ';

export const testCaseSchema = z.object({
  /** The test's file, or its package or class if the runner names no file. Empty if it names none of them. */
  file: z.string(),
  /** The suites and the title, joined by `NAME_SEPARATOR`. Empty if the result is that of the whole file. */
  name: z.string(),
  /** `error` is a file or package that did not compile, did not load or exited early. */
  status: z.enum(['passed', 'failed', 'skipped', 'error']),
});

export type TestCase = z.output<typeof testCaseSchema>;

/** The test results of one command. */
export interface TestInventory {
  /** Empty if the runner reports only totals. */
  cases: TestCase[];
  /** Null if the results could not be read. Includes tests that `cases` does not list. */
  counts: TestCounts | null;
}

export function createInventory(cases: TestCase[], summary: TestCounts | null): TestInventory {
  if (cases.length === 0) return { cases, counts: summary };
  const countStatus = (status: TestCase['status']): number => cases.filter((test) => test.status === status).length;
  const failed = countStatus('failed') + countStatus('error');
  // node:test counts a file that exits early as passed, and pytest a test whose subtest fails.
  const passed = Math.max(countStatus('passed'), (summary?.passed ?? 0) - failed);
  return { cases, counts: { passed, failed, skipped: countStatus('skipped') } };
}

export function getTestId({ file, name }: Pick<TestCase, 'file' | 'name'>): string {
  return [file, name].filter(Boolean).join(NAME_SEPARATOR);
}

export const isExecutedTest = ({ status }: TestCase): boolean => status === 'passed' || status === 'failed';
export const isFailingTest = ({ status }: TestCase): boolean => status === 'failed' || status === 'error';

export function countExecuted({ counts }: TestInventory): number {
  return counts ? counts.passed + counts.failed : 0;
}

/** The number of passed tests that only a printed total reports. */
export function countUnlisted({ cases, counts }: TestInventory): number {
  return (counts?.passed ?? 0) - cases.filter(({ status }) => status === 'passed').length;
}
