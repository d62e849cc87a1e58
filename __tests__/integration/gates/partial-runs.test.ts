import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createGatesFixture } from '../../support/gates-fixture.js';
import { createTempDirectory } from '../../support/scratch.js';

const createCalc = (divisor) => ({ 'calc.js': `exports.half = (n) => n / ${divisor};\n` });

/** `readLog` lists each build, lint run and test file in the order of execution. */
async function createFixture(modulePath) {
  const logPath = join(createTempDirectory(), 'log');
  const createTest = (name, cases) =>
    [
      `require('fs').appendFileSync(${JSON.stringify(logPath)}, '${name} ');`,
      `const { half } = require('${modulePath}');`,
      ...cases.map(
        ([n, expected]) => `require('node:test')('${n}', () => require('assert').equal(half(${n}), ${expected}));`,
      ),
    ].join('\n');
  const { evaluate } = await createGatesFixture(
    {
      ...createCalc(3),
      '.gitignore': 'built.js\n',
      'a.test.js': createTest('a', [[0, 0]]),
      'b.test.js': createTest('b', [[0, 0]]),
    },
    {
      config: {
        commands: {
          build: `printf 'build ' >> ${logPath} && cp calc.js built.js`,
          test: 'node --test --test-concurrency=1',
        },
      },
    },
  );
  const evaluation = await evaluate({
    ...createCalc(2),
    'a.test.js': createTest('a', [
      [0, 0],
      [6, 3],
    ]),
  });
  return { evaluation, log: readFileSync(logPath, 'utf8').trim() };
}

test.each([
  ['./calc.js', 'build a b a b a a'],
  ['./built.js', 'build a b a b build a b build a build a'],
])('tests of %s run only their changed file in the overlays: %s', async (modulePath, expectedLog) => {
  const { evaluation, log } = await createFixture(modulePath);
  expect(evaluation).toMatchObject({ unverified: [], tests: { failBeforePassAfter: { names: ['a.test.js › 6'] } } });
  expect(log).toBe(expectedLog);
});
