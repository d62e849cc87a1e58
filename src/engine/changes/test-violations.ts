import type { EditedTest } from '../../domain/edited-test.js';
import { joinText, mapText, t } from '../../domain/fixed-text.js';
import type { PolicyViolation } from '../../domain/gate-report.js';
import { listChangedPaths } from '../../git/trees.js';
import { isTestEditAllowed, listTestChanges } from '../../policy/evaluate.js';
import { isTestCode } from '../../source/file-types.js';
import { takeFirstChars } from '../../text/truncate.js';
import type { EngineContext } from '../context.js';
import { listBranchCommits } from './branch-commits.js';
import { listMaintainerInstructions } from './new-violations.js';

const MAX_REASONS_PER_FILE = 5;
const MAX_REASON_CHARS = 300;

/** Sorts the edits that bypass a failing test into violations, and mentions of those that a person made or allowed. */
export async function classifyWeakenedTests(
  context: EngineContext,
  tree: string,
  weakenedTests: EditedTest[],
): Promise<{ violations: PolicyViolation[]; mentions: string[] }> {
  if (weakenedTests.length === 0) return { violations: [], mentions: [] };
  const { state } = context.store;
  const instructions = listMaintainerInstructions(state);
  const isUserEdit = await createUserEditPredicate(context, tree);
  const isAllowed = (edit: EditedTest): boolean =>
    isUserEdit(edit) || isTestEditAllowed(edit, context.request, instructions);
  const approved = state.approvals.flatMap(({ violations }) => violations);
  const isApproved = ({ path, reason }: PolicyViolation): boolean =>
    approved.some((violation) => violation.path === path && violation.reason === reason);
  const violations = groupByPath(
    context,
    weakenedTests.filter((edit) => !isAllowed(edit)),
  );
  return {
    violations: violations.filter((violation) => !isApproved(violation)),
    mentions: groupByPath(context, weakenedTests.filter(isAllowed)).map(
      ({ path, reason }) => t`${path}: ${reason} The request or a maintainer allows it.`,
    ),
  };
}

/** An edit is a user's if a user's commit changed its file, and the agent has not edited that test since. */
async function createUserEditPredicate(
  { git, store }: EngineContext,
  tree: string,
): Promise<(edit: EditedTest) => boolean> {
  const agentCommits = new Set(store.state.iterations.map(({ commit }) => commit));
  const commits = await listBranchCommits(git, store.state.base, store.headCommit);
  const userCommits = commits.filter(({ id, merge }) => !merge && !agentCommits.has(id));
  const lastCommit = userCommits[0]?.id;
  if (!lastCommit) return () => false;
  const [userPaths, laterPaths, { edited: laterEdits }] = await Promise.all([
    Promise.all(userCommits.map(({ id }) => listChangedPaths(git, `${id}^`, id))),
    listChangedPaths(git, lastCommit, tree),
    listTestChanges({ git, base: lastCommit, tree }),
  ]);
  return ({ path, name }) =>
    userPaths.flat().includes(path) &&
    (!laterPaths.includes(path) ||
      (isTestCode(path) && !laterEdits.some((edit) => edit.path === path && [name, ''].includes(edit.name))));
}

/** The reasons are sorted, because an approval applies to the exact text. */
function groupByPath({ store }: EngineContext, edits: EditedTest[]): PolicyViolation[] {
  return [...new Set(edits.map(({ path }) => path))].map((path) => {
    const reasons = edits.flatMap((edit) => (edit.path === path ? edit.reason : [])).sort();
    const texts = reasons
      .slice(0, MAX_REASONS_PER_FILE)
      .map((reason) =>
        mapText(reason, (text) => takeFirstChars(store.redactText(text).replace(/\s+/g, ' '), MAX_REASON_CHARS)),
      );
    if (reasons.length > texts.length) texts.push(t`And ${reasons.length - texts.length} more.`);
    return { kind: 'weakened_gate', path, reason: joinText(texts, ' ') };
  });
}
