import { t } from '../../domain/fixed-text.js';
import { hasLabel, type Issue, type PullRequest, READY_LABEL } from '../../domain/forge-entities.js';
import { createWorkState } from '../../domain/work-state.js';
import { parseTaskChoices } from '../../request/task-choices.js';
import { parseCommand } from '../../review/commands.js';
import type { RunContext } from '../context.js';
import {
  getBranchName,
  getBranchPrefix,
  getCommandKey,
  getFeedbackKey,
  getRequestKey,
  parseGeneration,
} from '../keys.js';
import { isAuthorizedUser } from '../observe/authorization.js';
import type { QueueEntry } from '../observe/queue.js';
import { hasPhaseLabel } from '../publish/labels.js';
import { findFinishedTask } from '../state/open-tasks.js';
import { createTaskState, type RepositoryState, type TaskState } from '../state/schema.js';
import { buildAdoptionFields } from './adopt.js';

/** Makes `entry` the active task. */
export async function executeStartStep(context: RunContext, entry: QueueEntry): Promise<undefined> {
  const { config, repositoryInfo, recorder, stateStore } = context;
  const { candidate, pull, epics } = entry;
  context.repository.assertModelConfigured();
  const issue = entry.issue ?? (await promoteDraftItem(context, entry));
  const { recovered, ...fields } =
    pull && candidate.branch
      ? { ...buildAdoptionFields(context, issue, pull, candidate.branch), recovered: hasPhaseLabel(issue) }
      : await buildIssueFields(context, issue);
  const label = hasLabel(issue, READY_LABEL) ? issue.labeled : null;
  const owner = label?.by ?? issue.author;
  const now = context.clock().toISOString();

  const active = createTaskState({
    ...fields,
    ...context.runInfo,
    on: candidate.on,
    issue: issue.number,
    url: issue.url,
    draftAuthor: entry.issue ? null : issue.author?.login,
    epic: epics.at(-1) ?? null,
    labeledAt: label?.at ?? null,
    mention: config.mention.length > 0 || !owner ? config.mention : [owner.login],
    agentLogins: [repositoryInfo.self],
    startedAt: now,
    updatedAt: now,
  });
  const notice = recovered
    ? { name: `recovered:${Date.parse(now)}`, kind: 'recovered' as const, lines: [RECOVERY_NOTE] }
    : { name: 'start', kind: 'start' as const, lines: [] };
  recorder.emit({
    type: 'note',
    message: pull
      ? t`Took the pull request, on branch ${active.branch}`
      : t`Took the issue, on branch ${active.branch}`,
  });
  if (recovered) recorder.emit({ type: 'warning', message: RECOVERY_NOTE });
  for (const message of active.handoffWarnings) recorder.emit({ type: 'warning', message });
  await recorder.saveUpdate({
    message: 'Start',
    state: { active, promoted: removePromotion(stateStore.state.promoted, entry) },
    notices: [{ ...notice, on: 'issue', url: issue.url }],
  });
}

/** Promoting a sub-issue promotes its epics too, which ends when it starts. */
function removePromotion(
  promoted: RepositoryState['promoted'],
  { candidate, epics }: QueueEntry,
): RepositoryState['promoted'] {
  const otherItems = promoted.filter(({ on, number }) => on !== candidate.on || number !== candidate.number);
  if (otherItems.length === promoted.length) return promoted;
  return otherItems.filter(({ on, number }) => on !== 'issue' || !epics.includes(number));
}

type IssueFields = Pick<
  TaskState,
  'generation' | 'branch' | 'baseBranch' | 'request' | 'choices' | 'handoffWarnings' | 'work' | 'feedbackActions'
>;

async function buildIssueFields(context: RunContext, issue: Issue): Promise<IssueFields & { recovered: boolean }> {
  const { forge, repositoryInfo, recorder } = context;
  const [identity, trusted] = await Promise.all([
    resolveGeneration(context, issue),
    isAuthorizedUser(forge, issue.author),
  ]);
  const [title, body] = [recorder.redact(issue.title), recorder.redact(issue.body)];
  const { choices, warnings } = parseTaskChoices(body, trusted);
  const pull = identity.recovered ? (await forge.readTaskView(issue.number, identity.branch)).pull : null;
  return {
    ...identity,
    baseBranch: pull?.base ?? null,
    request: { title, body, key: getRequestKey(issue), trusted },
    choices,
    handoffWarnings: warnings,
    work: createWorkState(repositoryInfo.defaultBranch?.head ?? ''),
    feedbackActions: markExistingComments(issue, pull),
  };
}

const RECOVERY_NOTE = t`The state branch had no record of this task, so it was rebuilt from the pull request. Earlier approvals are gone.`;

async function promoteDraftItem({ forge, config }: RunContext, { candidate }: QueueEntry): Promise<Issue> {
  const number = await forge.promoteDraft(config.project, candidate.item ?? '');
  const { issue } = await forge.readTaskView(number, null);
  if (!issue)
    throw new Error(
      `Draft item ${candidate.item} was converted to issue ${number}, which the forge does not return yet.`,
    );
  return { ...issue, author: candidate.author };
}

/** Allocates the next generation and its branch, unless a pull request shows a task whose state was lost. */
async function resolveGeneration(
  { forge, stateStore, recorder }: RunContext,
  issue: Issue,
): Promise<Pick<TaskState, 'generation' | 'branch'> & { recovered: boolean }> {
  const [latestPull] = await forge.listPullRequests(getBranchPrefix(issue.number), issue.number);
  const recordedGeneration = findFinishedTask(stateStore.state, { on: 'issue', number: issue.number })?.generation ?? 0;
  const branchGeneration = latestPull ? parseGeneration(latestPull.branch) : 0;
  if (latestPull && branchGeneration > recordedGeneration && (latestPull.state === 'open' || hasPhaseLabel(issue))) {
    return { generation: branchGeneration, branch: latestPull.branch, recovered: true };
  }
  const generation = Math.max(branchGeneration, recordedGeneration) + 1;
  return {
    generation,
    branch: getBranchName({ issue: issue.number, generation }, recorder.redact(issue.title)),
    recovered: false,
  };
}

/**
 * Marks existing issue comments as handled, because the context snapshot includes them. After a state loss, feedback on
 * the pull request is triaged again, but commands are not replayed.
 */
function markExistingComments(issue: Issue, pull: PullRequest | null): TaskState['feedbackActions'] {
  const commands = [...issue.comments, ...(pull?.comments ?? [])].filter((comment) => parseCommand(comment.body));
  const keys = [...commands.map(getCommandKey), ...issue.comments.map(getFeedbackKey)];
  return Object.fromEntries(keys.map((key) => [key, 'ignore']));
}
