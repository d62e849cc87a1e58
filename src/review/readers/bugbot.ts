import { t } from '../../domain/fixed-text.js';
import {
  buildLabels,
  createCleanRule,
  createFinishedRule,
  createUnavailableRule,
  type ReviewReader,
} from '../reader.js';

export const bugbot: ReviewReader = {
  name: 'bugbot',
  apps: ['cursor'],
  signature: /<!-- BUGBOT_/,
  trigger: { comment: 'bugbot run' },
  automatic: true,
  labels: buildLabels((level) => String.raw`^[ >]*(?:<!-- )?\*\*${level} Severity\*\*`),
  rules: [
    createUnavailableRule(
      /BUGBOT_TOO_LARGE_TO_REVIEW/,
      t`The change is too large for it.`,
      t`Split the issue into smaller ones.`,
    ),
    createUnavailableRule(
      /^[^\n]{0,80}(?:Bugbot (?:couldn['’]t|could not|failed to) run|Bugbot is (?:paused|not enabled|disabled)|Skipping Bugbot)/im,
      t`It could not run.`,
      t`Check its usage limit and settings in the Cursor dashboard.`,
    ),
    createFinishedRule(/found [1-9]\d* (?:new )?(?:potential )?(?:issue|bug)/),
    createCleanRule(/(?:found |✅[^\n]{0,80})no (?:new )?(?:issues|bugs)/i),
  ],
  commit: /for commit ([\da-f]{7,40})/,
  check: { name: /^Cursor Bugbot$/i, clean: /no (?:new )?issues found/i },
};
