import { Document, isScalar, stringify, type YAMLMap } from 'yaml';
import { READY_LABEL } from '../../domain/forge-entities.js';
import {
  acceptsReviewRequests,
  findAgentStep,
  findReviewerStep,
  parseWorkflow,
  runsOnPullRequests,
  toNamePattern,
  WORKFLOW_DIRECTORY,
  WORKFLOW_PATH,
  type Workflow,
} from '../../forge/github/workflows/parse.js';
import { SCHEDULE_FILE, SCHEDULE_TARGET } from '../../forge/github/workflows/schedule.js';
import type { ModelAccess } from '../model-access.js';
import type { TemplateInput, Templates, Toolchain } from '../template-types.js';

const CHECKOUT = 'actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 v5.0.0';
/** The agent keeps its own package cache, so these actions' caches are off. */
const SETUP_ACTIONS = {
  node: {
    action: 'actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 v5.0.0',
    latest: 'lts/*',
    inputs: { 'package-manager-cache': false },
  },
  python: { action: 'actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c v6.0.0', latest: '3.x', inputs: {} },
  go: {
    action: 'actions/setup-go@44694675825211faa026b3c33043df3e48a5fa00 v6.0.0',
    latest: 'stable',
    inputs: { cache: false },
  },
  java: {
    action: 'actions/setup-java@dded0888837ed1f317902acf8a20df0ad188d165 v5.0.0',
    latest: '21',
    inputs: { distribution: 'temurin' },
  },
};
const SAVING_HINT = /^# Save as .*\n/;
const CI_WORKFLOW_LIST = /(?<=^ {4}workflows: )\[CI\]/m;
const DISPATCH = /^ {2}workflow_dispatch:\n/m;
const STEPS = /^ {4}steps:\n/m;
const LAST_PERMISSION = /^ {6}statuses: .*\n/m;
const AGENT_INPUTS = /^ {8}with:\n(?: +github-token: (.*)\n)? +anthropic-api-key: .*\n/m;
/** The keys that action.yml has an input for. Any other is passed in `env`. */
const KEY_INPUT = /^(?:ANTHROPIC|GEMINI|OPENAI)_API_KEY$/;
const MODE_INPUT = `    inputs:
      mode:
        description: Take a step, or check the set-up
        type: choice
        options: [step, doctor]
        default: step
`;
const PLAIN_VERSION = /^\d+(?:\.(?:\d+|x)){0,2}$/;

export async function createGitHubTemplates(input: TemplateInput): Promise<Templates> {
  const workflows = await readWorkflows(
    input,
    input.paths.filter((path) => WORKFLOW_PATH.test(path)),
  );
  // Reuses the existing file name, because a second agent workflow would start two runs per event.
  const file = workflows.find(findAgentStep)?.file ?? 'agent.yml';
  return {
    files: [
      { path: `${WORKFLOW_DIRECTORY}/${file}`, text: await renderAgentWorkflow(input, workflows) },
      { path: `${WORKFLOW_DIRECTORY}/${SCHEDULE_FILE}`, text: await renderSchedule(input, file) },
      { path: '.github/ISSUE_TEMPLATE/agent-task.yml', text: renderIssueForm(input) },
    ],
    reviewers: workflows.flatMap(detectReviewers),
    steps: [
      ...(workflows.find(findAgentStep)?.on.schedule
        ? [`Check that ${file} has no \`schedule\` trigger left. ${SCHEDULE_FILE} replaces it.`]
        : []),
      ...listModelSteps(input.modelAccess),
      'Under Settings, Actions, General, switch on "Allow GitHub Actions to create and approve pull requests".',
      "Optional: CI on the agent's pull requests waits for approval unless the agent signs in as a GitHub App. Give an App the workflow's permissions, and pass it as app-id and app-private-key.",
      `Once the files are on the default branch, check the runner too:\n  gh workflow run ${file} -f mode=doctor`,
    ],
  };
}

export async function readWorkflows(input: TemplateInput, paths: string[]): Promise<Workflow[]> {
  const workflows = await Promise.all(paths.map(async (path) => parseWorkflow(path, await input.readFile(path))));
  return workflows.filter((workflow) => workflow !== null);
}

/** A workflow that is triggered only by mentions is not a reviewer. */
function detectReviewers(workflow: Workflow): string[] {
  const reviewer = findReviewerStep(workflow);
  if (!reviewer) return [];
  if (acceptsReviewRequests(workflow)) return [workflow.file];
  return workflow.on.pull_request ? [reviewer.name] : [];
}

/** Edits the example as text, because reserializing the YAML would move its linter directive comments. */
export async function renderAgentWorkflow(
  input: TemplateInput,
  workflows: Workflow[],
  exampleFile = 'agent.yml',
): Promise<string> {
  const ciWorkflowNames = [...new Set(workflows.filter(runsOnPullRequests).map(toNamePattern))];
  const steps = new Document();
  steps.contents = steps.createNode(createToolchainSteps(steps, input.toolchains, workflows));
  const setupSteps = steps.has(0) ? steps.toString({ lineWidth: 0 }).replace(/^(?=.)/gm, '      ') : '';
  return (await input.readExample(exampleFile))
    .replaceAll('\r\n', '\n')
    .replace(SAVING_HINT, '')
    .replace(CI_WORKFLOW_LIST, (example) =>
      ciWorkflowNames.length > 0 ? `[${ciWorkflowNames.map(quoteString).join(', ')}]` : example,
    )
    .replace(DISPATCH, `$&${MODE_INPUT}`)
    .replace(STEPS, (heading) => heading + setupSteps)
    .replace(
      LAST_PERMISSION,
      input.modelAccess.isKeyless ? "$&      id-token: write # signing in to the model's provider\n" : '$&',
    )
    .replace(AGENT_INPUTS, (_, token?: string) => renderAgentInputs(input.modelAccess, token));
}

function renderAgentInputs({ secrets, variables }: ModelAccess, token?: string): string {
  const inputs: Record<string, string> = token ? { 'github-token': token } : {};
  const env = Object.fromEntries(variables.map((name) => [name, `\${{ vars.${name} }}`]));
  for (const name of secrets) {
    if (KEY_INPUT.test(name)) inputs[name.toLowerCase().replaceAll('_', '-')] = `\${{ secrets.${name} }}`;
    else env[name] = `\${{ secrets.${name} }}`;
  }
  const fields = { with: { ...inputs, mode: '${{ inputs.mode }}' }, ...(Object.keys(env).length > 0 && { env }) };
  return stringify(fields, { lineWidth: 0 }).replace(/^(?=.)/gm, ' '.repeat(8));
}

function listModelSteps({ secrets, variables, optionalVariables, isKeyless }: ModelAccess): string[] {
  const listCommands = (command: string, names: string[]) =>
    names.map((name) => `\n  gh ${command} set ${name}`).join('');
  const requiredVariables = variables.filter((name) => !optionalVariables.includes(name));
  return [
    isKeyless &&
      "Let the model's provider trust this repository's OIDC token, as docs/models.md of agent-action shows.",
    secrets.length > 0 && `Store the model's key as a secret:${listCommands('secret', secrets)}`,
    requiredVariables.length > 0 &&
      `Store the provider's settings as variables:${listCommands('variable', requiredVariables)}`,
  ].filter((step) => step !== false);
}

async function renderSchedule(input: TemplateInput, agentFile: string): Promise<string> {
  return (await input.readExample(SCHEDULE_FILE))
    .replaceAll('\r\n', '\n')
    .replace(SAVING_HINT, '')
    .replace(SCHEDULE_TARGET, () => stringify(agentFile).trim());
}

function quoteString(text: string): string {
  return JSON.stringify(text);
}

function createToolchainSteps(document: Document, toolchains: Toolchain[], workflows: Workflow[]): YAMLMap[] {
  function createActionStep(action: string, inputs: object): YAMLMap {
    const [pinned, release] = action.split(' ');
    const step = document.createNode({ uses: pinned, with: inputs });
    const name = step.get('uses', true);
    if (isScalar(name)) name.comment = ` ${release}`;
    return step;
  }

  const steps = toolchains.flatMap(({ language, version, versionFile }) => {
    if (language === 'rust') {
      if (!versionFile) return [];
      const directory = versionFile.replace(/[^/]+$/, '') || undefined;
      return document.createNode({ run: 'rustup toolchain install', 'working-directory': directory });
    }
    const { action, latest, inputs } = SETUP_ACTIONS[language];
    const versionInput = versionFile
      ? { [`${language}-version-file`]: versionFile }
      : { [`${language}-version`]: findCiVersion(language, workflows) ?? version ?? latest };
    return createActionStep(action, { ...versionInput, ...inputs });
  });

  const versionFiles = toolchains.flatMap(({ versionFile }) => versionFile ?? []);
  if (versionFiles.length === 0) return steps;
  const checkout = createActionStep(CHECKOUT, {
    ref: '${{ github.event.repository.default_branch || github.ref }}',
    'persist-credentials': false,
    'sparse-checkout': versionFiles.map((path) => `/${path}`).join('\n'),
    'sparse-checkout-cone-mode': false,
  });
  checkout.commentBefore = " Only for the toolchain's version, and never from the agent's own branch.";
  return [checkout, ...steps];
}

function findCiVersion(language: string, workflows: Workflow[]): string | undefined {
  return workflows
    .filter(runsOnPullRequests)
    .flatMap(({ steps }) => steps.map((step) => String(step.with[`${language}-version`])))
    .find((version) => PLAIN_VERSION.test(version));
}

/** The form applies no label: any user can submit it, and READY_LABEL represents a maintainer's approval. */
export function renderIssueForm({ form }: TemplateInput, descriptionKey = 'description'): string {
  const description = `Describe a change. The agent takes it once a maintainer adds the ${READY_LABEL} label.`;
  const body = form.map(({ heading, hint, required }) => ({
    type: 'textarea',
    attributes: { label: heading, description: hint },
    validations: { required },
  }));
  return stringify({ name: 'Task for the agent', [descriptionKey]: description, body }, { lineWidth: 0 });
}
