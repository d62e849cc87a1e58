import { createTriageRole } from '../agent/roles/evaluation.js';
import { quoteData } from '../context/quote.js';
import { SetupError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { readBlobs } from '../git/blobs.js';
import { joinParagraphs } from '../render/format.js';
import { redactDeep } from '../text/redact.js';
import { truncateBytes } from '../text/truncate.js';
import { getVisibleText } from '../text/visible-text.js';
import type { EngineContext } from './context.js';
import { runConversation, toStopResult } from './conversation.js';
import { STORY_SOURCE_LABELS } from './prompt-context.js';
import type { FeedbackItem, TriageResult } from './types.js';

const ITEMS_PER_REQUEST = 20;
const MAX_ITEM_BYTES = 12_000;
const MAX_BACKGROUND_BYTES = 4000;
const MAX_DIFF_BYTES = 12_000;
const CONTEXT_LINES = 8;
const MAX_TURNS = 12;

export async function triageFeedback(context: EngineContext, feedback: FeedbackItem[]): Promise<TriageResult[] | null> {
  const triageResults: TriageResult[] = [];
  if (feedback.length > 0) context.store.enterPhase('triage');
  for (let offset = 0; offset < feedback.length; offset += ITEMS_PER_REQUEST) {
    const batchResults = await triageBatch(context, feedback.slice(offset, offset + ITEMS_PER_REQUEST));
    if (!batchResults) return null;
    triageResults.push(...batchResults);
  }
  // Titles and replies are truncated before they reach an output boundary.
  return redactDeep(context.redactor, triageResults);
}

async function triageBatch(context: EngineContext, items: FeedbackItem[]): Promise<TriageResult[] | null> {
  const { request, git } = context;
  const { state, headCommit } = context.store;
  const [diff, files] = await Promise.all([
    git.run(['diff', '--stat', '--patch', state.base, headCommit, '--']),
    readBlobs(git, headCommit, [...new Set(items.flatMap((item) => item.path ?? []))]),
  ]);
  const initialPrompt = joinParagraphs(
    quoteData('the request', truncateBytes(request.text, MAX_BACKGROUND_BYTES, 'the issue')),
    state.summary &&
      quoteData('your summary of the change', truncateBytes(state.summary, MAX_BACKGROUND_BYTES, 'the pull request')),
    quoteData('the diff', truncateBytes(diff, MAX_DIFF_BYTES, 'the files')),
    ...items.map((item) => describeItem(item, files.get(item.path ?? ''))),
  );
  const agentResult = await runConversation(context, {
    role: createTriageRole(items),
    initialPrompt,
    maxTurns: MAX_TURNS,
  });
  if (agentResult.kind !== 'finished') {
    const outcome = toStopResult(agentResult);
    if (outcome.kind !== 'blocked') return null;
    throw new SetupError(
      t`The feedback could not be judged. ${outcome.block.message}`,
      t`Retry, or name another model.`,
    );
  }
  const itemsById = new Map(items.map((item) => [item.id, item]));
  return agentResult.result.judgements
    .filter(({ id }) => itemsById.has(id))
    .map((triageResult) => {
      const lacksTitle = triageResult.action === 'fix' && !triageResult.title.trim();
      return lacksTitle
        ? { ...triageResult, title: t`Address the feedback from ${itemsById.get(triageResult.id)?.author}` }
        : triageResult;
    });
}

function describeItem(item: FeedbackItem, file: Buffer | undefined): string {
  const { id, author, source, blocking, path, lines, earlier, body } = item;
  const quoteExcerpt = (label: string, text: string, maxBytes: number): string =>
    quoteData(label, truncateBytes(text, maxBytes, 'the pull request'));
  const location = path ? ` on ${path}${lines ? `:${lines.start}-${lines.end}` : ''}` : '';
  const startIndex = Math.max(0, (lines?.start ?? 0) - 1 - CONTEXT_LINES);
  const code =
    lines &&
    file
      ?.toString()
      .split('\n')
      .slice(startIndex, lines.end + CONTEXT_LINES)
      .join('\n');
  return [
    `Item ${id}${blocking ? ', blocking' : ''}:`,
    earlier && quoteExcerpt('earlier in its thread', getVisibleText(earlier), MAX_BACKGROUND_BYTES),
    quoteExcerpt(
      `${author}, ${STORY_SOURCE_LABELS[source]}${location}`,
      source === 'ci' ? body : getVisibleText(body),
      MAX_ITEM_BYTES,
    ),
    code && quoteExcerpt(`${path} from line ${startIndex + 1}`, code, MAX_BACKGROUND_BYTES),
  ]
    .filter(Boolean)
    .join('\n');
}
