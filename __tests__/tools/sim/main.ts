import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import * as z from 'zod';
import { COVERAGE_CASES } from './coverage.js';

/** A process costs seconds to start and to optimize, which fewer histories do not repay. */
const MIN_HISTORIES_PER_JOB = 200;
/** Nearly all of a history's objects die young. */
const WORKER_FLAGS = ['--min-semi-space-size=64', '--max-semi-space-size=64', '--single-threaded-gc'];
const PROGRESS_INTERVAL = 5000;

const { values } = parseArgs({
  options: { seed: { type: 'string' }, runs: { type: 'string' }, jobs: { type: 'string' } },
});
const countSchema = z.coerce.number().int().nonnegative();
const optionsSchema = z.object({
  seed: countSchema.default(1),
  runs: countSchema.default(200),
  jobs: countSchema.positive().default(availableParallelism()),
});
const { seed: firstSeed, runs: historyCount, jobs: maxJobCount } = optionsSchema.parse(values);
const jobCount = Math.max(1, Math.min(maxJobCount, Math.floor(historyCount / MIN_HISTORIES_PER_JOB)));

const startedMs = performance.now();
let [passCount, failureCount] = [0, 0];
const coverageCounts = Object.fromEntries(Object.keys(COVERAGE_CASES).map((key) => [key, 0]));

/** A bundle runs faster than tsx's output, which sets the name of each closure when it is created. */
async function bundleWorker() {
  const outputDirectory = mkdtempSync(join(tmpdir(), 'agent-action-sim-'));
  process.once('exit', () => rmSync(outputDirectory, { recursive: true }));
  const outfile = join(outputDirectory, 'worker.mjs');
  await build({
    entryPoints: [fileURLToPath(new URL('worker.ts', import.meta.url))],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
  return outfile;
}

function recordResult({ seed, violation, trace, coverage }) {
  if (trace) console.log(trace);
  for (const key of coverage) coverageCounts[key]++;
  if (violation) {
    failureCount++;
    console.log(`${violation}\n  Replay: npm run sim -- --seed ${seed} --runs 1`);
  } else passCount++;
  if ((passCount + failureCount) % PROGRESS_INTERVAL === 0)
    console.log(`So far: ${passCount} passed, ${failureCount} failed`);
}

const workerPath = await bundleWorker();

/** Job `jobIndex` runs every `jobCount`th seed. */
async function runJob(jobIndex) {
  const workerArguments = [firstSeed + jobIndex, firstSeed + historyCount, jobCount, historyCount === 1].map(String);
  const worker = fork(workerPath, workerArguments, { execArgv: WORKER_FLAGS }).on('message', recordResult);
  const [exitCode, signal] = await once(worker, 'close');
  if (exitCode !== 0) console.log(`Job ${jobIndex} ended early: exitCode=${exitCode}, signal=${signal}.`);
}

await Promise.all(Array.from({ length: jobCount }, (_, jobIndex) => runJob(jobIndex)));
if (historyCount > 1) {
  console.log('Histories in which:');
  for (const [key, count] of Object.entries(coverageCounts))
    console.log(`${String(count).padStart(8)} ${COVERAGE_CASES[key]}`);
}
console.log(
  `Simulated ${passCount + failureCount} histories in ${((performance.now() - startedMs) / 1000).toFixed(1)} s.`,
);
console.log(`${passCount} passed, ${failureCount} failed`);
// A worker that crashed leaves histories unreported.
process.exitCode = passCount === historyCount ? 0 : 1;
