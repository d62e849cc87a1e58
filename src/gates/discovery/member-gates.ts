import { type Candidate, isContainedIn } from './candidate.js';
import { classifyCommand, findOmissionReason, isWorkspaceCall } from './commands/classify.js';
import { type CommandNode, expandCommand, listLeaves } from './commands/expand.js';
import { searchesDirectory, sharesTool } from './commands/tools.js';
import type { PlanDraft } from './draft.js';
import { listReachable } from './graph.js';
import type { RepositoryFiles } from './repository.js';

/** Adds the `test` script of each workspace member that the root's test gates do not run. */
export function addMemberGates(repository: RepositoryFiles, draft: PlanDraft): void {
  for (const project of draft.projects) {
    const rootNodes = draft.gates
      .filter((gate) => gate.project === project && gate.kind === 'test')
      .map(({ node }) => node);
    if (draft.isConfigured(project, 'test') || rootNodes.flatMap(listLeaves).some(isWorkspaceCall)) continue;
    for (const member of project.members.filter(({ scripts }) => scripts?.includes('test'))) {
      const node = expandCommand(repository, member.directory, `${project.ecosystem?.packageManager} run test`);
      const runsMemberTests = (root: CommandNode): boolean =>
        isContainedIn(node, [root], false) || (sharesTool(root, node) && searchesDirectory(root, member.directory));
      const hasTests =
        classifyCommand(node) === 'test' && !listLeaves(node).every(({ command }) => /^(?:echo|exit)\b/.test(command));
      if (!hasTests || findOmissionReason(node) || rootNodes.some(runsMemberTests)) continue;
      const inputs = listReachable([member], ({ dependencies }) =>
        project.members.filter(({ name }) => dependencies.includes(name)),
      );
      const gate: Candidate = {
        kind: 'test',
        node,
        env: {},
        project,
        source: `${member.directory}/package.json script "test"`,
        origin: 'script',
        isRequired: false,
        isPrimary: false,
        pathFilter: { included: inputs.map(({ directory }) => `${directory}/**`) },
      };
      draft.gates.push(gate);
    }
  }
}
