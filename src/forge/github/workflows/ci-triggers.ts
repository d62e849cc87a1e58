import {
  findAgentStep,
  findReviewerStep,
  WORKFLOW_DIRECTORY,
  type Workflow,
  type WorkflowJob,
  type WorkflowTrigger,
} from './parse.js';

/** Determines from a workflow's definition whether it is CI for a pull request. Ambiguous workflows count as CI. */

export const CI_EVENTS = ['pull_request', 'pull_request_target', 'push'] as const;
export type CiEvent = (typeof CI_EVENTS)[number];

interface BranchChange {
  branch: string;
  baseBranch: string;
  /** The changed paths. Null ignores path filters. */
  paths: string[] | null;
}

/** The other activity types do not occur for a new head. */
const HEAD_ACTIVITY_TYPES = ['synchronize', 'ready_for_review'];
const HOUSEKEEPING_ACTION =
  /^(?:actions\/(?:labeler|first-interaction|stale|add-to-project)|dependabot\/fetch-metadata|release-drafter\/release-drafter(?:\/[\w-]+)?|kentaro-m\/auto-assign-action|toshimaru\/auto-author-assign|(?:codelytv\/pr-size-labeler|pascalgn\/size-label-action))@/i;
const HOUSEKEEPING_COMMAND = /^\s*(?:gh (?:pr|issue) (?:edit|comment|merge|review)\b(?:(?![;&|`]|\$\().)*)?$/;
const CHECKOUT_ACTION = /^actions\/checkout@/i;
const EXCLUDES_OPEN_PULL = [
  /^false$/,
  /^github\.event\.pull_request\.merged(?: == true)?$/,
  /^github\.(?:actor|event\.pull_request\.user\.login) == '(?:dependabot|renovate)\[bot\]'$/,
  /^startsWith\(github\.ref, ?'refs\/tags\/[^']*'\)$/,
  /^github\.ref == 'refs\/heads\/(?!agent\/)[^']+'$/,
];
const SKIPS_DRAFTS =
  /![\s(]*github\.event\.pull_request\.draft|pull_request\.draft\s*(?:==\s*false|!=\s*true)|false\s*==\s*github\.event\.pull_request\.draft/;

/** Whether every job only labels, comments or assigns, so that the result is independent of the code. */
export function isMetadataWorkflow({ jobs }: Workflow): boolean {
  return jobs.length > 0 && jobs.every(isHousekeepingJob);
}

function isHousekeepingJob({ steps }: WorkflowJob): boolean {
  const nonCheckoutSteps = steps.filter(({ uses }) => !CHECKOUT_ACTION.test(uses));
  return (
    nonCheckoutSteps.length > 0 &&
    nonCheckoutSteps.every(({ uses, run }) =>
      uses ? HOUSEKEEPING_ACTION.test(uses) : run.split('\n').every((line) => HOUSEKEEPING_COMMAND.test(line)),
    )
  );
}

/** Whether the job's `if` is a conjunction with a term that is false for each open pull request of the agent. */
function isExcludedJob(job: WorkflowJob): boolean {
  const condition = removeDelimiters(job.if).replace(/\s+/g, ' ');
  if (/\|\||! ?\(/.test(condition)) return false;
  return condition.split('&&').some((term) => EXCLUDES_OPEN_PULL.some((pattern) => pattern.test(term.trim())));
}

function isCiWorkflow(workflow: Workflow): boolean {
  const { jobs } = workflow;
  if (findAgentStep(workflow)) return false;
  return (
    jobs.length === 0 || jobs.some((job) => !isHousekeepingJob(job) && !isExcludedJob(job) && !findReviewerStep(job))
  );
}

function passesFilter(values: string[], included?: string[], ignored?: string[]): boolean {
  if (!included && !ignored) return true;
  return values.some((value) => (included ? matchesPatterns(included, value) : !matchesPatterns(ignored ?? [], value)));
}

function matchesTrigger(trigger: WorkflowTrigger, branch: string, paths: BranchChange['paths']): boolean {
  const { branches, 'branches-ignore': ignoredBranches } = trigger;
  const isTagOnly = (trigger.tags ?? trigger['tags-ignore']) && !branches && !ignoredBranches;
  return (
    !isTagOnly &&
    passesFilter([branch], branches, ignoredBranches) &&
    (paths === null || passesFilter(paths, trigger.paths, trigger['paths-ignore']))
  );
}

/** The events by which `workflow` should run as CI for `change`. */
export function listCiEvents(workflow: Workflow, { branch, baseBranch, paths }: BranchChange): CiEvent[] {
  if (!isCiWorkflow(workflow)) return [];
  return CI_EVENTS.filter((event) => {
    const trigger = workflow.on[event];
    if (!trigger) return false;
    if (event === 'push') return matchesTrigger(trigger, branch, paths);
    const hasHeadActivity = trigger.types?.some((type) => HEAD_ACTIVITY_TYPES.includes(type)) ?? true;
    return hasHeadActivity && matchesTrigger(trigger, baseBranch, paths);
  });
}

/** Whether a user's merge of the change triggers `workflow`. */
export function runsOnMerge(workflow: Workflow, { baseBranch, paths }: Omit<BranchChange, 'branch'>): boolean {
  if (findAgentStep(workflow)) return false;
  return CI_EVENTS.some((event) => {
    const trigger = workflow.on[event];
    if (!trigger || (event !== 'push' && !trigger.types?.includes('closed'))) return false;
    return matchesTrigger(trigger, baseBranch, paths);
  });
}

export function hasPathFilter({ on }: Workflow): boolean {
  return CI_EVENTS.some((event) => on[event]?.paths ?? on[event]?.['paths-ignore']);
}

export function runsOnReadyForReview({ on }: Workflow): boolean {
  return CI_EVENTS.some((event) => on[event]?.types?.includes('ready_for_review'));
}

/** The job that reports as `checkName`. A skipped matrix job keeps its name unexpanded. */
export function findJob({ jobs }: Workflow, checkName: string): WorkflowJob | undefined {
  return jobs.find((job) => {
    const [prefix = ''] = job.name.split('${{');
    const isTemplate = prefix !== job.name;
    const suffix = checkName.slice(prefix.length);
    const hasName = checkName.startsWith(prefix) && (isTemplate ? prefix !== '' : /^(?:$| \(| \/ )/.test(suffix));
    const isUnexpanded = removeDelimiters(job.name) === removeDelimiters(checkName);
    return hasName || isUnexpanded;
  });
}

/** The jobs that `checkName`, such as `ci / test`, passes through: the caller, then each local reusable workflow's. */
export function listJobChain(workflows: Workflow[], workflow: Workflow, checkName: string): WorkflowJob[] {
  const job = findJob(workflow, checkName);
  if (!job) return [];
  const calledWorkflow = workflows.find(({ file }) => job.uses === `./${WORKFLOW_DIRECTORY}/${file}`);
  const [, ...innerNames] = checkName.split(' / ');
  return calledWorkflow && innerNames.length > 0
    ? [job, ...listJobChain(workflows, calledWorkflow, innerNames.join(' / '))]
    : [job];
}

export function skipsDrafts(job: WorkflowJob): boolean {
  return SKIPS_DRAFTS.test(job.if);
}

/** Whether a job passes the draft state on to the conditions of other jobs. */
export function outputsDraftState({ jobs }: Workflow): boolean {
  return jobs.some(({ outputs, steps }) => {
    const sources = [...Object.values(outputs).map(String), ...steps.map(({ run }) => run)];
    return Object.keys(outputs).length > 0 && sources.some((source) => source.includes('pull_request.draft'));
  });
}

function removeDelimiters(expression: string): string {
  return expression.replace(/\$\{\{ ?| ?\}\}/g, '');
}

/** Branch, tag and path filters of workflows. They are not globs: `?` and `+` quantify the preceding character. */

const TOKEN = /\\.|\[(?:[a-zA-Z\d](?:-[a-zA-Z\d])?)+\]|\*\*\/|\*+|./gsu;

function convertToken(token: string): string {
  if (token === '**/') return '(?:.*/)?';
  if (token.startsWith('*')) return token === '*' ? '[^/]*' : '.*';
  // A descending range is a syntax error in a RegExp.
  if (token.startsWith('[') && token.length > 1)
    return token.replace(/(.)-(.)/g, (range, first, last) => (first <= last ? range : ''));
  return token.replace(/^\\(?=.)/s, '').replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

function matchesPattern(pattern: string, value: string): boolean {
  const tokens = pattern.match(TOKEN) ?? [];
  const parts = tokens.map((token, index) => {
    const previous = tokens[index - 1];
    if ((token !== '?' && token !== '+') || previous === undefined) return convertToken(token);
    return /^[*?+]/.test(previous) ? '' : token;
  });
  return new RegExp(`^${parts.join('')}$`, 's').test(value);
}

/** The last matching pattern decides, and one that starts with `!` excludes. */
export function matchesPatterns(patterns: string[], value: string): boolean {
  const match = patterns.findLast((pattern) => matchesPattern(pattern.replace(/^!/, ''), value));
  return match !== undefined && !match.startsWith('!');
}
