import { expect, test } from '@jest/globals';
import { InputError } from '../../../src/domain/errors.js';
import { readFileChanges } from '../../../src/policy/file-changes.js';
import {
  createSubmodule,
  createSymlink,
  evaluateChange,
  FILES,
  listViolationKinds,
  TS,
} from '../../support/policy-fixture.js';

const FORBID_VENDOR = 'Fix it.\n## Forbidden changes\n- vendor/';
const LATIN_1_TEST = '"test/caf\\351.test.ts"';
const LATIN_1_FIXTURE = 'test/fixtures/name.txt';
const base = {
  current: createSymlink('src'),
  'vendor/lib': createSubmodule('1'),
  [LATIN_1_TEST]: FILES[TS],
  [LATIN_1_FIXTURE]: Buffer.from('café', 'latin1'),
};

test.each([
  ['a symlink with a new target', [], { current: createSymlink('shop') }],
  ['a symlink that replaces a test file', ['deletion', 'weakened_gate'], { [TS]: createSymlink('/dev/null') }],
  [
    'a symlink in the workflows directory',
    ['ci_config'],
    { '.github/workflows/new.yml': createSymlink('../../Makefile') },
  ],
  ['a symlink named .env', ['secret'], { '.env': createSymlink('Makefile') }],
  ['an updated submodule', [], { 'vendor/lib': createSubmodule('2') }],
  ['an updated forbidden submodule', ['forbidden_path'], { 'vendor/lib': createSubmodule('2') }, FORBID_VENDOR],
  ['a submodule that is removed', ['deletion'], { 'vendor/lib': null }],
  ['a skip under a path that is not UTF-8', ['weakened_gate'], { [LATIN_1_TEST]: FILES[TS].replace('it(', 'xit(') }],
  ['a fixture that is not UTF-8', ['fixture'], { [LATIN_1_FIXTURE]: Buffer.from('cafè', 'latin1') }],
  ['a test file padded past the parse limit', ['weakened_gate'], { [TS]: FILES[TS].padEnd(2_000_001) }],
])('%s yields %j', async (_, expected, change, request = '') => {
  expect(await listViolationKinds(change, { base, request })).toEqual(expected);
});

test('rejects a change with too many files', async () => {
  const change = Object.fromEntries(Array.from({ length: 5001 }, (_, index) => [`out/${index}`, 'x']));
  await expect(evaluateChange(change)).rejects.toThrow(/5001 files, and the limit is 5000/);
});

test.each([
  [[70e6, 70e6, 70e6], /210 MB, and the limit is 200 MB/],
  [[101e6], /a file of 101 MB, and the limit is 100 MB/],
])('rejects files of %j bytes without reading them', async (sizes, message) => {
  const git = {
    run: async () => sizes.map((_, index) => `:000000 100644 0 a${index} A\0file${index}\0`).join(''),
    readLine: async () => sizes.join('\n'),
  };
  const result = readFileChanges(git, 'base', 'tree');
  await expect(result).rejects.toThrow(InputError);
  await expect(result).rejects.toThrow(message);
});

test('a test file may be renamed only to a path that its runner collects', async () => {
  expect(await listViolationKinds({ [TS]: null, 'src/cart.spec.ts': FILES[TS] })).toEqual([]);
  expect(await listViolationKinds({ [TS]: null, [`${TS}.bak`]: FILES[TS] })).toEqual(['weakened_gate']);
});
