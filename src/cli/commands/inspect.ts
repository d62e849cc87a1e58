import { realpathSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { stringify } from 'yaml';
import * as z from 'zod';
import { rankFiles } from '../../context/ranking/rank-files.js';
import { describeZodIssue, getErrorMessage, InputError } from '../../domain/errors.js';
import { type Discovery, discoverGates } from '../../gates/discovery/discover.js';
import { captureWorktree } from '../../git/worktree.js';
import { evaluatePolicy } from '../../policy/evaluate.js';
import { parseRequest } from '../../request/parser.js';
import { classifyReviewComment } from '../../review/classify.js';
import { createRedactor } from '../../text/redact.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { takeFirstChars } from '../../text/truncate.js';
import { findCheckout, findRepositoryRoot, loadLocalConfig, readTextFile } from '../local-files.js';
import { toGateCommandsJson, toGatePlanJson, toPolicyJson, toRequestJson } from '../public-json.js';
import { type CommandOutput, type CommonOptions, formatColumns, printNote } from '../terminal.js';

const MAX_COMMAND_CHARS = 70;

export async function inspectRequest(file: string): Promise<CommandOutput> {
  const fields = toRequestJson(parseRequest(await readTextFile(file)));
  const nonEmptyFields = Object.entries(fields).filter(
    ([, value]) => value !== null && !/^(\[]|{})$/.test(JSON.stringify(value)),
  );
  return { json: fields, text: sanitizeTerminalText(stringify(Object.fromEntries(nonEmptyFields))).trimEnd() };
}

export async function inspectGates({ repo }: CommonOptions): Promise<CommandOutput> {
  const { git, head } = await findCheckout(repo);
  const discovery = await discoverGates({ git, commit: head, config: await loadLocalConfig(git.dir) });
  if (realpathSync(repo) !== git.dir)
    printNote(`Note: these are the gates of all of ${git.dir}. Set project_root to choose the main project.`);
  return {
    json: { ...toGateCommandsJson(discovery.commands), plan: toGatePlanJson(discovery) },
    text: renderGatePlan(discovery),
  };
}

function renderGatePlan({ commands, installs, gates, deferredGates, omittedChecks }: Discovery): string {
  const toCell = (text: string): string =>
    sanitizeTerminalText(text)
      .trim()
      .replace(/\s*\n\s*/g, '; ');
  const allGates = [...installs, ...gates, ...deferredGates];
  const gateRows = allGates.map(({ id, command, directory, source }) => [
    id,
    directory === '.' ? command : `cd ${directory} && ${command}`,
    source,
  ]);
  const unusedRows = Object.entries(commands)
    .filter(([kind]) => !allGates.some(({ name }) => name === kind))
    .map(([kind, entry]) => [kind, entry ? 'part of another gate' : 'skipped', '']);
  const omittedRows = omittedChecks.map(({ command, source, reason }) => [
    takeFirstChars(command, MAX_COMMAND_CHARS),
    reason,
    source,
  ]);
  const renderTable = (header: string[], rows: string[][]): string =>
    formatColumns(
      header,
      rows.map((row) => row.map(toCell)),
    );
  const gateTable = renderTable(['GATE', 'COMMAND', 'FROM'], [...gateRows, ...unusedRows]);
  return omittedRows.length > 0
    ? `${gateTable}\n\n${renderTable(['LEFT OUT', 'BECAUSE', 'FROM'], omittedRows)}`
    : gateTable;
}

export async function inspectDiff(options: CommonOptions & { base: string; request?: string }): Promise<CommandOutput> {
  const { git, head } = await findCheckout(options.repo);
  const base = await git.tryRun(['rev-parse', '--verify', '--end-of-options', `${options.base}^{commit}`]);
  if (base.exitCode !== 0) throw new InputError(`--base ${options.base} names no commit in ${git.dir}.`);
  const { tree, filtered, failed } = await captureWorktree(git, { commits: [head, base.stdout.trim()] });
  const { violations, mentions } = await evaluatePolicy({
    git,
    base: base.stdout.trim(),
    tree,
    request: options.request ? parseRequest(await readTextFile(options.request)) : undefined,
    containsKnownSecret: createRedactor(process.env).containsKnownSecret,
  });
  mentions.push(...[...filtered, ...failed].map(({ path, reason }) => `${path}: Not checked. ${reason}`));
  const rows = violations.map(({ kind, path, reason }) => [kind, path, reason]);
  const verdict = rows.length > 0 ? formatColumns(['RED LINE', 'PATH', 'REASON'], rows) : 'No red line is crossed.';
  return {
    json: toPolicyJson(violations, mentions),
    text: [verdict, ...mentions.map((line) => `Mention: ${sanitizeTerminalText(line)}`)].join('\n'),
  };
}

export async function inspectContext(file: string, { repo }: CommonOptions): Promise<CommandOutput> {
  const { text } = parseRequest(await readTextFile(file));
  const { git, head } = await findCheckout(repo);
  const files = await rankFiles({ git, commit: head, text });
  return { json: { files }, text: sanitizeTerminalText(files.join('\n')) };
}

const commentSchema = z.object({
  login: z.string(),
  kind: z.enum(['issue_comment', 'review', 'review_comment']),
  review_state: z.string().nullish(),
  body: z
    .string()
    .nullable()
    .transform((body) => body ?? ''),
});

export async function inspectReview({ repo }: CommonOptions): Promise<CommandOutput> {
  const { review } = await loadLocalConfig(findRepositoryRoot(repo));
  const lines = (await text(process.stdin)).split(/\r\n?|\n/);
  const comments = lines.flatMap((line, index) => (line.trim() ? parseCommentLine(line, index + 1) : []));
  const verdicts = comments.map((comment) => {
    const { verdict, reason } = classifyReviewComment(comment, review);
    return { login: comment.login, verdict, reason };
  });
  return { json: verdicts, text: formatColumns(['LOGIN', 'VERDICT', 'REASON'], verdicts.map(Object.values)) };
}

function parseCommentLine(line: string, lineNumber: number): z.output<typeof commentSchema> {
  try {
    return commentSchema.parse(JSON.parse(line));
  } catch (error) {
    const cause = error instanceof z.ZodError ? error.issues.map(describeZodIssue).join('; ') : getErrorMessage(error);
    throw new InputError(`Line ${lineNumber} is not a JSON object with login, kind and body: ${cause}`);
  }
}
