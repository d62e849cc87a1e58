import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from '../../domain/config.js';
import { InputError } from '../../domain/errors.js';
import { addSpend, NO_SPEND } from '../../domain/usage.js';
import { getCommonGitDirectory } from '../../git/client.js';
import type { InstallHookFactory } from '../../lifecycle/repository/git-repository.js';
import { createModelChains } from '../../llm/chain.js';
import { removeDirectory } from '../../process/directories.js';
import { abbreviateSha } from '../../render/format.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { findRecentCases, readNamedCases, type Shard, selectShard } from '../eval/cases.js';
import { formatResultsMarkdown, formatResultsText, getTotals } from '../eval/format-results.js';
import { type CaseResult, readCaseResult, readCaseSpend, writeCaseResult } from '../eval/results.js';
import { type EvalMode, runCase, skipCase } from '../eval/run-case.js';
import { findCheckout, loadLocalConfig } from '../local-files.js';
import { listenForStopSignals } from '../local-run/stop-signals.js';
import { type CommandOutput, type CommonOptions, EXIT_CODES, printNote } from '../terminal.js';

export interface EvalOptions extends CommonOptions {
  last?: number;
  reference: boolean;
  testsOnly: boolean;
  model?: string;
  /** The limit for all cases together, in US dollars. */
  budget: number;
  resume: boolean;
  shard?: Shard;
  markdown: boolean;
  sandbox: boolean;
  /** The Action's inputs. */
  overrides?: Record<string, unknown>[];
  createInstallHooks?: InstallHookFactory;
}

const DEFAULT_CASE_COUNT = 5;

function getMode({ reference, testsOnly, model, last }: EvalOptions, revisions: string[]): EvalMode {
  if (last && revisions.length > 0) throw new InputError('Pass commits or --last, not both.');
  if (reference && model) throw new InputError('Pass --reference or --model, not both.');
  if (testsOnly && !reference) throw new InputError('--tests-only needs --reference.');
  return testsOnly ? 'tests-only' : reference ? 'reference' : 'model';
}

async function loadEvalConfig(root: string, { model, sandbox, overrides = [] }: EvalOptions): Promise<Config> {
  const config = await loadLocalConfig(root, ...overrides, {
    model,
    sandbox: sandbox ? undefined : { enabled: false },
  });
  // Nobody confirms a plan during an evaluation.
  return config.autonomy === 'strict' ? { ...config, autonomy: 'standard' } : config;
}

export async function runEvalCommand(revisions: string[], options: EvalOptions): Promise<CommandOutput> {
  const mode = getMode(options, revisions);
  const { git } = await findCheckout(options.repo);
  const config = await loadEvalConfig(git.dir, options);
  const model = mode === 'model' ? createModelChains({ config, env: process.env }).main[0].name : mode;
  const allCases = await (revisions.length > 0
    ? readNamedCases(git, revisions)
    : findRecentCases(git, options.last ?? DEFAULT_CASE_COUNT));
  const cases = options.shard ? selectShard(allCases, options.shard) : allCases;
  const evalDirectory = join(await getCommonGitDirectory(git), 'agent-action', 'eval', encodeURIComponent(model));
  const directories = cases.map(({ commit }) => join(evalDirectory, commit));
  if (!options.resume) await Promise.all(directories.map(removeDirectory));

  const { signal, removeListeners } = listenForStopSignals();
  const results: CaseResult[] = [];
  try {
    for (const [index, evalCase] of cases.entries()) {
      const directory = join(evalDirectory, evalCase.commit);
      const remainingUsd = options.budget - directories.map(readCaseSpend).reduce(addSpend, NO_SPEND).usd;
      const storedResult = readCaseResult(directory);
      if (storedResult || signal.aborted || remainingUsd <= 0) {
        results.push(storedResult ?? skipCase(evalCase, directory, signal.aborted ? 'interrupted' : 'budget'));
        continue;
      }
      const heading = `${abbreviateSha(evalCase.commit)} ${sanitizeTerminalText(evalCase.subject)}`;
      printNote(`Case ${index + 1} of ${cases.length}: ${heading}`);
      await mkdir(directory, { recursive: true });
      const result = await runCase(evalCase, {
        source: git,
        config,
        mode,
        directory,
        remainingUsd,
        signal,
        createInstallHooks: options.createInstallHooks,
      });
      if (result.status !== 'skipped') writeCaseResult(directory, result);
      results.push(result);
    }
  } finally {
    removeListeners();
  }
  return {
    json: { model, cases: results, totals: getTotals(results) },
    text: options.markdown ? formatResultsMarkdown(model, results) : formatResultsText(model, results, evalDirectory),
    exitCode: signal.aborted ? EXIT_CODES.failed : EXIT_CODES.done,
  };
}
