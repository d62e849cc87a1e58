import { memoizeText } from '../async/memoize.js';
import type { Config } from '../domain/config.js';
import { type Actor, type Check, isSameLogin } from '../domain/forge-entities.js';
import type { ReviewReader, ReviewTrigger } from './reader.js';
import { bugbot } from './readers/bugbot.js';
import { claude } from './readers/claude.js';
import { coderabbit } from './readers/coderabbit.js';
import { codex } from './readers/codex.js';
import { copilot } from './readers/copilot.js';
import { gemini } from './readers/gemini.js';
import { greptile } from './readers/greptile.js';
import { prAgent, qodo } from './readers/qodo.js';

const READERS = [coderabbit, copilot, claude, gemini, codex, qodo, prAgent, bugbot, greptile];
/** Every workflow of the repository posts as this App. */
const WORKFLOW_APP = 'github-actions';

type ReviewerSettings = Pick<Config, 'reviewers'>;

export interface Reviewer {
  name: string;
  configured: boolean;
  reader?: ReviewReader;
  login?: string;
  /** The workflow's file name. */
  workflow?: string;
  comment?: string;
}

const reviewersBySettings = new WeakMap<Config['reviewers'], Reviewer[]>();

/** The configured reviewers, then the known ones that the settings leave out. */
export function listReviewers({ reviewers: settings }: ReviewerSettings): Reviewer[] {
  const reviewers = reviewersBySettings.get(settings) ?? resolveReviewers(settings);
  reviewersBySettings.set(settings, reviewers);
  return reviewers;
}

function resolveReviewers(settings: Config['reviewers']): Reviewer[] {
  const configured = settings.map(({ name, login, workflow, comment }): Reviewer => {
    const reader = READERS.find((candidate) => candidate.name === name) ?? (login ? findReaderByApp(login) : undefined);
    const file = workflow?.split('/').at(-1);
    return { name: reader?.name ?? file ?? login ?? '', configured: true, reader, login, workflow: file, comment };
  });
  const unconfiguredReaders = READERS.filter((reader) => !configured.some((reviewer) => reviewer.reader === reader));
  return [...configured, ...unconfiguredReaders.map((reader) => ({ name: reader.name, configured: false, reader }))];
}

export function findReader(login: string, body: string): ReviewReader | undefined {
  return findReaderByApp(login) ?? READERS.find((reader) => reader.signature.test(body));
}

export function isReviewer(actor: Actor | null, config: ReviewerSettings): boolean {
  return listReviewers(config).some((reviewer) => matchesAccount(reviewer, actor));
}

export function isReviewerCheck(check: Check, config: ReviewerSettings): boolean {
  return listReviewers(config).some((reviewer) => ownsCheck(reviewer, check));
}

/** The `reviewers` that wrote `comment`. On a shared account, markup or the workflow's name identifies them. */
export function findAuthorReviewers(
  comment: { author: Actor | null; body: string },
  reviewers: Reviewer[],
): Reviewer[] {
  const candidates = reviewers.filter((reviewer) => matchesAccount(reviewer, comment.author));
  if (!isWorkflowAccount(comment.author)) return candidates;
  const signed = candidates.filter((reviewer) => matchesSignature(reviewer, comment.body));
  return signed.length > 0 ? signed : candidates.filter(({ login, workflow }) => login ?? workflow);
}

export function matchesSignature({ reader, workflow }: Reviewer, body: string): boolean {
  return Boolean(reader?.signature.test(body) || (workflow && body.split(/[^\w.-]+|\.(?!\w)/).includes(workflow)));
}

export function matchesAccount({ reader, login, workflow, configured }: Reviewer, actor: Actor | null): boolean {
  if (!actor) return false;
  if (!actor.bot) {
    // Anyone can register an App's bare name as a user name.
    const reserved = findReaderByApp(actor.login) !== undefined || toAppName(actor.login) === WORKFLOW_APP;
    return !reserved && isSameLogin(login?.replace(/^@/, ''), actor.login);
  }
  const app = toAppName(actor.login);
  if (reader?.apps.includes(app)) return true;
  if (login) return toAppName(login) === app;
  return app === WORKFLOW_APP && configured && (workflow !== undefined || reader?.apps.length === 0);
}

export function isWorkflowAccount(actor: Actor | null): boolean {
  return actor?.bot === true && toAppName(actor.login) === WORKFLOW_APP;
}

export function ownsCheck({ reader, workflow }: Reviewer, check: Check): boolean {
  return check.workflow === workflow || Boolean(reader?.check?.name.test(check.name));
}

/** The trigger of each configured reviewer. `round` is 1 for a pull request's first request. */
export function listReviewTriggers(config: ReviewerSettings, { round }: { round: number }): ReviewTrigger[] {
  const triggers = listReviewers(config)
    .filter((reviewer) => reviewer.configured)
    .flatMap((reviewer) => getReviewTrigger(reviewer, round) ?? []);
  return [...new Map(triggers.map((trigger) => [JSON.stringify(trigger), trigger])).values()];
}

/** The names of the reviewers that `trigger` starts. */
export function listTriggeredReviewers(
  trigger: ReviewTrigger,
  config: ReviewerSettings,
  { round }: { round: number },
): string[] {
  return listReviewers(config)
    .filter(
      (reviewer) =>
        reviewer.configured && JSON.stringify(getReviewTrigger(reviewer, round)) === JSON.stringify(trigger),
    )
    .map(({ name }) => name);
}

/** Whether `body` is only a reviewer's trigger phrase, which is never feedback. */
export function isReviewRequest(body: string, config: ReviewerSettings): boolean {
  const phrases = listReviewers(config).flatMap(({ comment, reader }) => [
    comment,
    reader && 'comment' in reader.trigger ? reader.trigger.comment : undefined,
  ]);
  return phrases.some((phrase) => phrase?.toLowerCase() === body.trim().toLowerCase());
}

function getReviewTrigger({ reader, login, workflow, comment }: Reviewer, round: number): ReviewTrigger | null {
  if (comment) return { comment };
  if (workflow) return { workflow };
  if (reader) return reader.automatic && round <= 1 ? null : reader.trigger;
  // GitHub takes review requests for users and teams, not for Apps.
  return login && !login.endsWith('[bot]') ? { reviewer: login.replace(/^@/, '') } : null;
}

function findReaderByApp(login: string): ReviewReader | undefined {
  return READERS.find((reader) => reader.apps.includes(toAppName(login)));
}

const toAppName = memoizeText((login): string => {
  return login.toLowerCase().replace(/^@|\[bot\]$/g, '');
});
