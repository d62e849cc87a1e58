import { posix } from 'node:path';
import type { GateKind, OmittedCheck } from '../plan.js';
import type { Candidate } from './candidate.js';
import { type CommandNode, listLeaves, listNodes, splitWords } from './commands/expand.js';
import { getToolFamily } from './languages.js';
import type { Project } from './projects.js';
import { isInDirectory } from './repository.js';

/** The plan while the repository's required checks are added to the gates that the rules found. */
export interface PlanDraft {
  projects: [Project, ...Project[]];
  gates: Candidate[];
  omittedChecks: OmittedCheck[];
  /** Whether the user has set or disabled the gate of `kind` for `project`. */
  isConfigured(project: Project, kind: GateKind): boolean;
}

/** The project that `node` checks: the nearest one of its tool's language, or else the nearest one. */
export function findOwner(projects: PlanDraft['projects'], node: CommandNode): Project {
  const leaves = listLeaves(node);
  const [directory = node.directory] =
    new Set(leaves.map((leaf) => leaf.directory)).size === 1 ? leaves.map((leaf) => leaf.directory) : [];
  const families = listNodes(node).flatMap(({ command }) => getToolFamily(splitWords(command)[0] ?? '') ?? []);
  const enclosingProjects = projects
    .filter((project) => isInDirectory(directory, project.directory))
    .sort((a, b) => posix.resolve('/', b.directory).length - posix.resolve('/', a.directory).length);
  const namedProject = projects.find(
    (project) =>
      project.directory !== '.' &&
      project.family === families[0] &&
      splitWords(node.command).some((word) =>
        isInDirectory(posix.join(directory, word.replace(/^-\S+=/, '')), project.directory),
      ),
  );
  return (
    enclosingProjects.find(({ family }) => family && family === families[0]) ??
    namedProject ??
    enclosingProjects[0] ??
    projects[0]
  );
}
