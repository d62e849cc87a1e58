import { posix } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../domain/json.js';

const CHECK_SCRIPT = /(?:^|[:_-])(?:pre|post)?(?:test|lint|type|check|format|fmt|build|gen|e2e|cov)/i;
const README_NOISE = [
  /<!--[\s\S]{0,2000}?-->/g,
  /\[!\[[^\]\n]{0,200}\](?:\([^)\n]{0,500}\)|\[[^\]\n]{0,200}\])?\](?:\([^)\n]{0,500}\)|\[[^\]\n]{0,200}\])?/g,
  /!\[[^\]\n]{0,200}\](?:\([^)\n]{0,500}\)|\[[^\]\n]{0,200}\])/g,
  /<\/?(?:a|br|div|em|h\d|img|p|picture|source|span|strong)\b[^<>]{0,1000}>|&nbsp;/gi,
  /^[ \t]*[-*] \[[^\]\n]+\]\(#[^)\n]*\)$/gm,
  /^\[[^\]\n]+\]: .*$/gm,
  /^\.\. (?:\|[^|\n]+\| )?image::.*(?:\n[ \t]+\S.*)*/gm,
  /^(?:\|[\w -]+\| *)+$/gm,
];

export const manifestSchema = z.object({
  name: z.unknown().optional(),
  type: z.unknown().optional(),
  workspaces: z.unknown().optional(),
  scripts: z.record(z.string(), z.string()).default({}),
});

/** The `test` script comes first, so that truncation never removes it. */
function condensePackageJson(text: string): string {
  const manifest = manifestSchema.safeParse(parseJson(text)).data;
  if (!manifest) return text;
  const scripts = Object.entries(manifest.scripts)
    .filter(([name]) => CHECK_SCRIPT.test(name) && !name.includes('bench'))
    .sort(([left], [right]) => Number(right.startsWith('test')) - Number(left.startsWith('test')));
  return JSON.stringify({ ...manifest, scripts: Object.fromEntries(scripts) }, null, 1);
}

/** Removes badges, images and layout markup from a README, and all but the checking scripts from a `package.json`. */
export function condenseKeyFile(path: string, text: string): string {
  const name = posix.basename(path);
  if (name === 'package.json') return condensePackageJson(text);
  if (!/^readme/i.test(name)) return text;
  const prose = README_NOISE.reduce((remainder, pattern) => remainder.replace(pattern, ''), text);
  return prose.replace(/\n(?:[ \t]*\n)+/g, '\n\n').trim();
}
