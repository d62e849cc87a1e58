import { join } from 'node:path';
import type { Config } from '../../domain/config.js';
import { describeError, InputError } from '../../domain/errors.js';
import { getEvidence } from '../../domain/evidence.js';
import type { TaskRequest } from '../../domain/request.js';
import { createModelChains } from '../../llm/chain.js';
import { renderFinalReport } from '../../render/final-report.js';
import { formatCost } from '../../render/format.js';
import { getRedactor } from '../../text/redact.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { findCheckout, loadLocalConfig } from '../local-files.js';
import { type LocalRunContext, runLocalBuild } from '../local-run/build.js';
import { createProgressReporter } from '../local-run/progress.js';
import {
  applyTerminalReply,
  describeBlock,
  promptForReply,
  readHeldDiff,
  type TerminalReply,
} from '../local-run/prompts.js';
import {
  parseSourceRequest,
  type RequestSource,
  readRequestSource,
  resolveOrigin,
  restoreSource,
} from '../local-run/request-source.js';
import { listenForStopSignals } from '../local-run/stop-signals.js';
import { createLocalTask, findLocalTask, type LocalTask, writeTaskFile } from '../local-run/task.js';
import { assertTaskNotRunning } from '../local-run/worktree.js';
import { toRunJson } from '../public-json.js';
import { type CommandOutput, type CommonOptions, EXIT_CODES, printNote } from '../terminal.js';

interface LocalRunOptions extends CommonOptions, TerminalReply {
  model?: string;
  /** False with `--no-sandbox`. */
  sandbox?: boolean;
  resume?: boolean;
}

/** `argument` is a request file or an issue reference. */
export async function runLocalCommand(argument: string | undefined, options: LocalRunOptions): Promise<CommandOutput> {
  const origin = argument === undefined ? undefined : resolveOrigin(argument);
  if (options.resume) return resumeLocalRun(origin, options);
  if (options.answer !== undefined || options.approve) throw new InputError('--answer and --approve need --resume.');
  if (!origin) throw new InputError('Name a request file or an issue, or pass --resume.');
  return startLocalRun(await readRequestSource(origin, options.repo), options);
}

export function runRequestText(markdown: string, options: LocalRunOptions): Promise<CommandOutput> {
  return startLocalRun({ origin: '', markdown }, options);
}

async function startLocalRun(source: RequestSource, options: LocalRunOptions): Promise<CommandOutput> {
  const request = parseSourceRequest(source);
  const { git, head } = await findCheckout(options.repo);
  const [config, changes] = await Promise.all([
    loadRunConfig(git.dir, options),
    git.readLine(['status', '--porcelain']),
  ]);
  if (changes) printNote('Note: the run starts from HEAD, without your uncommitted changes.');
  const task = await createLocalTask(git, head, source, getRedactor().redactAll(request.title));
  return executeLocalRun(task, request, config);
}

async function resumeLocalRun(origin: string | undefined, options: LocalRunOptions): Promise<CommandOutput> {
  if (options.approve && options.answer !== undefined) throw new InputError('Pass --answer or --approve, not both.');
  if (options.answer?.trim() === '') throw new InputError('--answer needs some text.');
  const { git } = await findCheckout(options.repo);
  const [config, task] = await Promise.all([loadRunConfig(git.dir, options), findLocalTask(git, origin)]);
  assertTaskNotRunning(task);
  // A request that is passed again is reread, so that edits to it apply.
  const source = await (origin
    ? readRequestSource(origin, options.repo)
    : restoreSource(task.run.source, options.repo));
  const request = parseSourceRequest(source);
  task.run.source = source;
  applyTerminalReply(task, options, config);
  return executeLocalRun(task, request, config);
}

/** Throws for an invalid setting or a missing API key, before any branch or directory is created. */
async function loadRunConfig(root: string, { model, sandbox }: LocalRunOptions): Promise<Config> {
  const config = await loadLocalConfig(root, { model, sandbox: sandbox === false ? { enabled: false } : undefined });
  createModelChains({ config, env: process.env });
  return config;
}

async function executeLocalRun(task: LocalTask, request: TaskRequest, config: Config): Promise<CommandOutput> {
  const { signal, removeListeners } = listenForStopSignals();
  const progress = createProgressReporter(task, request, config);
  const context: LocalRunContext = { task, request, config, progress, signal };
  try {
    if (!task.run.block) await runLocalBuild(context);
    while (task.run.block) {
      const reply = await promptForReply(task, task.run.block, context.signal);
      if (!reply) break;
      applyTerminalReply(task, reply, config);
      await runLocalBuild(context);
    }
    return await reportResult(context, null);
  } catch (error) {
    if (error instanceof InputError) throw error;
    return await reportResult(context, getRedactor().redactAll(describeError(error)));
  } finally {
    await progress.flush();
    removeListeners();
  }
}

async function reportResult({ task, request }: LocalRunContext, error: string | null): Promise<CommandOutput> {
  const { work, branch, directory } = task;
  const { block } = task.run;
  const finishedStatus = work.needsNoChange ? 'no_change' : 'passed';
  const status = error ? 'failed' : block ? 'blocked' : finishedStatus;
  // The report escapes and truncates these, after which a secret would no longer match.
  const { redactAll } = getRedactor();
  const outcome = redactAll([status, error ?? block?.message].filter(Boolean).join(': '));
  const title = redactAll(request.title);
  await writeTaskFile(task, 'final-report.md', renderFinalReport({ title, outcome, work, branch }));

  const reportPath = join(directory, 'final-report.md');
  const unverified = status === 'passed' ? (getEvidence(work)?.unverified ?? []) : [];
  const lines = {
    passed: [`Passed on the branch ${branch}.`, ...unverified.map((reason) => `Unverified: ${reason}`), work.summary],
    no_change: ['No change is needed.', work.summary],
    blocked: [
      `Blocked on the branch ${branch}.`,
      block && describeBlock(task, block),
      'Go on with: agent-action run --resume [--answer TEXT | --approve]',
    ],
    failed: [`Failed on the branch ${branch}: ${error}`, 'Go on with: agent-action run --resume'],
  }[status];
  return {
    json: toRunJson({ status, branch, block, heldDiff: readHeldDiff(task), error, work, directory, reportPath }),
    text: sanitizeTerminalText(
      [...lines, `Cost: ${formatCost(work.usage)}. Report: ${reportPath}`].filter(Boolean).join('\n'),
    ),
    exitCode: {
      passed: EXIT_CODES.done,
      no_change: EXIT_CODES.done,
      blocked: EXIT_CODES.question,
      failed: EXIT_CODES.failed,
    }[status],
  };
}
