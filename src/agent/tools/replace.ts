import { diffArrays } from 'diff';
import { BOM, detectCharset } from './encoding.js';
import { findMatches, type TextMatch } from './match.js';
import { findSpaceVariants } from './unicode-spaces.js';

export type Replacement =
  | { kind: 'done'; bytes: Buffer; tier: TextMatch['tier'] | 'spaces'; count: number }
  | { kind: 'missing' | 'foreign_encoding' | 'split_character' }
  | { kind: 'ambiguous'; lines: number[] };

const LINE_END = /\r?\n/;
const NON_ASCII = /[\x80-\xff]/;
/** In Shift_JIS, GBK and Big5, the second byte of a character may be ASCII. */
const DOUBLE_BYTE_CHARACTER = /^[\x81-\xfe][\x40-\x7e]/;
/** The diff takes quadratic time, so above this many changed lines the entire range is replaced. */
const MAX_DIFF_LINES = 1000;

/** One character for each byte, so that a file in any encoding survives the round trip. */
const toByteString = (text: string): string => Buffer.from(text).toString('latin1');
const BOM_BYTES = toByteString(BOM);
const stripBom = (bytes: string): string => (bytes.startsWith(BOM_BYTES) ? bytes.slice(BOM_BYTES.length) : bytes);

function detectLineEnding(text: string, offset: number): string {
  const newlineOffset = text.indexOf('\n', offset);
  return text[(newlineOffset >= 0 ? newlineOffset : text.lastIndexOf('\n')) - 1] === '\r' ? '\r\n' : '\n';
}

/** Unchanged lines retain their original bytes. New lines use the file's line ending and indentation. */
function buildReplacement(text: string, match: TextMatch, searchText: string, replacement: string): string {
  if (match.tier === 'exact' && searchText.includes('\r') && !searchText.startsWith('\n')) return replacement;
  const original = text.slice(match.start, match.end).split(/(\r?\n)/);
  const lineEnd = detectLineEnding(text, match.start);
  const [before, after] = [searchText.split(LINE_END), replacement.split(LINE_END)];
  const changes = diffArrays(before, after, { maxEditLength: MAX_DIFF_LINES }) ?? [
    { value: after, added: true, removed: false },
  ];

  const pieces: string[] = [];
  let line = 0;
  for (const { value, added, removed } of changes) {
    for (const newLine of value) {
      if (added) pieces.push(match.reindentLine(newLine), lineEnd);
      else if (!removed) pieces.push(original[2 * line] ?? '', original[2 * line + 1] ?? lineEnd);
      if (!added) line++;
    }
  }
  return pieces.slice(0, -1).join('');
}

function replaceMatches(file: Buffer, oldText: string, newText: string, replaceAll: boolean): Replacement {
  const content = file.toString('latin1');
  const text = stripBom(content);
  const [searchText, replacement] = [stripBom(toByteString(oldText)), stripBom(toByteString(newText))];
  const matches = searchText ? findMatches(text, searchText, replacement, replaceAll) : [];
  if (!matches[0]) return { kind: 'missing' };
  if (matches.length > 1 && !replaceAll) {
    return { kind: 'ambiguous', lines: matches.map(({ start }) => text.slice(0, start).split('\n').length) };
  }
  if (NON_ASCII.test(replacement) && !NON_ASCII.test(searchText) && !detectCharset(file)) {
    return { kind: 'foreign_encoding' };
  }
  const maySplitCharacter = ({ start }: TextMatch): boolean =>
    DOUBLE_BYTE_CHARACTER.test(text.charAt(start - 1) + text.charAt(start));
  if (matches.some(maySplitCharacter) && !detectCharset(file)) return { kind: 'split_character' };
  const pieces: string[] = [];
  let offset = 0;
  for (const match of matches) {
    if (match.start < offset) continue;
    pieces.push(text.slice(offset, match.start) + buildReplacement(text, match, searchText, replacement));
    offset = match.end;
  }
  const bom = content.slice(0, content.length - text.length);
  const bytes = Buffer.from(bom + pieces.join('') + text.slice(offset), 'latin1');
  return { kind: 'done', bytes, tier: matches[0].tier, count: pieces.length };
}

/** Replaces the single match of `oldText`, or each one if `replaceAll` is set, and preserves every other byte. */
export function replaceText(file: Buffer, oldText: string, newText: string, replaceAll = false): Replacement {
  const outcome = replaceMatches(file, oldText, newText, replaceAll);
  if (outcome.kind !== 'missing' || !oldText.trim()) return outcome;
  const variants = findSpaceVariants(file.toString(), oldText, newText);
  if (variants.length > 1 && !replaceAll) return { kind: 'ambiguous', lines: [] };
  let bytes = file;
  for (const [variant, replacement] of new Map(variants)) {
    const variantOutcome = replaceMatches(bytes, variant, replacement, replaceAll);
    if (variantOutcome.kind !== 'done') return variantOutcome;
    bytes = variantOutcome.bytes;
  }
  return variants.length > 0 ? { kind: 'done', bytes, tier: 'spaces', count: variants.length } : outcome;
}
