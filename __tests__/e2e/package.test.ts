import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { startModel } from '../fakes/model/server.js';
import { BUNDLE, runBundledCli, startProcess } from '../support/cli.js';
import { createDefaultModelScript } from '../support/lifecycle-fixture.js';
import { commitFiles, createRepo, createTempDirectory, runGit } from '../support/scratch.js';

const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
const COMMANDS = [
  'init',
  'doctor',
  'guides',
  'new',
  'wait',
  'send',
  'status',
  'capture',
  'ls',
  'report',
  'run',
  'step',
];
const helpByCommand = Promise.all(
  COMMANDS.map(async (name) => [name, (await runBundledCli([name, '--help'])).stdout]),
).then(Object.fromEntries);

test('every command has help with an example, and --json', async () => {
  const { stdout } = await runBundledCli(['--help']);
  for (const [name, help] of Object.entries(await helpByCommand)) {
    expect(stdout).toContain(`\n  ${name} `);
    expect(help).toMatch(new RegExp(`--json[\\s\\S]*Example:\n  agent-action ${name}`));
  }
  expect((await runBundledCli(['--version'])).stdout).toBe(`${version}\n`);
});

test('bad usage exits 2, with one JSON value if that was asked for', async () => {
  const [badDuration, typo] = await Promise.all([
    runBundledCli(['wait', '--timeout', 'soon', '--json']),
    runBundledCli(['statsu']),
  ]);
  expect(badDuration).toMatchObject({ code: 2, json: { error: expect.stringContaining('15m') } });
  expect(typo).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean status?') });
});

test('the skill has its front matter, and it and the manual use only options that exist', async () => {
  const skill = readFileSync('skills/agent-action/SKILL.md', 'utf8');
  expect(parse(skill.split('---\n')[1])).toMatchObject({ name: 'agent-action', description: expect.any(String) });
  const usages = [...`${skill}${readFileSync('docs/cli.md', 'utf8')}`.matchAll(/(?:^|`)agent-action (\w+)([^`\n]*)/gm)];
  expect(usages.length).toBeGreaterThan(10);
  for (const [, name, rest] of usages.filter(([, name]) => name !== 'inspect')) {
    for (const option of rest.match(/--[\w-]+/g) ?? []) expect((await helpByCommand)[name]).toContain(option);
  }
});

test('installed from a packed archive or a git URL, it sets a repository up and does a task', async () => {
  const source = createRepo({});
  for (const path of ['package.json', 'skills', 'workflows-examples'])
    cpSync(path, join(source, path), { recursive: true });
  cpSync(dirname(BUNDLE), join(source, 'dist'), { recursive: true });
  commitFiles(source, {});
  // The default of npm 12.
  const env = { npm_config_allow_git: 'none' };
  const runNpm = (...args) =>
    startProcess('npm', [...args, '--offline', '--no-update-notifier'], { cwd: createTempDirectory(), env }).done;
  const documentedFlags = /npm install -g (.+) github:/.exec(readFileSync('README.md', 'utf8'))[1].split(' ');
  const archives = createTempDirectory();
  await runNpm('pack', source, '--pack-destination', archives);
  const model = await startModel(createDefaultModelScript());

  async function installAndRun(...spec) {
    const prefix = createTempDirectory();
    expect(await runNpm('install', '--global', '--prefix', prefix, ...spec)).toMatchObject({ code: 0 });
    const cwd = createRepo({ 'request.md': 'Add a greeting.\n' });
    const runInstalledCli = (...args) =>
      startProcess(join(prefix, 'bin/agent-action'), args, { cwd, env: model.env.anthropic }).done;
    expect((await runInstalledCli('init')).stdout).toContain('created   .github/workflows/agent.yml');
    const { status, branch } = JSON.parse(
      (await runInstalledCli('run', 'request.md', '--no-sandbox', '--json')).stdout,
    );
    expect([status, runGit(cwd, 'diff', '--name-only', 'main', branch)]).toEqual([
      'passed',
      expect.stringMatching(/^change-/),
    ]);
  }
  // Without --install-links, npm links a git package that has a build script to a directory that it then deletes.
  await Promise.all([
    installAndRun(join(archives, `agent-action-${version}.tgz`)),
    installAndRun(...documentedFlags, `git+file://${source}`),
  ]).finally(model.close);
});
