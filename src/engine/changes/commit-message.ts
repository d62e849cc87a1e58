import { configSchema } from '../../domain/config.js';
import { getCriterionStatus } from '../../domain/criteria.js';
import type { TaskType } from '../../domain/request.js';
import { listFiles, readBlobs } from '../../git/blobs.js';
import { toSingleLine } from '../../render/escape.js';
import { joinParagraphs } from '../../render/format.js';
import { CONVENTIONAL_PREFIX, removeConventionalPrefix } from '../../text/conventional-commits.js';
import type { Redactor } from '../../text/redact.js';
import { escapeMentions } from '../../text/sanitize.js';
import type { EngineContext } from '../context.js';
import type { CommitDetails } from '../ports.js';
import { TRAILERS } from './branch-commits.js';
import { type CommitHook, findCommitHooks } from './commit-hooks.js';

export const CHECKPOINT_MESSAGE = 'Keep unfinished work';
const MAX_LINE_CHARS = 72;
const MAX_BODY_CHARS = 2000;
const SAMPLED_COMMITS = 30;
const MIN_SAMPLE_SIZE = 3;
const MIN_CONVENTIONAL_RATIO = 0.75;
const COMMITLINT_CONFIG = /^(?:\.commitlintrc(?:\.\w+)?|commitlint\.config\.\w+|\.cz\.\w+|cog\.toml)$/;
const SENTENCE_END = /(?<=[.!?])\s|(?<=。)|\n/;
const WRAPPED_LINE = new RegExp(`\\S(?:.{0,${MAX_LINE_CHARS - 1}}(?= |$)|.{${MAX_LINE_CHARS - 1}})`, 'gu');
const COMMIT_TYPES: Record<TaskType, string> = {
  feature: 'feat',
  bugfix: 'fix',
  refactor: 'refactor',
  skill_creation: 'feat',
  skill_optimize: 'perf',
};

export interface CommitStyle {
  /** `custom` is a convention that only the repository's commit-msg hook defines. */
  convention: 'conventional' | 'custom' | null;
  hooks: CommitHook[];
}

export async function readCommitStyle({ git, config }: EngineContext, base: string): Promise<CommitStyle> {
  const [files, blobs, log] = await Promise.all([
    listFiles(git, base),
    readBlobs(git, base, ['package.json']),
    git.run(['log', '--no-merges', `-${SAMPLED_COMMITS}`, '--format=%s', base, '--']),
  ]);
  const manifest = blobs.get('package.json')?.toString() ?? '';
  const hooks = await findCommitHooks(git, base, files, manifest);
  // A custom `commit_message` template overrides convention detection.
  if (config.commit_message !== configSchema.shape.commit_message.parse(undefined)) {
    return { convention: null, hooks };
  }
  const subjects = log.trim().split('\n');
  const conventionalRatio = subjects.filter((subject) => CONVENTIONAL_PREFIX.test(subject)).length / subjects.length;
  const hasCommitLinter = files.some((file) => COMMITLINT_CONFIG.test(file)) || /"commitlint"\s*:\s*\{/.test(manifest);
  if (hasCommitLinter || (subjects.length >= MIN_SAMPLE_SIZE && conventionalRatio >= MIN_CONVENTIONAL_RATIO)) {
    return { convention: 'conventional', hooks };
  }
  return { convention: hooks.some((hook) => hook.stage === 'commit-msg') ? 'custom' : null, hooks };
}

/** `text` as one line that closes no issue, mentions no user, skips no CI and contains no secret. */
export function sanitizeCommitText(redactor: Redactor, text: string, maxChars: number): string {
  return escapeMentions(toSingleLine(redactor.redactAll(text), maxChars));
}

export function buildCommitSubject(
  { config, request, redactor, store }: EngineContext,
  { convention }: CommitStyle,
  { completion, iterationNumber }: CommitDetails,
): string {
  const sentence = completion.subject?.trim() || completion.summary.trim().split(SENTENCE_END, 1)[0] || request.title;
  const text = sentence.replace(/[.。]$/, '');
  if (convention === 'custom') return sanitizeCommitText(redactor, text, MAX_LINE_CHARS);
  if (convention === 'conventional') {
    const prefix = CONVENTIONAL_PREFIX.exec(text)?.[0];
    const description = text.slice(prefix?.length ?? 0).replace(/^\p{Lu}/u, (capital) => capital.toLowerCase());
    const type = store.state.title || store.state.route === 'trivial' ? 'fix' : COMMIT_TYPES[request.task_type];
    return sanitizeCommitText(redactor, `${prefix ?? `${type}: `}${description}`, MAX_LINE_CHARS);
  }
  // A template that starts with `{summary}` has no prefix of its own.
  const hasPrefix = !config.commit_message.startsWith('{summary}');
  const summary = sanitizeCommitText(redactor, hasPrefix ? removeConventionalPrefix(text) : text, MAX_LINE_CHARS);
  return config.commit_message.replaceAll('{n}', String(iterationNumber)).replaceAll('{summary}', () => summary);
}

export function buildCommitMessage(
  { env, redactor }: EngineContext,
  subject: string,
  { completion, iterationNumber, passed, approvedHash }: CommitDetails,
): string {
  const server = URL.parse(env.GITHUB_SERVER_URL ?? env.CI_SERVER_URL ?? '')?.hostname ?? 'github.com';
  const coAuthors = (completion.credits ?? []).map((login) => login.replace(/[^\w.[\]-]/g, ''));
  const metCriteria = (completion.criteria ?? []).flatMap((how, index) =>
    getCriterionStatus(how) === 'met' ? index + 1 : [],
  );
  const trailers = [
    `${TRAILERS.iteration}: ${iterationNumber}`,
    `${TRAILERS.gates}: ${passed ? 'passed' : 'failed'}`,
    completion.stories.length > 0 && `${TRAILERS.stories}: ${completion.stories.join(' ')}`,
    metCriteria.length > 0 && `${TRAILERS.criteria}: ${metCriteria.join(' ')}`,
    approvedHash && `${TRAILERS.approved}: ${approvedHash}`,
    ...coAuthors.map((login) => `Co-authored-by: ${login} <${login}@users.noreply.${server}>`),
  ];
  const body = sanitizeCommitText(redactor, completion.summary, MAX_BODY_CHARS).match(WRAPPED_LINE)?.join('\n');
  return joinParagraphs(subject, body, trailers.filter(Boolean).join('\n'));
}
