import { posix } from 'node:path';
import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { listCiEvents } from '../../../forge/github/workflows/ci-triggers.js';
import { parseWorkflow, WORKFLOW_PATH } from '../../../forge/github/workflows/parse.js';
import type { PathFilter } from '../../plan.js';
import { ignoreInvalidFile, type RepositoryFiles } from '../repository.js';
import { describeAction } from './actions.js';
import { type ExpressionScope, evaluateCondition, interpolateExpressions } from './expressions.js';
import { type CiJob, mappingSchema, textSchema, variablesSchema } from './job.js';
import { selectMatrixEntries } from './matrix.js';

const MAX_NESTING = 4;
const STATUS_FUNCTION = /\b(?:always|cancelled|failure)\(\)/;
const OTHER_PLATFORM = /windows|macos/i;

const defaultsSchema = z
  .object({ run: z.object({ 'working-directory': textSchema }) })
  .transform(({ run }) => run['working-directory'])
  .catch('');
const commonFields = {
  if: textSchema,
  /** `$/path` names a path of the same repository, like `./path`. */
  uses: textSchema.transform((uses) => uses.replace(/^\$\//, './')),
  with: mappingSchema,
  env: variablesSchema,
  'continue-on-error': textSchema,
};
const stepSchema = z.object({ ...commonFields, run: textSchema, shell: textSchema, 'working-directory': textSchema });
const stepsSchema = z
  .array(z.union([z.object({ parallel: z.array(stepSchema) }).transform(({ parallel }) => parallel), stepSchema]))
  .transform((steps) => steps.flat())
  .catch([]);
const jobSchema = z.object({
  ...commonFields,
  'runs-on': z.unknown().optional(),
  needs: z.union([z.string().transform((name) => [name]), z.array(z.string())]).catch([]),
  strategy: mappingSchema,
  services: mappingSchema,
  environment: z.unknown().optional(),
  container: z.unknown().optional(),
  defaults: defaultsSchema,
  steps: stepsSchema,
});
const inputDefaultsSchema = z
  .record(
    z.string(),
    mappingSchema.transform((input) => input.default ?? ''),
  )
  .catch({});
/** A workflow or a composite action. */
const documentSchema = z.object({
  on: z
    .object({ workflow_call: z.object({ inputs: inputDefaultsSchema }) })
    .optional()
    .catch(undefined),
  env: variablesSchema,
  defaults: defaultsSchema,
  jobs: z.record(z.string(), jobSchema).catch({}),
  inputs: inputDefaultsSchema,
  runs: z.object({ steps: stepsSchema }).optional().catch(undefined),
});
type Step = z.output<typeof stepsSchema>[number];

const parseDocument = (text: string): z.output<typeof documentSchema> =>
  documentSchema.parse(parseYaml(text, { logLevel: 'error', maxAliasCount: 10_000, merge: true }));

/** Undefined if the workflow is not CI for a pull request. The base branch is assumed to pass its filter. */
function parseTrigger(text: string): { events: string[]; pathFilter?: PathFilter } | undefined {
  const workflow = parseWorkflow('', text);
  if (!workflow) return undefined;
  const { pull_request: pull, push } = workflow.on;
  const on = { push, pull_request: pull && { ...pull, branches: undefined, 'branches-ignore': undefined } };
  const events = listCiEvents({ ...workflow, on }, { branch: 'agent/issue-1', baseBranch: 'main', paths: null });
  const [event] = events;
  if (!event) return undefined;
  const { paths: included, 'paths-ignore': ignored } = workflow.on[event] ?? {};
  return { events, pathFilter: (included ?? ignored) && { included, ignored } };
}

export function readGitHubJobs(repository: RepositoryFiles): CiJob[] {
  return repository.paths
    .filter((path) => WORKFLOW_PATH.test(path.replace(/^\.(?:gitea|forgejo)\//, '.github/')))
    .flatMap((path) => {
      const trigger = repository.parseFile(path, parseTrigger);
      return trigger
        ? readWorkflow(repository, path, { inputs: {}, events: trigger.events }, 0).map((job) => ({
            ...job,
            pathFilter: trigger.pathFilter,
          }))
        : [];
    });
}

function readWorkflow(
  repository: RepositoryFiles,
  file: string,
  { inputs, events }: Pick<ExpressionScope, 'inputs' | 'events'>,
  depth: number,
): CiJob[] {
  const workflow = ignoreInvalidFile(() => repository.parseFile(file, parseDocument));
  if (!workflow || depth > MAX_NESTING) return [];
  const baseScope = { matrix: {}, inputs: { ...workflow.on?.workflow_call.inputs, ...inputs }, env: {}, events };
  const workflowScope = addVariables(baseScope, workflow.env);
  // A job is skipped with a job that it needs, unless its condition has a status function.
  const isSkipped = (name: string, callers: string[] = []): boolean => {
    const job = workflow.jobs[name];
    if (!job || callers.includes(name)) return false;
    if (callers.length > 0 && !evaluateCondition(job.if, workflowScope)) return true;
    return !STATUS_FUNCTION.test(job.if) && job.needs.some((other) => isSkipped(other, [...callers, name]));
  };
  return Object.entries(workflow.jobs).flatMap(([name, definition]) => {
    if (isSkipped(name)) return [];
    const getScope = (matrix: ExpressionScope['matrix']): ExpressionScope =>
      addVariables({ ...workflowScope, matrix }, definition.env);
    const countSteps = (matrix: ExpressionScope['matrix']): number => {
      const scope = getScope(matrix);
      const platform = interpolateExpressions(JSON.stringify(definition['runs-on'] ?? ''), scope);
      if (OTHER_PLATFORM.test(platform) || !evaluateCondition(definition.if, scope)) return -1;
      if (interpolateExpressions(definition['continue-on-error'], scope) === 'true') return -1;
      return definition.steps.filter((step) => step.if && evaluateCondition(step.if, scope)).length;
    };
    const scripts = definition.steps.map(({ run }) => run);
    return selectMatrixEntries(definition.strategy.matrix, scripts, countSteps).flatMap((matrix) => {
      const scope = getScope(matrix);
      if (definition.uses.startsWith('./'))
        return readWorkflow(
          repository,
          posix.normalize(definition.uses),
          { inputs: resolveInputs(definition.with, scope), events },
          depth + 1,
        ).map((job) => ({ ...job, parentNames: [name, ...(job.parentNames ?? [])] }));
      const hasServices = Object.keys(definition.services).length > 0;
      const job: CiJob = { name, file, steps: [], programs: [], hasServices, hasEnvironment: !!definition.environment };
      job.remoteWorkflow = definition.uses || undefined;
      const directory = definition.defaults || workflow.defaults;
      appendSteps(
        { repository, job, followsUnknownAction: !!definition.container },
        definition.steps,
        scope,
        directory,
        0,
      );
      return job;
    });
  });
}

function addVariables(scope: ExpressionScope, variables: Record<string, string>): ExpressionScope {
  const entries = Object.entries(variables).map(([name, value]) => [name, interpolateExpressions(value, scope)]);
  return { ...scope, env: { ...scope.env, ...Object.fromEntries(entries) } };
}

/** Keeps the type of a boolean input, which conditions test. */
function resolveInputs(inputs: Record<string, unknown>, scope: ExpressionScope): Record<string, unknown> {
  const resolveInput = (value: unknown): unknown => {
    const text = typeof value === 'string' ? interpolateExpressions(value, scope) : value;
    return text !== value && (text === 'true' || text === 'false') ? text === 'true' : text;
  };
  return Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, resolveInput(value)]));
}

interface JobBuilder {
  repository: RepositoryFiles;
  job: CiJob;
  followsUnknownAction: boolean;
}

function appendSteps(
  builder: JobBuilder,
  steps: Step[],
  jobScope: ExpressionScope,
  defaultDirectory: string,
  depth: number,
): void {
  const { repository, job } = builder;
  for (const step of steps) {
    const scope = addVariables(jobScope, step.env);
    if (!evaluateCondition(step.if, scope)) continue;
    const inputs = variablesSchema.parse(resolveInputs(step.with, scope));
    const actionFile = ['action.yml', 'action.yaml']
      .map((name) => posix.join(step.uses, name))
      .find(repository.hasFile);
    const action =
      step.uses.startsWith('./') && actionFile
        ? ignoreInvalidFile(() => repository.parseFile(actionFile, parseDocument))
        : undefined;
    if (action?.runs?.steps.length && depth < MAX_NESTING) {
      const actionScope = {
        ...scope,
        inputs: { ...variablesSchema.parse(action.inputs), ...inputs },
        actionPath: posix.normalize(step.uses),
      };
      appendSteps(builder, action.runs.steps, actionScope, '', depth + 1);
      continue;
    }
    const isShellStep = step.run !== '' && /^(?:$|(?:ba)?sh\b)/.test(step.shell);
    const effect = isShellStep
      ? { script: interpolateExpressions(step.run, scope), directory: step['working-directory'] || defaultDirectory }
      : describeAction(step.uses, inputs);
    builder.followsUnknownAction ||= !effect;
    job.hasServices ||= !!effect?.startsService;
    job.programs.push(...(effect?.programs ?? []).map((program) => ({ ...program, source: job.file })));
    if (!effect?.script) continue;
    job.steps.push({
      script: effect.script,
      directory: posix.join(
        interpolateExpressions(effect.directory ?? '', scope).replace('$GITHUB_WORKSPACE', '.'),
        '.',
      ),
      env: scope.env,
      ownVariables: Object.keys(step.env),
      followsUnknownAction: builder.followsUnknownAction,
      allowsFailure: interpolateExpressions(step['continue-on-error'], scope) === 'true',
    });
  }
}
