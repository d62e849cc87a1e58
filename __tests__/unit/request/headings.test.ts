import { expect, test } from '@jest/globals';
import { findForbiddenChanges, findListedChanges } from '../../../src/policy/forbidden-paths.js';
import { renderRequestSummary } from '../../../src/render/request-summary.js';
import { parseRequest } from '../../../src/request/parser.js';

const parseSection = (heading, body) => parseRequest(`# Add tax\n\nAdd tax.\n\n${heading}\n${body}\n`);
const CHANGES = [{ path: 'src/api/a.ts', oldPath: 'src/api/a.ts' }];

test.each([
  '## Files Not To Touch',
  '## Files that must not be modified',
  '**Please don’t edit these files:**',
  'Read-only paths:',
  '### 🚫 Hands off',
  '## Leave these unchanged',
  '## Bitte nicht ändern',
  '## Fichiers à ne pas modifier',
  '## No tocar',
  '## Не трогать',
  '## 수정 금지',
  '## 触ってはいけないファイル',
  '## 不要修改的文件',
])('%s forbids its items', (heading) => {
  expect(parseSection(heading, '- `src/api/`').forbidden_changes).toEqual(['src/api/']);
});

test.each(['## Files to change', '## Do not edit drafts on save', '## Dokunma'])(
  '%s is reported as unparsed, and a change to a path under it is mentioned',
  (heading) => {
    const request = parseSection(heading, '- `src/api/`\n- Be careful.');
    expect(request).toMatchObject({
      forbidden_changes: [],
      unparsed_sections: [{ heading: heading.slice(3), paths: ['src/api/'] }],
    });
    expect(findListedChanges(CHANGES, request)).toMatchObject([{ path: 'src/api/a.ts', mention: true }]);
    expect(renderRequestSummary(request, true)).toContain(heading.slice(3));
  },
);

test.each([
  [1, 'Add tax. Do not touch `src/api/`.'],
  [1, 'Add tax, but never modify src/api/a.ts.'],
  [1, 'Add tax.\n\n## Notes\n- Please do not change anything in `src/api/`'],
  [0, 'The formatters do not modify `src/api/`, and should.'],
  [0, 'Do not change `src/db/`. Edit `src/api/` instead.'],
])('%i changes are forbidden by %j', (count, text) => {
  expect(findForbiddenChanges(CHANGES, parseRequest(text))).toHaveLength(count);
});

test.each([
  [
    'Verification commands',
    '- `npm run test:unit`\n- `npm run lint`',
    { test: 'npm run test:unit', lint: 'npm run lint' },
  ],
  ['Verification commands', '1. npm run test:unit\n2. ./check.sh', { test: 'npm run test:unit && ./check.sh' }],
  ['Verification commands', '```sh\nCI=1 pytest -q\nmypy .\n```', { test: 'CI=1 pytest -q', typecheck: 'mypy .' }],
  ['Verification commands', '```\ncd api\nnpm test\n```', { test: 'cd api && npm test' }],
  ['Verification commands', '- test: `npm test`\n- smoke: `./smoke.sh`', { test: 'npm test && ./smoke.sh' }],
  ['Commands', '- test: npm run test:unit', { test: 'npm run test:unit' }],
  ['Commands', 'test:\n```\nnpm run a\nnpm run test:b\n```', { test: 'npm run a\nnpm run test:b' }],
  ['Checks to run', '```\nnpm test # unit\nrake spec\n```', { test: 'npm test && rake spec' }],
  ['Checks to run', '```\nmake test\n```\nPrints:\n```\nall tests ok\n```', { test: 'make test' }],
  [
    'Checks to run',
    '- `jest --watch=false` and `pytest tests/dev`',
    { test: 'jest --watch=false && pytest tests/dev' },
  ],
  ['Checks to run', '```\nfor d in a b; do\n  make $d\ndone\n```', { test: 'for d in a b; do\n  make $d\ndone' }],
  ['Test command', '- `npm test`\n- `./check.sh`', { test: 'npm test\n./check.sh' }],
  ['Test command', '`npm test`\n\n`src/calc.js` has no tests yet.', { test: 'npm test' }],
  ['Checks to run', '- Run `make check`', { test: 'make check' }],
  ['How to verify', '- `npm run dev`\n- Open the page.\n- `npm test`', { test: 'npm test' }],
])('under %s, %j gives %j', (heading, body, commands) => {
  expect(parseSection(`## ${heading}`, body).commands).toEqual(commands);
});

test('the summary names a command that is no gate, and commands that may not run', () => {
  const request = parseSection('## How to verify', '- `npm run dev`\n- `npm test`');
  expect(renderRequestSummary(request, false)).toMatch(/not run.*\n.*npm test\n.*not run as gates.*\n.*npm run dev$/);
});

test.each([
  'Don’t touch src/api/',
  'dont touch src/db.ts or src/api/ pls',
  '**Do not** delete or modify `src/api/`',
  'Note: do not make any changes to the src/api/ directory.',
  '> [!IMPORTANT]\n> You must not edit src/api/a.ts',
  'Leave src/api/ alone.',
  '`src/api/a.ts` must not be modified.',
  'No changes to src/api/, please.',
  'Fix it without changing src/api/.',
  '## Constraints\n- The solution must not modify `src/api/`',
  'src/api/a.ts は変更しないでください。',
  '请勿改动`src/api/`。',
  'src/api/a.ts 파일은 수정하지 마세요.',
  'Bitte src/api/ nicht ändern.',
  'Ne pas modifier src/api/.',
  'No toques src/api/.',
  'Не трогай src/api/',
])('the sentence %j forbids its path, and the summary shows that', (sentence) => {
  const request = parseRequest(`Add tax.\n\n${sentence}`);
  expect(findForbiddenChanges(CHANGES, request)).toHaveLength(1);
  expect(renderRequestSummary(request, true)).toMatch(/Forbidden changes.*\n.*src\/api/);
});

test.each([
  "Don't touch src/db.ts, the bug is in src/api/a.ts",
  'Do not modify `src/api/a.ts` when the generator has no input.',
  '`src/api/a.ts` should not be modified by the formatter.',
  'Let users add routes without editing `src/api/a.ts`.',
  'Do not change `src/`, except `src/api/`.',
  'Do not change / remove the flag.',
  '> Do not touch src/api/\n\nThat no longer applies.',
])('the sentence %j does not forbid src/api/a.ts', (sentence) => {
  expect(findForbiddenChanges(CHANGES, parseRequest(`Add tax.\n\n${sentence}`))).toEqual([]);
});

test.each(['**Nie zmieniać**', 'Nie zmieniać:', '## Acceptance criteria\n- Taxes\n### Nie zmieniać'])(
  'a change to a path under the unknown caption %j is mentioned',
  (caption) => {
    expect(findListedChanges(CHANGES, parseSection(caption, '- src/api/ (wygenerowany)'))).toHaveLength(1);
  },
);

test.each([
  ['Make sure `npm run test:unit` passes.', 'npm run test:unit'],
  ['Run this first:\n```sh\n$ make check\n```', 'make check'],
  ['Do not modify existing tests.', 'existing tests'],
])('the summary shows what no rule enforces in %j', (text, expected) => {
  expect(renderRequestSummary(parseRequest(`Add tax in \`src/test.js\`.\n\n${text}`), true)).toMatch(
    new RegExp(`\\(1\\)\n.*${expected}`),
  );
});
