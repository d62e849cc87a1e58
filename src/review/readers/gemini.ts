import { t } from '../../domain/fixed-text.js';
import {
  buildLabels,
  createCleanRule,
  createNonReviewRule,
  createUnavailableRule,
  type ReviewReader,
} from '../reader.js';

/** Code Assist and run-gemini-cli. The latter's colored dots and `[HIGH]` are read by the general rules. */
export const gemini: ReviewReader = {
  name: 'gemini',
  apps: ['gemini-code-assist', 'gemini-cli'],
  signature: /gstatic\.com\/codereviewagent|📋 Review Summary|^🤖 [\w'’ ]{1,12} @/,
  trigger: { comment: '/gemini review' },
  labels: buildLabels((level) => `!\\[(?:security-)?${level}(?:[ -]priority)?\\]\\(`),
  working: /^[^\n]{0,160}\bworking on it now/,
  rules: [
    createNonReviewRule(/^\s*#+ Summary of Changes/),
    createUnavailableRule(
      /^[^#]{0,300}\bquota\b[^#]{0,40}\b(?:limit|exceeded|used up|reached)/i,
      t`It reached its quota.`,
      t`Ask it again once the quota has reset.`,
    ),
    createUnavailableRule(
      /^[^#]{0,300}\b(?:sunset|shut down|retired|discontinued|ceased)/i,
      t`This edition of Gemini Code Assist is retired.`,
      t`Move to the enterprise edition, or remove it from \`reviewers\`.`,
    ),
    createUnavailableRule(/^[^#]{0,200}\bunable to (?:process your request|(?:generate|create) a (?:review|summary))/i),
    createCleanRule(/(?:^|[.,] |\band )I have no (?:further |additional )?(?:feedback|comments)(?: to \w+)?\.\s*$/),
  ],
};
