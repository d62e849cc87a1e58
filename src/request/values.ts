import { autonomySchema, executionStyleSchema, maxIterationsSchema, projectRootSchema } from '../domain/config.js';
import { InputError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { TASK_TYPES, type TaskType } from '../domain/request.js';
import { parseListItems, splitLeadingCode } from '../text/markdown.js';
import { truncateChars } from '../text/truncate.js';
import { buildAliasMap, normalizeLabel } from './field-names.js';

/** The parser of one setting. `read` returns undefined for an invalid value. */
export type ValueParser<T> = { expected: string; read: (value: string) => T | undefined };

export function createInvalidValueError(label: string, value: string, expected: string): InputError {
  const shown = truncateChars(value, 80);
  return new InputError(t`What should ${label} be? The request says ${JSON.stringify(shown)}; write ${expected}.`);
}

const CHECKED_BOX = /^[ \t]*[-*+] \[x\] (.*)$/gim;
const UNCHECKED_BOX = /^[ \t]*[-*+] \[ \] /m;

/** The answers in a section that holds one value: its first line, or each checked box. */
export function extractAnswers(body: string): string[] {
  const checkedItems = [...body.matchAll(CHECKED_BOX)].map(([, answer = '']) => answer);
  const answers = checkedItems.length > 0 || UNCHECKED_BOX.test(body) ? checkedItems : parseListItems(body).slice(0, 1);
  return answers.map((answer) => splitLeadingCode(answer)?.code ?? answer.replace(/^(\*\*|["'])(.+)\1$/, '$2').trim());
}

function createEnumParser<T extends string>(expected: string, words: Record<T, string>): ValueParser<T> {
  const aliases = buildAliasMap(words);
  // An issue form's option often has a description after a dash or a colon.
  return { expected, read: (value) => aliases.get(normalizeLabel(value.split(/\s[-–—#]\s|[:：,]/)[0] ?? '')) };
}

export const TASK_TYPE: ValueParser<TaskType> = createEnumParser(t`one of ${TASK_TYPES.join(', ')}`, {
  feature: 'feature, feat, new feature, feature request, enhancement, 機能, 新機能, 機能追加, 功能, 新功能, 特性',
  bugfix:
    'bugfix, bug, fix, bug report, バグ, バグ修正, 不具合, 不具合修正, 修复, 缺陷, 缺陷修复, bug 修复, 修复 bug, 修復',
  refactor: 'refactor, refactoring, リファクタ, リファクタリング, 重构, 重構',
  skill_creation: 'skill creation, create skill, new skill, スキル作成, 技能创建, 创建技能',
  skill_optimize:
    'skill optimize, skill optimise, skill optimization, skill optimisation, スキル最適化, 技能优化, 优化技能',
});

export const AUTONOMY = createEnumParser(t`one of ${autonomySchema.options.join(', ')}`, {
  strict: 'strict, 厳格, 严格, 嚴格',
  standard: 'standard, 標準, 标准',
  autonomous: 'autonomous, 自律, 自主',
});

export const EXECUTION_STYLE = createEnumParser(executionStyleSchema.options.join(' or '), {
  structured: 'structured, 構造化, 结构化',
  ai_autonomous: 'ai autonomous, ai 自律, ai 自主',
});

const LANGUAGES = `typescript javascript python go rust java kotlin scala groovy clojure c c++ c# f# ruby php swift dart
  elixir erlang haskell ocaml lua perl r julia zig nim shell sql html css markdown other`.split(/\s+/);
const LANGUAGE_ALIASES = buildAliasMap({
  typescript: 'ts, tsx',
  javascript: 'js, jsx, node, node.js',
  python: 'py',
  go: 'golang',
  rust: 'rs',
  shell: 'bash, sh',
});

export const LANGUAGE: ValueParser<string> = {
  expected: t`a programming language, such as typescript, javascript, python, go, rust or java`,
  read(value) {
    const first =
      value
        .normalize('NFKC')
        .toLowerCase()
        .split(/[,/(、]|\sv?\d/)[0] ?? '';
    const word = first.replace(/[^a-z+#]/g, '');
    return LANGUAGES.includes(word) ? word : LANGUAGE_ALIASES.get(word);
  },
};

const NUMBER =
  /^(?:>=?|≥|at least|min(?:imum)?)?\s*(\d*[.,]?\d+)\s*(%|percent)?\s*(?:\+|以上|or more|回|次|(?:of )?(?:lines?|statements?|coverage)(?: coverage)?|\(.*\)|#.*)?[.。]?$/i;

function parseNumber(value: string): { number: number; percent: boolean } | undefined {
  const [, digits, unit] = NUMBER.exec(value.slice(0, 200).normalize('NFKC')) ?? [];
  return digits ? { number: Number(digits.replace(',', '.')), percent: unit !== undefined } : undefined;
}

const convertPercentToRatio = (number: number): number => Number((number / 100).toPrecision(12));

export const COVERAGE: ValueParser<number> = {
  expected: t`a share from 0 to 1 or a percentage, such as 0.8 or 80%`,
  read(value) {
    const read = parseNumber(value);
    if (!read || read.number > 100) return undefined;
    if (read.percent || read.number >= 10) return convertPercentToRatio(read.number);
    // A bare 1.5 is more likely a typo than a target of 1.5%.
    return read.number <= 1 ? read.number : undefined;
  },
};

export const WEIGHT: ValueParser<number> = {
  expected: t`a number that is not negative, such as 0.4 or 40%`,
  read(value) {
    const read = parseNumber(value);
    return read?.percent ? convertPercentToRatio(read.number) : read?.number;
  },
};

export const MAX_ITERATIONS: ValueParser<number> = {
  expected: t`a whole number from 1 to 10`,
  read: (value) => maxIterationsSchema.safeParse(parseNumber(value)?.number).data,
};

export const PATH: ValueParser<string> = {
  expected: t`a relative path inside the repository, such as packages/api`,
  read(value) {
    const path = projectRootSchema.safeParse(value).data;
    const parts = path?.split(/[/\\]/).filter((part) => part !== '' && part !== '.');
    return parts && (parts.join('/') || '.');
  },
};
