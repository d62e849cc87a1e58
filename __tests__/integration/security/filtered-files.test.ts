import { expect, test } from '@jest/globals';
import { callBash, callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createLifecycleFixture } from '../../support/lifecycle-fixture.js';
import { requirePrograms } from '../../support/programs.js';
import { collectExposedText, expectState } from '../../support/security-fixture.js';

const LFS_FILES = { '.gitattributes': '*.bin filter=lfs -text\n' };
const CONTENT = 'pixels';
const MIGRATION = 'migrations/001.sql';
const WRITE_LFS_FILE = callWrite('image.bin', CONTENT);

async function startTask(options) {
  const deployment = await createLifecycleFixture(options);
  const issue = deployment.file();
  await deployment.runUntilIdle();
  expectState(deployment, 'blocked');
  async function sendComment(text) {
    deployment.maintainer.comment(issue, text);
    await deployment.runUntilIdle();
    return deployment.state().active;
  }
  return { deployment, github: deployment.github, sendComment };
}

const startLfsTaskAwaitingApproval = (testCommand) =>
  startTask({
    files: LFS_FILES,
    config: { commands: { test: testCommand } },
    script: [combineCalls(WRITE_LFS_FILE, callWrite(MIGRATION, 'DROP TABLE a;\n'), callFinish()), callFinish()],
  });

requirePrograms('git-lfs')('an approved patch has its LFS object on a fresh runner', async () => {
  const { github, sendComment } = await startLfsTaskAwaitingApproval(`grep ${CONTENT} image.bin`);
  const [checkpointCommit] = JSON.parse(github.repo.read('agent-state', 'state.json')).active.checkpointCommits;
  expect(github.repo.read(checkpointCommit, MIGRATION)).toBeNull();

  const { block, branch, work } = await sendComment('/agent approve');
  expect([block, work.omittedFiles]).toEqual([null, []]);
  const [, oid] = /sha256:(\w+)/.exec(github.repo.read(branch, 'image.bin'));
  expect(String(github.lfsObjects.get(oid))).toBe(CONTENT);
});

requirePrograms('git-lfs')(
  'a pointer whose object is lost is reported, and the rest of the patch is committed',
  async () => {
    const { github, sendComment } = await startLfsTaskAwaitingApproval('true');
    github.lfsObjects.clear();

    const { branch, work } = await sendComment('/agent approve');
    expect(github.repo.read(branch, 'image.bin')).toBeNull();
    expect(github.repo.read(branch, MIGRATION)).toContain('DROP');
    expect(work.gateReport.unverified.join()).toContain('image.bin');
  },
);

requirePrograms('git-lfs')("a fresh runner restores a checkpoint's LFS file with its content", async () => {
  const { deployment, sendComment } = await startTask({
    files: LFS_FILES,
    script: [
      combineCalls(WRITE_LFS_FILE, callFinish('Started.', { question: 'Which size?' })),
      callBash('cat image.bin'),
      callFinish(),
    ],
  });
  await sendComment('Small.');
  expect(deployment.model.requests.at(-1).results[0].text).toContain(CONTENT);
});

test('the Action publishes no plain text of a git-crypt path, even after an edit of .gitattributes', async () => {
  const edits = combineCalls(callWrite('.gitattributes', '\n'), callWrite('private/a.yml', 'confidential-text'));
  const { deployment } = await startTask({
    files: { '.gitattributes': 'private/** filter=git-crypt\n' },
    script: [combineCalls(edits, callWrite('kept.txt', 'other edit'), callFinish()), callFinish()],
  });
  const { prompts, ...published } = collectExposedText(deployment);
  expect(prompts).toContain('confidential-text');
  expect(Object.values(published).join()).not.toContain('confidential-text');
  expect(published.objects).toContain('other edit');
});
