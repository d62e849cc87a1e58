import { existsSync, readFileSync } from 'node:fs';
import { runBundledCli } from '../../support/cli.js';

const STAT = '/proc/self/stat';
const MS_PER_TICK = 10;
const CACHE_WRITE_PRICE = 1.25;
const CACHE_READ_PRICE = 0.1;

/** CPU time of exited child processes, which only Linux reports. It includes the fake forge's git processes. */
function readChildCpuMs() {
  if (!existsSync(STAT)) return Number.NaN;
  const [user, system] = readFileSync(STAT, 'utf8').split(') ').at(-1).split(' ').slice(13, 15);
  return (Number(user) + Number(system)) * MS_PER_TICK;
}

export async function measureDuration(work) {
  const [startedMs, cpuBeforeMs] = [performance.now(), readChildCpuMs()];
  const result = await work();
  return { result, startedMs, times: { wallMs: performance.now() - startedMs, cpuMs: readChildCpuMs() - cpuBeforeMs } };
}

export async function timeCli(args, options) {
  const { result, ...timing } = await measureDuration(() => runBundledCli(args, options));
  assertCondition(result.code === 0, `exit code ${result.code}: ${result.stderr}${result.stdout}`);
  return { ...timing, json: result.json };
}

/** A measurement is valid only if the measured work succeeded. */
export function assertCondition(condition, message) {
  if (!condition) throw new Error(message);
}

export function computeMedian(values) {
  return values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
}

/** Request bytes weighted as a prompt cache bills them: the prefix shared with the previous request is discounted. */
export function countBilledBytes(requests) {
  let previous = Buffer.alloc(0);
  let billed = 0;
  for (const { body } of requests) {
    const parts = [body.tools, body.system, ...body.messages];
    const prompt = Buffer.from(parts.map((part) => JSON.stringify(part, omitCacheMarks)).join('\n'));
    let shared = 0;
    while (shared < previous.length && previous[shared] === prompt[shared]) shared++;
    billed += CACHE_READ_PRICE * shared + CACHE_WRITE_PRICE * (prompt.length - shared);
    previous = prompt;
  }
  return billed;
}

const omitCacheMarks = (key, value) => (key === 'cache_control' ? undefined : value);
