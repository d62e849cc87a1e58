import { inspect } from 'node:util';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { createChannels } from '../../../src/notify/channels.js';
import { noticeSchema } from '../../../src/render/notice.js';
import { startLark } from '../../fakes/lark.js';
import { startSlack } from '../../fakes/slack.js';

const NOTICE = {
  key: 'blocked:1',
  kind: 'blocked',
  title: 'Totals',
  url: 'https://a.example/42',
  lines: ['Round up?'],
  mention: ['maintainer'],
};
let slack;
let lark;
let delays;

beforeEach(async () => {
  delays = [];
  [slack, lark] = await Promise.all([startSlack(), startLark()]);
});
afterEach(() => Promise.all([slack.close(), lark.close()]));

const createTestChannels = (env, timeoutMs) =>
  createChannels({
    config: configSchema.parse({ lark: { chat_id: lark.chatId } }),
    env,
    timeoutMs,
    sleep: async (ms) => delays.push(ms),
  });
const sendNotice = (env, overrides = {}, timeoutMs = undefined) =>
  createTestChannels(env, timeoutMs)[0].send({ ...NOTICE, ...overrides });

test('creates only the configured channels', () => {
  expect(createTestChannels({ SLACK_WEBHOOK_URL: '', LARK_APP_ID: ' ' })).toEqual([]);
  expect(createTestChannels({ ...slack.env, ...lark.env }).map((channel) => channel.name)).toEqual(['slack', 'lark']);
  expect(createChannels({ config: configSchema.parse({}), env: lark.env })).toEqual([]);
});

describe('Slack', () => {
  test('gets the headline, the link and the text', async () => {
    await sendNotice({ SLACK_WEBHOOK_URL: `${slack.url}\n` });
    expect(slack.messages).toMatchObject([
      { text: '🛑 Blocked: Totals\nhttps://a.example/42\nRound up?', mrkdwn: false },
    ]);
  });

  test('escapes mentions, and accepts any length', async () => {
    await sendNotice(slack.env, {
      title: '<!channel>',
      lines: ['<@U1> @here <https://a.example|x>', '&'.repeat(100_000)],
    });
    expect(slack.pings).toEqual([]);
    expect(slack.messages[0].text).toContain('&lt;@U1&gt; @here &lt;https://a.example|x&gt;');
  });

  test('reports the cause without the URL, and retries neither a client error nor a timeout', async () => {
    const captureError = (url, timeoutMs) =>
      sendNotice({ SLACK_WEBHOOK_URL: url }, {}, timeoutMs).catch((error) => error);
    slack.faults.push({ status: 403, body: `Cannot reach ${slack.url}` });
    const errors = [
      await captureError(slack.url),
      await captureError(`${slack.url}-gone`),
      await captureError(slack.url.slice(7)),
    ];
    expect(slack.requests).toBe(2);
    slack.faults.push('hang');
    errors.push(await captureError(slack.url, 50), await captureError(slack.url.replace('//', '//user:word@')));
    expect(errors.map((error) => error.message)).toEqual([
      'Slack refused the notice (HTTP 403).',
      'Slack refused the notice (HTTP 404, no_service).',
      expect.stringContaining('SLACK_WEBHOOK_URL is not an HTTP or HTTPS URL'),
      'Slack could not be reached (timed out).',
      'Slack could not be reached (no response).',
    ]);
    expect(inspect(errors, { depth: 9 })).not.toContain('/T0000/');
    expect(delays).toEqual([]);
  });

  test('delivers once after a rate limit and a server error, following Retry-After', async () => {
    slack.faults.push({ status: 429, body: 'rate_limited', headers: { 'retry-after': '30' } }, { status: 503 });
    await sendNotice(slack.env);
    expect(slack.messages).toHaveLength(1);
    expect(delays).toHaveLength(2);
    expect(delays[0]).toBeGreaterThanOrEqual(30_000);
    expect(delays[1]).toBeLessThan(5000);
  });

  test('retries a refused connection four times', async () => {
    await slack.close();
    await expect(sendNotice(slack.env)).rejects.toThrow('could not be reached');
    expect(delays).toHaveLength(4);
  });

  test('does not wait for a rate limit that lasts an hour', async () => {
    slack.faults.push({ status: 429, headers: { 'retry-after': '3600' } });
    await expect(sendNotice(slack.env)).rejects.toThrow('HTTP 429');
    expect(delays).toEqual([]);
  });
});

describe('Lark', () => {
  test('receives only notices that need user action or end a task', async () => {
    for (const kind of noticeSchema.shape.kind.options) await sendNotice(lark.env, { kind });
    expect(lark.messages.map((message) => message.title.replace(/^\S+ |:.*/g, ''))).toEqual([
      'Please test',
      'Blocked',
      'Still waiting',
      'Merged',
      'No change needed',
      'Failing repeatedly',
      'Completed',
    ]);
  });

  test('gets quoted markup as text, and a repeated notice once', async () => {
    const lines = ['<at user_id="all"></at> **now**'];
    await sendNotice(lark.env, { lines });
    await sendNotice(lark.env, { lines });
    expect(lark.messages.map((message) => message.content)).toEqual([
      [[{ tag: 'text', text: lines[0] }], [{ tag: 'a', text: NOTICE.url, href: NOTICE.url }]],
    ]);
  });

  test('accepts an empty notice and a huge one', async () => {
    await sendNotice(lark.env, { url: '', lines: [] });
    await sendNotice(lark.env, { lines: ['語'.repeat(100_000)] });
    expect(lark.messages).toHaveLength(2);
  });

  test.each([
    [{ status: 429, body: { code: 99991400 }, headers: { 'x-ogw-ratelimit-reset': '52' } }, 52_000],
    [{ status: 429, body: 'Too Many Requests', headers: { 'retry-after': '7' } }, 7000],
    [{ status: 400, body: { code: 99991400 } }, 1000],
    [{ status: 400, body: { code: 230020 } }, 1000],
    [{ status: 200, body: { code: 11232 } }, 1000],
    [{ status: 502, body: 'Bad Gateway' }, 1000],
    ['hang', 1000],
  ])('delivers once after %j', async (error, minimumDelayMs) => {
    lark.faults.push(error);
    await sendNotice(lark.env, {}, error === 'hang' ? 500 : undefined);
    expect(lark.messages).toHaveLength(1);
    expect(delays[0]).toBeGreaterThanOrEqual(minimumDelayMs);
  });

  test('stops after four retries', async () => {
    lark.faults.push(...Array(9).fill({ status: 502, body: 'Bad Gateway' }));
    await expect(sendNotice(lark.env)).rejects.toThrow('Lark refused im/v1/messages (HTTP 502).');
    expect(delays).toHaveLength(4);
  });

  test('names a wrong or missing secret', async () => {
    await expect(sendNotice({ ...lark.env, LARK_APP_SECRET: 'wrong' })).rejects.toThrow('10014: app secret invalid');
    await expect(sendNotice({ ...lark.env, LARK_APP_SECRET: '' })).rejects.toThrow('LARK_APP_SECRET is not set');
  });
});
