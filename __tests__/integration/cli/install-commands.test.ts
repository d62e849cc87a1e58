import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { runGit } from '../../support/scratch.js';

const INSTALL_COMMAND = /\b(?:npm install|npx) [^`\n]*?(github:|https:\/\/)\S+/g;

test('every documented install command allows its source, which npm 12 refuses by default', () => {
  const paths = runGit(process.cwd(), 'ls-files', 'README.md', 'docs/*.md', 'skills', 'workflows-examples').split('\n');
  const commands = paths.flatMap((path) => [...readFileSync(path, 'utf8').matchAll(INSTALL_COMMAND)]);
  expect(commands.length).toBeGreaterThanOrEqual(6);
  for (const [command, scheme] of commands) {
    expect(command).toContain(scheme === 'github:' ? '--allow-git=root' : '--allow-remote=root');
  }
});
