export function combinePatterns(flags: string, ...patterns: (RegExp | string)[]): RegExp {
  return new RegExp(
    patterns.map((pattern) => (typeof pattern === 'string' ? pattern : pattern.source)).join('|'),
    flags,
  );
}

const FINDINGS = '(?:issues?|problems?|findings?|bugs?|concerns?|blockers?|comments?|items?)';
const GRADE = '(?:(?:new|other|further|remaining|actionable|blocking|critical|major|high|severity|or)[ -]){0,4}';

/** Each matches a whole clause. A comment is an approval only if all its clauses match. */
export const APPROVAL = combinePatterns(
  'iu',
  `^(?:(?:I |there (?:are|were) |this review contains )?(?:found |saw |have )?(?:no|zero)|I (?:reviewed this (?:PR )?and )?(?:did not|didn['’]t) find any) ${GRADE}${FINDINGS}(?: (?:were )?(?:found|identified|detected|remain))?(?: in this (?:pr|pull request|change|pass)| this time)?$`,
  /^(?:lgtm|approved?|all good|(?:everything |this |it )?looks (?:good|fine)(?: to me)?|(?:ready|safe|good) to merge|nothing (?:blocking|critical)|(?:nice|good|great) work)$/,
  /^(?:(?:本次)?(?:未发现|没有发现|没有) ?(?:任何|严重|阻塞|级别|的|critical| )*问题|可以合并)$/,
  /^(?:今回の変更に ?)?(?:critical|重大)? ?(?:[なの]|に該当する)?(?:問題|指摘)(?:事項|点)?は?(?:特に)?(?:ありません|見つかりません|なし)(?:でした)?$/,
);

/** A clause that says nothing about the change: a title, a table header, or the commit that was read. */
export const BOILERPLATE = combinePatterns(
  'i',
  /^(?:(?:AI |code |PR )?review(?: summary| results?)?|summary|verdict|findings|severity|count|thanks|comment|PR #\d+)$/,
  /^(?:review(?:ed)?(?: of| for)?(?: commit)?|commit)?(?: ?(?:code|[\da-f]{7,40}))?$/,
  /^checked for bugs and CLAUDE\.md compliance$/,
);

/** Sends a comment that labels its own findings as minor to the model. */
export const SEVERE_WORD =
  /\b(?:(?<!non-)(?:critical|block(?:ers?|ing))|high|major|severe|serious|urgent|must|p[01])\b|严重|必须|重大|致命/iu;

/** Like `SEVERE_WORD`, for a comment with severity markup, in which "the critical path" rates nothing. */
export const SEVERE_RATING =
  /\b(?:critical|high|major|severe)(?:$|\W{1,3}(?:bug|issue|problem|flaw|risk|security|severity|priority|vulnerab))(?<!(?:calls [\w ]+|not )critical)|\b(?:blocker|p[01]|must (?:be )?fix)/imu;

/** Sends a summary to the model, whatever its markup says: it withholds the merge, or its author saw no diff. */
export const OBJECTION = combinePatterns(
  'i',
  /(?:\b(?:not|cannot|never|before|until|unsafe|against|block\w*|wait|delay|premature|prior to)|n['’]t)\b[^.\n]{0,40}\b(?:merg(?:e|ed|ing|eable)|ship(?:ped|ping)?|land(?:ed|ing)?|go in)\b/,
  /\b(?:merge|ship)\w*\b[^.\n]{0,30}\b(?:once|after|until|unless|only|provided|should wait|would)\b|\bhold (?:off|this|the)\b/,
  /\b(?:must|needs? to) be (?:fixed|addressed|resolved)|\brequest(?:ing)? changes\b|\bmerge risk\W{1,9}(?:high|critical)/,
  /(?:not|n['’]t|unable to|failed to) (?:able to )?(?:read|access|fetch|see|load|open) (?:the|this|any) (?:diff|changes|files|code|pull request|pr)\b/,
);
