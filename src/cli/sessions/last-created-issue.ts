import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createGitClient, getCommonGitDirectory } from '../../git/client.js';

/** The path of a data file of the `new` command. It is in the git directory, outside the worktree. */
export async function getCloneDataPath(repoDir: string, name: string): Promise<string> {
  const gitDir = await getCommonGitDirectory(createGitClient(repoDir));
  return join(gitDir, 'agent-action-requests', name);
}

/** Lets `wait` without an id follow issue `number`, even before the forge lists it. */
export async function saveLastCreatedIssue(repoDir: string, number: number): Promise<void> {
  const path = await getCloneDataPath(repoDir, 'last-issue');
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, `${number}\n`);
}

export async function readLastCreatedIssue(repoDir: string): Promise<number | null> {
  try {
    return Number(await readFile(await getCloneDataPath(repoDir, 'last-issue'), 'utf8')) || null;
  } catch {
    return null;
  }
}
