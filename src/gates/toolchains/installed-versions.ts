import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import semver from 'semver';
import type { Env } from '../../process/spawn.js';
import { listEntries } from '../../sandbox/isolation/installations.js';

interface Runtime {
  /** Matches its directories in a runner's tool cache. */
  toolCache: RegExp;
  /** Its names in asdf and mise. */
  plugins: string[];
  /** The directories of other version managers, as a variable or a default under HOME, and a subdirectory. */
  managers: [variable: string, defaultPath: string, subdirectory: string][];
  /** How many components of a version identify a release line. */
  lineLength: 1 | 2;
}

const RUNTIMES: Record<string, Runtime> = {
  node: {
    toolCache: /^node$/,
    plugins: ['node', 'nodejs'],
    managers: [
      ['NVM_DIR', '.nvm', 'versions/node'],
      ['FNM_DIR', '.local/share/fnm', 'node-versions'],
      ['VOLTA_HOME', '.volta', 'tools/image/node'],
      ['NODENV_ROOT', '.nodenv', 'versions'],
    ],
    lineLength: 1,
  },
  python3: {
    toolCache: /^Python$/,
    plugins: ['python'],
    managers: [
      ['PYENV_ROOT', '.pyenv', 'versions'],
      ['UV_PYTHON_INSTALL_DIR', '.local/share/uv/python', ''],
    ],
    lineLength: 2,
  },
  go: { toolCache: /^go$/, plugins: ['go', 'golang'], managers: [['', 'sdk', '']], lineLength: 2 },
  ruby: { toolCache: /^Ruby$/, plugins: ['ruby'], managers: [['RBENV_ROOT', '.rbenv', 'versions']], lineLength: 2 },
  java: {
    toolCache: /^Java_/,
    plugins: ['java'],
    managers: [['SDKMAN_DIR', '.sdkman', 'candidates/java']],
    lineLength: 1,
  },
};
/** Where an installation keeps its programs: directly, in a tool cache, and in fnm. */
const PROGRAM_DIRECTORIES = ['bin', `${process.arch}/bin`, 'installation/bin', `${process.arch}/Contents/Home/bin`];
const PRERELEASE = /\d-?(?:a|b|rc|alpha|beta|dev|nightly)\d*\b/;

export interface InstalledVersion {
  version: string;
  binDirectory: string;
}

export function isRuntime(name: string): boolean {
  return Object.hasOwn(RUNTIMES, name);
}

/** The first version number in `text`, completed to three components. Java 8 calls itself 1.8. */
export function parseVersion(name: string, text: string): string | undefined {
  const version = /\d+(?:\.\d+){0,2}/.exec(name === 'java' ? text.replace(/\b1\.(?=[5-8]\b)/, '') : text)?.[0];
  return semver.coerce(version)?.version;
}

/** The ranges that satisfy `pin`, in order of preference: as written, then its release line. Empty for an alias. */
export function listAcceptedRanges(name: string, pin: string): string[] {
  const range = semver.validRange(name === 'java' ? pin.replace(/^1\.(?=[5-8]\b)/, '') : pin);
  const version = /^v?\d/.test(pin) ? parseVersion(name, pin) : undefined;
  const line = version?.split('.', RUNTIMES[name]?.lineLength ?? 1).join('.');
  return [range ?? [], line ?? []].flat();
}

/** The versions of `name` in the runner's tool cache and in version managers' directories, newest first. */
export function listInstalledVersions(name: string, env: Env): InstalledVersion[] {
  return listVersionParents(name, env)
    .flatMap((parent) => listEntries(parent).map((entry) => ({ parent, entryName: entry.name })))
    .flatMap(({ parent, entryName }) => {
      const version = parseVersion(name, entryName);
      const program = PROGRAM_DIRECTORIES.map((path) => join(parent, entryName, path, name)).find(existsSync);
      return version && program && !PRERELEASE.test(entryName) ? { version, binDirectory: dirname(program) } : [];
    })
    .sort((a, b) => semver.rcompare(a.version, b.version));
}

function listVersionParents(name: string, env: Env): string[] {
  const runtime = RUNTIMES[name];
  const home = env.HOME ?? homedir();
  const toolCache = env.RUNNER_TOOL_CACHE;
  const pluginRoots = [env.ASDF_DATA_DIR ?? join(home, '.asdf'), env.MISE_DATA_DIR ?? join(home, '.local/share/mise')];
  return [
    ...(toolCache && runtime ? listEntries(toolCache) : []).flatMap((entry) =>
      runtime?.toolCache.test(entry.name) ? join(toolCache ?? '', entry.name) : [],
    ),
    ...pluginRoots.flatMap((root) => (runtime?.plugins ?? [name]).map((plugin) => join(root, 'installs', plugin))),
    ...(runtime?.managers ?? []).map(([variable, path, subdirectory]) =>
      join(env[variable] ?? join(home, path), subdirectory),
    ),
    ...(name === 'java' ? ['/usr/lib/jvm'] : []),
  ];
}
