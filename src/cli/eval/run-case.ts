import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describeError } from '../../domain/errors.js';
import type { EmitEvent } from '../../domain/events.js';
import { getEvidence } from '../../domain/evidence.js';
import { buildOverlayTrees } from '../../gates/inventory/overlays.js';
import type { GitClient } from '../../git/client.js';
import { getTreeId } from '../../git/trees.js';
import { removeDirectory } from '../../process/directories.js';
import { parseRequest } from '../../request/parser.js';
import { getRedactor } from '../../text/redact.js';
import { type LocalRunContext, runLocalBuild } from '../local-run/build.js';
import { recordEvent } from '../local-run/progress.js';
import { createLocalTask, type LocalTask, writeTaskFile } from '../local-run/task.js';
import { createCaseRepository, fetchMergedCommit } from './case-repository.js';
import { readCaseRequest } from './case-request.js';
import type { EvalCase } from './cases.js';
import { createReferenceModels, REPAIR_REFUSAL } from './reference-model.js';
import { type CaseResult, getAttemptsDirectory, readCaseSpend } from './results.js';
import { scoreResult } from './score.js';

export type EvalMode = 'model' | 'reference' | 'tests-only';

interface CaseOptions extends Pick<LocalRunContext, 'config' | 'signal' | 'createInstallHooks'> {
  /** The user's checkout. */
  source: GitClient;
  mode: EvalMode;
  /** Receives the case's records. */
  directory: string;
  remainingUsd: number;
}

type CaseOutcome = Pick<CaseResult, 'status' | 'reasons'> & Partial<CaseResult>;

const SKIP_REASONS = { budget: 'The total budget is spent.', interrupted: 'The evaluation was interrupted.' };

function toCaseResult({ commit, subject }: EvalCase, directory: string, outcome: CaseOutcome): CaseResult {
  const { usd } = readCaseSpend(directory);
  return { commit, subject, verified: false, resolved: false, usd, seconds: 0, records: null, ...outcome };
}

export function skipCase(evalCase: EvalCase, directory: string, cause: keyof typeof SKIP_REASONS): CaseResult {
  return toCaseResult(evalCase, directory, { status: 'skipped', reasons: [SKIP_REASONS[cause]] });
}

/** Replays one case in a temporary repository. An error fails only this case. */
export async function runCase(evalCase: EvalCase, options: CaseOptions): Promise<CaseResult> {
  const root = await realpath(await mkdtemp(join(tmpdir(), 'agent-action-eval-')));
  const outcome = await replayCase(evalCase, options, root)
    .catch((error: unknown): CaseOutcome => ({ status: 'failed', reasons: [describeError(error)] }))
    .finally(() => removeDirectory(root));
  if (options.signal.aborted) return skipCase(evalCase, options.directory, 'interrupted');
  return toCaseResult(evalCase, options.directory, outcome);
}

/** `warnings` receives the messages of the run's warning events. */
async function prepareCase(
  evalCase: EvalCase,
  options: CaseOptions,
  root: string,
  warnings: string[],
): Promise<LocalRunContext> {
  const { source, mode, config, signal, createInstallHooks } = options;
  const { commit, parent } = evalCase;
  const [git, markdown] = await Promise.all([
    createCaseRepository(source, evalCase, root),
    readCaseRequest(source, evalCase, mode === 'model'),
  ]);
  // Anyone may have written the text, so it supplies no command.
  const request = { ...parseRequest(markdown), commands: {} };
  const title = getRedactor().redactAll(request.title);
  const attemptsDirectory = getAttemptsDirectory(options.directory);
  const task = await createLocalTask(git, parent, { origin: '', markdown }, title, attemptsDirectory);
  const budget = { ...config.budget, task_usd: Math.min(config.budget.task_usd, options.remainingUsd) };
  const emit: EmitEvent = (event) => {
    if (event.type === 'warning') warnings.push(event.message);
    recordEvent(task, event);
  };
  const progress: LocalRunContext['progress'] = { emit, notify() {} };
  // A replay's commits are never published, so they need no sign-off.
  const context = {
    task,
    request,
    config: { ...config, budget, sign_off: config.sign_off ?? false },
    progress,
    signal,
    createInstallHooks,
  };
  if (mode === 'model') return context;
  await fetchMergedCommit(git, source, evalCase);
  const mergedTree = await getTreeId(git, commit);
  const tree = mode === 'tests-only' ? (await buildOverlayTrees(git, parent, mergedTree)).newTests : mergedTree;
  return { ...context, models: createReferenceModels(parent, tree, request) };
}

async function replayCase(evalCase: EvalCase, options: CaseOptions, root: string): Promise<CaseOutcome> {
  const warnings: string[] = [];
  const context = await prepareCase(evalCase, options, root, warnings);
  const { task } = context;
  const startedMs = Date.now();
  const failure = await runLocalBuild(context).then(() => null, describeError);
  const seconds = Math.round((Date.now() - startedMs) / 100) / 10;
  const { git, run, work, branch } = task;
  const records = task.directory;
  if (failure !== null) return { status: 'failed', reasons: [failure], seconds, records };
  if (run.block?.kind === 'budget' && options.remainingUsd < options.config.budget.task_usd) {
    return { status: 'skipped', reasons: [SKIP_REASONS.budget], seconds, records };
  }
  const resultCommit = await git.readLine(['rev-parse', `refs/heads/${branch}`]);
  await writeTaskFile(task, 'result.diff', await git.run(['diff', evalCase.parent, resultCommit]));
  if (run.block) return { status: 'blocked', reasons: describeBlockCause(task, warnings), seconds, records };
  if (work.needsNoChange) return { status: 'no_change', reasons: [work.summary], seconds, records };

  await fetchMergedCommit(git, options.source, evalCase);
  const unresolvedReason = await scoreResult(context, evalCase, resultCommit).catch(describeError);
  const unverified = getEvidence(work)?.unverified ?? [];
  return {
    status: 'passed',
    verified: unverified.length === 0,
    resolved: unresolvedReason === null,
    reasons: unresolvedReason ? [...unverified, unresolvedReason] : [...unverified],
    seconds,
    records,
  };
}

function describeBlockCause({ run, work }: LocalTask, warnings: string[]): string[] {
  const message = run.block?.message ?? '';
  if (!message.includes(REPAIR_REFUSAL)) return [message];
  const failedResults = work.gateReport?.gates.filter(({ status }) => status === 'failed') ?? [];
  const failures = failedResults.map(({ name, command, parsed_failures }) =>
    [`The ${name} gate failed: ${command}`, parsed_failures[0]].filter(Boolean).join(': '),
  );
  // A red line is returned to the model with a warning.
  return failures.length > 0 ? failures : [message, ...warnings.slice(-1)];
}
