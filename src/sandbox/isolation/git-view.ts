import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { createGitClient } from '../../git/client.js';
import { resolveRealPath } from '../../process/paths.js';
import type { Env } from '../../process/spawn.js';

/** The entries that read-only git commands and hooks need. Others may contain credentials or task records. */
const SHARED_ENTRIES = [
  'HEAD',
  'objects',
  'refs',
  'packed-refs',
  'reftable',
  'shallow',
  'info',
  'hooks',
  'lfs',
  'index',
];
const SAFE_SETTINGS =
  /^(core\.(repositoryformatversion|bare|filemode|symlinks|ignorecase|precomposeunicode|autocrlf|eol|hookspath|sparsecheckout\w*)|extensions\.(objectformat|refstorage|worktreeconfig|relativeworktrees))$/;

/** The parts of a worktree's repository that a command may read. */
export interface GitView {
  commonDir: string;
  readable: string[];
  /** The repository's configuration, with `origin` as its only remote and without credentials. */
  config: string;
  /** The repository's other work trees, such as the user's own checkout. */
  checkouts: string[];
}

export async function readGitView(tree: string, env: Env): Promise<GitView | null> {
  if (!existsSync(join(tree, '.git'))) return null;
  const git = createGitClient(tree, { env });
  const [gitDirectories, settings, worktreeList] = await Promise.all([
    git.run(['rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir']),
    git.run(['config', '--local', '--list', '-z']),
    git.run(['worktree', 'list', '--porcelain', '-z']),
  ]);
  const [gitDir = '', commonDir = ''] = gitDirectories.split('\n').map(resolveRealPath);
  const checkouts = worktreeList.split('\0').flatMap((field) => /^worktree (.+)$/s.exec(field)?.[1] ?? []);
  if (basename(commonDir) === '.git') checkouts.push(dirname(commonDir));
  return {
    commonDir,
    readable: [
      ...SHARED_ENTRIES.map((entry) => join(commonDir, entry)),
      ...(gitDir === commonDir ? [] : [gitDir, join(tree, '.git')]),
      ...listAlternateObjectDirectories(join(commonDir, 'objects')),
    ],
    config: settings.split('\0').map(formatSafeSetting).join(''),
    checkouts: checkouts.map(resolveRealPath).filter((path) => path !== tree && path !== commonDir),
  };
}

function formatSafeSetting(entry: string): string {
  const [key = '', value = 'true'] = entry.split('\n');
  if (key === 'remote.origin.url') return `[remote "origin"]\n\turl = ${JSON.stringify(removeCredentials(value))}\n`;
  const [section, name] = key.split('.');
  return SAFE_SETTINGS.test(key) ? `[${section}]\n\t${name} = ${JSON.stringify(value)}\n` : '';
}

/** An SSH URL keeps its user name, which is no secret. */
function removeCredentials(url: string): string {
  return url
    .replace(/^(\w+:\/\/)(?:git(?=@)(@)|.*@)/s, (_, scheme: string, separator?: string) =>
      separator ? `${scheme}git@` : scheme,
    )
    .replace(/[?#].*/s, '');
}

function listAlternateObjectDirectories(objectDirectory: string): string[] {
  const alternatesFile = join(objectDirectory, 'info', 'alternates');
  if (!existsSync(alternatesFile)) return [];
  const lines = readFileSync(alternatesFile, 'utf8').split('\n');
  return lines.filter((line) => line && !line.startsWith('#')).map((line) => resolve(objectDirectory, line));
}
