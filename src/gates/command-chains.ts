import { posix } from 'node:path';
import * as z from 'zod';
import { t } from '../domain/fixed-text.js';
import { parseJson } from '../domain/json.js';
import { readTexts } from '../git/blobs.js';
import type { GitClient } from '../git/client.js';
import { maskShellLiterals, splitShellCommands } from '../process/shell-syntax.js';
import type { Gate } from './plan.js';
import type { GateOptions, GateRun } from './run.js';

const NON_CHAIN_SYNTAX = /[;(){}`#]|\|\||<<|\|\s*\n|^\s*(?:if|for|while|until|case)\b/m;
const SCRIPT_CALL = /^(?:npm|pnpm|yarn|bun)(?: run)? ([\w:.-]+)$/;
const CHANGE_DIRECTORY = /^cd\s/;
const SHELL_SCRIPT_CALL = /^(?:(?:ba)?sh +)?(?=\S*\/|\S*\.sh$)([\w./-]+)$/;
const ERREXIT = /^(?:#!.* |set )-[a-z]*e|^set -o errexit/m;
const COMMENT_OR_OPTIONS = /^ *(?:#|set [-+]).*$/gm;
/** Syntax that refers to the script itself or to its arguments. */
const SCRIPT_CONTEXT = /\$[\d@*?]|BASH_SOURCE|^ *(?:exec|trap)\b/m;
const KEEP_GOING_REWRITES: [RegExp, string][] = [
  [/^make(?= |$)/, 'make -k'],
  [/^cargo (?:test|nextest run)(?!.*--no-fail-fast)/, '$& --no-fail-fast'],
  [/\bpytest\b(?=.* (?:-[a-z]*x[a-z]*|--exitfirst|--maxfail)\b)[^|>]*$/, '$& --maxfail=0'],
  [/(\b(?:jest|vitest|mocha|ava|rspec|go test)\b.*?) (?:--bail|--fail-fast|-failfast)(?:[= ]\d+)?(?= |$)/, '$1'],
];
/** An exit code has 8 bits. Bit 0 is always set, because only the output of a failed run is parsed. */
const STEPS_PER_RUN = 7;

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });
type PackageScripts = Record<string, string>;

export interface ChainResult {
  /** The run that executed every step. */
  run: GateRun;
  failedSteps: string[];
}

interface Chain {
  /** The steps of a command that stops at its first failure, such as `lint && test` or `pytest -x`. Otherwise null. */
  steps: string[] | null;
  /** The scripts that stop at their first failure, and have too much structure to be run step by step. */
  opaqueScripts: string[];
}

export async function parseChain(options: GateOptions, { command, directory }: Gate): Promise<Chain> {
  const packageSteps = expandSteps(command, await readScripts(options.git, options.base, directory));
  if (!packageSteps) return { steps: null, opaqueScripts: /\n|&&/.test(command.trim()) ? [t`the command`] : [] };
  const steps: string[] = [];
  const opaqueScripts: string[] = [];
  for (const step of packageSteps) {
    const path = posix.join(directory, SHELL_SCRIPT_CALL.exec(step)?.[1] ?? '');
    const script = SHELL_SCRIPT_CALL.test(step) ? (await readTexts(options.git, options.base, [path])).get(path) : '';
    const body = script && ERREXIT.test(script) ? script.replace(COMMENT_OR_OPTIONS, '') : '';
    const scriptSteps = body && !SCRIPT_CONTEXT.test(body) && !changesDirectory(body) ? expandSteps(body, {}) : null;
    if (body && !scriptSteps) opaqueScripts.push(path);
    steps.push(...(scriptSteps ?? [step]));
  }
  return {
    steps: steps.length > 1 || steps.some((step) => disableFailFast(step) !== step) ? steps : null,
    opaqueScripts,
  };
}

function disableFailFast(step: string): string {
  return KEEP_GOING_REWRITES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), step);
}

/**
 * Runs all `steps` in one shell, since a step may depend on the environment of an earlier one, and continues after
 * failures. The exit code is a bit mask of the failed steps, so each further `STEPS_PER_RUN` steps take another run.
 */
export async function runAllSteps(
  steps: string[],
  execute: (command: string) => Promise<GateRun>,
): Promise<ChainResult> {
  const failedSteps: string[] = [];
  for (let start = 0; ; start += STEPS_PER_RUN) {
    const end = start + STEPS_PER_RUN;
    const run = await execute(buildStepScript(steps.slice(0, end), start));
    failedSteps.push(...steps.slice(start, end).filter((_, offset) => (run.result.exit_code ?? 0) & (2 << offset)));
    if (end >= steps.length) return { run, failedSteps };
  }
}

/** The script's exit code reports the steps from `firstReportedIndex` on. */
function buildStepScript(steps: string[], firstReportedIndex: number): string {
  const lines = steps.map((step, index) => {
    if (CHANGE_DIRECTORY.test(step)) return `${step} || exit`;
    const bit = index < firstReportedIndex ? 0 : 2 << (index - firstReportedIndex);
    return `${disableFailFast(step)} || failed_step_mask=$((failed_step_mask | ${bit}))`;
  });
  return ['failed_step_mask=1', "trap 'exit $failed_step_mask' EXIT", ...lines].join('; ');
}

/** Replaces calls of `scripts` with their steps. Null if `command` has more structure than a list of steps. */
function expandSteps(command: string, scripts: PackageScripts): string[] | null {
  if (NON_CHAIN_SYNTAX.test(maskShellLiterals(command))) return null;
  const steps = splitShellCommands(command, ['&&', '\n']);
  // After `cd`, a script name refers to another package.json.
  if (changesDirectory(command)) return steps;
  return steps.flatMap((step) => {
    const name = SCRIPT_CALL.exec(step)?.[1] ?? '';
    const { [name]: body, ...remainingScripts } = scripts;
    const script = [scripts[`pre${name}`], body, scripts[`post${name}`]].filter(Boolean).join(' && ');
    return (body && !changesDirectory(script) && expandSteps(script, remainingScripts)) || step;
  });
}

function changesDirectory(command: string): boolean {
  return splitShellCommands(command).some((step) => CHANGE_DIRECTORY.test(step));
}

/** The steps of `gate`, with package scripts replaced by their commands. Empty if it is no list of steps. */
export async function expandPackageScripts(
  git: GitClient,
  tree: string,
  gate: Pick<Gate, 'command' | 'directory'>,
): Promise<string[]> {
  return expandSteps(gate.command, await readScripts(git, tree, gate.directory)) ?? [];
}

async function readScripts(git: GitClient, tree: string, directory: string): Promise<PackageScripts> {
  const path = posix.join(directory, 'package.json');
  const text = (await readTexts(git, tree, [path])).get(path) ?? '';
  return manifestSchema.safeParse(parseJson(text)).data?.scripts ?? {};
}
