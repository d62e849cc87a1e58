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

/** Its summary keeps a resolved finding, struck through. */
const STRUCK_FINDING = /^ *(?:\d+\.|[-*]) (?:<img [^>]*>|&nbsp;|[ *])*(?:<s>|<del>|~~).*$/gm;

export const greptile: ReviewReader = {
  name: 'greptile',
  apps: ['greptile-apps'],
  signature: /<!-- greptile_|greptile-static-assets/,
  trigger: { comment: '@greptileai' },
  extractOpenFindings: (text) => text.replace(STRUCK_FINDING, ''),
  labels: buildLabels((level) => `<img [^>]{0,200}alt="P${level}"|!\\[P${level}\\]\\(`, ['0', '1', '2', '[3-9]']),
  unrated: /Confidence Score: [0-3]\/5/i,
  rules: [
    createUnratedRule(/Comments Outside Diff|Additional Comments \(/i),
    createCleanRule(/Confidence Score: [45]\/5|files? reviewed, (?:no|0) comments/i),
    createFinishedRule(/files? reviewed, \d+ comments?/),
    createNonReviewRule(/Greptile (?:Summary|Overview)|<!-- greptile_summary/),
    createUnavailableRule(
      /^[^\n]{0,200}(?:Too many files|trial has ended|(?:review|usage|file) limit|Skipped:|encountered an error)/i,
      t`It did not review this pull request.`,
      t`Check its plan and the filters in greptile.json.`,
    ),
  ],
  commit: /Last reviewed commit:[^\n]{0,400}\/commit\/([\da-f]{7,40})/,
  inDescription: { start: '<!-- greptile_comment -->', end: '<!-- /greptile_comment -->' },
  check: { name: /^Greptile Review$/i, clean: /files? reviewed, 0 comments/ },
};
