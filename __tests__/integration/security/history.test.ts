import { expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import {
  createDefaultModelScript,
  createLifecycleFixture,
  createTaskFixture,
} from '../../support/lifecycle-fixture.js';
import { expectState } from '../../support/security-fixture.js';

/** Adds commits to a branch in one process. `changes` are fast-import lines for the last of them. */
function appendCommits(repo, branch, count, changes = '') {
  const formatCommit = (index) =>
    `commit refs/heads/${branch}\ncommitter maintainer <maintainer@example.invalid> ${Math.floor(Date.now() / 1000)} +0000\ndata 4\nMore\n${index === 0 ? `from ${repo.head(branch)}\n` : ''}`;
  repo.run(
    ['fast-import', '--quiet'],
    Array.from({ length: count }, (_, index) => formatCommit(index)).join('') + changes,
  );
}

test('a branch far behind a long default branch finds its base, and merges it in', async () => {
  const deployment = await createLifecycleFixture();
  const { github, maintainer, runUntilIdle } = deployment;
  appendCommits(github.repo, 'main', 300);
  const base = github.repo.head();
  const issue = deployment.file();
  await runUntilIdle();
  const pull = deployment.findPullRequest(issue);
  appendCommits(github.repo, 'main', 1100, 'M 100644 inline later.txt\ndata 5\nLater\n');
  maintainer.comment(pull, 'Add a farewell too.');
  await runUntilIdle();
  expectState(deployment, 'awaiting-human');
  expect(deployment.state().active.work.base).toBe(base);

  maintainer.comment(pull, '/agent sync');
  await runUntilIdle();
  expectState(deployment, 'awaiting-human');
  expect(github.repo.git('diff', '--name-only', 'main', pull.head)).toBe('change-1.txt\nchange-2.txt');
});

test("resolving a conflict preserves the base's new submodule commit and its force-added files", async () => {
  const name = 'say "é".txt';
  let isResolving = false;
  // Its first answer to the conflict leaves the markers in place.
  const script = createDefaultModelScript(({ turn }) =>
    isResolving && turn === 1
      ? callFinish()
      : combineCalls(callWrite(name, isResolving ? 'Both\n' : 'Ours\n'), callFinish()),
  );
  const deployment = await createLifecycleFixture({ script, files: { '.gitignore': '*.log\n' } });
  const { github, maintainer, runUntilIdle } = deployment;
  appendCommits(github.repo, 'main', 1, `M 160000 ${'1'.repeat(40)} vendor\n`);
  const issue = deployment.file();
  await runUntilIdle();
  const pull = deployment.findPullRequest(issue);
  appendCommits(github.repo, 'main', 1, `M 160000 ${'2'.repeat(40)} vendor\n`);
  maintainer.push('main', { [name]: 'Theirs\n', 'sample.log': 'Tracked\n' });
  isResolving = true;
  maintainer.comment(pull, '/agent sync');
  await runUntilIdle();
  expectState(deployment, 'awaiting-human');
  expect(github.repo.git('diff', '-z', '--name-only', 'main', pull.head)).toBe(`${name}\0`);
  expect(github.repo.read(pull.head, name)).toBe('Both\n');
});

test('a protected default branch is never written, and a title in Japanese alone gives a valid branch', async () => {
  const deployment = await createLifecycleFixture({
    defaultBranch: 'trunk',
    settings: { rules: [{ branches: /^trunk$/, type: 'locked' }] },
  });
  const issue = deployment.file('挨拶を追加する（#）');
  await deployment.runUntilIdle();
  expectState(deployment, 'awaiting-human');
  expect(deployment.findPullRequest(issue)).toMatchObject({ base: 'trunk', branch: 'agent/issue-1-add' });
  expect(deployment.github.requests.flatMap(({ refs }) => refs ?? [])).not.toContain('refs/heads/trunk');
});

test("a rule that covers the agent's branches is explained before anything is spent", async () => {
  const { issue, model } = await createTaskFixture({ settings: { rules: [{ branches: /^agent\//, type: 'locked' }] } });
  expect([findAgentComments(issue, 'blocked')[0].body, model.requests]).toEqual([
    expect.stringContaining('agent/**'),
    [],
  ]);
});

test('signed commits preserve modes and links', async () => {
  const command = 'echo true > tool.sh; chmod +x tool.sh; ln -s tool.sh link';
  const { github, pull } = await createTaskFixture({
    script: [combineCalls({ calls: [{ name: 'bash', input: { command } }] }, callFinish())],
    config: { signed_commits: true },
    settings: { rules: [{ branches: /^agent\//, type: 'signatures' }] },
  });
  expect(github.repo.git('ls-tree', '--format=%(objectmode)', pull.head, 'link', 'tool.sh')).toBe('120000\n100755');
});

test("an App's token that expires during the work is renewed before the push", async () => {
  const deployment = await createTaskFixture({ token: 'app', settings: { appTokenSeconds: 30 } });
  expectState(deployment, 'awaiting-human');
  const tokenRequests = deployment.github.requests.filter(({ name }) => /access_tokens/.test(name));
  expect(tokenRequests.length).toBeGreaterThan(deployment.runs.length);
});
