/** How each runner prints a pass, a failure and its summary. `names` is what the failure is called. */
export const LOGS = {
  tap: {
    pass: (name, n) => `# Subtest: ${name}\nok ${n} - ${name}\n  ---\n  duration_ms: 0.59\n  ...`,
    failure:
      "# Subtest: adds two\nnot ok 2 - adds two\n  ---\n  duration_ms: 0.83\n  location: 'n.cjs:1:110'\n  failureType: 'testCodeFailure'\n  error: 'CAUSE'\n  code: 'ERR_ASSERTION'\n  ...",
    summary: '# fail 1',
    names: ['adds two'],
  },
  'a crash under tap': {
    pass: (name, n) => `# Subtest: ${name}\nok ${n} - ${name}`,
    failure: `# a.test.js:1\n# SyntaxError: CAUSE\n${'#     at load (node:internal/modules/cjs/loader:1:2)\n'.repeat(9)}# Node.js v20.20.2\n# Subtest: a.test.js\nnot ok 1 - a.test.js`,
    summary: '# fail 1',
    names: ['a.test.js'],
  },
  spec: {
    pass: (name) => `✔ ${name} (0.63ms)`,
    failure:
      '✖ adds two (0.77ms)\n✖ sum (2.2ms)\n\n✖ failing tests:\n\ntest at n.cjs:1:110\n✖ adds two (0.77ms)\n  AssertionError [ERR_ASSERTION]: CAUSE',
    summary: 'ℹ fail 1',
    names: ['n.cjs › adds two'],
  },
  jest: {
    pass: (name) => `    ✓ ${name} (1 ms)`,
    failure:
      'FAIL j/a.test.js\n  ● Console\n\n    console.log\n\n  ● sum › adds two\n\n    CAUSE\n\n    Expected: 2\n    Received: 1\n',
    summary: 'Tests:       1 failed, 6000 passed, 6001 total',
    names: ['j/a.test.js › sum › adds two'],
  },
  vitest: {
    pass: (name) => `   ✓ sum > ${name} 1ms`,
    failure:
      "   × sum > adds two 10ms\n\n FAIL  v/b.test.js [ v/b.test.js ]\nError: Cannot find module './nope.js'\n\n FAIL  v/a.test.js > sum > adds two\nAssertionError: CAUSE\n ❯ v/a.test.js:1:121",
    summary: '      Tests  1 failed | 6000 passed (6001)',
    names: ['v/b.test.js [ v/b.test.js ]', 'v/a.test.js > sum > adds two'],
  },
  mocha: {
    pass: (name) => `    ✔ ${name}`,
    failure:
      '    1) adds two\n\n  1 passing (4ms)\n  1 failing\n\n  1) sum\n       adds two:\n\n      AssertionError [ERR_ASSERTION]: CAUSE',
    summary: '  1 failing',
    names: ['sum › adds two'],
  },
  pytest: {
    pass: (name) => `tests/test_a.py::test_${name.replaceAll(' ', '_')} PASSED      [ 50%]`,
    failure: `tests/test_a.py::test_add FAILED   [ 51%]\n______ test_add ______\n\n${'    setup()\n'.repeat(60)}>   assert add(1, 1) == 2\nE   CAUSE\n\nFAILED tests/test_a.py::test_add - assert 0 == 2`,
    summary: '===== 1 failed, 6000 passed in 3.21s =====',
    names: ['tests/test_a.py::test_add'],
  },
  unittest: {
    pass: (name) => `test_${name.replaceAll(' ', '_')} (test_a.A) ... ok`,
    failure:
      'test_add (test_a.A) ... FAIL\n======\nFAIL: test_add (test_a.A)\n------\nTraceback (most recent call last):\n  File "test_a.py", line 5, in test_add\nAssertionError: CAUSE',
    summary: 'FAILED (failures=1)',
    names: ['test_add (test_a.A)'],
  },
  go: {
    pass: (name) => `=== RUN   Test/${name.replaceAll(' ', '_')}\n--- PASS: Test/${name.replaceAll(' ', '_')} (0.00s)`,
    failure: `=== RUN   TestAdd\n    a_test.go:9: CAUSE\n${'        diff line\n'.repeat(8)}--- FAIL: TestAdd (0.00s)`,
    summary: 'FAIL\texample.com/a\t0.01s',
    names: ['TestAdd'],
  },
  cargo: {
    pass: (name) => `test tests::${name.replaceAll(' ', '_')} ... ok`,
    failure:
      "test tests::adds ... FAILED\n\nfailures:\n\n---- tests::adds stdout ----\n\nthread 'tests::adds' panicked at src/lib.rs:9:5:\nCAUSE",
    summary: 'test result: FAILED. 6000 passed; 1 failed; 0 ignored',
    names: ['tests::adds'],
  },
  maven: {
    pass: (name, n) =>
      `[INFO] Running a.Error${n}Test\n[ERROR] ${name}\n[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s -- in a.Error${n}Test`,
    failure:
      '[ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.1 s <<< FAILURE! -- in a.SumTest\n[ERROR] a.SumTest.adds -- Time elapsed: 0.01 s <<< FAILURE!\norg.opentest4j.AssertionFailedError: CAUSE',
    summary: '[ERROR] Tests run: 6001, Failures: 1, Errors: 0, Skipped: 0',
    names: ['a.SumTest.adds'],
  },
  gradle: {
    pass: (name) => `SumTest > ${name} PASSED\n`,
    failure: 'SumTest > adds() FAILED\n    org.opentest4j.AssertionFailedError: CAUSE',
    summary: '6001 tests completed, 1 failed',
    names: ['SumTest > adds()'],
  },
  rspec: {
    pass: (name) => `  ${name}`,
    failure:
      'Failures:\n\n  1) Sum adds two\n     Failure/Error: expect(sum).to eq(2)\n\n       CAUSE\n\nrspec ./spec/sum_spec.rb:4 # Sum adds two',
    summary: '6001 examples, 1 failure',
    names: ['Sum adds two'],
  },
  tsc: {
    pass: (name) => `src/${name.replaceAll(' ', '-')}.ts`,
    failure: 'src/a.ts(3,7): error TS2322: CAUSE',
    summary: 'Found 1 error.',
    names: ['src/a.ts:3 TS2322: CAUSE'],
  },
  eslint: {
    pass: (name, n) => `src/${n}.js\n  1:1  warning  ${name}  no-var\n`,
    failure: 'src/e.js\n  1:1  warning  Unexpected var  no-var\n  1:5  error    CAUSE    no-unused-vars\n',
    summary: '✖ 6001 problems (1 error, 6000 warnings)',
    names: ['src/e.js:1 CAUSE no-unused-vars'],
  },
  biome: {
    pass: (name) => `Checked ${name}`,
    failure: 'e.js:1:5 lint/correctness/noUnusedVariables  FIXABLE  ━━━━━━━━\n\n  × CAUSE',
    summary: 'Found 1 error.',
    names: ['e.js:1 lint/correctness/noUnusedVariables'],
  },
};

/** One failure among 6,000 passes whose names speak of errors. */
export function createLargeLog({ pass, failure, summary }) {
  const passes = (from) =>
    Array.from({ length: 3000 }, (_, n) => pass(`reports an error when FAILED input ${from + n} would fail`, from + n));
  return `${[...passes(0), failure, ...passes(3000), summary].join('\n')}\n`;
}
