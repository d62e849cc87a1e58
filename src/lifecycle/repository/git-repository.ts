import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { memoizeOnce } from '../../async/memoize.js';
import type { Sleep } from '../../async/retry.js';
import type { Config } from '../../domain/config.js';
import type { Engine, EngineBackend, EngineOptions } from '../../engine/types.js';
import type { CommitIdentity, Forge } from '../../forge/forge.js';
import type { GitClient } from '../../git/client.js';
import { addSignOff, assertSignOffDecided } from '../../git/sign-off.js';
import { commitTree } from '../../git/trees.js';
import { createModelChains } from '../../llm/chain.js';
import { getCheckpointRef } from '../keys.js';
import type { TaskState } from '../state/schema.js';
import { addTaskWorktree, fetchTaskLfsObjects, fetchTaskRefs, resolveTaskBranch } from './checkout.js';
import { createClone } from './clone.js';
import { createSignedCopy } from './signing.js';
import { archiveTeamBranches } from './team-branches.js';
import type { BranchCheckout, TaskEngineOptions, TaskRepository } from './types.js';

/** Creates the host-specific hooks that install missing programs and persist download caches between runs. */
export type InstallHookFactory = (
  engineOptions: Pick<EngineOptions, 'request' | 'config' | 'cacheDir'> & { git: GitClient; base: string },
) => Pick<EngineBackend, 'beforeInstall' | 'afterBaseInstall' | 'installProgram'>;

interface TaskRepositoryOptions {
  forge: Forge;
  config: Config;
  env: NodeJS.ProcessEnv;
  defaultBranch: string;
  /** An empty directory that exists for the duration of the run. */
  dir: string;
  cacheDir: string;
  createInstallHooks?: InstallHookFactory;
  sleep?: Sleep;
}

export function createTaskRepository(options: TaskRepositoryOptions): TaskRepository {
  const { forge, config, env, dir, defaultBranch, sleep = setTimeout } = options;
  let activeCheckout: (BranchCheckout & { worktreePath: string }) | undefined;
  /** Whether the worktree is unmodified since checkout. Triage only reads, so the following build can reuse it. */
  let isWorktreeClean = false;
  const getClone = memoizeOnce(async () => {
    const clone = await createClone(forge, join(dir, 'repository.git'), env, sleep);
    return { ...clone, git: await configureCommitIdentity(clone.git, await forge.getCommitIdentity()) };
  });

  async function fetchBaseHead(baseBranch: string): Promise<string> {
    const clone = await getClone();
    await clone.fetch([`refs/heads/${baseBranch}`]);
    return clone.git.readLine(['rev-parse', `refs/remotes/origin/${baseBranch}`]);
  }

  async function pushCommit(task: TaskState, commit: string, branch: string): Promise<string> {
    const clone = await getClone();
    const pushedCommit = config.signed_commits ? await createSignedCopy(forge, clone, task, commit) : commit;
    const trackingRef = `refs/remotes/origin/${branch}`;
    // A plain push would restore the commits that a user has just removed by resetting the branch to an ancestor.
    const mergeBase = branch === task.branch ? await clone.git.tryRun(['merge-base', trackingRef, pushedCommit]) : null;
    await clone.push(pushedCommit, `refs/heads/${branch}`, mergeBase?.stdout.trim() || undefined);
    await clone.git.run(['update-ref', trackingRef, pushedCommit]);
    return pushedCommit;
  }

  return {
    fetchBaseHead,
    pushCommit,
    assertModelConfigured: () => void createModelChains({ config, env }),
    pushCheckpoint: async (task, commit) => (await getClone()).push(commit, getCheckpointRef(task, commit)),
    deleteRefs: async (refs) => (await getClone()).deleteRefs(refs),
    archiveTeamBranches: async (task) => archiveTeamBranches(await getClone(), task),
    async createBranch(task, baseBranch) {
      const base = await fetchBaseHead(baseBranch);
      const { git } = await getClone();
      // This commit cannot be amended later, since the agent never force-pushes.
      await assertSignOffDecided(git, config, base);
      const message = await addSignOff(git, config, `chore: start work on issue ${task.issue}`);
      const commit = await commitTree(git, `${base}^{tree}`, [base], message);
      await pushCommit(task, commit, task.branch);
    },
    async checkOutBranch(task, { pull, branchHead }) {
      const clone = await getClone();
      const baseBranch = pull?.base ?? task.baseBranch ?? defaultBranch;
      await fetchTaskRefs(clone, task, { baseBranch, branchHead }, sleep);
      const checkout = await resolveTaskBranch(clone, task, baseBranch);
      const isReady =
        isWorktreeClean && activeCheckout?.head === checkout.head && activeCheckout.base === checkout.base;
      if (checkout.rewritten || isReady) return checkout;
      await fetchTaskLfsObjects(clone, task);
      activeCheckout = {
        ...checkout,
        worktreePath: await addTaskWorktree(clone, task.branch, checkout, dir, activeCheckout?.worktreePath),
      };
      isWorktreeClean = true;
      return checkout;
    },
    async createEngine(engineOptions) {
      if (!activeCheckout)
        throw new Error(`createEngine was called before checkOutBranch: branch=${engineOptions.branch}.`);
      const engine = await createTaskEngine(
        options,
        (await getClone()).git.forDirectory(activeCheckout.worktreePath),
        activeCheckout.base,
        engineOptions,
      );
      return {
        ...engine,
        build(work) {
          isWorktreeClean = false;
          return engine.build(work);
        },
        sync(work, base) {
          isWorktreeClean = false;
          return engine.sync(work, base);
        },
      };
    },
  };
}

async function createTaskEngine(
  options: TaskRepositoryOptions,
  git: GitClient,
  base: string,
  engineOptions: TaskEngineOptions,
): Promise<Engine> {
  const { env, dir, cacheDir } = options;
  const { config } = engineOptions;
  const { createEngine } = await import('../../engine/engine.js');
  const [scratchDir] = await Promise.all([mkdtemp(join(dir, 'scratch-')), mkdir(cacheDir, { recursive: true })]);
  const hooks = options.createInstallHooks?.({ request: engineOptions.request, config, cacheDir, git, base });
  return createEngine({
    ...engineOptions,
    env,
    dir: git.dir,
    scratchDir,
    cacheDir,
    backend: { ...engineOptions.backend, ...hooks },
  });
}

/**
 * Sets the repository's default author and committer, since rulesets and Vercel reject commits of no account.
 * The user's git configuration and GIT_AUTHOR_EMAIL take precedence. Returns a client that has read the new configuration.
 */
async function configureCommitIdentity(git: GitClient, identity: CommitIdentity): Promise<GitClient> {
  const configuredKeys = await git.listConfigKeys();
  for (const [key, value] of Object.entries({ 'user.name': identity.name, 'user.email': identity.email })) {
    if (!configuredKeys.includes(key)) await git.run(['config', '--', key, value]);
  }
  return git.forDirectory(git.dir);
}
