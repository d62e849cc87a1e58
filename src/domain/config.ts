import * as z from 'zod';
import { LOCALES, t } from './fixed-text.js';
import { mcpServersSchema } from './mcp-config.js';

export const CONFIG_PATH = '.github/agent.yml';
/** The candidate paths of the settings file. The first that exists is used. */
export const SETTINGS_PATHS = ['.gitlab/agent.yml', CONFIG_PATH];
export const GATE_NAMES = ['install', 'build', 'lint', 'typecheck', 'test', 'coverage', 'e2e'] as const;
export const PROVIDER_NAMES = ['anthropic', 'gemini', 'openai', 'bedrock', 'vertex', 'foundry', 'azure'] as const;
export const SEVERITIES = ['critical', 'high', 'medium', 'low'] as const;
export const KNOWN_REVIEWERS = [
  'coderabbit',
  'copilot',
  'claude',
  'gemini',
  'codex',
  'qodo',
  'pr-agent',
  'bugbot',
  'greptile',
] as const;

const textSchema = z.string().trim().min(1);
const countSchema = z.int().positive();
const amountSchema = z.number().positive();

/** Also accepts a single value as a one-element list. */
function createListSchema<T extends z.ZodType>(item: T) {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item)).default([]);
}

export const modelNameSchema = textSchema.regex(new RegExp(`^(${PROVIDER_NAMES.join('|')}):\\S+$`), {
  error: t`write it as PROVIDER:ID, where PROVIDER is one of ${PROVIDER_NAMES.join(', ')}`,
});
export const effortSchema = z.enum(['low', 'medium', 'high', 'xhigh', 'max']);
export const autonomySchema = z.enum(['strict', 'standard', 'autonomous']);
export const executionStyleSchema = z.enum(['structured', 'ai_autonomous']);
export const maxIterationsSchema = countSchema.max(10);
const coverageTargetSchema = z.number().min(0).max(1);
export const projectRootSchema = textSchema.refine(
  (path) => !/^([/\\~]|[a-z]:)/i.test(path) && !path.split(/[/\\]/).includes('..'),
  {
    error: t`must be a relative path inside the repository`,
  },
);

/** The rules of `git check-ref-format --branch`. */
export const branchNameSchema = textSchema.refine(
  (name) => !/[\p{Cc}\s~^:?*[\\]|\.\.|@\{|\/\/|^[-/]|(?:^|\/)\.|\.lock(?:\/|$)|[/.]$|^(?:@|HEAD)$/u.test(name),
  { error: t`must be the name of a branch` },
);

const DEFAULT_PRIORITY_LABELS = [
  [
    'P0',
    'priority: P0',
    'priority: 0',
    'priority: critical',
    'priority: urgent',
    'priority: highest',
    'priority/critical-urgent',
    'critical',
    'urgent',
  ],
  ['P1', 'priority: P1', 'priority: 1', 'priority: high', 'high priority', 'P-high', 'priority/important-soon'],
  [
    'P2',
    'priority: P2',
    'priority: 2',
    'priority: medium',
    'medium priority',
    'P-medium',
    'priority/important-longterm',
  ],
  ['P3', 'priority: P3', 'priority: 3', 'priority: low', 'low priority', 'P-low', 'priority/backlog'],
];

const usdPerMillionTokens = z.number().nonnegative();
const priceSchema = z.strictObject({
  input: usdPerMillionTokens,
  output: usdPerMillionTokens,
  cache_read: usdPerMillionTokens.optional(),
  cache_write: usdPerMillionTokens.optional(),
});

const reviewerSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { name: value } : value),
  z
    .strictObject({
      name: z.enum(KNOWN_REVIEWERS).optional(),
      login: textSchema.optional(),
      workflow: textSchema.optional(),
      comment: textSchema.optional(),
    })
    .refine((entry) => entry.name ?? entry.login ?? entry.workflow, { error: t`needs a name, a login or a workflow` }),
);

/** `sandbox: off` is short for `sandbox: {enabled: false}`. */
export function expandSandboxShorthand(value: unknown): unknown {
  const enabled = z.union([z.boolean(), z.stringbool()]).safeParse(value).data;
  return enabled === undefined ? value : { enabled };
}

const sandboxSchema = z.preprocess(
  expandSandboxShorthand,
  z.strictObject({
    enabled: z.boolean().default(true),
    network: z.enum(['registries', 'open']).default('registries'),
    hosts: createListSchema(textSchema),
    ports: createListSchema(countSchema.max(65_535)),
    env: createListSchema(textSchema),
    install_env: createListSchema(textSchema),
    read: createListSchema(textSchema),
  }),
);

export const configSchema = z.strictObject({
  model: modelNameSchema.optional(),
  light_model: modelNameSchema.optional(),
  fallback_models: createListSchema(modelNameSchema),
  effort: effortSchema.optional(),
  prompt_rank: z.record(modelNameSchema, z.enum(['full', 'light'])).default({}),
  base_models: z.record(modelNameSchema, textSchema).default({}),
  context_tokens: z.record(modelNameSchema, countSchema).default({}),
  prices: z.record(modelNameSchema, priceSchema).default({}),
  budget: z
    .strictObject({
      task_usd: amountSchema.default(10),
      task_tokens: countSchema.default(20_000_000),
      daily_usd: amountSchema.default(50),
      daily_tokens: countSchema.default(100_000_000),
    })
    .prefault({}),
  timeout_minutes: amountSchema.default(15),
  run_minutes: amountSchema.default(50),

  /** The language of posted text. By default each issue's own. */
  locale: z.enum(LOCALES).optional(),
  base_branch: branchNameSchema.optional(),
  max_open_pulls: countSchema.default(1),
  /** Highest priority first. The labels of a nested list have equal priority. */
  priority_labels: createListSchema(createListSchema(textSchema)).default(DEFAULT_PRIORITY_LABELS),
  project: z
    .strictObject({
      url: z.url().optional(),
      require_label: z.boolean().default(true),
      status_field: textSchema.default('Status'),
      in_progress: textSchema.default('In Progress'),
      in_review: textSchema.default('In Review'),
      done: textSchema.default('Done'),
    })
    .prefault({}),

  reviewers: createListSchema(reviewerSchema),
  review: z
    .strictObject({
      critical_keyword: textSchema.default('[Critical]'),
      blocking_severity: z.enum(SEVERITIES).default('high'),
      max_rounds: countSchema.default(3),
      max_ci_rounds: countSchema.default(3),
      deadline_minutes: amountSchema.default(30),
      request_human: z.boolean().default(true),
    })
    .prefault({}),
  on_conflict: z.enum(['block', 'merge']).default('block'),
  dispatch_workflows: createListSchema(
    textSchema.regex(/\.ya?ml$/, { error: t`must be the name of a workflow file, such as ci.yml` }),
  ),
  auto_merge: z.boolean().default(false),
  merge_method: z.enum(['squash', 'merge', 'rebase']).default('squash'),
  signed_commits: z.boolean().default(false),
  sign_off: z.boolean().optional(),

  project_root: projectRootSchema.default('.'),
  /** `check` stands for all other checks that CI and the convention files require. */
  commands: z.partialRecord(z.enum([...GATE_NAMES, 'check']), textSchema).default({}),
  coverage_target: coverageTargetSchema.optional(),
  autonomy: autonomySchema.default('standard'),
  execution_style: executionStyleSchema.default('structured'),
  max_iterations: maxIterationsSchema.default(10),
  acceptance_check: z.boolean().default(true),
  model_diagnosis: z.boolean().default(false),
  route: z.enum(['auto', 'solo']).default('auto'),
  max_workers: countSchema.default(3),
  commit_message: textSchema.default('agent(iter-{n}): {summary}'),
  guides: textSchema.default('.github/agent-guides'),
  sandbox: sandboxSchema.prefault({}),
  mcp_servers: mcpServersSchema,

  mention: createListSchema(textSchema),
  /** The notices that are posted on the forge besides `please_test` and `blocked`. */
  notify: z
    .strictObject({
      reminder: z.boolean().default(true),
      no_change: z.boolean().default(true),
      outage: z.boolean().default(true),
      start: z.boolean().default(false),
      ready: z.boolean().default(false),
      repeated_failure: z.boolean().default(false),
      recovered: z.boolean().default(false),
      merged: z.boolean().default(false),
      closed: z.boolean().default(false),
    })
    .prefault({}),
  progress: z
    .strictObject({ enabled: z.boolean().default(true), max_history_entries: countSchema.default(100) })
    .prefault({}),
  lark: z
    .strictObject({
      domain: z.enum(['lark', 'feishu']).default('lark'),
      chat_id: textSchema.optional(),
      folder: textSchema.optional(),
    })
    .prefault({}),
});

export type Config = z.output<typeof configSchema>;
export type Effort = z.output<typeof effortSchema>;
export type GateName = (typeof GATE_NAMES)[number];
export type Severity = (typeof SEVERITIES)[number];
