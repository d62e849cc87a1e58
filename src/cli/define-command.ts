import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import type { Shard } from './eval/cases.js';
import { type CommandOutput, type CommonOptions, EXIT_CODES, printResult } from './terminal.js';

const DURATION = /^(\d+(?:\.\d+)?) ?([smh]?)$/;
const UNIT_SECONDS: Record<string, number> = { m: 60, h: 3600 };

type CommandHandler<Options> = (args: string[], options: CommonOptions & Options) => Promise<CommandOutput>;

/** Adds a command with `--repo` and `--json`. `handler` imports its module lazily, so `--help` loads none. */
export function defineCommand<Options = object>(
  parent: Command,
  usage: string,
  description: string,
  example: string,
  handler: CommandHandler<Options>,
): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--repo <dir>', 'the repository', '.')
    .option('--json', 'print one JSON value on stdout, and all else on stderr', false)
    .addHelpText('after', `\nExample:\n  agent-action ${example}`)
    .action(async function (this: Command) {
      const options = this.opts<CommonOptions & Options>();
      const output = await handler(this.args, { ...options, repo: resolve(options.repo) });
      printAndSetExitCode(output, options.json);
    });
}

function printAndSetExitCode(output: CommandOutput, asJson: boolean): void {
  const { exitCode = EXIT_CODES.done } = output;
  process.exitCode = exitCode;
  printResult(output, asJson, () => {
    // A pending HTTP request must not keep the process alive past the timeout.
    if (exitCode === EXIT_CODES.timeout) process.exit();
  });
}

export function parseSeconds(text: string): number {
  const [, amount, unit = ''] = DURATION.exec(text.trim()) ?? [];
  if (!(Number(amount) > 0))
    throw new InvalidArgumentError('Expected a positive duration, such as 90 (seconds), 15m or 2h.');
  return Number(amount) * (UNIT_SECONDS[unit] ?? 1);
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text.trim())) throw new InvalidArgumentError('Expected a positive integer.');
  return Number(text);
}

export function parseDollars(text: string): number {
  const amount = Number(/^\$?(\d{1,9}(?:\.\d+)?)$/.exec(text.trim())?.[1]);
  if (!(amount > 0)) throw new InvalidArgumentError('Expected a positive amount of US dollars, such as 20 or 7.50.');
  return amount;
}

export function parseShard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d{1,4}) ?\/ ?(\d{1,4})$/.exec(text.trim())?.map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Expected I/N with I from 1 to N, such as 2/4.');
  return { index, count };
}
