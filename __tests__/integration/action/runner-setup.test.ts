import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { createProgramInstaller } from '../../../src/action/program-installer.js';
import { prepareRunner } from '../../../src/action/runner-setup.js';
import { findProgram } from '../../../src/process/paths.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';

const testOnLinux = process.platform === 'linux' ? test : test.skip;

/** A runner whose only programs are fakes that log their arguments. */
function createFakeRunner(programs, environment = 'github-hosted') {
  const bin = createTempDirectory();
  const log = join(createTempDirectory(), 'calls');
  for (const [name, source] of Object.entries(programs)) {
    writeFiles(bin, { [name]: `#!/bin/sh\necho "\${0##*/} $*$GITHUB_TOKEN" >> ${log}\n${source}\n` });
    chmodSync(join(bin, name), 0o755);
  }
  for (const name of ['mkdir', 'cp']) symlinkSync(findProgram(name, process.env), join(bin, name));
  const env = {
    PATH: bin,
    RUNNER_TEMP: createTempDirectory(),
    RUNNER_ENVIRONMENT: environment,
    GITHUB_TOKEN: 'dummy-token',
  };
  return { env, readCalls: () => (existsSync(log) ? readFileSync(log, 'utf8') : '') };
}

testOnLinux('installs only the missing part of the sandbox and allows user namespaces, with no token', async () => {
  const { env, readCalls } = createFakeRunner({ sudo: '', sysctl: 'echo 1', socat: '' });
  await prepareRunner({ sandbox: true, env });
  expect(readCalls()).toMatch(/^sudo -n apt-get .* install .*recommends bubblewrap$/m);
  expect(readCalls()).toMatch(/^sudo -n sysctl -w kernel.apparmor_restrict_unprivileged_userns=0$/m);
});

test.each([
  ['a ready runner', { bwrap: '', socat: '', sysctl: 'echo 0' }, 'github-hosted', true],
  ['a self-hosted runner', { sysctl: 'echo 1' }, 'self-hosted', true],
  ['a run without the sandbox', { sysctl: 'echo 1' }, 'github-hosted', false],
])('changes nothing on %s', async (_name, programs, environment, sandbox) => {
  const { env, readCalls } = createFakeRunner({ sudo: '', ...programs }, environment);
  expect(await prepareRunner({ sandbox, env })).toEqual([]);
  expect(readCalls()).not.toContain('sudo');
});

testOnLinux('updates the package lists after a failure, and logs no workflow command from the output', async () => {
  const { env, readCalls } = createFakeRunner({
    sudo: 'echo "::add-mask::x ##[error]y" >&2; echo "::stop-commands::z"; exit 1',
  });
  const writeSpy = jest.spyOn(process.stdout, 'write');
  const lines = await prepareRunner({ sandbox: true, env });
  expect(writeSpy).not.toHaveBeenCalled();
  writeSpy.mockRestore();
  expect(readCalls().match(/ (install|update)\b/g)).toEqual([' install', ' update', ' install']);
  expect(lines).toEqual([expect.stringContaining('add-mask')]);
  expect(lines[0]).not.toMatch(/::add-mask|##\[/);
});

const installProgram = (name, version, env) => createProgramInstaller(() => {})({ name, version }, env);
const FAKE_INSTALLERS = {
  npm: 'mkdir -p "$4/bin"; cp "$0" "$4/bin/${4##*/}"',
  go: 'mkdir -p "$GOBIN"; cp "$0" "$GOBIN/golangci-lint"',
  python3: '[ "$1" = -m ] || exit 0; mkdir -p "$3/bin"; for name in pip uv python3; do cp "$0" "$3/bin/$name"; done',
};

test.each([
  ['yarn', '4.5.0', / corepack@\d+\.\d+\.\d+$/m],
  ['pnpm', '9', / pnpm@9$/m],
  ['pnpm', 'npm:other@1', / pnpm@\d+\.\d+\.\d+$/m],
  ['uv', '0.5.x', /^pip install .*uv==0\.5\.\*$/m],
  ['golangci-lint', 'v1.64.8', /golangci-lint\/cmd\/golangci-lint@v1\.64\.8$/m],
  ['golangci-lint', 'v2.1', /golangci-lint\/v2\/cmd\/golangci-lint@v2\.1$/m],
])('installs %s %s with no token, and exposes only that program', async (name, version, expectedCall) => {
  const { env, readCalls } = createFakeRunner(FAKE_INSTALLERS);
  expect(readdirSync(await installProgram(name, version, env))).toEqual([name]);
  expect(readCalls()).toMatch(expectedCall);
});

test('a program is missing if its install fails or it has no known package', async () => {
  const { env } = createFakeRunner({ go: 'exit 1' });
  expect([await installProgram('staticcheck', null, env), await installProgram('swiftlint', null, env)]).toEqual([
    null,
    null,
  ]);
});
