import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parseHookRecords } from '../../../src/gates/inventory/reports.js';
import { NODE_PRELOAD } from '../../../src/gates/inventory/runner-hooks.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';

const MOCHA_PATH = 'node_modules/mocha/bin/_mocha';
const WRAPPER_PATH = '.node-spawn-wrap-1-abc/node';

test.each([
  ['directly', [MOCHA_PATH]],
  ['through the wrapper script of nyc 14', [WRAPPER_PATH, '--no-deprecation', MOCHA_PATH]],
])("Mocha's results are recorded if it starts %s", (_, args) => {
  const directory = createTempDirectory();
  writeFiles(directory, {
    'report/preload.cjs': NODE_PRELOAD,
    [WRAPPER_PATH]: "require(require('path').resolve(process.argv.at(-1)));",
    [MOCHA_PATH]: `const runner = new (class Runner extends require('events') {})();
runner.emit('start');
runner.emit('pass', { file: 'a.js', title: 'halves' });`,
  });
  execFileSync(process.execPath, ['--require', './report/preload.cjs', ...args], { cwd: directory, env: {} });
  const reportDirectory = join(directory, 'report');
  const cases = readdirSync(reportDirectory)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => parseHookRecords(readFileSync(join(reportDirectory, name), 'utf8')));
  expect(cases).toEqual([{ file: 'a.js', name: 'halves', status: 'passed' }]);
});
