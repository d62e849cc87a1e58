import { spawnSync } from 'node:child_process';
import { test } from '@jest/globals';

/** `test`, if the programs are installed. Otherwise the test skips with the reason, or fails under .ci/run. */
export function requirePrograms(...programs) {
  const missing = programs.filter((program) => spawnSync('sh', ['-c', 'command -v "$0"', program]).status !== 0);
  if (missing.length === 0) return test;
  const reason = `needs ${missing.join(', ')}`;
  if (!process.env.AGENT_ACTION_REQUIRE_PROGRAMS) return (title, body) => test.skip(`${title} (${reason})`, body);
  return (title) =>
    test(title, () => {
      throw new Error(reason);
    });
}
