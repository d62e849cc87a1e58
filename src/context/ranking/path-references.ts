import type { SearchQuery } from './query.js';

const DIRECTORY_INDEX = /\/(index|__init__|mod)$/;
const SEPARATORS = /[\\/.:]+/;
const MAX_SEGMENTS = 16;
/** An import in a code sample shows what the reporter used, which is rarely the defective file. */
const MODULE_MATCH_SCORE = 0.2;
/** A name shared by more files than this identifies none of them. */
const MAX_FILES_PER_SUFFIX = 2000;

interface PathSuffix {
  fileIndex: number;
  segments: string[];
  /** True if the segments end with the full file name rather than the module name. */
  exact: boolean;
}

/** `src/date/index.ts` is the module `src/date`. */
export function getModulePath(path: string): string {
  const dot = path.lastIndexOf('.');
  return (dot > path.lastIndexOf('/') + 1 ? path.slice(0, dot) : path).replace(DIRECTORY_INDEX, '');
}

export function getModuleBaseName(path: string): string {
  const module = getModulePath(path);
  return module.slice(module.lastIndexOf('/') + 1);
}

/** Scores each path from 0 to 1: `named` for a reference in the request, `frame` for its stack trace position. */
export function scorePathReferences(paths: string[], query: SearchQuery): { named: number[]; frame: number[] } {
  const suffixIndex = buildSuffixIndex(paths, [...query.references, ...query.frames]);
  const named = paths.map(() => 0);
  for (const reference of query.references) {
    const matches = findLongestMatches(suffixIndex, reference);
    for (const { fileIndex, exact } of matches) {
      named[fileIndex] = Math.max(named[fileIndex] ?? 0, (exact ? 1 : MODULE_MATCH_SCORE) / matches.length);
    }
  }
  const frame = paths.map(() => 0);
  const repositoryFrames = query.frames
    .map((text) => findLongestMatches(suffixIndex, text))
    .filter((matches) => matches.length > 0);
  for (const [depth, matches] of repositoryFrames.entries()) {
    for (const { fileIndex } of matches)
      frame[fileIndex] = Math.max(frame[fileIndex] ?? 0, 1 / Math.sqrt(depth + 1) / matches.length);
  }
  return { named, frame };
}

/** Indexes file and module paths by their last two segments. Includes only those whose segments occur in `texts`. */
function buildSuffixIndex(paths: string[], texts: string[]): Map<string, PathSuffix[]> {
  const textSegments = new Set(texts.flatMap(splitSegments));
  const suffixIndex = new Map<string, PathSuffix[]>();
  for (const [fileIndex, path] of textSegments.size > 0 ? paths.entries() : []) {
    for (const name of new Set([path, getModulePath(path)])) {
      const segments = splitSegments(name);
      const lastSegments = segments.slice(-2);
      if (!lastSegments.every((segment) => textSegments.has(segment))) continue;
      const suffixes = suffixIndex.get(lastSegments.join('/')) ?? [];
      if (suffixes.length < MAX_FILES_PER_SUFFIX) suffixes.push({ fileIndex, segments, exact: name === path });
      suffixIndex.set(lastSegments.join('/'), suffixes);
    }
  }
  return suffixIndex;
}

/** The longest suffix matches in `text`, ignoring any directory prefix and any line number or member suffix. */
function findLongestMatches(suffixIndex: Map<string, PathSuffix[]>, text: string): PathSuffix[] {
  const textSegments = splitSegments(text).slice(-MAX_SEGMENTS);
  let best: PathSuffix[] = [];
  let bestLength = 0;
  for (const [index, segment] of textSegments.entries()) {
    const candidates =
      suffixIndex.get(`${textSegments[index - 1]}/${segment}`) ??
      (textSegments.length === 1 ? suffixIndex.get(segment) : []);
    for (const suffix of candidates ?? []) {
      let length = 0;
      while (length <= index && textSegments[index - length] === suffix.segments.at(-1 - length)) length++;
      // Prefer a full path match, so that `README.md` resolves to the root file.
      if (length === suffix.segments.length) length += 0.5;
      if (length > bestLength) [best, bestLength] = [[], length];
      if (length === bestLength) best.push(suffix);
    }
  }
  return best;
}

function splitSegments(text: string): string[] {
  return text.toLowerCase().split(SEPARATORS).filter(Boolean);
}
