import { t } from '../../domain/fixed-text.js';
import type { Issue, PullRequest } from '../../domain/forge-entities.js';
import { createWorkState } from '../../domain/work-state.js';
import { reduceWorkState } from '../../domain/work-transitions.js';
import { parseCommand } from '../../review/commands.js';
import type { RunContext } from '../context.js';
import { getCommandKey, getFeedbackKey } from '../keys.js';
import { findFinishedTask } from '../state/open-tasks.js';
import type { TaskState } from '../state/schema.js';

/** The request is fixed, because a pull request's text may be anyone's, such as the release notes that a bot quotes. */
export const ADOPTION_REQUEST = {
  title: t`Make the existing pull request ready to merge`,
  body: [
    "This branch is someone else's pull request, and its commits are theirs. Keep what it sets out to do.",
    'Make its checks pass and act on the feedback, with the smallest change that does so.',
  ].join(' '),
};

type AdoptionFields = Pick<
  TaskState,
  'generation' | 'branch' | 'baseBranch' | 'pullOpened' | 'request' | 'work' | 'feedbackActions'
>;

/** The fields of the task that takes on `pull`. It has no story: only gates, checks and comments cause work. */
export function buildAdoptionFields(
  context: RunContext,
  issue: Issue,
  pull: PullRequest,
  branch: string,
): AdoptionFields {
  const { stateStore, recorder, repositoryInfo } = context;
  const previousTask = findFinishedTask(stateStore.state, { on: 'pull', number: pull.number });
  const commands = pull.comments.filter(({ body }) => parseCommand(body));
  const settledComments = pull.comments.filter(
    ({ thread, updatedAt }) => thread?.resolved || Date.parse(updatedAt) < Date.parse(previousTask?.finishedAt ?? ''),
  );
  const keys = [...commands.map(getCommandKey), ...settledComments.map(getFeedbackKey)];
  const work = createWorkState(repositoryInfo.defaultBranch?.head ?? '');
  return {
    generation: (previousTask?.generation ?? 0) + 1,
    branch,
    baseBranch: pull.base,
    pullOpened: true,
    request: { title: recorder.redact(issue.title), body: ADOPTION_REQUEST.body, key: '', trusted: false },
    work: reduceWorkState(work, { type: 'route_selected', route: 'solo' }),
    feedbackActions: Object.fromEntries(keys.map((key) => [key, 'ignore'])),
  };
}
