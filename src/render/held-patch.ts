import { takeFirstChars } from '../text/truncate.js';
import { formatCodeBlock } from './escape.js';
import { joinParagraphs } from './format.js';
import { tr } from './locale/translation.js';

/** Leaves room for the notice's text and for escaping, within the limit of a comment. */
const MAX_DIFF_CHARS = 20_000;
const MIN_SECTION_CHARS = 400;
const ELLIPSIS = '\n[…]\n';
const FILE_HEADER = /(?<=\n)(?=diff --git )/;
const BINARY_CONTENT = /(?<=\nGIT binary patch\n)[\s\S]*/;
const INDEX_LINE = /\nindex \w+\.\.\w+.*/;
/** Stripping these would show an approver other text than the patch contains. */
const INVISIBLE_CHARACTER = /\r(?!\n)|[^\P{Cc}\t\r\n]|[\p{Cf}\u2028\u2029]/gu;

interface PatchExcerpt {
  text: string;
  isTruncated: boolean;
}

/** The redacted `patch` for a person to read, with the files of `violationPaths` first. */
export function excerptPatch(
  patch: string,
  violationPaths: readonly string[],
  maxChars = MAX_DIFF_CHARS,
): PatchExcerpt {
  const isViolation = (section: string): boolean =>
    violationPaths.some((path) => section.split('\n', 1)[0]?.endsWith(` b/${path}`));
  const sections = patch
    .split(FILE_HEADER)
    .filter((section) => section.startsWith('diff --git '))
    .map((section) => section.replace(BINARY_CONTENT, '').replace(INDEX_LINE, ''))
    .map((section) => section.replace(INVISIBLE_CHARACTER, formatCodePoint));
  const violationText = fitSections(sections.filter(isViolation), maxChars);
  const otherSections = sections.filter((section) => !isViolation(section));
  const text = violationText + fitSections(otherSections, maxChars - violationText.length);
  return { text, isTruncated: sections.join('').length > maxChars };
}

function formatCodePoint(character: string): string {
  return `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`;
}

/** Shortens only the longest `sections`, to equal lengths, so that one large file does not hide the others. */
function fitSections(sections: string[], maxChars: number): string {
  let remainingChars = maxChars;
  let maxSectionChars = maxChars;
  for (const [index, { length }] of sections.toSorted((left, right) => left.length - right.length).entries()) {
    maxSectionChars = Math.floor(remainingChars / (sections.length - index));
    if (length > maxSectionChars) break;
    remainingChars -= length;
  }
  const limit = Math.max(maxSectionChars, MIN_SECTION_CHARS);
  const shortenSection = (section: string): string =>
    section.length > limit ? takeFirstChars(section, limit - ELLIPSIS.length) + ELLIPSIS : section;
  return takeFirstChars(sections.map(shortenSection).join(''), maxChars);
}

export function renderCollapsedPatch({ text, isTruncated }: PatchExcerpt): string {
  return joinParagraphs(
    isTruncated && tr`**The diff below is incomplete.** An approval covers the whole linked patch.`,
    `<details><summary>${tr`The diff`}</summary>`,
    formatCodeBlock(text, 'diff'),
    '</details>',
  );
}
