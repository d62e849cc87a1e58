import pLimit from 'p-limit';
import type { TreeEntry } from '../../git/blobs.js';
import { type CommitFiles, MAX_READ_BYTES } from '../commit-files.js';
import { hasGeneratedContent } from './file-kind.js';
import type { TermCounter, TermFrequencies } from './term-counter.js';

/** `main` is source and the kinds that the request refers to; `auxiliary` is every other hand-written file. */
export type FilePriority = 'main' | 'auxiliary' | 'generated';

const SCANNED_BYTES = { main: 80_000_000, auxiliary: 8_000_000 };
/** Above this file count the byte limits scale with the repository, up to `MAX_GROWTH` times. */
const LARGE_REPOSITORY_FILES = 40_000;
const MAX_GROWTH = 2.5;
/** The fixed cost of reading a file, in equivalent bytes. */
const FILE_OVERHEAD_BYTES = 400;
const BATCH_BYTES = 6_000_000;
const BATCH_CONCURRENCY = 2;
/** An issue contains its template verbatim, so the template would always match. */
const ISSUE_TEMPLATE = /issue_template/i;

/** Selects files within the byte limits, by descending `scanScores` and then by ascending size. */
export function selectFilesToScan(entries: TreeEntry[], priorities: FilePriority[], scanScores: number[]): TreeEntry[] {
  const growth = Math.min(MAX_GROWTH, Math.max(1, entries.length / LARGE_REPOSITORY_FILES));
  return (['main', 'auxiliary'] as const).flatMap((priority) => {
    const queue = entries
      .map((entry, fileIndex) => ({ entry, score: scanScores[fileIndex] ?? 0 }))
      .filter(({ entry }, fileIndex) => priorities[fileIndex] === priority && !ISSUE_TEMPLATE.test(entry.path))
      .sort((left, right) => right.score - left.score || left.entry.bytes - right.entry.bytes)
      .map(({ entry }) => entry);
    return splitIntoBatches(queue, SCANNED_BYTES[priority] * growth)[0] ?? [];
  });
}

/** Splits `entries`, in order, into batches of about `bytes`. Omits files larger than `MAX_READ_BYTES`. */
export function splitIntoBatches(entries: TreeEntry[], bytes: number): TreeEntry[][] {
  const batches: TreeEntry[][] = [];
  let remainingBytes = 0;
  for (const entry of entries.filter((candidate) => candidate.bytes <= MAX_READ_BYTES)) {
    if (remainingBytes <= 0) {
      batches.push([]);
      remainingBytes = bytes;
    }
    batches.at(-1)?.push(entry);
    remainingBytes -= entry.bytes + FILE_OVERHEAD_BYTES;
  }
  return batches;
}

/** Processes two batches concurrently, so that git unpacks one while the terms of the other are counted. */
export async function scanFiles(
  files: CommitFiles,
  entries: TreeEntry[],
  countTerms: TermCounter,
): Promise<Map<TreeEntry, TermFrequencies | 'generated'>> {
  const scanned = new Map<TreeEntry, TermFrequencies | 'generated'>();
  await pLimit(BATCH_CONCURRENCY).map(splitIntoBatches(entries, BATCH_BYTES), async (batch) => {
    for (const [entry, content] of await files.readBytes(batch)) {
      scanned.set(entry, hasGeneratedContent(content) ? 'generated' : countTerms(content));
    }
  });
  return scanned;
}
