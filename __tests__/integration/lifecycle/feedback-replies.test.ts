import { expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import {
  createDefaultModelScript,
  createTaskFixture,
  getPhaseLabel,
  REVIEWED,
} from '../../support/lifecycle-fixture.js';

/** Implements the task, and makes no change for any later request. */
function createNoChangeScript() {
  let requestCount = 0;
  return createDefaultModelScript(() => (++requestCount > 1 ? callFinish('It is that way already.') : undefined));
}

test("a request that changed nothing is not called fixed because of a user's commit", async () => {
  const script = createNoChangeScript();
  const { pull, maintainer, runUntilIdle } = await createTaskFixture({
    script(request) {
      if (request.system.includes('You triage')) maintainer.push(pull.branch, { 'theirs.txt': 'Theirs\n' });
      return script(request);
    },
  });
  maintainer.comment(pull, 'Add a farewell too.');
  await runUntilIdle();
  expect(findAgentComments(pull, 'reply')[0].body).toMatch(/led to no change.*that way already/s);
});

test("a request that changed nothing is not called fixed because of another request's commit", async () => {
  const { pull, maintainer, runUntilIdle } = await createTaskFixture({ script: createNoChangeScript() });
  const location = { path: 'change-1.txt', line: 1 };
  maintainer.review(pull, {
    comments: [
      { ...location, body: '```suggestion\nHello\n```' },
      { ...location, body: 'Add a farewell too.' },
    ],
  });
  await runUntilIdle();
  expect(findAgentComments(pull, 'reply').map(({ body, thread }) => [body.split('\n')[1], thread.resolved])).toEqual([
    [`Fixed in ${pull.head}.`, true],
    ['This led to no change.', false],
  ]);
});

test('each thread gets its own reply, and only one whose lines changed is resolved', async () => {
  let requestCount = 0;
  const replies = [
    { story: 'S2', fixed: true, text: 'Renamed it.' },
    { story: 'S3', fixed: true, text: 'Capitalized it.' },
  ];
  const fix = combineCalls(callWrite('app.txt', 'One\ntwo\nthree\n'), callFinish('Greets.', { replies }));
  const { pull, maintainer, runUntilIdle } = await createTaskFixture({
    script: createDefaultModelScript(() => (++requestCount > 1 ? fix : undefined)),
  });
  maintainer.review(pull, {
    comments: [
      { path: 'change-1.txt', line: 1, body: 'Rename this.' },
      { path: 'app.txt', line: 1, body: 'Capitalize this.' },
    ],
  });
  await runUntilIdle();
  expect(findAgentComments(pull, 'reply').map(({ body, thread }) => [body, thread.resolved])).toEqual([
    [expect.stringMatching(/does not change change-1\.txt.*Renamed it\.$/s), false],
    [expect.stringMatching(/Fixed in \w+\.\n\nCapitalized it\.$/), true],
  ]);
});

test('feedback whose commit fails the gates gets no reply, and the description is of that commit', async () => {
  let requestCount = 0;
  const breakingChange = combineCalls(callWrite('broken', ''), callFinish('Drops the greeting.'));
  const { pull, maintainer, runUntilIdle } = await createTaskFixture({
    config: { max_iterations: 1 },
    script: createDefaultModelScript(() => (++requestCount > 1 ? breakingChange : undefined)),
  });
  maintainer.comment(pull, 'Drop it.');
  await runUntilIdle();
  expect(findAgentComments(pull, 'reply')).toEqual([]);
  expect(pull.body).toContain(`The gates fail** on ${pull.head.slice(0, 7)}`);
  expect(pull.body).toMatch(/Drops the greeting.*\[ \] \*\*S2/s);
  expect(pull.body).not.toContain('Added a file');
});

test('a check that fails after the hand-off and leads to no change is reported', async () => {
  const { pull, github, runUntilIdle } = await createTaskFixture({ script: createNoChangeScript() });
  github.ci.setCheck(pull.head, { name: 'lint', workflowName: 'CI', state: 'failed', log: 'error: no space left' });
  await runUntilIdle();
  expect(findAgentComments(pull, 'test').map(({ body }) => body.includes('found nothing to change'))).toEqual([
    false,
    true,
  ]);
});

test('a finding that is disputed after the hand-off is reported to the maintainer', async () => {
  const { pull, github, runUntilIdle } = await createTaskFixture();
  const body = '_⚠️ Potential issue_ | _🟠 Major_\n\n**A wrong claim.**';
  github.as('coderabbitai[bot]').review(pull, { comments: [{ path: 'change-1.txt', line: 1, body }] });
  await runUntilIdle();
  expect(findAgentComments(pull, 'test').at(-1).body).toContain('The agent disputes a finding');
});

test('one reviewer that cannot be asked does not end the wait for another', async () => {
  const { issue, pull, review, runUntilIdle } = await createTaskFixture({
    config: { reviewers: [...REVIEWED.reviewers, { workflow: 'missing.yml' }] },
  });
  expect(getPhaseLabel(issue)).toBe('agent:in-review');
  review('No issues found.');
  await runUntilIdle();
  expect(findAgentComments(pull, 'test')[0].body).toMatch(
    /reviewer.yml found nothing blocking.*missing.yml cannot be started/s,
  );
});
