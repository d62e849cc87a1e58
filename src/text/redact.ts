import { findSecrets } from './secrets.js';

export const MASK = '[REDACTED]';
/** Masking a shorter value would corrupt ordinary text. */
const MIN_SECRET_CHARS = 8;
const MAX_CACHED_CHARS = 1000;
const MAX_CACHE_ENTRIES = 10_000;
const SECRET_NAME =
  /(?:token|secret|passw(?:or)?d|passphrase|credentials?|api_?key|(?:^|[_-])(?:key|pat|pass|auth|dsn)|webhook(?:[_-]url)?)(?:$|[_-])/i;
/** Names of variables that contain a secret's location or type, not its value. */
const SECRET_METADATA_NAME =
  /^GIT_CONFIG_KEY_|[_-](?:file|path|dir|sock|name|user(?:name)?|type|mode|provider|request_url)$/i;
/** `POSTGRES_PASSWORD: postgres` is not a secret, and masking that word would corrupt the code that the model reads. */
const PLAIN_WORD = /^(?:[a-z]{1,12}|[A-Z]{1,12})$/;
/** The password in a URL, or a user name long enough to be a token. */
const URL_CREDENTIAL = /\/\/(?:[^\s/:@]*:([^\s/@]+)|([^\s/:@]{16,}):?)@/g;
const URL_OR_PATH = /^(?:[\w+]+:\/\/|\/[a-z]+\/|[a-z0-9.-]+\.[a-z]{2,}(?:\/|$))/;
/** Identifies the agent's comments, so it survives even a secret that is a substring of it. */
const MARKER_PREFIX = '<!-- agent-action:';

const redactors = new WeakMap<NodeJS.ProcessEnv, Redactor>();

export interface Redactor {
  /** Masks the secret values that this run holds, and their encodings. For prompts, which must retain sample tokens. */
  redactKnown(text: string): string;
  /** Also masks the tokens, private keys and passwords that `findSecrets` detects. For text that is stored or published. */
  redactAll(text: string): string;
  /** The substrings of `text` that `redactAll` masks. */
  list(text: string): string[];
  addSecret(value: string): void;
  containsKnownSecret(text: string): boolean;
}

/** Whether the name or the value of a variable indicates a secret. */
export function isSecretVariable(name: string, value: string): boolean {
  const hasSecretName = SECRET_NAME.test(name) && !SECRET_METADATA_NAME.test(name);
  return hasSecretName || value.search(URL_CREDENTIAL) >= 0 || findSecrets(value).length > 0;
}

/** The secrets in an environment. `extraNames` hold secrets too, unless the value is a URL or a path. */
export function listSecretValues(env: NodeJS.ProcessEnv, extraNames: string[]): string[] {
  const values = Object.entries(env).flatMap(([name, value = '']) => {
    const hasSecretName = SECRET_NAME.test(name) || (extraNames.includes(name) && !URL_OR_PATH.test(value));
    return [
      ...(hasSecretName && !SECRET_METADATA_NAME.test(name) ? [value] : []),
      ...Array.from(value.matchAll(URL_CREDENTIAL), (match) => match[1] ?? match[2] ?? ''),
      ...listDetected(value),
    ];
  });
  return values.filter((value) => value.length >= MIN_SECRET_CHARS && !PLAIN_WORD.test(value));
}

/** The redactor that all users of `env` share, so every output boundary knows a token that is acquired during the run. */
export function getRedactor(env: NodeJS.ProcessEnv = process.env): Redactor {
  const redactor = redactors.get(env) ?? createRedactor(env);
  redactors.set(env, redactor);
  return redactor;
}

export function createRedactor(env: NodeJS.ProcessEnv, extraNames: string[] = []): Redactor {
  let encodings: string[] = [];
  // Each save redacts every string of the state and the event log again.
  const maskedByText = new Map<string, string>();
  const addSecret = (value: string) => {
    maskedByText.clear();
    encodings = [...new Set([...encodings, ...listSecretEncodings(value)])].sort((a, b) => b.length - a.length);
  };
  const redactKnown = (text: string) => encodings.reduce((masked, encoding) => masked.replaceAll(encoding, MASK), text);

  for (const secret of listSecretValues(env, extraNames)) addSecret(secret);
  return {
    addSecret,
    redactKnown,
    redactAll(text) {
      const masked =
        maskedByText.get(text) ?? maskTokens(text.split(MARKER_PREFIX).map(redactKnown).join(MARKER_PREFIX));
      if (text.length <= MAX_CACHED_CHARS && maskedByText.size < MAX_CACHE_ENTRIES) maskedByText.set(text, masked);
      return masked;
    },
    list: (text) => [...encodings.filter((encoding) => text.includes(encoding)), ...listDetected(text)],
    containsKnownSecret: (text) => encodings.some((encoding) => text.includes(encoding)),
  };
}

/** A copy of plain data with every string redacted. As in JSON, it omits undefined properties and applies `toJSON`. */
export function redactDeep<T>(redactor: Redactor, value: T): T {
  if (typeof value === 'string') return redactor.redactAll(value) as T;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => redactDeep(redactor, item)) as T;
  if ('toJSON' in value && typeof value.toJSON === 'function') return redactDeep(redactor, value.toJSON());
  const copy = { ...value } as Record<string, unknown>;
  for (const key in copy) {
    if (copy[key] === undefined) delete copy[key];
    else copy[key] = redactDeep(redactor, copy[key]);
  }
  return copy as T;
}

/** `secret` in its plain, URL, JSON, hex and base64 encodings. */
export function listSecretEncodings(secret: string): string[] {
  const value = secret.trim();
  if (value.length < MIN_SECRET_CHARS) return [];
  const bytes = Buffer.from(value);
  const base64 = [bytes.toString('base64'), ...[0, 1, 2].map((offset) => getAlignedBase64(bytes, offset))];
  // A private key is often printed a line at a time, or indented.
  const keyLines = value.split(/\r?\n|\\n/).filter((line) => /^[\w+/=-]{40,}$/.test(line));
  return [
    value,
    encodeURIComponent(bytes.toString()),
    JSON.stringify(value).slice(1, -1),
    bytes.toString('hex'),
    ...base64,
    ...base64.map((encoding) => encoding.replaceAll('+', '-').replaceAll('/', '_')),
    ...keyLines,
  ];
}

/** The base64 characters that depend on `bytes` alone when `offset` other bytes come first, as in `user:token`. */
function getAlignedBase64(bytes: Buffer, offset: number): string {
  const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
  return encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3));
}

function listDetected(text: string): string[] {
  return findSecrets(text).map(({ index, length }) => text.slice(index, index + length));
}

function maskTokens(text: string): string {
  let masked = '';
  let offset = 0;
  for (const { index, length } of findSecrets(text)) {
    masked += text.slice(offset, index) + MASK;
    offset = index + length;
  }
  return masked + text.slice(offset);
}
