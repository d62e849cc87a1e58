import { InputError } from '../../domain/errors.js';
import type { PullRequest } from '../../domain/forge-entities.js';
import type { TaskType } from '../../domain/request.js';
import { MAX_BODY_CHARS, toSingleLine, truncateBody } from '../../render/escape.js';
import { renderWithTranslator } from '../../render/locale/translation.js';
import { renderPullRequestBody } from '../../render/pull-request-body.js';
import { CONVENTIONAL_PREFIX } from '../../text/conventional-commits.js';
import { formatMarker } from '../../text/markers.js';
import type { RunContext } from '../context.js';
import { parseIssueRequest } from '../issue-request.js';
import { getCommentKey } from '../keys.js';
import { getTranslator } from '../locale.js';
import type { TaskSnapshot } from '../observe/snapshot.js';
import { findUserBlocks, formatChecksumMarker, insertUserBlocks } from './user-lines.js';

const DRAFT_PREFIX = '[WIP] ';

type TaskSubject = Pick<TaskSnapshot, 'task' | 'issue'>;

/** Null for an invalid request, which the build step reports. */
function getTaskType({ task, issue }: TaskSubject): TaskType | null {
  try {
    return parseIssueRequest(task.request.body, { title: task.request.title, labels: issue?.labels }).task_type;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return null;
  }
}

/** Only a bug's title, which usually names a symptom, gets a verb. */
function getDefaultTitle(subject: TaskSubject): string {
  const { issue, request } = subject.task;
  const title = toSingleLine(request.title);
  const hasVerb = CONVENTIONAL_PREFIX.test(title) || /^fix(?:e[sd])?\b/i.test(title);
  return getTaskType(subject) === 'bugfix' && !hasVerb ? `Fix #${issue}: ${title}` : title;
}

export function getDraftTitle(subject: TaskSubject): string {
  return DRAFT_PREFIX + getDefaultTitle(subject);
}

/** Preserves a title from which a user has removed `DRAFT_PREFIX`. */
export function getReadyTitle(subject: TaskSubject, pull: PullRequest): string {
  if (!pull.title.includes(DRAFT_PREFIX)) return pull.title;
  const { title } = subject.task.work;
  return title ? toSingleLine(title) : getDefaultTitle(subject);
}

/** Empty if nothing of `agentText` fits in `maxChars` beside the lines that a person wrote. */
function buildAgentSection(agentText: string, currentSection: string, maxChars: number): string {
  for (let textChars = maxChars; textChars > 0; ) {
    const text = truncateBody(agentText, textChars);
    if (!text) break;
    const section = `${insertUserBlocks(text, findUserBlocks(currentSection, text))}\n\n${formatChecksumMarker(text)}`;
    if (section.length <= maxChars) return section;
    // The checksums shrink with the text, so the whole excess need not come from it.
    textChars = text.length - Math.ceil((section.length - maxChars) / 2);
  }
  return '';
}

/** Replaces the agent's section between its two markers, and preserves the text that others wrote in or around it. */
export function buildPullRequestBody(
  { repositoryInfo, recorder, config }: RunContext,
  subject: TaskSubject,
  pull: PullRequest | null,
): string {
  const { task } = subject;
  const key = getCommentKey(task, 'pull');
  const endMarker = formatMarker(`${key}:end`);
  const currentBody = pull?.body ?? '';
  const [startIndex, endIndex] = [currentBody.indexOf(formatMarker(key)), currentBody.lastIndexOf(endMarker)];
  const [prefix, currentSection, suffix] =
    startIndex >= 0 && endIndex > startIndex
      ? [
          currentBody.slice(0, startIndex),
          currentBody.slice(startIndex, endIndex),
          currentBody.slice(endIndex + endMarker.length),
        ]
      : [currentBody && `${currentBody}\n\n`, '', ''];

  const view = {
    key,
    repository: repositoryInfo.repository,
    issue: task.issue,
    work: pull && task.work,
    head: pull?.head ?? null,
    taskType: getTaskType(subject),
    currentBody,
  };
  const closing = `\n${endMarker}${suffix}`;
  const availableLength = MAX_BODY_CHARS - prefix.length - closing.length;
  const agentSection = renderWithTranslator(getTranslator(config, task), () =>
    buildAgentSection(recorder.redact(renderPullRequestBody(view)), currentSection, availableLength),
  );
  return agentSection ? prefix + agentSection + closing : currentBody;
}
