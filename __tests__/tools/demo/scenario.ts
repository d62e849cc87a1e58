import { createDeployment, findAgentComments } from '../../support/deployment.js';
import { createGiteaDeployment } from '../../support/gitea/deployment.js';
import { createGitLabDeployment, REVIEW_BOT } from '../../support/gitlab-deployment.js';
import { CHANGE_REQUEST, FILES, FINDING, ISSUES, script } from './sample.js';

const MAX_TURNS = 1000;

export const FORGES = {
  github: { createDeployment, reviewer: { workflow: 'reviewer.yml' } },
  gitlab: { createDeployment: createGitLabDeployment, reviewer: { login: REVIEW_BOT } },
  gitea: { createDeployment: createGiteaDeployment, reviewer: { login: REVIEW_BOT } },
};

export function deploySample({ sandbox, forge = 'github', ...options }) {
  const config = { sandbox, reviewers: [FORGES[forge].reviewer] };
  return FORGES[forge].createDeployment({ files: FILES, script, config, bundled: true, ...options });
}

/** Acts as the reviewer and the maintainer until both issues are done. Each reacts only to what the forge shows. */
export async function runBacklog(deployment, { say = () => {}, onRun = () => {} } = {}) {
  const { host } = deployment;
  const issues = ISSUES.map((issue) => host.maintainer.openIssue(issue));
  for (const issue of issues) host.maintainer.label(issue, 'agent-ready');
  say('The maintainer labels two issues agent-ready.');

  for (let turn = 0; turn < MAX_TURNS; turn++) {
    const runs = await deployment.runUntilIdle();
    for (const run of runs) onRun(run);
    if (runs.at(-1)?.outputs.state === 'idle') return issues;
    if (runs.at(-1)?.signal) host.tickSchedule();
    else say(actAsUsers(deployment, issues));
  }
  throw new Error('The backlog never emptied.');
}

function actAsUsers(deployment, issues) {
  const { host, reviewRequests } = deployment;
  const pull = host.pulls().find(({ state }) => state === 'open');
  const readPullFile = (path) => host.repo.read(pull.head, path) ?? '';
  if (pull && reviewRequests.at(-1)?.sha === pull.head) {
    const faulty = pull === deployment.findPullRequest(issues[0]) && !readPullFile('src/slugify.js').includes('??');
    deployment.review(faulty ? FINDING : 'No issues found.');
    return faulty ? `The reviewer writes: ${FINDING.slice(2)}` : 'The reviewer finds nothing.';
  }
  if (!pull || !findAgentComments(pull, `test:${pull.head}`).length) {
    const last = deployment.runs.at(-1);
    throw new Error(`The agent stopped short of a hand-off:\n${last.stdout}${last.stderr}`);
  }
  if (pull === deployment.findPullRequest(issues[1]) && !pull.comments.some(({ body }) => body === CHANGE_REQUEST)) {
    host.maintainer.comment(pull, CHANGE_REQUEST);
    return `The maintainer comments: ${CHANGE_REQUEST}`;
  }
  host.maintainer.merge(pull);
  return `The maintainer merges pull request ${pull.number}.`;
}

/** The demo's assertions, evaluated against the forge. */
export function listChecks({ host, model, findPullRequest, state }, issues) {
  const [first, second] = issues.map(findPullRequest);
  const readDefaultBranchFile = (path) => host.repo.read('HEAD', path) ?? '';
  const record = host.repo.read('agent-state', `tasks/${issues[0].number}-1/iterations.jsonl`) ?? '';
  const statuses = record
    .trim()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line).status);
  const countFixReplies = (pull) =>
    findAgentComments(pull, 'reply').filter(({ body }) => body.includes('Fixed in')).length;
  return {
    'A failing gate was repaired': statuses[0] === 'failed' && statuses.at(-1) === 'passed',
    'A critical finding was fixed and answered':
      readDefaultBranchFile('src/slugify.js').includes('??') && countFixReplies(first) === 1,
    "A person's request was handled and answered":
      readDefaultBranchFile('README.md').includes('truncate') && countFixReplies(second) === 1,
    'Both pull requests were merged, one for each issue':
      host.pulls().length === 2 && [first, second].every((pull) => pull.state === 'merged'),
    'Both issues are closed, each with one progress comment': issues.every(
      (issue) =>
        issue.state === 'closed' && issue.labels.length === 0 && findAgentComments(issue, 'progress').length === 1,
    ),
    'The agent is idle': state().active === null && state().finished.length === 2,
    'The fakes rejected nothing': model.rejections.length + host.crashes.length === 0,
  };
}
