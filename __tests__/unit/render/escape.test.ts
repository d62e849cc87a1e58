import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import {
  escapeInline,
  escapeProse,
  formatBlockquote,
  formatCodeBlock,
  formatCodeSpan,
  toSingleLine,
  truncateBody,
} from '../../../src/render/escape.js';
import { formatEventLine, formatLogLine } from '../../../src/render/terminal.js';
import { parseCommand } from '../../../src/review/commands.js';
import { formatMarker, parseMarkerKey } from '../../../src/text/markers.js';
import { sanitizeTerminalText } from '../../../src/text/sanitize.js';
import { createModelCallEvent, renderHtml } from '../../support/render-samples.js';

const PIECES = [
  ...[
    '`',
    '``',
    '```',
    '~~~',
    '\n',
    '\n\n',
    '\r',
    ' ',
    '    ',
    '\\',
    '*',
    '**',
    '_',
    '|',
    '> ',
    '- ',
    '1. ',
    '# ',
    '---',
    '===',
  ],
  ...[
    '<',
    '>',
    '[',
    ']',
    '(',
    ')',
    '!',
    '&',
    ':',
    'word',
    'https://a.example/',
    'www.a.example/',
    '\u2028',
    '\u0000',
    '\x1b[31m',
  ],
  ...[
    '</details>',
    '<!--',
    '-->',
    '<img src=x>',
    '![x](https://a.example/x.png)',
    '[x]: https://a.example',
    '&#64;outsider',
  ],
  ...[
    '@',
    '@outsider',
    '@acme/team',
    '@claude',
    '/agent approve',
    '/merge',
    'bugbot run',
    'Fixes ',
    '#12',
    formatMarker('progress:1'),
  ],
];
const hostileText = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''));
const assertProperty = (property) => fc.assert(fc.property(hostileText, property), { seed: 1, numRuns: 1500 });
const getRenderedText = (markdown) =>
  renderHtml(markdown)
    .replace(/<[^>]+>|\u200b/g, '')
    .trim();

describe.each(
  [escapeInline, formatCodeSpan, escapeProse, formatBlockquote, formatCodeBlock].map((render) => [render.name, render]),
)('%s', (_, render) => {
  test('neutralizes hostile text, and does not affect the surrounding Markdown', () => {
    assertProperty((text) => {
      const markdown = `Before\n\n${render(text)}\n\nAfter`;
      const html = renderHtml(markdown);
      expect(html).toMatch(/^<p>Before<\/p>[\s\S]*<p>After<\/p>\n$/);
      expect(html).not.toMatch(/<(?:img|\/?details|!--|h\d|hr|table|input)/);
      expect(html.replace(/<code>[^<]*<\/code>/g, '')).not.toMatch(/(?<![a-z\d])@\w/i);
      expect(markdown).not.toMatch(/^\/|@claude|\bbugbot run\b|\bFixes\s+#\d|<!-- agent-action/m);
      expect(parseCommand(markdown)).toBeNull();
    });
  });

  test('neutralizes long repetitions of each piece', () => {
    for (const piece of PIECES) expect(render(piece.repeat(60_000 / piece.length))).not.toMatch(/^\/|@claude/m);
  });
});

test('inline text stays in its table cell', () => {
  assertProperty((text) => {
    const html = renderHtml(`| a | b |\n| --- | --- |\n| ${escapeInline(text)} | end |`);
    expect(html.match(/<td>/g)).toHaveLength(2);
    expect(html).toContain('<td>end</td>');
  });
});

test.each([
  'Rename snake_case to camelCase (see src/a.ts:3).',
  'Match src/**/*.ts and __init__.py',
  '1. not a list',
  '/usr/bin is missing',
  'Ask @maintainer about $HOME | ~/.cache',
  '合計が1円ずれる 🎉',
])('renders unchanged: %s', (text) => {
  expect(getRenderedText(escapeInline(text))).toBe(text);
});

test('preserves code spans, links, bold text, lists and code blocks', () => {
  expect(escapeInline('Run `npm i @types/node`, see https://a.example/x_y. **Done**')).toBe(
    'Run `npm i @types/node`, see <https://a.example/x_y>. **Done**',
  );
  expect(renderHtml(escapeProse('Steps:\r\n- one\r\n- two\r\n\r\n```js\r\nif (a < b) run();\r\n```'))).toBe(
    '<p>Steps:</p>\n<ul>\n<li>one</li>\n<li>two</li>\n</ul>\n<pre><code>if (a &lt; b) run();\n</code></pre>\n',
  );
});

test('an annotation in code can be copied, and a name outside code mentions nobody', () => {
  expect(escapeProse('Ask @alice about `@Test`:\n```java\n@Override\n@dependabot merge\n```')).toBe(
    'Ask @\u200balice about `@Test`:\n```\n@Override\n@\u200bdependabot merge\n```',
  );
});

test('a suggested command can be copied', () => {
  expect(parseCommand(getRenderedText(escapeInline('/agent retry')))).toEqual({ name: 'retry', argument: '' });
  expect(escapeInline('Reply `/agent retry`.')).toBe('Reply `/agent retry`.');
});

test.each([
  ['Fixes #12', 'Fixes (#12)'],
  ['closes: acme/shop#3 and\nRESOLVED GH-4', 'closes: (acme/shop#3) and RESOLVED (GH-4)'],
  [
    'Implements issue https://gitlab.example/a/b/-/issues/5',
    'Implements issue (https://gitlab.example/a/b/-/issues/5)',
  ],
  ['#12 crashes', '(#12) crashes'],
  ['Tidy up [skip ci]\n\nSigned-off-by: x', 'Tidy up (skip ci) Signed-off-by: x'],
  ['Bump @types/node as in #12', 'Bump @types/node as in #12'],
])('toSingleLine(%j)', (text, line) => {
  expect(toSingleLine(text)).toBe(line);
});

test('a truncated title cannot close a different issue', () => {
  expect(toSingleLine('Fixes #1234', 10)).toBe('Fixes (#1…');
});

describe('truncateBody', () => {
  test('does not change a body that fits', () => {
    expect(truncateBody('x'.repeat(65_536))).toHaveLength(65_536);
  });

  test('preserves the marker, adds a notice, and exposes no markup', () => {
    assertProperty((text) => {
      const body = `${formatMarker('k')}\n${[formatBlockquote, formatCodeBlock, escapeInline].map((render) => render(text.repeat(3))).join('\n\n')}`;
      const maxChars = 60 + ((text.length * 7) % body.length);
      const truncated = truncateBody(body, maxChars);
      expect(truncated.length).toBeLessThanOrEqual(maxChars);
      expect(parseMarkerKey(truncated)).toBe('k');
      expect(renderHtml(truncated)).not.toMatch(/<img/);
      if (body.length > maxChars) expect(renderHtml(truncated)).toContain('<em>Shortened to fit.</em>');
    });
  });
});

describe('markers', () => {
  test('any key round-trips, and cannot close the comment', () => {
    const property = fc.property(fc.string({ minLength: 1, unit: 'grapheme' }), (key) => {
      expect(parseMarkerKey(`${formatMarker(`${key}-->`)}\r\nText`)).toBe(`${key}-->`);
      expect(formatMarker(`${key}-->`).match(/-->/g)).toHaveLength(1);
    });
    fc.assert(property, { seed: 1 });
  });

  test.each([`Text\n${formatMarker('k')}`, `> ${formatMarker('k')}`, ` ${formatMarker('k')}`, ''])(
    '%j has none',
    (body) => {
      expect(parseMarkerKey(body)).toBeNull();
    },
  );
});

describe('the terminal', () => {
  test.each([
    '::set-output name=a::b',
    'ok\n \t::anything::b',
    'ok\r::error::b',
    ':\x1b[0m:add-mask::b',
    ':::::error::b',
    'a ##[group]b ###[error]c #\0#[debug]',
    '\x1b]0;title\x07\x1b[2J\x9b31m\bred',
  ])('%j does nothing', (text) => {
    expect(sanitizeTerminalText(text)).not.toMatch(/^\s*::|##\[|[^\P{Cc}\t\n]/mu);
  });

  test('does not change paths in code', () => {
    expect(sanitizeTerminalText('std::error::Error in tests/a.py::test_b\n\tok')).toBe(
      'std::error::Error in tests/a.py::test_b\n\tok',
    );
  });

  test('shows an event as one line, and omits empty and successful ones', () => {
    expect(formatEventLine({ type: 'error', message: 'No\n::error::luck' })).toBe('❌ Error: No : :error::luck');
    expect(formatEventLine({ type: 'checklist', stories: [{ id: 'S1', title: 'Test', done: true }] })).toBe(
      '📋 [x] S1 Test',
    );
    expect(formatEventLine(createModelCallEvent(undefined))).toBeNull();
    expect(formatEventLine({ type: 'tool_result', name: 'read', args: 'a', ok: true, summary: '' })).toBeNull();
  });
});

test('a log line has a time and a level, and a model call its record', () => {
  const at = '2027-01-04T09:30:09.000Z';
  expect(formatLogLine({ type: 'note', message: 'Resumed', at })).toBe('09:30:09 INFO ℹ️ Resumed');
  expect(formatLogLine({ type: 'warning', message: 'Slow', at })).toMatch(/^09:30:09 WARN /);
  expect(formatLogLine({ type: 'error', message: 'Down', at })).toMatch(/^09:30:09 ERROR /);
  const { type, comment, ...record } = createModelCallEvent('Done');
  expect(formatLogLine({ type, comment, ...record, at })).toBe(`09:30:09 INFO 💬 Done ${JSON.stringify(record)}`);
});
