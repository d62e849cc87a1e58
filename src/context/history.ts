import type { GitClient } from '../git/client.js';

interface CommitSummary {
  id: string;
  subject: string;
  paths: string[];
}

/** A larger commit is usually a reformatting or a move, and is no signal for a single file. */
const MAX_PATHS = 30;
const RECORD_SEPARATOR = '\x1e';
/** A commit without parents, such as the oldest of a shallow clone, would list the whole repository. */
const SINGLE_PARENT_FLAGS = ['--min-parents=1', '--no-merges'];
const NAME_ONLY_FLAGS = ['--name-only', '-z', '--no-renames', '--no-relative', '--no-show-signature'];

/** Reads up to `maxCount` non-merge commits reachable from `commit`, newest first. A shallow clone has few or none. */
export async function readHistory(git: GitClient, commit: string, maxCount: number): Promise<CommitSummary[]> {
  const format = '--format=%x1e%H%x00%s';
  const log = await git.run([
    'log',
    `--max-count=${maxCount}`,
    ...SINGLE_PARENT_FLAGS,
    ...NAME_ONLY_FLAGS,
    format,
    commit,
    '--',
  ]);
  return log
    .split(RECORD_SEPARATOR)
    .map((record) => {
      const [id = '', subject = '', ...paths] = record.split(/\0\n?/);
      return { id, subject, paths: paths.filter(Boolean) };
    })
    .filter(({ id, paths }) => /^[\da-f]{40,64}$/.test(id) && paths.length > 0 && paths.length <= MAX_PATHS);
}
