import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { BUNDLE } from '../../support/cli.js';
import { canSandbox } from '../../support/deployment.js';
import { createTempRoot, runGit } from '../../support/scratch.js';
import { ACTION_CASES } from './action-cases.js';
import { CLI_CASES } from './cli-cases.js';
import { computeMedian } from './measure.js';
import { REMOTE_CASES } from './remote-cases.js';

/** What a runner downloads: every tracked file, with the bundle that is being measured. */
function measureArchiveSize() {
  const input = runGit('.', 'ls-files', '-z', '--', ':!dist');
  const bundle = ['-C', dirname(dirname(BUNDLE)), 'dist'];
  const archive = execFileSync('tar', ['-czf', '-', '--null', '-T', '-', ...bundle], { input, maxBuffer: 2 ** 28 });
  return { MB: archive.length / 1e6 };
}

/** Each of these takes one sample on a forge of its own, so it has nothing to prepare. */
const unprepared = Object.entries({ ...REMOTE_CASES, ...ACTION_CASES, 'archive size': measureArchiveSize });
const CASES = { ...CLI_CASES, ...Object.fromEntries(unprepared.map(([name, sample]) => [name, () => sample])) };

const { values: flags, positionals: filters } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' } },
});
const runs = Number(flags.runs);
const names = Object.keys(CASES).filter((name) => filters.length === 0 || filters.some((part) => name.includes(part)));
if (names.length === 0 || !Number.isInteger(runs) || runs < 1) {
  console.error(`Usage: npm run bench -- [--runs N] [PART OF A NAME]...\n\n${Object.keys(CASES).join('\n')}`);
  process.exit(2);
}

const nameWidth = Math.max(...names.map((name) => name.length));
const roundValue = (value) => String(value < 100 ? Number(value.toFixed(2)) : Math.round(value));
const formatSeconds = (ms) => (Number.isFinite(ms) ? (ms / 1000).toFixed(2) : '-');

function printRow(name, wall, cpu, load, more) {
  console.log([name.padEnd(nameWidth), wall.padStart(6), cpu.padStart(6), load.padStart(4), more].join('  '));
}

async function measureMedians(prepare) {
  const sample = prepare();
  const samples = [];
  while (samples.length < runs) samples.push(await sample());
  return Object.fromEntries(
    Object.keys(samples[0]).map((key) => [key, computeMedian(samples.map((each) => each[key]))]),
  );
}

process.once('exit', createTempRoot());
const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`;
console.log(`Medians of ${runs}. ${machine}, ${runGit('.', '--version')}, sandbox ${canSandbox() ? 'on' : 'off'}.`);
console.log('The model is scripted and the forge is a fake, so this measures the harness and not task success.\n');
printRow('Case', 'Wall s', 'CPU s', 'Load', 'Also');
for (const name of names) {
  try {
    const { wallMs, cpuMs, ...more } = await measureMedians(CASES[name]);
    const figures = Object.entries(more).map(([label, value]) => `${roundValue(value)} ${label}`);
    printRow(name, formatSeconds(wallMs), formatSeconds(cpuMs), loadavg()[0].toFixed(1), figures.join(', '));
  } catch (error) {
    printRow(name, '-', '-', '-', `FAILED: ${error.message}`);
    process.exitCode = 1;
  }
}
