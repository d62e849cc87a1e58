// A person may type inside the agent's section of a description, above all in the repository's template. The section
// stores a checksum of each line that the agent wrote, so that the next version can keep all other lines.

import { crc32 } from 'node:zlib';
import { diffArrays } from 'diff';
import { formatMarker, parseMarkerKey } from '../../text/markers.js';

const CHECKSUMS_PREFIX = 'lines:';
const CHECKSUM_CHARS = 4;

/** Consecutive lines by a person, which follow the first `offset` non-blank lines of the agent's new text. */
export interface UserBlock {
  offset: number;
  text: string;
}

/** A tick does not make a line the person's, since `fillTemplate` decides which ticks stay. */
function computeChecksum(line: string): string {
  const checksum = crc32(line.trim().replace(/\[[xX]\]/, '[ ]'));
  return checksum.toString(16).padStart(8, '0').slice(0, CHECKSUM_CHARS);
}

function listContentIndexes(lines: string[]): number[] {
  return lines.flatMap((line, index) => (line.trim() ? index : []));
}

function listChecksums(lines: string[]): string[] {
  return lines.filter((line) => line.trim()).map(computeChecksum);
}

export function formatChecksumMarker(agentText: string): string {
  return formatMarker(CHECKSUMS_PREFIX + listChecksums(agentText.split('\n')).join(''));
}

/** For each count of leading `oldChecksums`, the count of `newChecksums` through the last line that both have. */
function mapOffsets(oldChecksums: string[], newChecksums: string[]): number[] {
  const offsets = [0];
  let newOffset = 0;
  for (const { added, removed, count } of diffArrays(oldChecksums, newChecksums)) {
    for (let index = 0; index < count; index++) {
      if (!removed) newOffset++;
      if (!added) offsets.push(removed ? (offsets.at(-1) ?? 0) : newOffset);
    }
  }
  return offsets;
}

/** The lines of `currentSection` that the agent did not write, positioned in `agentText`. */
export function findUserBlocks(currentSection: string, agentText: string): UserBlock[] {
  const lines = currentSection.split(/\r?\n/);
  const markerIndex = lines.findLastIndex((line) => parseMarkerKey(line)?.startsWith(CHECKSUMS_PREFIX));
  // Without the checksums, no line can be attributed to a person.
  if (markerIndex < 0) return [];
  const [marker = ''] = lines.splice(markerIndex, 1);
  const storedText = parseMarkerKey(marker)?.slice(CHECKSUMS_PREFIX.length);
  const storedChecksums = storedText?.match(new RegExp(`.{${CHECKSUM_CHARS}}`, 'g')) ?? [];
  const offsets = mapOffsets(storedChecksums, listChecksums(agentText.split('\n')));
  const contentIndexes = listContentIndexes(lines);

  const blocks: UserBlock[] = [];
  let [storedOffset, currentOffset] = [0, 0];
  for (const { added, removed, count } of diffArrays(storedChecksums, listChecksums(lines))) {
    if (added) {
      const [first = 0, last = 0] = [contentIndexes[currentOffset], contentIndexes[currentOffset + count - 1]];
      blocks.push({ offset: offsets[storedOffset] ?? 0, text: lines.slice(first, last + 1).join('\n') });
    }
    if (!added) storedOffset += count;
    if (!removed) currentOffset += count;
  }
  return blocks;
}

/** Inserts each block as a paragraph, after the end of the paragraph, table or list that it follows. */
export function insertUserBlocks(agentText: string, blocks: UserBlock[]): string {
  const lines = agentText.split('\n');
  const contentIndexes = listContentIndexes(lines);
  for (const { offset, text } of blocks) {
    let index = contentIndexes[offset - 1] ?? contentIndexes.at(-1) ?? 0;
    while (lines[index + 1]?.trim()) index++;
    lines[index] += `\n\n${text}`;
  }
  return lines.join('\n');
}
