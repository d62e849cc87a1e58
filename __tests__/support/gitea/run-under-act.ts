// Runs in a network namespace of its own, because act's servers would otherwise be open to the machine's network.
import { join } from 'node:path';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { createActRunner } from '../act.js';
import { createTempDirectory, writeFiles } from '../scratch.js';
import { createGiteaDeployment, createJobEnv, GITEA_WORKFLOW } from './deployment.js';

// Unlike Gitea's runner, act takes no URL in `uses`.
const runAct = createActRunner(GITEA_WORKFLOW.replace('uses: https://github.com/', 'uses: '), 'agent-action');
const { host, env, close } = await createGiteaDeployment({
  script: () => combineCalls(callWrite('greeting.txt', 'Hello\n'), callFinish()),
  config: { commands: { test: 'true' } },
});
host.maintainer.openIssue({ title: 'Add a greeting', labels: ['agent-ready'] });
const { name, payload, github } = host.takeEvents().at(-1);
const eventDirectory = createTempDirectory();
writeFiles(eventDirectory, { 'event.json': JSON.stringify(payload) });
const { GITHUB_TOKEN, PATH, ...jobEnv } = createJobEnv(host, github);
const result = await runAct({
  eventName: name,
  eventPath: join(eventDirectory, 'event.json'),
  secrets: { GITHUB_TOKEN: github.token, AGENT_TOKEN: GITHUB_TOKEN, ANTHROPIC_API_KEY: env.ANTHROPIC_API_KEY },
  env: { ...jobEnv, ANTHROPIC_BASE_URL: env.ANTHROPIC_BASE_URL },
});
console.log(JSON.stringify(result));
await close();
