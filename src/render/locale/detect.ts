import type { Locale } from '../../domain/fixed-text.js';

const MAX_BODY_CHARS = 20_000;
const MAX_LINE_CHARS = 1000;
const TITLE_WEIGHT = 3;
const CJK_CHARS_PER_WORD = 2;
const MIN_KANA_RATIO = 0.1;

const CJK_CLASS = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]`;
const CJK = new RegExp(CJK_CLASS, 'gu');
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Hangul}]{2,}/gu;
const FUNCTION_WORD =
  /\b(?:the|an?|is|are|was|be|should|must|when|if|it|this|that|to|of|in|on|with|for|and|but|not|instead|please|we|I)\b/i;
/** A CJK sentence around foreign words: it starts and ends in CJK, or attaches a particle to such a word. */
const CJK_FRAME = new RegExp(
  String.raw`^\P{L}*${CJK_CLASS}.*${CJK_CLASS}\P{L}*$|[A-Za-z)] ?(?:[がをはとでにの]|[的时后])(?:.*${CJK_CLASS})\P{L}*$`,
  'u',
);
/** Character forms and words of software reports that Chinese does not use. They identify Japanese without kana. */
const JAPANESE_FORMS = /[対応変検図関発実処読込権録帳験様気済択拡効囲歴絵覧]|不具合|削除|機能|追加|改善|画面/;
const CHINESE_FORMS = /[的了是们这個个为时吗请无错误页显复问题户录务应实现]/;

/** Fenced code, closed or not, and HTML comments. */
const HIDDEN_BLOCK = /^[ \t]*(`{3,}|~{3,})[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|<!--[\s\S]*?(?:-->|(?![\s\S]))/gm;
/** The lines that an issue form or a template supplies, and quotations. */
const FORM_LINE = /^\s*(?:#{1,6} |>|\*\*[^*]+\*\*:?\s*$|_No response_|[-*] \[[ xX]\] I\b)/;
const LOG_LINE =
  /^(?: {4}|\t)(?!\s*[-*] )|^\s*(?:at |File "|Traceback|npm |\$ |\[?\d[\d:T/.-]{7}|\[?(?:ERROR|WARN|INFO|DEBUG|FAIL)|[\w.]*(?:Error|Exception|error|warning)\b[:[])|\.\w+:\d+|[{};]\s*$/;
const QUOTED_SPAN = /`[^`]*`|"[^"]*"|“[^”]*”|「[^」]*」|(?<!\w)'[^']*'|https?:\/\/[!-~]+|<[^<>]*>/g;

/** The language of an issue's prose. Code, logs, quoted strings and a form's own lines do not count. */
export function detectLocale({ title, body }: { title: string; body: string }): Locale {
  if (title.search(CJK) < 0 && body.search(CJK) < 0) return 'en';
  const bodyLines = body.slice(0, MAX_BODY_CHARS).replace(HIDDEN_BLOCK, '').split('\n');
  const weightedLines = [
    { line: title.replace(/^\[[^\]]*\]:?/, ''), weight: TITLE_WEIGHT },
    ...[...new Set(bodyLines)].filter((line) => !FORM_LINE.test(line)).map((line) => ({ line, weight: 1 })),
  ];
  let cjkProse = '';
  let cjkLead = 0;
  for (const { line, weight } of weightedLines) {
    const prose = line.slice(0, MAX_LINE_CHARS).replace(QUOTED_SPAN, ' ');
    const cjkText = prose.match(CJK)?.join('') ?? '';
    const wordCount = prose.match(WORD)?.length ?? 0;
    if (weight === 1 && LOG_LINE.test(line) && !CJK_FRAME.test(prose)) continue;
    if (isCjkProse(prose, cjkText.length, wordCount)) {
      cjkProse += cjkText;
      cjkLead += (weight * cjkText.length) / CJK_CHARS_PER_WORD;
    } else if (weight === TITLE_WEIGHT || FUNCTION_WORD.test(prose)) {
      cjkLead -= weight * wordCount;
    }
  }
  if (cjkLead <= 0) return 'en';
  return isJapanese(cjkProse) ? 'ja' : 'zh';
}

function isCjkProse(line: string, cjkCharCount: number, wordCount: number): boolean {
  if (cjkCharCount === 0) return false;
  return CJK_FRAME.test(line) || (!FUNCTION_WORD.test(line) && cjkCharCount >= wordCount * CJK_CHARS_PER_WORD);
}

function isJapanese(cjkText: string): boolean {
  const kanaCount = cjkText.match(KANA)?.length ?? 0;
  return kanaCount >= cjkText.length * MIN_KANA_RATIO || (JAPANESE_FORMS.test(cjkText) && !CHINESE_FORMS.test(cjkText));
}
