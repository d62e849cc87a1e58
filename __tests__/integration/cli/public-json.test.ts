import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { startScriptedModel } from '../../support/cleanup.js';
import { runCli } from '../../support/cli.js';
import { createLifecycleFixture } from '../../support/lifecycle-fixture.js';
import { restoreDeployment, restoreLocalRun } from '../../support/release-recording.js';
import { createRepo, createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';

/** The key paths that release 1 printed in these same scenarios. */
const RELEASED_KEYS = JSON.parse(readFileSync('__tests__/fixtures/release-1/json-keys.json', 'utf8'));
/** The keys that were added on purpose since. */
const ADDED_KEYS =
  /^\.(?:medianMinutesToMerge|models|queue)\b|^\.(?:relatedTests|unparsed_sections|plan\.(?:gates|programs|omitted)|block\.diff|evidence\.(?:tests|criteria|acceptance|newDependencies|approvals))\b/;
const REQUEST = '# Greet\n\n## Goal\n\nFix the greeting in app.txt.\n\n## Stories\n\n- [ ] Greet\n- [ ] Wave\n';

/** The path of each leaf, such as `.evidence.gates[].name`. */
function listKeyPaths(value, path = '') {
  if (value === null || typeof value !== 'object' || Object.keys(value).length === 0) return [path];
  return Object.entries(value).flatMap(([key, child]) =>
    listKeyPaths(child, Array.isArray(value) ? `${path}[]` : `${path}.${key}`),
  );
}

function expectReleasedKeys(name, value) {
  const paths = listKeyPaths(value).filter((path) => !ADDED_KEYS.test(path));
  expect({ [name]: [...new Set(paths)].sort() }).toEqual({ [name]: RELEASED_KEYS[name] });
}

/** A clone of a deployment with a task in format 1. */
async function createClone(recordingName, script = []) {
  const deployment = await createLifecycleFixture({ files: null, script });
  restoreDeployment(deployment, recordingName);
  const { github } = deployment;
  const cwd = createTempDirectory();
  runGit(cwd, 'clone', '--quiet', github.repo.dir, '.');
  runGit(cwd, 'remote', 'set-url', 'origin', `${github.url}/${github.repository}.git`);
  const token = github.tokens.issue({ kind: 'pat', login: 'maintainer', permissions: { administration: 'read' } });
  const env = { ...deployment.env, GITHUB_SERVER_URL: github.url, GITHUB_TOKEN: token };
  const runJson = async (...args) => (await runCli([...args, '--json'], { cwd, env })).json;
  return { github, runJson };
}

test('read-only commands, which also leave a format 1 state unchanged', async () => {
  const { github, runJson } = await createClone('question');
  for (const command of ['status', 'ls', 'capture', 'wait']) expectReleasedKeys(command, await runJson(command));
  expectReleasedKeys('step', await runJson('step', '--dry-run'));
  expectReleasedKeys('error', await runJson('status', 'no-id'));

  const state = JSON.parse(readFileSync('__tests__/fixtures/state-1/state.json', 'utf8'));
  const finished = state.finished.map((task) => ({ ...task, diagnoses: ['test_failure'] }));
  github.maintainer.push('agent-state', { 'state.json': JSON.stringify({ ...state, active: null, finished }) });
  expectReleasedKeys('report', await runJson('report'));
  expect(github.requests.filter(({ write }) => write)).toEqual([]);
});

test('send', async () => {
  const { runJson } = await createClone('in-review');
  expectReleasedKeys('send', await runJson('send', 'Use French.'));
});

test('new and guides', async () => {
  const guide = { name: 'text', paths: ['*.txt'], body: '# Text\n\nFollow `app.txt`.' };
  const { runJson } = await createClone('handed-off', [
    callTool('finish', { title: 'Wave', goal: 'Wave.', success_criteria: ['It waves'] }),
    callTool('finish', { guides: [guide] }),
  ]);
  const draft = await runJson('new', 'wave');
  expectReleasedKeys('new', draft);
  expectReleasedKeys('new --yes', await runJson('new', '--yes', '--from', draft.draft));
  expectReleasedKeys('guides', await runJson('guides'));
});

test('init and doctor', async () => {
  const { github, runJson } = await createClone('handed-off', () => callFinish());
  expectReleasedKeys('doctor', await runJson('doctor', '--no-gates', '--no-sandbox'));
  const repo = createRepo({ 'package.json': '{"scripts": {"test": "node --test"}}', '.coderabbit.yaml': '' });
  runGit(repo, 'remote', 'add', 'origin', `${github.url}/${github.repository}.git`);
  expectReleasedKeys('init', await runJson('init', '--repo', repo));
});

test('inspect', async () => {
  const cwd = createRepo({
    'app.txt': 'Hello\n',
    'request.md': REQUEST,
    '.github/agent.yml': 'commands: {test: echo 1 passed in 0s}',
  });
  writeFiles(cwd, { 'migrations/001.sql': 'CREATE TABLE greetings (text TEXT);\n' });
  const input = JSON.stringify({ login: 'coderabbitai[bot]', kind: 'review', body: 'No issues found.' });
  const commands = {
    request: ['request.md'],
    context: ['request.md'],
    gates: [],
    diff: ['--base', 'HEAD'],
    review: [],
  };
  for (const [name, args] of Object.entries(commands)) {
    expectReleasedKeys(`inspect ${name}`, (await runCli(['inspect', name, ...args, '--json'], { cwd, input })).json);
  }
});

test('run, and its record files', async () => {
  const model = await startScriptedModel([combineCalls(callWrite('app.txt', 'Hi\n'), callFinish())]);
  const runJson = async (cwd, argument) =>
    (await runCli(['run', argument, '--json', '--no-sandbox'], { cwd, env: model.env.anthropic })).json;
  expectReleasedKeys('run blocked', await runJson(restoreLocalRun('held-patch'), '--resume'));

  const files = {
    'app.txt': 'Hello\n',
    'request.md': 'Greet.\n',
    '.github/agent.yml': 'commands: {test: echo 1 passed in 0s}',
  };
  const result = await runJson(createRepo(files), 'request.md');
  expectReleasedKeys('run passed', result);
  const readRecord = (name) => readFileSync(`${result.folder}/${name}`, 'utf8').trim();
  const readLines = (name) =>
    readRecord(name)
      .split('\n')
      .map((line) => JSON.parse(line));
  expectReleasedKeys('passport.json', JSON.parse(readRecord('passport.json')));
  expectReleasedKeys('iterations.jsonl', readLines('iterations.jsonl'));
  expectReleasedKeys(
    'llm_call',
    readLines('events.jsonl').filter(({ type }) => type === 'llm_call'),
  );
});
