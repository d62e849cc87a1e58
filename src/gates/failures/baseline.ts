import type { TaskRequest } from '../../domain/request.js';
import { truncateList } from '../../render/format.js';
import { takeFirstChars } from '../../text/truncate.js';
import { appendNote, countFailures, type GateRun, overrideStatus } from '../run.js';
import { createGateSetupError, findEnvironmentError } from './environment-errors.js';
import { type ParsedFailure, reportsNoTests, subtractFailures } from './parse.js';
import { mentionsFailure, mentionsGate } from './request-mentions.js';

/** Lines that give the error detail of a failure. */
const ERROR_DETAIL_LINE =
  /^(?:# )?(?:[\w.$]*(?:Error|Exception)\b|E {2}|error:|panic:|fatal\b|(?:expected|actual|received|left|right):|\w+_test\.go:)|Segmentation fault|SIG(?:SEGV|ABRT|KILL)/i;
/** Lines that a package manager or make prints around every script. */
const SCRIPT_WRAPPER_LINE =
  /^(?:[>$] |npm (?:ERR!|error|warn)|make(?:\[\d+\])?: |yarn run|info Visit|error Command failed|ELIFECYCLE|$)/;
const NONDETERMINISTIC_TEXT =
  /\b\d[\d.]{0,20} ?(?:ms|s|secs?|seconds)\b|duration_ms:? [\d.]+|0x[\da-f]+|:\d+|\bline \d+|\d{4}-\d\d-\d\d[\w:.]*|\/(?:tmp|var\/folders)\/\S*/g;
const MAX_LISTED_FAILURES = 10;

/**
 * Attributes a failure to the change or to the base commit, from `run` and `rerun` on the change and `base` on the base
 * commit. Throws SetupError if the gate cannot run on either commit.
 */
export function attributeFailure(request: TaskRequest, run: GateRun, rerun: GateRun, base: GateRun): GateRun {
  const environmentError = findEnvironmentError(run);
  const markFailed = (note: string, names?: string[]): GateRun =>
    appendNote(overrideStatus(run, 'failed', names), note);
  if (base.result.passed)
    return environmentError
      ? markFailed(`This runs on the base commit. After the change, ${environmentError.cause}.`)
      : run;
  if (reportsNoTests(run.output) && reportsNoTests(base.output) && run.failures.length === 0)
    return overrideStatus(run, 'skipped');

  const isMentioned = (failure: ParsedFailure): boolean => mentionsFailure(request, failure);
  const isBlocked = environmentError && environmentError.cause === findEnvironmentError(base)?.cause;
  if (isBlocked && (environmentError.kind === 'tool' || !run.failures.slice(0, 200).some(isMentioned)))
    throw createGateSetupError(run, environmentError);

  const newFailures = subtractFailures(run.failures, base.failures);
  const mentionedFailures = run.failures
    .slice(0, 200)
    .filter((failure) => isMentioned(failure) && !newFailures.some(({ name }) => name === failure.name));
  const isGoal = mentionsGate(request, run.result.name) && !base.failures.slice(0, 200).some(isMentioned);
  const isStillReproduced =
    request.bug_repro?.includes(run.result.command ?? '') && countFailures(run.result) >= countFailures(base.result);
  if (isGoal) return markFailed('This fails on the base commit too, but the request is about it.');
  if (newFailures.length + mentionedFailures.length > 0) {
    const names = [...newFailures, ...mentionedFailures].map(({ name }) => name);
    const preexistingNames = run.failures.map(({ name }) => name).filter((name) => !names.includes(name));
    const note = `Yours to fix:\n${formatFailureList(names)}\nFailing on the base commit too, so leave them:\n${formatFailureList(preexistingNames)}`;
    return markFailed(preexistingNames.length > 0 ? note : '', names);
  }
  if (isStillReproduced) return markFailed("This is the request's own reproduction, and it still fails.");

  const difference = describeDifference(run, rerun, base);
  return difference
    ? markFailed(`This fails on the base commit too, but ${difference}`)
    : overrideStatus(run, 'excused');
}

export function hasSameFailures(run: GateRun, base: GateRun): boolean {
  return subtractFailures(run.failures, base.failures).length === 0 && describeDifference(run, run, base) === null;
}

/** Describes how `run` differs from `base`. Null only if the output shows that both fail in the same way. */
function describeDifference(run: GateRun, rerun: GateRun, base: GateRun): string | null {
  if (run.result.exit_code !== base.result.exit_code) return `with exit code ${base.result.exit_code}.`;
  const [lines, rerunLines, baseLines] = [
    normalizeOutputLines(run),
    normalizeOutputLines(rerun),
    normalizeOutputLines(base),
  ];
  const isParsed = run.failures.length > 0;
  // A line that differs between two runs of the same code is nondeterministic, so it is ignored.
  const stableLines = [...lines].filter((line) => rerunLines.has(line));
  if (!isParsed && (stableLines.length === 0 || stableLines.length < lines.size / 2))
    return 'nothing shows that it is for the same reason.';
  const isAllChecks = isParsed && run.failures.every(({ kind }) => kind === 'check');
  const addedLines = stableLines.filter(
    (line) =>
      !baseLines.has(line) && (!isParsed || (ERROR_DETAIL_LINE.test(line) && !(isAllChecks && /^error/.test(line)))),
  );
  return addedLines.length > 0 ? `without these lines:\n${formatFailureList(addedLines)}` : null;
}

function normalizeOutputLines({ output }: GateRun): Set<string> {
  const lines = output.split('\n').map((line) => takeFirstChars(line.trim(), 300));
  return new Set(
    lines.filter((line) => !SCRIPT_WRAPPER_LINE.test(line)).map((line) => line.replace(NONDETERMINISTIC_TEXT, '')),
  );
}

export function formatFailureList(items: string[]): string {
  return truncateList(items, MAX_LISTED_FAILURES)
    .map((item) => `- ${item}`)
    .join('\n');
}
