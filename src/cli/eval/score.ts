import type { GateReport } from '../../domain/gate-report.js';
import { buildOverlayTrees } from '../../gates/inventory/overlays.js';
import { getTreeId, listChangedPaths } from '../../git/trees.js';
import { isTestPath } from '../../source/file-types.js';
import { type LocalRunContext, useLocalEngine } from '../local-run/build.js';
import type { EvalCase } from './cases.js';

const TEST_GATES = new Set(['test', 'coverage', 'e2e']);
const MAX_NAMED_FAILURES = 3;

/** Why `report`, of the result with the merged commit's tests, does not show a resolved case. Null if it does. */
function findUnresolvedReason({ gates, regression }: Omit<GateReport, 'commit'>): string | null {
  const testResults = gates.filter(({ name, status }) => TEST_GATES.has(name) && status !== 'skipped');
  const failedResult = testResults.find(({ status }) => status === 'failed');
  if (failedResult) {
    const names = failedResult.parsed_failures.slice(0, MAX_NAMED_FAILURES).join('; ');
    return `The merged commit's tests fail on the result: ${names || failedResult.command}`;
  }
  if (testResults.length === 0) return "The merged commit's tests did not run.";
  return regression?.proven
    ? null
    : 'No test of the merged commit was seen to fail on its parent and pass on the result.';
}

/** Runs the gates on `resultCommit` with its tests replaced by the merged commit's. Needs that commit's objects. */
export async function scoreResult(
  context: LocalRunContext,
  { commit, parent }: EvalCase,
  resultCommit: string,
): Promise<string | null> {
  const { git, work } = context.task;
  const [resultTree, changedPaths] = await Promise.all([
    getTreeId(git, resultCommit),
    listChangedPaths(git, parent, resultCommit),
  ]);
  if (changedPaths.every(isTestPath)) return 'The result changes no source.';
  const { oldTests: tree } = await buildOverlayTrees(git, commit, resultTree);
  if (tree === resultTree && work.gateReport?.commit === resultCommit) return findUnresolvedReason(work.gateReport);
  return findUnresolvedReason(
    await useLocalEngine(context, (engine, closeMeter) => engine.evaluate(work, tree).finally(closeMeter)),
  );
}
