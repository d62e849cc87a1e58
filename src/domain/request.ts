import type { Config, GateName } from './config.js';

export const TASK_TYPES = ['feature', 'bugfix', 'refactor', 'skill_creation', 'skill_optimize'] as const;
export const DEFAULT_WEIGHTS = { coverage: 0.4, complexity: 0.2, smells: 0.2, docs: 0.2 };
export const MAX_REQUEST_CHARACTERS = 100_000;

export type TaskType = (typeof TASK_TYPES)[number];
export type ScoreWeights = typeof DEFAULT_WEIGHTS;

export type RequestStory = { id: string; title: string; detail: string };

/** A parsed user request. A setting that is null or absent defaults to the repository's configuration. */
export type TaskRequest = {
  /** The whole request, title included, with hidden text removed. */
  text: string;
  title: string;
  goal: string;
  success_criteria: string[];
  constraints: string[];
  /** Paths, globs or sentences that name them, as they were written. */
  forbidden_changes: string[];
  allowed_changes: string[];
  task_type: TaskType;
  bug_repro: string | null;
  project_root: string | null;
  /** The full lowercase name, such as `typescript` or `go`. */
  language: string | null;
  commands: Partial<Record<GateName, string>>;
  /** The checks that the request names and that are not in `commands`. */
  unused_commands: string[];
  /** A ratio from 0 to 1. */
  coverage_target: number | null;
  /** Relative weights: they need not add up to 1. */
  weights: ScoreWeights;
  stories: RequestStory[];
  /** Sections with an unknown heading, or with commands that are no gate. `paths` are those that start an item. */
  unparsed_sections: { heading: string; paths: string[] }[];
  loop_config: Partial<Pick<Config, 'autonomy' | 'execution_style' | 'max_iterations'>>;
  skill: { path?: string; eval_suite?: string };
};
