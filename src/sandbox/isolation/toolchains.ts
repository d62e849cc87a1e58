import { constants, existsSync, readlinkSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { listPathDirectories, resolveRealPath } from '../../process/paths.js';
import type { Env } from '../../process/spawn.js';
import { PATH_VARIABLES } from '../environment.js';
import { isSourceProject, listEntries, listInstallationPaths } from './installations.js';

const PROGRAM_DIRECTORY = /^(s?bin|shims|condabin)$/;
/** Paths under HOME that version managers and launchers read in addition to PATH. */
const HOME_TOOLCHAIN_PATHS = [
  '.tool-versions',
  '.local/lib',
  '.local/share/uv/python',
  '.local/share/mise/installs',
  '.local/share/pnpm/global',
];

/** The paths that the programs on PATH need. None of `privateDirectories` is treated as an installation prefix. */
export function listToolchainPaths(env: Env, home: string, privateDirectories: string[]): string[] {
  const directories = listPathDirectories(env).flatMap((directory) => [resolve(directory), resolveRealPath(directory)]);
  const symlinkTargets = [...new Set(directories)].flatMap(listSymlinkTargets);
  const programDirectories = new Set([
    ...directories,
    ...symlinkTargets.map(dirname).filter((path) => PROGRAM_DIRECTORY.test(basename(path))),
  ]);
  const excludedPrefixes = [...privateDirectories, join(home, '.local')];
  const rustupHome = env.RUSTUP_HOME ?? join(home, '.rustup');
  return [
    ...[...programDirectories].flatMap(listProgramPaths),
    ...[...programDirectories].flatMap((directory) => listDirectoryInstallation(directory, excludedPrefixes)),
    ...symlinkTargets.map((path) => findNodeModules(path) ?? path),
    ...Object.entries(env).flatMap(([name, value = '']) =>
      PATH_VARIABLES.test(name) && isAbsolute(value) ? value : [],
    ),
    ...HOME_TOOLCHAIN_PATHS.map((path) => join(home, path)),
    join(rustupHome, 'toolchains'),
    join(rustupHome, 'settings.toml'),
  ];
}

function listDirectoryInstallation(directory: string, excludedPrefixes: string[]): string[] {
  const nodeModules = findNodeModules(directory);
  if (nodeModules) return [nodeModules];
  const prefix = dirname(directory);
  if (!PROGRAM_DIRECTORY.test(basename(directory)) || excludedPrefixes.includes(prefix)) return [];
  return listInstallationPaths(prefix);
}

/** A project's root directory on PATH exposes its programs, and none of its other files. */
function listProgramPaths(directory: string): string[] {
  if (PROGRAM_DIRECTORY.test(basename(directory)) || !isSourceProject(directory)) return [directory];
  return listEntries(directory)
    .map(({ name }) => join(directory, name))
    .filter(isExecutableFile);
}

function isExecutableFile(path: string): boolean {
  if (!existsSync(path)) return false;
  const stats = statSync(path);
  return stats.isFile() && (stats.mode & constants.S_IXUSR) !== 0;
}

/** The outermost `node_modules` that contains `path`, from which a Node program loads its dependencies. */
function findNodeModules(path: string): string | undefined {
  return /^.*?\/node_modules(?=\/)/.exec(path)?.[0];
}

function listSymlinkTargets(directory: string): string[] {
  return listEntries(directory)
    .filter((entry) => entry.isSymbolicLink())
    .flatMap(({ name }) => [
      resolve(directory, readlinkSync(join(directory, name))),
      resolveRealPath(join(directory, name)),
    ]);
}
