import type { PolicyViolation } from '../../domain/gate-report.js';
import type { WorkState } from '../../domain/work-state.js';
import { getTreeId, listChangedPaths } from '../../git/trees.js';
import { evaluatePolicy } from '../../policy/evaluate.js';
import type { EngineContext } from '../context.js';
import { listBranchCommits } from './branch-commits.js';
import { includesViolation } from './violations.js';

/** What maintainers wrote after the request: their answers, and the comments that became stories. */
export function listMaintainerInstructions({ userAnswers, stories }: WorkState): string[] {
  const comments = stories
    .filter(({ source }) => source === 'human')
    .map(({ title, detail }) => {
      // The earlier comments of a thread may be anyone's.
      const [text = ''] = (detail || title).split('\n\nEarlier in that thread:\n');
      const path = /^\S* wrote on (.+?)(?::\d+-\d+)?:\n/.exec(text)?.[1];
      return path
        ? text.replace(/\bthis (?:whole |entire )?file\b|このファイル|这个文件/gi, () => `\`${path}\``)
        : text;
    });
  return [...userAnswers, ...comments];
}

export function evaluateTreePolicy(
  { git, request, redactor, store }: EngineContext,
  base: string,
  tree: string,
): ReturnType<typeof evaluatePolicy> {
  const instructions = listMaintainerInstructions(store.state);
  return evaluatePolicy({
    git,
    base,
    tree,
    request,
    instructions,
    deferTestEdits: true,
    containsKnownSecret: redactor.containsKnownSecret,
  });
}

/** All violations in the diff from `base` to `tree`. */
export async function listViolations(context: EngineContext, base: string, tree: string): Promise<PolicyViolation[]> {
  return (await evaluateTreePolicy(context, base, tree)).violations;
}

/**
 * The violations that committing `tree` on `parent` would introduce. The agent's commits are evaluated cumulatively.
 * A violation in the last commit that a user made or approved is exempt, until the agent changes that file further.
 */
export async function findNewViolations(
  context: EngineContext,
  parent: string,
  tree: string,
): Promise<PolicyViolation[]> {
  const { git } = context;
  const { base, iterations } = context.store.state;
  const [sinceBase, commits] = await Promise.all([
    listViolations(context, base, tree),
    listBranchCommits(git, base, parent),
  ]);
  const agentCommits = new Set(iterations.map(({ commit }) => commit));
  const trustedCommit = commits.find(({ id, approved }) => approved || !agentCommits.has(id))?.id;
  if (!trustedCommit || (await getTreeId(git, trustedCommit)) === (await getTreeId(git, base))) return sinceBase;

  const userCommits = commits.filter(({ id, merge }) => !merge && !agentCommits.has(id));
  const [trustedViolations, sinceTrusted, pathsByCommit] = await Promise.all([
    listViolations(context, base, trustedCommit),
    listViolations(context, trustedCommit, tree),
    Promise.all(userCommits.map(({ id }) => listChangedPaths(git, `${id}^`, id))),
  ]);
  const userPaths = new Set(pathsByCommit.flat());
  // The agent may remove or rework its own additions, which the diff from the base does not contain.
  const recentViolations = sinceTrusted.filter(
    (violation) => includesViolation(sinceBase, violation) || userPaths.has(violation.path),
  );
  const excluded = [...trustedViolations, ...recentViolations];
  return [...recentViolations, ...sinceBase.filter((violation) => !includesViolation(excluded, violation))];
}
