import { setTimeout as sleep } from 'node:timers/promises';
import { MAX_TIMER_MS } from '../../async/timers.js';
import { InputError } from '../../domain/errors.js';
import type { Forge } from '../../forge/forge.js';
import { RateLimitError, ServiceUnavailableError } from '../../forge/retry.js';
import type { ReadContext } from '../../lifecycle/context.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { toSessionJson } from '../public-json.js';
import { connectCliForge } from '../remote.js';
import { readLastCreatedIssue } from '../sessions/last-created-issue.js';
import { loadCachedContext, lookUpSession, type SessionLookup } from '../sessions/lookup.js';
import { describeSession, formatSessionId, type Session } from '../sessions/session.js';
import { parseTaskReference, type TaskReference, toIssueReference } from '../sessions/task-reference.js';
import { type CommandOutput, type CommonOptions, EXIT_CODES, printNote } from '../terminal.js';

/** While nothing changes, the delay grows by this factor, up to `MAX_BACKOFF_MULTIPLIER` times `interval`. */
const BACKOFF_FACTOR = 1.5;
const MAX_BACKOFF_MULTIPLIER = 12;
/** The time that a poll may take beyond `timeout` or `stallTimeout`. */
const FINAL_POLL_TIMEOUT_MS = 3_000;
/** A run normally starts within seconds of its event, so a step that is due for this long gets a hint. */
const OVERDUE_MS = 5 * 60_000;

/** All durations are in seconds. */
export interface WaitOptions extends CommonOptions {
  interval: number;
  timeout?: number;
  stallTimeout?: number;
}

interface PollResult {
  session: Session;
  /** Changes whenever the agent saves or posts anything. */
  activity: string;
}

export async function runWaitCommand(argument: string | undefined, options: WaitOptions): Promise<CommandOutput> {
  const { repo, interval, timeout = Infinity, stallTimeout = Infinity } = options;
  const startedMs = Date.now();
  let id = parseTaskReference(argument);
  const [forge, lastCreatedIssue] = await Promise.all([connectCliForge(repo), id ? null : readLastCreatedIssue(repo)]);
  let previousResult: PollResult | null = null;
  let previousLine = '';
  let changedMs = startedMs;
  let delayMs = interval * 1000;
  const getRemainingMs = (): number =>
    Math.min(startedMs + timeout * 1000, changedMs + stallTimeout * 1000) - Date.now();

  for (;;) {
    const result: PollResult | null = await raceWithTimeout(
      Math.max(0, getRemainingMs()) + FINAL_POLL_TIMEOUT_MS,
      pollSession(forge, id, lastCreatedIssue),
    );
    if (result) {
      const { session } = result;
      const exitCode = getWaitExitCode(session);
      // An issue that left the queue without being started counts as a failure.
      const wasDequeued = previousResult !== null && id !== null && !session.isRunning;
      if (exitCode !== null) {
        return {
          json: toSessionJson(session),
          text: describeSession(session),
          exitCode: wasDequeued ? EXIT_CODES.failed : exitCode,
        };
      }
      if (session.id !== null) id = { ...toIssueReference(session.id), isPull: session.on === 'pull' };
      if (result.activity !== previousResult?.activity) [changedMs, delayMs] = [Date.now(), interval * 1000];
      const line = formatProgressLine(session, Date.now() - changedMs);
      if (line !== previousLine) printNote(`[${formatElapsedTime(startedMs)}] ${line}`);
      previousLine = line;
      previousResult = result;
    }
    if (getRemainingMs() <= 0) {
      const isTotalTimeout = Date.now() - startedMs >= timeout * 1000;
      return reportTimeout(
        isTotalTimeout ? `Timed out after ${timeout} s.` : `Nothing has changed for ${stallTimeout} s.`,
        previousResult,
      );
    }
    await sleep(Math.min(delayMs, getRemainingMs(), MAX_TIMER_MS));
    delayMs = Math.min(delayMs * BACKOFF_FACTOR, interval * 1000 * MAX_BACKOFF_MULTIPLIER);
  }
}

/** Returns null on a transient forge error. */
async function pollSession(
  forge: Forge,
  id: TaskReference | null,
  lastCreatedIssue: number | null,
): Promise<PollResult | null> {
  try {
    const context = await loadCachedContext(forge);
    const { session, snapshot } =
      (!id && (await findUnfinishedSession(context, lastCreatedIssue))) || (await lookUpSession(context, id));
    const revision = context.repositoryInfo.state?.revision;
    // The state is read before the issue. A run between the two reads can make the task look finished, so recheck.
    const endsTask = snapshot !== undefined && getWaitExitCode(session) !== null;
    if (endsTask && (await forge.getRepositoryInfo()).state?.revision !== revision)
      return await pollSession(forge, id, lastCreatedIssue);
    const comments = snapshot?.agentComments.map(({ updatedAt }) => updatedAt);
    return { session, activity: JSON.stringify([session, revision, comments]) };
  } catch (error) {
    if (!(error instanceof ServiceUnavailableError || error instanceof RateLimitError)) throw error;
    printNote(`Still waiting. ${sanitizeTerminalText(error.message)}`);
    return null;
  }
}

/** Looks up the issue that `new` last created. Returns null if its task is finished or does not exist. */
async function findUnfinishedSession(
  context: ReadContext,
  lastCreatedIssue: number | null,
): Promise<SessionLookup | null> {
  if (lastCreatedIssue === null) return null;
  const lookup = await lookUpSession(context, toIssueReference(lastCreatedIssue)).catch((error: unknown) => {
    if (error instanceof InputError) return null;
    throw error;
  });
  return lookup?.session.isRunning && !lookup.finished ? lookup : null;
}

function raceWithTimeout<T>(timeoutMs: number, promise: Promise<T>): Promise<T | null> {
  return Promise.race([promise, sleep(Math.min(timeoutMs, MAX_TIMER_MS), null, { ref: false })]);
}

function formatProgressLine(
  { id, on, sessionStatus, sessionStatusReason, description }: Session,
  unchangedMs: number,
): string {
  const isOverdue = sessionStatusReason === 'step_due' && unchangedMs > OVERDUE_MS;
  const hint = isOverdue ? ' No run has taken it up. `agent-action doctor` may say why.' : '';
  return sanitizeTerminalText(
    `${id === null ? '' : `${formatSessionId({ id, on })} `}${sessionStatus}: ${description}${hint}`,
  );
}

function formatElapsedTime(startedMs: number): string {
  const seconds = Math.floor((Date.now() - startedMs) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

function reportTimeout(reason: string, previousResult: PollResult | null): CommandOutput {
  printNote(`${reason} This does not stop the task: run \`agent-action wait\` again to keep following it.`);
  return {
    json: { ...(previousResult && toSessionJson(previousResult.session)), timedOut: true },
    text: previousResult ? describeSession(previousResult.session) : 'The status could not be read.',
    exitCode: EXIT_CODES.timeout,
  };
}

type ObservedSession = Pick<Session, 'isRunning' | 'isPromptWaiting' | 'promptData'> & {
  sessionStatus?: Session['sessionStatus'];
  sessionStatusReason?: string;
};

/** The exit code of `wait`, or null to keep waiting. A pending question takes precedence. */
export function getWaitExitCode({
  isRunning,
  isPromptWaiting,
  promptData,
  sessionStatus,
  sessionStatusReason,
}: ObservedSession): number | null {
  if (isPromptWaiting && promptData) return EXIT_CODES.question;
  if (isRunning && sessionStatus !== 'ready') return null;
  return sessionStatusReason === 'abandoned' ? EXIT_CODES.failed : EXIT_CODES.done;
}
