import { t } from '../domain/fixed-text.js';
import { combinePatterns } from './phrases.js';
import { type Classification, type ClassificationRule, createUnavailableRule, type ReviewReader } from './reader.js';

/** Status messages that reviewers write as prose. Their wording changes often, so the rules are shared and broad. */

const MAX_NOTICE_CHARS = 600;
const UNAVAILABLE_TEXTS = [t`It says that the review did not run.`, t`See its comment, then ask it again.`] as const;
const NAMES = 'copilot|gemini|codex|qodo|bugbot|greptile';
const MENTIONS_REVIEW = combinePatterns('i', /review|request|\bPR\b|suggestions|credits|quota/, NAMES);
/** A section of findings, a summary or an answer to someone, which a notice never has. */
const HAS_SECTIONS =
  /(?:^#+|<h\d>) ?\W{0,8}(?:Code Review *$|Review Summary|Pull request overview|Walkthrough|(?:\w+ )?Summary)|<details|<table|^\||^`?@\w/im;
/** The boilerplate help text below a status message. */
const FOOTER = /<details>\s{0,9}<summary>[^<]{0,9}About /;

export const IN_PROGRESS: Classification = { verdict: 'pending', reason: t`It is still reviewing.` };

/** Narrow, because in free text "cannot run" may well be a finding. */
const GENERIC_RULES: ClassificationRule[] = [
  createUnavailableRule(
    /^\W*(?:the |AI |code ){0,3}review(?:er)? (?:was |is |has )?(?:failed|skipped|unavailable|timed out|did not (?:run|finish)|could not (?:run|be completed))\b/i,
    ...UNAVAILABLE_TEXTS,
  ),
  {
    ...IN_PROGRESS,
    pattern: /^\W*(?:AI |code )?review (?:is )?(?:in progress|started|queued)\W*(?:please wait\W*)?$/i,
  },
  { ...IN_PROGRESS, pattern: /^\W*reviewing (?:this|the) (?:pull request|pr|changes)\W*(?:please wait\W*)?$/i },
];

/** These reviewers never put a finding in so short a comment. */
const VENDOR_RULES: ClassificationRule[] = [
  createUnavailableRule(
    combinePatterns(
      'i',
      /(?:n['’]t|not|unable to|failed to) (?:able to |be |been )?(?:review|run|start|complete|finish|process|generate|analy[sz]e|enabled)/,
      /^> ?\[!(?:WARNING|CAUTION)\]/,
      /went wrong|\ban error\b|\bno (?:\w+ )?review\b(?! comments)|\bno (?:\w+ )?files\b|\btoo (?:large|big|many)\b/,
      /\b(?:skipped|skipping|failed|stopped|aborted|timed out|cancell?ed|paused|disabled|unavailable|expired|unsupported)\b/,
      /\b(?:quota|budget|credits|allowance|used up|(?:are|is|run|ran) out of|exhausted|limits?|(?:spend|spending|usage) cap|trial|seat)\b/,
    ),
    ...UNAVAILABLE_TEXTS,
  ),
  {
    ...IN_PROGRESS,
    pattern: combinePatterns(
      'i',
      /(?:\b(?:is|are|am)|['’]m) (?:now |currently |still )?(?:working|reviewing|analy[sz]ing|reading|looking|running|being)\b/,
      /\b(?:in progress|under ?way|queued|has (?:started|begun)|shortly|check back|please wait|will (?:appear|follow))\b/,
      /\b(?:in a (?:few minutes|moment)|(?:hang|hold) on|on it|on (?:its|their) way)\b/,
    ),
  },
];

/** Matches a short comment that only reports a failed or running review. */
export function matchStatusMessage(text: string, reader: ReviewReader | undefined): ClassificationRule | undefined {
  const [notice = ''] = text.split(FOOTER, 1);
  if (notice.length > MAX_NOTICE_CHARS) return undefined;
  const vendor = reader && !reader.freeText && MENTIONS_REVIEW.test(notice) && !HAS_SECTIONS.test(notice);
  return [...GENERIC_RULES, ...(vendor ? VENDOR_RULES : [])].find(({ pattern }) => pattern.test(notice));
}
