import { t } from '../../domain/fixed-text.js';
import {
  createCleanRule,
  createNonReviewRule,
  createUnavailableRule,
  createUnratedRule,
  type ReviewReader,
} from '../reader.js';

const GROUP_START =
  /(?=<img [^>]{0,300}alt="(?:Action required|Remediation recommended|Review recommended|Informational|Advisory))/i;
const NUMBERED_ITEM = /(?:<summary>|^) *\d+\\?\. .*/gm;
const CLOSED_ITEM = /<code>\W{0,4}(?:Resolved|Dismissed|Outdated)<\/code>|^(?:<summary>)? *\d+\\?\. +(?:<s>|~~)/;
const EARLIER_RESULTS = /<!-- FOLDED_SECTION_START|Previous (?:review results|suggestions)/;
const NOTHING_OPEN = '\nNo open findings\n';

/** A badge heads a group of findings and stays when they are closed. */
function stripClosedGroups(text: string): string {
  return stripEarlierResults(text)
    .split(GROUP_START)
    .map((group) => {
      const items = group.match(NUMBERED_ITEM) ?? [];
      const closed = items.length > 0 ? items.every((item) => CLOSED_ITEM.test(item)) : /no open findings/i.test(group);
      return closed ? NOTHING_OPEN : group;
    })
    .join('');
}

function stripEarlierResults(text: string): string {
  return text.split(EARLIER_RESULTS, 1).join('');
}

/** PR-Agent scores a suggestion from 1 to 10, and shows 9 and 10 as High and 7 and 8 as Medium. */
function buildImpactPattern(word: string, scores: string): string {
  return `<td align="?center"?>\\s*${word}\\b|importance(?:\\[1-10\\])?: (?:${scores})\\b`;
}

const HIGH = `${buildImpactPattern('High', '9|10')}|<strong>Security concerns</strong>(?!\\W{0,9}No\\b)`;
const MEDIUM = buildImpactPattern('Medium', '7|8');
const LOW = buildImpactPattern('Low', '[0-6]');

export const prAgent: ReviewReader = {
  name: 'pr-agent',
  apps: [],
  signature:
    /^\W*(?:PR Reviewer Guide|(?:\w+ ){0,4}code suggestions|Preparing (?:the )?(?:review|suggestions)|Failed to generate|Persistent review)|\bimportance: \d+\]/i,
  trigger: { comment: '/review' },
  extractOpenFindings: stripEarlierResults,
  labels: { high: new RegExp(HIGH), medium: new RegExp(MEDIUM), low: new RegExp(LOW) },
  working: /^\W*Preparing (?:the )?(?:review|suggestions)/,
  unrated: /Recommended focus areas/,
  rules: [
    createUnavailableRule(/^\W*Failed to (?:generate|review)/, t`Its run failed.`, t`See the job's log.`),
    createCleanRule(/No major issues|No code suggestions/i),
    createNonReviewRule(/^\W*Persistent (?:review|suggestions)/),
  ],
  commit: /(?:updated until commit|Latest suggestions up to) (?:\S{0,200}\/commit\/)?([\da-f]{7,40})/,
};

/** The hosted service, which also posts PR-Agent's formats. */
export const qodo: ReviewReader = {
  ...prAgent,
  name: 'qodo',
  apps: ['qodo-code-review', 'qodo-merge-pro', 'qodo-free-for-open-source-projects'],
  signature: /Code Review by Qodo/,
  trigger: { comment: '/agentic_review' },
  extractOpenFindings: stripClosedGroups,
  labels: {
    high: new RegExp(
      `alt="Action required"|<code>(?:High|Critical)</code>(?<!Resolved</code> <code>\\w+</code>)|${HIGH}`,
    ),
    medium: new RegExp(`alt="(?:Remediation|Review) recommended"|${MEDIUM}`),
    low: new RegExp(`alt="(?:Informational|Advisory[^"]{0,20})"|${LOW}`),
  },
  working:
    /^\W*Preparing (?:review|suggestions)|^(?![\s\S]*<details)[\s\S]{0,300}(?:Looking for bugs|Check back in a few minutes|is (?:busy working|reviewing)|review (?:is )?in progress)/i,
  rules: [
    createNonReviewRule(/^\W*(?:h\d>)?(?:PR|Review) Summary by Qodo|^\W*Code review\W[^\n]{0,200}updated up to/),
    createUnavailableRule(
      /^(?![\s\S]*<summary> *\d)[\s\S]{0,300}(?:something went wrong|reviews are paused|(?:reached|used up)[^\n]{0,40}(?:limit|quota))/i,
      t`It did not review this pull request.`,
      t`Check its plan and limits, then ask it again.`,
    ),
    createUnratedRule(/<summary> *\d+\. +(?![ <~])|<code>[^<]{1,40}\([1-9]\d*\)<\/code>(?![\s\S]*No open findings)/),
    createCleanRule(/No open findings|Bugs \(0\)|no issues found/i),
    ...prAgent.rules,
  ],
  commit: /(?:<!-- |updated until commit )\S{0,200}\/commit\/([\da-f]{7,40})/,
};
