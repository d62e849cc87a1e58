import type { Config } from '../../domain/config.js';
import { InputError } from '../../domain/errors.js';
import { READY_LABEL } from '../../domain/forge-entities.js';
import { LABELS } from '../../lifecycle/publish/labels.js';
import { quoteShellWord } from '../../process/shell-syntax.js';
import { MAX_BODY_CHARS } from '../../render/escape.js';
import { parseRequest } from '../../request/parser.js';
import { getRedactor } from '../../text/redact.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { truncateChars } from '../../text/truncate.js';
import { createDraftContext } from '../draft-context.js';
import { type ConfirmedDraft, confirmDraft, type DraftDestination } from '../drafts/confirm.js';
import { expandRequest } from '../drafts/expand.js';
import { type EditableDraft, loadDraft, requireLarkDocuments, saveDraft, splitTitle } from '../drafts/storage.js';
import { findCheckout, loadLocalConfig } from '../local-files.js';
import { assertNoSecret, assertWriteAccess, connectCliForge } from '../remote.js';
import { saveLastCreatedIssue } from '../sessions/last-created-issue.js';
import { type CommandOutput, type CommonOptions, EXIT_CODES, printNote } from '../terminal.js';

const MAX_TITLE_CHARS = 250;

export interface NewOptions extends CommonOptions {
  from?: string;
  yes: boolean;
  local: boolean;
  lark: boolean;
  model?: string;
  sandbox: boolean;
}

export async function runNewCommand(words: string[], options: NewOptions): Promise<CommandOutput> {
  const sentence = words.join(' ').trim();
  if (Boolean(sentence) === Boolean(options.from)) {
    throw new InputError(
      'Pass either a description, as in new "add a dark mode", or a draft with --from, but not both.',
    );
  }
  const { git, head } = await findCheckout(options.repo);
  const config = await loadLocalConfig(git.dir, { model: options.model });
  const destination: DraftDestination = options.local ? 'local' : 'issue';

  let draft: EditableDraft;
  if (options.from) {
    draft = loadDraft(options.from, config);
  } else {
    assertNoSecret(sentence);
    const lark = options.lark ? requireLarkDocuments(config) : null;
    const context = createDraftContext({ git, head, config }, getRedactor());
    draft = await saveDraft(git.dir, await expandRequest(context, sentence), lark);
  }

  const isTerminal = process.stdin.isTTY && process.stderr.isTTY;
  let confirmed: ConfirmedDraft | null = null;
  if (options.yes) confirmed = { markdown: await draft.read(), destination };
  else if (isTerminal) confirmed = await confirmDraft(draft, destination, assertValidRequest);
  if (!confirmed) return describeUnconfirmedDraft(draft, options, isTerminal);
  try {
    assertValidRequest(confirmed.markdown);
    if (confirmed.destination === 'issue') return await createRequestIssue(confirmed.markdown, git.dir, config);
    return await (await import('./run.js')).runRequestText(confirmed.markdown, options);
  } catch (error) {
    if (!options.from) printNote(`The draft is saved. To use it: ${formatConfirmCommand(draft, options)}`);
    throw error;
  }
}

function assertValidRequest(markdown: string): void {
  if (!markdown.trim()) throw new InputError('The request is empty. Describe the change that you want in it.');
  assertNoSecret(markdown);
  parseRequest(markdown);
}

async function describeUnconfirmedDraft(
  draft: EditableDraft,
  options: NewOptions,
  wasShown: boolean,
): Promise<CommandOutput> {
  const request = wasShown && !options.json ? '' : await draft.read();
  const command = formatConfirmCommand(draft, options);
  const advice = `Nothing has started. The draft is at ${draft.location}\nEdit it if you like, then confirm it with:\n  ${command}`;
  return {
    json: { status: 'draft', draft: draft.location, request, command },
    text: sanitizeTerminalText(`${request}\n${advice}`.trim()),
    exitCode: EXIT_CODES.question,
  };
}

function formatConfirmCommand({ location }: EditableDraft, { repo, local, sandbox, model }: NewOptions): string {
  const quoteIfNeeded = (text: string): string => (/^[\w./:-]+$/.test(text) ? text : quoteShellWord(text));
  const flags = [
    repo !== process.cwd() && `--repo ${quoteIfNeeded(repo)}`,
    local && '--local',
    !sandbox && '--no-sandbox',
    local && model && `--model ${quoteIfNeeded(model)}`,
  ];
  return ['agent-action new --yes --from', quoteIfNeeded(location), ...flags].filter(Boolean).join(' ');
}

async function createRequestIssue(markdown: string, repoDir: string, config: Config): Promise<CommandOutput> {
  const { title, body } = splitTitle(markdown);
  if (body.length > MAX_BODY_CHARS) {
    throw new InputError(
      `The request has ${body.length} characters, over the limit of ${MAX_BODY_CHARS} characters for an issue. Shorten it.`,
    );
  }
  const forge = await connectCliForge(repoDir);
  assertNoSecret(markdown);
  await assertWriteAccess(forge, await forge.getRepositoryInfo());
  await forge.ensureLabels(LABELS);
  const { number, url } = await forge.createIssue({
    title: truncateChars(title, MAX_TITLE_CHARS),
    body,
    labels: [READY_LABEL],
  });
  await saveLastCreatedIssue(repoDir, number);
  const projectHint = config.project.url ? ` It starts once it is on the board, ${config.project.url}` : '';
  return {
    json: { status: 'filed', id: number, url, title },
    text: sanitizeTerminalText(`Filed #${number}: ${url}${projectHint}\nFollow it with: agent-action wait ${number}`),
  };
}
