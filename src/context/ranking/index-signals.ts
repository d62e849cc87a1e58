import type { GitClient } from '../../git/client.js';
import type { CommitFiles } from '../commit-files.js';
import { readHistory } from '../history.js';
import { computeBm25Scores, computeTermWeights, getMaxScore, normalizeScores, REFERENCE_SCORE } from './bm25.js';
import { classifyPath, findRequestedKinds } from './file-kind.js';
import { getModuleBaseName, getModulePath, scorePathReferences } from './path-references.js';
import type { SearchQuery, Term } from './query.js';
import { type FilePriority, scanFiles, selectFilesToScan } from './scan.js';
import { createTermCounter, type TermCounter, type TermFrequencies } from './term-counter.js';

/** The signals computed for every file in one pass. Each is approximately in the range 0 to 1. */
export type IndexSignal = 'words' | 'title' | 'path' | 'name' | 'named' | 'frame' | 'history' | 'size';

export interface IndexSignals {
  /** One value for each entry of the commit. */
  signals: Record<IndexSignal, number[]>;
  /** The score multiplier of each entry, by file kind. */
  multipliers: number[];
  countTerms: TermCounter;
  /** Each term's weight in this repository. */
  weights: number[];
}

/** A changelog or a test often matches better than any source file; its score is capped at this multiple. */
const MAX_AUXILIARY_SCORE_RATIO = 1.5;
/** Scripts and type declarations are source files, but are less often the target of a fix. */
const SECONDARY = /^(scripts|tools|build|hack|ci)\/|\.(d\.[cm]?ts|pyi)$/;
const SCORE_MULTIPLIERS = { main: 1, secondary: 0.7, auxiliary: 0.4, generated: 0.1 };
const EMPTY_FREQUENCIES: TermFrequencies = { terms: [], counts: [], bytes: 0 };

export async function computeIndexSignals(
  git: GitClient,
  commit: string,
  files: CommitFiles,
  query: SearchQuery,
): Promise<IndexSignals> {
  const { entries } = files;
  const { terms } = query;
  const countTerms = createTermCounter(terms);
  const paths = entries.map((entry) => entry.path);
  const { named, frame } = scorePathReferences(paths, query);
  const mainKinds = ['source', ...findRequestedKinds(query.title)];
  const priorities = entries.map(({ path, link }, fileIndex): FilePriority => {
    const kind = link ? 'generated' : classifyPath(path);
    if (kind === 'generated') return kind;
    return mainKinds.includes(kind) || named[fileIndex] === 1 ? 'main' : 'auxiliary';
  });
  const pathFrequencies = paths.map((path) => countTerms(Buffer.from(getModulePath(path))));
  const pathScores = computeBm25Scores(pathFrequencies, computeTermWeights(terms, pathFrequencies));
  const scanScores = pathScores.map((score, fileIndex) =>
    (named[fileIndex] ?? 0) + (frame[fileIndex] ?? 0) > 0 ? Number.MAX_VALUE : score,
  );

  const [scanned, history] = await Promise.all([
    scanFiles(files, selectFilesToScan(entries, priorities, scanScores), countTerms),
    scoreSimilarCommits({ git, commit, fileCount: entries.length }, terms, countTerms),
  ]);
  for (const [fileIndex, entry] of entries.entries())
    if (scanned.get(entry) === 'generated') priorities[fileIndex] = 'generated';
  const frequencyList = entries
    .map((entry) => scanned.get(entry))
    .map((frequencies) => (typeof frequencies === 'object' ? frequencies : EMPTY_FREQUENCIES));
  const filterMainFiles = <T>(values: T[]): T[] => values.filter((_, fileIndex) => priorities[fileIndex] === 'main');
  const weights = computeTermWeights(terms, filterMainFiles(frequencyList));
  const scaleScores = (scores: number[]): number[] => {
    const divisor = Math.max(
      getMaxScore(filterMainFiles(scores), REFERENCE_SCORE),
      getMaxScore(scores) / MAX_AUXILIARY_SCORE_RATIO,
    );
    return scores.map((score) => score / divisor);
  };
  const titleWeights = weights.map((weight, term) => (terms[term]?.inTitle ? weight : 0));
  const nameFrequencies = paths.map((path) => countTerms(Buffer.from(getModuleBaseName(path))));

  const signals = {
    words: scaleScores(computeBm25Scores(frequencyList, weights)),
    title: scaleScores(computeBm25Scores(frequencyList, titleWeights)),
    path: scaleScores(pathScores),
    name: scaleScores(computeBm25Scores(nameFrequencies, weights)),
    named,
    frame,
    // Most commits modify the changelog, so only main files get a history score.
    history: normalizeScores(
      paths.map((path, fileIndex) => (priorities[fileIndex] === 'main' ? Math.sqrt(history.get(path) ?? 0) : 0)),
    ),
    size: entries.map((entry) => computeSizeSignal(entry.bytes)),
  };
  const multipliers = paths.map((path, fileIndex) =>
    getScoreMultiplier(path, priorities[fileIndex] ?? 'main', named[fileIndex] === 1),
  );
  return { signals, multipliers, countTerms, weights };
}

/** Larger files are more likely to change: 0 for an empty file, slightly over 1 at 100 KB. */
function computeSizeSignal(bytes: number): number {
  return Math.log1p(Math.min(bytes, 100_000) / 200) / 5;
}

function getScoreMultiplier(path: string, priority: FilePriority, named: boolean): number {
  return priority === 'main' && !named && SECONDARY.test(path)
    ? SCORE_MULTIPLIERS.secondary
    : SCORE_MULTIPLIERS[priority];
}

const MAX_COMMITS = 2000;
/** The cost of diffing a commit grows with the number of files. */
const MAX_COMMITS_TIMES_FILES = 5_000_000;

/** Scores each path by the earlier commits that changed it, weighted by the similarity of their subjects to `terms`. */
async function scoreSimilarCommits(
  source: { git: GitClient; commit: string; fileCount: number },
  terms: Term[],
  countTerms: TermCounter,
): Promise<Map<string, number>> {
  const maxCount = Math.min(MAX_COMMITS, Math.ceil(MAX_COMMITS_TIMES_FILES / (source.fileCount + 1)));
  const history = await readHistory(source.git, source.commit, maxCount);
  const subjects = history.map((change) => countTerms(Buffer.from(change.subject)));
  const similarities = normalizeScores(computeBm25Scores(subjects, computeTermWeights(terms, subjects)));
  const scores = new Map<string, number>();
  for (const [index, { paths }] of history.entries()) {
    // Cubed, so that one close match outweighs many loose ones.
    const commitScore = (similarities[index] ?? 0) ** 3 / Math.sqrt(paths.length);
    for (const path of paths) scores.set(path, (scores.get(path) ?? 0) + commitScore);
  }
  return scores;
}
