// Runs in a network namespace of its own, because act's servers would otherwise be open to the machine's network.
import { FILES, ISSUES } from '../tools/demo/sample.js';
import { deploySample } from '../tools/demo/scenario.js';
import { createActRunner } from './act.js';
import { EXAMPLE_WORKFLOW, startsRunner } from './runner.js';

const WITH_DEPENDENCY = {
  'package.json': JSON.stringify({ ...JSON.parse(FILES['package.json']), dependencies: { local: 'file:local' } }),
  'local/package.json': JSON.stringify({ name: 'local', version: '1.0.0' }),
  '.gitignore': 'node_modules\n',
};

const runWorkflow = createActRunner(EXAMPLE_WORKFLOW, 'ubuntu-24.04');
const deployment = await deploySample({ sandbox: true, files: { ...FILES, ...WITH_DEPENDENCY } });
const { github, env } = deployment;

function runAct(event) {
  const {
    GITHUB_EVENT_PATH,
    GITHUB_TOKEN,
    GITHUB_API_URL,
    GITHUB_GRAPHQL_URL,
    GITHUB_SERVER_URL,
    GITHUB_REPOSITORY,
    GITHUB_WORKFLOW_REF,
  } = github.envFor(event);
  const { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL } = env;
  return runWorkflow({
    eventName: event.name,
    eventPath: GITHUB_EVENT_PATH,
    secrets: { GITHUB_TOKEN, ANTHROPIC_API_KEY },
    env: {
      GITHUB_API_URL,
      GITHUB_GRAPHQL_URL,
      GITHUB_SERVER_URL,
      GITHUB_REPOSITORY,
      GITHUB_WORKFLOW_REF,
      ANTHROPIC_BASE_URL,
    },
  });
}

const issue = github.maintainer.openIssue(ISSUES[1]);
github.maintainer.label(issue, 'enhancement');
const unrelated = await runAct(github.takeEvents().at(-1));
github.maintainer.label(issue, 'agent-ready');
const labeled = await runAct(github.takeEvents().findLast(startsRunner));
await deployment.runUntilIdle();
deployment.review('No issues found.');
const reviewed = await runAct(github.takeEvents().findLast(startsRunner));
console.log(JSON.stringify({ unrelated, labeled, reviewed }));
await deployment.close();
