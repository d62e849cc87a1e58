import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { classifyPushRejection } from '../../../src/forge/push-rejection.js';
import { findItemReferences } from '../../../src/forge/references.js';
import { parseRemoteUrl } from '../../../src/forge/remote-url.js';

const context = { serverUrl: 'https://code.example', repository: 'acme/widgets' };
const listReferences = (text) =>
  findItemReferences([text], context).map(({ repository, on, number }) => `${repository} ${on} ${number}`);

test.each([
  [
    'See #12, (#13) and **#14**. Again #12!',
    ['acme/widgets issue 12', 'acme/widgets issue 13', 'acme/widgets issue 14'],
  ],
  ['これは#5です', ['acme/widgets issue 5']],
  ['Fixes:#5', ['acme/widgets issue 5']],
  ['#1/#2', ['acme/widgets issue 1', 'acme/widgets issue 2']],
  ['\uFEFF- [ ] other/my_lib.js#3\r\n', ['other/my_lib.js issue 3']],
  ['[it](https://code.example/a/b/pull/4/files#diff-1)', ['a/b pull 4']],
  ['https://code.example/a/b/issues/4#issuecomment-9.', ['a/b issue 4']],
  ['https://code.example/a/sub/b/-/merge_requests/6 and !7', ['a/sub/b pull 6', 'acme/widgets pull 7']],
  ['https://code.example/a/sub/b/-/work_items/8', ['a/sub/b issue 8']],
  ['https://elsewhere.example/a/b/issues/4 https://elsewhere.example/a/b#4', []],
  ['`#1`\n\n```\n#2 0x0 in main\n```\n<!-- Fixes #3 -->', []],
  ['color: #123abc; &#39; C#7 #0 #12345678901', []],
])('references in %j', (text, expected) => {
  expect(listReferences(text)).toEqual(expected);
});

test('text with 30,000 nested quotes is skipped', () => {
  expect(findItemReferences([`${'> '.repeat(30_000)}#1`, '#2'], context).at(-1).number).toBe(2);
});

test('any text yields well-formed, distinct references, and no parser throws', () => {
  const fragment = fc.constantFrom(
    '#',
    '!',
    '1',
    '42',
    '/',
    'a',
    '.',
    ' ',
    '\n',
    '`',
    '[',
    '](',
    ')',
    '<',
    '@',
    ':',
    '/issues/',
    context.serverUrl,
  );
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: fragment, maxLength: 40 }), fc.string({ unit: 'binary' })), (text) => {
      const references = listReferences(text);
      expect(new Set(references).size).toBe(references.length);
      for (const reference of references) expect(reference).toMatch(/^[\w.-]+(\/[\w.-]+)+ (issue|pull) [1-9]\d*$/);
      expect(parseRemoteUrl(text)?.serverUrl ?? 'http').toMatch(/^http[^@]*$/);
      expect(classifyPushRejection(text)).toBeNull();
    }),
    { seed: 1, numRuns: 500 },
  );
});
