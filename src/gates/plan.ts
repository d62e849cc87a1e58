import type { GateName } from '../domain/config.js';

/** `check` is any other check that the repository's CI or convention files require. */
export type GateKind = GateName | 'check';

/** One command of the plan. All paths are relative to the repository root, which is `.`. */
export interface Gate {
  /** Unique in the plan: `test` for the main project's, else with a suffix, as in `test:api` or `check:make-docs`. */
  id: string;
  /** The gate's kind. Several gates can have the same kind. */
  name: GateKind;
  command: string;
  /** The working directory of `command`. */
  directory: string;
  /** Literal variables that CI sets for `command`. */
  env: Record<string, string>;
  /** The `directory` of the project that the gate checks. */
  project: string;
  source: string;
  /** False if the harness chose the check. Such a gate is dropped if it fails on the base commit or lacks its program. */
  isRequired: boolean;
  /** Set for a language default of a project that only depends on the changed ones. */
  isDependentDefault?: boolean;
  /** The names of the `GatePlan.programs` that `command` needs. */
  programs: string[];
  /** The changes for which CI runs the gate. */
  pathFilter?: PathFilter;
  /** Whether `command` also runs other gates, which the plan therefore omits. */
  containsGates?: boolean;
}

/** Patterns in the syntax of a workflow's `paths` and `paths-ignore`. */
export interface PathFilter {
  included?: string[];
  ignored?: string[];
}

/** A program that the install does not provide: a language runtime, a package manager or a linter. */
export interface ProgramRequirement {
  /** The executable: `node`, `python3`, `go`, `cargo`, `java`, `ruby`, `pnpm`, `uv`, `golangci-lint` and so on. */
  name: string;
  /** The pinned version or range as written, such as `20`, `3.12`, `v1.64.8` or `stable`. */
  version: string | null;
  /** The file or setup action that names the program. */
  source: string;
  /** True if no install, build or test gate needs it. If it is missing, its gates are skipped with a mention. */
  isOptional: boolean;
}

/** Rewrites files in place. The caller appends the quoted paths, relative to `directory`, if `acceptsPaths` is set. */
export interface Formatter {
  command: string;
  directory: string;
  acceptsPaths: boolean;
  /** The file name extensions that it formats, without the dot. */
  extensions: string[];
}

/** A command of the repository's CI or convention files that is not a gate. */
export interface OmittedCheck {
  command: string;
  source: string;
  reason: string;
  /** Whether it checks the code, so that a reviewer should know that it did not run. */
  isNotable: boolean;
}

export interface GatePlan {
  /** Gates of the kind `install`, in execution order. */
  installs: Gate[];
  /** All other gates of all projects. Those of the kind `build` run first, in this order. */
  gates: Gate[];
  programs: ProgramRequirement[];
  formatters: Formatter[];
  omittedChecks: OmittedCheck[];
}

export const PROPOSALS_FILE = 'gate-proposals.json';

/** Reads and writes the repository's `PROPOSALS_FILE`. */
export interface ProposalStore {
  read(): Promise<string | null>;
  write(text: string): Promise<void>;
}
