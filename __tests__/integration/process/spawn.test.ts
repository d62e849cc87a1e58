import { expect, test } from '@jest/globals';
import { runProcess } from '../../../src/process/spawn.js';

const env = { PATH: process.env.PATH };

test('writes input, even to a program that does not read it', async () => {
  expect(await runProcess('cat', [], { env, input: 'héllo' })).toMatchObject({ exitCode: 0, stdout: 'héllo' });
  expect((await runProcess('true', [], { env, input: 'x'.repeat(2 ** 22) })).exitCode).toBe(0);
});

test('names a program that cannot start, and starts none once aborted', async () => {
  await expect(runProcess('nonesuch', [], { env })).rejects.toThrow('Could not start nonesuch');
  await expect(runProcess('true', [], { env, signal: AbortSignal.abort('stop') })).rejects.toBe('stop');
});

test('does not wait for a daemon that left the group with the pipes open', async () => {
  const daemon = `const child = require('child_process').spawn('sleep', ['1000'], { detached: true, stdio: 'inherit' });
    console.log(String(child.pid)); child.unref();`;
  const { stdout } = await runProcess(process.execPath, ['-e', daemon], { env });
  expect(process.kill(Number(stdout))).toBe(true);
});

test('does not fire a timeout above the timer limit immediately', async () => {
  expect((await runProcess('sleep', ['0.1'], { env, timeoutMs: 2 ** 40 })).timedOut).toBe(false);
});
