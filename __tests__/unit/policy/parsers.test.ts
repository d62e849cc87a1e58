import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { flattenSettings } from '../../../src/policy/config/settings.js';
import { compareTests } from '../../../src/policy/tests/test-edits.js';
import { parseSource } from '../../../src/source/syntax.js';
import { FILES, GO, JAVA, PY, RS, TS } from '../../support/policy-fixture.js';

const tokens = [TS, PY, GO, RS, JAVA].flatMap((path) => FILES[path].split(/(?<=[(\n])/));
const piece = fc.constantFrom(...tokens, '"', "'", '`', '/*', '/', '#', '\\', '}', 'try {', '"""');
const text = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const assertProperty = (property) => fc.assert(fc.asyncProperty(text, property), { seed: 1, numRuns: 30 });

test.each([TS, PY, GO, RS, JAVA])('parseSource preserves offsets in malformed %s', (path) => {
  return assertProperty(async (source) => {
    expect((await parseSource(path, `é😀${source}`)).code).toHaveLength(source.length + 3);
  });
});

test.each([
  [TS, "it('adds", "xit('adds"],
  [PY, 'def test_adds', '@pytest.mark.skip\ndef test_adds'],
  [GO, '\tif Total', '\tt.Skip()\n\tif Total'],
  [RS, '#[test]', '#[test]\n    #[ignore]'],
  [JAVA, '@Test', '@Disabled @Test'],
])('a skip in %s is reported even if malformed code follows the tests', (path, from, to) => {
  return assertProperty(async (suffix) => {
    const [before, after] = [FILES[path], FILES[path].replace(from, to)].map(
      (source) => `${source}end\n${suffix.replaceAll('test_adds', 'test_other')}`,
    );
    expect((await compareTests([{ path, oldPath: path, before, after }])).edited).toContainEqual(
      expect.objectContaining({ kind: 'skipped', isStaticViolation: true }),
    );
  });
});

test.each([
  ['a.json', '{"test": {"skip": true}}'],
  ['a.toml', '[test]\nskip = true'],
  ['a.yml', 'test:\n  skip: true'],
  ['a.ini', '[test]\nskip = true'],
  ['pom.xml', '<test><skip>true</skip></test>'],
  ['build.gradle', 'test {\n  skip = true\n}'],
])('flattenSettings parses %s and does not throw on malformed input', (path, content) => {
  expect(flattenSettings(path, content)).toMatchObject([{ path: 'test.skip', key: 'skip', value: 'true' }]);
  return assertProperty(async (source) => {
    expect(() => flattenSettings(path, source)).not.toThrow();
  });
});
