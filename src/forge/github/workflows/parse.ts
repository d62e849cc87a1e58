import { posix } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';

export const WORKFLOW_DIRECTORY = '.github/workflows';
export const WORKFLOW_PATH = /^\.github\/workflows\/[^/]+\.ya?ml$/;
/** The parser's default of 100 rejects a large workflow that shares its steps through anchors. */
const MAX_ALIAS_COUNT = 10_000;
/** Gitea also accepts a URL. */
const AGENT_ACTION = /^(?:https?:\/\/\S+\/)?[\w.-]+\/agent-action@/;
const REVIEWER_ACTIONS = {
  claude: /^anthropics\/claude-code-action@/i,
  gemini: /^google-github-actions\/run-gemini-cli@/i,
  'pr-agent': /^(?:qodo-ai|codium-ai|the-pr-agent)\/pr-agent@/i,
};

/** These schemas are lenient, because errors in the repository's other workflows are out of scope. */
const mappingSchema = z.record(z.string(), z.unknown());
const nameListSchema = z.union([z.string().transform((name) => [name]), z.array(z.string())]);
/** YAML reads a branch such as `2024` as a number. A key with no patterns counts as no filter. */
const patternListSchema = z
  .unknown()
  .transform((value) => {
    const list = [value ?? []].flat().map(String);
    return list.length > 0 ? list : undefined;
  })
  .optional();
const triggerSchema = z
  .object({
    inputs: mappingSchema.nullish(),
    workflows: nameListSchema.optional(),
    types: nameListSchema.optional(),
    branches: patternListSchema,
    'branches-ignore': patternListSchema,
    tags: patternListSchema,
    'tags-ignore': patternListSchema,
    paths: patternListSchema,
    'paths-ignore': patternListSchema,
  })
  .catch({});
const stepSchema = z.object({ uses: z.string().default(''), run: z.string().catch(''), with: mappingSchema.catch({}) });
const jobSchema = z.object({
  name: z.string().optional().catch(undefined),
  if: z.union([z.string(), z.boolean().transform(String)]).catch(''),
  /** The reusable workflow that the job calls. */
  uses: z.string().catch(''),
  outputs: mappingSchema.catch({}),
  permissions: z.unknown().optional(),
  steps: z.array(stepSchema).catch([]),
});
const workflowSchema = z.object({
  name: z.string().optional().catch(undefined),
  on: z.union([
    nameListSchema.transform((events) => Object.fromEntries(events.map((event) => [event, triggerSchema.parse(null)]))),
    z.record(z.string(), triggerSchema),
  ]),
  permissions: z.unknown().optional(),
  jobs: z.record(z.string(), jobSchema).catch({}),
});

export type WorkflowTrigger = z.output<typeof triggerSchema>;
export type WorkflowJob = z.output<typeof jobSchema> & { name: string };

export interface Workflow {
  file: string;
  /** The name that `workflow_run` filters match. */
  name: string;
  on: Partial<Record<string, WorkflowTrigger>>;
  jobs: WorkflowJob[];
  /** The steps of all jobs, each with its job's effective permissions. */
  steps: (z.output<typeof stepSchema> & { permissions: unknown })[];
}

/** Null for a file that GitHub could not run either. */
export function parseWorkflow(path: string, text: string): Workflow | null {
  try {
    const {
      name = path,
      on,
      permissions,
      jobs,
    } = workflowSchema.parse(parse(text, { logLevel: 'error', maxAliasCount: MAX_ALIAS_COUNT }));
    const steps = Object.values(jobs).flatMap((job) =>
      job.steps.map((step) => ({ ...step, permissions: job.permissions ?? permissions })),
    );
    const namedJobs = Object.entries(jobs).map(([id, job]) => ({ ...job, name: job.name ?? id }));
    return { file: posix.basename(path), name, on, steps, jobs: namedJobs };
  } catch {
    return null;
  }
}

/** The last agent-action step that is not in `doctor` mode. */
export function findAgentStep({ steps }: Workflow): Workflow['steps'][number] | undefined {
  return steps.findLast(({ uses, with: inputs }) => AGENT_ACTION.test(uses) && inputs.mode !== 'doctor');
}

/** Whether a push to the agent's pull request triggers `workflow`. */
export function runsOnPullRequests(workflow: Workflow): boolean {
  const { pull_request: pull, push } = workflow.on;
  const runsOnAnyBranch = push !== undefined && (push.branches?.includes('**') ?? !push.tags);
  return !findAgentStep(workflow) && (pull !== undefined || runsOnAnyBranch);
}

export function acceptsReviewRequests({ on }: Workflow): boolean {
  const inputs = on.workflow_dispatch?.inputs ?? {};
  return 'pr' in inputs && 'sha' in inputs;
}

/** The known reviewer that the workflow runs, with its step's inputs. */
export function findReviewerStep({
  steps,
}: Pick<WorkflowJob, 'steps'>): { name: string; inputs: Record<string, unknown> } | undefined {
  return Object.entries(REVIEWER_ACTIONS).flatMap(([name, action]) =>
    steps.filter(({ uses }) => action.test(uses)).map((step) => ({ name, inputs: step.with })),
  )[0];
}

/** Escapes `name`, because `workflow_run` interprets workflow names as patterns. */
export function toNamePattern({ name }: Workflow): string {
  return name.replace(/[*?+![\]\\]/g, '\\$&');
}
