import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import { startGitHub } from '../../fakes/github/server.js';
import { callBash, callFinish, callTool, callWrite, combineCalls } from '../../fakes/model/server.js';
import { registerCleanup } from '../../support/cleanup.js';
import { createProjectFiles, DRIVERS, runThroughAction, runThroughCli } from '../../support/entry-point-drivers.js';
import { requirePrograms } from '../../support/programs.js';
import { commitFiles, createTempDirectory, runGit } from '../../support/scratch.js';
import { expectState, SANDBOX, testSandboxed } from '../../support/security-fixture.js';

const runShell = (cwd, script) => execFileSync('bash', ['-ec', script], { cwd, encoding: 'latin1', stdio: 'pipe' });
const computeSha256 = (content) => createHash('sha256').update(content).digest('hex');
const createLfsPointer = (content) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${computeSha256(content)}\nsize ${content.length}\n`;
const LFS = { '.gitattributes': '*.bin filter=lfs -text\n', 'old.bin': createLfsPointer('old content') };
const LFS_SETTINGS = { commands: { test: 'grep -q "old content" old.bin && grep -q "new content" new.bin' } };

describe.each(Object.entries(DRIVERS))('%s', (_, runTask) => {
  testSandboxed('keeps modes, links, bytes and odd names, on an oddly named default branch', async () => {
    const source = createProjectFiles(
      { 'tool.sh': 'echo one\n', '日本語 (1).txt': 'one\n' },
      { commands: { test: './tool.sh' } },
      '開発/#1(x)',
    );
    runShell(
      source,
      String.raw`chmod +x tool.sh; ln -s tool.sh link; printf 'caf\xe9\r\none\r\n' > latin.txt
      echo kept > $'old-\xe9.txt'; printf '\0\xff' > image.dat; echo 'forced.log' > .gitignore; echo one > forced.log`,
    );
    runGit(source, 'add', '--force', 'forced.log');
    commitFiles(source, {});
    const edits = ['tool.sh', 'latin.txt', '日本語 (1).txt', 'forced.log'].map((path) =>
      callTool('edit', { path, old_string: 'one', new_string: 'two' }),
    );
    const shellEdits = String.raw`printf '\0\xfe' >> image.dat; echo new > $'new-\xff.txt'; echo more >> $'old-\xe9.txt'
      echo true > new.sh; chmod +x new.sh; ln -sfn new.sh link; echo x > ':(glob)*'`;
    const { dir, head } = await runTask(source, [combineCalls(...edits, callBash(shellEdits), callFinish())]);

    const readCommittedFile = (path) => runShell(dir, `git show ${head}:${path}`);
    const paths = [
      'latin.txt',
      'image.dat',
      String.raw`$'new-\xff.txt'`,
      String.raw`$'old-\xe9.txt'`,
      "'日本語 (1).txt'",
      'link',
      'forced.log',
      "':(glob)*'",
    ];
    expect(paths.map(readCommittedFile)).toEqual([
      'caf\xe9\r\ntwo\r\n',
      '\0\xff\0\xfe',
      'new\n',
      'kept\nmore\n',
      'two\n',
      'new.sh',
      'two\n',
      'x\n',
    ]);
    expect(runGit(dir, 'ls-tree', '--format=%(objectmode)', head, 'link', 'new.sh', 'tool.sh')).toBe(
      '120000\n100755\n100755',
    );
  });

  testSandboxed("gives gates a submodule's files, and never passes on an edit that no commit can carry", async () => {
    const library = registerCleanup(await startGitHub({ files: { 'value.txt': 'one\n' } }));
    const url = `${library.env.GITHUB_SERVER_URL}/${library.repository}.git`;
    const test = 'grep one vendor/lib/value.txt && sh tests/all.sh';
    const source = createProjectFiles({ 'tests/all.sh': 'true\n' }, { commands: { test } });
    runGit(source, '-c', 'protocol.file.allow=always', 'submodule', 'add', library.repo.dir, 'vendor/lib');
    runGit(source, 'config', '--file', '.gitmodules', 'submodule.vendor/lib.url', url);
    commitFiles(source, {});
    const script = [
      combineCalls(
        callWrite('vendor/lib/new.txt', 'x'),
        callBash('cat vendor/lib/value.txt; echo two > vendor/lib/value.txt'),
      ),
      combineCalls(callWrite('fixed.txt', 'x'), callWrite('tests/all.sh', 'true\ntest -e fixed.txt\n'), callFinish()),
    ];
    const { dir, head, evidence, model } = await runTask(
      source,
      script,
      'Mend the project.\n\n## Task type\nbugfix\n\n## Bug reproduction\nRun it.\n',
    );

    expect(model.requests[1].results).toMatchObject([
      { ok: false, text: expect.stringContaining('submodule') },
      { text: expect.stringContaining('one') },
    ]);
    expect(runGit(dir, 'rev-parse', `${head}:vendor/lib`)).toBe(library.repo.head());
    expect(evidence.mentions.join()).toContain('vendor/lib/value.txt');
    expect(evidence.regression.proven).toBe(true);
  });

  requirePrograms(...SANDBOX, 'npm')("works in a monorepo's package, and runs its commit hook", async () => {
    const source = createProjectFiles(
      {
        'packages/web/package.json': '{"scripts": {"test": "exit 1"}}',
        'packages/api/package.json': '{"scripts": {"test": "grep -q Done notes.txt"}}',
        '.husky/pre-commit': 'test -z "$GITHUB_TOKEN$ANTHROPIC_API_KEY"\n! git diff --cached | grep Draft\n',
      },
      { project_root: 'packages/api', commands: { install: 'skip' } },
    );
    const writeNotes = (content) => combineCalls(callWrite('packages/api/notes.txt', content), callFinish());
    const { dir, head, model } = await runTask(source, [writeNotes('Done, Draft\n'), writeNotes('Done\n')]);
    expect(model.requests[1].message).toContain('pre-commit');
    expect(runGit(dir, 'log', '--patch', head, '--', 'packages/api/notes.txt')).not.toContain('Draft');
  });
});

testSandboxed('the tool result warns when git ignores a file that it writes', async () => {
  const source = createProjectFiles({ '.gitignore': 'lib/\n' }, { commands: { test: 'true' } });
  const { model } = await DRIVERS.run(source, [
    combineCalls(callWrite('lib/a.js', ''), callWrite('b.js', '')),
    callFinish(),
  ]);
  expect(model.requests[1].results.map(({ text }) => text.includes('not be committed'))).toEqual([true, false]);
});

requirePrograms(...SANDBOX, 'git-lfs')(
  'the action downloads LFS files, and uploads new ones before it pushes',
  async () => {
    const deployment = await runThroughAction(createProjectFiles(LFS, LFS_SETTINGS), {
      script: [combineCalls(callWrite('new.bin', 'new content'), callFinish())],
    });
    const { lfsObjects } = deployment.github;
    lfsObjects.set(computeSha256('old content'), 'old content');
    const issue = deployment.file();
    await deployment.runUntilIdle();
    expectState(deployment, 'awaiting-human');
    expect(deployment.github.repo.read(deployment.findPullRequest(issue).head, 'new.bin')).toBe(
      createLfsPointer('new content'),
    );
    expect(String(lfsObjects.get(computeSha256('new content')))).toBe('new content');
  },
);

requirePrograms(...SANDBOX, 'git-lfs')("run uses the clone's LFS files, and leaves new ones in its store", async () => {
  const source = createProjectFiles(LFS, LFS_SETTINGS);
  runShell(source, 'printf "old content" | git lfs clean');
  const { head } = await DRIVERS.run(source, [
    combineCalls(callWrite('new.bin', 'new content'), callBash('git status'), callFinish()),
  ]);
  expect(runShell(source, `git show ${head}:new.bin | git lfs smudge`)).toBe('new content');
});

testSandboxed('run leaves a shallow clone and a sparse one as they are, and sees all of the files', async () => {
  const origin = createProjectFiles({ 'far/away.txt': 'x' }, { commands: { test: 'test -e far/away.txt' } });
  commitFiles(origin, { 'b.txt': 'x' });
  const source = createTempDirectory();
  runGit(source, 'clone', '--depth=1', '--sparse', `file://${origin}`, '.');
  runGit(source, 'sparse-checkout', 'set', '.github');
  const { head } = await DRIVERS.run(source, [combineCalls(callWrite('far/new.txt', 'x'), callFinish())]);
  expect(runGit(source, 'diff', '--name-only', 'HEAD', head)).toBe('far/new.txt');
});

test('run rejects a repository without commits', async () => {
  const source = createTempDirectory();
  runGit(source, 'init');
  const { code, stderr, model } = await runThroughCli(source, []);
  expect([code, stderr, model.requests]).toEqual([2, expect.stringContaining('has no commits yet'), []]);
});
