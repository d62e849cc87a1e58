import { text } from 'node:stream/consumers';
import { lexer } from 'marked';
import * as z from 'zod';
import { listenOnLoopback } from '../support/loopback.js';

const APP = { app_id: 'cli_stand_in', app_secret: 'dummy-lark-secret' };
const TOKEN = 't-loopback';
const CHAT = 'oc_stand_in';
const FOLDER_TOKEN = 'fld_stand_in';
const HEADINGS = Object.fromEntries([1, 2, 3, 4, 5, 6].map((depth) => [`heading${depth}`, depth + 2]));
const BLOCK_TYPES = { text: 2, ...HEADINGS, bullet: 12, code: 14, image: 27, table: 31 };

class Refusal extends Error {
  constructor(code, message, status = 400) {
    super(message);
    Object.assign(this, { code, status });
  }
}

/**
 * The parts of Lark's Open API that the product uses, with the request shapes of Lark's own SDK.
 * Push `{status, body, headers}` or `'hang'` onto `faults` to fail the next request after sign-in.
 */
export async function startLark() {
  const lark = { messages: [], documents: new Map(), wiki: new Map(), faults: [], requests: [], seen: new Set() };
  const server = await listenOnLoopback(async (request, response) => {
    const result = handleRequest(lark, request, await text(request));
    if (result === 'hang') return;
    response
      .writeHead(result.status, { 'content-type': 'application/json', ...result.headers })
      .end(JSON.stringify(result.body));
  });
  const url = server.url;
  const findDocument = (link) => lark.documents.get(link.split('/').at(-1));
  return Object.assign(lark, {
    url,
    chatId: CHAT,
    folder: FOLDER_TOKEN,
    env: { LARK_APP_ID: APP.app_id, LARK_APP_SECRET: APP.app_secret, LARK_BASE_URL: url },
    documentAt: findDocument,
    /** Appends text to a document, as a user would. */
    type: (link, markdown) => findDocument(link).blocks.push(...toBlocks(markdown)),
    close: server.close,
  });
}

function handleRequest(lark, request, raw) {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const route = `${request.method} ${pathname.replace('/open-apis/', '')}`;
  lark.requests.push(route);
  try {
    if (raw && !request.headers['content-type']?.startsWith('application/json')) throw new Refusal(9499, 'Bad Request');
    const body = raw ? JSON.parse(raw) : undefined;
    if (route === 'POST auth/v3/tenant_access_token/internal') return { status: 200, body: signIn(body) };
    if (lark.faults.length > 0) return lark.faults.shift();
    if (request.headers.authorization !== `Bearer ${TOKEN}`) throw new Refusal(99991663, 'Invalid access token');
    const [pattern, handle] = ROUTES.find(([candidate]) => candidate.test(route)) ?? [];
    if (!handle) throw new Refusal(404, '404 page not found', 404);
    const data = handle(lark, { body, query: Object.fromEntries(searchParams), id: pattern.exec(route)[1] });
    return { status: 200, body: { code: 0, msg: 'success', data } };
  } catch (error) {
    const { code, status } = error instanceof Refusal ? error : { code: 99992402, status: 400 };
    return { status, body: { code, msg: error.message } };
  }
}

/** A wrong secret is answered with HTTP 200. */
function signIn(body) {
  if (body.app_id !== APP.app_id || body.app_secret !== APP.app_secret)
    return { code: 10014, msg: 'app secret invalid' };
  return { code: 0, msg: 'ok', tenant_access_token: TOKEN, expire: 7200 };
}

const ROUTES = [
  [/^POST im\/v1\/messages$/, sendMessage],
  [/^POST docx\/v1\/documents$/, createDocument],
  [/^POST docx\/v1\/documents\/blocks\/convert$/, convertMarkdown],
  [/^POST docx\/v1\/documents\/(\w+)\/blocks\/\1\/descendant$/, insertBlocks],
  [/^POST drive\/v1\/metas\/batch_query$/, describeDocuments],
  [/^POST drive\/v1\/permissions\/(\w+)\/members$/, addMember],
  [/^GET docs\/v1\/content$/, exportMarkdown],
  [/^GET wiki\/v2\/spaces\/get_node$/, (lark, { query }) => ({ node: findById(lark.wiki, query.token) })],
];

const postElement = z.union([
  z.strictObject({ tag: z.literal('text'), text: z.string().min(1) }),
  z.strictObject({ tag: z.literal('a'), text: z.string(), href: z.url() }),
]);
const post = z.partialRecord(
  z.enum(['zh_cn', 'en_us']),
  z.strictObject({ title: z.string(), content: z.array(z.array(postElement)).min(1) }),
);

function sendMessage(lark, { body, query }) {
  z.strictObject({ receive_id_type: z.literal('chat_id') }).parse(query);
  z.strictObject({
    receive_id: z.string(),
    msg_type: z.literal('post'),
    content: z.string(),
    uuid: z.string().max(50).optional(),
  }).parse(body);
  if (body.receive_id !== CHAT) throw new Refusal(230002, 'Bot/User can NOT be out of the chat.');
  if (Buffer.byteLength(body.content) > 30 * 1024) throw new Refusal(230025, 'The message content reaches its limit.');
  const [message] = Object.values(post.parse(JSON.parse(body.content)));
  if (isNew(lark, body.uuid)) lark.messages.push(message);
  return { message_id: `om_${lark.messages.length}` };
}

function createDocument(lark, { body }) {
  z.strictObject({ title: z.string().min(1).max(800).optional(), folder_token: z.string().optional() }).parse(body);
  if (body.folder_token && body.folder_token !== FOLDER_TOKEN) throw new Refusal(1770040, 'no folder permission', 403);
  const id = `doxcn${String(lark.documents.size + 1).padStart(22, '0')}`;
  lark.documents.set(id, { title: body.title, folder: body.folder_token, blocks: [], editors: [] });
  return { document: { document_id: id, revision_id: 1, title: body.title } };
}

function convertMarkdown(_, { body }) {
  z.strictObject({ content_type: z.literal('markdown'), content: z.string().min(1) }).parse(body);
  const blocks = toBlocks(body.content);
  // Only the list of ids is in the document's order.
  return { first_level_block_ids: blocks.map((block) => block.block_id), blocks: blocks.toReversed() };
}

function insertBlocks(lark, { body, query, id }) {
  z.strictObject({ document_revision_id: z.literal('-1').optional(), client_token: z.uuid().optional() }).parse(query);
  z.strictObject({
    children_id: z.array(z.string()).min(1).max(1000),
    descendants: z.array(z.looseObject({ block_id: z.string(), block_type: z.int() })).max(1000),
    index: z.literal(-1).optional(),
  }).parse(body);
  const document = findById(lark.documents, id);
  const blocks = body.children_id.map((child) => body.descendants.find((block) => block.block_id === child));
  const isValidBlock = (block) =>
    block?.[getBlockKind(block)] && !block.table?.property.merge_info && !block.table?.cells && !('parent_id' in block);
  if (!blocks.every(isValidBlock)) throw new Refusal(1770001, 'invalid param');
  if (isNew(lark, query.client_token)) document.blocks.push(...blocks);
  return { children: blocks };
}

function describeDocuments(lark, { body }) {
  const expected = z.array(z.strictObject({ doc_token: z.string(), doc_type: z.literal('docx') }));
  const metas = expected.parse(body.request_docs).map(({ doc_token }) => ({
    doc_token,
    title: findById(lark.documents, doc_token).title,
    url: body.with_url ? `https://example.larksuite.com/docx/${doc_token}` : '',
  }));
  return { metas };
}

function addMember(lark, { body, query, id }) {
  z.strictObject({ type: z.literal('docx') }).parse(query);
  z.strictObject({
    member_type: z.literal('openchat'),
    member_id: z.literal(CHAT),
    perm: z.enum(['view', 'edit', 'full_access']),
    type: z.literal('chat').optional(),
  }).parse(body);
  if (body.perm !== 'view') findById(lark.documents, id).editors.push(body.member_id);
  return { member: body };
}

function exportMarkdown(lark, { query }) {
  z.strictObject({ doc_token: z.string(), doc_type: z.literal('docx'), content_type: z.literal('markdown') }).parse(
    query,
  );
  const { title, blocks } = findById(lark.documents, query.doc_token);
  return { content: `${[`# ${escapeMarkdown(title)}`, ...blocks.map(toMarkdown)].join('\n\n')}\n` };
}

function findById(items, id) {
  if (!items.has(id)) throw new Refusal(1770002, 'not found', 404);
  return items.get(id);
}

function isNew(lark, key) {
  return key === undefined || (!lark.seen.has(key) && Boolean(lark.seen.add(key)));
}

function getBlockKind(block) {
  return Object.keys(BLOCK_TYPES).find((kind) => BLOCK_TYPES[kind] === block.block_type);
}

function toBlocks(markdown) {
  const parts = lexer(markdown).flatMap((token) => {
    const toTextRun = (content) => ({ elements: [{ text_run: { content } }] });
    if (token.type === 'space') return [];
    if (token.type === 'list') return token.items.map((item) => ['bullet', toTextRun(item.text)]);
    if (token.type === 'table')
      return [['table', { cells: [], property: { merge_info: [{ row_span: 1, col_span: 1 }] } }]];
    if (token.tokens?.[0]?.type === 'image') return [['image', {}]];
    const kind = { heading: `heading${token.depth}`, code: 'code' }[token.type] ?? 'text';
    return [[kind, toTextRun(token.text ?? '')]];
  });
  return parts.map(([kind, content], index) => ({
    block_id: `b${index}`,
    parent_id: '',
    block_type: BLOCK_TYPES[kind],
    [kind]: content,
  }));
}

function toMarkdown(block) {
  const kind = getBlockKind(block);
  const content = (block[kind].elements ?? []).map((element) => element.text_run.content).join('');
  if (kind === 'code') return `\`\`\`\n${content}\n\`\`\``;
  const prefix = kind in HEADINGS ? `${'#'.repeat(block.block_type - 2)} ` : '';
  return (kind === 'bullet' ? '- ' : prefix) + escapeMarkdown(content);
}

/** The export escapes for HTML first and for Markdown second. */
function escapeMarkdown(content) {
  const entities = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&#34;', "'": '&#39;' };
  return content.replace(/[&<>"']/g, (character) => entities[character]).replace(/[&#*_[\]().+!-]/g, '\\$&');
}
