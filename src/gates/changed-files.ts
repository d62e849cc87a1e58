import type { GitClient } from '../git/client.js';

/** The paths that `tree` adds or modifies relative to `base`. */
export function listAddedOrModifiedFiles(git: GitClient, base: string, tree: string): Promise<string[]> {
  return git.readList(['diff', '--name-only', '-z', '--no-renames', '--diff-filter=d', base, tree]);
}
