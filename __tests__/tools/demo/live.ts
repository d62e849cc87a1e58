import { findAgentComments } from '../../support/deployment.js';
import { FILES, ISSUES } from './sample.js';
import { FORGES } from './scenario.js';

const MODEL_VARIABLES = /^((ANTHROPIC|GEMINI|OPENAI)_API_KEY|(ANTHROPIC|GOOGLE_GEMINI|OPENAI)_BASE_URL)$/;

/** Runs the same backlog with a real model. Its mistakes cannot be scripted, so only the two merges are checked. */
export async function runLiveDemo({ sandbox, narrator, forge }) {
  if (!sandbox && process.platform !== 'darwin') {
    throw new Error("A real model's commands need the sandbox. Install bubblewrap and socat.");
  }
  const deployment = await FORGES[forge].createDeployment({
    bundled: true,
    files: FILES,
    script: [],
    config: { sandbox: true, budget: { task_usd: 2 } },
  });
  deployment.env = Object.fromEntries(Object.entries(process.env).filter(([name]) => MODEL_VARIABLES.test(name)));
  const { maintainer } = deployment.host;
  const results = {};
  for (const text of ISSUES) {
    const issue = maintainer.openIssue(text);
    maintainer.label(issue, 'agent-ready');
    for (const run of await deployment.runUntilIdle()) narrator.onRun(run);
    const pull = deployment.findPullRequest(issue);
    const handedOff = pull !== undefined && findAgentComments(pull, 'test').length > 0;
    results[`"${text.title}" was handed off with passing gates`] = handedOff;
    if (!handedOff) {
      narrator.say(deployment.runs.at(-1).summary);
      break;
    }
    narrator.say(pull.body);
    maintainer.merge(pull);
  }
  await deployment.close();
  return results;
}
