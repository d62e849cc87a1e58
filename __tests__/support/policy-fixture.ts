import { execFileSync } from 'node:child_process';
import { createGitClient } from '../../src/git/client.js';
import { applyPolicyRules, evaluatePolicy } from '../../src/policy/evaluate.js';
import { parseRequest } from '../../src/request/parser.js';
import { createTempDirectory, runGit } from './scratch.js';

export const TS = 'test/cart.test.ts';
export const PY = 'tests/test_cart.py';
export const GO = 'cart_test.go';
export const RS = 'src/lib.rs';
export const JAVA = 'src/test/java/CartTest.java';

export const FILES = {
  'package.json': '{"scripts": {"lint": "eslint . --max-warnings 0", "typecheck": "tsc --noEmit", "test": "jest"}}',
  'tsconfig.json': '{"compilerOptions": {"strict": true}, "include": ["src"]}',
  'jest.config.js': 'export default {\n  coverageThreshold: { global: { lines: 90 } },\n};\n',
  'eslint.config.js': "export default [{ rules: {\n  'no-unused-vars': 'error',\n} }];\n",
  'pyproject.toml':
    '[tool.pytest.ini_options]\naddopts = "-q"\n[tool.mypy]\nstrict = true\n[tool.ruff.lint]\nselect = ["E", "F"]\n',
  'pom.xml': '<project><properties><java.version>17</java.version></properties></project>',
  'build.gradle': 'test {\n  useJUnitPlatform()\n}\n',
  Makefile: 'test:\n\tpytest tests\n\tgo test ./...\n',
  'src/cart.ts': 'export function total(prices) {\n  return sum(prices);\n}\n',
  'src/tax.ts': 'export const RATE = 0.1;\n',
  'shop/cart.py': 'def total(prices):\n    return sum(prices)\n',
  'test/fixtures/order.json': '{ "total": 30 }\n',
  '.github/workflows/ci.yml': 'on: push\n',
  [TS]: "import { total } from '../src/cart';\n\ndescribe('total', () => {\n  it('adds prices', () => {\n    expect(total([1, 2])).toBe(3);\n    expect(total([7])).toBe(7);\n  });\n  it('is zero when empty', () => {\n    expect(total([])).toBe(0);\n  });\n});\n",
  [PY]: 'from shop.cart import total\n\n\ndef test_adds():\n    assert total([1, 2]) == 3\n\n\n@pytest.mark.parametrize("a,b", [(4, 4), (5, 5)])\ndef test_one(a, b):\n    assert total([a]) == b\n',
  [GO]: 'package shop\n\nfunc TestTotal(t *testing.T) {\n\tif Total([]int{1, 2}) != 3 {\n\t\tt.Fatal("wrong total")\n\t}\n}\n',
  [RS]: 'pub fn total(p: &[u32]) -> u32 {\n    p.iter().sum()\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {\n        assert_eq!(total(&[1, 2]), 3);\n    }\n}\n',
  [JAVA]: 'class CartTest {\n  @Test\n  void adds() {\n    assertEquals(3, Cart.total(1, 2));\n  }\n}\n',
};

export function createEdit(path, from, to) {
  if (FILES[path].replace(from, to) === FILES[path]) throw new Error(`${path} has no ${from}`);
  return { [path]: FILES[path].replace(from, to) };
}

export const createSymlink = (target) => ({ mode: '120000', data: target });
export const createSubmodule = (digit) => ({ mode: '160000', id: digit.repeat(40) });

/** One file of a fast-import commit. A path in quotes may hold C escapes. */
function toFastImportEntry([path, content]) {
  if (content === null) return [`D ${path}\n`];
  const { mode = '100644', id, data = content } = content;
  if (id) return [`M ${mode} ${id} ${path}\n`];
  return [`M ${mode} inline ${path}\ndata ${Buffer.byteLength(data)}\n`, data, '\n'];
}

function toFastImportCommit(files) {
  const header = 'commit refs/heads/main\ncommitter Maintainer <maintainer@example.invalid> 0 +0000\ndata 0\n';
  return [header, ...Object.entries(files).flatMap(toFastImportEntry)].map((part) => Buffer.from(part));
}

let dir;

/** Commits `FILES` plus `base`, then `change`, and evaluates the policy on the difference. */
export async function evaluateChange(change, { request, base, containsKnownSecret } = {}) {
  if (!dir) {
    dir = createTempDirectory();
    runGit(dir, 'init', '--quiet');
  }
  const input = Buffer.concat([{ ...FILES, ...base }, change].flatMap(toFastImportCommit));
  execFileSync('git', ['fast-import', '--quiet', '--force'], { cwd: dir, env: { PATH: process.env.PATH }, input });
  return evaluatePolicy({
    git: createGitClient(dir),
    base: 'main^',
    tree: 'main',
    request: request && parseRequest(request),
    containsKnownSecret,
  });
}

const toViolationKinds = ({ violations }) => [...new Set(violations.map(({ kind }) => kind))];

export async function listViolationKinds(change, options) {
  return toViolationKinds(await evaluateChange(change, options));
}

/** Like `listViolationKinds`, without git: text files only, and no rename or secret detection. */
export async function listViolationKindsInMemory(change, { base, request, instructions } = {}) {
  const baseFiles = { ...FILES, ...base };
  const changes = Object.entries(change).map(([path, after]) => ({
    path,
    oldPath: path,
    isNew: !(path in baseFiles),
    isDeleted: after === null,
    before: baseFiles[path] ?? '',
    after: after ?? '',
    isBinary: false,
  }));
  return toViolationKinds(
    await applyPolicyRules({
      changes,
      baseFiles: Object.keys(baseFiles),
      leaks: [],
      request: request && parseRequest(request),
      instructions,
    }),
  );
}
