import { unescape as decode } from 'node:querystring';

const LEADING_MARKER = /^<!-- agent-action:([^\s>]+) -->(?:\r?\n|$)/;

/** The first line of every comment that the agent posts. Anyone can paste one, so check the author as well. */
export function formatMarker(key: string): string {
  return `<!-- agent-action:${encodeURI(key)} -->`;
}

/** Reads the first line only, which quoted text never reaches. */
export function parseMarkerKey(body: string): string | null {
  const key = LEADING_MARKER.exec(body)?.[1];
  return key?.includes('%') ? decode(key) : (key ?? null);
}
