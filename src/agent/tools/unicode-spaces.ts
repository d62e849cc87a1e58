import { diffChars } from 'diff';

/** Each is one UTF-16 code unit, so replacing them preserves offsets. */
const UNICODE_SPACE = /[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g;
const INVISIBLE_CHARACTER = /(?! )[\p{Zs}\p{Cf}]/gu;
const MAX_DIFF_CHARS = 2000;

const normalizeSpaces = (text: string): string => text.replace(UNICODE_SPACE, ' ');
const normalizeLineEnds = (text: string): string => text.replaceAll('\r\n', '\n');

/**
 * The edits that apply `oldText` to `newText` at each range of `fileText` that equals `oldText` apart from the kind of
 * its spaces. A model cannot tell a no-break space from a space, so each space that it retains keeps its kind.
 */
export function findSpaceVariants(fileText: string, oldText: string, newText: string): [string, string][] {
  const text = normalizeLineEnds(fileText);
  const [normalizedText, searchText] = [normalizeSpaces(text), normalizeSpaces(normalizeLineEnds(oldText))];
  const variants: [string, string][] = [];
  let offset = normalizedText.indexOf(searchText);
  const changes =
    offset >= 0 && diffChars(normalizeLineEnds(oldText), normalizeLineEnds(newText), { maxEditLength: MAX_DIFF_CHARS });
  for (; offset >= 0; offset = normalizedText.indexOf(searchText, offset + searchText.length)) {
    let position = offset;
    const pieces = (changes || []).map(({ value, added, removed }) => {
      if (added) return value;
      position += value.length;
      return removed ? '' : text.slice(position - value.length, position);
    });
    variants.push([text.slice(offset, offset + searchText.length), changes ? pieces.join('') : newText]);
  }
  return variants;
}

/** Shows the characters that look like a space, or like nothing, as `<U+00A0>`. */
export function revealInvisibleCharacters(text: string): string {
  return text.replace(
    INVISIBLE_CHARACTER,
    (character) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`,
  );
}
