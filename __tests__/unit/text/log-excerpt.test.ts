import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseFailures, reportsNoTests } from '../../../src/gates/failures/parse.js';
import { extractLogExcerpt } from '../../../src/text/log-excerpt.js';
import { createLargeLog, LOGS } from '../../support/sample-logs.js';

const buildLines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');

test('output within the budget loses only its terminal codes', () => {
  expect(extractLogExcerpt('a\r\n\n  b\n', { maxBytes: 100 })).toBe('a\r\n\n  b\n');
  expect(extractLogExcerpt('\x1b[31mred\x1b[0m \x1b]8;;file:///a\x07link', { maxBytes: 100 })).toBe('red link');
});

test.each(Object.entries(LOGS))('a failure in the middle of a huge log is shown and named: %s', (_, log) => {
  const text = extractLogExcerpt(createLargeLog(log), { maxBytes: 30_000, logPath: '/logs/1.log' });
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(5000);
  for (const part of ['CAUSE', log.summary, 'lines omitted', '/logs/1.log']) expect(text).toContain(part);
  expect(parseFailures(createLargeLog(log)).map(({ name }) => name)).toEqual(log.names);
});

test('of many failures, the first are explained and more are named', () => {
  const names = buildLines(200, (n) => `  ✕ case ${n}`);
  const details = buildLines(
    200,
    (n) => `  ● case ${n}\n\n    cause ${n}\n${buildLines(20, (at) => `      ${at} | code();`)}`,
  );
  const text = extractLogExcerpt(`${names}\n${details}\nTests: 200 failed`, { maxBytes: 5000 });
  for (const part of ['cause 0', 'cause 1', '✕ case 40', 'Tests: 200 failed']) expect(text).toContain(part);
});

test('every failing test is named before the first stack trace', () => {
  const failingTests = Array.from({ length: 33 }, (_, n) => `cart › case ${n}`);
  const output = failingTests.map((name) => `  ● ${name}\n${buildLines(40, (n) => `    at frame${n} (a.js:${n}:1)`)}`);
  const text = extractLogExcerpt(`${output.join('\n')}\nTests: 33 failed`, { maxBytes: 16_000, failingTests });
  expect(text.slice(0, text.indexOf('at frame')).match(/(?<=^- ).*/gm)).toEqual(failingTests);
  expect(text).toContain('Tests: 33 failed');
});

test.each([
  ['a test log', createLargeLog(Object.values(LOGS)[0])],
  ['plain text', buildLines(5000, (n) => `line ${n}`)],
])('each omission in %s names the range that it omits', (_, output) => {
  const lines = output.trimEnd().split('\n');
  const excerpt = extractLogExcerpt(output, { maxBytes: 16_000, logPath: '/1.log' }).split('\n').slice(0, -1);
  const restored = excerpt.flatMap((line) => {
    const [, offset, limit] = /omitted: read the log at offset=(\d+) limit=(\d+)\]$/.exec(line)?.map(Number) ?? [];
    return offset ? lines.slice(offset - 1, offset - 1 + limit) : line;
  });
  expect(excerpt.length).toBeLessThan(lines.length);
  expect(restored.filter((line) => line.trim())).toEqual(lines.filter((line) => line.trim()));
});

test('a passing log shrinks to its end', () => {
  const text = extractLogExcerpt(`${buildLines(5000, (n) => `✓ error ${n}`)}\nTests: 5000 passed`, {
    maxBytes: 30_000,
  });
  expect(text).toContain('Tests: 5000 passed');
  expect(text.length).toBeLessThan(500);
});

test.each([
  ['grep', (n) => `src/file${n}.ts:${n}:  throw new Error('failed ${n}');`],
  ['a diff', (n) => `+  expect(fail(${n})).toBe('error');`],
  ['a numbered list', (n) => `${n}) step ${n};`],
])('%s retains its head and its tail', (_, line) => {
  const text = extractLogExcerpt(buildLines(5000, line), { maxBytes: 4000 });
  for (const n of [0, 10, 4990, 4999]) expect(text).toContain(line(n));
  expect(text).toMatch(/\d+ lines omitted/);
});

test('one enormous line retains both ends, truncated between characters', () => {
  const text = extractLogExcerpt(`start${'語'.repeat(500_000)}end`, { maxBytes: 1000 });
  expect(text).toMatch(/^start語+\n\[… \d+ bytes omitted\]\n語+end\n/);
});

test.each([
  ['# tests 0\n# pass 0\n# fail 0', true],
  ['ℹ tests 2\nℹ pass 0\nℹ fail 0\nℹ skipped 2', true],
  ['===== no tests ran in 0.01s =====', true],
  ['===== 3 skipped in 0.01s =====', true],
  ['No tests found, exiting with code 0', true],
  ['?   \ta\t[no test files]', true],
  ['?   \ta\t[no test files]\nok  \ta/b\t0.1s', false],
  ['test result: ok. 2 passed; 0 failed\ntest result: ok. 0 passed; 0 failed', false],
  ['✔ says no tests found\nℹ pass 1', false],
  ['[INFO] No tests to run.\n[INFO] Tests run: 4, Failures: 0', false],
])('detects whether any test ran: %j', (output, expected) => {
  expect(reportsNoTests(output)).toBe(expected);
});

test('any output fits any budget, and parses', () => {
  const pieces = Object.values(LOGS).flatMap(({ failure }) => failure.split('\n'));
  const run = fc.tuple(fc.constantFrom(' ', '\n', '\x1b]', '_ ', ' > ', '1:', 'a.', '😀'), fc.nat(20_000));
  const piece = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom(...pieces),
    run.map(([text, times]) => text.repeat(times)),
  );
  fc.assert(
    fc.property(fc.array(piece), fc.nat(3000), (parts, maxBytes) => {
      const output = parts.join('\n');
      expect(Buffer.byteLength(extractLogExcerpt(output, { maxBytes }))).toBeLessThanOrEqual(maxBytes);
      expect(parseFailures(output).length).toBeLessThanOrEqual(output.split('\n').length);
    }),
    { seed: 1, numRuns: 100 },
  );
});
