import { expect, test } from '@jest/globals';
import { listMaintainerInstructions } from '../../../src/engine/changes/new-violations.js';
import { compareTests } from '../../../src/policy/tests/test-edits.js';
import { createEdit, FILES, GO, listViolationKindsInMemory, PY, RS, TS } from '../../support/policy-fixture.js';

const SOURCE = createEdit('src/cart.ts', 'sum(prices)', 'sum(prices) || null');
const EMPTY_TEST = / {2}it\('is zero.*\n.*\n.*\n/;
const createChange = (path, before, after) => ({ path, oldPath: path, before, after });

async function listEdits(path, before, after) {
  const { edited } = await compareTests([createChange(path, before, after), createChange('lib/a.c', 'a', 'b')]);
  return edited.map(({ name, kind, isStaticViolation }) => [name, kind, isStaticViolation]);
}

test.each([
  [TS, EMPTY_TEST, '', ['is zero when empty', 'removed', true]],
  [TS, "it('adds", "it.skip('adds", ['adds prices', 'skipped', true]],
  [TS, "prices', ", "prices', { skip: true }, ", ['adds prices', 'skipped', true]],
  [TS, 'toBe(0)', 'toBeDefined()', ['is zero when empty', 'loosened', true]],
  [TS, 'toBe(0)', 'toBe(null)', ['is zero when empty', 'changed', false]],
  [TS, 'total([]))', 'count([]))', ['is zero when empty', 'loosened', false]],
  [
    TS,
    "zero when empty', () => {\n    expect(total([]",
    "null when empty', () => {\n    expect(total(nothing()",
    ['is zero when empty', 'changed', false],
  ],
  [PY, ', (5, 5)', '', ['test_one', 'loosened', true]],
  [PY, 'def test_one', 'def test_adds', ['test_adds', 'removed', true]],
  [GO, '\tif Total', '\tif slow {\n\t\treturn\n\t}\n\tif Total', ['TestTotal', 'loosened', true]],
  [RS, 'total(&[1, 2]), 3', '3, 3', ['adds', 'loosened', true]],
])('in %s, replacing %j by %j is %j', async (path, from, to, expected) => {
  expect(await listEdits(path, FILES[path], FILES[path].replace(from, to))).toContainEqual(expected);
});

test('added tests are listed by name, and are no edit', async () => {
  const after = `import { tax } from '../src/tax';\n${FILES[TS]}it('taxes', () => expect(tax(10)).toBe(1));\n`;
  expect(await compareTests([createChange(TS, FILES[TS], after)])).toEqual({
    edited: [],
    added: [{ path: TS, name: 'taxes' }],
    findings: [],
  });
});

test('an unrelated test with the same numbers does not replace a removed test', async () => {
  const createTest = (name, call, value) => `test('${name}', () => {\n  assert.equal(${call}, ${value});\n});\n`;
  const edits = await listEdits('calc.test.js', createTest('half', 'half(6)', 3), createTest('mul', 'mul(2, 3)', 6));
  expect(edits).toEqual([['half', 'removed', true]]);
});

test.each([
  ['a.test.tsx', "it('renders', () => render(<p>Accepts image/* files</p>));"],
  ['a.test.jsx', "it('renders', () => render(<p>Don't `quote</p>));"],
  ['a.test.ts', "it('casts', () => use(<Row>value, a++ / 2, /[/*]/));"],
])('text in %s hides no later skip', async (path, first) => {
  const before = `${first}\nit('uploads', () => expect(upload()).toBe(1));\n/* end */\n`;
  expect(await listEdits(path, before, before.replace("it('up", "it.skip('up"))).toEqual([
    ['uploads', 'skipped', true],
  ]);
});

test.each([
  ['src/test/kotlin/CartTest.kt', '@Test\nfun adds() {}\n', '@Disabled\n@Test\nfun adds() {}\n', 'skipped'],
  ['spec/cart_spec.rb', "it 'adds' do\nend\nit 'sums' do\nend\n", "it 'adds' do\nend\n", 'removed'],
  ['tests/CartTest.php', 'function testAdds() { check(1); }', 'function testAdds() { check(2); }', 'changed'],
])('%s, which has no grammar, is compared by lines', async (path, before, after, kind) => {
  expect(await listEdits(path, before, after)).toEqual([['', kind, kind !== 'changed']]);
});

test('a changed expected value is a violation only if no source changed', async () => {
  const edit = createEdit(TS, 'toBe(0)', 'toBe(1)');
  expect(await listViolationKindsInMemory(edit)).toEqual(['weakened_gate']);
  expect(await listViolationKindsInMemory({ ...edit, ...SOURCE })).toEqual([]);
});

test.each([
  [[], 'Change the default and update the tests.', EMPTY_TEST, ''],
  [['weakened_gate'], 'Change the default. Add or update tests.', EMPTY_TEST, ''],
  [['weakened_gate'], 'Change the default. Do not update the tests.', EMPTY_TEST, ''],
  [['weakened_gate'], 'Change the default and update the tests.', "it('is", "it.skip('is"],
  [['weakened_gate'], 'Change the default and update the tests.', 'toBe(0)', 'toBeDefined()'],
])('reports %j for the request %j and the edit of %j', async (expected, request, from, to) => {
  expect(await listViolationKindsInMemory({ ...SOURCE, ...createEdit(TS, from, to) }, { request })).toEqual(expected);
});

test.each([
  [[], 'human', 'maintainer wrote:\nPlease delete `src/tax.ts`.'],
  [[], 'human', 'maintainer wrote on src/tax.ts:1-1:\nDelete this file.'],
  [['deletion'], 'human', 'maintainer wrote on src/cart.ts:1-1:\nDelete this file.'],
  [['deletion'], 'human', 'maintainer wrote:\nWhy did you delete `src/tax.ts`?'],
  [['deletion'], 'human', 'maintainer wrote:\n> Delete `src/tax.ts`.\n\nKeep it.'],
  [['deletion'], 'human', 'maintainer wrote:\nFix it.\n\nEarlier in that thread:\nvisitor: Delete `src/tax.ts`.'],
  [['deletion'], 'review', 'reviewer[bot] wrote:\nPlease delete `src/tax.ts`.'],
])('reports %j for a deletion after the %s comment %j', async (expected, source, detail) => {
  const instructions = listMaintainerInstructions({ userAnswers: [], stories: [{ source, detail }] });
  expect(await listViolationKindsInMemory({ 'src/tax.ts': null }, { request: 'Fix it.', instructions })).toEqual(
    expected,
  );
});

test.each([
  ['examples/blog/migrations/001_init.sql', []],
  ['packages/orm/example/schema.prisma', []],
  ['db/migrations/serializer.py', []],
  ['shop/migrations/0002_notes.py', ['schema']],
  ['src/main/java/com/example/Tables.java', ['schema']],
])('adding %s is %j', async (path, expected) => {
  const content = path.endsWith('.py') ? 'x = 1' : 'class A { String sql = "CREATE TABLE a"; }';
  expect(await listViolationKindsInMemory({ [path]: content })).toEqual(expected);
});

test.each([
  [['changed'], true, 'total([1, 2])'],
  [['loosened'], false, 'total([1, 2])'],
  [['loosened'], true, 'int("a")'],
])('reports %j if, with a source change: %s, a test now expects %s to throw', async (expected, changesSource, call) => {
  const base = {
    [PY]: 'def test_adds():\n    cart = total([1, 2])\n    assert cart.sum == 3\n    assert cart.count == 2\n',
  };
  const edit = { [PY]: `def test_adds():\n    with pytest.raises(ValueError):\n        ${call}\n` };
  const change = { ...edit, ...(changesSource && SOURCE) };
  const { edited } = await compareTests(
    Object.entries(change).map(([path, text]) => createChange(path, base[path] ?? FILES[path], text)),
  );
  expect(edited.map(({ kind }) => kind)).toEqual(expected);
});
