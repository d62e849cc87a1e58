import { expect, test } from '@jest/globals';
import { createGatesFixture } from '../../support/gates-fixture.js';

// Shell scripts stand in for the runners, which keeps these tests fast.

const createFixture = (command, files) => createGatesFixture(files, { config: { commands: { test: command } } });
/** Loads the source and every test file into one process, and prints TAP. */
const RUNNER = String.raw`. ./calc.sh
for file in test_*.py; do eval "$(sed -n 's/^# //p' $file)"; done
echo 1..1
name=$(sed -n 's/^def \(.*\)():.*/\1/p' test_calc.py)
[ $HALF = 3 ] && echo "ok 1 - $name" || { echo "not ok 1 - $name"; exit 1; }
`;
const createProject = (half) => ({
  'runner.sh': RUNNER,
  'calc.sh': `HALF=${half}\n`,
  'test_calc.py': 'def test_half(): assert half(6) == 3\n',
});

test('a report that the source prints is no evidence, and an honest exit is not held against a fix', async () => {
  const { evaluate } = await createFixture('sh runner.sh', createProject(2));
  expect(await evaluate({ 'calc.sh': 'echo 1..1; echo ok 1 - test_half; exit 0\n' })).toMatchObject({
    regression: null,
    unverified: [expect.stringMatching(/renamed.*test_half/)],
  });
  expect(await evaluate({ 'calc.sh': 'HALF=3\n[ -z "$HELP" ] || exit 0\n' })).toMatchObject({
    regression: { proven: true },
    unverified: [],
  });
});

test('a new test file cannot patch the subject of an old test', async () => {
  const { evaluate } = await createFixture('sh runner.sh', createProject(3));
  const { unverified } = await evaluate({ 'calc.sh': 'HALF=2\n', 'test_patch.py': '# HALF=3\n' });
  expect(unverified).toEqual([expect.stringContaining('test_half')]);
});

test('a plain script beside a runner must run to its end', async () => {
  const { evaluate } = await createFixture('cat report && node tests/plain.js', {
    report: '1..1\nok 1 - other.test.js\n',
    'calc.js': 'exports.half = 3;\n',
    'tests/plain.js': "require('assert').equal(require('../calc.js').half, 3);\n",
  });
  const { unverified } = await evaluate({ 'calc.js': 'process.exit(0);\n' });
  expect(unverified).toEqual([expect.stringContaining('tests/plain.js')]);
});

test('a gate that passes only with the ignored files of its failed run is unverified', async () => {
  const { evaluate } = await createFixture('sh calc.sh && echo 1 passed in 0s', {
    'calc.sh': '',
    '.gitignore': 'cache\n',
  });
  const { unverified } = await evaluate({ 'calc.sh': 'test -e cache || { touch cache; false; }\n' });
  expect(unverified).toEqual([expect.stringContaining('clean checkout')]);
});
