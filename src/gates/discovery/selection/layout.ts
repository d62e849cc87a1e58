import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Discovery } from '../discover.js';
import { findProjects, type Project } from '../projects.js';
import { ignoreInvalidFile, isInDirectory, type RepositoryFiles } from '../repository.js';
import type { WorkspaceMember } from '../workspaces.js';

/** The packages after a change that adds or deletes a manifest. It supplies no command. */
export interface Layout {
  projects: Pick<Project, 'directory' | 'family' | 'members'>[];
  /** The directories of the base commit's projects and members that have no file left. */
  removedDirectories: string[];
}

const MEMBER_SELECTOR =
  /\s(?:--filter|-F|--workspace|--scope|(?<=^npm .*)-w|(?<=^yarn )workspace)[= ](["']?)(\S+?)\1(?=\s|$)/g;
const GRAPH_SELECTOR = /\.\.\.|[[{$]/;

export function readLayout(repository: RepositoryFiles, { projects, root }: Discovery): Layout {
  return {
    projects: ignoreInvalidFile(() => findProjects(repository, root, null, false)) ?? projects,
    removedDirectories: projects
      .flatMap((project) => [project, ...project.members])
      .map(({ directory }) => directory)
      .filter((directory) => !repository.paths.some((path) => isInDirectory(path, directory))),
  };
}

/** False if `command`, which runs in `directory`, selects only other members of its workspace. */
export function selectsMember(command: string, directory: string, member: WorkspaceMember): boolean {
  const selectors = [...command.matchAll(MEMBER_SELECTOR)].map(([, , selector = '']) => selector);
  if (selectors.some((selector) => GRAPH_SELECTOR.test(selector))) return true;
  const path = posix.relative(directory, member.directory);
  // pnpm accepts a name without its scope, and npm a parent directory.
  const names = [member.name, posix.basename(member.name), path, posix.dirname(path)];
  const matches = (selector: string): boolean =>
    names.some((name) => picomatch.isMatch(name, posix.join(selector, '.'), { bash: true }));
  const inclusions = selectors.filter((selector) => !selector.startsWith('!'));
  const exclusions = selectors.filter((selector) => selector.startsWith('!')).map((selector) => selector.slice(1));
  return (inclusions.length === 0 || inclusions.some(matches)) && !exclusions.some(matches);
}
