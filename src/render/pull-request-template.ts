import { getEvidence, isHeadChecked } from '../domain/evidence.js';
import type { TaskType } from '../domain/request.js';
import type { WorkState } from '../domain/work-state.js';
import { escapeMentions, escapeTriggers } from '../text/sanitize.js';

interface TemplateValues {
  work: WorkState;
  taskType: TaskType | null;
  /** Markdown for the sections with these subjects. */
  sections: Record<SectionKind, string>;
  /** The current description. A box that no evidence decides keeps the tick that a user gave it there. */
  currentBody: string;
}

type SectionKind = 'tests' | 'issue' | 'summary';
type Fact = keyof ReturnType<typeof collectFacts>;

const HTML_COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const HEADING = /^ {0,3}(?:#{1,6} +(.+)|\*\*([^*]+)\*\*:?)\s*$/;
const CHECKBOX = /^([\s>]*(?:[-*+]|\d+[.)])[ \t]+)\[([ xX])\](?!\()[ \t]*(.+)$/;
const FENCE = /^\s*(?:`{3,}|~{3,})/;
/** GitLab would execute a quick action with the agent's permissions. */
const QUICK_ACTION = /^\s*\/[a-z_]+(?:\s|$)/i;

/** The first match names a heading's subject. A heading that qualifies the word, such as "Known issues", has none. */
const SECTION_PATTERNS: [SectionKind | null, RegExp][] = [
  [null, /checklist|type|kind|breaking|screenshot|changelog|release note|チェック|種類|清单|类型/i],
  [null, /\b(?:not|current|old|previous)\b|user.facing|しない|していない|影響|影响/i],
  ['tests', /\btest|verif|validat|テスト|動作確認|测试/i],
  ['issue', /(?:^\W*|(?:related|linked|associated|relevant|which|what|github|to|the) )(?:issue|ticket)|関連|关联/i],
  ['summary', /summary|descri|overview|purpose|概要|変更|説明|描述|变更|说明/i],
  [
    'summary',
    /^\W*(?:(?:proposed|key|main|list of) )?changes?\b|^\W*what\W*$|\bwhat\b.*\b(?:do|does|changed?|new|why)\b/i,
  ],
];

/** Each pattern matches a whole label, so a box that claims anything more is not ticked. */
const FACT_PATTERNS: [Fact, RegExp][] = [
  ['isBugfix', /^(?:bug ?fix(?:es)?|fix|バグ修正|不具合修正|(?:bug ?|错误|缺陷)修复)$/],
  ['isFeature', /^(?:(?:new )?feat(?:ure)?|新機能|機能追加|新功能)$/],
  ['isRefactor', /^(?:(?:code )?refactor(?:ing)?|リファクタリング|重构)$/],
  [
    'addsTests',
    /^(?:added(?:(?: or |\/)updated)? (?:new )?(?:unit )?tests?|(?:new |unit )?tests? (?:(?:are|were|have been) )?(?:added|included)(?:(?: or |\/)updated)?)(?: (?:for|to cover|that cover) (?:my|the|this|these) changes?)?$|^テストを追加(?:した|しました)?$|^已?添加了?测试$/,
  ],
  ['provesChange', /^added tests that prove my fix is effective or that my feature works$/],
  [
    'passesTests',
    /^(?:all )?(?:(?:new and )?existing )?(?:unit )?(?:tests|test suite) (?:are )?pass(?:es|ed|ing)?(?: locally)?(?: with my changes)?$|^ran (?:the )?tests(?: locally)?$|^テストが(?:すべて|全て)?通る(?:ことを確認した)?$|^(?:所有)?测试已?通过$/,
  ],
  ['passesLint', /^(?:lint(?:er|ing)? pass(?:es|ed)?(?: locally)?|ran (?:the )?lint(?:er)?)$/],
  [
    'changesDocs',
    /^(?:(?:docs|documentation) (?:(?:is|was|has been) )?updated|updated (?:the )?(?:docs|documentation)|made corresponding changes to the documentation|ドキュメントを更新(?:した|しました)?|已?更新了?文档)$/,
  ],
  [
    'changesChangelog',
    /^(?:changelog(?:\.md)? (?:entry )?(?:updated|added)|updated (?:the )?changelog(?:\.md)?|added a (?:changelog entry|changeset))$/,
  ],
];

/** Fills the sections that it recognizes and ticks the boxes that evidence supports. Other text stays as it is. */
export function fillTemplate(template: string, values: TemplateValues): { text: string; hasSummary: boolean } {
  const facts = collectFacts(values);
  const userTicks = new Set(
    values.currentBody.split(/\r?\n/).flatMap((line) => {
      const [, , mark = ' ', label] = CHECKBOX.exec(line) ?? [];
      return mark === ' ' ? [] : label;
    }),
  );
  const filledKinds = new Set<SectionKind>();
  const output: string[] = [];
  let isInFence = false;
  for (const line of escapeMentions(escapeTriggers(template.replace(HTML_COMMENT, ''))).split(/\r?\n/)) {
    if (FENCE.test(line)) isInFence = !isInFence;
    if (QUICK_ACTION.test(line)) continue;
    const [, bullet, , label] = (!isInFence && CHECKBOX.exec(line)) || [];
    if (label) {
      const fact = FACT_PATTERNS.find(([, pattern]) => pattern.test(normalizeLabel(label)))?.[0];
      output.push(`${bullet}[${(fact ? facts[fact] : userTicks.has(label)) ? 'x' : ' '}] ${label}`);
      continue;
    }
    output.push(line);
    const title = !isInFence && HEADING.exec(line)?.slice(1).join('');
    const kind = title && SECTION_PATTERNS.find(([, pattern]) => pattern.test(title))?.[0];
    if (!kind || filledKinds.has(kind)) continue;
    filledKinds.add(kind);
    output.push('', values.sections[kind], '');
  }
  if (isInFence) output.push('```');
  return {
    text: output
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
    hasSummary: filledKinds.has('summary'),
  };
}

function collectFacts({ work, taskType }: TemplateValues) {
  const evidence = getEvidence(work);
  const hasGatePassed = (name: string): boolean => {
    const statuses = (evidence?.gates ?? []).filter((gate) => gate.name === name).map(({ status }) => status);
    return statuses.length > 0 && statuses.every((status) => status === 'passed');
  };
  const tests = evidence?.tests;
  const isChecked = isHeadChecked(work, evidence?.commit ?? '');
  return {
    isBugfix: taskType === 'bugfix',
    isFeature: taskType === 'feature',
    isRefactor: taskType === 'refactor',
    addsTests: Boolean(tests?.added.count),
    provesChange: Boolean(tests?.added.count && tests.failBeforePassAfter.count),
    passesTests: hasGatePassed('test') && Boolean(tests?.counts?.passed) && !tests?.neverRan.count,
    passesLint: hasGatePassed('lint'),
    changesDocs: isChecked && work.headFacts.changesDocs,
    changesChangelog: isChecked && work.headFacts.changesChangelog,
  };
}

/** Removes markup, emoji, a leading "I have" and a parenthesis that claims nothing more. */
function normalizeLabel(label: string): string {
  return label
    .slice(0, 300)
    .toLowerCase()
    .replace(/[*_`]|\p{Extended_Pictographic}|\ufe0f/gu, '')
    .replace(
      /\((?:(?:non-breaking )?change (?:which|that) [^()]*|(?:if|where|when) (?:applicable|needed|necessary|appropriate))\)/,
      '',
    )
    .replace(/[.。]\s*$/, '')
    .trim()
    .replace(/^i(?: have|'ve)? /, '');
}
