import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGitClient, type GitClient, type GitOptions } from '../git/client.js';

/** Calls `use` with an empty bare repository, and then deletes it. */
export async function useScratchRepository<T>(options: GitOptions, use: (git: GitClient) => Promise<T>): Promise<T> {
  const dir = await mkdtemp(join(tmpdir(), 'agent-action-bare-'));
  try {
    const git = createGitClient(dir, options);
    await git.run(['init', '--quiet', '--bare', '--template=']);
    return await use(git);
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}
