import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { BUNDLE, startProcess } from '../../support/cli.js';
import { startFromSource } from '../../support/source-process.js';

/** A minimal GitLab CI that evaluates the example's rules and runs its last command unchanged. */

export const EXAMPLE_PIPELINE = readFileSync('workflows-examples/gitlab-ci.yml', 'utf8');
const { agent } = parse(EXAMPLE_PIPELINE);
const COMPARISON = /^\$(\w+) (?:!= \$(\w+)|([=!])~ \/(.+)\/(i?))$/;

function evaluateCondition(expression, variables) {
  return expression.split(' && ').every((comparison) => {
    const [, name, other, operator, pattern, flags] = COMPARISON.exec(comparison);
    if (other) return variables[name] !== variables[other];
    return new RegExp(pattern, flags).test(variables[name] ?? '') === (operator === '=');
  });
}

/** The `when` of the agent's job in a pipeline for this event. */
export function evaluateJobRules({ name, text, branch = 'main' }) {
  const variables = {
    CI_PIPELINE_SOURCE: name,
    TRIGGER_PAYLOAD: text,
    CI_COMMIT_BRANCH: branch,
    CI_DEFAULT_BRANCH: 'main',
  };
  const rule = agent.rules.find((candidate) => evaluateCondition(candidate.if, variables));
  return rule ? (rule.when ?? 'on_success') : 'never';
}

/** The job starts in an empty `projectDir`. As in a job's log, `stdout` has the progress lines. */
export function startJob(env, projectDir, { bundled }) {
  const [, ...args] = agent.script.at(-1).split(' ');
  const variables = Object.entries(agent.variables).map(([name, value]) => [
    name,
    value.replace('$CI_PROJECT_DIR', projectDir),
  ]);
  const startedMs = performance.now();
  const options = { cwd: projectDir, env: { ...Object.fromEntries(variables), CI_PROJECT_DIR: projectDir, ...env } };
  const running = bundled
    ? startProcess(process.execPath, [BUNDLE, ...args, '--json'], options)
    : startFromSource('cli', { ...options, args: [...args, '--json'] });
  const done = running.done.then(({ stdout, stderr, ...result }) => ({
    ...result,
    stdout: stderr,
    stderr: '',
    summary: stderr,
    outputs: JSON.parse(stdout || '{}'),
    durationMs: performance.now() - startedMs,
    cacheDir: join(projectDir, agent.cache.paths[0]),
  }));
  return { ...running, done };
}
