import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { CONFIG_PATH, type Config, SETTINGS_PATHS } from '../domain/config.js';
import { describeError } from '../domain/errors.js';
import { connectForge, resolveForgeLocation } from '../forge/connect.js';
import { type Discovery, discoverGates } from '../gates/discovery/discover.js';
import type { GitClient } from '../git/client.js';
import { LABELS } from '../lifecycle/publish/labels.js';
import { createGiteaTemplates } from './gitea/templates.js';
import { createGitHubTemplates } from './github/templates.js';
import { createGitLabTemplates } from './gitlab/templates.js';
import { selectModelAccess } from './model-access.js';
import type { TemplateInput, Toolchain } from './template-types.js';
import { findToolchains } from './toolchains.js';
import { type WrittenFile, writeNewFiles } from './write-files.js';

/** A reviewer that is an App can be detected only by its configuration file. */
const REVIEWER_FILES = {
  coderabbit: /^\.coderabbit\.ya?ml$/,
  gemini: /^\.gemini\/(?:config\.yaml|styleguide\.md)$/,
  bugbot: /^\.cursor\/BUGBOT\.md$/,
  greptile: /^(?:greptile\.json|\.greptile\/)/,
  qodo: /^\.pr_agent\.toml$/,
};

const FORM: TemplateInput['form'] = [
  { heading: 'Goal', hint: 'What should change, and why.', required: true },
  { heading: 'Success criteria', hint: 'One a line: what a test or a person can check.', required: false },
  { heading: 'Steps to reproduce', hint: 'For a bug: what you did, expected and got.', required: false },
  { heading: 'Constraints', hint: 'One a line, such as "no new dependencies".', required: false },
  { heading: 'Forbidden changes', hint: 'Paths or globs that must stay as they are, one a line.', required: false },
];

interface InitOptions {
  git: GitClient;
  head: string;
  config: Config;
  env: NodeJS.ProcessEnv;
  /** The package's workflows-examples directory. */
  examplesDir: string;
  force: boolean;
  /** Sign in to the model's provider with the job's OIDC token. */
  keyless?: boolean;
}

export interface InitResult {
  toolchains: Toolchain[];
  gates: Discovery['commands'];
  reviewers: string[];
  files: WrittenFile[];
  labels: { names: string[]; created: boolean };
  /** The remaining manual steps, in order. */
  steps: string[];
}

export async function initializeRepository({
  git,
  head,
  config,
  env,
  examplesDir,
  force,
  keyless = false,
}: InitOptions): Promise<InitResult> {
  const fileListing = await git.run(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const checkout = {
    paths: fileListing.split('\0').filter((path) => path && existsSync(join(git.dir, path))),
    readFile: async (path: string) => new TextDecoder().decode(await readFile(join(git.dir, path))),
  };
  const discovery = await discoverGates({ git, commit: head, config });
  const toolchains = await findToolchains(checkout, discovery);
  const input: TemplateInput = {
    ...checkout,
    toolchains,
    form: FORM,
    modelAccess: selectModelAccess(config, env, keyless),
    readExample: (name) => readFile(join(examplesDir, name), 'utf8'),
  };
  const { gitlab, gitea } = await resolveForgeLocation({ env, repoDir: git.dir });
  const createWorkflowTemplates = gitea ? createGiteaTemplates : createGitHubTemplates;
  const templates = await (gitlab ? createGitLabTemplates(gitlab, input) : createWorkflowTemplates(input));
  const reviewers = detectReviewers(checkout.paths, templates.reviewers);

  // The settings file is user-authored and cannot be regenerated, so `force` does not apply to it.
  const settingsPath = SETTINGS_PATHS.find((path) => checkout.paths.includes(path)) ?? CONFIG_PATH;
  const settings = { path: settingsPath, text: renderSettings(config, reviewers, discovery) };
  const files = [
    ...(await writeNewFiles(git.dir, templates.files, force)),
    ...(await writeNewFiles(git.dir, [settings], false)),
  ];
  const labelError = await createLabels(git.dir, env);
  const names = LABELS.map(({ name }) => name);
  const changedPaths = files
    .filter(({ action }) => action === 'created' || action === 'replaced')
    .map(({ path }) => path);
  const steps = [
    !discovery.commands.test &&
      `Set \`commands.test\` in ${settingsPath}: no test command was found, so work would be unverified.`,
    changedPaths.length > 0 &&
      `Commit the files and get them onto the default branch:\n  git add ${changedPaths.join(' ')}`,
    labelError && `Run \`agent-action init\` again to create the labels, or create ${names[0]} yourself. ${labelError}`,
    ...templates.steps,
  ].filter((step) => typeof step === 'string');
  return { toolchains, gates: discovery.commands, reviewers, files, labels: { names, created: !labelError }, steps };
}

function detectReviewers(paths: string[], pipelineReviewers: string[]): string[] {
  const appReviewers = Object.entries(REVIEWER_FILES)
    .filter(([, file]) => paths.some((path) => file.test(path)))
    .map(([name]) => name)
    // PR-Agent and its hosted form share a settings file.
    .filter((name) => name !== 'qodo' || !pipelineReviewers.includes('pr-agent'));
  return [...new Set([...pipelineReviewers, ...appReviewers])];
}

function renderSettings({ model, budget }: Config, reviewers: string[], { commands }: Discovery): string {
  const entries = reviewers.map((name) => (/\.ya?ml$/.test(name) ? { workflow: name } : name));
  const test = commands.test?.command ?? 'make test';
  const parts = [
    '# Settings of agent-action, read from the default branch. Each is optional.\n',
    model && stringify({ model }),
    `# AI reviewers to ask and wait for.\n${stringify({ reviewers: entries })}`,
    `# Past either amount, in dollars, the agent saves its work and asks.\n${stringify({ budget: { task_usd: budget.task_usd, daily_usd: budget.daily_usd } })}`,
    `# \`agent-action inspect gates\` shows the commands that were found. To replace one:\n${stringify({ commands: { test } }).replace(/^(?=.)/gm, '# ')}`,
  ];
  return parts.filter(Boolean).join('\n');
}

/** Returns the error message on failure, else null. */
async function createLabels(repoDir: string, env: NodeJS.ProcessEnv): Promise<string | null> {
  try {
    // Retries without delay, so that `init` is not slow offline.
    const forge = await connectForge({ env, repoDir, sleep: async () => {} });
    await forge.ensureLabels(LABELS);
    return null;
  } catch (error) {
    return describeError(error);
  }
}
