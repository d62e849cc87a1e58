import { findCredentials } from './credentials.js';

/** The kind of a secret that is recognized by its context, not by a vendor's format. */
export const CREDENTIAL_KIND = 'password or key';

interface SecretMatch {
  kind: string;
  index: number;
  length: number;
}

/**
 * Only formats with a distinctive prefix. Every quantifier is bounded, which prevents catastrophic backtracking.
 * A capture group marks the secret where the match also holds its context.
 */
const FORMATS: Record<string, RegExp> = {
  'GitHub token':
    /gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{60,255}|ghs_\d{1,20}_eyJ[\w-]{8,200}\.[\w-]{8,4000}\.[\w-]{16,2000}/,
  'GitLab token': /gl(?:pat|ptt|dt|rt|cbt|oas|agent)-[\w-]{20,2000}(?:\.[a-z0-9]{2}\.[a-z0-9]{9})?/,
  'Anthropic key': /sk-ant-[a-z]{2,8}\d\d-[\w-]{32,2000}/,
  'OpenAI key': /sk-(?:proj|svcacct|admin)-[\w-]{40,2000}|sk-[A-Za-z0-9]{48}\b|sk-or-v1-[0-9a-f]{64}/,
  'Google key': /AIza[\w-]{35}(?![\w-])|GOCSPX-[\w-]{28}|ya29\.[\w-]{50,2000}/,
  'AWS access key': /(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  'AWS secret key': /(?:aws_?)?secret_?access_?key["' ]{0,3}[:=]["' ]{0,3}([A-Z0-9/+]{40})(?![\w/+])/i,
  'Azure storage key': /AccountKey=([A-Za-z0-9/+]{86}==)/,
  'Slack token': /xox[abeprs]-\d{6,14}-[A-Za-z0-9-]{20,2000}|xapp-\d-[A-Z0-9]{8,14}-\d{8,14}-[a-f0-9]{32,2000}/,
  'Slack webhook':
    /hooks\.slack\.com\/(?:services|workflows|triggers)\/((?:[A-Z0-9]{8,20}\/){2,3}[A-Za-z0-9]{20,2000})/,
  'Lark webhook': /open\.(?:larksuite\.com|feishu\.cn)\/open-apis\/bot\/v2\/hook\/([0-9a-f-]{36})/,
  'Discord webhook': /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/([\w-]{60,2000})/,
  'Stripe key': /[sr]k_live_[A-Za-z0-9]{20,2000}|whsec_[A-Za-z0-9]{32,2000}/,
  'npm token': /npm_[A-Za-z0-9]{36}\b/,
  'PyPI token': /pypi-AgE[\w-]{50,2000}/,
  'RubyGems key': /rubygems_[a-f0-9]{48}/,
  'Docker Hub token': /dckr_[po]at_[\w-]{27,2000}/,
  'Hugging Face token': /hf_[A-Za-z0-9]{34}\b/,
  'SendGrid key': /SG\.[\w-]{22}\.[\w-]{43}/,
  'Shopify token': /shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}/,
  'DigitalOcean token': /do[opr]_v1_[a-f0-9]{64}/,
  'Vault token': /hv[sb]\.[\w-]{90,2000}/,
  'age key': /AGE-SECRET-KEY-1[A-Z0-9]{58}/,
};
const PATTERNS = Object.entries(FORMATS).map(([kind, format]) => ({
  kind,
  pattern: new RegExp(format, `dg${format.flags}`),
}));
/** A token starts a word, though an escape such as `\n`, `%3D` or a color code may come just before it. */
const TOKEN_BOUNDARY = /(?:^|[^A-Za-z0-9]|\\[nrt]|%[0-9A-F]{2}|\[[0-9;]*m)$/;

const KEY_BEGIN = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
/** Key material, after any armor headers and the quotes, escapes or diff markers around its lines. */
const KEY_MATERIAL = /^([\s\S]{0,200}?)([A-Za-z0-9+/]{60,})/;
/** If other text precedes it, as in code that tests for the header, the material must start as DER or OpenSSH does. */
const KEY_PREFIX = /^\+?n?(?:M[C-I]|b3BlbnNzaC)/;
const ONLY_WRAPPING = /^(?:[^A-Za-z]|(?<=\\)[rn])*$|DEK-Info:|Version:|Comment:/;
const KEY_REST = /^(?:[^A-Za-z0-9]{1,24}(?:[rn][^A-Za-z0-9]{1,24})?[A-Za-z0-9+/]{16,}={0,2})*/;
const KEY_END = /^[\s\S]{0,80}?-----END [A-Z0-9 ]{0,40}-----/;
/** The tail of truncated output may lack a key's header. */
const KEY_FOOTER = /-----END [A-Z0-9 ]{0,20}PRIVATE KEY-----/g;
const KEY_LINE = /^[A-Za-z0-9+/=]{4,76}$/;
const MIN_KEY_TAIL_CHARS = 64;
const MAX_KEY_CHARS = 16_384;

const PLACEHOLDER_WORD = /example|placeholder|redacted|changeme|your[_-]|x{6}|0{8}|\*{4}/i;
/** Published by their vendors for documentation and emulators; the start of each is enough. */
const DOCUMENTED_SAMPLES = ['16C7e42F292c6912E7710c838347Ae178B4a', 'Eby8vdM02xNOcqFlqUwJPLlmEtlCDXJ1OUzFT50uSRZ6'];
const MIN_DISTINCT_CHARS = 7;
const MIN_DISTINCT_PASSWORD_CHARS = 4;

/** Finds tokens, private keys and passwords, in order and without overlaps. Used by redaction and the policy checks. */
export function findSecrets(text: string): SecretMatch[] {
  const credentials = [...findCredentials(text)]
    .filter(({ index, length }) => !isPlaceholder(text.slice(index, index + length), MIN_DISTINCT_PASSWORD_CHARS))
    .map((credential) => ({ ...credential, kind: CREDENTIAL_KIND }));
  const matches = [...findTokens(text), ...findPrivateKeys(text), ...findKeyTails(text), ...credentials].sort(
    (a, b) => a.index - b.index,
  );
  const merged: SecretMatch[] = [];
  for (const secret of matches) {
    const previous = merged.at(-1);
    if (!previous || secret.index >= previous.index + previous.length) {
      merged.push(secret);
    } else if (previous.kind === CREDENTIAL_KIND || secret.kind === CREDENTIAL_KIND) {
      previous.length = Math.max(previous.length, secret.index + secret.length - previous.index);
      if (previous.kind === CREDENTIAL_KIND) previous.kind = secret.kind;
    }
  }
  return merged;
}

/** Decodes `bytes`. If they contain NUL, appends a copy without it, so that UTF-16 text is searchable too. */
export function decodeForSearch(bytes: Buffer): string {
  const text = bytes.toString().replaceAll('\r\n', '\n');
  return text.includes('\0') ? `${text}\n${text.replaceAll('\0', '')}` : text;
}

function* findTokens(text: string): Generator<SecretMatch> {
  for (const { kind, pattern } of PATTERNS) {
    for (const match of text.matchAll(pattern)) {
      if (!TOKEN_BOUNDARY.test(text.slice(Math.max(0, match.index - 16), match.index))) continue;
      const value = match[1] ?? match[0];
      if (!isPlaceholder(value)) yield { kind, index: match.indices?.[1]?.[0] ?? match.index, length: value.length };
    }
  }
}

function* findPrivateKeys(text: string): Generator<SecretMatch> {
  for (const begin of text.matchAll(KEY_BEGIN)) {
    const start = begin.index + begin[0].length;
    const body = text.slice(start, start + MAX_KEY_CHARS);
    const [prefix = '', gap = '', material = ''] = KEY_MATERIAL.exec(body) ?? [];
    if (gap.includes('-----END') || isPlaceholder(material)) continue;
    if (!ONLY_WRAPPING.test(gap) && !KEY_PREFIX.test(material)) continue;
    // The last line may be missing from truncated output, so the key ends where its material does.
    const materialEnd = prefix.length + (KEY_REST.exec(body.slice(prefix.length))?.[0].length ?? 0);
    const footer = KEY_END.exec(body.slice(materialEnd))?.[0] ?? '';
    yield { kind: 'private key', index: begin.index, length: begin[0].length + materialEnd + footer.length };
  }
}

function* findKeyTails(text: string): Generator<SecretMatch> {
  let previousEnd = 0;
  for (const footer of text.matchAll(KEY_FOOTER)) {
    const lines = text.slice(Math.max(previousEnd, footer.index - MAX_KEY_CHARS), footer.index).split('\n');
    const start = lines.findLastIndex((line, index) => index < lines.length - 1 && !KEY_LINE.test(line.trim())) + 1;
    const tail = lines.slice(start).join('\n');
    previousEnd = footer.index + footer[0].length;
    if (start === lines.length - 1 || tail.length < MIN_KEY_TAIL_CHARS || isPlaceholder(tail)) continue;
    yield { kind: 'private key', index: footer.index - tail.length, length: tail.length + footer[0].length };
  }
}

function isPlaceholder(value: string, minDistinctChars = MIN_DISTINCT_CHARS): boolean {
  return (
    PLACEHOLDER_WORD.test(value) ||
    new Set(value).size < minDistinctChars ||
    DOCUMENTED_SAMPLES.some((sample) => value.includes(sample))
  );
}
