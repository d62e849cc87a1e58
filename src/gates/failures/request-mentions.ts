import { posix } from 'node:path';
import type { GateResult } from '../../domain/gate-report.js';
import type { TaskRequest } from '../../domain/request.js';
import { containsWords } from '../discovery/project.js';
import type { ParsedFailure } from './parse.js';

const FAILURE_KEYWORDS = /\b(?:fail\w*|pass\w*|fix\w*|broken|red|green|errors?)\b|失敗|失败|修正|修复|通过|通る/;
const FILE = /[\w./-]{1,200}\.[a-z]{1,4}\b/;
const RULE_CODE = /\b[A-Z]{1,4}\d{3,4}\b|[\w@/]+(?:-\w+)+(?=\]?$)/;
/** An identifier in a request: in backticks, or followed by a parenthesis. */
const CODE_NAME = /`(\w{3,60})(?:\([^`\n]{0,80})?`|\b(\w{3,60})\(/g;
const GENERIC_NAME = /^(?:tests?|true|false|null|none|error|assert|expect|equal|src|lib|node|main|spec)$/;

const GATE_WORDS: Partial<Record<GateResult['name'], string>> = {
  build: 'build|compil\\w+|ビルド|构建',
  lint: 'lint\\w*|eslint|ruff|clippy',
  typecheck: 'type[ -]?(?:check\\w*|errors?)|tsc|mypy|型エラー|类型错误',
  test: 'tests?|specs?|pytest|テスト|测试',
  e2e: 'e2e|end-to-end',
};

/** Whether `request` refers to a check by its rule code, or to a test by its title, file or subject. */
export function mentionsFailure(request: TaskRequest, { kind, name }: Pick<ParsedFailure, 'kind' | 'name'>): boolean {
  const scopeEntries = [...request.forbidden_changes, ...request.allowed_changes];
  const lines = request.text
    .split('\n')
    .filter(
      (line) =>
        !scopeEntries.some(
          (entry) =>
            line
              .replaceAll('`', '')
              .trim()
              .replace(/^[-*+] /, '') === entry,
        ),
    )
    .map((line) => line.toLowerCase());
  const containsPhrase = (words: string | undefined, searchLines = lines): boolean =>
    !!words && containsWords(searchLines.join('\n').replaceAll(':', ' '), words.toLowerCase().replaceAll(':', ' '));
  const failureLines = lines.filter((line) => FAILURE_KEYWORDS.test(line));
  if (kind === 'check') return containsPhrase(RULE_CODE.exec(name)?.[0]);

  const file = posix.basename(FILE.exec(name)?.[0] ?? '');
  const title =
    name
      .replace(/\[.*\]$| \(.*\)$/, '')
      .split(/ [>›] |::/)
      .at(-1) ?? name;
  const titles = /^\S+$/.test(title) ? [title, title.split('/')[0], title.split('.').at(-1)] : [title];
  const isDistinct = /[\s_]|[a-z][A-Z]/.test(title);
  const words = ` ${splitWords(name)} `;
  const codeNames = [...request.text.matchAll(CODE_NAME)].map((match) => splitWords(match[1] ?? match[2] ?? ''));
  return (
    titles.some(
      (candidate) =>
        candidate !== undefined && candidate.length > 2 && containsPhrase(candidate, isDistinct ? lines : failureLines),
    ) ||
    containsPhrase(file, failureLines) ||
    codeNames.some(
      (candidate) =>
        !GENERIC_NAME.test(candidate) && (words.includes(` ${candidate} `) || words.includes(` ${candidate}s `)),
    )
  );
}

/** Whether the goal of `request` is to fix `gate`, as in "fix the failing tests". */
export function mentionsGate(request: TaskRequest, gate: GateResult['name']): boolean {
  const words = GATE_WORDS[gate];
  if (!words) return false;
  const gatePattern = `(?<![a-z])(?:${words})(?![a-z])`;
  const phrases = [
    `\\b(?:fix|repair|mend|resolve) (?:(?:the|all|a|our|failing|broken|red|unit|existing) ){0,4}${gatePattern}`,
    `\\b(?:make|get) (?!sure )[^.\\n]{0,30}${gatePattern}[^.\\n]{0,12} (?:pass|green)`,
    `${gatePattern}\`? (?:(?:is|are|suite|currently|now|still) ){0,3}(?:fail|broken|red\\b)`,
    `${gatePattern}[がはを]?(?:失敗|失败|落ち|修正|直)|修复.{0,6}${gatePattern}`,
  ];
  return new RegExp(phrases.join('|'), 'i').test([request.title, request.goal, request.bug_repro].join('\n'));
}

function splitWords(text: string): string {
  return text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, ' ')
    .trim();
}
