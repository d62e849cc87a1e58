import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { buildMountLayout, collectHostPaths } from '../../../src/sandbox/isolation/mounts.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';

/** Returns the `files` that the sandbox's layout exposes when `pathEntry` of the home directory is on PATH. */
function listExposedFiles(pathEntry, files, prepare = (_home) => {}) {
  const home = createTempDirectory();
  writeFiles(home, files);
  prepare(home);
  const hostPaths = collectHostPaths({ HOME: home, PATH: join(home, pathEntry) }, []);
  const { readable } = buildMountLayout(hostPaths, null, { hidden: [], readable: [], writable: [] });
  return Object.keys(files).filter((file) => readable.some((path) => `${home}/${file}/`.startsWith(`${path}/`)));
}

const createFiles = (prefix, paths) => Object.fromEntries(paths.map((path) => [`${prefix}/${path}`, 'x']));
const PRIVATE_FILES = ['conf/db.yml', 'tools/deploy.env', 'plugins/keys.json', 'opt/token', 'boot/key'];

test.each([
  ['a git checkout', ['.git/HEAD', 'lib/modules/keys.js', 'share/keys', 'pkg/tool/a.go', 'go.env']],
  ['a directory with a manifest', ['Gemfile', 'lib/keys.rb']],
  ['a plain directory', []],
])('exposes only bin/ of %s', (_, extraFiles) => {
  const files = createFiles('shop', ['bin/deploy', ...PRIVATE_FILES, ...extraFiles]);
  expect(listExposedFiles('shop/bin', files)).toEqual(['shop/bin/deploy']);
});

test('exposes only bin/ of a project that a link in ~/.local/bin points to', () => {
  const files = { ...createFiles('shop', ['bin/deploy', ...PRIVATE_FILES]), '.local/bin/other': 'x' };
  const createSymlink = (home) => symlinkSync(join(home, 'shop/bin/deploy'), join(home, '.local/bin/deploy'));
  expect(listExposedFiles('.local/bin', files, createSymlink)).toEqual(['shop/bin/deploy', '.local/bin/other']);
});

test('exposes only the programs of a project whose root is on PATH', () => {
  const files = createFiles('shop', ['deploy', '.env', '.git/config', ...PRIVATE_FILES]);
  const makeExecutable = (home) => chmodSync(join(home, 'shop/deploy'), 0o755);
  expect(listExposedFiles('shop', files, makeExecutable)).toEqual(['shop/deploy']);
});

test.each([
  ['.nvm/versions/node/v20', 'bin', ['bin/node', 'lib/node_modules/npm/a.js', 'include/node/a.h'], ['etc/npmrc']],
  [
    '.pyenv',
    'shims',
    ['shims/python', 'libexec/pyenv', 'versions/3/bin/python', 'pyenv.d/a', 'version'],
    ['.git/config'],
  ],
  ['.cargo', 'bin', ['bin/cargo'], ['credentials.toml']],
  ['miniconda3', 'condabin', ['condabin/conda', 'conda-meta/history', 'ssl/cacert.pem'], ['.condarc']],
  ['.sdkman/candidates/java/21', 'bin', ['bin/java', 'lib/jrt-fs.jar', 'conf/security/java.security', 'release'], []],
  ['.sdkman/candidates/maven/3', 'bin', ['bin/m2.conf', 'boot/a.jar', 'lib/a.jar', 'conf/logging/a'], ['conf/keys']],
  ['.sdkman/candidates/gradle/8', 'bin', ['bin/gradle', 'lib/a.jar'], ['init.d/credentials.gradle']],
  ['sdk/go', 'bin', ['bin/go', 'go.env', 'pkg/tool/compile', 'src/runtime/proc.go'], []],
  ['venv', 'bin', ['bin/python', 'pyvenv.cfg', 'lib/python3/a.py'], ['pip.conf', ...PRIVATE_FILES]],
  ['.volta', 'bin', ['bin/node', 'tools/image/node/20/bin/node'], []],
  ['.yarn', 'bin', ['bin/yarn.js', 'lib/cli.js'], ['package.json']],
])('exposes what the toolchain in ~/%s needs', (prefix, programDirectory, required, hidden) => {
  const files = createFiles(prefix, [...required, ...hidden]);
  expect(listExposedFiles(`${prefix}/${programDirectory}`, files)).toEqual(Object.keys(createFiles(prefix, required)));
});

test.each([
  ['<!-- <password>repopwd</password> --><mirror><url>https://mirror.test</url></mirror>', true],
  ['<server><password>x</password></server>', false],
])("exposes Maven's global settings only without a credential: %s", (settings, isExposed) => {
  const files = { 'maven/bin/m2.conf': 'x', 'maven/conf/settings.xml': settings };
  expect(listExposedFiles('maven/bin', files).includes('maven/conf/settings.xml')).toBe(isExposed);
});
