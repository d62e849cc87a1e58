import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUNDLE, startProcess } from './cli.js';
import { evaluateExpression, isConditionTrue } from './expressions.js';
import { parseYamlOnce } from './parse-yaml.js';
import { createTempDirectory } from './scratch.js';
import { startFromSource } from './source-process.js';

/** A minimal workflow runner, which evaluates the example's job condition and action.yml unmodified. */

export const EXAMPLE_WORKFLOW = readFileSync('workflows-examples/agent.yml', 'utf8');
export const EXAMPLE_SCHEDULE = readFileSync('workflows-examples/agent-schedule.yml', 'utf8');
const example = parseYamlOnce(EXAMPLE_WORKFLOW);
const action = parseYamlOnce(readFileSync('action.yml', 'utf8'));
const [step] = action.runs.steps;

export const EXAMPLE_PERMISSIONS = example.jobs.agent.permissions;

function expandExpressions(text, contexts) {
  return String(text).replace(/\$\{\{(.+?)\}\}/g, (_, expression) =>
    evaluateExpression(expression, contexts).coerceString(),
  );
}

/** Whether the example workflow would start a runner for this event. */
export function startsRunner({ name, payload, held }) {
  // agent-schedule.yml dispatches the example.
  if (name === 'schedule') return true;
  if (held || !(name in example.on)) return false;
  if (example.on[name]?.types?.includes(payload.action) === false) return false;
  if (name === 'workflow_dispatch' && !payload.workflow.endsWith('agent.yml')) return false;
  const github = { event_name: name, event: payload, repository: payload.repository.full_name };
  return isConditionTrue(example.jobs.agent.if, { github });
}

/** Starts the Action's source, or its bundle if `bundled`. Keys and tokens in `env` become inputs, as in a workflow. */
export function startAction({ env, inputs = {}, bundled = false }) {
  const { GITHUB_TOKEN = '', AGENT_APP_ID, AGENT_APP_PRIVATE_KEY, AGENT_PROJECT_TOKEN, ...jobEnv } = env;
  const github = { token: GITHUB_TOKEN, action_path: dirname(dirname(BUNDLE)) };
  const defaults = Object.entries(action.inputs).map(([name, input]) => [
    name,
    expandExpressions(input.default ?? '', { github }),
  ]);
  const credentialInputs = {
    'app-id': AGENT_APP_ID,
    'app-private-key': AGENT_APP_PRIVATE_KEY,
    'project-token': AGENT_PROJECT_TOKEN,
  };
  const contexts = { github, env: jobEnv, inputs: { ...Object.fromEntries(defaults), ...credentialInputs, ...inputs } };
  const stepEnv = Object.entries(step.env).map(([name, value]) => [name, expandExpressions(value, contexts)]);

  const tempDirectory = jobEnv.RUNNER_TEMP ?? createTempDirectory();
  const files = { GITHUB_OUTPUT: join(tempDirectory, 'output'), GITHUB_STEP_SUMMARY: join(tempDirectory, 'summary') };
  for (const file of Object.values(files)) writeFileSync(file, '');
  const startedMs = performance.now();
  const options = {
    cwd: createTempDirectory(),
    env: { ...jobEnv, ...Object.fromEntries(stepEnv), ...files, RUNNER_TEMP: tempDirectory },
  };
  const running = bundled
    ? startProcess(process.execPath, ['--eval', `(async () => {${step.with.script}})()`], options)
    : startFromSource('action', options);
  const done = running.done.then((result) => {
    const outputs = readFileSync(files.GITHUB_OUTPUT, 'utf8').matchAll(/^(\w+)<<(\S+)\n(.*)\n\2$/gm);
    return {
      ...result,
      durationMs: performance.now() - startedMs,
      outputs: Object.fromEntries(Array.from(outputs, ([, name, , value]) => [name, value])),
      summary: readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
    };
  });
  return { ...running, done };
}
