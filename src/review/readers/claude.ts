import { t } from '../../domain/fixed-text.js';
import { stripSections } from '../markup.js';
import { createCleanRule, createUnavailableRule, type ReviewReader } from '../reader.js';

const REASONING_TITLE = /^<summary>(?:Extended reasoning|Why this was flagged)/;
const TRACKING_HEADER = /^\*\*Claude finished [^\n]*/;
const CHECKED_STEP = /^ *[-*] \[x\] .*$/gim;

/** Its reasoning and its own to-do list name defects that it checked for, not ones that it found. */
function stripReasoning(text: string): string {
  return stripSections(text, REASONING_TITLE).replace(TRACKING_HEADER, '').replace(CHECKED_STEP, '');
}

/** The hosted Code Review and the Action. The Action writes free text, which the general rules read. */
export const claude: ReviewReader = {
  name: 'claude',
  apps: ['claude'],
  signature: /^\W*Claude (?:Code is working|finished|encountered an error)|<!-- bhrv:/,
  trigger: { comment: '@claude review' },
  freeText: true,
  extractOpenFindings: stripReasoning,
  labels: { high: /^r\d+ normal \d|bughunter-severity: \{"normal": ?[1-9]/m },
  // The Action keeps a spinner in its comment until it puts a header on top.
  working:
    /^\W*Claude(?: Code)? is (?:working|reviewing)|^(?!\W*Claude (?:finished|encountered))[\s\S]*(?:<img src="[^"]{1,200}" width="14px"|- \[ \] [^[]{1,999}\[View job run\])/,
  rules: [
    createUnavailableRule(
      /^\W*Claude (?:encountered an error|(?:could not|couldn['’]t|was unable to) (?:finish|complete|review|run))/,
      t`Its run failed.`,
      t`See the job's log, which its comment links to.`,
    ),
    createUnavailableRule(
      /^\W*(?:Claude )?Code review(?: (?:was )?(?:skipped|failed|timed out)|[^#]{0,120}(?:manual reviews|(?:spend|usage) (?:cap|limit)|from a fork))/i,
      t`It did not review this pull request.`,
      t`Check Code Review's spending limit and settings for this repository.`,
    ),
    createCleanRule(/^\s*\*\*(?:Nothing blocking|No (?:new )?blocking issues|Code review found no issues)\.?\*\*/),
  ],
  check: {
    name: /^(?:Claude Code Review|claude-review)$/i,
    clean: /bughunter-severity: \{[^}]{0,100}"normal": ?0\b|^No issues found/m,
    // The check never fails, so only its title indicates a failure.
    failure: /^Code review (?:encountered an error|failed|timed out|(?:was )?skipped)/i,
    findings: /bughunter-severity: \{[^}]{0,100}"normal": ?[1-9]/,
  },
};
