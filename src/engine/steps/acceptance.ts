import { quoteData } from '../../context/quote.js';
import { joinText, t } from '../../domain/fixed-text.js';
import type { Acceptance } from '../../domain/work-state.js';
import { getLoopSettings } from '../planning.js';
import type { BuildContext } from '../ports.js';
import { CONTINUE, createBlockedResult } from '../results.js';
import type { BuildStepResult } from '../types.js';

/** Judges a head whose gates pass against the request. A rejection is returned to the author once. */
export async function checkAcceptance(context: BuildContext): Promise<BuildStepResult> {
  const { store, git, model, config } = context;
  const { acceptance: previous, route, summaryCommit } = store.state;
  const tree = await git.getTreeId(store.headCommit);
  if (previous?.tree === tree) return concludeAcceptance(context, previous);
  if (!config.acceptance_check || route === 'trivial') return concludeAcceptance(context, null);
  const diffId = await git.getDiffId(store.state.base, store.headCommit);
  if (previous?.diffId === diffId) return concludeAcceptance(context, { ...previous, tree });

  const result = await model.checkAcceptance();
  if (result.kind !== 'judged') return result;
  const { judgment } = result;
  // The author may not rework a commit that a user made or suggested.
  const isReturned = judgment.verdict === 'rejected' && !previous?.wasReturned && summaryCommit === store.headCommit;
  const acceptance: Acceptance = {
    ...judgment,
    tree,
    diffId,
    // A missing verdict does not clear the previous rejection.
    reasons: judgment.verdict === 'inconclusive' ? (previous?.reasons ?? []) : judgment.reasons,
    wasReturned: judgment.verdict !== 'accepted' && (isReturned || Boolean(previous?.wasReturned)),
  };
  const reasonList = joinText(
    acceptance.reasons.map((reason) => t`- ${reason}`),
    '\n',
  );
  const rejectionMessage = t`The acceptance check rejected the change:\n${reasonList}`;
  if (judgment.verdict === 'rejected') store.emitEvent({ type: 'warning', message: rejectionMessage });
  store.applyEvent({
    type: 'acceptance_judged',
    acceptance,
    repairPrompt: isReturned ? buildReworkPrompt(reasonList) : '',
  });
  if (!isReturned) return concludeAcceptance(context, acceptance);

  await store.saveState();
  if (getLoopSettings(context).autonomy !== 'strict') return CONTINUE;
  return createBlockedResult('confirmation', rejectionMessage, t`Approve to have it repaired, or answer with how.`);
}

function buildReworkPrompt(reasonList: string): string {
  return `The gates pass, but an independent check of the diff rejects it:\n${quoteData('the acceptance check', reasonList)}
Fix each reason that is right, then call finish. This is your only chance; what remains is shown to the reviewer.`;
}

/** Also records the facts about the final head that its description and the replies need. */
async function concludeAcceptance(
  { store, git }: BuildContext,
  acceptance: Acceptance | null,
): Promise<BuildStepResult> {
  const { state, headCommit } = store;
  for (const { id, location, changeScope } of state.stories) {
    if (!location || changeScope) continue;
    store.applyEvent({
      type: 'change_scope_measured',
      storyId: id,
      scope: await git.getChangeScope(location, headCommit),
    });
  }
  const headFacts = await git.readHeadFacts(state.base, headCommit);
  store.applyEvent({ type: 'acceptance_concluded', acceptance, headFacts });
  return CONTINUE;
}
