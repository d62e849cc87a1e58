import type { ScoreWeights } from '../domain/request.js';
import { listFiles, readTexts } from '../git/blobs.js';
import { isSourceFile } from '../source/extensions.js';
import { isTestPath } from '../source/file-types.js';
import { listAddedOrModifiedFiles } from './changed-files.js';
import type { GateOptions, GateRun } from './run.js';

const MAX_BRANCHES = 10;
const MAX_FILES = 200;

const FUNCTION =
  /\b(?:function|def|func|fn|fun)\b[^(]{0,100}\(|=> *\{$|^\s*(?!(?:if|for|while|switch|catch|else|try|return)\b)\w[\w<>[\], ]{0,100}\(.*\).{0,100}\{$/;
const BRANCH = /\b(?:if|elif|for|while|case|catch|except|and|or)\b|&&|\|\|| \? /g;
const PUBLIC =
  /^export (?!type \{|\{|\*)|^(?:async )?(?:def|class) [A-Za-z]|^func (?:\([^)]*\) )?[A-Z]|^type [A-Z]|^\s*pub (?:async )?(?:fn|struct|enum|trait)|^\s*public /;
const COMMENT = /^\s*(?:\/\/|\/?\*|#(?!\[))/;
const ANNOTATION = /^\s*(?:@|#\[)/;
const DOC_FILE = /\.(?:mdx?|rst|adoc)$/i;

type ScoreComponents = Record<keyof ScoreWeights, number | null>;

/** Failed work scores 0, unverified work from 0.2 to 0.4, and verified work from 0.6 to 1. */
export function toScore(quality: number, isVerified: boolean): number {
  return Math.round((isVerified ? 0.6 + 0.4 * quality : 0.2 + 0.2 * quality) * 1000) / 1000;
}

/** The weighted mean of the measurable components, or 1 if there are none. Call only if all gates passed. */
export async function measureQuality(
  { git, base, request }: GateOptions,
  tree: string,
  measurements: { coverage: number | null; target: number | null; lint: GateRun | undefined },
): Promise<number> {
  const [changedPaths, allPaths] = await Promise.all([listAddedOrModifiedFiles(git, base, tree), listFiles(git, tree)]);
  const paths = changedPaths.filter((path) => isSourceFile(path) && !isTestPath(path)).slice(0, MAX_FILES);
  const [after, before] = await Promise.all([readTexts(git, tree, paths), readTexts(git, base, paths)]);
  const files = [...after].map(([path, text]) => ({
    lines: text.split('\n').map((line) => line.slice(0, 300)),
    oldLines: new Set(before.get(path)?.split('\n')),
  }));
  const { coverage, target, lint } = measurements;
  const sourceCount = Math.max(1, allPaths.filter(isSourceFile).length);
  const components: ScoreComponents = {
    coverage: coverage !== null && target ? Math.min(1, coverage / target) : null,
    complexity: computeTrueRatio(
      files.flatMap(({ lines }) => countBranches(lines)).map((count) => count <= MAX_BRANCHES),
    ),
    smells: lint?.result.command ? Math.max(0, 1 - countWarnings(lint.output) / sourceCount) : null,
    docs: changedPaths.some((path) => DOC_FILE.test(path))
      ? 1
      : computeTrueRatio(files.flatMap(({ lines, oldLines }) => checkDocComments(lines, oldLines))),
  };

  let total = 0;
  let totalWeight = 0;
  for (const [component, value] of Object.entries(components) as [keyof ScoreComponents, number | null][]) {
    if (value === null) continue;
    total += value * request.weights[component];
    totalWeight += request.weights[component];
  }
  return totalWeight > 0 ? total / totalWeight : 1;
}

function computeTrueRatio(results: boolean[]): number | null {
  return results.length > 0 ? results.filter(Boolean).length / results.length : null;
}

/** Approximates each function's cyclomatic complexity by attributing a branch to the most recent function header. */
function countBranches(lines: string[]): number[] {
  const counts: number[] = [];
  for (const line of lines.filter((sourceLine) => !COMMENT.test(sourceLine))) {
    if (FUNCTION.test(line)) counts.push(1);
    if (counts.length > 0) counts.push((counts.pop() ?? 0) + (line.match(BRANCH)?.length ?? 0));
  }
  return counts;
}

/** For each new public declaration, whether it has a comment or a docstring. */
function checkDocComments(lines: string[], oldLines: Set<string>): boolean[] {
  return lines.flatMap((line, index) => {
    if (!PUBLIC.test(line) || oldLines.has(line)) return [];
    const previousLine =
      lines.slice(Math.max(0, index - 5), index).findLast((sourceLine) => !ANNOTATION.test(sourceLine)) ?? '';
    return COMMENT.test(previousLine) || /^\s*r?(?:"""|''')/.test(lines[index + 1] ?? '');
  });
}

function countWarnings(output: string): number {
  const totals = [...output.matchAll(/\b(\d{1,6}) warnings?\b/g)].map((match) => Number(match[1]));
  return totals.length > 0
    ? totals.reduce((sum, count) => sum + count)
    : (output.match(/(?:^|: |\d +)warning\b/gm)?.length ?? 0);
}
