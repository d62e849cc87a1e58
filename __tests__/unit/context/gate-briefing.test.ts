import { expect, test } from '@jest/globals';
import { describeGates, describeVersions } from '../../../src/engine/gate-briefing.js';

const GATES = [
  { name: 'test', command: 'npm test', directory: '.', env: {} },
  { name: 'test', command: 'go test ./...', directory: 'my api', env: { TZ: 'UTC' } },
];

test('each gate is shown with its directory, its variables and its script', () => {
  const keyFiles = { 'package.json': '{"scripts": {"test": "vitest run"}}' };
  expect(describeGates(GATES, keyFiles).split('\n')).toEqual([
    'Gates:',
    'npm test # vitest run',
    "cd 'my api' && export TZ='UTC' && go test ./...",
  ]);
});

test('a version is the reported one, not the pinned one, and a missing program is omitted', async () => {
  const programs = [
    { name: 'go', version: '1.22' },
    { name: 'pnpm', version: null },
  ];
  const run = async (command) =>
    command === "'go' version" ? { exitCode: 0, output: 'go version go1.24.2 linux' } : { exitCode: 127, output: '' };
  const text = await describeVersions({ programs, gates: GATES }, Promise.resolve({ run }), '/tree');
  expect(text).toBe('Tools: go 1.24.2');
});
