// Code shared by the fake model's wire formats.
import { createHash } from 'node:crypto';

type ServiceError = 'overloaded' | 'rate_limit' | 'quota' | 'bad_key' | 'unknown_model' | 'overflow' | 'invalid';

export interface Turn {
  text?: string;
  /** An input that is a string goes on the wire as it is, so it can be broken JSON. */
  calls?: { name: string; input }[];
  /** `dropped` breaks the connection in the middle of the reply, and `truncated` ends it there cleanly. */
  error?: ServiceError | 'dropped' | 'truncated';
  /** `cut_off`, `refused` or `malformed` in each provider's word for it, or a provider's own word. */
  stop?: string;
  /** Starts the reply and never ends it. */
  hang?: boolean;
  /** `input` leaves out `cached`. */
  usage?: { input?: number; cached?: number; output?: number };
  /** An error response to send as it is. */
  response?: [status: number, body: unknown];
  /** Server-sent events to send as they are. */
  events?: string[];
}

export interface HistoryMessage {
  role: 'user' | 'assistant';
  text?: string;
  results?: { name: string; text: string; ok: boolean }[];
  images?: { type: string; data: string }[];
}

export interface WireFormat {
  provider: string;
  path: RegExp;
  imageTypes: string[];
  /** `isValid` checks an API key, or an access token that was issued for this provider. */
  accepts(headers, isValid: (secret?: string) => boolean, signedRequest): boolean;
  /** The default is server-sent events. */
  stream?: { contentType: string; encodeEvent(event: string): Buffer };
  /** Throws InvalidRequestError for a request that the service would reject. */
  read(
    body,
    url: string,
    headers,
  ): { model: string; system: string; tools: { name: string; schema }[]; history: HistoryMessage[] };
  reply(reply, body, request): string[];
  error(kind: ServiceError, message?: string): [number, unknown];
}

export class InvalidRequestError extends Error {}

export function assertValidRequest(condition, message: string) {
  if (!condition) throw new InvalidRequestError(message);
}

export function assertKnownKeys(value, fields: string[]) {
  for (const field of Object.keys(value)) assertValidRequest(fields.includes(field), `Unknown field: ${field}`);
}

export const readBearer = (headers) => /^Bearer (.+)$/.exec(headers.authorization ?? '')?.[1];

export function parseDataUrl(url: string) {
  const [, type, data] = /^data:([^;]+);base64,(.*)$/.exec(url) ?? [];
  return { type, data };
}

export function assertToolResults(callIds: string[], resultIds: string[]) {
  assertValidRequest(callIds.join() === resultIds.join(), `Tool calls [${callIds}] were answered with [${resultIds}].`);
}

/** Binds a reply to all that came before it. Cache marks may move. */
export function signPrefix(...prefix) {
  const canonical = JSON.stringify(prefix, (key, value) => (key === 'cache_control' ? undefined : value));
  return createHash('sha256').update(canonical).digest('base64').slice(0, 12);
}

export const formatEvent = (data, name?: string) =>
  `${name ? `event: ${name}\n` : ''}data: ${JSON.stringify(data)}\n\n`;

export function splitInHalf(text: string) {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)];
}

const MAGIC = { 'image/png': '\x89PNG', 'image/jpeg': '\xff\xd8\xff', 'image/gif': 'GIF8', 'image/webp': 'RIFF' };

export function checkImage({ type, data }, accepted: string[]) {
  assertValidRequest(accepted.includes(type), `Unsupported image type: ${type}`);
  const bytes = Buffer.from(data, 'base64').toString('latin1');
  assertValidRequest(bytes.startsWith(MAGIC[type]), `The image does not match its media type ${type}.`);
}

/** The part of JSON Schema that all three services take. */
const KEYWORDS = [
  ...['type', 'description', 'title', 'enum', 'format', 'anyOf'],
  ...['properties', 'required', 'additionalProperties', 'items', 'minItems', 'maxItems', 'minimum', 'maximum'],
];

function checkSchema(schema) {
  assertKnownKeys(schema, KEYWORDS);
  assertValidRequest(schema.type !== 'array' || schema.items, 'An array schema needs items.');
  const inner = [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), schema.items];
  for (const child of [...inner, schema.additionalProperties]) if (typeof child === 'object') checkSchema(child);
}

export function checkTool({ name, schema }) {
  assertValidRequest(/^[\w-]{1,64}$/.test(name), `Invalid tool name: ${name}`);
  assertValidRequest(schema?.type === 'object', `The schema of ${name} must be an object.`);
  checkSchema(schema);
}
