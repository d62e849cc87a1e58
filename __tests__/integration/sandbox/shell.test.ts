import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { requirePrograms } from '../../support/programs.js';
import { createShellFixture, DUMMY_KEY } from '../../support/shell-fixture.js';

const BACKGROUND_WRITER = '(while :; do echo >> ticks; sleep 0.01; done) & until [ -s ticks ]; do sleep 0.01; done';

async function expectWriterStopped(tree) {
  await sleep(50);
  const sizeBefore = statSync(join(tree, 'ticks')).size;
  await sleep(150);
  expect(statSync(join(tree, 'ticks')).size).toBe(sizeBefore);
}

describe.each([
  ['on', requirePrograms('bwrap', 'socat')],
  ['off', test],
])('with the sandbox %s', (sandbox, test) => {
  test('reports the exit code and each stream, unattended', async () => {
    const { run } = await createShellFixture({ sandbox, files: { "it's here/a.txt": 'one\n' } });
    const result = await run('cat - a.txt; echo "$CI $PAGER 世界" > /dev/stderr; exit 3', { cwd: "it's here" });
    expect(result).toMatchObject({ exitCode: 3, timedOut: false, stdout: 'one\n', stderr: 'true cat 世界\n' });
    expect(result.output.split('\n').sort()).toEqual(['', 'one', 'true cat 世界']);
    expect(readFileSync(result.logPath, 'utf8')).toBe(result.output);
    expect((await run('nonesuch')).stderr).toMatch(/^bash: .*nonesuch: command not found/);
    expect((await run('touch here', { cwd: 'missing' })).exitCode).toBe(1);
  });

  test('runs a command that is longer than an argument may be', async () => {
    const { run } = await createShellFixture({ sandbox });
    expect((await run(`wc -c <<'END'\n${'x'.repeat(300_000)}\nEND`)).stdout.trim()).toBe('300001');
  });

  test('passes named variables and no keys', async () => {
    const env = { GITHUB_TOKEN: 'abc', INPUT_KEY: 'abc', COPY: `x${DUMMY_KEY}`, NPM_READ: 'abc', DB_PASSWORD: 'pw' };
    const { run } = await createShellFixture({
      sandbox: { enabled: sandbox === 'on', env: 'DB_PASSWORD', install_env: 'NPM_READ' },
      env,
    });
    const { stdout } = await run('env', { env: { EXTRA: '1' }, access: 'install' });
    expect(stdout).not.toMatch(/ANTHROPIC|GITHUB_TOKEN|INPUT_KEY|COPY=|NPM_READ/);
    if (sandbox === 'on') expect(stdout).not.toMatch(/^(?:NO_COLOR|TERM)=/m);
    expect(stdout).toMatch(/^DB_PASSWORD=pw$/m);
    expect(stdout).toMatch(/^EXTRA=1$/m);
  });

  test('masks a secret that is printed in pieces', async () => {
    const { run } = await createShellFixture({ sandbox });
    const result = await run(`printf %s ${DUMMY_KEY.slice(0, 9)}; sleep 0.1; printf %s ${DUMMY_KEY.slice(9)}`);
    expect([result.output, readFileSync(result.logPath, 'utf8')]).toEqual(['[REDACTED]', '[REDACTED]']);
  });

  test('ends background children with the command', async () => {
    const { run, tree } = await createShellFixture({ sandbox });
    expect(await run(`${BACKGROUND_WRITER}; echo done`)).toMatchObject({ exitCode: 0, stdout: 'done\n' });
    await expectWriterStopped(tree);
  });

  test('stops a command that never ends, and returns its output', async () => {
    const { run } = await createShellFixture({ sandbox });
    const result = await run('trap "" TERM; printf started; sleep 1000', { timeoutMs: 2000 });
    expect(result).toMatchObject({ timedOut: true, exitCode: 137, output: 'started' });
  });

  test('stops a command and its children on abort', async () => {
    const abort = new AbortController();
    const { run, tree } = await createShellFixture({ sandbox, signal: abort.signal });
    const result = run(`${BACKGROUND_WRITER}; sleep 1000`);
    while (!existsSync(join(tree, 'ticks'))) await sleep(10);
    abort.abort('cancelled');
    await expect(result).rejects.toBe('cancelled');
    await expectWriterStopped(tree);
  });

  test('preserves a failure in the middle of a long log, where a later command can find it', async () => {
    const { run } = await createShellFixture({ sandbox });
    const { output, logPath } = await run('seq 500000; echo FAIL here; seq 500000');
    expect(output.includes('500000\nFAIL here\n1\n')).toBe(true);
    expect((await run(`grep -n FAIL ${logPath}`)).stdout).toBe('500001:FAIL here\n');
  });

  test('stops unbounded output within bounded memory and disk', async () => {
    const { run } = await createShellFixture({ sandbox });
    const result = await run('cat /dev/zero');
    expect([result.exitCode, result.timedOut]).toEqual([137, false]);
    expect(result.output.slice(-100)).toContain('printed more than 64 MB');
    expect(result.output.length).toBeLessThan(2 ** 21);
    expect(statSync(result.logPath).size).toBeLessThan(65 * 2 ** 20);
  });

  test('preserves the temporary directory between commands, and removes it on close', async () => {
    const { run, shell } = await createShellFixture({ sandbox });
    await run('echo kept > "$TMPDIR/note"');
    expect((await run(`cat ${shell.tempDir}/note`)).stdout).toBe('kept\n');
    const unfinished = run('sleep 1000').catch((error) => error.message);
    await shell.close();
    expect(await unfinished).toBe('The shell was closed.');
    expect(existsSync(shell.tempDir)).toBe(false);
  });
});
