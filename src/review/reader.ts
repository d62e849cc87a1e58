import { type KNOWN_REVIEWERS, SEVERITIES, type Severity } from '../domain/config.js';
import { t } from '../domain/fixed-text.js';

type ReviewVerdict = 'blocking' | 'non_blocking' | 'pending' | 'unavailable' | 'not_a_review' | 'unknown';

export interface Classification {
  verdict: ReviewVerdict;
  reason: string;
  /** The remedy for the `unavailable` verdict. */
  fix?: string;
  /** The review is complete although `verdict` does not show it: findings are inline, or follow a status message. */
  finished?: true;
  /** The `unavailable` verdict applies only while the pull request is a draft. */
  whileDraft?: true;
}

export type ClassificationRule = Classification & { pattern: RegExp };

/** How a review is requested: by a trigger comment, by a review request, or by a workflow dispatch. */
export type ReviewTrigger = { comment: string } | { reviewer: string } | { workflow: string };

/** Describes one reviewer's markup. Patterns match the text with its code removed, unless noted. */
export interface ReviewReader {
  name: (typeof KNOWN_REVIEWERS)[number];
  /** Its Apps' names, in lower case and without `[bot]`. */
  apps: string[];
  /** Identifies its markup when it posts under another account. */
  signature: RegExp;
  trigger: ReviewTrigger;
  /** It reviews a bot's pull request automatically, so a first request would cause a duplicate review. */
  automatic?: true;
  /** Its output format depends on its prompt, so its prose is classified as well as its markup. */
  freeText?: true;
  /** Drops the parts that hold no open finding. */
  extractOpenFindings?(text: string): string;
  /** Its own severity labels. */
  labels: Partial<Record<Severity, RegExp>>;
  /** An inline finding that it has marked as addressed. */
  settled?: RegExp;
  /** Its in-progress message, which makes the rest of the comment provisional. */
  working?: RegExp;
  /** A finding with no severity, which the model must read whatever else the comment says. */
  unrated?: RegExp;
  /** For a summary or a review's body with no severity label. The first match wins. */
  rules: ClassificationRule[];
  /** Captures the commit that a comment is about, from the raw body. */
  commit?: RegExp;
  /** The HTML comments between which it may write its summary into the pull request's description. */
  inDescription?: { start: string; end: string };
  /** Its check's name, and what the output says after a clean review, blocking findings or a failure. */
  check?: { name: RegExp; clean?: RegExp; findings?: RegExp; failure?: RegExp };
  /** Its thumbs-up on the pull request means a clean review. */
  thumbsUp?: true;
}

/** `names` has the vendor's name for each severity, highest first. */
export function buildLabels(
  toPattern: (name: string) => string,
  names: readonly string[] = SEVERITIES,
): ReviewReader['labels'] {
  return Object.fromEntries(names.map((name, index) => [SEVERITIES[index], new RegExp(toPattern(name), 'im')]));
}

export function createCleanRule(pattern: RegExp): ClassificationRule {
  return { pattern, verdict: 'non_blocking', reason: 'It reports nothing blocking.' };
}

export function createFinishedRule(pattern: RegExp): ClassificationRule {
  return { pattern, verdict: 'not_a_review', reason: 'Its findings are in inline comments.', finished: true };
}

export function createNonReviewRule(pattern: RegExp): ClassificationRule {
  return { pattern, verdict: 'not_a_review', reason: 'It describes or acknowledges, and gives no verdict.' };
}

export function createUnratedRule(pattern: RegExp): ClassificationRule {
  return { pattern, verdict: 'unknown', reason: 'It has a finding with no severity.' };
}

export function createUnavailableRule(
  pattern: RegExp,
  reason = t`Its review failed.`,
  fix = t`See its comment, then ask it again.`,
): ClassificationRule {
  return { pattern, verdict: 'unavailable', reason, fix };
}
