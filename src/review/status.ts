import type { Config } from '../domain/config.js';
import { t } from '../domain/fixed-text.js';
import { type Check, type Comment, isSameLogin, type PullRequest } from '../domain/forge-entities.js';
import { classifyReviewComment } from './classify.js';
import { extractDescriptionSummaries } from './description.js';
import { stripCodeBlocks, stripHtmlComments } from './markup.js';
import type { Classification } from './reader.js';
import {
  findAuthorReviewers,
  findReader,
  isWorkflowAccount,
  listReviewers,
  matchesAccount,
  matchesSignature,
  ownsCheck,
  type Reviewer,
} from './reviewers.js';

const REVIEWED_COMMIT = /\breviewed commit\W{1,8}([\da-f]{7,40})\b/i;
/** A run of only digits or only letters counts at full length, or after a word that introduces a commit. */
const COMMIT_ID =
  /(?<=(?:commits?|review of|reviewed|sha)\W{1,4})[\da-f]{7,40}\b|(?<![\w/#=-])(?:[\da-f]{40}|(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,12})(?![\w-])/g;
const REVIEW_SUBJECT = /^\W{0,8}review(?:ed| of| for)(?: commit)?\W{1,4}([\da-f]{7,40})\b(?!\W{0,2}(?:\.\.|to |→))/m;
const REVIEW_TERMS = /\b(?:review|critical|blocking|lgtm|approv)/i;

type TriageAction = 'fix' | 'dispute' | 'clean' | 'ignore';

export interface ReviewerStatus {
  name: string;
  /** `findings` also covers findings on this head that are already triaged: awaiting a fix, or disputed. */
  state: 'pending' | 'findings' | 'clean' | 'unavailable';
  reason: string;
  /** What a maintainer can do; empty if nothing is needed. */
  fix: string;
}

interface ReviewFinding {
  comment: Comment;
  verdict: 'blocking' | 'unknown';
}

interface ReviewQuery {
  /** `pull.comments` excludes the agent's comments. */
  pull: PullRequest;
  /** When `pull.head` was first submitted for review; null if it has not been. */
  submittedAt: string | null;
  /** These may still answer for an earlier head, so a result that names no commit counts only from `askedAgainAt`. */
  outstanding?: { reviewers: string[]; askedAgainAt: string | null };
  config: Pick<Config, 'reviewers' | 'review'>;
  /** The stored triage result for this exact comment text. */
  triageAction(comment: Comment): TriageAction | undefined;
}

export interface ReviewStatus {
  reviewers: ReviewerStatus[];
  /** Open and not yet triaged, whichever commit they were written against. */
  findings: ReviewFinding[];
}

interface ClassifiedComment extends Classification {
  comment: Comment;
  owners: Reviewer[];
  triageAction: TriageAction | undefined;
  /** How the comment is attributed to the head: by the commit that it names, or only by its timestamp. */
  headMatch: 'commit' | 'time' | null;
}

type ReviewerState = Omit<ReviewerStatus, 'name'>;

const CLEAN: ReviewerState = { state: 'clean', reason: 'It found nothing blocking in this commit.', fix: '' };

export function getReviewStatus(query: ReviewQuery): ReviewStatus {
  const allReviewers = listReviewers(query.config);
  const classifiedComments = classifyComments(query, allReviewers);
  const reviewers = allReviewers.flatMap((reviewer) => {
    const reviewerComments = classifiedComments.filter((comment) => comment.owners.includes(reviewer));
    const reviewerState =
      getReviewerState(reviewer, reviewerComments, query) ?? getNoReviewState(reviewer, reviewerComments);
    return reviewerState ? [{ name: reviewer.name, ...reviewerState }] : [];
  });
  const findings = classifiedComments
    .filter((comment) => isOpenFinding(comment) && !comment.triageAction)
    .map(({ comment, verdict }): ReviewFinding => ({ comment, verdict: verdict === 'blocking' ? verdict : 'unknown' }));
  return { reviewers, findings };
}

function classifyComments(query: ReviewQuery, reviewers: Reviewer[]): ClassifiedComment[] {
  const threads = new Set<string>();
  return [...query.pull.comments, ...extractDescriptionSummaries(query.pull, reviewers)].flatMap((comment) => {
    const reply = comment.thread !== undefined && threads.has(comment.thread.id);
    if (comment.thread) threads.add(comment.thread.id);
    const owners = findAuthorReviewers(comment, reviewers);
    if (owners.length === 0) return [];
    const classification = classifyComment(comment, owners, query.config);
    const triageAction = query.triageAction(comment);
    // A reply is not a review, and a comment that another account edited is not attributable to the reviewer.
    const edited = comment.editor !== null && !isSameLogin(comment.author?.login, comment.editor.login);
    // Of several workflows on one account, an unsigned text clears none.
    const ambiguous =
      owners.length > 1 && isWorkflowAccount(comment.author) && triageAction !== 'fix' && triageAction !== 'dispute';
    const { outstanding } = query;
    const isResult = classification.verdict !== 'pending' && classification.verdict !== 'unavailable';
    const mayBeStale = outstanding && isResult && owners.some(({ name }) => outstanding.reviewers.includes(name));
    const submittedAt = mayBeStale ? outstanding.askedAgainAt : query.submittedAt;
    const headMatch =
      reply || edited || ambiguous ? null : matchHead(comment, classification, { ...query, submittedAt });
    return [{ ...classification, comment, owners, triageAction, headMatch }];
  });
}

function classifyComment(comment: Comment, owners: Reviewer[], config: ReviewQuery['config']): Classification {
  const { author, kind, reviewState, body, severity } = comment;
  const classification = classifyReviewComment(
    { login: author?.login ?? '', kind, review_state: reviewState, body, severity },
    config.review,
  );
  // A linter's "No issues found" comes from the same account as a workflow's review.
  const anyWorkflow =
    kind === 'issue_comment' && isWorkflowAccount(author) && !owners.some((owner) => matchesSignature(owner, body));
  const isAmbiguous = anyWorkflow && classification.verdict === 'non_blocking' && !REVIEW_TERMS.test(body);
  return isAmbiguous ? { verdict: 'unknown', reason: 'It may come from another workflow.' } : classification;
}

function matchHead(
  comment: Comment,
  { verdict, finished }: Classification,
  { pull, submittedAt }: ReviewQuery,
): ClassifiedComment['headMatch'] {
  const mentionedCommit = extractCommitId(comment) ?? findCommitInProse(comment.body, pull.head);
  const commit = comment.commit ?? mentionedCommit;
  const recent = isSince(comment.updatedAt, submittedAt);
  // A summary keeps the last review's commit beside a newer notice, and an `unavailable` message may predate our request.
  const inSummary = comment.kind === 'issue_comment' && !REVIEWED_COMMIT.test(comment.body);
  if (finished && mentionedCommit && pull.head.startsWith(mentionedCommit) && !comment.commit) return 'commit';
  if (inSummary && verdict === 'unavailable') return recent ? 'time' : null;
  if (inSummary && verdict === 'pending' && recent) return 'time';
  if (!commit) return recent ? 'time' : null;
  // A review posted just after a push is filed under the new head, while its text names what it read.
  return [commit, mentionedCommit ?? commit].every((sha) => pull.head.startsWith(sha)) ? 'commit' : null;
}

function extractCommitId({ author, body }: Comment): string | undefined {
  const match = findReader(author?.login ?? '', body)?.commit?.exec(body) ?? REVIEWED_COMMIT.exec(body);
  return match?.slice(1).find(Boolean)?.toLowerCase();
}

/** The commit that `body` says it reviews, else `head` if it names that, else the first commit that it names. */
function findCommitInProse(body: string, head: string): string | undefined {
  const text = stripHtmlComments(stripCodeBlocks(body)).toLowerCase();
  const commits = text.match(COMMIT_ID) ?? [];
  return REVIEW_SUBJECT.exec(text)?.[1] ?? commits.find((commit) => head.startsWith(commit)) ?? commits[0];
}

function isSince(time: string, start: string | null): boolean {
  // Forges give whole seconds.
  return start !== null && Date.parse(time) >= Math.floor(Date.parse(start) / 1000) * 1000;
}

function isOpenFinding({ verdict, comment }: ClassifiedComment): boolean {
  return (verdict === 'blocking' || verdict === 'unknown') && !comment.thread?.resolved;
}

/** Whether the comment proves that a review ran. */
function isEvidence({ verdict, finished, triageAction, comment }: ClassifiedComment): boolean {
  if (verdict === 'unknown') return triageAction === 'clean' || comment.kind === 'review_comment';
  return verdict === 'non_blocking' || verdict === 'blocking' || finished === true;
}

function getReviewerState(
  reviewer: Reviewer,
  classifiedComments: ClassifiedComment[],
  query: ReviewQuery,
): ReviewerState | null {
  const checks = query.pull.checks.filter((check) => ownsCheck(reviewer, check));
  const current = classifiedComments.filter(
    (comment) => comment.headMatch && !(comment.whileDraft && !query.pull.draft),
  );
  const findings = getFindingsState(classifiedComments, current) ?? getCheckFindingsState(reviewer, checks, current);
  if (findings) return findings;

  const summaries = current.filter((comment) => comment.comment.kind !== 'review_comment');
  const cleanCheck = checks.some(
    (check) =>
      check.state === 'passed' && !hasFailed(reviewer, check) && reviewer.reader?.check?.clean?.test(check.output),
  );
  if (cleanCheck || summaries.some((comment) => comment.headMatch === 'commit' && isEvidence(comment))) return CLEAN;
  if (checks.some((check) => check.state === 'pending'))
    return { state: 'pending', reason: t`Its check is running.`, fix: '' };

  const latest = summaries
    .filter((comment) => isEvidence(comment) || comment.verdict === 'pending' || comment.verdict === 'unavailable')
    .toSorted((left, right) => Date.parse(left.comment.updatedAt) - Date.parse(right.comment.updatedAt))
    .at(-1);
  if (hasThumbsUp(reviewer, classifiedComments, latest?.comment.updatedAt ?? query.submittedAt, query)) return CLEAN;
  if (latest?.verdict === 'pending' || latest?.verdict === 'unavailable') {
    return { state: latest.verdict, reason: latest.reason, fix: latest.fix ?? '' };
  }
  if (latest) return CLEAN;
  // Inline comments alone may be all that a run posted before it failed.
  return getCheckFailureState(reviewer, checks) ?? (current.some(isEvidence) ? CLEAN : null);
}

function getFindingsState(classifiedComments: ClassifiedComment[], current: ClassifiedComment[]): ReviewerState | null {
  const createState = (reason: string): ReviewerState => ({ state: 'findings', reason, fix: '' });
  if (classifiedComments.some((comment) => isOpenFinding(comment) && !comment.triageAction))
    return createState(t`It has findings to be read.`);
  const open = current.filter(isOpenFinding);
  if (open.some((comment) => comment.triageAction === 'fix')) return createState(t`Its findings are being fixed.`);
  const disputed = open.some((comment) => comment.triageAction === 'dispute' || comment.verdict === 'blocking');
  return disputed ? createState(t`The agent disputes its findings.`) : null;
}

/** GitHub refuses an inline comment on a line that has moved, which leaves the finding in the check alone. */
function getCheckFindingsState(
  reviewer: Reviewer,
  checks: Check[],
  current: ClassifiedComment[],
): ReviewerState | null {
  const check = checks.find(({ output }) => reviewer.reader?.check?.findings?.test(output));
  if (!check || current.some((comment) => comment.verdict === 'blocking')) return null;
  return {
    state: 'findings',
    reason: t`Its check lists findings that it did not post.`,
    fix: t`Read them at ${check.url}`,
  };
}

/** A reaction names no commit, so it is ignored while the reviewer's summary names another one. */
function hasThumbsUp(
  reviewer: Reviewer,
  classifiedComments: ClassifiedComment[],
  since: string | null,
  { pull }: ReviewQuery,
): boolean {
  if (!reviewer.reader?.thumbsUp) return false;
  const summary = classifiedComments.findLast(
    ({ comment }) => comment.kind === 'issue_comment' && reviewer.reader?.commit?.test(comment.body),
  );
  if (summary && !pull.head.startsWith(extractCommitId(summary.comment) ?? '')) return false;
  return pull.thumbsUp.some(({ by, at }) => matchesAccount(reviewer, by) && isSince(at, since));
}

function hasFailed({ reader }: Reviewer, { state, output }: Check): boolean {
  return state === 'failed' || state === 'cancelled' || Boolean(reader?.check?.failure?.test(output));
}

function getCheckFailureState(reviewer: Reviewer, checks: Check[]): ReviewerState | null {
  const held = checks.find((check) => check.state === 'held');
  if (held) {
    const fix = t`Approve it at ${held.url}, or sign the agent in as a GitHub App so that its runs are not held.`;
    return { state: 'unavailable', reason: t`Its run is held until someone approves it.`, fix };
  }
  const failed = checks.find((check) => hasFailed(reviewer, check));
  if (!failed) return null;
  const fix = t`See ${failed.url}. A reviewer that refuses bots must allow the agent's account by name.`;
  return { state: 'unavailable', reason: t`Its check failed without a review.`, fix };
}

/** Only a `configured` reviewer is awaited. */
function getNoReviewState({ configured }: Reviewer, classifiedComments: ClassifiedComment[]): ReviewerState | null {
  const reason = t`It has not reviewed this commit.`;
  if (configured)
    return { state: 'pending', reason, fix: t`Check that it is installed and reviews a bot's pull requests.` };
  if (classifiedComments.length === 0) return null;
  return { state: 'unavailable', reason, fix: t`List it under \`reviewers\` to have it asked and waited for.` };
}
