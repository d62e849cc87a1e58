import { SetupError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import type { Forge } from './forge.js';
import type { ForgeName } from './http.js';

type GitHubOnlyFeature = 'project' | 'signing' | 'dispatch' | 'reviewerWorkflow';

/** The error for a setting that only GitHub supports. `file` is the workflow that the setting names. */
export function createUnsupportedError(forgeName: ForgeName, feature: GitHubOnlyFeature, file = ''): SetupError {
  switch (feature) {
    case 'project':
      return new SetupError(
        t`The setting \`project.url\` names a GitHub Project, which ${forgeName} does not have.`,
        t`Remove \`project.url\`.`,
      );
    case 'signing':
      return new SetupError(
        t`${forgeName} cannot sign the commits that the agent pushes.`,
        t`Set \`signed_commits: false\`, and turn off the push rule that rejects unsigned commits.`,
      );
    case 'dispatch':
      return new SetupError(t`${forgeName} cannot run the GitHub workflow ${file}.`, t`Remove \`dispatch_workflows\`.`);
    case 'reviewerWorkflow':
      return new SetupError(
        t`The reviewer ${file} is a GitHub workflow, which ${forgeName} cannot start.`,
        t`Name the reviewer by its \`login\` under \`reviewers\`, with a \`comment\` if that is what starts it.`,
      );
  }
}

/** The methods that only GitHub implements. */
export function createUnsupportedMethods(
  forgeName: ForgeName,
): Pick<Forge, 'promoteDraft' | 'setProjectStatus' | 'dispatchWorkflow' | 'signCommit' | 'restoreSchedule'> {
  return {
    promoteDraft: () => Promise.reject(createUnsupportedError(forgeName, 'project')),
    dispatchWorkflow: (file) => Promise.reject(createUnsupportedError(forgeName, 'dispatch', file)),
    signCommit: () => Promise.reject(createUnsupportedError(forgeName, 'signing')),
    // `listBacklog` has already rejected `project.url`.
    async setProjectStatus() {},
    // No other forge disables a schedule for inactivity.
    async restoreSchedule() {},
  };
}
