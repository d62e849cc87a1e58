import { createHash, generateKeyPairSync } from 'node:crypto';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createRedactor } from '../../../src/text/redact.js';
import { findSecrets } from '../../../src/text/secrets.js';

const RANDOM_CHARS = [1, 2, 3]
  .map((n) => createHash('sha512').update(String(n)).digest('base64').replace(/\W/g, ''))
  .join('');
const getRandomChars = (length) => RANDOM_CHARS.slice(0, length);
const listSecrets = (text) =>
  findSecrets(text).map(({ kind, index, length }) => [kind, text.slice(index, index + length)]);
const generatePem = (type, options) =>
  generateKeyPairSync(type, options).privateKey.export({ type: 'pkcs8', format: 'pem' }).trim();
const SECRET = `s3cr/et+${getRandomChars(12)}&"?`;

test.each([
  ['GitHub token', `ghp_${getRandomChars(36)}`],
  ['GitHub token', `github_pat_${getRandomChars(22)}_${getRandomChars(59)}`],
  [
    'GitHub token',
    `ghs_123456_eyJ${getRandomChars(30)}.eyJ${getRandomChars(90)}.${getRandomChars(40)}-_${getRandomChars(40)}`,
  ],
  ['GitLab token', `glpat-${getRandomChars(20)}`],
  ['Anthropic key', `sk-ant-api03-${getRandomChars(93)}AA`],
  ['OpenAI key', `sk-proj-${getRandomChars(120)}`],
  ['Google key', `AIza${getRandomChars(35)}`],
  ['AWS access key', `AKIA${getRandomChars(16).toUpperCase()}`],
  ['Slack token', `xoxb-${'2847561930'}-${'9384756102'}-${getRandomChars(24)}`],
  ['Stripe key', `sk_live_${getRandomChars(24)}`],
  ['npm token', `npm_${getRandomChars(36)}`],
])('finds exactly the %s', (kind, token) => {
  for (const text of [token, `key = "${token}";`, `{"log":"a\\n${token}\\n"}`, `?next=a%3D${token}&b`]) {
    expect(listSecrets(text)).toEqual([[kind, token]]);
  }
});

test('finds only the secret part of a setting or a URL', () => {
  expect(listSecrets(`aws_secret_access_key = ${getRandomChars(40)}`)).toEqual([
    ['AWS secret key', getRandomChars(40)],
  ]);
  const path = `T024BE7LD/B024BE7LH/${getRandomChars(24)}`;
  expect(listSecrets(`https://hooks.slack.com/services/${path}`)).toEqual([['Slack webhook', path]]);
});

test.each([
  ['rsa', { modulusLength: 2048 }],
  ['ed25519', {}],
])('finds a whole %s private key, even if it is wrapped or truncated', (type, options) => {
  const key = generatePem(type, options);
  const truncatedKey = key.split('\n').slice(0, 2).join('\n');
  const wrapped = ['\r\n', '\\n', '\n+', '\n    ', '\\n" +\n  "'].map((lineEnd) => key.replaceAll('\n', lineEnd));
  const tail = key.split('\n').slice(1).join('\n');
  expect(listSecrets(`Last lines:\n${tail}\nafter`)).toEqual([['private key', tail]]);
  for (const text of [key, truncatedKey, ...wrapped])
    expect(listSecrets(`before ${text}\nafter`)).toEqual([['private key', text]]);
});

test.each([
  `AKIA${'IOSFODNN7EXAMPLE'}`,
  `aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/${'bPxRfiCYEXAMPLEKEY'}`,
  `ghp_${'x'.repeat(36)}`,
  `ghp_${'16C7e42F292c6912E7710c838347Ae178B4a'}`,
  `sk-ant-api03-${'your-key-goes-here-and-nowhere-else'}`,
  `sk_test_${getRandomChars(24)}`,
  `task-proj-${getRandomChars(60)}`,
  `sha512-${getRandomChars(86)}==`,
  `-----BEGIN ${'PRIVATE'} KEY-----\n...\n-----END PRIVATE KEY-----\n${getRandomChars(64)}`,
  `if (text.startsWith('-----BEGIN ${'PRIVATE'} KEY-----')) return;\nconst digest = '${getRandomChars(64)}';`,
])('does not flag sample %#', (text) => {
  expect(listSecrets(text)).toEqual([]);
});

test('masks the values of secret-named variables, and no ordinary words', () => {
  const secrets = {
    'INPUT_ANTHROPIC-API-KEY': 'first-value',
    SLACK_WEBHOOK_URL: 'second-value',
    NPM_READ: 'third-value',
  };
  const ordinary = {
    POSTGRES_PASSWORD: 'postgres',
    TOKEN_FILE: '/etc/token.txt',
    KEYBOARD: 'us-english',
    A_TOKEN: 'x',
  };
  const env = {
    ...secrets,
    ...ordinary,
    DATABASE_URL: 'postgres://app:fourth-value@db/app',
    MIRROR: 'https://npm.test',
  };
  const redactor = createRedactor(env, ['NPM_READ', 'MIRROR']);
  expect(redactor.redactKnown('first-value second-value third-value fourth-value')).toBe(
    Array(4).fill('[REDACTED]').join(' '),
  );
  const ordinaryText = `${Object.values(ordinary)} ${env.MIRROR}`;
  expect([redactor.redactAll(ordinaryText), redactor.containsKnownSecret(ordinaryText)]).toEqual([ordinaryText, false]);
});

test('preserves sample tokens in prompts, and masks them for publishing', () => {
  const redactor = createRedactor({});
  redactor.addSecret(SECRET);
  const text = `${SECRET} ghp_${getRandomChars(36)}`;
  expect(redactor.redactKnown(text)).toBe(`[REDACTED] ghp_${getRandomChars(36)}`);
  expect(redactor.redactAll(text)).toBe('[REDACTED] [REDACTED]');
});

test('detects a secret in any encoding and any surrounding text', () => {
  const redactor = createRedactor({ API_TOKEN: SECRET });
  const byteEncoders = ['base64', 'base64url', 'hex'].map((encoding) => (text) => Buffer.from(text).toString(encoding));
  const encoding = fc.constantFrom(String, encodeURIComponent, JSON.stringify, ...byteEncoders);
  const property = fc.property(fc.string(), fc.string(), encoding, (before, after, encode) => {
    const text = encode(before + SECRET + after);
    expect([redactor.containsKnownSecret(text), redactor.containsKnownSecret(redactor.redactAll(text))]).toEqual([
      true,
      false,
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
