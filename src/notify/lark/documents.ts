import * as z from 'zod';
import { InputError } from '../../domain/errors.js';
import type { Iteration } from '../../domain/gate-report.js';
import { abbreviateSha, GATE_STATUS, truncateList } from '../../render/format.js';
import { getRedactor, redactDeep } from '../../text/redact.js';
import { stripControlCharacters } from '../../text/sanitize.js';
import { truncateLine } from '../../text/truncate.js';
import { hasLarkApp, type NotifySettings } from '../settings.js';
import { createIdempotencyKey, createLarkApi, type LarkApi } from './api.js';
import { type BlockInsertion, buildHeadedList, convertMarkdown } from './blocks.js';

const DOCUMENT_LINK =
  /https:\/\/(?:[a-z\d-]{1,63}\.){0,3}(?:larksuite\.com|feishu\.cn|larkoffice\.com)\/(docx|wiki)\/([a-z\d]{20,40})\b/i;
const SOURCE_SECTION = /^#{1,6} Lark document[ \t]*\r?\n\s*(.*)/gim;
const ITERATION_TITLE = 'Agent iteration';
/** A heading and list from `appendIteration`. Does not match text that users added below it. */
const ITERATION_SECTION = new RegExp(
  `^#+ ${ITERATION_TITLE} \\d+.*(?:\\n+[-*] (?:Gates|Score|Commit|Changed|Diagnosis|Summary|Next):.*)*`,
  'gm',
);
const FENCED_CODE = /(^ *```.*\n[\s\S]*?^ *```)/m;
const ESCAPED_PUNCTUATION = /\\([!-/:-@[-`{-~])/g;
const ENTITY = /&(amp|lt|gt|#34|#39);/g;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', '#34': '"', '#39': "'" };
const MAX_ITEM_CHARS = 1500;

const createResponseSchema = z.object({ document: z.object({ document_id: z.string() }) });
const metadataResponseSchema = z.object({ metas: z.tuple([z.object({ url: z.string() })]) });
const exportResponseSchema = z.object({ content: z.string() });
const wikiNodeSchema = z.object({ node: z.object({ obj_type: z.string(), obj_token: z.string() }) });

export interface LarkDocuments {
  /** Returns the new document's URL. */
  create(title: string, markdown: string): Promise<string>;
  /** The document's current Markdown, without the appended iterations. */
  read(url: string): Promise<string>;
  /** Appends a section without modifying existing blocks. */
  appendIteration(url: string, iteration: Iteration, summary?: string): Promise<void>;
}

/** The first link to a Lark or Feishu document. Only its id is used: requests go to the configured host. */
export function findLarkDocument(text: string): string | null {
  return DOCUMENT_LINK.exec(text)?.[0] ?? null;
}

/** Appends the section that names the document which receives the request's iterations. */
export function appendSourceSection(request: string, url: string): string {
  return `${request}\n## Lark document\n\n${url}\n`;
}

/** The link in the last section from `appendSourceSection`. A request without that section gets its first link. */
export function findIterationDocument(request: string): string | null {
  const sourceLinks = [...request.matchAll(SOURCE_SECTION)].flatMap(([, line = '']) => findLarkDocument(line) ?? []);
  return sourceLinks.at(-1) ?? findLarkDocument(request);
}

/** Null if no Lark app is configured. All text that it writes is redacted. */
export function createLarkDocuments(settings: NotifySettings): LarkDocuments | null {
  if (!hasLarkApp(settings.env)) return null;
  const api = createLarkApi(settings);
  const redactor = getRedactor(settings.env);
  return {
    create: (title, markdown) =>
      createDocument(api, settings.config.lark, redactor.redactAll(title), redactor.redactAll(markdown)),
    async read(url) {
      const query = `doc_token=${await resolveDocumentId(api, url)}&doc_type=docx&content_type=markdown`;
      const { content } = await api(`docs/v1/content?${query}`, exportResponseSchema);
      return `${unescapeExport(content).replace(ITERATION_SECTION, '').trim()}\n`;
    },
    async appendIteration(url, iteration, summary = '') {
      const heading = `${ITERATION_TITLE} ${iteration.number}: ${iteration.status}`;
      const fields = formatIterationFields(redactDeep(redactor, iteration), redactor.redactAll(summary));
      await insertBlocks(api, await resolveDocumentId(api, url), buildHeadedList(heading, fields));
    },
  };
}

async function createDocument(
  api: LarkApi,
  { folder: folderToken, chat_id: chatId }: NotifySettings['config']['lark'],
  title: string,
  markdown: string,
): Promise<string> {
  if (!folderToken && !chatId) {
    throw new InputError('Set lark.folder or lark.chat_id: without either, only the app could edit the document.');
  }
  if (!markdown.trim()) throw new InputError('The request is empty, so there is nothing to put in a Lark document.');
  // Converted first, so that rejected `markdown` does not leave an empty document.
  const blocks = await convertMarkdown(api, markdown);
  const { document } = await api('docx/v1/documents', createResponseSchema, {
    title: toPlainLine(title, 200),
    folder_token: folderToken,
  });
  const id = document.document_id;
  const [{ metas }] = await Promise.all([
    api('drive/v1/metas/batch_query', metadataResponseSchema, {
      request_docs: [{ doc_token: id, doc_type: 'docx' }],
      with_url: true,
    }),
    insertBlocks(api, id, blocks),
    chatId &&
      api(`drive/v1/permissions/${id}/members?type=docx`, z.unknown(), {
        member_type: 'openchat',
        member_id: chatId,
        type: 'chat',
        perm: 'edit',
      }),
  ]);
  return metas[0].url;
}

async function insertBlocks(api: LarkApi, id: string, blocks: BlockInsertion): Promise<void> {
  // A document's id is also the id of its root block.
  const query = `document_revision_id=-1&client_token=${createIdempotencyKey(id, blocks)}`;
  await api(`docx/v1/documents/${id}/blocks/${id}/descendant?${query}`, z.unknown(), blocks);
}

async function resolveDocumentId(api: LarkApi, url: string): Promise<string> {
  const [, kind, token] = DOCUMENT_LINK.exec(url) ?? [];
  if (!token) throw new InputError(`${toPlainLine(url, 200)} is not a link to a Lark or Feishu document.`);
  if (kind?.toLowerCase() === 'docx') return token;
  const { node } = await api(`wiki/v2/spaces/get_node?token=${token}`, wikiNodeSchema);
  if (node.obj_type !== 'docx') throw new InputError(`That wiki page is a ${node.obj_type}, not a document.`);
  return node.obj_token;
}

/** The export escapes for HTML and then for Markdown, even in a code span, where that would change a path or a command. */
function unescapeExport(markdown: string): string {
  const unescapeText = (text: string): string =>
    text.replace(ESCAPED_PUNCTUATION, '$1').replace(ENTITY, (entity, name) => ENTITIES[name] ?? entity);
  return markdown
    .split(FENCED_CODE)
    .map((part, index) => (index % 2 === 0 ? unescapeText(part) : part))
    .join('');
}

function formatIterationFields(iteration: Iteration, summary: string): string[] {
  const { gates, score, commit, changed_files, diagnosis, next_action } = iteration;
  const fields = {
    Summary: summary,
    Gates: gates.map((gate) => `${gate.name} ${GATE_STATUS[gate.status].label}`).join(', '),
    Score: score.toFixed(2),
    Commit: commit && abbreviateSha(commit),
    Changed: truncateList(changed_files, 20).join(', '),
    Diagnosis: diagnosis && `${diagnosis.category}: ${diagnosis.reason}`,
    Next: next_action,
  };
  return Object.entries(fields).flatMap(([name, value]) =>
    value ? toPlainLine(`${name}: ${value}`, MAX_ITEM_CHARS) : [],
  );
}

function toPlainLine(text: string, maxChars: number): string {
  return truncateLine(stripControlCharacters(text), maxChars);
}
