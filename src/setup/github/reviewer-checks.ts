import { CONFIG_PATH, type Config } from '../../domain/config.js';
import { acceptsReviewRequests, findReviewerStep, WORKFLOW_DIRECTORY } from '../../forge/github/workflows/parse.js';
import { listReviewers, type Reviewer } from '../../review/reviewers.js';
import { createFailedCheck, createPassedCheck, createWarningCheck, type SetupCheck } from '../check-result.js';
import type { AgentInstallation } from './workflow-checks.js';

/** Reviewers that by default ignore pull requests and review requests from bots. */
const BOT_IGNORING_REVIEWERS = ['coderabbit', 'codex', 'pr-agent', 'bugbot'];
const EXAMPLE = 'workflows-examples/reviewer.yml';

export function checkReviewers(config: Config, installation: AgentInstallation): SetupCheck[] {
  const reviewers = listReviewers(config).filter(({ configured }) => configured);
  if (reviewers.length > 0) return reviewers.map((reviewer) => checkReviewer(reviewer, installation));
  const fix = `List yours under \`reviewers\` in ${CONFIG_PATH}, or install ${EXAMPLE}.`;
  return [
    createWarningCheck('Reviewer', 'None is configured, so pull requests go to a maintainer with no AI review.', fix),
  ];
}

function checkReviewer(
  reviewer: Reviewer,
  { workflows, defaultBranch, usesWorkflowToken }: AgentInstallation,
): SetupCheck {
  const name = `Reviewer ${reviewer.name}`;
  const workflow = reviewer.workflow
    ? workflows.find(({ file }) => file === reviewer.workflow)
    : workflows.find((candidate) => findReviewerStep(candidate)?.name === reviewer.name);
  if (reviewer.workflow && !workflow) {
    const detail = `${WORKFLOW_DIRECTORY}/${reviewer.workflow} is missing from ${defaultBranch.name}, or is not valid.`;
    return createFailedCheck(name, detail, `Add it, starting from ${EXAMPLE}, or correct \`reviewers\`.`);
  }
  if (workflow && reviewer.workflow && !reviewer.comment && !acceptsReviewRequests(workflow)) {
    const fix = `Give it a \`workflow_dispatch\` trigger with the inputs pr and sha, as in ${EXAMPLE}.`;
    return createFailedCheck(name, `The agent cannot start ${workflow.file}.`, fix);
  }
  const action = workflow && findReviewerStep(workflow);
  if (workflow && action?.name === 'claude' && !action.inputs.allowed_bots) {
    const fix = `Set \`allowed_bots\` in ${workflow.file} to the agent's account, such as github-actions.`;
    return createFailedCheck(
      name,
      "Claude Code Action rejects a bot's pull request unless the bot is allowed by name.",
      fix,
    );
  }
  if (workflow && reviewer.workflow) return createPassedCheck(name, `The agent can start ${workflow.file}.`);
  if (reviewer.name === 'copilot') {
    const detail =
      "GitHub holds the runs that Copilot's review causes, so the run that requests the review polls for it. Those minutes are billed.";
    return createWarningCheck(
      name,
      detail,
      'Leave the held runs unapproved. `review.deadline_minutes` limits each wait.',
    );
  }
  if (usesWorkflowToken && (workflow || BOT_IGNORING_REVIEWERS.includes(reviewer.name))) {
    const detail = workflow
      ? `GitHub holds the runs of ${workflow.file} that the workflow's own token causes.`
      : 'By default it does not review for github-actions[bot].';
    return createWarningCheck(
      name,
      detail,
      `Sign the agent in as a GitHub App that the reviewer accepts, or use ${EXAMPLE}.`,
    );
  }
  return createPassedCheck(
    name,
    'It will be asked and waited for. Whether it is installed shows only on a pull request.',
  );
}
