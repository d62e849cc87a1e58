// First, so that zod compiles the schemas of the other modules.
import 'zod/compile';
import { runSimulation } from './simulation.js';

// A child process of main.ts. It reports each history in a message.

const [firstSeed, endSeed, step, reportsTrace] = process.argv.slice(2).map((value) => JSON.parse(value));
const formatTraceEntry = ({ atMs, line }) => `${new Date(atMs).toISOString().slice(11, 19)} ${line}`;

for (let seed = firstSeed; seed < endSeed; seed += step) {
  const { violation, trace, coverage } = await runSimulation(seed);
  const message = {
    seed,
    coverage,
    violation: violation?.message,
    trace: reportsTrace && trace.map(formatTraceEntry).join('\n'),
  };
  await new Promise((resolve, reject) => process.send(message, (error) => (error ? reject(error) : resolve())));
}
