import { EXAMPLE_PIPELINE, evaluateJobRules, startJob } from '../fakes/gitlab/pipeline.js';
import { startGitLab } from '../fakes/gitlab/server.js';
import { createForgeDeployment, createSettingsFile } from './deployment.js';
import { createTempDirectory } from './scratch.js';

/** A service account, for `reviewers: [{login}]`. */
export const REVIEW_BOT = 'review-bot';

/** Like `createDeployment`, on the fake GitLab with the example pipeline. Other options go to `startGitLab`. */
export async function createGitLabDeployment({
  files,
  script,
  acceptanceScript,
  config,
  provider,
  env,
  bundled,
  ...options
}) {
  const host = await startGitLab({
    ...options,
    roles: { [REVIEW_BOT]: 'developer', ...options.roles },
    settings: { bots: [REVIEW_BOT], ...options.settings },
    files: files && { '.gitlab-ci.yml': EXAMPLE_PIPELINE, ...createSettingsFile(config), ...files },
  });
  // Jobs share `projectDir`, which simulates GitLab's cache.
  const projectDir = createTempDirectory();
  let jobCount = 0;
  const runner = {
    startsRunner: (event) => evaluateJobRules(event) === 'on_success',
    start(_event, extraEnv) {
      const CI_JOB_URL = `${host.url}/${host.repository}/-/jobs/${++jobCount}`;
      return startJob({ ...host.env, CI_JOB_URL, ...extraEnv }, projectDir, { bundled });
    },
    takeReviewRequests: () =>
      host.pulls().flatMap((pull) =>
        pull.reviewRequests
          .splice(0)
          .filter((login) => login === REVIEW_BOT)
          .map(() => ({ pr: pull.number, sha: pull.head })),
      ),
    review: (pull, sha, text) => host.as(REVIEW_BOT).comment(pull, `${text}\n\nReviewed commit: ${sha}`),
  };
  return createForgeDeployment(host, runner, { script, acceptanceScript, provider, env });
}
