import { parseArgs } from 'node:util';
import { canSandbox } from '../../support/deployment.js';
import { createTempRoot } from '../../support/scratch.js';
import { runLiveDemo } from './live.js';
import { deploySample, FORGES, listChecks, runBacklog } from './scenario.js';
import { deployTeamSample, runTeamScenario } from './team-scenario.js';

const { values: flags } = parseArgs({
  options: {
    live: { type: 'boolean' },
    verbose: { type: 'boolean' },
    forge: { type: 'string', default: 'github' },
    scenario: { type: 'string', default: 'backlog' },
    keep: { type: 'boolean' },
  },
});
const { forge } = flags;
if (!Object.hasOwn(FORGES, forge)) throw new Error(`--forge is one of ${Object.keys(FORGES).join(', ')}.`);
if (!['backlog', 'team'].includes(flags.scenario)) throw new Error('--scenario is backlog or team.');
if ((flags.keep || flags.scenario === 'team') && (forge !== 'gitea' || flags.live))
  throw new Error('--keep and --scenario team need --forge gitea, without --live.');
const NOTABLE_LINE = / Gate \w+ (passed|failed)|Iteration|Took the issue|Submitted|Handed|Blocked|was merged|ERROR/;

function printRun({ event, outputs, stdout, durationMs }) {
  const cause = [event.name, event.payload?.action ?? event.payload?.object_kind].filter(Boolean).join(' ');
  console.log(`\nRun woken by ${cause}, ${(durationMs / 1000).toFixed(1)} s, ends ${outputs.state}:`);
  const lines = stdout
    .split('\n')
    .filter((line) => flags.verbose || (NOTABLE_LINE.test(line) && !line.includes('Notice:')));
  for (const line of lines) console.log(`    ${flags.verbose ? line : line.replace(/^\S+ [A-Z]+ /, '')}`);
}

process.once('exit', createTempRoot());
const sandbox = canSandbox();
const narrator = { say: (line) => console.log(`\n${line}`), onRun: printRun };
const forgeKind = forge === 'gitea' ? 'a real Gitea' : 'a fake';
console.log(`The built action works through a sample backlog. The forge is ${forgeKind} on this machine.`);
// The default action of these signals would skip the `exit` handlers, which stop the server.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(process.exitCode ?? 1));

let results;
let deployment;
if (flags.live) {
  console.log('The model is real, and billed to the key in your environment.');
  results = await runLiveDemo({ sandbox, narrator, forge });
} else {
  console.log(
    'The model, the reviewer and the maintainer are scripted: this shows the harness, not what a model can do.',
  );
  if (!sandbox)
    console.log("bubblewrap and socat are not available here, so the script's commands run without the sandbox.");
  if (flags.scenario === 'team') {
    deployment = await deployTeamSample({ sandbox, name: 'mailer' });
    results = await runTeamScenario(deployment, narrator);
  } else {
    deployment = await deploySample({ sandbox, forge, ...(forge === 'gitea' && { name: 'textkit' }) });
    results = listChecks(deployment, await runBacklog(deployment, narrator));
  }
}

console.log();
for (const [claim, holds] of Object.entries(results)) console.log(`${holds ? 'ok    ' : 'FAILED'} ${claim}`);
process.exitCode = Object.values(results).every(Boolean) ? 0 : 1;

if (flags.keep) {
  const { url, repository, server } = deployment.host;
  console.log(`\nGitea stays up until Ctrl-C: ${url}/${repository}/issues?state=closed`);
  console.log(`To sign in, use the account maintainer and the password ${server.password}.`);
} else {
  await deployment?.close();
}
