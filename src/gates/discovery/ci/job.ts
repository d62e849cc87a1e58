import * as z from 'zod';
import type { PathFilter, ProgramRequirement } from '../../plan.js';

/** A shell step. A value that cannot be resolved stays in the form `${{ expression }}`. */
export interface CiStep {
  script: string;
  directory: string;
  env: Record<string, string>;
  /** The variables of `env` that the step itself sets. */
  ownVariables: string[];
  /** Whether an earlier step of the job is an action whose effect is unknown. */
  followsUnknownAction: boolean;
  /** Whether the job continues if the step fails. */
  allowsFailure: boolean;
}

/** A job that runs on Linux for a pull request, with one entry of its matrix. */
export interface CiJob {
  name: string;
  /** The name of the job that calls its reusable workflow, or of the templates that it extends. */
  parentNames?: string[];
  /** The workflow of another repository that the job calls. It is not read. */
  remoteWorkflow?: string;
  file: string;
  steps: CiStep[];
  programs: Omit<ProgramRequirement, 'isOptional'>[];
  hasServices: boolean;
  hasEnvironment: boolean;
  pathFilter?: PathFilter;
}

/** The CI schemas are lenient: a file that the CI service would reject contributes no checks. */
export const mappingSchema = z.record(z.string(), z.unknown()).catch({});
export const scalarSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String);
export const textSchema = scalarSchema.catch('');
export const variablesSchema = z.record(z.string(), textSchema).catch({});
export const UNRESOLVED = '${{';
