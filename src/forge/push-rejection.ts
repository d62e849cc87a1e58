import { SetupError } from '../domain/errors.js';
import { joinText, t } from '../domain/fixed-text.js';

const REJECTION_RULES: { pattern: RegExp; message: string; fix: string }[] = [
  // GitLab's rules come first, because some of GitHub's patterns also match GitLab's output.
  {
    pattern: /GitLab: .*protected branch/i,
    message: t`A protected branch rule covers the branch.`,
    fix: t`Under Settings > Repository, narrow the rule so that it leaves out \`agent/*\` and \`agent-state\`, or allow the account of the agent to push.`,
  },
  {
    pattern: /GitLab: Commit must be signed/i,
    message: t`The project accepts only signed commits, and the agent cannot sign on GitLab.`,
    fix: t`Turn off the push rule "Reject unsigned commits".`,
  },
  {
    pattern: /PUSH BLOCKED: Secrets detected/i,
    message: t`Secret push protection found a secret in the commits.`,
    fix: t`If it is no secret, add an exclusion for it in the security settings of the project.`,
  },
  {
    pattern:
      /GitLab: .*(?:follow the pattern|forbidden pattern|is not a member of team|You cannot push commits for|author name is inconsistent)/i,
    message: t`A push rule of the project rejects the change.`,
    fix: t`Let the rule accept \`agent/*\`, \`agent-state\` and their commits. For a rule on e-mail addresses, set GIT_AUTHOR_EMAIL and GIT_COMMITTER_EMAIL in the job.`,
  },
  {
    pattern: /You are not allowed to (?:push|upload) code|HTTP Basic: Access denied/,
    message: t`The token may not push to this project.`,
    fix: t`Give it the \`api\` scope and at least the Developer role, and check that it has not expired.`,
  },
  {
    pattern: /branch \S+ is protected from|Not allowed to push to protected branch/,
    message: t`A protected branch rule covers the branch.`,
    fix: t`Under Settings > Branches, narrow the rule so that it leaves out \`agent/*\` and \`agent-state\`.`,
  },
  {
    pattern: /refusing to allow .{1,40} to create or update workflow/i,
    message: t`The push changes a workflow file, which this token may not do.`,
    fix: t`Apply that change yourself, or use a GitHub App with the Workflows permission or a personal access token with the \`workflow\` scope.`,
  },
  {
    pattern: /added to a merge queue/i,
    message: t`The branch cannot change while its pull request is in the merge queue.`,
    fix: t`Take the pull request out of the queue, or let it merge.`,
  },
  {
    pattern: /verified signatures|must be signed/i,
    message: t`The repository accepts only signed commits.`,
    fix: t`Set \`signed_commits: true\`, and sign in with the workflow token or a GitHub App.`,
  },
  {
    pattern: /push cannot contain secrets/i,
    message: t`Push protection found a secret in the commits.`,
    fix: t`Check the alert in the security settings of the repository, and allow it there if it is no secret.`,
  },
  {
    pattern: /\bGH0(?:06|13)\b|repository rule violations|protected branch/i,
    message: t`A rule of the repository rejects the change.`,
    fix: t`Exclude the branches \`agent/**\` and \`agent-state\` from the rule, or let the GitHub App of the agent bypass it.`,
  },
  {
    pattern: /returned error: 403|permission to \S+ denied|write access to repository not granted/i,
    message: t`The token may not push to this repository.`,
    fix: t`Grant \`contents: write\` under \`permissions:\` in the workflow, or to the App or token.`,
  },
];

const RULE_DETAIL = /(?:^- |remote: - |remote: GitLab: |error: (?=GH0|Changes|Required|Cannot))(.+)$/gm;

/**
 * Maps the output of a rejected push or ref update to a SetupError. Null for other causes, such as a non-fast-forward.
 */
export function classifyPushRejection(stderr: string): SetupError | null {
  const rule = REJECTION_RULES.find(({ pattern }) => pattern.test(stderr));
  if (!rule) return null;
  const details = [...stderr.matchAll(RULE_DETAIL)].map(([, detail = '']) => detail.trim());
  return new SetupError(joinText([rule.message, ...details.slice(0, 5)], ' '), rule.fix);
}
