import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { expect } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createGoCacheDirectory } from '../../support/go-cache.js';
import { createLocalRunFixture, expectStatus, readJsonLines } from '../../support/local-run-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { getSharedCacheDirectory } from '../../support/scratch.js';

const SANDBOX_PROGRAMS = ['bwrap', 'socat'];

/** `incorrectSource` has an error that only the language's real toolchain detects. */
async function expectRepair({
  files,
  path,
  incorrectSource,
  correctSource,
  category,
  settings = { commands: {} },
  env = {},
}) {
  const script = [incorrectSource, correctSource].map((content) =>
    combineCalls(callWrite(path, content), callFinish('Add double.')),
  );
  // Toolchains may live in the home directory.
  const toolchainEnv = { HOME: homedir(), AGENT_CACHE_DIR: getSharedCacheDirectory(), ...env };
  const task = await createLocalRunFixture(script, { files, settings, sandbox: true, env: toolchainEnv });
  const result = await task.run();
  expectStatus(result, 'passed');
  expect(readJsonLines(result, 'iterations.jsonl')).toMatchObject([
    { diagnosis: { category }, changed_files: [path] },
    { status: 'passed', changed_files: [path] },
  ]);
  expect(result.json.evidence.unverified).toEqual([]);
}

requirePrograms(...SANDBOX_PROGRAMS)('repairs TypeScript', () => {
  const compiler = resolve('node_modules/typescript');
  return expectRepair({
    files: {
      'lib.ts': 'export const one = 1;\n',
      'tsconfig.json':
        '{"compilerOptions":{"strict":true,"types":[],"lib":["es5"],"skipLibCheck":true,"outDir":"out"}}',
      '.gitignore': 'out\n',
      'lib.test.cjs':
        "require('node:test')('one', () => require('node:assert').equal(require('./out/lib.js').one, 1));\n",
    },
    settings: {
      commands: { typecheck: `node '${compiler}/bin/tsc' --module commonjs`, test: 'node --test' },
      sandbox: { read: [compiler] },
    },
    path: 'lib.ts',
    incorrectSource: 'export const one = 1;\nexport const double = (a: number): string => a * 2;\n',
    correctSource: 'export const one = 1;\nexport const double = (a: number): number => a * 2;\n',
    category: 'type_error',
  });
});

requirePrograms(...SANDBOX_PROGRAMS, 'pytest')('repairs Python', () =>
  expectRepair({
    files: {
      'lib.py': 'def add(a, b):\n    return a + b\n',
      'test_lib.py': 'from lib import add\n\n\ndef test_add():\n    assert add(1, 2) == 3\n',
      'pytest.ini': '[pytest]\n',
    },
    settings: { commands: { test: 'pytest' } },
    path: 'lib.py',
    incorrectSource: 'def add(a, b):\n    return a - b\n\n\ndef double(a):\n    return a * 2\n',
    correctSource: 'def add(a, b):\n    return a + b\n\n\ndef double(a):\n    return a * 2\n',
    category: 'test_failure',
  }),
);

requirePrograms(...SANDBOX_PROGRAMS, 'go')('repairs Go', () => {
  const source = 'package lib\n\nfunc Add(a, b int) int { return a + b }\n';
  return expectRepair({
    files: {
      'go.mod': 'module lib\n\ngo 1.18\n',
      'lib.go': source,
      'lib_test.go':
        'package lib\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(1, 2) != 3 {\n\t\tt.Fatal("wrong")\n\t}\n}\n',
    },
    env: { AGENT_CACHE_DIR: createGoCacheDirectory('trusted') },
    path: 'lib.go',
    incorrectSource: `${source}\nfunc Double(a int) string { return a * 2 }\n`,
    correctSource: `${source}\nfunc Double(a int) int { return a * 2 }\n`,
    category: 'type_error',
  });
});

requirePrograms(...SANDBOX_PROGRAMS, 'cargo')('repairs Rust', () => {
  const source = 'pub fn add(a: i32, b: i32) -> i32 {\n    a + b\n}\n';
  return expectRepair({
    files: {
      'Cargo.toml': '[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': source,
      'tests/add.rs': '#[test]\nfn adds() {\n    assert_eq!(sample::add(1, 2), 3);\n}\n',
    },
    path: 'src/lib.rs',
    incorrectSource: `${source.replace('a + b', 'a * b')}\npub fn double(a: i32) -> i32 {\n    a * 2\n}\n`,
    correctSource: `${source}\npub fn double(a: i32) -> i32 {\n    a * 2\n}\n`,
    category: 'test_failure',
  });
});
