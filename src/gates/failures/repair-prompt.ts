import type { Diagnosis, GateResult } from '../../domain/gate-report.js';
import { formatFailingTests, MAX_OUTPUT_BYTES } from '../../text/log-excerpt.js';
import { type GateRun, hasFailed } from '../run.js';

type Stage = 'build' | 'L0' | 'L1' | 'L2' | 'L3';

const STAGE_BY_GATE: Record<GateResult['name'], Stage> = {
  install: 'build',
  build: 'build',
  lint: 'L0',
  check: 'L0',
  typecheck: 'L0',
  commit_hooks: 'L0',
  test: 'L1',
  coverage: 'L2',
  e2e: 'L3',
  skill_syntax: 'L3',
  skill_eval: 'L3',
};

const STAGE_GUIDANCE: Record<Stage, string> = {
  build: 'The project does not install or build, so nothing else was checked. Keep manifests and lock files in step.',
  L0: 'Static checks failed. Fix only what they report, without changing behaviour.',
  L1: 'Tests fail. Run the failing tests alone while you work.',
  L2: 'The tests pass, but the coverage gate does not. Leave the behaviour as it is.',
  L3: 'The earlier stages pass. What fails is the end-to-end behavior.',
};

const STRATEGY_BY_CATEGORY: Record<Diagnosis['category'], string> = {
  syntax_error: 'Correct the syntax at the first place reported; later errors often follow from it.',
  type_error: 'Correct the types or the code that misuses them. Do not cast or suppress the error.',
  lint_violation: "Change the code to meet the rule, with the tool's own fixer if it has one. Do not disable the rule.",
  test_failure:
    'Find the cause before editing: compare what the test expects with what the code does. Update a test of behavior that the request changes; otherwise fix the code, and do not weaken the test.',
  integration_error:
    'Find which module, dependency or service does not connect, and try one fix. If it lies outside the repository, say so and stop.',
  coverage_insufficient: 'Add tests that assert the behaviour of the uncovered lines, starting with those you changed.',
  architecture_mismatch:
    'The approach does not fit the design. Do not patch it again: choose another, or say what must be decided.',
  requirement_ambiguity: 'The request can be read in more than one way. Name the readings and ask which is meant.',
  performance_regression:
    'Measure first. Look for a loop or a wait that never ends, or work that grows with the input. Do not raise the limit.',
};

/** Builds the model's prompt after a failed iteration. */
export function buildRepairPrompt(runs: GateRun[], diagnosis: Diagnosis): string {
  const failedRuns = runs.filter(hasFailed);
  const stageGuidance = new Set(failedRuns.map(({ result }) => STAGE_GUIDANCE[STAGE_BY_GATE[result.name]]));
  const outputs = failedRuns.map(({ result, excerpt, failures }) => {
    const names = failures.filter(({ kind }) => kind === 'test').map(({ name }) => name);
    // A truncated excerpt may already start with the list.
    const nameList = formatFailingTests(names, MAX_OUTPUT_BYTES);
    const output = excerpt.startsWith(nameList) ? excerpt : `${nameList}\n${excerpt}`;
    const commandDetail = result.command ? ` (\`${result.command}\`, exit code ${result.exit_code})` : '';
    return `The ${result.name} gate failed${commandDetail}:\n<output>\n${output.trim().replaceAll('</output>', '<\\/output>')}\n</output>`;
  });
  return [
    ...outputs,
    ...stageGuidance,
    `Diagnosis: ${diagnosis.category}. ${STRATEGY_BY_CATEGORY[diagnosis.category]}`,
  ].join('\n\n');
}
