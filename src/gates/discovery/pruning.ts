import { t } from '../../domain/fixed-text.js';
import type { Candidate } from './candidate.js';
import { runsDeployment } from './commands/deployment.js';
import { listTools } from './commands/tools.js';
import type { PlanDraft } from './draft.js';

/** Drops a gate that deploys, such as a `build` script with a `postbuild` upload, unless the user set it. */
function removeDeployments(draft: PlanDraft): void {
  const deployments = draft.gates.filter(({ origin, node }) => origin !== 'configured' && runsDeployment(node));
  for (const { node, source } of deployments)
    draft.omittedChecks.push({ command: node.command, source, reason: t`it deploys or publishes`, isNotable: true });
  draft.gates = draft.gates.filter((gate) => !deployments.includes(gate));
}

/** Drops deployments, and an e2e script that nothing requires, since it needs a browser or a server, unless it is the only test. */
export function removeUnusedGates(draft: PlanDraft): void {
  removeDeployments(draft);
  const isUnused = ({ kind, origin, project }: Candidate): boolean =>
    kind === 'e2e' &&
    origin === 'script' &&
    draft.gates.some((gate) => gate.project === project && gate.kind === 'test');
  for (const { node, source } of draft.gates.filter(isUnused))
    draft.omittedChecks.push({ command: node.command, source, reason: t`CI does not run it`, isNotable: false });
  draft.gates = draft.gates.filter((gate) => !isUnused(gate));
}

/** Drops a default linter or type checker if another gate of its project runs that tool or compiles the same code. */
export function removeRedundantDefaults(gates: Candidate[]): Candidate[] {
  return gates.filter((gate) => {
    if (gate.origin !== 'default' || (gate.kind !== 'lint' && gate.kind !== 'typecheck')) return true;
    const [tool = ''] = listTools(gate.node);
    const otherTools = gates
      .filter(
        (other) =>
          other !== gate &&
          other.project === gate.project &&
          other.isRequired &&
          !other.pathFilter &&
          other.kind !== 'coverage' &&
          other.kind !== 'build',
      )
      .flatMap(({ node }) => listTools(node));
    return !otherTools.includes(tool === 'cargo check' ? 'cargo test' : tool);
  });
}
