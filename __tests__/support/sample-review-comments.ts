/** Model-written and model-labelled comments in each reviewer's markup: [login, kind, body, verdict, review state]. */

const RABBIT = 'coderabbitai[bot]';
const GEMINI = 'gemini-code-assist[bot]';
const COPILOT = 'copilot-pull-request-reviewer[bot]';
const CLAUDE = 'claude[bot]';
const CODEX = 'chatgpt-codex-connector[bot]';
const QODO = 'qodo-code-review[bot]';
const CURSOR = 'cursor[bot]';
const GREPTILE = 'greptile-apps[bot]';
const ACTIONS = 'github-actions[bot]';
const OTHER = 'house-reviewer[bot]';
const [INLINE, REVIEW, TALK] = ['review_comment', 'review', 'issue_comment'];

const rabbitSummary = '<!-- This is an auto-generated comment: summarize by coderabbit.ai -->\n';
const createRabbitNotice = (kind) =>
  `${rabbitSummary}<!-- This is an auto-generated comment: ${kind} by coderabbit.ai -->\n`;
const createRabbitIcon = (level) =>
  `<picture><img src="https://storage.googleapis.com/coderabbit_public_assets/review-comment-icons-v1/${level.toLowerCase()}-16.svg" alt=""></picture> ${level}`;
const createGeminiBadge = (level) => `![${level}](https://www.gstatic.com/codereviewagent/${level}-priority.svg)`;
const createCopilotBadge = (level) =>
  `<picture><img src="https://example.invalid/icon.png" alt="${level} severity"></picture>`;
const createOverview = (verdict, rest) => `<!-- ccr-overview-v2 -->\n\n### ${verdict}\n\n${rest}`;
const createDetails = (title, content) =>
  `<details>\n<summary><strong>${title}</strong></summary>\n\n${content}\n</details>\n\n`;
const createCodexBadge = (level) =>
  `**<sub><sub>![${level} Badge](https://img.shields.io/badge/${level}-red)</sub></sub>`;
const createCodexSummary = (state, row) =>
  `<!-- codex-pull-request-review-summary -->\n${state}\n## Codex Review Summary\n\n| Review | Status | Commit |\n| --- | --- | --- |\n| 📝 **Code Review** | ${row} | \`1a2b3c4\` |`;
const createQodoBadge = (alt) => `<img src="https://img.shields.io/badge/x" height="20px" alt="${alt}">\n\n`;
const createQodoItem = (title) =>
  `<details>\n<summary>  ${title} <code>🐞 Bug</code></summary>\n\nDetail.\n</details>\n\n`;
const qodoReview = '<h3>Code Review by Qodo</h3>\n\n';
const createGreptileBadge = (level) =>
  `<img alt="${level}" src="https://greptile-static-assets.s3.amazonaws.com/badges/x.svg">`;
const createGreptileSummary = (score) => `<!-- greptile_summary -->\n<h2>Confidence Score: ${score}/5</h2>\n\n`;
const claudeDone = "**Claude finished @maintainer's task in 2m 3s** —— [View job](https://example.invalid/1)\n\n---\n";
const createSuggestionTable = (impact) =>
  `## PR Code Suggestions ✨\n\n<table><tr><td>Possible issue</td><td><details><summary>Guard the index</summary></details></td><td align=center>${impact}\n\n</td></tr></table>`;

export const COMMENTS = [
  [
    RABBIT,
    INLINE,
    '_🔒 Security & Privacy_ | _🔴 Critical_ | _🏗️ Heavy lift_\n\n**A minor edit exposes the key.**',
    'blocking',
  ],
  [RABBIT, INLINE, '_🛠️ Refactor suggestion_ | _🟠 Major_\r\n\r\n**Share the parser.**', 'blocking'],
  [
    RABBIT,
    INLINE,
    '_🩺 Stability_ | _🟡 Minor_\n\n**Critical: is misspelt in this log line.**\n\n```md\n_🔴 Critical_\n```',
    'blocking',
  ],
  [RABBIT, INLINE, `**${createRabbitIcon('Critical')}** · **Data Integrity**\n\n**Rows vanish.**`, 'blocking'],
  [RABBIT, INLINE, `**${createRabbitIcon('Minor')}** · **Quick win**\n\n**Name the major version.**`, 'non_blocking'],
  [RABBIT, INLINE, '_⚠️ Potential issue_\n\n**The handle is never closed.**', 'unknown'],
  [RABBIT, INLINE, '_⚠️ Potential issue_ | _🟠 Major_\n\n**Close it.**\n\n✅ Addressed in commit 1a2b3c4', 'unknown'],
  [RABBIT, INLINE, '_⚠️ Potential issue_\n\n**Close it.**\n\n✅ Addressed in commit 1a2b3c4', 'non_blocking'],
  [
    RABBIT,
    REVIEW,
    '**Actionable comments posted: 2**\n\n<details><summary>📜 Review details</summary></details>',
    'not_a_review',
  ],
  [
    RABBIT,
    REVIEW,
    '<details>\n<summary>♻️ Duplicate comments (1)</summary>\n\n`3-9`: _⚠️ Potential issue_ | _🔴 Critical_\n\n**Still unescaped.**\n</details>',
    'blocking',
  ],
  [
    RABBIT,
    REVIEW,
    '**Actionable comments posted: 0**\n\n<details><summary>📜 Review details</summary></details>',
    'non_blocking',
  ],
  [
    RABBIT,
    TALK,
    `${createRabbitNotice('rate limited')}> [!WARNING]\n> ## Review limit reached\n\nNo actionable comments were generated.`,
    'unavailable',
  ],
  [RABBIT, TALK, `${createRabbitNotice('review paused')}> [!NOTE]\n> ## Reviews paused`, 'unavailable'],
  [
    RABBIT,
    TALK,
    `${createRabbitNotice('failure')}> [!CAUTION]\n> ## Review failed\n>\n> The head moved.`,
    'unavailable',
  ],
  [RABBIT, TALK, `${createRabbitNotice('review in progress')}\nNo actionable comments were generated.`, 'pending'],
  [
    RABBIT,
    TALK,
    `${rabbitSummary}## Walkthrough\n\n- Critical: alerts now page someone.\n- Adds a rate limit.`,
    'unknown',
  ],
  [GEMINI, INLINE, `${createGeminiBadge('high')}\n\nA low limit drops messages.`, 'blocking'],
  [
    GEMINI,
    INLINE,
    `${createGeminiBadge('security-high')} ${createGeminiBadge('medium')}\n\nThe path is not checked.`,
    'blocking',
  ],
  [
    GEMINI,
    INLINE,
    `${createGeminiBadge('security-medium')} ${createGeminiBadge('medium')}\n\nThe daily quota limit is logged.`,
    'non_blocking',
  ],
  [
    GEMINI,
    REVIEW,
    `## Code Review\n\n<details><summary>src/a.ts (4)</summary>\n\n${createGeminiBadge('critical')}\n\nNever awaited.</details>`,
    'blocking',
  ],
  [
    GEMINI,
    REVIEW,
    '## Code Review\n\nThis pull request adds a quota limit. I have no feedback to provide.',
    'non_blocking',
  ],
  [
    GEMINI,
    REVIEW,
    '## Code Review\n\nThis pull request retires the sunset banner. The new query can be injected.',
    'unknown',
  ],
  [GEMINI, TALK, '> [!NOTE]\n> Gemini is unable to generate a review for these file types.', 'unavailable'],
  [ACTIONS, INLINE, '🟠 The retry never backs off.', 'blocking'],
  [ACTIONS, INLINE, '🟢 A shorter name would do.', 'non_blocking'],
  [ACTIONS, INLINE, '[HIGH] Tokens reach the log.', 'blocking'],
  [ACTIONS, INLINE, '[MEDIUM] This must be hoisted out of the critical loop.', 'non_blocking'],
  [ACTIONS, TALK, "🤖 Hi @maintainer, I've received your request, and I'm working on it now!", 'pending'],
  [ACTIONS, TALK, "🤖 I'm sorry @maintainer, but I was unable to process your request.", 'unavailable'],
  [
    COPILOT,
    REVIEW,
    createOverview(
      '🟡 Changes recommended',
      createDetails('Open (2)', `- ${createCopilotBadge('Low')} A\n- ${createCopilotBadge('High')} B`),
    ),
    'blocking',
  ],
  [
    COPILOT,
    REVIEW,
    createOverview(
      '🔵 Needs a closer look',
      `**Findings:** None\n\n${createDetails('Resolved since last review (1)', createCopilotBadge('Low'))}${createDetails('Previously missed (1)', `<details><summary>${createCopilotBadge('High')} Race</summary></details>`)}`,
    ),
    'blocking',
  ],
  [COPILOT, REVIEW, createOverview('🟢 Approval recommended', '**0 open findings**'), 'non_blocking'],
  [
    COPILOT,
    REVIEW,
    createOverview('🔵 Needs a closer look', 'The rollback drops a table.\n\n**Findings:** None'),
    'unknown',
  ],
  [
    COPILOT,
    REVIEW,
    '## Pull request overview\n\nFixes a critical crash.\n\nCopilot reviewed 3 out of 3 changed files and generated no comments.',
    'non_blocking',
  ],
  [COPILOT, REVIEW, 'Copilot encountered an error and was unable to review this pull request.', 'unavailable'],
  [COPILOT, REVIEW, "Copilot wasn't able to review any files in this pull request.", 'unavailable'],
  ['Copilot', INLINE, 'The password is compared in plain text.', 'unknown'],
  [CLAUDE, INLINE, '🟡 Nit: this comment still calls the path critical.', 'non_blocking'],
  [CLAUDE, INLINE, '🔴 **Important:** no issues are returned after page one.', 'blocking'],
  [CLAUDE, TALK, 'Claude Code is working… <img src="https://example.invalid/spinner.gif" />', 'pending'],
  [
    CLAUDE,
    TALK,
    `${claudeDone}### Critical Issues\n\nNone found.\n\n### Suggestions\n\n- Add a test for the empty list.`,
    'non_blocking',
  ],
  [
    CLAUDE,
    TALK,
    `${claudeDone}- [x] Look for critical issues\n\nNo blocking issues found. Ready to merge.`,
    'non_blocking',
  ],
  [CLAUDE, TALK, `${claudeDone}#### 🔴 Must fix\n\n**1. The token is logged.**`, 'blocking'],
  [CLAUDE, TALK, `${claudeDone}### Security\n\nNo issues found.\n\n### Logic\n\nThe total ignores refunds.`, 'unknown'],
  [
    CLAUDE,
    TALK,
    `${claudeDone}### Bugs\n\n1. Refunds are paid twice.\n\n### Suggestions\n\n- Rename a test.`,
    'unknown',
  ],
  [CLAUDE, TALK, '## Code review\n\nNo issues found. Checked for bugs and CLAUDE.md compliance.', 'non_blocking'],
  [CLAUDE, TALK, '## Code review\n\nFound 1 issue:\n\n1. The cache is never cleared.', 'unknown'],
  [
    CLAUDE,
    REVIEW,
    '**No new blocking issues.**\n\n<!-- bughunter:open-items:v1 count=1\nr1001 normal 12 src/a.ts\n-->',
    'blocking',
  ],
  [CLAUDE, REVIEW, 'LGTM — a small, well tested change.', 'unknown'],
  [ACTIONS, TALK, '**Verdict:** 2 Critical, 1 Warnings, 0 Suggestions — Request changes', 'blocking'],
  [
    ACTIONS,
    TALK,
    '| Severity | Count |\n|---|---|\n| 🔴 Critical | 0 |\n| 🟠 High | 0 |\n| 🟡 Medium | 2 |',
    'non_blocking',
  ],
  [ACTIONS, TALK, '| Severity | Count |\n|---|---|\n| Critical | 0 |\n| High | 1 |', 'blocking'],
  [CODEX, INLINE, `${createCodexBadge('P1')} Keep usage limits per tenant**`, 'blocking'],
  [CODEX, INLINE, `${createCodexBadge('P3')} Drop the unused import**`, 'non_blocking'],
  [
    CODEX,
    REVIEW,
    `### 💡 Codex Review\n\nhttps://example.invalid/blob/a.ts#L3\n${createCodexBadge('P1')} Await the write**`,
    'blocking',
  ],
  [CODEX, TALK, createCodexSummary('', '🔄 **Running** since noon'), 'pending'],
  [CODEX, TALK, createCodexSummary('', '✅ **Completed**'), 'not_a_review'],
  [
    CODEX,
    TALK,
    createCodexSummary(
      '<!-- codex-review-state:v1 {"code_review":{"has_unresolved_findings":false,"status":"completed"}} -->',
      '✅ **Completed**',
    ),
    'non_blocking',
  ],
  [CODEX, TALK, createCodexSummary('', '⚠️ **Failed**'), 'unavailable'],
  [CODEX, TALK, 'To use Codex here, [create an environment for this repo](https://example.invalid).', 'unavailable'],
  [QODO, INLINE, `${createQodoBadge('Action required')}1\\. Stock goes negative <code>🐞 Bug</code>`, 'blocking'],
  [
    QODO,
    TALK,
    qodoReview +
      createQodoBadge('Action required') +
      createQodoItem('1.  <s>Old</s> <code>✓ Resolved</code>') +
      createQodoItem('2.  New'),
    'blocking',
  ],
  [
    QODO,
    TALK,
    qodoReview +
      createQodoBadge('Action required') +
      createQodoItem('1.  <s>Old</s> <code>✗ Dismissed</code>') +
      createQodoBadge('Remediation recommended') +
      createQodoItem('2.  Slow'),
    'non_blocking',
  ],
  [QODO, TALK, `${qodoReview}<code>🐞 Bugs (0)</code> <code>📘 Rule violations (0)</code>`, 'non_blocking'],
  [QODO, TALK, `${qodoReview}<code>🐞 Bugs (0)</code> <code>📘 Rule violations (2)</code>`, 'unknown'],
  [QODO, TALK, `${qodoReview}<h3>Looking for bugs?</h3>\nCheck back in a few minutes.`, 'pending'],
  [QODO, TALK, '<h3>PR Summary by Qodo</h3>\n\nRepairs a critical fault.', 'not_a_review'],
  [ACTIONS, TALK, createSuggestionTable('High'), 'blocking'],
  [ACTIONS, TALK, createSuggestionTable('Low'), 'non_blocking'],
  [ACTIONS, TALK, '## PR Code Suggestions ✨\n\nNo code suggestions found for the PR.', 'non_blocking'],
  [
    ACTIONS,
    TALK,
    '## PR Reviewer Guide 🔍\n\n<td>🔒&nbsp;<strong>Security concerns</strong><br>SQL injection</td><td><strong>No major issues detected</strong></td>',
    'blocking',
  ],
  [ACTIONS, TALK, 'Preparing review...', 'pending'],
  [ACTIONS, TALK, 'Failed to generate code suggestions for PR', 'unavailable'],
  [CURSOR, INLINE, '### High scores are not saved\n\n**Medium Severity**\n\n<!-- BUGBOT_BUG_ID: 1 -->', 'non_blocking'],
  [CURSOR, INLINE, '### Bug: the lock is skipped\n\n<!-- **High Severity** -->\n\nTwo writers race.', 'blocking'],
  [
    CURSOR,
    REVIEW,
    '<!-- BUGBOT_REVIEW -->\nCursor Bugbot has reviewed your changes and found 1 potential issue.',
    'not_a_review',
  ],
  [
    CURSOR,
    REVIEW,
    '<!-- BUGBOT_REVIEW -->\nBugbot found no new issues.\n\nThere are 2 total unresolved issues.',
    'non_blocking',
  ],
  [CURSOR, TALK, '<!-- BUGBOT_TOO_LARGE_TO_REVIEW -->\nToo many lines.', 'unavailable'],
  [GREPTILE, INLINE, `<a href="#">${createGreptileBadge('P0')}</a> **Anyone can delete a user**`, 'blocking'],
  [GREPTILE, TALK, `${createGreptileSummary(5)}**[Critical risk]** A migration.\n\nSafe to merge.`, 'non_blocking'],
  [GREPTILE, TALK, `${createGreptileSummary(4)}1. ${createGreptileBadge('P2')}&nbsp;**Unused option**`, 'non_blocking'],
  [
    GREPTILE,
    TALK,
    `${createGreptileSummary(5)}<h3>Comments Outside Diff</h3>\n\n- ${createGreptileBadge('P1')}&nbsp;**Stale caller**`,
    'blocking',
  ],
  [GREPTILE, TALK, `${createGreptileSummary(1)}This would take the service down.`, 'unknown'],
  [OTHER, TALK, '1. **[Critical]** `save()` drops the last row.', 'blocking'],
  [OTHER, TALK, 'src/pay.ts:40 [critical] the card is charged twice', 'blocking'],
  [OTHER, TALK, '\\[Critical\\] None of the inputs are validated.', 'blocking'],
  [OTHER, TALK, '［Critical］パスワードが平文で保存されます。', 'blocking'],
  [OTHER, TALK, '`[Critical]` The export overwrites its source.', 'blocking'],
  [OTHER, TALK, '> [!CAUTION]\n> [Critical] The backup is empty.', 'blocking'],
  [OTHER, TALK, 'LGTM overall.\n\n```\nunclosed\n[Critical] The key is committed.', 'blocking'],
  [OTHER, TALK, 'The [Critical] finding is still not fixed.', 'blocking'],
  [OTHER, TALK, '[Critical] No error is raised when the disk is full.', 'blocking'],
  [OTHER, TALK, '[Critical] 0 rows are copied when the table is large.', 'blocking'],
  [OTHER, TALK, 'I found no [Critical] issues.', 'non_blocking'],
  [OTHER, TALK, '## [Critical]\n\nNone.\n\n## [Minor]\n\n- A typo.', 'non_blocking'],
  [OTHER, TALK, '[Critical] な問題はありません。', 'non_blocking'],
  [OTHER, TALK, '[Critical] issues: 0', 'non_blocking'],
  [OTHER, TALK, 'The log shows:\n\n```\n[Critical] disk full\n```\n\nLGTM', 'unknown'],
  [OTHER, TALK, '<!-- [Critical] is the keyword -->\nLooks good to me.', 'non_blocking'],
  [OTHER, INLINE, 'nit: a trailing space.', 'non_blocking'],
  [OTHER, TALK, 'The earlier [Critical] finding is fixed. LGTM.', 'unknown'],
  [OTHER, TALK, '> [Critical] The export overwrites its source.\n\nThis happens on the new commit too.', 'unknown'],
  [OTHER, TALK, 'No issues in the parser.\n\nThe writer truncates large files.', 'unknown'],
  [OTHER, TALK, 'Looks good, but anyone can read the admin page.', 'unknown'],
  [OTHER, TALK, 'Not ready to merge.', 'unknown'],
  [OTHER, TALK, 'No comments are saved when the form is submitted twice.', 'unknown'],
  [OTHER, INLINE, 'The signature is checked, but it is optional, so anyone can call this.', 'unknown'],
  [OTHER, TALK, 'The review failed: see the log.', 'unavailable'],
  [OTHER, REVIEW, '', 'non_blocking', 'APPROVED'],
  [OTHER, REVIEW, '[Critical] The index is dropped.', 'blocking', 'APPROVED'],
  [OTHER, REVIEW, 'LGTM', 'blocking', 'CHANGES_REQUESTED'],
  [OTHER, REVIEW, '[Critical] The index is dropped.', 'not_a_review', 'DISMISSED'],
  [OTHER, REVIEW, '', 'not_a_review', 'COMMENTED'],

  // Looser wording.
  [RABBIT, INLINE, '_🧹 Nitpick (assertive)_\n\n**Inline this constant.**', 'non_blocking'],
  [RABBIT, INLINE, '_⚠️ Potential issue_ | _🟠 Major_\n\n**权限检查被跳过。**', 'blocking'],
  [
    RABBIT,
    REVIEW,
    `<details>\n<summary>${createRabbitIcon('Major')} · Outside diff (1)</summary>\n\nA caller breaks.</details>`,
    'blocking',
  ],
  [
    RABBIT,
    TALK,
    `${createRabbitNotice('rate limited')}\n> [!WARNING]\n> The hourly allowance is spent.`,
    'unavailable',
  ],
  [
    RABBIT,
    TALK,
    '<!-- This is an auto-generated reply by CodeRabbit -->\n<details><summary>✅ Actions performed</summary>\n\nComments resolved.\n</details>',
    'not_a_review',
  ],
  [
    GEMINI,
    INLINE,
    '![security-critical](https://www.gstatic.com/codereviewagent/security-critical.svg)\n\nA shell injection.',
    'blocking',
  ],
  [GEMINI, TALK, '> [!WARNING]\n> Gemini encountered an error creating the review. Try again.', 'unavailable'],
  [GEMINI, TALK, '## Summary of Changes\n\nThis adds a daily quota limit.', 'not_a_review'],
  [
    GEMINI,
    REVIEW,
    '## Code Review\n\nThe cache is now bounded. There are no review comments, and I have no further feedback.',
    'non_blocking',
  ],
  [
    COPILOT,
    REVIEW,
    createOverview('🟡 Changes recommended', `**Findings:** 1 ${createCopilotBadge('High')}`),
    'blocking',
  ],
  [COPILOT, REVIEW, 'Copilot looked at 4 of 4 files and generated no new comments.', 'non_blocking'],
  [COPILOT, REVIEW, 'The requester has no quota left, so Copilot was unable to review.', 'unavailable'],
  [COPILOT, REVIEW, 'Something went wrong and this pull request could not be reviewed by Copilot.', 'unavailable'],
  [
    CLAUDE,
    INLINE,
    '🟡 (optional) The helper could be private.\n\n<details>\n<summary>Extended reasoning...</summary>\n\n🔴 was considered.\n</details>',
    'non_blocking',
  ],
  [
    CLAUDE,
    TALK,
    '### Reviewing the change <img src="https://github.com/user-attachments/assets/spinner" width="14px" height="14px" />\n\n- [x] Read the diff\n- [ ] Look for critical issues',
    'pending',
  ],
  [CLAUDE, TALK, `${claudeDone}### Critical Issues\n\nNone.\n\nThe change is sound and well tested.`, 'unknown'],
  [
    CLAUDE,
    TALK,
    `${claudeDone}**Critical issues:** none that I could find.\n\n**Minor:** a stale comment.`,
    'non_blocking',
  ],
  [CLAUDE, TALK, `${claudeDone}### 1. The session never expires (High)\n\nThe timestamp is ignored.`, 'blocking'],
  [CLAUDE, TALK, `${claudeDone}**BLOCKING — the lock is never released**`, 'blocking'],
  [CLAUDE, TALK, `${claudeDone}### Review: ✅ LGTM\n\nI traced both branches and they hold.`, 'unknown'],
  [CLAUDE, TALK, `${claudeDone}No critical issues were found in this pass.`, 'non_blocking'],
  [CLAUDE, REVIEW, '**Code review found no issues**\n\nNothing stood out.\n\n<!-- bhrv:00 -->', 'non_blocking'],
  [ACTIONS, TALK, '## Code review\n\n**Verdict:** 1 Critical, 0 Warnings, 0 Suggestions — Approve', 'blocking'],
  [
    ACTIONS,
    REVIEW,
    '## 📋 Review Summary\n\nA small change.\n\n## 🔍 General Feedback\n\n- No issues found.',
    'unknown',
  ],
  [ACTIONS, INLINE, '🔴 Critical: the query is built by concatenation.', 'blocking'],
  [ACTIONS, INLINE, '**Suggestion:** Guard against an empty list. [possible issue, importance: 9]', 'blocking'],
  [CODEX, TALK, 'Codex Review: No major issues turned up.\n\n**Reviewed commit:** `1a2b3c4d5e`', 'non_blocking'],
  [CODEX, TALK, createCodexSummary('', '⏳ **Running**'), 'pending'],
  [CODEX, TALK, 'Codex Review: Something went wrong. Try again later.', 'unavailable'],
  [
    QODO,
    TALK,
    `${qodoReview}${createQodoBadge('Action required')}_This group has no open findings_\n\n${createQodoBadge('Remediation recommended')}${createQodoItem('1.  Slow query')}`,
    'non_blocking',
  ],
  [QODO, TALK, `${qodoReview}A review agent is working through this pull request.`, 'pending'],
  [QODO, INLINE, `${createQodoBadge('Informational')}3\\. A test repeats itself`, 'non_blocking'],
  [CURSOR, INLINE, '### The label is cut off\n\n**Low Severity**\n\nA High Severity tag does not fit.', 'non_blocking'],
  [CURSOR, REVIEW, '<!-- BUGBOT_REVIEW -->\n✅ No bugs turned up in this commit.', 'non_blocking'],
  [CURSOR, TALK, 'The free Bugbot reviews for this month are used up.', 'unavailable'],
  [GREPTILE, REVIEW, '<sub>3 files reviewed, no comments</sub>', 'non_blocking'],
  [GREPTILE, TALK, `${createGreptileSummary(4)}**[Low impact]** Only docs change.\n\nSafe to merge.`, 'non_blocking'],
  [OTHER, TALK, '- [Minor] A typo\n- [Critical] The token never expires', 'blocking'],
  [OTHER, TALK, 'Summary: one [Critical] problem, the cache key omits the tenant.', 'blocking'],
  [OTHER, TALK, 'Line 9 [Critical] throws if the list is empty.', 'blocking'],
  [OTHER, TALK, '[Critical] Nothing stops a guest from deleting posts.', 'blocking'],
  [OTHER, TALK, '[Critical] None, null and empty strings all crash the parser.', 'blocking'],
  [OTHER, TALK, '[Critical] 无法处理空列表。', 'blocking'],
  [OTHER, TALK, '[Critical] 問題なしと表示されますが、保存されていません。', 'blocking'],
  [OTHER, TALK, 'There are no [Critical] findings this time. Two names could be clearer.', 'unknown'],
  [OTHER, TALK, 'Nothing here rises to [Critical].', 'unknown'],
  [OTHER, TALK, '0 [Critical] findings, 2 [Minor].', 'unknown'],
  [OTHER, TALK, '[Critical]に該当する指摘はありません。', 'non_blocking'],
  [OTHER, TALK, '今回の変更に [Critical] の指摘はありませんでした。', 'non_blocking'],
  [OTHER, TALK, '~~[Critical] The export overwrites its source.~~ Fixed in the last commit.', 'unknown'],
  [OTHER, TALK, '[Minor] The critical section could be shorter.', 'non_blocking'],
  [OTHER, INLINE, 'Consider a shorter name here; not blocking.', 'unknown'],
  [OTHER, REVIEW, 'Nice work, thanks.', 'non_blocking', 'APPROVED'],
  [OTHER, TALK, 'No [Critical] issues, but the writer truncates large files.', 'unknown'],
  [OTHER, TALK, 'No [Critical] issues in the parser.\n\nThe writer truncates large files.', 'unknown'],
  [OTHER, TALK, 'I would call this [Critical] if the page were public.', 'unknown'],
  [OTHER, TALK, 'The nightly review job cannot run with this setting.', 'unknown'],
  [OTHER, REVIEW, 'Approving, but the token is logged.', 'unknown', 'APPROVED'],
  [RABBIT, TALK, `${rabbitSummary}\nThis pass produced no actionable comments.\n\n## Walkthrough`, 'non_blocking'],
  [GEMINI, TALK, '> [!NOTE]\n> Gemini has skipped this review because every file is ignored.', 'unavailable'],
  [COPILOT, REVIEW, 'Copilot hit an error, so no review was made.', 'unavailable'],
  [CODEX, TALK, 'Codex could not finish this review.', 'unavailable'],
  [QODO, TALK, `${qodoReview}Findings will appear here in a few minutes.`, 'pending'],
  [OTHER, TALK, 'Everything looks fine.', 'non_blocking'],
  [OTHER, TALK, '| a.ts | [Critical] | Overflow |', 'blocking'],
];
