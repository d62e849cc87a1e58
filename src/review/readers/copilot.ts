import { t } from '../../domain/fixed-text.js';
import { stripSections } from '../markup.js';
import {
  createCleanRule,
  createFinishedRule,
  createUnavailableRule,
  createUnratedRule,
  type ReviewReader,
} from '../reader.js';

const RESOLVED_TITLE = /^<summary>(?:<\w+>)?(?:\d+ )?(?:Resolved|Dismissed)\b/i;

export const copilot: ReviewReader = {
  name: 'copilot',
  apps: ['copilot-pull-request-reviewer', 'copilot'],
  signature: /<!-- ccr-overview/,
  trigger: { reviewer: 'copilot-pull-request-reviewer[bot]' },
  extractOpenFindings: (text) => stripSections(text, RESOLVED_TITLE),
  labels: {
    critical: /alt="Critical severity"|copilot-code-review\/critical-/i,
    high: /alt="High severity"|copilot-code-review\/high-/i,
    medium: /alt="Medium severity"|copilot-code-review\/medium-/i,
    low: /alt="Low severity"|copilot-code-review\/low-|^\[nitpick\]/i,
  },
  unrated: /<summary>(?:Suppressed comments|Comments suppressed)/i,
  rules: [
    createUnavailableRule(
      /Copilot\b[^\n]{0,60}(?:(?:unable|n['’]t able|not able) to|could(?:n['’]t| not)|can['’]?n?o?t) review|insufficient remaining quota|\breviewed 0 (?:out )?of/i,
      t`It could not review this pull request.`,
      t`Check its quota and size limits, and the organisation's policy for pull requests from bots.`,
    ),
    createUnratedRule(/^#+ \W*(?:Changes recommended|Needs a closer look)|Previously missed/m),
    createCleanRule(
      /^#+ \W*Approval recommended|\b(?:No|0) open (?:issues|findings)|Findings:\W*None|generated no (?:new )?comments/im,
    ),
    createFinishedRule(/generated \d+ (?:new )?comments?/),
  ],
  check: { name: /^(?:copilot-pull-request-reviewer|Copilot code review)$/i },
};
