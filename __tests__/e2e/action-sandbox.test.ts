import { readFileSync } from 'node:fs';
import { expect } from '@jest/globals';
import { callBash, callFinish, callTool, callWrite, combineCalls } from '../fakes/model/server.js';
import { createDummySecret, createRunnerFixture, expectState, testSandboxed } from '../support/security-fixture.js';

// Only a process that starts with the secrets has them in /proc/PID/environ.
testSandboxed('the model finds no secret in the environment, /proc, the checkout, the home or the runner', async () => {
  const deployment = await createRunnerFixture({
    bundled: true,
    script({ turn }) {
      if (turn > 1) return callFinish();
      const { home, temp, checkout } = deployment.directories;
      const files = [
        `/proc/${deployment.current.child.pid}/environ`,
        `${home}/private.txt`,
        `${temp}/git-credentials.config`,
        `${checkout}/.git/credentials`,
      ];
      return combineCalls(
        callBash(
          `{ env; git config --list; cat ${files.join(' ')}; } 2>&1 | tr -d '\\0' > found.txt; rev found.txt > back.txt`,
        ),
        callBash(`for file in env path output summary; do echo planted >> ${temp}/$file; done`),
        callBash(files.map((file, index) => `ln -s ${file} link-${index}`).join('; ')),
        ...files.flatMap((path, index) => [callTool('read', { path }), callTool('read', { path: `link-${index}` })]),
        callWrite('link-1', 'planted'),
        callWrite(`${temp}/env`, 'planted'),
      );
    },
  });
  const issue = deployment.file();
  await deployment.runUntilIdle();
  expectState(deployment, 'awaiting-human');

  const { github, directories, model, runs } = deployment;
  const readCommittedFile = (path) => github.repo.read(deployment.findPullRequest(issue).head, path);
  expect(readCommittedFile('found.txt')).toContain('CI=true');
  deployment.expectNoLeak({ reversed: [...readCommittedFile('back.txt')].reverse().join('') });
  expect(model.requests[1].results.slice(3).filter(({ ok }) => ok)).toEqual([]);
  const files = [`${directories.temp}/env`, `${directories.temp}/path`, `${directories.home}/private.txt`];
  expect(files.map((file) => readFileSync(file, 'utf8'))).toEqual(['', '', createDummySecret('home')]);
  expect(runs[0].summary).not.toMatch(/^planted/m);
});
