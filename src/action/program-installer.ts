import { existsSync, mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getErrorMessage } from '../domain/errors.js';
import type { InstallProgram } from '../gates/toolchains/resolve-program.js';
import type { Env } from '../process/spawn.js';
import { sanitizeTerminalText } from '../text/sanitize.js';
import { runSetupCommand } from './runner-setup.js';

type Installer = 'npm' | 'pip' | 'go' | 'rustup';

/** The package in which each program's own makers publish it, and the version to use if the repository pins none. */
const PACKAGES: Record<string, [installer: Installer, name: string, defaultVersion?: string]> = {
  pnpm: ['npm', 'pnpm', '10.34.11'],
  // Corepack provides the version of Yarn that `packageManager` names.
  yarn: ['npm', 'corepack', '0.34.7'],
  bun: ['npm', 'bun', '1.5.0'],
  deno: ['npm', 'deno'],
  uv: ['pip', 'uv', '0.12.21'],
  poetry: ['pip', 'poetry', '2.5.1'],
  ...Object.fromEntries(['pdm', 'hatch', 'pipenv', 'ruff', 'black', 'typos'].map((name) => [name, ['pip', name]])),
  'golangci-lint': ['go', 'github.com/golangci/golangci-lint/v2/cmd/golangci-lint'],
  staticcheck: ['go', 'honnef.co/go/tools/cmd/staticcheck'],
  gofumpt: ['go', 'mvdan.cc/gofumpt'],
  goimports: ['go', 'golang.org/x/tools/cmd/goimports'],
  gotestsum: ['go', 'gotest.tools/gotestsum'],
  shfmt: ['go', 'mvdan.cc/sh/v3/cmd/shfmt'],
  task: ['go', 'github.com/go-task/task/v3/cmd/task'],
  cargo: ['rustup', ''],
};
/** A pin comes from the repository, and must not name another package or a URL. */
const PLAIN_VERSION = /^v?(\d+(?:\.\d+){0,2})(?:\.x)*$/;
const RUST_CHANNEL = /^(?:\d[\d.]*|stable|beta|nightly)(?:-\d{4}-\d\d-\d\d)?$/;

/** Installs what a workflow's set-up actions would. A failure is logged, and the program then counts as missing. */
export function createProgramInstaller(log: (line: string) => void): InstallProgram {
  const directories = new Map<string, Promise<string | null>>();
  return ({ name, version }, env) => {
    const key = `${name} ${version}`;
    const directory =
      directories.get(key) ??
      installProgram(name, version, env, log).catch((error: unknown) => {
        log(sanitizeTerminalText(getErrorMessage(error)));
        return null;
      });
    directories.set(key, directory);
    return directory;
  };
}

async function installProgram(
  name: string,
  pin: string | null,
  env: Env,
  log: (line: string) => void,
): Promise<string | null> {
  const [installer, packageName = '', defaultVersion] = (Object.hasOwn(PACKAGES, name) && PACKAGES[name]) || [];
  if (!installer || (installer === 'rustup' && !RUST_CHANNEL.test(pin ?? ''))) return null;
  const version = (name !== 'yarn' && PLAIN_VERSION.exec(pin ?? '')?.[1]) || defaultVersion;
  const run = (program: string, args: string[], variables: Env = {}) => {
    log(`Running ${[program, ...args].join(' ')}`);
    return runSetupCommand(program, args, { ...env, ...variables });
  };
  if (installer === 'rustup') {
    await run('rustup', [
      'toolchain',
      'install',
      pin ?? '',
      '--profile=minimal',
      '--component=clippy,rustfmt',
      '--no-self-update',
    ]);
    return null;
  }
  const toolsDirectory = mkdtempSync(join(env.RUNNER_TEMP ?? tmpdir(), 'agent-action-tools-'));
  const prefix = join(toolsDirectory, name);
  if (installer === 'npm') {
    await run('npm', [
      'install',
      '--global',
      '--prefix',
      prefix,
      '--no-audit',
      '--no-fund',
      `${packageName}@${version ?? 'latest'}`,
    ]);
  } else if (installer === 'pip') {
    await run('python3', ['-m', 'venv', prefix]);
    const constraint = version ? `==${version}${version.split('.').length < 3 ? '.*' : ''}` : '';
    await run(join(prefix, 'bin', 'pip'), ['install', '--quiet', packageName + constraint]);
  } else {
    await run('go', ['install', getGoPackageQuery(packageName, version)], {
      GOBIN: join(prefix, 'bin'),
      GOTOOLCHAIN: 'auto',
    });
  }
  // Only the program is added to PATH: a virtual environment's Python must not shadow the selected one.
  const binDirectory = join(toolsDirectory, 'bin');
  mkdirSync(binDirectory);
  for (const program of [name, `${name}x`]) {
    if (existsSync(join(prefix, 'bin', program)))
      symlinkSync(join(prefix, 'bin', program), join(binDirectory, program));
  }
  return existsSync(join(binDirectory, name)) ? binDirectory : null;
}

/** A module's path includes its major version from 2 on. Staticcheck's releases are named after their year. */
function getGoPackageQuery(path: string, version: string | undefined): string {
  if (!version) return `${path}@latest`;
  if (/^\d{4}/.test(version)) return `${path}@${version}`;
  return `${version.startsWith('1.') ? path.replace('/v2/', '/') : path}@v${version}`;
}
