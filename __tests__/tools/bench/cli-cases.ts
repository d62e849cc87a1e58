import { join } from 'node:path';
import { stringify } from 'yaml';
import { callFinish, startModel } from '../../fakes/model/server.js';
import { canSandbox } from '../../support/deployment.js';
import { createLargeLog, LOGS } from '../../support/sample-logs.js';
import { COMMENTS } from '../../support/sample-review-comments.js';
import { commitFiles, createTempDirectory, runGit, writeFiles } from '../../support/scratch.js';
import { assertCondition, countBilledBytes, timeCli } from './measure.js';
import { checkOutRepository, createRepository, LARGE, MEDIUM, SMALL } from './repositories.js';
import {
  callBash,
  callWrite,
  createBasicScript,
  createLongScript,
  createShortScript,
  createTeamScript,
  INSTANT_COMMANDS,
} from './scripts.js';

const measureCommand = async (args, options) => (await timeCli(args, options)).times;

function writeRequestFile({ title, body }) {
  const dir = createTempDirectory();
  writeFiles(dir, { 'request.md': `# ${title}\n\n${body}\n` });
  return join(dir, 'request.md');
}

function inspectRequest(criteria) {
  const lines = Array.from({ length: criteria }, (_, index) => `- \`limit(${index})\` returns **${index}** or less`);
  const file = writeRequestFile({ title: 'Add a limit', body: `## Success criteria\n\n${lines.join('\n')}` });
  return () => measureCommand(['inspect', 'request', file, '--json']);
}

function inspectReview(count) {
  const lines = Array.from({ length: count }, (_, index) => {
    const [login, kind, body] = COMMENTS[index % COMMENTS.length];
    return JSON.stringify({ login, kind, body });
  });
  return () => measureCommand(['inspect', 'review', '--json'], { input: lines.join('\n') });
}

function inspectGates(size) {
  const cwd = checkOutRepository(size);
  return () => measureCommand(['inspect', 'gates', '--json'], { cwd });
}

function inspectContext(size) {
  const { request, target } = createRepository(size);
  const [cwd, file] = [checkOutRepository(size), writeRequestFile(request)];
  return async () => {
    const { times, json } = await timeCli(['inspect', 'context', file, '--json'], { cwd });
    assertCondition(json.files.includes(target), 'the file that the request is about was not found');
    return times;
  };
}

function inspectDiff(size, count) {
  const cwd = checkOutRepository(size);
  const changed = createRepository(size).paths.slice(0, count);
  const appendToFile = (path) => `${runGit(cwd, 'show', `HEAD:${path}`)}\nexport const LIMIT = 10;\n`;
  writeFiles(cwd, Object.fromEntries(changed.map((path) => [path, appendToFile(path)])));
  return () => measureCommand(['inspect', 'diff', '--base', 'HEAD', '--json'], { cwd });
}

/** Each call runs a new `script()` through `run`, and returns its times and the model's requests. */
function createRunMeasurer(
  size,
  script,
  { files, config = { commands: INSTANT_COMMANDS }, provider = 'anthropic' } = {},
) {
  const [cwd, file] = [checkOutRepository(size), writeRequestFile(createRepository(size).request)];
  commitFiles(cwd, { ...files, '.github/agent.yml': stringify({ sandbox: canSandbox(), ...config }) });
  return async () => {
    const turns = script();
    const askedMs = [];
    const model = await startModel((request) => {
      askedMs.push(performance.now());
      return Array.isArray(turns) ? turns[request.turn - 1] : turns(request);
    });
    const running = timeCli(['run', file, '--json'], { cwd, env: model.env[provider] });
    const { times, startedMs } = await running.finally(model.close);
    const requests = [...model.requests, ...model.acceptanceRequests];
    return { times: { ...times, 'ms to the first request': askedMs[0] - startedMs }, requests };
  };
}

function measureRunTimes(size, script, options) {
  const run = createRunMeasurer(size, () => script(createRepository(size).target), options);
  return async () => (await run()).times;
}

function measureBilledInput(script) {
  const rows = Array.from({ length: 3000 }, (_, index) => `export const ROW_${index} = [${index}, 'row ${index}'];`);
  const files = { 'test.log': createLargeLog(LOGS.tap), 'table.js': rows.join('\n') };
  const turns = script(createRepository(SMALL), { logFile: 'test.log', longFile: 'table.js' });
  const run = createRunMeasurer(SMALL, () => turns, { files, config: {} });
  return async () => {
    const { times, requests } = await run();
    return { ...times, turns: requests.length, 'KB billed': countBilledBytes(requests) / 1000 };
  };
}

function measureLargeLogs() {
  const logs = Object.values(LOGS).map(createLargeLog);
  const files = Object.fromEntries(logs.map((log, index) => [`${index}.log`, log]));
  const turns = [
    ...logs.map((_, index) => callBash(`cat ${index}.log; exit 1`)),
    callWrite('limit.js', '\n'),
    callFinish(),
  ];
  const run = createRunMeasurer(SMALL, () => turns, { files });
  return async () => {
    const { times, requests } = await run();
    const shown = requests.slice(1, logs.length + 1).map(({ results }) => results[0].text);
    return {
      ...times,
      formats: logs.length,
      'with the cause shown': shown.filter((text) => text.includes('CAUSE')).length,
      'KB shown at most': Math.max(...shown.map((text) => Buffer.byteLength(text))) / 1000,
    };
  };
}

/** A case prepares its input once, and returns how to take one sample. */
export const CLI_CASES = {
  'cli --help': () => () => measureCommand(['--help']),
  'cli inspect request, 5 criteria': () => inspectRequest(5),
  'cli inspect request, 1,000 criteria': () => inspectRequest(1000),
  'cli inspect review, 10 comments': () => inspectReview(10),
  'cli inspect review, 1,000 comments': () => inspectReview(1000),
  [`cli inspect gates, ${SMALL.name}`]: () => inspectGates(SMALL),
  [`cli inspect gates, ${LARGE.name}`]: () => inspectGates(LARGE),
  [`cli inspect context, ${SMALL.name}`]: () => inspectContext(SMALL),
  [`cli inspect context, ${MEDIUM.name}`]: () => inspectContext(MEDIUM),
  [`cli inspect context, ${LARGE.name}`]: () => inspectContext(LARGE),
  [`cli inspect diff, 3 of ${SMALL.name}`]: () => inspectDiff(SMALL, 3),
  [`cli inspect diff, 500 of ${LARGE.name}`]: () => inspectDiff(LARGE, 500),
  [`cli run, ${SMALL.name}`]: () => measureRunTimes(SMALL, createBasicScript),
  [`cli run, ${SMALL.name}, Gemini`]: () => measureRunTimes(SMALL, createBasicScript, { provider: 'gemini' }),
  [`cli run, ${SMALL.name}, OpenAI`]: () => measureRunTimes(SMALL, createBasicScript, { provider: 'openai' }),
  [`cli run, ${SMALL.name}, three workers`]: () => measureRunTimes(SMALL, () => createTeamScript),
  [`cli run, ${LARGE.name}`]: () => measureRunTimes(LARGE, createBasicScript),
  'cli run, billed input, short': () => measureBilledInput(createShortScript),
  'cli run, billed input, long': () => measureBilledInput(createLongScript),
  'cli run, huge logs': measureLargeLogs,
};
