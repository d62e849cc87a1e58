import { join } from 'node:path';
import { memoizeOnce } from '../../async/memoize.js';
import { t } from '../../domain/fixed-text.js';
import { removeLinkedWorktree } from '../../git/linked-worktrees.js';
import { removeDirectory } from '../../process/directories.js';
import { runProcess } from '../../process/spawn.js';
import { extractLogExcerpt } from '../../text/log-excerpt.js';
import { discoverGates } from '../discovery/discover.js';
import { createGateSetupError, findEnvironmentError } from '../failures/environment-errors.js';
import type { Gate } from '../plan.js';
import { type GateOptions, type GateRun, hasFailed } from '../run.js';
import {
  addScratchWorktree,
  createInstallation,
  type Installation,
  isManifest,
  listChangedInputs,
  readRuntimeCaches,
} from './installation.js';

/** The head's installation, and one for a tree that mixes the head with the base commit. */
const MAX_DERIVED_INSTALLATIONS = 2;
const MAX_LOG_BYTES = 1500;
const BASE_NETWORK_FIX = t`The sandbox does not restrict this install: the machine itself cannot connect. Check its network, or set \
\`HTTPS_PROXY\` or a registry mirror such as \`npm_config_registry\`, \`PIP_INDEX_URL\` or \`GOPROXY\`. If the download \
is not needed, set a \`commands.install\` that omits it, for example with \`--ignore-scripts\`.`;

export interface Installer {
  /** Installs once. Throws SetupError on failure: no code from the task has run, so a maintainer must fix it. */
  installBase(): Promise<Installation>;
  /** Reuses an installation whose inputs are the same in `commit`. Calls must not overlap. */
  install(commit: string): Promise<Installation>;
  close(): Promise<void>;
}

export function createInstaller(options: GateOptions): Installer {
  const { git, base, discovery } = options;
  const directories = new Set<string>();
  const derivedInstallations: Installation[] = [];

  async function runInstalls(commit: string, installs: Gate[]): Promise<Installation> {
    if (installs.length === 0) return createEmptyInstallation(options, commit);
    const worktreeGit = await addScratchWorktree(options, commit);
    directories.add(worktreeGit.dir);
    return createInstallation(options, worktreeGit, commit, installs);
  }

  async function removeInstallation(directory: string): Promise<void> {
    if (directories.delete(directory)) await removeScratchWorktree(options, directory);
  }

  async function evictOldest(baseInstallation: Installation): Promise<void> {
    const files = derivedInstallations.shift()?.files;
    if (files && files !== baseInstallation.files) await removeInstallation(files.directory);
  }

  const installBase = memoizeOnce(async () => {
    const installation = await runInstalls(base, discovery.installs);
    const failedRun = installation.runs.find(hasFailed);
    if (failedRun) throw createBaseInstallError(failedRun);
    return installation;
  });

  return {
    installBase,
    async install(commit) {
      const baseInstallation = await installBase();
      const changedInputs = await listChangedInputs(git, baseInstallation, commit);
      if (changedInputs.length === 0) return baseInstallation;
      for (const installation of derivedInstallations) {
        const isReusable = !installation.runs.some(hasFailed);
        if (isReusable && (await listChangedInputs(git, installation, commit)).length === 0) return installation;
      }
      if (derivedInstallations.length >= MAX_DERIVED_INSTALLATIONS) await evictOldest(baseInstallation);
      const hasNewManifests = changedInputs.some(isManifest);
      const installs = hasNewManifests ? await listInstalls(options, commit) : discovery.installs;
      const installation = await runInstalls(commit, installs);
      const failedRun = installation.runs.find(hasFailed);
      const environmentError = failedRun && findEnvironmentError(failedRun);
      if (!failedRun || environmentError?.kind !== 'host') {
        derivedInstallations.push(installation);
        return installation;
      }
      // Only the base install has the open network, so no code change can fix a host error.
      if (hasNewManifests) throw createInstallError(failedRun, environmentError);
      const mention = t`The gates used the base commit's install, although it reads ${changedInputs[0]}. ${environmentError.fix}`;
      const substitute = { ...baseInstallation, commit, inputPaths: new Set<string>(), mentions: [mention] };
      derivedInstallations.push(substitute);
      return substitute;
    },
    async close() {
      for (const directory of directories) await removeInstallation(directory);
    },
  };
}

export async function removeScratchWorktree({ git }: GateOptions, directory: string): Promise<void> {
  // Several times faster than Node's `rm` on a large node_modules. What it cannot remove is removed below.
  await runProcess('rm', ['-rf', join(directory, '../..')], { env: git.env });
  await removeLinkedWorktree(git, directory);
  await removeDirectory(join(directory, '../..'));
}

/** The base commit's installs, and those of projects that first have dependencies in `commit`. */
async function listInstalls({ git, request, config, discovery }: GateOptions, commit: string): Promise<Gate[]> {
  // A manifest that the change broke fails in the base commit's install or gates.
  const plan = await discoverGates({ git, commit, request, config }).catch(() => discovery);
  const isNew = ({ id, directory }: Gate): boolean =>
    !discovery.installs.some((install) => install.id === id && install.directory === directory);
  return [...discovery.installs, ...plan.installs.filter(isNew)];
}

async function createEmptyInstallation({ shell, scratchDir }: GateOptions, commit: string): Promise<Installation> {
  return {
    commit,
    runs: [],
    mentions: [],
    inputPaths: new Set(),
    files: { directory: join(scratchDir, 'no-install'), paths: [], relocatedPaths: new Set() },
    cache: await readRuntimeCaches(shell.trustedCacheDir),
  };
}

function createInstallError(run: GateRun, { cause, fix }: { cause: string; fix: string }): Error {
  const log = extractLogExcerpt(run.output, { maxBytes: MAX_LOG_BYTES });
  return createGateSetupError(run, { cause: t`${cause}.\n${log}`, fix });
}

function createBaseInstallError(run: GateRun): Error {
  const error = findEnvironmentError(run) ?? {
    kind: null,
    cause: t`it fails on the base commit`,
    fix: t`Fix it, or set \`commands.install\`. A private registry's token must be named in \`sandbox.install_env\`.`,
  };
  // This install has the machine's own network, so no sandbox setting can help.
  const isNetworkError = error.kind === 'host' || error.kind === 'service';
  return createInstallError(run, isNetworkError ? { ...error, fix: BASE_NETWORK_FIX } : error);
}
