import { afterEach, expect, jest, test } from '@jest/globals';
import { callBash, callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createEngineFixture } from '../../support/engine-fixture.js';
import { requirePrograms } from '../../support/programs.js';

const buildTests = (body) => `import assert from 'node:assert';
import test from 'node:test';
import { limit } from './lib.mjs';
${body}
`;
const FILES = {
  'lib.mjs': 'export const limit = 1;\n',
  'lib.test.mjs': buildTests("for (let n = 0; n < 33; n++) test('case ' + n, () => assert.ok(limit > 0));"),
  'notes.txt': 'The limit is positive.\n',
};
const SETTINGS = { commands: { test: 'node --test' } };
const writeLimit = (limit) => callWrite('lib.mjs', `export const limit = ${limit};\n`);

afterEach(() => jest.restoreAllMocks());

test('a repair continues its conversation after slow gates, and a later run starts with the same facts', async () => {
  const script = [
    combineCalls(
      callTool('plan', { goal: 'Raise the limit', checklist: ['Edit the constant'], found: ['One caller'] }),
      callBash('cat notes.txt'),
      writeLimit(-2),
      callFinish(),
    ),
    callFinish('Stopped.', { question: 'Which limit?' }),
    callFinish('Stopped.', { question: 'Which limit?' }),
  ];
  const fixture = await createEngineFixture(script, { files: FILES, settings: SETTINGS });
  const getTime = Date.now;
  await fixture.build({
    pushCommit(...parameters) {
      jest.spyOn(Date, 'now').mockImplementation(() => getTime() + 6 * 60_000);
      return fixture.backend.pushCommit(...parameters);
    },
  });
  await fixture.build();

  const [first, repair, resumed] = fixture.model.requests;
  expect(first.initialPrompt).toMatch(/lib\.mjs \(lib\.test\.mjs\).*Gates: node --test\nTools: node \d+\.\d+/s);
  expect(first.system).toContain('Update the tests of behavior that the request changes');
  expect([repair.turn, resumed.turn]).toEqual([2, 1]);
  for (const text of [repair.message, resumed.initialPrompt]) {
    expect(new Set(text.slice(0, text.indexOf('ERR_ASSERTION')).match(/case \d+/g)).size).toBe(33);
  }
  for (const part of ['Raise the limit', 'Edit the constant', 'One caller', 'changed: lib.mjs', 'read: notes.txt']) {
    expect(resumed.initialPrompt).toContain(part);
  }
});

requirePrograms('bwrap', 'socat')('on_base runs a new test against the base source, in the sandbox', async () => {
  const command = 'sh $TMPDIR/run.sh';
  const script = [
    combineCalls(
      writeLimit(2),
      callWrite('$TMPDIR/run.sh', 'node --test new.test.mjs'),
      callWrite('new.test.mjs', buildTests("test('is 2', () => assert.equal(limit, 2));")),
      callTool('bash', { command, on_base: true }),
      callBash(command),
    ),
    callFinish('Stopped.', { question: 'Is 2 enough?' }),
  ];
  const fixture = await createEngineFixture(script, { files: FILES, settings: { ...SETTINGS, sandbox: {} } });
  await fixture.build();
  expect(fixture.model.requests[1].results.slice(3)).toMatchObject([
    { ok: false, text: expect.stringMatching(/1 == 2.*new\.test\.mjs\]$/s) },
    { ok: true },
  ]);
});
