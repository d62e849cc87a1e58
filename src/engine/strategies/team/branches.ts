import type { Story } from '../../../domain/work-state.js';
import type { GitClient } from '../../../git/client.js';

const SLUG_CHARS = 24;

export interface AreaNames {
  manager: string;
  workers: { name: string; story: Story }[];
}

/** Managers and workers are named after their area, with a numeric suffix only on a collision. */
export function assignTeamNames(jobs: Story[]): AreaNames[] {
  const usedNames = new Set<string>();
  const allocateName = (stem: string): string => {
    let name = stem;
    for (let count = 2; usedNames.has(name); count++) name = `${stem}-${count}`;
    usedNames.add(name);
    return name;
  };
  return [...new Set(jobs.map((job) => job.area ?? ''))].map((area) => {
    const words = area
      .toLowerCase()
      .slice(0, SLUG_CHARS)
      .match(/[a-z0-9]+/g);
    const slug = words?.join('-') ?? 'area';
    return {
      manager: allocateName(`manager-${slug}`),
      workers: jobs
        .filter((job) => job.area === area)
        .map((story) => ({ name: allocateName(`worker-${slug}`), story })),
    };
  });
}

export function getMemberBranch(taskBranch: string, member: string): string {
  return `${taskBranch}--${member}`;
}

export function getMemberName(taskBranch: string, memberBranch: string): string {
  return memberBranch.slice(`${taskBranch}--`.length);
}

/** The record that contains the part of a worker's change which may not be pushed. */
export function getPatchFile(member: string): string {
  return `held-${member}.patch`;
}

/** The head of `branch` from an earlier run, or null. */
export async function findBranchHead(git: GitClient, branch: string): Promise<string | null> {
  const patterns = [`refs/heads/${branch}`, `refs/remotes/*/${branch}`];
  return (await git.readLine(['for-each-ref', '--count=1', '--format=%(objectname)', ...patterns])) || null;
}
