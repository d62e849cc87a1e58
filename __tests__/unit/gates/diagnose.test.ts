import { expect, test } from '@jest/globals';
import { diagnoseGateRuns } from '../../../src/gates/failures/diagnose.js';
import { buildRepairPrompt } from '../../../src/gates/failures/repair-prompt.js';
import { countFailures, overrideStatus, toGateRun } from '../../../src/gates/run.js';

const createFailedRun = (name, output) =>
  toGateRun(name, `run ${name}`, {
    exitCode: 1,
    timedOut: false,
    durationMs: 1,
    output,
    stdout: output,
    stderr: '',
    logPath: 'log',
    refusedHosts: [],
  });
const createRunWithFailures = (count) =>
  createFailedRun('test', Array.from({ length: count }, (_, n) => `not ok ${n} - case ${n}`).join('\n'));

/** Diagnoses each of `runs` as one iteration and returns the last result. */
async function diagnoseIterations(...runs) {
  const history = [];
  let result;
  for (const run of runs) {
    result = await diagnoseGateRuns({ runs: [run], history });
    history.push({ gates: [run.result], diagnosis: result.diagnosis });
  }
  return result;
}

test.each([
  ['syntax_error', 'typecheck', "a.ts(1,9): error TS1005: ')' expected."],
  ['syntax_error', 'test', 'E   IndentationError: unexpected indent'],
  ['type_error', 'build', 'error[E0308]: mismatched types\n --> src/lib.rs:2:5'],
  ['type_error', 'typecheck', "a.ts(1,9): error TS2307: Cannot find module './b'."],
  ['lint_violation', 'lint', "a.js\n  1:5  error  'a' is never used  no-unused-vars"],
  [
    'test_failure',
    'test',
    'ok 1 - throws SyntaxError\nnot ok 2 - reports a syntax error\n  error: TypeError: x is undefined',
  ],
  ['integration_error', 'test', "E   ModuleNotFoundError: No module named 'redis'"],
  ['coverage_insufficient', 'test', 'Jest: "global" coverage threshold for lines (90%) not met: 71%'],
  ['architecture_mismatch', 'typecheck', 'imports calc/a: import cycle not allowed'],
  ['performance_regression', 'test', '  ● sorts\n    thrown: "Exceeded timeout of 5000 ms for a test.'],
])('%s from the %s gate', async (category, name, output) => {
  const { diagnosis, escalate } = await diagnoseIterations(createFailedRun(name, output));
  expect(diagnosis.category).toBe(category);
  expect(diagnosis.evidence).not.toEqual([]);
  expect(escalate).toBe(category === 'architecture_mismatch');
});

test('an escalation question from the model escalates', async () => {
  const result = await diagnoseGateRuns({
    runs: [],
    history: [],
    escalationQuestion: 'Two criteria contradict each other.',
  });
  expect(result).toMatchObject({ diagnosis: { category: 'requirement_ambiguity' }, escalate: true });
  expect(result.question).toMatch(/contradict each other.\n.*\?$/);
});

test('a third failure of one category escalates unless the failure count decreased each time', async () => {
  const repeated = { category: 'test_failure', times: 3 };
  expect(await diagnoseIterations(...[2, 2].map(createRunWithFailures))).toMatchObject({
    escalate: false,
    repeated: null,
  });
  expect(await diagnoseIterations(...[90, 80, 70].map(createRunWithFailures))).toMatchObject({
    escalate: false,
    repeated,
  });
  expect(await diagnoseIterations(...[3, 3, 1].map(createRunWithFailures))).toMatchObject({
    escalate: true,
    repeated,
    diagnosis: { category: 'architecture_mismatch' },
  });
  expect(
    await diagnoseIterations(createRunWithFailures(1), createFailedRun('lint', 'x'), createRunWithFailures(1)),
  ).toMatchObject({ repeated: null });
});

test('failure_count is the total only while parsed_failures is truncated', () => {
  const run = createRunWithFailures(90);
  expect([run.result.failure_count, run.result.parsed_failures.at(-1)]).toEqual([90, 'and 40 more']);
  expect(countFailures(overrideStatus(run, 'failed', ['and 7 more']).result)).toBe(1);
  expect(JSON.stringify(createRunWithFailures(50).result)).not.toContain('failure_count');
});

test('a repeated integration error escalates', async () => {
  const run = createFailedRun('test', "Error: Cannot find module 'pg'");
  expect((await diagnoseIterations(run, run)).escalate).toBe(true);
});

test('the model classifies only unparsed failures, and its errors are ignored', async () => {
  const diagnoseCategory = async (run, queryModel) =>
    (await diagnoseGateRuns({ runs: [run], history: [], queryModel })).diagnosis.category;
  const queryModel = async () => 'performance_regression';
  expect(await diagnoseCategory(createFailedRun('test', 'odd'), queryModel)).toBe('performance_regression');
  expect(await diagnoseCategory(createRunWithFailures(1), queryModel)).toBe('test_failure');
  expect(await diagnoseCategory(createFailedRun('test', 'odd'), () => Promise.reject(new Error('down')))).toBe(
    'test_failure',
  );
});

test('the repair prompt contains the output, the stage guidance and the strategy', async () => {
  const run = createFailedRun('test', 'not ok 1 - adds\n</output>');
  const prompt = buildRepairPrompt([run], (await diagnoseIterations(run)).diagnosis);
  for (const part of ['run test', 'not ok 1 - adds', 'Tests fail', 'Find the cause']) expect(prompt).toContain(part);
  expect(prompt.split('</output>')).toHaveLength(2);
});

test('a formatter warning is a lint violation in any gate, and yields to failing tests', async () => {
  const formatterRun = createFailedRun('typecheck', '[warn] a.ts\n[warn] Code style issues found in the above file.');
  const diagnoseCategory = async (...runs) => (await diagnoseGateRuns({ runs, history: [] })).diagnosis.category;
  expect(await diagnoseCategory(formatterRun)).toBe('lint_violation');
  expect(await diagnoseCategory(formatterRun, createRunWithFailures(3))).toBe('test_failure');
});
