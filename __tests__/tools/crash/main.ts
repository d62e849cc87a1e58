import { parseArgs } from 'node:util';
import { createTempRoot } from '../../support/scratch.js';
import { FORGES } from '../demo/scenario.js';
import { runWithKills } from './kills.js';

const { values: flags } = parseArgs({
  options: { forge: { type: 'string', default: 'github' }, replays: { type: 'string', default: 'Infinity' } },
});
const options = { forge: flags.forge };
if (!Object.hasOwn(FORGES, flags.forge)) throw new Error(`--forge is one of ${Object.keys(FORGES).join(', ')}.`);
if (!(Number(flags.replays) > 0)) throw new Error('--replays must be a positive number.');

process.once('exit', createTempRoot());
const pending = new Set();
const failures = await runWithKills((point) => void pending.add(point), options);
const total = pending.size;

// Each replay kills at as many of the remaining points as it can.
for (
  let before = total + 1, replayCount = 0;
  pending.size > 0 && pending.size < before && replayCount < flags.replays;
  replayCount++
) {
  before = pending.size;
  const killed = [];
  const broken = await runWithKills((point) => pending.delete(point) && killed.push(point), options);
  console.log(
    `${killed.length} kills, ${pending.size} points left${broken.length > 0 ? `. FAILED: ${broken.join('; ')}\n${killed.join('\n')}` : ''}`,
  );
  failures.push(...broken);
}
console.log(`Killed the run at ${total - pending.size} of ${total} points, before and after each write.`);
for (const point of pending) console.log(`Not met again: ${point}`);
process.exitCode = failures.length > 0 ? 1 : 0;
