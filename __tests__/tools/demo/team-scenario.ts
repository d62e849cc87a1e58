import { callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import { createGiteaDeployment } from '../../support/gitea/deployment.js';
import { finishCiJob, registerRunner } from '../../support/gitea/runner.js';
import { waitUntil } from '../../support/gitea/server.js';

/** A repository with team rules on a real Gitea: a protected branch, required CI and approval, and two open tasks. */

const FILES = {
  'README.md': '# mailer\n',
  'greeting.txt': 'Hi\n',
  'test/greeting.test.mjs': `import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';

test('the greeting is capitalized', () => assert.match(readFileSync('greeting.txt', 'utf8'), /^[A-Z]/));
`,
  '.gitea/workflows/ci.yml':
    'name: CI\non: pull_request\njobs:\n  test:\n    runs-on: ci\n    steps:\n      - run: ./spell-check\n',
};
const ISSUES = [
  { title: 'Make the greeting formal', body: 'Change greeting.txt, which opens every email.' },
  { title: 'Clean up the unused drafts', body: 'Nothing reads drafts any more.' },
];
const CI_FAILURE = 'greeting.txt:1: unknown word "Helo"';
const LINE_COMMENT = 'Please end this line with a comma.';
const MIGRATION = 'migrations/001.sql';

function script({ system, initialPrompt }) {
  const createEdit = (path, text, summary) => combineCalls(callWrite(path, text), callFinish(summary));
  if (system.includes('You triage')) {
    const title = initialPrompt.includes(LINE_COMMENT) ? 'End the line with a comma' : 'Correct the spelling';
    return callTool('finish', { judgements: [{ id: 'F1', action: 'fix', title }] });
  }
  if (initialPrompt.includes(ISSUES[1].title)) return createEdit(MIGRATION, 'DROP TABLE drafts;\n', 'Drops the table.');
  if (system.includes('You resolve the conflicts'))
    return createEdit('greeting.txt', 'Hello {name},\n', 'Keeps both changes.');
  if (initialPrompt.includes(LINE_COMMENT)) return createEdit('greeting.txt', 'Hello,\n', 'Greets with "Hello,".');
  if (initialPrompt.includes(CI_FAILURE)) return createEdit('greeting.txt', 'Hello\n', 'Greets with "Hello".');
  return createEdit('greeting.txt', 'Helo\n', 'Greets formally.');
}

export function deployTeamSample({ sandbox, ...options }) {
  const config = {
    sandbox,
    commands: { test: 'node --test' },
    max_open_pulls: 2,
    on_conflict: 'merge',
    auto_merge: true,
  };
  return createGiteaDeployment({ files: FILES, script, config, bundled: true, ...options });
}

/** Returns the scenario's assertions. */
export async function runTeamScenario(deployment, { say = () => {}, onRun = () => {} } = {}) {
  const { host, findPullRequest } = deployment;
  const { maintainer } = host;
  const ciRunner = registerRunner(host, 'ci');
  const results = {};
  async function runAgent(narration) {
    say(narration);
    for (const run of await deployment.runUntilIdle()) onRun(run);
  }
  /** Gitea creates the job some time after the push. */
  function runCi(...pulls) {
    const pendingHeads = new Set(pulls.map(({ head }) => head));
    while (pendingHeads.size > 0) {
      const job = waitUntil(ciRunner.takeJob);
      const { sha } = job.github.event.pull_request.head;
      const isMisspelled = host.repo.read(sha, 'greeting.txt').includes('Helo');
      finishCiJob(host, job, isMisspelled ? 'failure' : 'success', [isMisspelled ? CI_FAILURE : 'No unknown words.']);
      pendingHeads.delete(sha);
    }
  }

  protectDefaultBranch(host);
  const issues = ISSUES.map((issue) => maintainer.openIssue({ ...issue, labels: ['agent-ready'] }));
  await runAgent('The maintainer protects main, requires CI and an approval, and labels two issues.');
  const [greeting, migration] = issues.map(findPullRequest);
  const readGreeting = () => host.repo.read(greeting.head, 'greeting.txt');
  results['Two pull requests are open at once'] = [greeting, migration].every((pull) => pull?.state === 'open');
  results['The hand-off waits for the required check'] = findAgentComments(greeting, 'test').length === 0;
  const [notice] = [issues[1], migration].flatMap((item) => findAgentComments(item, 'blocked'));
  const patchPage = await fetch(/http[^\s>)]+held\.patch/.exec(notice.body)[0]);
  results['A migration is held, and its link opens the patch'] =
    host.repo.read(migration.head, MIGRATION) === null && patchPage.ok && (await patchPage.text()).includes('drafts');

  runCi(greeting);
  await runAgent(`CI fails: ${CI_FAILURE}`);
  results["A failed status is repaired from the job's log"] = readGreeting() === 'Hello\n';

  runCi(greeting);
  await runAgent('CI passes.');
  maintainer.review(greeting, {
    comments: [{ path: 'greeting.txt', line: 1, body: LINE_COMMENT }],
  });
  await runAgent(`The maintainer reviews a line: ${LINE_COMMENT}`);
  const replies = greeting.reviews
    .filter(({ user, comments_count }) => user.login === host.self && comments_count > 0)
    .flatMap(({ id }) => host.call(null, 'GET', `/pulls/${greeting.number}/reviews/${id}/comments`));
  results['A line comment is fixed, and answered once on its line'] =
    readGreeting() === 'Hello,\n' && replies.length === 1 && replies[0].position === 1;

  const baseHead = maintainer.push('main', { 'greeting.txt': 'Hi {name}\n' }, 'Address the reader by name');
  waitUntil(() => !greeting.mergeable);
  maintainer.comment(migration, '/agent approve');
  await runAgent('The maintainer pushes a conflicting change to main, and approves the migration.');
  results['A conflict is resolved with a merge'] =
    readGreeting() === 'Hello {name},\n' && host.repo.git('rev-list', greeting.head).includes(baseHead);

  runCi(greeting, migration);
  await runAgent('CI passes on both.');
  results['Nothing is merged without an approval'] = host.repo.head() === baseHead;
  for (const pull of [greeting, migration]) maintainer.approve(pull);
  await runAgent('The maintainer approves both.');
  return {
    ...results,
    'The agent merged both into the protected branch':
      [greeting, migration].every(({ state }) => state === 'merged') && host.repo.read('main', MIGRATION) !== null,
    'Both issues are closed, each with one progress comment': issues.every(
      (issue) => issue.state === 'closed' && findAgentComments(issue, 'progress').length === 1,
    ),
    'No run failed': deployment.runs.every(({ code }) => code === 0),
  };
}

function protectDefaultBranch(host) {
  host.call('maintainer', 'POST', '/branch_protections', {
    rule_name: 'main',
    enable_push: true,
    enable_push_whitelist: true,
    push_whitelist_usernames: ['maintainer'],
    required_approvals: 1,
    block_on_rejected_reviews: true,
    enable_status_check: true,
    status_check_contexts: ['CI / test (*)'],
  });
}
