import { callFinish, callTool, combineCalls } from '../../fakes/model/server.js';

/** What the scripted model does in the benchmark. */

/** Commands that take no time, so that what is left is the harness. */
export const INSTANT_COMMANDS = { install: 'true', test: 'true' };

export const callBash = (command) => callTool('bash', { command });
export const callWrite = (path, content) => callTool('write', { path, content });
const callRead = (path) => callTool('read', { path });

const TEST_FILE = `import assert from 'node:assert/strict';
import test from 'node:test';
import { LIMIT } from '../limit.js';

test('has a limit', () => assert.equal(LIMIT, 10));
`;
const CHANGE = [callWrite('limit.js', 'export const LIMIT = 10;\n'), callWrite('test/limit.test.js', TEST_FILE)];

/** Reads a file, runs a command, then makes a small change. It also accepts all feedback. */
export function createBasicScript(target) {
  let revision = 0;
  return ({ system, initialPrompt, turn }) => {
    if (system.includes('You triage')) {
      const ids = Array.from(initialPrompt.matchAll(/^Item (F\d+)/gm), ([, id]) => id);
      return callTool('finish', { judgements: ids.map((id) => ({ id, action: 'fix', title: 'Explain the limit' })) });
    }
    if (turn === 1) return combineCalls(callRead(target), callBash('true'));
    revision += 1;
    return combineCalls(...CHANGE, callWrite('LIMITS.md', `Revision ${revision}.\n`), callFinish('Adds a limit.'));
  };
}

/** One tool call a turn, which is the most expensive way for a model to work. */
export function createShortScript({ target, paths }) {
  const look = [callBash(`git grep -n 'export function' -- ${target}`), callRead(target), callRead(paths[0])];
  return [...look, ...CHANGE, callBash('node --test'), callFinish('Adds a limit, with a test.')];
}

/** Thirty turns, with a huge log and a long file early enough to be paid for in most of them. */
export function createLongScript(repository, { logFile, longFile }) {
  const browse = repository.paths.slice(1, 18).map(callRead);
  const survey = [
    callBash('git log --oneline'),
    callBash(`cat ${logFile}; exit 1`),
    callRead(longFile),
    callRead('package.json'),
  ];
  const short = createShortScript(repository);
  return [
    ...short.slice(0, 3),
    ...survey,
    ...browse,
    callBash('git status --short'),
    callBash('git diff'),
    ...short.slice(3),
  ];
}

/** A coordinator splits the work among three workers under two managers. */
export function createTeamScript({ system, initialPrompt }) {
  const job = /Your job:\nS\d+: Add (\w+)/.exec(initialPrompt)?.[1];
  if (job) return combineCalls(callWrite(`${job}.js`, `export const ${job} = 1;\n`), callFinish(`Adds ${job}.`));
  if (system.includes('You manage')) return callFinish('Accepted.');
  const areas = [
    { name: 'Limits', jobs: ['Add minimum', 'Add maximum'] },
    { name: 'Steps', jobs: ['Add step'] },
  ];
  return callTool('plan', { goal: 'Add limits', areas });
}
