import { lstatSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, utimes } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { t } from '../../domain/fixed-text.js';
import type { GitClient } from '../../git/client.js';
import { decodePath, splitPaths } from '../../git/index-commands.js';
import { addLinkedWorktree } from '../../git/linked-worktrees.js';
import { checkOutSubmodules } from '../../git/submodules.js';
import { listChangedPaths } from '../../git/trees.js';
import { runProcess } from '../../process/spawn.js';
import { isDownloadCache } from '../../sandbox/caches.js';
import type { Gate } from '../plan.js';
import { type GateOptions, type GateRun, hasFailed, runGate } from '../run.js';
import { ignoreDirectory, listUntrackedDirectories } from './artifacts.js';
import { createMirror, listDirectoryPaths, type MirrorSource, toAbsolutePath } from './mirror.js';

const MANIFEST =
  /(?:^|\/)(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-(?:workspace|lock)\.yaml|\.npmrc|\.yarnrc(?:\.yml)?|pyproject\.toml|setup\.(?:py|cfg)|Pipfile|[\w.-]*requirements[\w./-]*\.(?:txt|in)|go\.(?:mod|sum|work)|(?:Cargo|pixi)\.toml|Gemfile|composer\.json|mix\.exs|deno\.jsonc?|Package\.(?:swift|resolved)|[^/]+\.(?:lockb?|gemspec|[cf]sproj|patch))$/;
/** Packaging tools read these for metadata, which no gate depends on. */
const DOCUMENT = /\.(?:md|rst)$|(?:^|\/)\.git(?:ignore|attributes)$/;
const RACY_INTERVAL_MS = 2000;

/** The output of the installs for one commit. Nothing else runs in its directory, and worktrees get copies. */
export interface Installation {
  commit: string;
  runs: GateRun[];
  /** Notes for the reviewer. */
  mentions: string[];
  files: MirrorSource;
  cache: MirrorSource;
  /** The committed files that the installs read, such as the sources of a `prepare` script. */
  inputPaths: Set<string>;
}

export function isManifest(path: string): boolean {
  return MANIFEST.test(path);
}

/** The files that differ in `tree` and can affect the result of `installation`. */
export async function listChangedInputs(git: GitClient, installation: Installation, tree: string): Promise<string[]> {
  const paths = await listChangedPaths(git, installation.commit, tree);
  return paths.filter((path) => isManifest(path) || (installation.inputPaths.has(path) && !DOCUMENT.test(path)));
}

/** Checks out `commit` in a new directory. It has the task worktree's basename, from which some tools derive names. */
export async function addScratchWorktree({ git, scratchDir }: GateOptions, commit: string): Promise<GitClient> {
  await mkdir(scratchDir, { recursive: true });
  const directory = join(await realpath(await mkdtemp(join(scratchDir, 'w'))), 'tree', basename(git.dir, '.git'));
  await addLinkedWorktree(git, directory, commit, ['--detach']);
  return git.forDirectory(directory);
}

/** The directory next to a scratch worktree that holds its package caches. */
export function getScratchCacheDirectory(worktreeDirectory: string): string {
  return join(worktreeDirectory, '../../cache');
}

/** Runs `installs` in the new worktree of `git`. Only the base commit's have the open network and registry tokens. */
export async function createInstallation(
  options: GateOptions,
  git: GitClient,
  commit: string,
  installs: Gate[],
): Promise<Installation> {
  const { shell } = options;
  const isBase = commit === options.base;
  const cacheDirectory = isBase ? shell.trustedCacheDir : getScratchCacheDirectory(git.dir);
  if (!isBase) {
    await mkdir(cacheDirectory);
    const source = await readCacheSource(shell.trustedCacheDir, () => true);
    await createMirror(cacheDirectory).fill(source, [[shell.trustedCacheDir, cacheDirectory]]);
    await shell.isolateTree(git.dir, { cacheDir: cacheDirectory, readable: [] });
  }
  await checkOutSubmodules(git, commit);
  await markIndexFresh(git);
  const committedPaths = await listDirectoryPaths(git.dir);
  const runs: GateRun[] = [];
  const mentions: string[] = [];
  for (const gate of installs) {
    const runInstall = () => runGate(options, git, { ...gate, access: isBase ? 'base-install' : 'install' });
    const firstRun = await runInstall();
    const run = hasFailed(firstRun) ? await runInstall() : firstRun;
    options.emit({ type: 'gate', result: run.result });
    if (hasFailed(run) && !gate.isRequired) mentions.push(t`The optional install (${gate.command}) failed.`);
    else runs.push(run);
    if (runs.some(hasFailed)) break;
  }
  const inputPaths = new Set(committedPaths.filter((path) => wasRead(git.dir, path)).map(decodePath));
  const [files, cache] = await Promise.all([
    readInstalledFiles(git, new Set(committedPaths), cacheDirectory),
    readRuntimeCaches(cacheDirectory),
  ]);
  return { commit, runs, mentions, files, cache, inputPaths };
}

/** Otherwise `git describe --dirty` in an install reads every file that was checked out in the index's last second. */
async function markIndexFresh(git: GitClient): Promise<void> {
  const time = new Date(Date.now() + RACY_INTERVAL_MS);
  await utimes(await git.readLine(['rev-parse', '--path-format=absolute', '--git-path', 'index']), time, time);
}

/** The first read after a write updates the access time, unless the filesystem is mounted with `noatime`. */
function wasRead(directory: string, path: string): boolean {
  const stats = lstatSync(toAbsolutePath(directory, path), { throwIfNoEntry: false });
  return !!stats?.isFile() && stats.atimeMs > stats.mtimeMs;
}

/** The caches that gates need. Download caches are large, and only installs read them. */
export function readRuntimeCaches(directory: string): Promise<MirrorSource> {
  return readCacheSource(directory, (path) => !isDownloadCache(path));
}

async function readCacheSource(directory: string, isIncluded: (path: string) => boolean): Promise<MirrorSource> {
  return { directory, paths: await listDirectoryPaths(directory, isIncluded), relocatedPaths: new Set() };
}

/** New directories are made ignored. A loose file that is not ignored would be committed, so it is left out. */
async function readInstalledFiles(
  git: GitClient,
  committedPaths: Set<string>,
  cacheDirectory: string,
): Promise<MirrorSource> {
  for (const directory of await listUntrackedDirectories(git)) await ignoreDirectory(git, directory);
  const [looseFiles, paths, search] = await Promise.all([
    git.readBytes(['ls-files', '-z', '--others', '--exclude-standard']).then((output) => new Set(splitPaths(output))),
    listDirectoryPaths(git.dir),
    // Virtual environments, editable installs and launchers contain absolute paths.
    runProcess('grep', ['-rlIF', '--null', '-e', git.dir, '-e', cacheDirectory, '.'], { cwd: git.dir, env: git.env }),
  ]);
  if (search.exitCode > 1) throw new Error(`Could not search the installed files in ${git.dir}: ${search.stderr}`);
  return {
    directory: git.dir,
    paths: paths.filter((path) => !committedPaths.has(path) && !looseFiles.has(path)),
    relocatedPaths: new Set(splitPaths(search.stdoutBytes).map((path) => path.slice('./'.length))),
  };
}
