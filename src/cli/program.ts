import { Command, CommanderError, Help } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { defineEvalCommand, defineSetupCommands, defineTaskCommands, MODEL_OPTION } from './command-definitions.js';
import { defineCommand } from './define-command.js';
import { EXIT_CODES, printNote, printResult } from './terminal.js';

const FIRST_STEPS = ['init', 'new "let people export their data as CSV"', 'wait'];

function defineLocalCommands(program: Command): void {
  defineCommand(
    program,
    'run [request]',
    'implement a request in this repository and leave a branch',
    'run request.md',
    async ([file], options) => (await import('./commands/run.js')).runLocalCommand(file, options),
  )
    .option(...MODEL_OPTION)
    .option('--no-sandbox', "run the model's commands with your own permissions")
    .option('--resume', 'continue the last run')
    .option('--answer <text>', 'with --resume: answer its question')
    .option('--approve', 'with --resume: accept the held patch, plan or repair');
  defineEvalCommand(program);
  defineCommand<{ dryRun: boolean }>(
    program,
    'step',
    'take one step of the backlog, as the Action does',
    'step --dry-run',
    async (_, options) => (await import('./commands/step.js')).runStepCommand(options),
  ).option('--dry-run', 'only report the next step', false);
}

function defineInspectCommands(program: Command): void {
  const inspect = program
    .command('inspect')
    .description('show how the agent reads something, with no model call')
    .addHelpText('after', '\nExample:\n  agent-action inspect gates');
  defineCommand(
    inspect,
    'request <file>',
    'the fields of a request',
    'inspect request request.md',
    async ([file = '']) => (await import('./commands/inspect.js')).inspectRequest(file),
  );
  defineCommand(inspect, 'gates', 'the commands that prove a change', 'inspect gates --json', async (_, options) =>
    (await import('./commands/inspect.js')).inspectGates(options),
  );
  defineCommand<{ base: string; request?: string }>(
    inspect,
    'diff',
    'the red lines that the worktree crosses',
    'inspect diff --base main',
    async (_, options) => (await import('./commands/inspect.js')).inspectDiff(options),
  )
    .requiredOption('--base <ref>', 'the commit to compare with')
    .option('--request <file>', 'the request, for its forbidden and allowed changes');
  defineCommand(
    inspect,
    'review',
    "the verdict of each reviewer's comment on stdin",
    'inspect review < comments.jsonl',
    async (_, options) => (await import('./commands/inspect.js')).inspectReview(options),
  );
  defineCommand(
    inspect,
    'context <request>',
    'the files most likely to need changing',
    'inspect context request.md',
    async ([file = ''], options) => (await import('./commands/inspect.js')).inspectContext(file, options),
  );
}

export async function runProgram(): Promise<void> {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // EPIPE means that a consumer such as `head` closed the pipe.
    if (error.code !== 'EPIPE') throw error;
  });
  const program = new Command('agent-action')
    .description("A coding agent for a team's backlog.")
    .version(manifest.version, '-v, --version', 'print the version')
    .addHelpText('after', `\nExample:\n${FIRST_STEPS.map((step) => `  agent-action ${step}`).join('\n')}`)
    .addHelpText('after', '\nExit codes: 0 done, 1 failed, 2 bad usage or input, 10 a question waits, 124 timed out.')
    .configureHelp({
      optionDescription: (option) => new Help().optionDescription(option).replace(' (default: false)', ''),
    })
    .configureOutput({ outputError: (message) => printNote(message.trimEnd()) })
    .showHelpAfterError('Add --help for usage.')
    .exitOverride();
  defineSetupCommands(program.commandsGroup('Set up:'));
  defineTaskCommands(program.commandsGroup('Tasks:'));
  defineLocalCommands(program.commandsGroup('On this machine:'));
  defineInspectCommands(program);
  program.commandsGroup('Help:').helpCommand(true);
  try {
    await program.parseAsync(process.argv);
  } catch (error) {
    await reportFailure(error);
  }
}

async function reportFailure(error: unknown): Promise<void> {
  if (error instanceof CommanderError && error.exitCode === 0) return;
  const [{ describeError, InputError }, { sanitizeTerminalText }] = await Promise.all([
    import('../domain/errors.js'),
    import('../text/sanitize.js'),
  ]);
  const message = describeError(error);
  const isAlreadyPrinted = error instanceof CommanderError;
  if (!isAlreadyPrinted) printNote(`agent-action: ${sanitizeTerminalText(message)}`);
  if (process.argv.includes('--json')) printResult({ json: { status: 'failed', error: message }, text: message }, true);
  process.exitCode = isAlreadyPrinted || error instanceof InputError ? EXIT_CODES.usage : EXIT_CODES.failed;
}
