import { type Config, SEVERITIES, type Severity } from '../domain/config.js';
import type { Comment } from '../domain/forge-entities.js';
import { classifyFreeText } from './free-text.js';
import { stripCodeBlocks, stripCodeSpans } from './markup.js';
import { OBJECTION } from './phrases.js';
import type { Classification, ClassificationRule } from './reader.js';
import { findReader } from './reviewers.js';
import { IN_PROGRESS, matchStatusMessage } from './status-messages.js';

/** Four times GitHub's comment length limit. */
const MAX_BODY_CHARS = 262_144;
const UNKNOWN: Classification = { verdict: 'unknown', reason: 'No rule covers this text.' };

interface ReviewText {
  login: string;
  kind: Comment['kind'];
  review_state?: string | null;
  body: string;
  /** The forge's own rating of the comment. */
  severity?: Severity;
}

type SeveritySettings = Pick<Config['review'], 'critical_keyword' | 'blocking_severity'>;

/** Classifies `comment` by rules, without a model call. */
export function classifyReviewComment(comment: ReviewText, settings: SeveritySettings): Classification {
  const state = comment.review_state?.toUpperCase();
  if (state === 'CHANGES_REQUESTED') return { verdict: 'blocking', reason: 'It requests changes.' };
  if (state === 'DISMISSED') return { verdict: 'not_a_review', reason: 'The review was dismissed.' };
  if (comment.body.length > MAX_BODY_CHARS) return { verdict: 'unknown', reason: 'It is too long to read by rule.' };

  const body = comment.body.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ').trim();
  const classification: Classification = body
    ? classifyBody({ ...comment, body }, settings)
    : { verdict: 'not_a_review', reason: 'It is empty.' };
  const approves = state === 'APPROVED' && classification.verdict === 'not_a_review';
  return approves ? { verdict: 'non_blocking', reason: 'It approves.' } : classification;
}

function classifyBody({ login, kind, body, severity }: ReviewText, settings: SeveritySettings): Classification {
  const reader = findReader(login, body);
  const inline = kind === 'review_comment';
  const proseText = stripCodeBlocks(body).trim();
  if (!inline && reader?.working?.test(proseText)) return IN_PROGRESS;

  const openFindings = reader?.extractOpenFindings?.(proseText) ?? proseText;
  const text = stripCodeSpans(openFindings);
  const freeText = classifyFreeText(openFindings, settings.critical_keyword, inline);
  const labels = SEVERITIES.filter((level) => level === severity || reader?.labels[level]?.test(text));
  const rule = inline ? undefined : reader?.rules.find(({ pattern }) => pattern.test(text));
  // Beside vendor markup, a label in the prose can only raise the severity.
  const hasMarkup = labels.length > 0 || (rule !== undefined && !reader?.freeText);
  const proseLabels = freeText.severities.filter((level) => !hasMarkup || level === 'critical' || level === 'high');
  const severityResult = classifySeverities([...labels, ...proseLabels], settings);
  // The reviewer infers this mark from later commits, so it does not clear a blocking finding by itself.
  if (inline && reader?.settled?.test(proseText)) {
    const isSevere = freeText.usesKeyword || severityResult.verdict === 'blocking';
    return { verdict: isSevere ? 'unknown' : 'non_blocking', reason: 'It is marked as addressed.' };
  }
  if (freeText.usesKeyword) return { verdict: 'blocking', reason: 'It uses the critical keyword.' };
  const isWalkthrough = labels.length === 0 && rule?.verdict === 'not_a_review' && !rule.finished;
  if (severityResult.verdict === 'blocking') return isWalkthrough ? UNKNOWN : severityResult;
  if (reader?.unrated?.test(text)) return { verdict: 'unknown', reason: 'It has a finding with no severity.' };

  // A comment with a summary marker may contain only a status message.
  const isRuleDecisive = inline || labels.length > 0 || (rule && (rule.finished || rule.verdict !== 'not_a_review'));
  const match = isRuleDecisive ? rule : (matchStatusMessage(text, reader) ?? rule);
  if (match?.verdict === 'unavailable' || (match?.verdict === 'pending' && labels.length === 0))
    return toClassification(match);
  if (!inline && !isWalkthrough && OBJECTION.test(text))
    return { verdict: 'unknown', reason: 'Its text objects to the merge.' };
  if (labels.length > 0) return severityResult;
  if (match) return toClassification(match);
  return freeText.isComplete ? severityResult : UNKNOWN;
}

function classifySeverities(severities: Severity[], { blocking_severity }: SeveritySettings): Classification {
  const worst = SEVERITIES.find((level) => severities.includes(level));
  if (!worst) return { verdict: 'non_blocking', reason: 'It reports nothing blocking.' };
  const blocks = SEVERITIES.indexOf(worst) <= SEVERITIES.indexOf(blocking_severity);
  return { verdict: blocks ? 'blocking' : 'non_blocking', reason: `Its worst finding is rated ${worst}.` };
}

function toClassification({ pattern: _, ...classification }: ClassificationRule): Classification {
  return classification;
}
