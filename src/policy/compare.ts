import { subtractMultiset } from '../text/multiset.js';

/** The non-empty lines of `text`, trimmed. */
export function splitNonEmptyLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

export function findAddedLines(before: string, after: string): string[] {
  return subtractMultiset(splitNonEmptyLines(after), splitNonEmptyLines(before));
}

/** The added and the removed lines. */
export function findChangedLines(before: string, after: string): string[] {
  return [...findAddedLines(before, after), ...findAddedLines(after, before)];
}

export function countMatches(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** The fraction of the distinct `items` that are in `reference`; 0 if `items` is empty. */
export function computeOverlapRatio(items: Iterable<string>, reference: Set<string>): number {
  const distinctItems = [...new Set(items)];
  return distinctItems.filter((item) => reference.has(item)).length / Math.max(distinctItems.length, 1);
}
