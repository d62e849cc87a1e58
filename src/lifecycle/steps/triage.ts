import { joinText, t } from '../../domain/fixed-text.js';
import type { Comment, PullRequest } from '../../domain/forge-entities.js';
import type { Block, Story } from '../../domain/work-state.js';
import { reduceWorkState } from '../../domain/work-transitions.js';
import type { FeedbackItem, TriageResult } from '../../engine/types.js';
import { assertNotSignOffCheck } from '../../git/sign-off.js';
import { getAuthorText } from '../../review/email/quoted-text.js';
import { parseSuggestion } from '../../review/suggestion.js';
import { extractLogExcerpt } from '../../text/log-excerpt.js';
import type { MeteredRunContext, RunContext } from '../context.js';
import { getCheckKey, getFeedbackKey } from '../keys.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { buildReply, formatLocation, getReplyTarget, sanitizeUserText } from '../publish/replies.js';
import type { OutboxComment, TaskState } from '../state/schema.js';
import { runWithEngine } from './engine-session.js';
import { readBaseResults } from './merge-chores.js';
import type { StepResult } from './step-result.js';

const MAX_BATCH = 50;
const MAX_EARLIER_COMMENTS = 5;
const SUGGESTION_VERDICTS = {
  adopt: t`Adopted the suggestion.`,
  reimplement: t`Reimplemented the suggestion.`,
  reject: t`Did not take the suggestion.`,
};

type TriageItem = FeedbackItem & { comment: Comment };

/** Turns comments and failed checks into stories and replies. One batch is one round. */
export async function executeTriageStep(
  context: MeteredRunContext,
  snapshot: TaskSnapshot,
  pull: PullRequest,
): Promise<StepResult> {
  const items = collectTriageItems(context, snapshot).slice(0, MAX_BATCH);
  if (items.length === 0) return countRounds(context, snapshot, await triageFailedChecks(context, snapshot, pull), []);

  return runWithEngine(context, snapshot, async (engine, previous) => {
    const { work, results } = await engine.triage(
      previous,
      items.map(({ comment: _, ...item }) => item),
    );
    if (!results) return { task: { work }, ...(context.signal.aborted && { yielded: { progressed: false } }) };

    let task = await triageFailedChecks(context, { ...snapshot, task: { ...snapshot.task, work } }, pull);
    const outbox: OutboxComment[] = [];
    for (const item of items) {
      const triageResult = results.find(({ id }) => id === item.id);
      if (!triageResult) throw new Error(`Triage returned no result for item ${item.id} (${item.comment.url}).`);
      task = applyTriageResult(context, task, { item, triageResult, pull }, outbox);
    }
    return countRounds(context, snapshot, task, outbox);
  });
}

function collectTriageItems(context: RunContext, { inbox, verdicts, pull }: TaskSnapshot): TriageItem[] {
  const sources = [
    ...inbox.feedback.map((comment) => ({ comment, source: 'human' as const, blocking: false })),
    ...verdicts.findings.map(({ comment, verdict }) => ({
      comment,
      source: 'review' as const,
      blocking: verdict === 'blocking',
    })),
  ];
  return sources.map((item, index) => {
    const { author, thread } = item.comment;
    const earlier = listEarlierThreadComments(item.comment, pull?.comments ?? []);
    return {
      ...item,
      id: `F${index + 1}`,
      author: author?.login ?? '',
      body: sanitizeUserText(context, item.source === 'human' ? getAuthorText(item.comment) : item.comment.body),
      path: thread?.path ?? undefined,
      lines: thread?.lines ?? undefined,
      earlier:
        earlier
          .map(
            (threadComment) =>
              `${threadComment.author?.login}: ${sanitizeUserText(context, getAuthorText(threadComment))}`,
          )
          .join('\n\n') || undefined,
    };
  });
}

/** Excludes comments that a user edited after `updatedAt`: a reply cannot endorse text that its author never saw. */
function listEarlierThreadComments({ id, thread, updatedAt }: Comment, comments: Comment[]): Comment[] {
  if (!thread) return [];
  const threadComments = comments.filter((threadComment) => threadComment.thread?.id === thread.id);
  const commentIndex = threadComments.findIndex((threadComment) => threadComment.id === id);
  return threadComments
    .filter(
      (threadComment, index) =>
        index < commentIndex &&
        (threadComment.author?.bot || Date.parse(threadComment.updatedAt) <= Date.parse(updatedAt)),
    )
    .slice(-MAX_EARLIER_COMMENTS);
}

function applyTriageResult(
  context: RunContext,
  previous: TaskState,
  { item, triageResult, pull }: { item: TriageItem; triageResult: TriageResult; pull: PullRequest },
  outbox: OutboxComment[],
): TaskState {
  const key = getFeedbackKey(item.comment);
  const task = { ...previous, feedbackActions: { ...previous.feedbackActions, [key]: triageResult.action } };
  const replyTarget = getReplyTarget(item.comment, key);
  const fromReviewer = item.source === 'review';
  const text = joinText(
    [triageResult.suggestion && SUGGESTION_VERDICTS[triageResult.suggestion], triageResult.reply].flatMap(
      (part) => part || [],
    ),
    ' ',
  );

  if (triageResult.action === 'fix') {
    const work = reduceWorkState(task.work, {
      type: 'stories_added',
      stories: [buildStory(context, item, triageResult, pull)],
    });
    const pendingReply = { ...replyTarget, story: work.stories.at(-1)?.id ?? '', reply: text, fromReviewer };
    return { ...task, work, pendingReplies: [...task.pendingReplies, pendingReply] };
  }
  // Replying to a bot's non-actionable comments could loop forever.
  const needsReply = triageResult.action === 'dispute' || (triageResult.action === 'answer' && !fromReviewer);
  if (needsReply) outbox.push(buildReply(context, task, replyTarget, text));
  if (triageResult.action !== 'dispute' || !fromReviewer) return task;
  const warning = t`The agent disputes a finding, so please judge it: ${replyTarget.url}`;
  return { ...task, handoffWarnings: [...task.handoffWarnings, warning], handoffHead: null };
}

function buildStory(
  { recorder }: RunContext,
  item: TriageItem,
  triageResult: TriageResult,
  pull: PullRequest,
): Omit<Story, 'id' | 'done'> {
  const { path, lines, author, source } = item;
  const location = path ? ` on ${formatLocation(path, lines)}` : '';
  const context = item.earlier ? `\n\nEarlier in that thread:\n${item.earlier}` : '';
  const story = {
    title: triageResult.title,
    detail: `${author} wrote${location}:\n${item.body}${context}`,
    source,
    ...(path && { location: { path, lines, commit: pull.head } }),
  };
  const text = triageResult.suggestion === 'adopt' ? parseSuggestion(item.comment.body) : null;
  if (text === null || recorder.redact(text) !== text || !path || !lines) return story;
  return { ...story, suggestion: { path, ...lines, text, commit: pull.head, credit: author } };
}

const MAX_LOG_BYTES = 5000;

/** Adds a story for each failed check, without a model call, unless the check also fails on the base branch. */
async function triageFailedChecks(
  context: RunContext,
  { task, verdicts }: TaskSnapshot,
  pull: PullRequest,
): Promise<TaskState> {
  const { forge, recorder } = context;
  const updatedTask = { ...task, feedbackActions: { ...task.feedbackActions } };
  if (verdicts.failedChecks.length === 0) return updatedTask;
  const getBaseResult = await readBaseResults(context, task, pull);
  for (const check of verdicts.failedChecks) {
    const failsOnBase = getBaseResult(check) !== null;
    if (getBaseResult(check) === 'fixed') updatedTask.syncRequested = true;
    updatedTask.feedbackActions[getCheckKey(check, pull.head)] = failsOnBase ? 'ignore' : 'fix';
    // Forces a new handoff that reports the failure, even if no new commit follows.
    updatedTask.handoffHead = null;
    if (failsOnBase) continue;
    assertNotSignOffCheck(context.config, check.name);
    const log = extractLogExcerpt(recorder.redact(await forge.downloadCheckLog(check)), { maxBytes: MAX_LOG_BYTES });
    const title = recorder.redact(t`Make the CI check "${check.name}" pass`);
    updatedTask.work = reduceWorkState(updatedTask.work, {
      type: 'stories_added',
      stories: [{ title, detail: log, source: 'ci' }],
    });
  }
  return updatedTask;
}

/** A user's change request resets the round counters. Stories over a limit are saved, and built once unblocked. */
function countRounds(
  { config }: RunContext,
  { task: previous, inbox }: TaskSnapshot,
  task: TaskState,
  outbox: OutboxComment[],
): StepResult {
  const addedStories = task.work.stories.slice(previous.work.stories.length);
  const countRound = (source: Story['source']): number => Number(addedStories.some((story) => story.source === source));
  const previousRounds = countRound('human') ? { review: 0, ci: 0 } : previous.rounds;
  const rounds = {
    review: previousRounds.review + countRound('review'),
    ci: previousRounds.ci + countRound('ci'),
    total: previous.rounds.total + Math.sign(addedStories.length),
  };
  const { work, feedbackActions, pendingReplies, handoffWarnings, handoffHead, syncRequested } = task;
  const storyList = joinText(
    addedStories.map((story) => t`- ${story.title}`),
    '\n',
  );
  const { max_rounds, max_ci_rounds } = config.review;
  let block: Block | undefined;
  if (rounds.ci > max_ci_rounds) {
    block = {
      kind: 'ci_rounds',
      message: t`CI still fails after ${max_ci_rounds} rounds of fixes:\n${storyList}`,
      fix: '',
    };
  }
  if (rounds.review > max_rounds) {
    const message = t`The review still has blocking findings after ${max_rounds} rounds of fixes:\n${storyList}`;
    block = { kind: 'review_rounds', message, fix: '' };
  }
  return {
    task: {
      work,
      feedbackActions,
      pendingReplies,
      handoffWarnings,
      handoffHead,
      syncRequested,
      rounds,
      ...(inbox.feedback.length > 0 && { runCount: 0 }),
    },
    outbox,
    block,
  };
}
