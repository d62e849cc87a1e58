import { openIssues, runUntilHandoff, useDeployment } from './deployments.js';
import { assertCondition, measureDuration } from './measure.js';
import { LARGE, MEDIUM, SMALL } from './repositories.js';

const SLOW_SECONDS = 3;
const SLOW = { thinkMs: SLOW_SECONDS * 1000, config: { commands: { test: 'true', install: `sleep ${SLOW_SECONDS}` } } };
const APP = { token: 'app', permissions: { projects: 'write' } };
const GITLAB = { forge: 'gitlab' };

/** Times the runs that `trigger` causes, and checks the state that they end in. */
async function timeRuns({ askedMs }, state, trigger) {
  const previousRequestCount = askedMs.length;
  const { result, times, startedMs } = await measureDuration(trigger);
  const runs = [result].flat();
  assertCondition(runs.at(-1).outputs.state === state, `not ${state}: ${runs.at(-1).stdout}${runs.at(-1).stderr}`);
  const requests = runs.flatMap((run) => run.requests);
  const gitRequests = requests.filter((request) => request.git).length;
  return {
    ...times,
    ...(askedMs.length > previousRequestCount && {
      'ms to the first request': askedMs[previousRequestCount] - startedMs,
    }),
    ...(runs.length > 1 && { runs: runs.length }),
    'API requests': requests.length - gitRequests,
    'of git': gitRequests,
  };
}

const measureIdleRun = ({ issues = 0, project = false, ...options }) =>
  useDeployment(options, (deployment) => {
    const opened = openIssues(deployment.host, issues);
    const board = project && deployment.host.addProject({ views: [{}] });
    if (board) for (const issue of opened) board.addItem(issue);
    return timeRuns(deployment, 'idle', () => deployment.run({ inputs: board ? { project: board.url } : {} }));
  });

const measureFirstRun = ({ issues = 0, ready = 0, ...options }) =>
  useDeployment(options, (deployment) => {
    deployment.fileTask();
    openIssues(deployment.host, issues, ready);
    return timeRuns(deployment, 'in-review', deployment.run);
  });

const measureBasicTask = (options) =>
  useDeployment(options, (deployment) =>
    timeRuns(deployment, 'awaiting-human', async () => (await runUntilHandoff(deployment)).runs),
  );

/** Times the run that follows `act` on a pull request that was handed off. */
const measureAfterHandoff = (options, state, act) =>
  useDeployment(options, async (deployment) => {
    act(deployment.host, (await runUntilHandoff(deployment)).pull);
    return timeRuns(deployment, state, deployment.run);
  });

const requestChange = ({ maintainer }, pull) => maintainer.comment(pull, 'Please explain the limit.');
const mergePullRequest = ({ maintainer }, pull) => maintainer.merge(pull);

function addManyComments({ outsider }, pull) {
  const changeRequest = 'I need this too. '.repeat(20);
  for (let index = 0; index < 1000; index++) outsider.comment(pull, `Comment ${index}: ${changeRequest}`);
}

export const ACTION_CASES = {
  'action idle': () => measureIdleRun({}),
  'action idle, 5,000 issues': () => measureIdleRun({ issues: 5000 }),
  'action idle, App': () => measureIdleRun(APP),
  'action idle, App and a Project of 2,000': () => measureIdleRun({ ...APP, issues: 2000, project: true }),
  'action label to hand-off': () => measureBasicTask({}),
  'action label to hand-off, App': () => measureBasicTask(APP),
  [`action label to review, ${SMALL.name}`]: () => measureFirstRun({}),
  'action label to review, 5,000 issues': () => measureFirstRun({ issues: 5000, ready: 1000 }),
  [`action label to review, install and model of ${SLOW_SECONDS} s each`]: () => measureFirstRun(SLOW),
  [`action label to review, ${MEDIUM.name}`]: () => measureFirstRun({ size: MEDIUM }),
  [`action label to review, ${LARGE.name}`]: () => measureFirstRun({ size: LARGE }),
  [`action feedback to review, ${SMALL.name}`]: () => measureAfterHandoff({}, 'in-review', requestChange),
  [`action feedback to review, ${LARGE.name}`]: () => measureAfterHandoff({ size: LARGE }, 'in-review', requestChange),
  'action waiting, 1,000 comments': () => measureAfterHandoff({}, 'awaiting-human', addManyComments),
  'action merge to idle': () => measureAfterHandoff({}, 'idle', mergePullRequest),
  'gitlab idle': () => measureIdleRun(GITLAB),
  'gitlab label to hand-off': () => measureBasicTask(GITLAB),
};
