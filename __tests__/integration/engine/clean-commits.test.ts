import { describe, expect, test } from '@jest/globals';
import { configSchema } from '../../../src/domain/config.js';
import { classifyNewPath } from '../../../src/engine/changes/stray-files.js';
import { createGitClient } from '../../../src/git/client.js';
import { assertSignOffDecided } from '../../../src/git/sign-off.js';
import { callBash, callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createEngineFixture } from '../../support/engine-fixture.js';
import { createRepo, runGit } from '../../support/scratch.js';

const SETTINGS = { commands: { test: 'echo 1 passed in 0s' } };
const listChangedFiles = ({ repo, getHead }) => runGit(repo, 'diff', '--name-only', 'main', getHead()).split('\n');

describe('stray files', () => {
  test.each([
    ['calc.js.bak', 'backup'],
    ['calc.js-e', 'backup'],
    ['calc_old.js', 'backup'],
    ['test-output.log', 'temporary'],
    ['src/main.o', 'temporary'],
    ['repro_issue.py', 'temporary'],
    ['samples/second.log', null],
    ['template.js', null],
    ['src/temp.js', null],
    ['calc.test.js', null],
    ['deep-copy.js', null],
  ])('%s is %s', (path, expected) => {
    expect(classifyNewPath(path, new Set(['calc.js', 'samples/first.log']))).toBe(expected);
  });

  test('the model is asked once, and what it leaves is committed with a mention', async () => {
    const createStrays = "cp calc.js calc.js.bak; printf '\\177ELF' > calc; printf 'a\\nb\\n' > notes.txt";
    const script = [
      combineCalls(callBash(createStrays), callWrite('calc.js', '2\n'), callFinish()),
      combineCalls(callBash("rm calc.js.bak; printf 'a\\r\\n' > notes.txt"), callFinish()),
    ];
    const task = await createEngineFixture(script, {
      files: { 'calc.js': '1\n', 'notes.txt': 'a\r\n' },
      settings: SETTINGS,
    });
    const { work } = await task.build();
    expect(JSON.stringify(task.model.requests[1])).toMatch(/- calc: .*- calc\.js\.bak: .*- notes\.txt: /);
    expect(listChangedFiles(task)).toEqual(['calc', 'calc.js']);
    expect(work.gateReport.mentions).toContainEqual(expect.stringMatching(/^calc: /));
  });
});

describe('sign-off', () => {
  const HOOK = '#!/bin/sh\ngrep -q "^Signed-off-by: $(git config user.name) <" "$1"\n';

  test.each([
    [{ '.github/dco.yml': '' }, true],
    [{ '.github/workflows/dco.yml': '- uses: tim-actions/dco@master' }, true],
    [{ 'commitlint.config.js': "'signed-off-by': [2, 'always']" }, true],
    [{ '.github/workflows/release.yml': 'run: git commit -m "Release" -m "Signed-off-by: bot"' }, false],
    [{ '.husky/commit-msg': '# grep for Signed-off-by is disabled' }, false],
  ])('%j requires it: %s', async (files, expected) => {
    const result = assertSignOffDecided(createGitClient(createRepo(files)), configSchema.parse({}), 'HEAD');
    expect(
      await result.then(
        () => false,
        ({ fix }) => fix.includes('sign_off'),
      ),
    ).toBe(expected);
  });

  test('the setting is named before any model call, and satisfies the hook', async () => {
    const files = { 'a.js': '1\n', '.husky/commit-msg': HOOK };
    const script = [combineCalls(callWrite('a.js', '2\n'), callFinish())];
    const unset = await createEngineFixture(script, { files, settings: SETTINGS });
    expect((await unset.build()).outcome.block).toMatchObject({
      kind: 'setup',
      fix: expect.stringContaining('sign_off: true'),
    });
    expect(unset.model.requests).toEqual([]);

    const task = await createEngineFixture(script, { files, settings: { ...SETTINGS, sign_off: true } });
    expect((await task.build()).outcome.kind).toBe('passed');
    const readLog = (format) => runGit(task.repo, 'log', '-1', `--format=${format}`, task.getHead());
    expect(readLog('%(trailers:key=Signed-off-by,valueonly)')).toBe(readLog('%an <%ae>'));
  });
});

test('the formatter fixes the changed files without a model round, and no others', async () => {
  // Removes trailing spaces from every script, like a formatter that accepts no paths.
  const prettier = `[ "$1" = --write ] || { ! grep ' $' new.js edited.js; exit; }; perl -pi -e 's/ +$//' *.js`;
  const files = {
    '.gitignore': 'node_modules\n',
    'package.json': JSON.stringify({ scripts: { lint: 'prettier --check .', test: 'true' } }),
    'tools/prettier': `#!/bin/sh\n${prettier}\n`,
    'edited.js': 'a\n',
    'legacy.js': 'a \n',
    'untouched.js': 'a \n',
  };
  const install = 'mkdir -p node_modules/.bin && install tools/prettier node_modules/.bin';
  const writes = [callWrite('new.js', 'b \n'), callWrite('edited.js', 'b \n'), callWrite('legacy.js', 'a \nb\n')];
  const task = await createEngineFixture([combineCalls(...writes, callFinish())], {
    files,
    settings: { commands: { install } },
  });
  const { work } = await task.build();
  expect(work.iterations.map(({ status }) => status)).toEqual(['passed']);
  expect(listChangedFiles(task)).toEqual(['edited.js', 'legacy.js', 'new.js']);
  expect(['new.js', 'edited.js', 'legacy.js'].map(task.readFile)).toEqual(['b\n', 'b\n', 'a \nb\n']);
  expect(runGit(task.repo, 'grep', '-l', ' $', task.getHead(), '--', '*.js').split('\n')).toHaveLength(2);
});
