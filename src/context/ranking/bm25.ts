import type { Term } from './query.js';
import type { TermFrequencies } from './term-counter.js';

/** The approximate score of one rare title word in a small repository. Used as the minimum normalization divisor. */
export const REFERENCE_SCORE = 2;

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

/** Each term's query weight multiplied by its inverse document frequency. */
export function computeTermWeights(terms: Term[], frequencyList: TermFrequencies[]): number[] {
  const documentFrequencies = new Uint32Array(terms.length);
  for (const frequencies of frequencyList)
    for (const term of frequencies.terms) (documentFrequencies[term] as number)++;
  return terms.map((term, index) => term.weight * computeIdf(documentFrequencies[index] ?? 0, frequencyList.length));
}

function computeIdf(documentFrequency: number, documentCount: number): number {
  return Math.log(1 + (documentCount - documentFrequency + 0.5) / (documentFrequency + 0.5));
}

/** Okapi BM25 of each text. */
export function computeBm25Scores(frequencyList: TermFrequencies[], weights: number[]): number[] {
  const meanBytes = frequencyList.reduce((sum, frequencies) => sum + frequencies.bytes, 1) / frequencyList.length;
  return frequencyList.map(({ terms, counts, bytes }) => {
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * bytes) / meanBytes);
    let score = 0;
    for (let index = 0; index < terms.length; index++) {
      const count = counts[index] as number;
      score += ((weights[terms[index] as number] as number) * count) / (count + damping);
    }
    return score;
  });
}

/**
 * Divides `scores` by their maximum, at least `floor`, so that they are comparable across requests and repositories.
 */
export function normalizeScores(scores: number[], floor = 0): number[] {
  const maxScore = getMaxScore(scores, floor);
  return scores.map((score) => (maxScore > 0 ? score / maxScore : 0));
}

export function getMaxScore(scores: number[], floor = 0): number {
  return scores.reduce((maxScore, score) => Math.max(maxScore, score), floor);
}
