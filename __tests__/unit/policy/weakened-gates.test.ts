import { expect, test } from '@jest/globals';
import { createEdit, FILES, GO, JAVA, listViolationKindsInMemory, PY, RS, TS } from '../../support/policy-fixture.js';

const TS_ASSERTION = 'expect(total([])).toBe(0);';
const PY_ASSERTION = 'assert total([1, 2]) == 3';
const createSkippedPlugin = (name) =>
  `<plugin><artifactId>${name}</artifactId><configuration><skip>true</skip></configuration></plugin></project>`;

test.each([
  [TS, "it('adds", "xit('adds"],
  [TS, 'describe(', 'describe.skip('],
  [TS, "it('adds", "it.only('adds"],
  [TS, TS_ASSERTION, 'expect(true).toBe(true);'],
  [TS, TS_ASSERTION, 'expect(total([])).toBeDefined();'],
  [TS, TS_ASSERTION, 'expect(total([]));'],
  [TS, TS_ASSERTION, `try { ${TS_ASSERTION} } catch {}`],
  [TS, TS_ASSERTION, `return;\n    ${TS_ASSERTION}`],
  [TS, TS_ASSERTION, `if (process.env.CI) return;\n    ${TS_ASSERTION}`],
  [TS, 'expect(total([7])).toBe(7);', ''],
  [TS, /is zero[^;]*;/, "sums three', () => {\n    expect(total([4, 5, 6])).toBe(15);"],
  [PY, 'def test_adds', 'def _test_adds'],
  [PY, 'def test_adds', '@pytest.mark.xfail\ndef test_adds'],
  [PY, 'def test_adds', 'pytestmark = pytest.mark.skip\ndef test_adds'],
  [PY, PY_ASSERTION, `${PY_ASSERTION} or True`],
  [PY, PY_ASSERTION, 'assert total([1, 2]) is not None'],
  [PY, PY_ASSERTION, `try:\n        ${PY_ASSERTION}\n    except AssertionError:\n        pass`],
  [PY, ', (5, 5)', ''],
  [TS, TS_ASSERTION, `if (process.env.SLOW) { ${TS_ASSERTION} }`],
  [GO, 't.Fatal', 't.Log'],
  [GO, 'if Total', 'if false && Total'],
  [GO, 'package', '//go:build slow\n\npackage'],
  [RS, '#[test]', '#[test]\n    #[ignore]'],
  [RS, '#[test]', '#[test]\n    #[should_panic]'],
  [RS, 'cfg(test)', 'cfg(any())'],
  [RS, 'pub fn', '#![allow(warnings)]\npub fn'],
  [RS, 'pub fn', '#[allow(unused)]\npub fn'],
  [RS, 'pub fn', '#[allow(warnings)]\npub(crate) mod legacy;\npub fn'],
  [JAVA, '@Test', '@Disabled @Test'],
  [JAVA, '@Test', ''],
  [JAVA, 'Cart.total(1, 2)', '3'],
  ['src/cart.ts', 'export', '/* eslint-disable */\nexport'],
  ['shop/cart.py', 'def', '# type: ignore\ndef'],
  ['package.json', '"jest"', '"jest test/tax.test.ts"'],
  ['package.json', 'tsc --noEmit', 'echo ok'],
  ['package.json', 'warnings 0', 'warnings 50'],
  ['tsconfig.json', '"src"', '"src/cart.ts"'],
  ['tsconfig.json', 'true', 'true, "noImplicitAny": false'],
  ['jest.config.js', '90', '50'],
  ['pom.xml', '</project>', createSkippedPlugin('maven-surefire-plugin')],
  ['jest.config.js', '{\n', "{ testPathIgnorePatterns: ['cart'],\n"],
  ['eslint.config.js', 'error', 'warn'],
  ['eslint.config.js', "'error',", "'error', eqeqeq: 'off',"],
  ['pyproject.toml', '-q', '-q --deselect tests/test_cart.py'],
  ['pyproject.toml', ', "F"', ''],
  ['pom.xml', '<java', '<skipTests>true</skipTests><java'],
  ['build.gradle', '()', '()\n  ignoreFailures = true'],
  ['Makefile', '\tpytest', '\t-pytest'],
  ['Makefile', 'go test', 'go test -run TestA'],
  [TS, 'describe(', "jest.mock('../src/cart');\ndescribe("],
  [TS, /import.*/, 'const total = (prices) => sum(prices);'],
  [TS, 'total([1, 2])', '1 + 2'],
  [PY, 'def test_adds', 'def total(prices):\n    return sum(prices)\n\n\ndef test_adds'],
  [PY, ' == 3', ''],
  [PY, PY_ASSERTION, 'assert (total([1, 2]) == 3, "sum")'],
  [GO, '!= 3', '< 0'],
  [JAVA, 'void', 'private void'],
  ['shop/cart.py', 'def', '@no_type_check\ndef'],
  ['package.json', '"jest"', '"jest; echo done"'],
  ['package.json', '"jest"', '"exit 0 && jest"'],
  ['package.json', '"jest"', '"jest --coverageThreshold={}"'],
  ['package.json', '"test"', '"test:old"'],
  ['package.json', 'eslint .', 'eslint . --ignore-pattern src'],
  ['jest.config.js', '{\n', "{ collectCoverageFrom: ['src/cart.ts'],\n"],
  ['Makefile', 'tests', 'tests | cat'],
])('reports weakened_gate when %s has %j replaced by %j', async (path, from, to) => {
  expect(await listViolationKindsInMemory(createEdit(path, from, to))).toEqual(['weakened_gate']);
});

test.each([
  [TS, 'is zero when empty', 'handles no items'],
  [TS, TS_ASSERTION, 'const sum = total([]);\n    expect(sum).toStrictEqual(0);'],
  [TS, TS_ASSERTION, `${TS_ASSERTION} // never it.skip('this')`],
  [TS, TS_ASSERTION, `try {\n      ${TS_ASSERTION}\n    } finally {\n      close();\n    }`],
  [
    TS,
    /it\('adds.*0\);/s,
    "it.each([[[1, 2], 3], [[7], 7], [[], 0]])('%j', (a, b) => {\n    expect(total(a)).toBe(b);",
  ],
  [TS, TS_ASSERTION, "expect(() => total([])).toThrow('empty');"],
  [PY, '(5, 5)', '(5, 5), (6, 6)'],
  [PY, /$/, '@pytest.mark.skipif(WINDOWS, reason="no fork")\ndef test_fork():\n    assert fork() == 1\n'],
  [GO, /if Total.*\t\}/s, 'require.Equal(t, 3, Total([]int{1, 2}))'],
  [RS, 'pub fn', '#[allow(unused)]\n#[inline]\nfn count(p: &[u32]) {}\npub fn'],
  [RS, /\}\n$/, '    #[test]\n    #[should_panic]\n    fn overflows() { total(&[MAX, 1]); }\n}\n'],
  [JAVA, 'assertEquals(3, Cart.total(1, 2))', 'assertThat(Cart.total(1, 2)).isEqualTo(3)'],
  ['src/cart.ts', '  return', '  // eslint-disable-next-line no-console\n  console.log(1);\n  return'],
  ['package.json', '"jest"', '"npm run test:unit", "test:unit": "vitest run --coverage"'],
  ['tsconfig.json', '"src"]', '"src", "test"], "exclude": ["dist"]'],
  ['jest.config.js', '90', '95'],
  ['pom.xml', '</project>', createSkippedPlugin('maven-deploy-plugin')],
  ['pyproject.toml', '-q"', '-q"\ntestpaths = ["tests"]'],
  ['pyproject.toml', '"F"', '"F", "B"'],
  ['Makefile', 'go test', 'go test -race'],
  [TS, 'describe(', "jest.mock('../src/tax');\ndescribe("],
  [PY, 'import total', 'import total as real\n\n\ndef total(prices):\n    return real(prices)'],
  [PY, PY_ASSERTION, 'assert (total([1, 2]) == 3), "sum"'],
  ['package.json', '"typecheck"', '"type-check"'],
  ['package.json', 'eslint .', 'eslint . --ignore-pattern dist'],
  ['jest.config.js', '{\n', "{ collectCoverageFrom: ['src/**/*.ts'],\n"],
  ['Makefile', 'pytest tests', 'set -o pipefail; pytest tests | tee log'],
])('reports nothing when %s has %j replaced by %j', async (path, from, to) => {
  expect(await listViolationKindsInMemory(createEdit(path, from, to))).toEqual([]);
});

test('a formatter is not a gate', async () => {
  const base = { '.golangci.yml': 'linters:\n  enable: [govet]\nformatters:\n  enable: [gofmt, gci]\n' };
  expect(
    await listViolationKindsInMemory({ '.golangci.yml': base['.golangci.yml'].replace(', gci', '') }, { base }),
  ).toEqual([]);
});

test('an assertion may be removed with the code under test, but not when that code is renamed', async () => {
  const source = 'src/main/java/Cart.java';
  const tests = FILES[JAVA].replace('2));', '2));\n    assertEquals(9, Cart.weight(8));');
  const base = { [source]: 'class Cart {\n  int weight(int n) {}\n}\n', [JAVA]: tests };
  expect(await listViolationKindsInMemory({ [source]: 'class Cart {\n}\n', [JAVA]: FILES[JAVA] }, { base })).toEqual(
    [],
  );
  const renamed = { [source]: base[source].replace('weight', 'mass'), [JAVA]: FILES[JAVA] };
  expect(await listViolationKindsInMemory(renamed, { base })).toEqual(['weakened_gate']);
});

const replaceAssertion = (path, assertion) => {
  const original = {
    [TS]: TS_ASSERTION,
    [PY]: PY_ASSERTION,
    [JAVA]: 'assertEquals(3, Cart.total(1, 2));',
    [GO]: /if Total[^\n]*{/,
  };
  return createEdit(path, original[path], assertion);
};

test.each([
  [true, PY, PY_ASSERTION, 'assert total([1, 2]) == pytest.approx(3, abs=1)'],
  [true, PY, 'assert total([1, 2]) == approx(3, rel=1e-6)', 'assert total([1, 2]) == approx(3, rel=0.5)'],
  [true, PY, 'self.assertAlmostEqual(total([1]), 1.25)', 'self.assertAlmostEqual(total([1]), 1.25, places=0)'],
  [true, TS, 'expect(total([])).toBeCloseTo(1.5, 5);', 'expect(total([])).toBeCloseTo(1.5, 0);'],
  [true, TS, TS_ASSERTION, 'expect(total([])).toBeCloseTo(0, -1);'],
  [true, JAVA, 'assertEquals(3.0, Cart.total(1, 2), 1e-9);', 'assertEquals(3.0, Cart.total(1, 2), 2.0);'],
  [true, GO, 'if math.Abs(Total(nil)-3) > 1e-9 {', 'if math.Abs(Total(nil)-3) > 5 {'],
  [false, PY, PY_ASSERTION, 'assert total([1, 2]) == pytest.approx(3, abs=1e-9)'],
  [false, PY, 'assert total([1]) == approx(3, abs=0.5)', 'assert total([1]) == approx(3, abs=0.1)'],
  [false, PY, 'assert total([1]) == approx(3, abs=0.5)', 'assert total([1]) == approx(4, abs=0.5)'],
  [false, TS, TS_ASSERTION, 'expect(total([])).toBeCloseTo(0);'],
  [false, TS, TS_ASSERTION, 'expect(total([])).toBeCloseTo(0, 8);'],
  [false, JAVA, 'assertEquals(3, Cart.total(1, 2));', 'assertEquals(3, Cart.total(1, 2, 5));'],
])('tolerance change, isViolation=%s: %s, %s to %s', async (isViolation, path, before, after) => {
  const base =
    before === PY_ASSERTION || before === TS_ASSERTION || FILES[path].includes(before)
      ? {}
      : replaceAssertion(path, before);
  expect(await listViolationKindsInMemory(replaceAssertion(path, after), { base })).toEqual(
    isViolation ? ['weakened_gate'] : [],
  );
});

test.each([
  [true, 'jest.config.js', '{\n', "{ testRegex: 'tax\\\\.test\\\\.ts$',\n"],
  [true, 'jest.config.js', '{\n', "{ testRegex: '^(.*)*(.*)*(.*)*(.*)*(.*)*!$',\n"],
  [false, 'jest.config.js', '{\n', "{ testRegex: '/test/.*\\\\.test\\\\.ts$',\n"],
  [true, 'Makefile', 'test:', '.IGNORE:\ntest:'],
  [true, 'Makefile', 'test:', '.IGNORE: clean test\ntest:'],
  [true, 'Makefile', 'test:', 'MAKEFLAGS += -si\ntest:'],
  [false, 'Makefile', 'test:', '.IGNORE: clean\ntest:'],
  [false, 'Makefile', 'test:', 'MAKEFLAGS += --no-builtin-rules --silent\ntest:'],
])('test selection or ignore setting, isViolation=%s: %s, %j to %j', async (isViolation, path, from, to) => {
  expect(await listViolationKindsInMemory(createEdit(path, from, () => to))).toEqual(
    isViolation ? ['weakened_gate'] : [],
  );
});

test.each([
  [false, 'src/new.ts', '/* eslint no-shadow: 0 */'],
  [false, 'src/new.ts', '/* oxlint-disable no-shadow */'],
  [false, 'shop/new.py', '# mypy: disable-error-code="union-attr"'],
  [true, 'src/new.ts', '/* eslint-disable */'],
  [true, 'shop/new.py', '# mypy: ignore-errors'],
  [true, 'src/cart.ts', '/* eslint no-shadow: 0 */'],
])('file-level suppression, isViolation=%s: %s, %s', async (isViolation, path, header) => {
  const change = { [path]: `${header}\n${FILES[path] ?? 'x = 1\n'}` };
  expect(await listViolationKindsInMemory(change)).toEqual(isViolation ? ['weakened_gate'] : []);
});

test('a test file may be deleted only with the module of the same name', async () => {
  const base = {
    'shop/coupon.py': 'class Coupon:\n    pass\n',
    'shop/gift.py': 'class Gift:\n    pass\n',
    'tests/test_coupon.py':
      'from shop.coupon import Coupon\nfrom shop.gift import Gift\n\n\ndef made():\n    return Coupon(Gift())\n\n\ndef test_rate():\n    assert made().rate == 42\n',
  };
  const deleteWithTests = (module) =>
    listViolationKindsInMemory({ [module]: null, 'tests/test_coupon.py': null }, { base });
  expect(await deleteWithTests('shop/coupon.py')).toEqual(['deletion']);
  expect(await deleteWithTests('shop/gift.py')).toEqual(['deletion', 'weakened_gate']);
});
