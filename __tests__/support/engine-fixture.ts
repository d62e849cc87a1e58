import { join } from 'node:path';
import { parseConfig } from '../../src/domain/config-parser.js';
import { openVolatileMeter } from '../../src/domain/meter.js';
import { createWorkState, workStateSchema } from '../../src/domain/work-state.js';
import { reduceWorkState } from '../../src/domain/work-transitions.js';
import { createEngine } from '../../src/engine/engine.js';
import { parseRequest } from '../../src/request/parser.js';
import { startScriptedModel } from './cleanup.js';
import { PROJECT, REQUEST, SETTINGS } from './local-run-fixture.js';
import { commitFiles, createRepo, createTempDirectory, runGit } from './scratch.js';

const BRANCH = 'agent/task';

/** The engine as the lifecycle uses it: each call gets a new worktree and only the saved state. */
export async function createEngineFixture(script, { files = PROJECT, settings = {}, acceptanceScript } = {}) {
  const model = await startScriptedModel(script, acceptanceScript);
  const repo = createRepo(files);
  const base = runGit(repo, 'rev-parse', 'HEAD');
  runGit(repo, 'branch', BRANCH, runGit(repo, 'commit-tree', '-p', base, '-m', 'Start', `${base}^{tree}`));
  const saved = { work: createWorkState(base), files: {}, saveCount: 0 };
  const getHead = () => runGit(repo, 'rev-parse', BRANCH);
  const addWorktree = () => {
    const dir = join(createTempDirectory(), 'tree');
    runGit(repo, 'worktree', 'add', '--quiet', '--detach', dir, BRANCH);
    return dir;
  };
  const backend = {
    async saveState(work, extra) {
      Object.assign(saved, { work: workStateSchema.parse(work), saveCount: saved.saveCount + 1 });
      Object.assign(saved.files, extra?.files);
    },
    readTaskFile: async (file) => saved.files[file] ?? null,
    readLearnings: async () => '',
    async pushCommit(commit, branch) {
      runGit(repo, 'push', '--quiet', '.', `${commit}:refs/heads/${branch}`);
      return commit;
    },
    pushCheckpoint: async () => {},
    deleteBranch: async () => {},
  };

  async function withEngine(callback, { signal = new AbortController().signal, ...overrides } = {}) {
    const dir = addWorktree();
    const engine = createEngine({
      request: parseRequest(REQUEST),
      loadIssue: async () => null,
      config: parseConfig(null, { ...SETTINGS, sandbox: 'off', ...settings }),
      env: { PATH: process.env.PATH, HOME: createTempDirectory(), ...model.env.anthropic },
      dir,
      scratchDir: createTempDirectory(),
      cacheDir: createTempDirectory(),
      branch: BRANCH,
      meter: openVolatileMeter({ usd: 10, unpricedTokens: 1e9 }, saved.work.usage),
      signal,
      backend: { ...backend, ...overrides },
      emit() {},
    });
    fixture.worktreeDirectory = dir;
    return callback(engine).finally(() => engine.close());
  }

  const fixture = {
    worktreeDirectory: '',
    repo,
    model,
    backend,
    saved,
    getHead,
    build: (overrides) => withEngine((engine) => engine.build(saved.work), overrides),
    sync: () => withEngine((engine) => engine.sync(saved.work, runGit(repo, 'rev-parse', 'main'))),
    triage: (feedback, overrides) => withEngine((engine) => engine.triage(saved.work, feedback), overrides),
    readFile: (path) => `${runGit(repo, 'show', `${BRANCH}:${path}`)}\n`,
    pushAsUser: (changes) => runGit(repo, 'branch', '--force', BRANCH, commitFiles(addWorktree(), changes)),
    addFeedback(...stories) {
      saved.work = reduceWorkState(saved.work, {
        type: 'stories_added',
        stories: stories.map((story) => ({ title: 'Feedback', detail: '', source: 'human', ...story })),
      });
    },
  };
  return fixture;
}
