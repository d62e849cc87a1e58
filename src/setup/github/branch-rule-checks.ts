import picomatch from 'picomatch';
import * as z from 'zod';
import type { Config } from '../../domain/config.js';
import { SetupError } from '../../domain/errors.js';
import { isClientError } from '../../forge/client-error.js';
import { STATE_BRANCH } from '../../forge/forge.js';
import type { GitHubApi } from '../../forge/github/api.js';
import { createNodesSchema } from '../../forge/github/pagination.js';
import { buildRepositoryQuery, createRepositorySchema } from '../../forge/github/schemas.js';
import { createFailedCheck, createPassedCheck, createWarningCheck, type SetupCheck } from '../check-result.js';
import type { AgentInstallation } from './workflow-checks.js';

const NAME = 'Branch rules';
const TASK_BRANCH = 'agent/issue-1-example';
const SIGNATURE_RULE = 'required_signatures';
const PUSH_BLOCKING_RULES = [
  'creation',
  'update',
  'pull_request',
  'required_status_checks',
  'required_deployments',
  'merge_queue',
  'workflows',
  'code_scanning',
];
const EXCLUDE_FIX = 'Exclude `agent/**` and `agent-state` from the rule, or let a GitHub App for the agent bypass it.';

const CLASSIC_RULES_QUERY = buildRepositoryQuery(
  'Protection',
  '',
  `branchProtectionRules(first: 100) { nodes {
    pattern requiresApprovingReviews requiresStatusChecks requiresCommitSignatures restrictsPushes lockBranch
  } }`,
);
const classicRuleSchema = z.object({
  pattern: z.string(),
  requiresApprovingReviews: z.boolean(),
  requiresStatusChecks: z.boolean(),
  requiresCommitSignatures: z.boolean(),
  restrictsPushes: z.boolean(),
  lockBranch: z.boolean(),
});
type ClassicRule = z.output<typeof classicRuleSchema>;

export async function checkBranchRules(
  api: GitHubApi,
  config: Config,
  installation: AgentInstallation,
): Promise<SetupCheck[]> {
  const classicRules = await listClassicRules(api);
  const listRuleTypes = async (branch: string): Promise<string[]> => [
    ...(await listRulesetRuleTypes(api, branch)),
    ...(classicRules ?? []).filter(({ pattern }) => picomatch.isMatch(branch, pattern)).flatMap(toRuleTypes),
  ];
  const [stateRules, taskRules, defaultBranchRules] = await Promise.all([
    listRuleTypes(STATE_BRANCH),
    listRuleTypes(TASK_BRANCH),
    listRuleTypes(installation.defaultBranch.name),
  ]);

  const checks = Object.entries({ [STATE_BRANCH]: stateRules, 'agent/issue-*': taskRules }).flatMap(
    ([branch, rules]) => {
      const blockingRules = [...new Set(rules)].filter((type) => PUSH_BLOCKING_RULES.includes(type));
      const patterns = [...new Set(rules)].filter((type) => type.endsWith('_pattern'));
      // GITHUB_TOKEN cannot bypass rules. An App's bypass permission is not readable, so it only gets a warning.
      const createCheck = installation.usesWorkflowToken ? createFailedCheck : createWarningCheck;
      if (blockingRules.length > 0)
        return createCheck(NAME, `A rule rejects pushes to ${branch}: ${blockingRules.join(', ')}.`, EXCLUDE_FIX);
      if (patterns.length === 0) return [];
      return createWarningCheck(
        NAME,
        `A rule may reject the agent's commits on ${branch}: ${patterns.join(', ')}.`,
        EXCLUDE_FIX,
      );
    },
  );
  if (!config.signed_commits && [...taskRules, ...defaultBranchRules].includes(SIGNATURE_RULE)) {
    const createCheck = taskRules.includes(SIGNATURE_RULE) ? createFailedCheck : createWarningCheck;
    checks.push(createCheck(NAME, 'A rule requires signed commits.', 'Set `signed_commits: true`.'));
  }
  if (config.auto_merge && installation.usesWorkflowToken && defaultBranchRules.includes('merge_queue')) {
    const detail = '`auto_merge` is on, but GITHUB_TOKEN cannot add a pull request to the merge queue.';
    checks.push(createWarningCheck(NAME, detail, 'Pass a GitHub App as `app-id` and `app-private-key`.'));
  }
  if (defaultBranchRules.includes('copilot_code_review') && !config.reviewers.some(({ name }) => name === 'copilot')) {
    const detail = 'A rule has Copilot review pull requests, and GitHub holds the runs that its review causes.';
    checks.push(
      createWarningCheck(NAME, detail, 'Add `copilot` to `reviewers`, so that the agent polls for the review.'),
    );
  }
  const visibilityNote = classicRules ? '' : ' Classic branch protection is shown only to administrators.';
  return checks.length > 0
    ? checks
    : [createPassedCheck(NAME, `No rule that can be seen stops the agent's branches.${visibilityNote}`)];
}

/**
 * Also works for a `branch` that does not exist yet. Returns [] on plans without rulesets, which reject the request.
 */
async function listRulesetRuleTypes(api: GitHubApi, branch: string): Promise<string[]> {
  const route = 'GET /repos/{owner}/{repo}/rules/branches/{branch}';
  try {
    const rules = z.array(z.object({ type: z.string() }));
    return (await api.rest(route, { branch, per_page: 100 }, rules, { requiredPermission: 'metadata: read' })).map(
      ({ type }) => type,
    );
  } catch (error) {
    if (isClientError(error, 403, 404)) return [];
    throw error;
  }
}

async function listClassicRules(api: GitHubApi): Promise<ClassicRule[] | null> {
  const responseSchema = createRepositorySchema({
    branchProtectionRules: z.object({ nodes: createNodesSchema(classicRuleSchema) }),
  });
  try {
    return (await api.graphql(CLASSIC_RULES_QUERY, {}, responseSchema, { requiredPermission: 'administration: read' }))
      .repository.branchProtectionRules.nodes;
  } catch (error) {
    if (error instanceof SetupError || isClientError(error)) return null;
    throw error;
  }
}

/** Maps a classic protection rule to the equivalent ruleset rule types. */
function toRuleTypes(rule: ClassicRule): string[] {
  const types = {
    pull_request: rule.requiresApprovingReviews,
    required_status_checks: rule.requiresStatusChecks,
    update: rule.restrictsPushes || rule.lockBranch,
    [SIGNATURE_RULE]: rule.requiresCommitSignatures,
  };
  return Object.entries(types).flatMap(([type, isEnabled]) => (isEnabled ? type : []));
}
