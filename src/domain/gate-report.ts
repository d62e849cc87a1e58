import * as z from 'zod';
import { GATE_NAMES } from './config.js';
import type { DeepReadonly } from './deep-readonly.js';
import { testEvidenceSchema } from './test-evidence.js';

const gateResultSchema = z.object({
  /** The gate's id in the plan. If absent, it equals `name`. */
  id: z.string().optional(),
  name: z.enum([...GATE_NAMES, 'check', 'skill_syntax', 'skill_eval', 'commit_hooks']),
  /** `excused` failed only in ways that the base commit fails too; `flaky` passed on its second run. */
  status: z.enum(['passed', 'failed', 'skipped', 'excused', 'flaky']),
  command: z.string().nullable(),
  exit_code: z.int().nullable(),
  passed: z.boolean(),
  duration_ms: z.number(),
  parsed_failures: z.array(z.string()),
  /** The total number of failures. Present only when `parsed_failures` is truncated. */
  failure_count: z.int().optional(),
});

export const diagnosisSchema = z.object({
  category: z.enum([
    'syntax_error',
    'type_error',
    'lint_violation',
    'test_failure',
    'integration_error',
    'coverage_insufficient',
    'architecture_mismatch',
    'requirement_ambiguity',
    'performance_regression',
  ]),
  reason: z.string(),
  evidence: z.array(z.string()),
});

export const policyViolationSchema = z.object({
  kind: z.enum(['forbidden_path', 'secret', 'ci_config', 'schema', 'deletion', 'fixture', 'weakened_gate']),
  path: z.string(),
  reason: z.string(),
});

/** The gate results for `commit`. The report is stale once the branch head differs from `commit`. */
export const gateReportSchema = z.object({
  commit: z.string(),
  passed: z.boolean(),
  /** The reasons why `passed` is insufficient evidence. Empty for verified work. */
  unverified: z.array(z.string()),
  gates: z.array(gateResultSchema),
  score: z.number(),
  coverage: z.number().nullable(),
  /** Absent if no test command ran, or a gate failed. */
  tests: testEvidenceSchema.optional(),
  /** Whether a test fails on the base source and passes on the change. Null if none does, except for a bug fix. */
  regression: z.object({ proven: z.boolean(), detail: z.string() }).nullable(),
  /** Non-blocking findings for the reviewer. */
  mentions: z.array(z.string()),
});

export const iterationSchema = z.object({
  number: z.int(),
  status: z.enum(['passed', 'failed']),
  gates: z.array(gateResultSchema),
  all_passed: z.boolean(),
  score: z.number(),
  diagnosis: diagnosisSchema.nullable(),
  changed_files: z.array(z.string()),
  commit: z.string().nullable(),
  next_action: z.enum(['done', 'continue', 'repair', 'replan', 'escalate']),
});

export type GateResult = DeepReadonly<z.output<typeof gateResultSchema>>;
export type Diagnosis = DeepReadonly<z.output<typeof diagnosisSchema>>;
export type PolicyViolation = z.output<typeof policyViolationSchema>;
export type GateReport = DeepReadonly<z.output<typeof gateReportSchema>>;
export type Iteration = DeepReadonly<z.output<typeof iterationSchema>>;
