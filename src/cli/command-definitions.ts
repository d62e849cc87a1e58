import type { Command } from 'commander';
import type { EvalOptions } from './commands/eval.js';
import type { NewOptions } from './commands/new.js';
import type { WaitOptions } from './commands/wait.js';
import { defineCommand, parseCount, parseDollars, parseSeconds, parseShard } from './define-command.js';

export const MODEL_OPTION = ['--model <provider:id>', 'the model, such as anthropic:claude-sonnet-5-5'] as const;
const ID_HELP = '\nThe id is the number or URL of an issue or its pull request. It defaults to the active task.';

export function defineSetupCommands(program: Command): void {
  defineCommand<{ force: boolean; keyless: boolean; model?: string }>(
    program,
    'init',
    'write the workflow, settings and issue form',
    'init',
    async (_, options) => (await import('./commands/init.js')).runInitCommand(options),
  )
    .option(...MODEL_OPTION)
    .option('--keyless', "sign in to the model's provider with the job's OIDC token", false)
    .option('--force', 'replace a workflow or form that is already there', false);
  defineCommand<{ gates: boolean; sandbox: boolean }>(
    program,
    'doctor',
    'check the setup and print the fix for each problem',
    'doctor --no-gates',
    async (_, options) => (await import('./commands/doctor.js')).runDoctorCommand(options),
  )
    .option('--no-gates', 'do not install the project or run its gates')
    .option('--no-sandbox', 'run the gates with your own permissions');
  defineCommand<{ force: boolean; model?: string }>(
    program,
    'guides [focus...]',
    "draft guides from the repository's own code",
    'guides src/routes',
    async (focus, options) => (await import('./commands/guides.js')).runGuidesCommand(focus, options),
  )
    .option(...MODEL_OPTION)
    .option('--force', 'replace a guide of the same name', false);
}

export function defineTaskCommands(program: Command): void {
  defineCommand<NewOptions>(
    program,
    'new [sentence...]',
    'draft a request, then file it or run it here',
    'new "let people export their data as CSV"',
    async (words, options) => (await import('./commands/new.js')).runNewCommand(words, options),
  )
    .option('-y, --yes', 'do not ask first; without this or a terminal, it saves the draft and exits 10', false)
    .option('--from <draft>', 'use this file or Lark document instead of drafting')
    .option('--lark', 'put the draft in a Lark document', false)
    .option('--local', 'run it on this machine instead of filing an issue', false)
    .option(...MODEL_OPTION)
    .option('--no-sandbox', "in a local run, run the model's commands with your own permissions");
  defineSessionCommands(program);
  defineCommand<{ all: boolean; limit: number }>(
    program,
    'ls',
    'list the active task and the queue',
    'ls --all',
    async (_, options) => (await import('./commands/ls.js')).runListCommand(options),
  )
    .option('--all', 'also list finished tasks', false)
    .option('--limit <count>', 'the maximum number of queued or finished tasks to list', parseCount, 30);
  defineCommand<{ markdown: boolean; days?: number }>(
    program,
    'report',
    'summarize merge rate, time, rounds and cost',
    'report --days 30 --markdown',
    async (_, options) => (await import('./commands/report.js')).runReportCommand(options),
  )
    .option('--markdown', 'print Markdown with a chart', false)
    .option('--days <count>', 'only tasks that finished in the last days', parseCount);
}

function defineSessionCommands(program: Command): void {
  defineCommand<WaitOptions>(
    program,
    'wait [id]',
    'wait until a task is done or has a question',
    'wait 42 --timeout 1h',
    async ([id], options) => (await import('./commands/wait.js')).runWaitCommand(id, options),
  )
    .option('--timeout <time>', 'exit after this long, such as 90 (seconds), 15m or 2h', parseSeconds)
    .option('--stall-timeout <time>', 'exit once nothing has changed for this long', parseSeconds)
    .option('--interval <time>', 'the initial polling interval; it grows while nothing changes', parseSeconds, 5)
    .addHelpText('after', `${ID_HELP}\nExit codes: 0 done, 1 abandoned, 10 a question waits, 124 timed out.`);
  defineCommand(
    program,
    'send <message...>',
    'answer or instruct the agent',
    'send 42 "use the existing parser"',
    async (words, options) => (await import('./commands/send.js')).runSendCommand(words, options),
  )
    .usage('[options] [id] <message...>')
    .addHelpText('after', `${ID_HELP}\nThe message may be a command such as "/agent retry", or - to read stdin.`);
  defineCommand(program, 'status [id]', 'show the status of a task', 'status 42 --json', async ([id], options) =>
    (await import('./commands/status.js')).runStatusCommand(id, options),
  ).addHelpText('after', ID_HELP);
  defineCommand<{ lines: number }>(
    program,
    'capture [id]',
    "show a task's checklist, history and comments",
    'capture 42 --lines 50',
    async ([id], options) => (await import('./commands/capture.js')).runCaptureCommand(id, options),
  )
    .option('--lines <count>', 'the number of history entries to show', parseCount, 20)
    .addHelpText('after', ID_HELP);
}

export function defineEvalCommand(program: Command): Command {
  return defineCommand<EvalOptions>(
    program,
    'eval [commits...]',
    "replay the repository's merged fixes and score the results",
    'eval --last 10 --budget 30',
    async (commits, options) => (await import('./commands/eval.js')).runEvalCommand(commits, options),
  )
    .option('--last <count>', 'replay this many recent commits that change source and tests (default: 5)', parseCount)
    .option(...MODEL_OPTION)
    .option('--reference', 'write the merged change instead of calling a model', false)
    .option('--tests-only', 'with --reference: write only its tests, which must not end verified', false)
    .option('--budget <usd>', 'the limit for all cases together', parseDollars, 20)
    .option('--resume', 'keep the results and the spend of the last evaluation', false)
    .option('--shard <i/n>', 'run every nth case, starting at the ith', parseShard)
    .option('--markdown', 'print Markdown', false)
    .option('--no-sandbox', "run the model's commands with your own permissions");
}
