import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { createGitClient } from '../../../src/git/client.js';
import { runCli } from '../../support/cli.js';
import { createRepo, createTempDirectory, writeFiles } from '../../support/scratch.js';

const FILES = {
  'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
  'src/cart.js': 'export const total = 0;\n',
  'request.md': '# Fix the total\n\nThe cart total is wrong.\n',
  '.github/agent.yml': 'review:\n  critical_keyword: "[Stop]"\n',
};
const toCommentLine = (body) => `${JSON.stringify({ login: 'coderabbitai[bot]', kind: 'review_comment', body })}\n`;

test('from a subdirectory, with no HOME or PATH, every command reads the whole repository', async () => {
  const options = { cwd: join(createRepo(FILES), 'src'), env: { HOME: undefined, PATH: undefined } };
  writeFiles(options.cwd, { '../.github/workflows/ci.yml': 'on: push\n' });
  const [gates, context, diff, review] = [
    await runCli(['inspect', 'gates', '--json'], options),
    await runCli(['inspect', 'context', '../request.md', '--json'], options),
    await runCli(['inspect', 'diff', '--base', 'HEAD', '--json'], options),
    await runCli(['inspect', 'review', '--json'], { ...options, input: toCommentLine('[Stop] It loses orders.') }),
  ];
  expect(gates).toMatchObject({
    json: { test: { command: 'npm test' } },
    stderr: expect.stringContaining('project_root'),
  });
  expect(context.json.files[0]).toBe('src/cart.js');
  expect(diff.json.redLines).toMatchObject([{ kind: 'ci_config', path: '.github/workflows/ci.yml' }]);
  expect(review.json).toMatchObject([{ verdict: 'blocking' }]);
});

test.each([
  [['gates', '--repo', 'request.md'], 'no such directory'],
  [['review', '--repo', 'missing'], 'no such directory'],
  [['request', 'missing.md'], 'no such file'],
  [['request', 'src'], 'it is a directory'],
  [['request', 'latin.md'], 'not UTF-8'],
  [['request', '/dev/zero'], 'limit of 1 MB'],
])('inspect %j exits 2 and names the cause', async (args, cause) => {
  const cwd = createTempDirectory();
  writeFiles(cwd, { ...FILES, 'latin.md': Buffer.from('café au lait', 'latin1') });
  const result = await runCli(['inspect', ...args, '--json'], { cwd });
  expect(result).toMatchObject({ code: 2, json: { status: 'failed', error: expect.stringContaining(cause) } });
});

test('no-break spaces in a comment do not change its verdict', async () => {
  const input = toCommentLine('_⚠️ Potential issue_ | _🔴 Critical_\n\nIt loses orders.'.replaceAll(' ', '\u00a0'));
  const { json } = await runCli(['inspect', 'review', '--json'], { cwd: createTempDirectory(), input });
  expect(json).toMatchObject([{ verdict: 'blocking' }]);
});

test('of the git settings in the environment, only safe.directory reaches git', async () => {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: 'core.sshCommand',
    GIT_CONFIG_VALUE_0: 'false',
    GIT_CONFIG_KEY_1: 'safe.directory',
    GIT_CONFIG_VALUE_1: '/srv/shop',
  };
  const repo = createGitClient(createRepo({}), { env });
  expect(await repo.readLine(['config', '--get-all', 'safe.directory'])).toBe('/srv/shop');
  expect(await repo.listConfigKeys()).not.toContain('core.sshcommand');
});
