import { readdirSync, readFileSync } from 'node:fs';
import { createContext, Script } from 'node:vm';
import { expect, test } from '@jest/globals';
import { parseSync } from '@swc/core';
import fc from 'fast-check';
import { appendLesson, selectLessons } from '../../../src/context/learnings.js';
import { quoteData } from '../../../src/context/quote.js';
import { classifyPushRejection } from '../../../src/forge/push-rejection.js';
import { extractProseWords } from '../../../src/forge/references.js';
import { parseRemoteUrl } from '../../../src/forge/remote-url.js';
import { parseCoverage } from '../../../src/gates/coverage.js';
import { parseFailures } from '../../../src/gates/failures/parse.js';
import { parseEvalSuite } from '../../../src/gates/skills/eval-suite.js';
import { validateSkill } from '../../../src/gates/skills/syntax.js';
import { getBranchName, parseGeneration } from '../../../src/lifecycle/keys.js';
import { parseState } from '../../../src/lifecycle/state/store.js';
import { findLarkDocument } from '../../../src/notify/lark/documents.js';
import { renderNotice } from '../../../src/render/notice.js';
import { extractLogExcerpt } from '../../../src/text/log-excerpt.js';
import { parseMarkerKey } from '../../../src/text/markers.js';
import { createRedactor } from '../../../src/text/redact.js';
import { sanitizeTerminalText } from '../../../src/text/sanitize.js';
import { getVisibleText } from '../../../src/text/visible-text.js';

/** Far above the time of a linear parser on a busy machine. A superlinear one takes minutes or more. */
const WATCHDOG_MS = 20_000;
const context = createContext({});
const callAction = new Script('action()');

function finishesInTime(action) {
  context.action = action;
  try {
    callAction.runInContext(context, { timeout: WATCHDOG_MS });
    return true;
  } catch (error) {
    if (error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}

function collectRegexLiterals(node) {
  if (node?.type === 'RegExpLiteral') return [new RegExp(node.pattern, node.flags)];
  return node && typeof node === 'object' ? Object.values(node).flatMap(collectRegexLiterals) : [];
}

/** Long inputs that almost match, built from the literals in `source`. */
function* generateNearMisses({ source }) {
  const words = source.replace(/\\[a-z]|\(\?<?[:=!]/gi, ' ').match(/\w+|\S/g) ?? [];
  const units = new Set([' ', '\n', 'a', '0', 'a ', 'a.', 'a/', ...words.slice(0, 40)]);
  for (const unit of units) {
    for (const start of ['', `${words.find((word) => word !== '^')} `])
      yield `${start}${unit.repeat(300 / unit.length)}\0`;
  }
}

test('no regular expression in the source backtracks catastrophically', () => {
  const files = readdirSync('src', { recursive: true }).filter((file) => file.endsWith('.ts'));
  const patterns = files.flatMap((file) =>
    collectRegexLiterals(parseSync(readFileSync(`src/${file}`, 'utf8'), { syntax: 'typescript' })),
  );
  const timesOut = (pattern) =>
    !finishesInTime(() => Array.from(generateNearMisses(pattern), (text) => text.match(pattern)));
  expect(patterns.length).toBeGreaterThan(500);
  expect(patterns.filter((pattern) => /[*+}]/.test(pattern.source) && timesOut(pattern))).toEqual([]);
});

const REPORTS = ['lcov.info', 'coverage.xml', 'coverage-summary.json', 'coverage-final.json', 'cover.out'];
const isRatio = (value) => value === null || (value >= 0 && value <= 1);

/** Each function parses `text` and returns whether the result is valid. */
const PARSER_CHECKS = {
  'a coverage report': (text) => REPORTS.every((path) => isRatio(parseCoverage([{ path, text }], text))),
  "a gate's output": (text) =>
    Array.isArray(parseFailures(text)) && extractLogExcerpt(text, { maxBytes: 5000 }).length <= 5000,
  'an eval suite': (text) => Boolean(parseEvalSuite(text.slice(0, 10_000))),
  'a skill': (text) => Array.isArray(validateSkill('skill', `---\nname: skill\n---\n${text}`, [])),
  'a push rejection': (text) => classifyPushRejection(`protected branch ${text}`).fix !== '',
  'a remote URL': (text) => parseRemoteUrl(text.slice(0, 2000)) !== undefined,
  'the state file': (text) => parseState(text) === null,
  'a title': (text) => {
    const branch = getBranchName({ issue: 1, generation: 1 }, text);
    return /^agent\/issue-1(-[a-z\d]+)+$/.test(branch) && parseGeneration(branch) === 1;
  },
  'a lesson': (text) => {
    const stored = appendLesson('', { source: 'reflection', text });
    return stored.length < 1000 && selectLessons(text, { text }).length < 5000;
  },
  'a link to Lark': (text) => text.includes(findLarkDocument(text) ?? ''),
  'a log line': (text) => !/^[ \t]*::|##\[/m.test(sanitizeTerminalText(text)),
  'a quotation': (text) => quoteData(text, text).split('</quoted>').length === 2,
  'hidden text': (text) => getVisibleText(text.slice(0, 65_536)).length <= text.length,
  'a comment': (text) => extractProseWords(`${text.slice(0, 65_000)} a* a_ a~`).length <= text.length + 3,
  'a notice': (text) => {
    const body = renderNotice({ key: 'k', kind: 'blocked', title: text, url: '', lines: [text], mention: [] });
    return parseMarkerKey(body) === 'k' && body.length <= 65_536;
  },
};

const REPEATED_UNITS = [
  '*a ',
  '~a ',
  ' ',
  '\n',
  '\r',
  ' \n',
  'a',
  '1',
  '-',
  '~',
  '`',
  '[',
  '<',
  '](',
  '![',
  '<!--',
  'a/',
  'a.',
  '> ',
  'https://a',
];
const KEYWORDS = [
  ...['LF:', 'LH:', 'DA:1,', 'end_of_record', 'lines-valid="', 'lines-covered="', '"', 'mode: set\n', 'a.go:1.1,2.2 '],
  ...['TOTAL ', '%', 'All files | ', '{"total":{"lines":{"total":', ',"covered":', '}}}', 'null', '99', 'evals:', '*a'],
  ...['::', '##[', '</quoted>', '\u{e0041}', '--gen-2', 'git@a:', 'remote: - ', 'FAIL ', '\ud800', '日本', '%E0'],
];

test.each(Object.entries(PARSER_CHECKS))('any text is safe as %s', (_, isResultValid) => {
  const text = fc
    .array(fc.constantFrom(...REPEATED_UNITS, ...KEYWORDS), { maxLength: 30 })
    .map((pieces) => pieces.join(''));
  fc.assert(fc.property(text, isResultValid), { seed: 1, numRuns: 300 });
  expect(
    REPEATED_UNITS.filter((unit) => !finishesInTime(() => isResultValid(`${unit.repeat(200_000 / unit.length)}x\``))),
  ).toEqual([]);
});

const RANDOM_CHARS = ['f9K2mQ', 'x7Lp4Z', 'w8Rt3N'].join('');
const NPM_TOKEN = `npm_${RANDOM_CHARS}${RANDOM_CHARS}`;
const TOKEN_NEAR_MISSES = [
  ...['ghs_1_eyJaaaaaaaa-', 'sk-proj-', 'glpat-', 'xoxb-1234567-', '[0;'],
  ...[`-----BEGIN ${'PRIVATE'} KEY-----`, `AAAA\n-----END ${'PRIVATE'} KEY-----`],
];
const PASSWORD_NEAR_MISSES = [
  ...['password=', 'db_pass=', 'password:   ', '://a:', '://a:bcdefgh'],
  ...['token="a.', 'secret=a1&', 'Authorization: ', 'pwd=a/'],
];

test.each([
  ...TOKEN_NEAR_MISSES.map((nearMiss) => [nearMiss, ' ', NPM_TOKEN]),
  ...PASSWORD_NEAR_MISSES.map((nearMiss) => [nearMiss, ' end\nDB_PASSWORD: ', RANDOM_CHARS]),
])('redacts a secret after 1 MB of %j', (nearMiss, prefix, secret) => {
  const text = nearMiss.repeat(2 ** 20 / nearMiss.length) + prefix + secret;
  const expected = `${prefix}[REDACTED]`;
  let redacted = '';
  const redactText = () => {
    redacted = createRedactor({}).redactAll(text);
  };
  expect(finishesInTime(redactText)).toBe(true);
  expect(redacted.slice(-expected.length)).toBe(expected);
});
