import { lstat, readFile, rm } from 'node:fs/promises';
import { join, posix } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../domain/json.js';
import type { GitClient } from '../git/client.js';
import { type GateCommand, type GateOptions, type GateRun, runGate } from './run.js';
import { FIXTURE_DIRECTORY } from './worktree/artifacts.js';

const MAX_REPORT_BYTES = 200_000_000;

interface CoverageCount {
  covered: number;
  total: number;
}

const summarySchema = z.object({ total: z.object({ lines: z.object({ covered: z.number(), total: z.number() }) }) });
const statementsSchema = z.record(z.string(), z.object({ s: z.record(z.string(), z.number()) }));

/** A run often writes the same data in several formats; the first format in this list that it wrote is used. */
const FORMATS: { name: RegExp; parse(text: string): CoverageCount | undefined }[] = [
  { name: /^lcov\.info$|\.lcov$/, parse: parseLcov },
  { name: /^(?:coverage|cobertura[\w-]*)\.xml$/, parse: parseCobertura },
  { name: /^jacoco\w*\.xml$/, parse: parseJacoco },
  { name: /^coverage-summary\.json$/, parse: (text) => summarySchema.safeParse(parseJson(text)).data?.total.lines },
  { name: /^coverage-final\.json$/, parse: parseIstanbul },
  { name: /^(?:cover[\w.-]*\.(?:out|txt)|(?:c|profile)\.out)$|\.(?:cov|coverprofile)$/, parse: parseGoProfile },
];

/** The total of Istanbul's, Node's or coverage.py's table, for a command that writes no report. */
const PRINTED_TOTAL = /^(?:[#ℹ] )?all files +\| +([\d.]+)|^TOTAL [\d ]+?([\d.]{1,6})%$/gim;

/** Runs the coverage `gate` and reads only the reports that this run wrote. */
export async function measureCoverage(
  options: GateOptions,
  git: GitClient,
  gate: GateCommand,
): Promise<{ run: GateRun; coverage: number | null }> {
  const ignoredReports = await findReports(git, ['--ignored', '--exclude-standard']);
  await Promise.all([...ignoredReports.keys()].map((path) => rm(join(git.dir, path))));
  const allFilesFlags = ['--cached', '--exclude=node_modules', '--exclude=.venv'];
  const before = await findReports(git, allFilesFlags);
  const run = await runGate(options, git, gate);
  const after = await findReports(git, allFilesFlags);
  const writtenPaths = [...after.keys()].filter((path) => after.get(path) !== before.get(path));
  const reports = await Promise.all(
    writtenPaths.map(async (path) => ({ path, text: await readFile(join(git.dir, path), 'utf8') })),
  );
  return { run, coverage: parseCoverage(reports, run.output) };
}

/** The ratio of covered lines or statements, aggregated over all `reports`; falls back to the total in `output`. */
export function parseCoverage(reports: { path: string; text: string }[], output: string): number | null {
  for (const { name, parse } of FORMATS) {
    const counts = reports
      .filter(({ path }) => name.test(posix.basename(path)))
      .flatMap(({ text }) => parse(text) ?? []);
    const total = sumNumbers(counts.map((entry) => entry.total));
    if (total > 0) return Math.min(1, sumNumbers(counts.map((entry) => entry.covered)) / total);
  }
  const printedTotal = [...output.matchAll(PRINTED_TOTAL)].at(-1);
  const percent = Number(printedTotal?.[1] ?? printedTotal?.[2]);
  return percent <= 100 ? percent / 100 : null;
}

/** Maps each report path to its ctime, which a command cannot set. */
async function findReports(git: GitClient, flags: string[]): Promise<Map<string, bigint>> {
  const paths = await git.readList(['ls-files', '-z', '--others', ...flags]);
  const reports = new Map<string, bigint>();
  for (const path of paths) {
    if (!FORMATS.some(({ name }) => name.test(posix.basename(path)))) continue;
    if (FIXTURE_DIRECTORY.test(path) || /(?:^|\/)(?:node_modules|\.venv)\//.test(path)) continue;
    const file = await lstat(join(git.dir, path), { bigint: true }).catch(() => null);
    if (file?.isFile() && file.size <= MAX_REPORT_BYTES) reports.set(path, file.ctimeNs);
  }
  return reports;
}

function parseLcov(text: string): CoverageCount {
  return countCovered([...text.matchAll(/^DA:\d+,(\d+)/gm)].map((line) => Number(line[1])));
}

function parseCobertura(text: string): CoverageCount | undefined {
  const readAttribute = (name: string): number =>
    Number(new RegExp(`\\b${name}="([\\d.]+)"`).exec(text.slice(0, 2000))?.[1]);
  const total = readAttribute('lines-valid') || 1;
  const covered = readAttribute('lines-covered') || readAttribute('line-rate') * total;
  return Number.isNaN(covered) ? undefined : { covered, total };
}

/** The report-level counter follows the package-level counters. */
function parseJacoco(text: string): CoverageCount | undefined {
  const total = /missed="(\d+)" covered="(\d+)"/.exec(text.slice(text.lastIndexOf('<counter type="LINE"')));
  return total ? { covered: Number(total[2]), total: Number(total[1]) + Number(total[2]) } : undefined;
}

function parseIstanbul(text: string): CoverageCount {
  return countCovered(
    Object.values(statementsSchema.safeParse(parseJson(text)).data ?? {}).flatMap((file) => Object.values(file.s)),
  );
}

/** With `-coverpkg`, a block appears once for every package tested. */
function parseGoProfile(text: string): CoverageCount {
  const blocks = new Map<string, CoverageCount>();
  for (const [, block = '', statements, hits] of text.matchAll(/^(\S+:\d+\.\d+,\d+\.\d+) (\d+) (\d+)\r?$/gm)) {
    const total = Number(statements);
    blocks.set(block, { total, covered: Number(hits) > 0 ? total : (blocks.get(block)?.covered ?? 0) });
  }
  const counts = [...blocks.values()];
  return {
    covered: sumNumbers(counts.map((entry) => entry.covered)),
    total: sumNumbers(counts.map((entry) => entry.total)),
  };
}

function countCovered(hits: number[]): CoverageCount {
  return { covered: hits.filter((count) => count > 0).length, total: hits.length };
}

function sumNumbers(numbers: number[]): number {
  return numbers.reduce((total, value) => total + value, 0);
}
