import { t } from '../../domain/fixed-text.js';
import {
  buildLabels,
  createCleanRule,
  createFinishedRule,
  createNonReviewRule,
  createUnavailableRule,
  createUnratedRule,
  type ReviewReader,
} from '../reader.js';

const NOTHING_FOUND = '\\b(?:no actionable comments|nothing actionable)';
const PAUSE = 'paused by coderabbit\\.ai|[>#] Reviews paused';
const PAUSED = createUnavailableRule(
  new RegExp(PAUSE),
  t`Its reviews are paused.`,
  t`Resume them from its summary comment.`,
);

/** An italic cell, an icon's file name or the word after it, or the title of a folded group. */
function buildLabelPattern(words: string): string {
  const cell = `(?<!\\w)[_*][^\\w\\s*]{1,3} ?(?:${words})(?: issue)?[_*]`;
  const icon = `comment-icons-v\\d+/(?:${words})-|</picture> ?(?:${words})\\b`;
  const group = `<summary>[^\\w<]{1,4}(?:${words}) comments \\([1-9]`;
  return `${cell}|${icon}|${group}`;
}

export const coderabbit: ReviewReader = {
  name: 'coderabbit',
  apps: ['coderabbitai'],
  signature: /<!-- (?:This is an auto-generated [^>]{0,60}coderabbit|coderabbit-ai-generated)/i,
  trigger: { comment: '@coderabbitai review' },
  labels: buildLabels(buildLabelPattern, ['critical', 'major', 'minor', 'trivial|nitpick|info']),
  settled:
    /^✅ (?:Addressed in commits? [\da-f]{7}|Confirmed as addressed|Resolved in )|<!-- <review_comment_(?:addressed|withdrawn)>/m,
  working: /review in progress by coderabbit\.ai/,
  // A label in another group says nothing about a finding outside the diff, which older reviews leave unrated.
  unrated:
    /Potential issue_(?!\s*\|)|(?:Outside diff range|Duplicate) comments \((?:(?!comments \().)*?`: \*\*(?!<)|`: \*\*(?:Blocker|Critical|Major|High)\b/s,
  rules: [
    {
      ...createUnavailableRule(
        /^[> ]*Draft detected/m,
        t`It skips drafts.`,
        t`It reviews once the pull request is ready.`,
      ),
      whileDraft: true,
    },
    createUnavailableRule(
      /skip review by coderabbit\.ai|^[> #]*Review skipped/m,
      t`It skipped this pull request.`,
      t`Give the agent's account a CodeRabbit seat, and check \`reviews.auto_review\` in .coderabbit.yaml.`,
    ),
    createUnavailableRule(
      /rate limited by coderabbit\.ai|^[> #]*(?:Rate limit exceeded|Review (?:limit reached|rate limited))/im,
      t`It reached its rate limit.`,
      t`Ask it again once the limit has reset.`,
    ),
    createUnavailableRule(/failure by coderabbit\.ai|^[> #]*Review failed/m),
    // A pause keeps the last review's result, whose commit id shows whether it applies to the head.
    { ...PAUSED, pattern: new RegExp(`^(?=[^]*(?:${PAUSE}))[^]*${NOTHING_FOUND}`, 'i'), finished: true },
    PAUSED,
    createCleanRule(new RegExp(`^[\\w*, ]{0,40}${NOTHING_FOUND}`, 'im')),
    createUnratedRule(/Outside diff range comments|Comments failed to post/),
    createCleanRule(/Actionable comments posted: 0\b/),
    createFinishedRule(/Actionable comments posted: \d/),
    { pattern: /^(?:Full )?review triggered/im, verdict: 'pending', reason: 'It has started a review.' },
    createNonReviewRule(/summarize by coderabbit\.ai|walkthrough_start|Actions? performed|^## Summary by CodeRabbit/m),
  ],
  commit: /between [\da-f]{7,40} and ([\da-f]{7,40})/,
  // Its status also reads "success" after a skip or a rate limit, so it proves nothing.
  check: { name: /^CodeRabbit\b/i },
};
