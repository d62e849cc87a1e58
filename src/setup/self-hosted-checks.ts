import type { Config } from '../domain/config.js';
import { getErrorMessage } from '../domain/errors.js';
import { STATE_BRANCH } from '../forge/forge.js';
import type { ForgeName } from '../forge/http.js';
import { createUnsupportedError } from '../forge/unsupported.js';
import {
  createFailedCheck,
  createPassedCheck,
  createWarningCheck,
  type SetupCheck,
  toFailedCheck,
} from './check-result.js';

/** The parts of `doctor` that GitLab and Gitea share. */

export const SAMPLE_BRANCHES = ['agent/issue-1-task', STATE_BRANCH];

/** A user's token may have less access than the agent's, so an error is only a warning. */
export async function runNamedChecks<Context>(
  checks: Record<string, (context: Context & { name: string }) => Promise<SetupCheck | SetupCheck[]>>,
  context: Context,
): Promise<SetupCheck[]> {
  const results = await Promise.all(
    Object.entries(checks).map(([name, check]) =>
      check({ ...context, name }).catch((error: unknown) =>
        createWarningCheck(
          name,
          `This could not be checked. ${getErrorMessage(error)}`,
          "Run doctor with the agent's own token.",
        ),
      ),
    ),
  );
  return results.flat();
}

/** Finds the first setting that only GitHub supports, or a reviewer for which `hasUser` is false. */
export async function checkSupportedSettings(
  forgeName: ForgeName,
  { name, config }: { name: string; config: Config },
  hasUser: (login: string) => Promise<boolean>,
): Promise<SetupCheck> {
  const [dispatchFile] = config.dispatch_workflows;
  if (config.project.url) return toFailedCheck(name, createUnsupportedError(forgeName, 'project'));
  if (config.signed_commits) return toFailedCheck(name, createUnsupportedError(forgeName, 'signing'));
  if (dispatchFile) return toFailedCheck(name, createUnsupportedError(forgeName, 'dispatch', dispatchFile));
  for (const { name: reviewerName, login, workflow } of config.reviewers) {
    const fix = `Give the \`login\` of its ${forgeName} account under \`reviewers\`.`;
    if (workflow) return createFailedCheck(name, `The reviewer ${workflow} is a GitHub workflow.`, fix);
    if (!login)
      return createWarningCheck(name, `The reviewer ${reviewerName} is known only by its GitHub account.`, fix);
    if (!(await hasUser(login.replace(/^@/, ''))))
      return createFailedCheck(name, `${forgeName} has no user ${login}.`, fix);
  }
  return createPassedCheck(name, `Every setting works on ${forgeName}.`);
}
