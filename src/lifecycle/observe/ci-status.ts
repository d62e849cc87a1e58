import type { Check } from '../../domain/forge-entities.js';

/** Predicates over a head commit's checks, for the wait, handoff and merge decisions. */

/** Whether the check has no result and is not running, so a user may have to start it. */
export function isUnstartedCheck({ state, unreported }: Check): boolean {
  return unreported === true || !['pending', 'passed', 'failed'].includes(state);
}

/** An empty `checks` passes, which is safe because expected CI is always listed, with or without a run. */
export function hasCiPassed(checks: Check[]): boolean {
  return checks.every(({ state }) => state === 'passed');
}

/** Whether a required check is pending. An unreported one does not count if a workflow failed to start. */
export function awaitsRequiredCheck(checks: Check[]): boolean {
  const pending = checks.filter(({ required, state }) => required && state === 'pending');
  if (checks.some(({ state }) => state === 'held')) return false;
  const isStalled = checks.some((check) => check.state !== 'pending' && isUnstartedCheck(check));
  return pending.some(({ unreported }) => !unreported || !isStalled);
}

/** Excludes required checks that have not reported while a run that may still report them is in progress. */
export function listNotRunChecks(checks: Check[]): Check[] {
  const isRunning = checks.some((check) => check.state === 'pending' && !check.unreported);
  return checks.filter((check) => isUnstartedCheck(check) && !(isRunning && check.state === 'pending'));
}
