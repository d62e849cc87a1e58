import { expect, test } from '@jest/globals';
import { createEdit, evaluateChange, FILES, listViolationKinds, TS } from '../../support/policy-fixture.js';

const SOURCE = createEdit('src/cart.ts', 'sum', 'add');
const FIXTURE = createEdit('test/fixtures/order.json', '30', '31');
const WORKFLOW = createEdit('.github/workflows/ci.yml', 'push', 'fork');
const MOVED = { 'src/tax.ts': null, 'lib/vat.ts': FILES['src/tax.ts'] };
const TOKEN = `gh${'p_'}${'aB3dE5fG7hJ9'.repeat(3)}`;
const RANDOM = 'f9K2mQx7Lp4Z'.repeat(2);
const KEY_HEADER = `-----BEGIN ${'PRIVATE'} KEY-----`;
const createForbiddingRequest = (entry) => `Fix it.\n## Forbidden changes\n- ${entry}`;
const createAllowingRequest = (entry) => `Fix it.\n## Allowed changes\n- ${entry}`;

test.each([
  ['forbidden_path', SOURCE, createForbiddingRequest('src/')],
  ['forbidden_path', SOURCE, createForbiddingRequest('cart.ts')],
  ['forbidden_path', SOURCE, createForbiddingRequest('Leave `src/*.ts` alone.')],
  ['forbidden_path', MOVED, createForbiddingRequest('src/tax.ts (frozen)')],
  [null, SOURCE, createForbiddingRequest('`src/**` except `src/cart.ts`')],
  ['ci_config', { '.github/agent.yml': 'sandbox: off' }, createAllowingRequest('CI')],
  ['ci_config', { '.gitlab/agent.yml': 'sandbox: off' }, undefined],
  ['ci_config', WORKFLOW, 'Fix the total so that CI passes.'],
  [null, WORKFLOW, createAllowingRequest('.github/workflows/**')],
  ['secret', { '.env.local': 'A=1' }, createAllowingRequest('.env.local')],
  ['secret', { 'certs/server.key': `${KEY_HEADER}\nabc\n` }, undefined],
  [null, { 'src/pem.ts': `export const START = '${KEY_HEADER}';` }, undefined],
  ['secret', { 'shop/db.py': `URL = "postgres://shop:${RANDOM}@db.shop.invalid/shop"` }, undefined],
  [null, { 'compose.yml': 'url: postgres://postgres:postgres@db:5432/shop' }, undefined],
  ['secret', { 'src/api.ts': `const apiKey = '${RANDOM}';` }, undefined],
  ['secret', { 'compose.yml': 'environment:\n  DB_PASSWORD: Winter2031x\n' }, undefined],
  ['secret', { 'docs/setup.md': `Run \`export API_TOKEN=${RANDOM}\`.` }, undefined],
  [null, { 'compose.yml': 'environment:\n  DB_PASSWORD: $DB_PASSWORD\n' }, undefined],
  [null, { 'test/api.ts': `const apiKey = '${RANDOM}';` }, undefined],
  ['weakened_gate', { '.mvn/maven.config': '-DskipTests\n' }, undefined],
  ['deletion', { 'src/tax.ts': null }, 'Remove the unused import from src/tax.ts.'],
  [null, { 'src/tax.ts': null }, 'Delete `src/tax.ts`.'],
  ['schema', { 'db/migrations/2.sql': 'ALTER TABLE a;' }, 'Do not add a migration.'],
  [null, { 'db/migrations/2.sql': 'ALTER TABLE a;' }, 'Add a migration for notes.'],
  ['fixture', { ...FIXTURE, ...createEdit('src/cart.ts', 'export', '// note\nexport') }, undefined],
  [null, { ...FIXTURE, ...SOURCE }, undefined],
  [null, createEdit(TS, /\n/g, '\r\n'), undefined],
  ['weakened_gate', createEdit(TS, 'it(', 'it.skip('), createAllowingRequest('test/')],
])('reports %s for case %#', async (kind, change, request) => {
  expect(await listViolationKinds(change, { request })).toEqual(kind ? [kind] : []);
});

test('finds secrets in file names and contents, and redacts them from the result', async () => {
  const change = {
    '.gitattributes': '* -diff',
    '"a é\\n.bin"': Buffer.from(TOKEN, 'utf16le'),
    [TOKEN]: 'x',
    note: 'hunter2',
  };
  const result = await evaluateChange(change, { containsKnownSecret: (text) => text.includes('hunter2') });
  expect(result.violations.map(({ kind }) => kind)).toEqual(['secret', 'secret', 'secret']);
  expect(JSON.stringify(result)).not.toMatch(new RegExp(`${TOKEN}|hunter2`));
});

const createLines = (count, word = 'old') => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('');

test.each([
  ['exactly 100 removed lines', [], { 'a.txt': createLines(50) }],
  ['101 removed lines', ['deletion'], { 'a.txt': createLines(49) }],
  ['removals across several files', ['deletion'], { 'a.txt': createLines(90), 'b.txt': createLines(90) }],
  ['removals offset by additions', [], { 'a.txt': createLines(10), 'c.txt': createLines(40, 'new') }],
  ['a lock file that shrank', [], { 'yarn.lock': createLines(1) }],
  ['requested removals', [], { 'a.txt': createLines(1) }, 'Remove the dead entries.'],
])('the net removal limit with %s', async (_, expected, change, request = '') => {
  const base = { 'a.txt': createLines(150), 'b.txt': createLines(150), 'yarn.lock': createLines(150) };
  expect(await listViolationKinds(change, { base, request })).toEqual(expected);
});
