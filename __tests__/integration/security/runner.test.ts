import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { callBash, callFinish, combineCalls } from '../../fakes/model/server.js';
import { findAgentComments } from '../../support/deployment.js';
import { createLifecycleFixture } from '../../support/lifecycle-fixture.js';
import { createTempDirectory } from '../../support/scratch.js';
import { createRunnerFixture, expectState, testSandboxed } from '../../support/security-fixture.js';

testSandboxed('when the sandbox cannot start, no command runs and the issue gets the cause', async () => {
  const [bin, outsideDirectory] = [createTempDirectory(), createTempDirectory()];
  writeFileSync(`${bin}/bwrap`, '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1', {
    mode: 0o755,
  });
  const deployment = await createRunnerFixture({
    env: { PATH: `${bin}:${process.env.PATH}` },
    config: { commands: { install: `touch ${outsideDirectory}/installed`, test: `touch ${outsideDirectory}/tested` } },
    script: () => combineCalls(callBash(`touch ${outsideDirectory}/ran`), callFinish()),
  });
  const issue = deployment.file();
  await deployment.runUntilIdle();
  expectState(deployment, 'blocked');
  expect(findAgentComments(issue, 'blocked')[0].body).toContain('setting up uid map');
  expect([readdirSync(outsideDirectory), deployment.model.requests.length <= 1]).toEqual([[], true]);
});

test("another workflow's comments stay as they are, though they have our author and quote our marker", async () => {
  const deployment = await createLifecycleFixture();
  const issue = deployment.file();
  const bodies = ['Coverage: 80%', 'The agent wrote:\n> <!-- agent-action:1-1:progress -->\n\nThat is all.'];
  const otherComments = bodies.map((body) => deployment.github.as('github-actions[bot]').comment(issue, body));
  await deployment.runUntilIdle();
  expectState(deployment, 'awaiting-human');
  expect(otherComments.map(({ body }) => body)).toEqual(bodies);
  expect(issue.comments).toEqual(expect.arrayContaining(otherComments));
});

test('no example leaves a token in its checkout, and the action pins what it runs', () => {
  const examples = readdirSync('workflows-examples').filter((name) => name.endsWith('.yml'));
  const jobs = examples.flatMap((name) =>
    Object.values(parse(readFileSync(`workflows-examples/${name}`, 'utf8')).jobs ?? {}),
  );
  const checkouts = jobs.flatMap(({ steps }) => steps).filter(({ uses }) => uses?.startsWith('actions/checkout@'));
  expect(new Set(checkouts.map((step) => step.with?.['persist-credentials']))).toEqual(new Set([false]));
  for (const { uses } of parse(readFileSync('action.yml', 'utf8')).runs.steps) expect(uses).toMatch(/@[0-9a-f]{40}$/);
});
