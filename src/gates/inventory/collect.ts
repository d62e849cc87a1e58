import { lstat, mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { GitClient } from '../../git/client.js';
import { quoteShellWord } from '../../process/shell-syntax.js';
import { parseCustomSummaryCounts } from './custom-summaries.js';
import { createInventory, type TestCase, type TestInventory } from './inventory.js';
import { parseHookRecords, parseJestReport, parseJunitReport } from './reports.js';
import { NODE_PRELOAD, NODE_SHIM, PYTHON_SITECUSTOMIZE } from './runner-hooks.js';
import { parseSummaryCounts } from './summaries.js';
import { parseTestOutput } from './test-output.js';

const MAX_REPORT_BYTES = 200_000_000;
const GRADLE_REPORT = /(?:^|\/)test-results\/.*TEST-[^/]+\.xml$/;
const TOX_SECTIONS = ['testenv', 'env_run_base', 'tool.tox.env_run_base'];

/** The lines that the setup script makes Go, Jest, Vitest and pytest print. */
const COLLECTOR_OUTPUT =
  /^(?:=== (?:RUN|PAUSE|CONT|NAME) | *--- (?:PASS|SKIP): |Test results written to: |JSON report written to |-+ generated xml file: ).*\n/gm;

export function removeCollectorOutput(output: string): string {
  return output.replace(COLLECTOR_OUTPUT, '');
}

/** Collects the test results of one command, without changing that command. */
interface InventoryCollector {
  /** Shell statements that must precede the command. */
  setupScript: string;
  /** Call once, after the command has exited. */
  readInventory(output: string): Promise<TestInventory>;
}

/** The command runs in `directory` of the worktree of `git`, and can write to `tempDir`. */
export async function openInventoryCollector(
  git: GitClient,
  tempDir: string,
  { directory, command }: { directory: string; command: string },
): Promise<InventoryCollector> {
  // Node's coverage excludes the preload only under this name.
  const reportDirectory = join(await realpath(await mkdtemp(join(tempDir, 'report-'))), 'node_modules');
  await mkdir(reportDirectory);
  const manifest = await readRegularFile(join(git.dir, directory, 'package.json'));
  const overwritesNodeOptions = `${command}${manifest}`.includes('NODE_OPTIONS=');
  const [staleReports] = await Promise.all([
    listXmlFiles(git),
    writeFile(join(reportDirectory, 'preload.cjs'), NODE_PRELOAD),
    writeFile(join(reportDirectory, 'sitecustomize.py'), PYTHON_SITECUSTOMIZE),
    overwritesNodeOptions && writeFile(join(reportDirectory, 'node'), NODE_SHIM, { mode: 0o755 }),
  ]);
  // Gradle skips a test task whose reports are up to date.
  for (const path of staleReports.keys()) if (GRADLE_REPORT.test(path)) await rm(join(git.dir, path));

  return {
    setupScript: buildSetupScript(reportDirectory, overwritesNodeOptions),
    async readInventory(output) {
      const { nodeCases, otherCases } = await readReportDirectory(reportDirectory);
      const cases = [...nodeCases, ...otherCases, ...parseTestOutput(output, nodeCases.length > 0)];
      // A JUnit file usually repeats the other sources.
      const allCases = cases.length > 0 ? cases : await readWrittenReports(git, staleReports);
      const removeRoot = (text: string): string => text.replaceAll(`${git.dir}/`, '');
      return createInventory(
        allCases.map(({ file, name, status }) => ({ file: removeRoot(file), name: removeRoot(name), status })),
        parseSummaryCounts(output) ?? (allCases.length === 0 ? parseCustomSummaryCounts(output) : null),
      );
    },
  };
}

function buildSetupScript(reportDirectory: string, usesNodeShim: boolean): string {
  // pytest expands the variable, which sitecustomize.py sets for each process.
  const pytestReport = quoteShellWord(`--junitxml=${reportDirectory}/$AGENT_ACTION_REPORT.xml`);
  const toxOverrides = TOX_SECTIONS.map((section) => `${section}.pass_env+=PYTEST_ADDOPTS`).join(';');
  const appendValue = (name: string, separator: string, value: string): string =>
    `${name}="\${${name}:+$${name}${separator}}"${quoteShellWord(value)}`;
  const assignments = [
    `NODE_OPTIONS="$NODE_OPTIONS"${quoteShellWord(` --require ${JSON.stringify(`${reportDirectory}/preload.cjs`)}`)}`,
    appendValue('PYTHONPATH', ':', reportDirectory),
    appendValue(
      'PYTEST_ADDOPTS',
      ' ',
      `${pytestReport} -o junit_family=xunit1 --continue-on-collection-errors --maxfail=0`,
    ),
    appendValue('TOX_OVERRIDE', ';', toxOverrides),
    // Unlike -v, this spelling applies to `go test` alone.
    appendValue('GOFLAGS', ' ', '-test.v'),
    ...(usesNodeShim ? [`PATH=${quoteShellWord(reportDirectory)}:"$PATH"`] : []),
  ];
  return `export ${assignments.join(' ')}; unset AGENT_ACTION_TEST_RUNNER; `;
}

async function readReportDirectory(directory: string): Promise<{ nodeCases: TestCase[]; otherCases: TestCase[] }> {
  // The command can replace the directory with a symlink.
  const isIntact = (await realpath(directory).catch(() => null)) === directory;
  const names = (isIntact ? await readdir(directory).catch(() => []) : []).filter(
    (name) => !name.startsWith('nested-'),
  );
  const nodeCases: TestCase[][] = [];
  const otherCases: TestCase[][] = [];
  for (const name of names.filter((entry) => /\.(?:jsonl?|xml)$/.test(entry)).sort()) {
    const text = await readRegularFile(join(directory, name));
    if (name.endsWith('.xml')) otherCases.push(await parseJunitReport(text));
    else if (name.endsWith('.json')) nodeCases.push(parseJestReport(text));
    else (name.includes('-') ? nodeCases : otherCases).push(parseHookRecords(text));
  }
  await rm(dirname(directory), { recursive: true, force: true });
  return { nodeCases: nodeCases.flat(), otherCases: otherCases.flat() };
}

async function readWrittenReports(git: GitClient, staleReports: Map<string, bigint>): Promise<TestCase[]> {
  const reports: TestCase[][] = [];
  for (const [path, ctime] of await listXmlFiles(git)) {
    if (staleReports.get(path) !== ctime)
      reports.push(await parseJunitReport(await readRegularFile(join(git.dir, path))));
  }
  return reports.flat();
}

/** Maps each untracked XML file to its ctime. Build tools copy fixtures to `test-classes` and `resources`. */
async function listXmlFiles(git: GitClient): Promise<Map<string, bigint>> {
  const exclusions = ['node_modules', '.venv', '.tox', 'test-classes', 'resources'].map((name) => `--exclude=${name}`);
  const files = new Map<string, bigint>();
  for (const path of await git.readList(['ls-files', '-z', '--others', ...exclusions])) {
    const stats = path.endsWith('.xml') && (await lstat(join(git.dir, path), { bigint: true }).catch(() => null));
    if (stats) files.set(path, stats.ctimeNs);
  }
  return files;
}

/** Returns '' for a symlink, which could point outside the sandbox, and for a missing or oversized file. */
async function readRegularFile(path: string): Promise<string> {
  const stats = await lstat(path).catch(() => null);
  return stats?.isFile() && stats.size <= MAX_REPORT_BYTES ? readFile(path, 'utf8') : '';
}
