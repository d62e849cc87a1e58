import { join } from 'node:path';
import type { Config } from '../domain/config.js';
import { SetupError } from '../domain/errors.js';
import type { EmitEvent } from '../domain/events.js';
import { t } from '../domain/fixed-text.js';
import type { GateResult } from '../domain/gate-report.js';
import type { TaskRequest } from '../domain/request.js';
import type { GitClient } from '../git/client.js';
import { truncateList } from '../render/format.js';
import type { CommandOptions, CommandResult, Shell } from '../sandbox/shell.js';
import { extractLogExcerpt, MAX_OUTPUT_BYTES, stripAnsi } from '../text/log-excerpt.js';
import { takeFirstChars, takeLastChars } from '../text/truncate.js';
import type { Discovery } from './discovery/discover.js';
import { type ParsedFailure, parseFailures } from './failures/parse.js';
import { openInventoryCollector, removeCollectorOutput } from './inventory/collect.js';
import { getTestId, isFailingTest, type TestInventory } from './inventory/inventory.js';
import type { Gate, ProposalStore } from './plan.js';
import { toStrictScript } from './strict-shell.js';

const TAIL_LINES = 100;
const TAIL_CHARS = 20_000;
const MAX_NAMED_FAILURES = 50;
const MAX_NAME_CHARS = 200;
const TIMEOUT_ATTEMPTS = 3;

export type QueryModel = (system: string, prompt: string) => Promise<string>;

export interface GateOptions {
  /** The task's worktree. */
  git: GitClient;
  shell: Shell;
  discovery: Discovery;
  request: TaskRequest;
  config: Config;
  base: string;
  /** The parent directory of the base commit's worktree. */
  scratchDir: string;
  /** Stores the base commit's test results across runs. No command can write there. */
  resultsDir?: string;
  emit: EmitEvent;
  /** Proposes a test command where none works, and answers the cases of a skill's eval suite. */
  queryModel?: QueryModel;
  proposalStore?: ProposalStore;
}

export interface GateRun {
  result: GateResult;
  /** The last `TAIL_LINES` lines of each stream. */
  stdout: string;
  stderr: string;
  /** The log excerpt for the model's prompt. */
  excerpt: string;
  output: string;
  failures: ParsedFailure[];
  refusedHosts: string[];
  /** Present for a gate that runs tests. */
  inventory?: TestInventory;
  /** Set if the tests passed on the base commit although its build had not run. */
  isUnbuilt?: boolean;
}

/** With `dir`, makes the paths in the output relative, so that they compare equal across worktrees. */
function normalizeOutput(output: string, dir?: string): string {
  const plainOutput = stripAnsi(output).replaceAll('\r\n', '\n');
  return dir
    ? plainOutput.replaceAll(`file://${dir}/`, '').replaceAll(`${dir}/`, '').replaceAll(dir, '.')
    : plainOutput;
}

export function toGateRun(
  name: GateResult['name'],
  command: string,
  commandResult: CommandResult,
  dir?: string,
): GateRun {
  const output = normalizeOutput(commandResult.output, dir);
  const passed = commandResult.exitCode === 0 && !commandResult.timedOut;
  const failures = passed ? [] : parseFailures(output);
  const failingTests = failures.filter(({ kind }) => kind === 'test').map((failure) => failure.name);
  return {
    result: {
      name,
      status: passed ? 'passed' : 'failed',
      command,
      exit_code: commandResult.exitCode,
      passed,
      duration_ms: commandResult.durationMs,
      ...toFailureFields(failures.map((failure) => failure.name)),
    },
    stdout: getOutputTail(commandResult.stdout),
    stderr: getOutputTail(commandResult.stderr),
    excerpt: extractLogExcerpt(output, { maxBytes: MAX_OUTPUT_BYTES, logPath: commandResult.logPath, failingTests }),
    output,
    failures,
    refusedHosts: commandResult.refusedHosts,
  };
}

/** Creates the run of a gate that has no command. It fails if `problems` is not empty. */
export function createCheckRun(name: GateResult['name'], problems: string[], details = problems.join('\n')): GateRun {
  const passed = problems.length === 0;
  return {
    result: {
      name,
      status: passed ? 'passed' : 'failed',
      command: null,
      exit_code: null,
      passed,
      duration_ms: 0,
      ...toFailureFields(problems),
    },
    stdout: getOutputTail(details),
    stderr: '',
    excerpt: extractLogExcerpt(details, { maxBytes: MAX_OUTPUT_BYTES }),
    output: details,
    failures: [],
    refusedHosts: [],
  };
}

export function overrideStatus(run: GateRun, status: GateResult['status'], names?: string[]): GateRun {
  const passed = status === 'passed' || status === 'flaky';
  return {
    ...run,
    result: { ...run.result, status, passed, ...(names && toFailureFields(names)) },
  };
}

/** Appends `note` to the run's excerpt. */
export function appendNote(run: GateRun, note: string): GateRun {
  return { ...run, excerpt: `${run.excerpt}\n\n${note}`.trim() };
}

export function hasFailed(run: GateRun): boolean {
  return run.result.status === 'failed';
}

/** The number of failures in a failed `result`; 1 if none could be parsed. */
export function countFailures(result: GateResult): number {
  return result.failure_count ?? Math.max(1, result.parsed_failures.length);
}

/** A gate of the plan, or a command that runs in the main project's directory. */
export type GateCommand = Pick<GateResult, 'name'> & Pick<Gate, 'command'> & Partial<Omit<Gate, 'name'>>;

interface RunSettings extends Pick<CommandOptions, 'access' | 'timeoutMs'> {
  /** Set for a run on another tree than the change. Its timeout is a failure, and is not retried. */
  isComparison?: boolean;
}

export const isTestGate = ({ name }: Pick<GateResult, 'name'>): boolean => name === 'test' || name === 'e2e';

/** Runs `gate.command` in the worktree of `git`. Throws SetupError after `TIMEOUT_ATTEMPTS` timeouts. */
export async function runGate(
  { shell, discovery, base, emit }: GateOptions,
  git: GitClient,
  gate: GateCommand & RunSettings,
): Promise<GateRun> {
  const { id, name, command, access, env, timeoutMs, directory = discovery.root, project = directory } = gate;
  const isBase = (await git.readLine(['rev-parse', 'HEAD'])) === base;
  for (let attempt = 1; ; attempt++) {
    emit({ type: 'gate_started', id: id ?? name, command, isBase });
    const collector = isTestGate(gate)
      ? await openInventoryCollector(git, shell.getTempDir(git.dir), { directory, command })
      : null;
    const script = `${collector?.setupScript ?? ''}${toStrictScript(command)}`;
    const commandResult = await shell.run(prependProjectPath({ root: project }, git.dir, script), {
      tree: git.dir,
      cwd: directory,
      env,
      access,
      timeoutMs,
    });
    if (!commandResult.timedOut || gate.isComparison) {
      const inventory = await collector?.readInventory(normalizeOutput(commandResult.output, git.dir));
      const run = inventory
        ? toTestRun(name, command, commandResult, git.dir, inventory)
        : toGateRun(name, command, commandResult, git.dir);
      return id && id !== name ? { ...run, result: { ...run.result, id } } : run;
    }
    if (attempt < TIMEOUT_ATTEMPTS) continue;
    throw new SetupError(
      t`The ${name} gate (${command}) timed out ${attempt} times. Its last output:\n${extractLogExcerpt(commandResult.output, { maxBytes: 600 })}`,
      t`If it is only slow, raise \`timeout_minutes\` or set a quicker \`commands.${name}\`. If it hangs, say what to change.`,
    );
  }
}

function toTestRun(
  name: GateResult['name'],
  command: string,
  commandResult: CommandResult,
  dir: string,
  inventory: TestInventory,
): GateRun {
  const [output, stdout] = [removeCollectorOutput(commandResult.output), removeCollectorOutput(commandResult.stdout)];
  const run = { ...toGateRun(name, command, { ...commandResult, output, stdout }, dir), inventory };
  const hasUnnamedFailures = hasFailed(run) && run.failures.length === 0;
  return hasUnnamedFailures ? markTestsFailed(run, inventory.cases.filter(isFailingTest).map(getTestId)) : run;
}

export function markTestsFailed(run: GateRun, names: string[]): GateRun {
  const failures = names.map((name): ParsedFailure => ({ kind: 'test', name, key: name }));
  return overrideStatus({ ...run, failures }, 'failed', names);
}

function toFailureFields(names: string[]): Pick<GateResult, 'parsed_failures' | 'failure_count'> {
  return {
    parsed_failures: truncateList(names, MAX_NAMED_FAILURES).map((name) => takeFirstChars(name, MAX_NAME_CHARS)),
    failure_count: names.length > MAX_NAMED_FAILURES ? names.length : undefined,
  };
}

function getOutputTail(text: string): string {
  return stripAnsi(takeLastChars(text, TAIL_CHARS)).trimEnd().split('\n').slice(-TAIL_LINES).join('\n');
}

/** Prefixes `command` so that the project's tool directories come first on PATH, as in an activated environment. */
export function prependProjectPath({ root }: Pick<Discovery, 'root'>, dir: string, command: string): string {
  const directories = [join(dir, root), dir].flatMap((directory) => [
    join(directory, '.venv/bin'),
    join(directory, 'node_modules/.bin'),
  ]);
  const path = [...new Set(directories)].join(':').replaceAll("'", "'\\''");
  // Python reuses stale bytecode after a same-size edit within the same second.
  return `export PATH='${path}':"$PATH" PYTHONDONTWRITEBYTECODE=1 POETRY_VIRTUALENVS_IN_PROJECT=true; ${command}`;
}
