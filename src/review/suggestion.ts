import type { Tokens } from 'marked';
import { parseTopLevelBlocks } from './markup.js';

/**
 * The lines that a comment's suggestion block puts in place of the commented ones, each ending in `\n`.
 * An empty string deletes them. Null if there is no block, or several to choose from.
 */
export function parseSuggestion(body: string): string | null {
  if (!body.includes('suggestion')) return null;
  const [block, ...others] = parseTopLevelBlocks(body).filter(isSuggestion);
  if (!block || others.length > 0) return null;
  const [opening = '', ...lines] = block.raw.trimEnd().split('\n');
  const [, indent = '', fence = ''] = /^( *)(`+|~+)/.exec(opening) ?? [];
  if (!lines.pop()?.trim().startsWith(fence)) return null;
  // From the raw lines, because the parsed text loses trailing blank ones.
  const fenceIndent = new RegExp(`^ {0,${indent.length}}`);
  return lines.map((line) => `${line.replace(fenceIndent, '')}\n`).join('');
}

/** GitLab's `suggestion:-1+2` reaches beyond the commented lines, so it cannot be applied to them as it is. */
function isSuggestion(token: { type: string; lang?: string }): token is Tokens.Code {
  return token.type === 'code' && /^suggestion(?::-0\+0)?$/.test(token.lang ?? '');
}
