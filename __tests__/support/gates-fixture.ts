import { join } from 'node:path';
import { configSchema } from '../../src/domain/config.js';
import { discoverGates } from '../../src/gates/discovery/discover.js';
import { openGateRunner } from '../../src/gates/gate-runner.js';
import { createGitClient } from '../../src/git/client.js';
import { snapshotTree } from '../../src/git/worktree.js';
import { listTestChanges } from '../../src/policy/evaluate.js';
import { parseRequest } from '../../src/request/parser.js';
import { openShell } from '../../src/sandbox/shell.js';
import { registerCleanup } from './cleanup.js';
import { createRepo, createTempDirectory, getSharedCacheDirectory, runGit, writeFiles } from './scratch.js';

const cacheDirectory = getSharedCacheDirectory();

/** Opens a gate runner on a new repository with a real shell. `executedCommands` records each command. */
export async function createGatesFixture(
  files,
  {
    text = 'Improve the project.',
    request = {},
    config = {},
    queryModel,
    proposalStore,
    resultsDir,
    timeoutMs = 90_000,
    cacheDir,
  } = {},
) {
  const dir = createRepo(files);
  const scratchDirectory = createTempDirectory();
  const input = {
    git: createGitClient(dir),
    request: { ...parseRequest(text), ...request },
    config: configSchema.parse({ sandbox: { enabled: false }, ...config }),
  };
  const base = runGit(dir, 'rev-parse', 'HEAD');
  const discovery = await discoverGates({ ...input, commit: base });
  const realShell = await openShell({
    settings: input.config.sandbox,
    env: process.env,
    dir: join(scratchDirectory, 'shell'),
    cacheDir: cacheDir ?? join(cacheDirectory, String(discovery.language)),
    hosts: [],
    timeoutMs,
  });
  registerCleanup(realShell);
  const executedCommands = [];
  const shell = {
    ...realShell,
    run(command, options) {
      executedCommands.push({
        command: command.replace(/^export .*?; (?:export .*?; unset \w+; )?/, ''),
        tree: options.tree,
        access: options.access,
      });
      return realShell.run(command, options);
    },
  };
  const events = [];
  const reopenGates = () =>
    openGateRunner({
      ...input,
      shell,
      discovery,
      base,
      scratchDir: scratchDirectory,
      resultsDir,
      emit: (event) => events.push(event),
      queryModel,
      proposalStore,
    });
  const gates = reopenGates();
  return {
    dir,
    discovery,
    reopenGates,
    gates,
    shell: realShell,
    executedCommands,
    events,
    getStatus: () => runGit(dir, 'status', '--porcelain', '--untracked-files=all'),
    async evaluate(change = {}) {
      writeFiles(dir, change);
      await gates.removeArtifacts();
      return gates.evaluate(await listTestChanges({ git: input.git, base, tree: await snapshotTree(input.git) }));
    },
  };
}

export const findGateResult = (evaluation, name) => evaluation.gates.find((entry) => entry.name === name);
export const findGateRun = (evaluation, name) => evaluation.runs.find((entry) => entry.result.name === name);
