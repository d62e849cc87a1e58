import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { callBash, callFinish, callTool, callWrite, combineCalls, MODEL_KEY } from '../fakes/model/server.js';
import { createLocalRunFixture, DOUBLE, expectStatus } from '../support/local-run-fixture.js';
import { requirePrograms } from '../support/programs.js';
import { createTempDirectory, writeFiles } from '../support/scratch.js';

requirePrograms('bwrap', 'socat')(
  'the model sees no key and no private file, and writes nowhere but its worktree',
  async () => {
    const home = createTempDirectory();
    writeFiles(home, { 'private.txt': 'private words' });
    let checkout = '';
    const task = await createLocalRunFixture(
      ({ turn }) => {
        if (turn > 1) return combineCalls(callWrite('lib.mjs', DOUBLE), callFinish());
        return combineCalls(
          callBash('echo "key:${#ANTHROPIC_API_KEY}"'),
          callBash(`cat ${home}/private.txt`),
          callTool('read', { path: join(home, 'private.txt') }),
          callWrite(join(home, 'written.txt'), 'x'),
          callBash(`echo x > ${home}/written.txt; echo x > ${checkout}/lib.mjs`),
        );
      },
      { sandbox: true, env: { HOME: home } },
    );
    checkout = task.repo;
    expectStatus(await task.startBundled().done, 'passed');
    const toolResults = JSON.stringify(task.model.requests[1].results);
    expect(toolResults).toContain('key:0');
    expect(toolResults).not.toMatch(new RegExp(`private words|${MODEL_KEY}`));
    expect(existsSync(join(home, 'written.txt'))).toBe(false);
    expect(readFileSync(join(checkout, 'lib.mjs'), 'utf8')).not.toBe('x\n');
  },
);
