import { callFinish, callTool } from '../../fakes/model/server.js';
import { canSandbox } from '../../support/deployment.js';
import { createTempDirectory, runGit } from '../../support/scratch.js';
import { openIssues, runUntilHandoff, useDeployment } from './deployments.js';
import { timeCli } from './measure.js';
import { createRepository, SMALL } from './repositories.js';

/** Times a command as a maintainer types it in a clone, after `prepare` has run. */
const measureRemoteCommand = (args, { prepare, ...options } = {}) =>
  useDeployment(options, async (deployment) => {
    const { host } = deployment;
    await prepare?.(deployment);
    const cwd = createTempDirectory();
    runGit(cwd, 'clone', '--quiet', host.repo.dir, '.');
    runGit(cwd, 'remote', 'set-url', 'origin', `${host.url}/${host.repository}.git`);
    const token = host.tokens.issue({ kind: 'pat', login: 'maintainer', permissions: { administration: 'read' } });
    const env = { ...deployment.env, GITHUB_SERVER_URL: host.url, GITHUB_TOKEN: token };
    const before = host.requests.length;
    const { times } = await timeCli([...args, '--json'], { cwd, env });
    return { ...times, 'API requests': host.requests.length - before };
  });

const withActiveTask = { prepare: runUntilHandoff };
const finished = {
  async prepare(deployment) {
    deployment.host.maintainer.merge((await runUntilHandoff(deployment)).pull);
    await deployment.runUntilIdle();
  },
};
const createQueueSetup = (count) => ({ prepare: ({ host }) => openIssues(host, count, count) });

const createDraftResponse = () =>
  callTool('finish', { title: 'Add a limit', goal: 'Add a limit.', success_criteria: ['It is 10'] });
function createGuideResponse() {
  const body = `# Adding a function\n\nCopy \`${createRepository(SMALL).target}\`.`;
  return callTool('finish', { guides: [{ name: 'functions', paths: ['packages/**'], body }] });
}

export const REMOTE_CASES = {
  'cli init': () => measureRemoteCommand(['init', '--force']),
  'cli doctor': () =>
    measureRemoteCommand(['doctor', ...(canSandbox() ? [] : ['--no-gates'])], { script: () => callFinish() }),
  'cli guides': () => measureRemoteCommand(['guides'], { script: createGuideResponse }),
  'cli new': () => measureRemoteCommand(['new', '--yes', 'add a limit'], { script: createDraftResponse }),
  'cli ls, 5 queued': () => measureRemoteCommand(['ls'], createQueueSetup(5)),
  'cli ls, 1,000 queued': () => measureRemoteCommand(['ls'], createQueueSetup(1000)),
  'cli step --dry-run': () => measureRemoteCommand(['step', '--dry-run'], createQueueSetup(5)),
  'cli status': () => measureRemoteCommand(['status'], withActiveTask),
  'cli capture': () => measureRemoteCommand(['capture'], withActiveTask),
  'cli wait': () => measureRemoteCommand(['wait'], withActiveTask),
  'cli send': () => measureRemoteCommand(['send', 'Please explain the limit.'], withActiveTask),
  'cli report': () => measureRemoteCommand(['report'], finished),
};
