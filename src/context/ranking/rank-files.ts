import type { GitClient } from '../../git/client.js';
import { type CommitFiles, loadCommitFiles } from '../commit-files.js';
import { type ContentSignal, computeContentSignals } from './content-signals.js';
import { computeIndexSignals, type IndexSignal } from './index-signals.js';
import { parseSearchQuery } from './query.js';
import { splitIntoBatches } from './scan.js';

interface RankOptions {
  git: GitClient;
  commit: string;
  /** The request, with its title on the first line. */
  text: string;
  limit?: number;
}

const DEFAULT_LIMIT = 10;
const SHORTLIST_FILES = 50;
const SHORTLIST_BYTES = 5_000_000;
/** The initial score. It offsets the `comments` weight, so that no score is negative when the multiplier is applied. */
const BASE_SCORE = 1.5;

/**
 * Rounded from a fit to public issues and the files that their fixes changed. `named` and `name` are raised, so that a
 * referenced file ranks near the top. So are `words` and `size`, which select the shortlist before `distinct` and
 * `comments` are computed.
 */
const WEIGHTS: Record<IndexSignal | ContentSignal, number> = {
  words: 0.6,
  title: 1.2,
  path: 0.6,
  name: 1,
  named: 2.5,
  frame: 1.3,
  history: 1.8,
  size: 0.8,
  distinct: 1.3,
  passage: 1.7,
  comments: -1.5,
  defines: 1,
  definedWords: 0.8,
  imported: 0.8,
};

/** Returns the paths most likely to need changes, in descending order of score. */
export async function rankFiles(options: RankOptions): Promise<string[]> {
  return rankCommitFiles(await loadCommitFiles(options.git, options.commit), options);
}

export async function rankCommitFiles(files: CommitFiles, options: RankOptions): Promise<string[]> {
  const { git, commit, text, limit = DEFAULT_LIMIT } = options;
  const query = parseSearchQuery(text);
  const indexSignals = await computeIndexSignals(git, commit, files, query);
  const scores = sumWeightedSignals(indexSignals.signals);
  const ranked = files.entries
    .map((entry, file) => ({
      entry,
      multiplier: indexSignals.multipliers[file] ?? 0,
      score: BASE_SCORE + (scores[file] ?? 0),
    }))
    .sort(compareByScore)
    .slice(0, Math.max(limit, SHORTLIST_FILES));

  const topEntries = ranked.slice(0, SHORTLIST_FILES).map(({ entry }) => entry);
  const [shortlist = []] = splitIntoBatches(topEntries, SHORTLIST_BYTES);
  const contentScores = sumWeightedSignals(
    computeContentSignals(await files.readBytes(shortlist), query, indexSignals),
  );
  return ranked
    .map((file) => ({ ...file, score: file.score + (contentScores[shortlist.indexOf(file.entry)] ?? 0) }))
    .sort(compareByScore)
    .slice(0, limit)
    .map(({ entry }) => entry.path);
}

function compareByScore(left: { multiplier: number; score: number }, right: typeof left): number {
  return right.multiplier * right.score - left.multiplier * left.score;
}

function sumWeightedSignals(signals: Partial<Record<keyof typeof WEIGHTS, number[]>>): number[] {
  const scores: number[] = [];
  for (const signal of Object.keys(signals) as (keyof typeof WEIGHTS)[]) {
    const weight = WEIGHTS[signal];
    signals[signal]?.forEach((value, file) => {
      scores[file] = (scores[file] ?? 0) + weight * value;
    });
  }
  return scores;
}
