import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import pLimit from 'p-limit';
import type { GitClient } from '../../git/client.js';
import { splitPaths } from '../../git/index-commands.js';
import { checkOutSubmodules } from '../../git/submodules.js';
import { commitTree, getTreeId, revertPaths } from '../../git/trees.js';
import { type GateOptions, type GateRun, hasFailed } from '../run.js';
import { publishCaches } from './build-caches.js';
import { createInstaller, removeScratchWorktree } from './install.js';
import { addScratchWorktree, getScratchCacheDirectory, type Installation, readRuntimeCaches } from './installation.js';
import { createMirror, type Mirror, type Relocations, toAbsolutePath } from './mirror.js';

/** Marks a directory whose content a tool can regenerate, such as Cargo's `target` (bford.info/cachedir). */
const CACHE_MARKER = 'CACHEDIR.TAG';

interface WorktreeSource {
  /** A tree or a commit. */
  tree: string;
  /** The commit that `tree` is committed on, unless it has that tree itself. Defaults to the base commit. */
  parent?: string;
  /** Replaces `paths` with their version in another tree, and removes those that it lacks. */
  overlay?: { tree: string; paths: string[] };
  /** Set if only the base commit's own commands run. Their build caches are then kept for later uses. */
  trusted?: boolean;
}

/** A checkout that contains a commit's files, the output of its install, and nothing else. It is not built. */
interface CleanWorktree {
  /** Commands that run in `git.dir` have their own package caches and TMPDIR. */
  git: GitClient;
  tree: string;
  tempDir: string;
  /** The failed install if there is one, else the first. */
  installRun: GateRun | null;
  /** Notes for the reviewer. */
  mentions: string[];
  /** The submodules that have not been fetched. */
  missingSubmodules: string[];
}

/** Uses may overlap. Consecutive uses share one directory, which is restored in between. */
export interface CleanWorktrees {
  /** Throws SetupError if the base commit's install fails, or if the install for `source` cannot reach a host. */
  use<T>(source: WorktreeSource, callback: (worktree: CleanWorktree) => Promise<T>): Promise<T>;
  acquire(source: WorktreeSource): Promise<CleanWorktree & { release(): Promise<void> }>;
  /** Copies the base commit's dependencies to a worktree of the model. Returns the copied paths. */
  copyBaseInstall(git: GitClient): Promise<string[]>;
  close(): Promise<void>;
}

interface Slot {
  git: GitClient;
  files: Mirror;
  cache: Mirror;
  installation: Installation | null;
  isInUse: boolean;
}

export function openCleanWorktrees(options: GateOptions): CleanWorktrees {
  const installer = createInstaller(options);
  const slots = new Set<Slot>();
  const runSerially = pLimit(1);

  async function prepareSlot(commit: string, installation: Installation) {
    const freeSlot = [...slots].find(({ isInUse }) => !isInUse);
    if (freeSlot) {
      // A command can leave a directory in a state that cannot be restored, such as without permissions.
      const state = await resetSlot(options, freeSlot, commit, installation).catch(() => null);
      if (state) return { slot: freeSlot, ...state };
      slots.delete(freeSlot);
      await removeScratchWorktree(options, freeSlot.git.dir);
    }
    const slot = await createSlot(options, commit);
    slots.add(slot);
    return { slot, ...(await resetSlot(options, slot, commit, installation)) };
  }

  const acquire: CleanWorktrees['acquire'] = (source) =>
    runSerially(async () => {
      const { commit, tree } = await commitSource(options, source);
      const installation = await installer.install(commit);
      const { slot, ...state } = await prepareSlot(commit, installation);
      slot.isInUse = true;
      const { runs, mentions } = installation;
      return {
        ...state,
        git: slot.git,
        tree,
        mentions,
        installRun: runs.find(hasFailed) ?? runs[0] ?? null,
        async release() {
          if (source.trusted && commit === options.base) await keepBuildCaches(slot, installation).catch(() => {});
          slot.isInUse = false;
        },
      };
    });

  return {
    acquire,
    async use(source, callback) {
      const worktree = await acquire(source);
      return callback(worktree).finally(worktree.release);
    },
    async copyBaseInstall(git) {
      const installation = await installer.installBase();
      options.shell.allowReads(git.dir, [installation.files.directory]);
      const relocations = listRelocations(installation, git.dir, options.shell.sharedCacheDir);
      await createMirror(git.dir).fill(installation.files, relocations);
      return installation.files.paths;
    },
    close: () =>
      runSerially(async () => {
        for (const { git } of slots) await removeScratchWorktree(options, git.dir);
        slots.clear();
        await installer.close();
      }),
  };
}

/** Gates see the same state as CI: `git ls-files` lists new files, and `git diff` reports only what a gate changed. */
async function commitSource(
  { git, base }: GateOptions,
  { tree: treeish, overlay, parent = base }: WorktreeSource,
): Promise<{ commit: string; tree: string }> {
  const [sourceTree, parentTree, baseTree] = await Promise.all([
    getTreeId(git, treeish),
    getTreeId(git, parent),
    getTreeId(git, base),
  ]);
  const tree = overlay ? await revertPaths(git, sourceTree, overlay.tree, overlay.paths) : sourceTree;
  if (tree === baseTree) return { commit: base, tree };
  return { commit: tree === parentTree ? parent : await commitTree(git, tree, [parent], 'chore: run the gates'), tree };
}

async function createSlot(options: GateOptions, commit: string): Promise<Slot> {
  const git = await addScratchWorktree(options, commit);
  const cacheDirectory = getScratchCacheDirectory(git.dir);
  await mkdir(cacheDirectory);
  return { git, files: createMirror(git.dir), cache: createMirror(cacheDirectory), installation: null, isInUse: false };
}

async function resetSlot({ shell }: GateOptions, slot: Slot, commit: string, installation: Installation) {
  const { git, files, cache } = slot;
  if (slot.installation?.files !== installation.files) files.forgetCopies();
  // The base commit's caches are valid for every commit, but another commit's may have been written by the model's code.
  if (
    slot.installation &&
    ![installation.cache.directory, shell.trustedCacheDir].includes(slot.installation.cache.directory)
  )
    cache.forgetCopies();
  slot.installation = installation;
  await files.prune(['.git', ...splitPaths(await git.readBytes(['ls-files', '-z']))]);
  await Promise.all([
    git.run(['read-tree', '--reset', '-u', commit]),
    git.run(['update-ref', '--no-deref', 'HEAD', commit]),
    cache.prune(),
  ]);
  const { missing } = await checkOutSubmodules(git, commit);
  const cacheDir = getScratchCacheDirectory(git.dir);
  const relocations = listRelocations(installation, git.dir, cacheDir);
  await files.fill(installation.files, relocations);
  await cache.fill(installation.cache, relocations);
  // Compiled files may still refer to the original location.
  const readable = [installation.files.directory, installation.cache.directory];
  return { tempDir: await shell.isolateTree(git.dir, { cacheDir, readable }), missingSubmodules: missing };
}

function listRelocations({ files, cache }: Installation, directory: string, cacheDirectory: string): Relocations {
  return [
    [files.directory, directory],
    [cache.directory, cacheDirectory],
  ];
}

/** Other build output is not kept: a stale `dist` could hide that a change breaks the build. */
async function keepBuildCaches({ git, files, cache }: Slot, installation: Installation): Promise<void> {
  await cache.adopt('');
  await publishCaches(getScratchCacheDirectory(git.dir), installation.cache.directory);
  installation.cache = await readRuntimeCaches(installation.cache.directory);
  for (const path of splitPaths(await git.readBytes(['ls-files', '-z', '--others', '--directory']))) {
    if (path.endsWith('/') && existsSync(toAbsolutePath(git.dir, path + CACHE_MARKER)))
      await files.adopt(path.slice(0, -1));
  }
}
