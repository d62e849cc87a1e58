import type { TreeEntry } from '../../git/blobs.js';
import { takeFirstChars } from '../../text/truncate.js';
import { computeBm25Scores, computeTermWeights, normalizeScores, REFERENCE_SCORE } from './bm25.js';
import type { IndexSignals } from './index-signals.js';
import { getModuleBaseName } from './path-references.js';
import type { SearchQuery } from './query.js';

/** The signals computed only for the shortlisted files. */
export type ContentSignal = 'distinct' | 'passage' | 'comments' | 'defines' | 'definedWords' | 'imported';

const PASSAGE_BYTES = 1000;
const TOP_FILE_COUNT = 3;
const MODULE_NAME = /[\w-]+/g;
const IMPORT_LINE = /^[ \t]*(?:import|from|use|#include|\} from|(?:const|var|let) .{1,200}require\().*$/gm;

/** `contents` is ordered by descending score. Returns one value per file for each signal. */
export function computeContentSignals(
  contents: Map<TreeEntry, Buffer>,
  query: SearchQuery,
  indexSignals: IndexSignals,
): Record<ContentSignal, number[]> {
  const texts = [...contents.values()].map((content) => content.toString());
  const paths = [...contents.keys()].map((entry) => entry.path);
  const codeTexts = texts.map(stripComments);
  const frequencyList = [...contents.values()].map(indexSignals.countTerms);
  const definitions = codeTexts.map(findDefinedNames);
  const definitionFrequencies = definitions.map((names) => indexSignals.countTerms(Buffer.from(names.join(' '))));
  return {
    // Recomputes IDF over the shortlist, because terms common to all its files do not discriminate between them.
    distinct: normalizeScores(
      computeBm25Scores(frequencyList, computeTermWeights(query.terms, frequencyList)),
      REFERENCE_SCORE,
    ),
    // A file that is mostly comments matches the request's wording but contains little code.
    comments: texts.map((text, file) => (text.length - (codeTexts[file]?.length ?? 0)) / (text.length || 1)),
    passage: normalizeScores(
      [...contents.values()].map((content) => scoreBestPassage(content, indexSignals)),
      REFERENCE_SCORE,
    ),
    defines: normalizeScores(scoreDefinedNames(definitions, query), 1),
    definedWords: normalizeScores(computeBm25Scores(definitionFrequencies, indexSignals.weights), REFERENCE_SCORE),
    imported: scoreImportedFiles(paths, texts),
  };
}

/** The highest BM25 score of any passage. A large file matches many terms by chance, but rarely in one passage. */
function scoreBestPassage(content: Buffer, { countTerms, weights }: IndexSignals): number {
  let maxScore = 0;
  for (let start = 0; start < content.length; start += PASSAGE_BYTES / 2) {
    const passage = countTerms(content.subarray(start, start + PASSAGE_BYTES));
    maxScore = Math.max(maxScore, ...computeBm25Scores([passage], weights));
  }
  return maxScore;
}

/** Scores files that define identifiers from the query, divided by the number of files that define each. */
function scoreDefinedNames(definitions: string[][], { names }: SearchQuery): number[] {
  const mentioned = definitions.map((defined) =>
    [...new Set(defined.map((name) => name.toLowerCase()))].filter((name) => names.has(name)),
  );
  const definitionCounts = new Map<string, number>();
  for (const name of mentioned.flat()) definitionCounts.set(name, (definitionCounts.get(name) ?? 0) + 1);
  return mentioned.map((fileNames) =>
    Math.sqrt(
      fileNames.reduce((sum, name) => sum + (names.get(name) ?? 0) ** 2 / (definitionCounts.get(name) ?? 1), 0),
    ),
  );
}

/** Scores files that the top-ranked files import, since a defect is often in a direct dependency. */
function scoreImportedFiles(paths: string[], texts: string[]): number[] {
  const importLines = texts.slice(0, TOP_FILE_COUNT).map((text) => text.match(IMPORT_LINE)?.join(' ') ?? '');
  const imports = importLines.map((lines) => new Set(lines.match(MODULE_NAME)));
  return paths
    .map(getModuleBaseName)
    .map((name, fileIndex) =>
      imports.reduce((sum, names, rank) => sum + (rank !== fileIndex && names.has(name) ? 1 / (rank + 1) : 0), 0),
    );
}

const MAX_LINE_CHARACTERS = 200;
const KEYWORD_FORM =
  /\b(?:def|class|function\*?|func|fn|fun|struct|enum|trait|interface|type|module|record|macro_rules!|define) +(?:\([^()]*\) *|self\.)?(\w+)/;
const TOP_LEVEL_VALUE = /^(?:(?:export|pub|const|let|var|static) )*(\w+)(?:: [^=]+)? = (?!require\b)/;
const ASSIGNED_FUNCTION = /\b(\w+) ?[:=] (?:async )?(?:function\b|\([^()]*\) =>|\w+ =>)/;
const METHOD = /^\s*(?:[\w<>[\],.*&:?]+ )*?(?:\w+::|\*)?(\w+) ?\([^()]*\)[^=;(){}]*\{$/;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|# ).*$/gm;
const DOCSTRING = /"""[\s\S]*?"""/g;

export function stripComments(text: string): string {
  return text.replace(COMMENT_LINE, '').replace(DOCSTRING, '');
}

/** Finds the names that `code` defines, with line-based patterns that cover most languages. */
export function findDefinedNames(code: string): string[] {
  const names: string[] = [];
  for (const rawLine of code.split('\n')) {
    const line = takeFirstChars(rawLine, MAX_LINE_CHARACTERS).trimEnd();
    const match =
      KEYWORD_FORM.exec(line) ??
      TOP_LEVEL_VALUE.exec(line) ??
      ASSIGNED_FUNCTION.exec(line) ??
      (line.endsWith('{') ? METHOD.exec(line) : null);
    if (match?.[1]) names.push(match[1]);
  }
  return names;
}
