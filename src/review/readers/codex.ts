import { t } from '../../domain/fixed-text.js';
import {
  buildLabels,
  createCleanRule,
  createFinishedRule,
  createNonReviewRule,
  createUnavailableRule,
  type ReviewReader,
} from '../reader.js';

export const codex: ReviewReader = {
  name: 'codex',
  apps: ['chatgpt-codex-connector'],
  signature: /!\[P\d Badge\]|<!-- codex-|^\W*Codex Review\b/,
  trigger: { comment: '@codex review' },
  labels: buildLabels((level) => `!\\[P${level} Badge\\]`, ['0', '1', '2', '[3-9]']),
  working:
    /^\|[^\n]{0,80}\|\W{0,8}(?:Running|Queued|In progress)\b|"code_review": ?\{[^}]{0,200}"status": ?"(?:running|queued|in_progress)"/m,
  rules: [
    createCleanRule(
      /^\W*Codex Review:\W*(?:\w+ ){0,2}(?:(?:Didn['’]t|Did not) (?:find|see|spot) any|No) (?:major )?(?:issues|problems)/i,
    ),
    createCleanRule(
      /"code_review": ?\{(?=[^}]{0,200}"status": ?"completed")[^}]{0,200}"has_unresolved_findings": ?false/,
    ),
    createUnavailableRule(
      /Code Review\W{1,12}(?:Failed|Cancell?ed|Skipped|Timed out)|"code_review": ?\{[^}]{0,200}"status": ?"failed"|^\W*Codex\b[^\n]{0,30}(?:went wrong|couldn['’]t complete)/,
      t`Its review failed.`,
      t`Ask it again.`,
    ),
    // "Completed" alone says nothing about findings: the review or the thumbs-up does.
    createNonReviewRule(/\|\W{0,8}Completed\b|"status": ?"completed"/),
    createFinishedRule(/^\s*#+ \W*Codex Review\s[^#]{0,300}(?:review suggestions|Reviewed commit)/),
    createUnavailableRule(
      /^[^\n]{0,200}\busage limits?\b/i,
      t`It reached its usage limit.`,
      t`Add credits, or ask it again later.`,
    ),
    createUnavailableRule(
      /^[^\n]{0,200}(?:To use Codex here|\baccount\b|create an environment)/i,
      t`It takes requests only from an account linked to Codex.`,
      t`Turn on automatic reviews in Codex, or give the agent a linked account's token.`,
    ),
  ],
  commit:
    /"code_review": ?\{[^}]{0,200}"commit_sha": ?"([\da-f]{40})"|Code Review\*\* \|[^|\n]{0,300}\| `([\da-f]{7,40})`/,
  thumbsUp: true,
};
