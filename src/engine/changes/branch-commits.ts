import type { GitClient } from '../../git/client.js';

export const TRAILERS = {
  iteration: 'Agent-Iteration',
  gates: 'Agent-Gates',
  stories: 'Agent-Stories',
  approved: 'Agent-Approved',
  /** The numbers of the success criteria that the author reports as met. */
  criteria: 'Agent-Criteria',
} as const;

export interface BranchCommit extends Record<keyof typeof TRAILERS, string> {
  id: string;
  merge: boolean;
  /** The first paragraph after the subject. */
  summary: string;
}

/** The first-parent commits from `base` to `head`, newest first. An absent trailer is ''. */
export async function listBranchCommits(git: GitClient, base: string, head: string): Promise<BranchCommit[]> {
  if (head === base) return [];
  const trailers = Object.values(TRAILERS).map((key) => `%(trailers:key=${key},valueonly,separator=%x20)`);
  const format = ['%H', '%P', ...trailers, '%b'].join('%n');
  const log = await git.readList(['log', '-z', '--first-parent', `--format=${format}`, `${base}..${head}`, '--']);
  return log.map((entry) => {
    const [id = '', parents = '', iteration = '', gates = '', stories = '', approved = '', criteria = '', ...body] =
      entry.split('\n');
    const [summary = '', trailerBlock] = body.join('\n').split('\n\n');
    return {
      ...{ id, iteration, gates, stories, approved, criteria },
      merge: parents.includes(' '),
      summary: trailerBlock ? summary.replaceAll('\n', ' ') : '',
    };
  });
}
