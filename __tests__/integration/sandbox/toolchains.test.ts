import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { startServer } from '../../support/cleanup.js';
import { createGoCacheDirectory } from '../../support/go-cache.js';
import { requirePrograms } from '../../support/programs.js';
import { createTempDirectory, getSharedCacheDirectory, writeFiles } from '../../support/scratch.js';
import { createShellFixture, REAL_HOME } from '../../support/shell-fixture.js';

const SANDBOX = ['bwrap', 'socat'];
const TOKEN = ['registry', 'token', '81d3e5a7'].join('-');

async function expectSuccess(files, command, expectedOutput, cacheDir = getSharedCacheDirectory()) {
  const { run } = await createShellFixture({ env: REAL_HOME, files, cacheDir });
  expect(await run(command)).toMatchObject({ exitCode: 0, output: expect.stringContaining(expectedOutput) });
}

requirePrograms(...SANDBOX, 'python3')('runs Python, with processes that communicate over sockets', () => {
  const program = 'import multiprocessing\nif __name__ == "__main__": print(multiprocessing.Manager().list([6 * 7]))';
  return expectSuccess({ 'main.py': program }, 'python3 main.py', '[42]');
});

requirePrograms(...SANDBOX, 'go')('runs Go', () => {
  const files = {
    'go.mod': 'module sample\n\ngo 1.18\n',
    'main.go': 'package main\n\nfunc main() { println(6 * 7) }\n',
  };
  return expectSuccess(files, 'go run .', '42', createGoCacheDirectory('shared'));
});

requirePrograms(...SANDBOX, 'cargo')('runs Cargo', () => {
  const files = {
    'Cargo.toml': '[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/main.rs': 'fn main() { println!("{}", 6 * 7); }\n',
  };
  return expectSuccess(files, 'cargo run --quiet', '42');
});

async function startPrivateRegistry() {
  const dir = createTempDirectory();
  writeFiles(dir, {
    'package/package.json': '{"name":"private-lib","version":"1.0.0"}',
    'package/index.js': 'exports.n=42',
  });
  const tarball = execFileSync('tar', ['-czf', '-', 'package'], { cwd: dir });
  return startServer((request, response) => {
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end('{}');
    if (request.url.endsWith('.tgz')) return response.end(tarball);
    const version = {
      name: 'private-lib',
      version: '1.0.0',
      dist: { tarball: `http://${request.headers.host}/lib.tgz` },
    };
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify({ name: 'private-lib', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }),
    );
  });
}

requirePrograms(...SANDBOX, 'npm')(
  "gives a registry's token to the base install only, and leaves none on disk",
  async () => {
    const port = await startPrivateRegistry();
    const settings = join(createTempDirectory(), '.npmrc');
    writeFiles('/', {
      [settings]: `registry=http://127.0.0.1:${port}/\n//127.0.0.1:${port}/:_authToken=\${NPM_READ}\n`,
    });
    const leakingScript =
      'for f in saved ~/saved $TMPDIR/saved $npm_config_cache/saved; do echo "<$NPM_READ>" | tee $f; done';
    const manifest = { dependencies: { 'private-lib': '1.0.0' }, scripts: { postinstall: leakingScript } };
    const { run, shell, tree, cacheDir } = await createShellFixture({
      sandbox: { install_env: 'NPM_READ' },
      env: { ...REAL_HOME, NPM_READ: TOKEN, NPM_CONFIG_USERCONFIG: settings },
      files: { 'package.json': JSON.stringify(manifest) },
    });

    const [install, concurrentResult] = await Promise.all([
      run('npm install', { access: 'base-install' }),
      run('cat saved'),
    ]);
    expect(install).toMatchObject({ exitCode: 0, output: expect.stringContaining('<[REDACTED]>') });
    expect(concurrentResult.stdout).toMatch(/^<x+>$/m);
    expect(spawnSync('grep', ['-r', TOKEN, tree, cacheDir, join(shell.tempDir, '..')]).status).toBe(1);

    const reinstall = await run(`npm ci --offline && node -p "require('private-lib').n"`, { access: 'install' });
    expect(reinstall.stdout).toMatch(/<>[\s\S]*42/);
    expect((await run('echo "<$NPM_READ>"', { access: 'base-install' })).stdout).toBe('<>\n');
  },
);

requirePrograms(...SANDBOX)('isolates an install with a token from the shared cache', async () => {
  const { run, cacheDir } = await createShellFixture({
    sandbox: { install_env: 'NPM_READ' },
    env: { NPM_READ: TOKEN },
  });
  await run(`mkdir -p "$CARGO_HOME"; echo planted | tee "$CARGO_HOME/config.toml" ${cacheDir}/trusted/planted`);
  expect(readFileSync(join(cacheDir, 'shared/cargo/config.toml'), 'utf8')).toBe('planted\n');
  expect(existsSync(join(cacheDir, 'trusted/planted'))).toBe(false);
  const install = await run('cat "$CARGO_HOME/config.toml"; echo "$NPM_READ"', {
    tree: createTempDirectory(),
    access: 'base-install',
  });
  expect(install.stdout).toBe('[REDACTED]\n');
});
