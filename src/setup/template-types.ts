import type { ModelAccess } from './model-access.js';

export interface Toolchain {
  language: 'node' | 'python' | 'go' | 'java' | 'rust';
  /** The file in the repository that pins the version, such as `.nvmrc` or `go.mod`. */
  versionFile: string | null;
  /** The version as that file or the manifest gives it: digits and dots only. */
  version: string | null;
  packageManager: string | null;
}

/** The data that `init` collects from the checkout. */
export interface TemplateInput {
  /** Every file in the checkout. */
  paths: string[];
  readFile(path: string): Promise<string>;
  /** Reads the file `name` from workflows-examples/. */
  readExample(name: string): Promise<string>;
  toolchains: Toolchain[];
  modelAccess: ModelAccess;
  /** The request form's headings and hints, in order. */
  form: { heading: string; hint: string; required: boolean }[];
}

/** The forge-specific output of `init`. Generating it requires no token and no request. */
export interface Templates {
  /** The pipeline and the issue form. `init` adds the settings file itself. */
  files: { path: string; text: string }[];
  /** The AI reviewers detected in the pipeline files, as values of the `reviewers` setting. */
  reviewers: string[];
  /** Manual steps for the user, of one or two sentences each. A command is on an indented line. */
  steps: string[];
}
