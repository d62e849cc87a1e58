import { isAscii } from 'node:buffer';
import { listInflections } from '../tokenize.js';
import type { Term } from './query.js';
import { hashPair, hashTokens, hashWord } from './token-hashes.js';

/** Sparse term frequencies of a text: `counts[i]` is the count of the term with index `terms[i]`. */
export interface TermFrequencies {
  terms: number[];
  counts: number[];
  bytes: number;
}

export type TermCounter = (content: Buffer) => TermFrequencies;

/** An open-addressing hash table, several times faster here than a `Map`. */
interface TermTable {
  hashes: Int32Array;
  terms: Int16Array;
}

/** Far more slots than a query has inflections, so that most lookups hit an empty slot. */
const SLOT_BITS = 17;
const SLOTS = 2 ** SLOT_BITS;
const EMPTY_SLOT = -1;
const MAX_NON_ASCII_COUNT = 10;

/** Compares hashes and allocates no strings, so that a repository can be scanned in a second without an index. */
export function createTermCounter(terms: Term[]): TermCounter {
  const table = buildTermTable(terms);
  const nonAsciiTerms = terms.flatMap(({ text, kind }, term) =>
    kind === 'nonAscii' ? [{ term, word: Buffer.from(text) }] : [],
  );
  const counts = new Uint32Array(terms.length);
  let tokenHashes = new Int32Array(0);

  return (content) => {
    if (tokenHashes.length <= content.length) tokenHashes = new Int32Array(2 * content.length + 1);
    const matchedTerms = countTokens(tokenHashes, hashTokens(content, tokenHashes), table, counts);
    for (const { term, word } of nonAsciiTerms.length === 0 || isAscii(content) ? [] : nonAsciiTerms) {
      counts[term] = countOccurrences(content, word);
      if (counts[term]) matchedTerms.push(term);
    }
    // `slice` drops the array's spare capacity, since the frequencies of every file are retained.
    const frequencies = {
      terms: matchedTerms.slice(),
      counts: matchedTerms.map((term) => counts[term] ?? 0),
      bytes: content.length,
    };
    for (const term of matchedTerms) counts[term] = 0;
    return frequencies;
  };
}

function buildTermTable(terms: Term[]): TermTable {
  const table = { hashes: new Int32Array(SLOTS), terms: new Int16Array(SLOTS).fill(EMPTY_SLOT) };
  for (const [index, term] of terms.entries()) {
    for (const hash of computeTermHashes(term)) {
      const slot = findSlot(hash, table);
      table.hashes[slot] = hash;
      table.terms[slot] = index;
    }
  }
  return table;
}

function computeTermHashes({ text, kind }: Term): number[] {
  if (kind === 'nonAscii') return [];
  if (kind === 'word') return listInflections(text).map(hashWord);
  const [first = '', second = ''] = text.split(' ');
  return [hashPair(hashWord(first), hashWord(second))];
}

/** The slot that contains `hash`, or the empty slot where it would be inserted. */
function findSlot(hash: number, { hashes, terms }: TermTable): number {
  let slot = hash >>> (32 - SLOT_BITS);
  while (terms[slot] !== EMPTY_SLOT && hashes[slot] !== hash) slot = (slot + 1) % SLOTS;
  return slot;
}

/** Increments `counts` and returns the indexes of the matched terms. */
function countTokens(tokenHashes: Int32Array, length: number, table: TermTable, counts: Uint32Array): number[] {
  const matchedTerms: number[] = [];
  let previous = 0;
  for (let index = 0; index < length; index++) {
    const tokenHash = tokenHashes[index] as number;
    const word = table.terms[findSlot(tokenHash, table)] as number;
    if (word !== EMPTY_SLOT && (counts[word] as number)++ === 0) matchedTerms.push(word);
    const pair = table.terms[findSlot(hashPair(previous, tokenHash), table)] as number;
    if (pair !== EMPTY_SLOT && (counts[pair] as number)++ === 0) matchedTerms.push(pair);
    previous = tokenHash;
  }
  return matchedTerms;
}

function countOccurrences(content: Buffer, word: Buffer): number {
  let total = 0;
  for (
    let index = content.indexOf(word);
    index >= 0 && total < MAX_NON_ASCII_COUNT;
    index = content.indexOf(word, index + 1)
  )
    total++;
  return total;
}
