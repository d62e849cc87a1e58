import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { GitClient } from '../../git/client.js';
import { commitTree, getTreeId, mergeCommits } from '../../git/trees.js';
import { findSecretViolations } from '../../policy/evaluate.js';
import type { EngineContext } from '../context.js';
import type { EngineBackend } from '../types.js';
import { formatViolations, includesViolation } from './violations.js';

const SECRET_FIX = t`Answer with where the value should come from, or make that part of the change yourself.`;

type ScanContext = Pick<EngineContext, 'git' | 'redactor' | 'store'>;

/**
 * `backend` with a secret scan before every push. Callers revert a secret earlier, while the model can still react;
 * this scan covers a caller that does not, and a secret that only an intermediate commit contains.
 */
export function guardPushes(backend: EngineBackend, context: ScanContext): EngineBackend {
  return {
    ...backend,
    async pushCommit(commit, branch) {
      const redacted = await redactCommitMessage(context, commit);
      await assertCommitsHaveNoSecrets(context, redacted);
      return backend.pushCommit(redacted, branch);
    },
    async pushCheckpoint(commit) {
      await assertCommitsHaveNoSecrets(context, commit);
      return backend.pushCheckpoint(commit);
    },
  };
}

async function readCommit(git: GitClient, commit: string): Promise<{ parents: string[]; message: string }> {
  const [parents = '', message = ''] = (await git.run(['log', '-1', '--format=%P%x00%B', commit, '--'])).split('\0');
  return { parents: parents.split(' '), message: message.trimEnd() };
}

/** Returns `commit`, or a replacement if its message contains a secret. */
async function redactCommitMessage(context: ScanContext, commit: string): Promise<string> {
  const { parents, message } = await readCommit(context.git, commit);
  const redacted = context.redactor.redactAll(message);
  return redacted === message
    ? commit
    : commitTree(context.git, await getTreeId(context.git, commit), parents, redacted);
}

async function assertCommitsHaveNoSecrets(context: ScanContext, tip: string): Promise<void> {
  const { git, redactor } = context;
  const { headCommit, state } = context.store;
  const unpublished = await git.readLine(['rev-list', '--first-parent', tip, '--not', headCommit, state.base, '--']);
  for (const commit of unpublished.split('\n').filter(Boolean)) {
    const { parents, message } = await readCommit(context.git, commit);
    if (redactor.redactAll(message) !== message) {
      throw new SetupError(t`The message of commit ${commit} contains a secret, so it was not pushed.`, SECRET_FIX);
    }
    const [firstParent = state.base, secondParent] = parents;
    const baseline = secondParent ? (await mergeCommits(git, firstParent, secondParent)).tree : firstParent;
    await assertNoNewSecrets(context, baseline, commit);
  }
}

/** Throws if `tree` has a secret that is published neither in `baseline` nor in the base commit. */
export async function assertNoNewSecrets(
  { git, store, redactor }: ScanContext,
  baseline: string,
  tree: string,
): Promise<void> {
  const findSecretsSince = (base: string) =>
    findSecretViolations({ git, base, tree, containsKnownSecret: redactor.containsKnownSecret });
  const sinceBaseline = await findSecretsSince(baseline);
  if (sinceBaseline.length === 0) return;
  const sinceBase = await findSecretsSince(store.state.base);
  const violations = sinceBaseline.filter((violation) => includesViolation(sinceBase, violation));
  if (violations.length === 0) return;
  throw new SetupError(
    t`The change contains a secret, so it was neither pushed nor stored.\n${formatViolations(violations)}`,
    SECRET_FIX,
  );
}
