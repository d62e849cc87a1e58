import { InputError } from '../../domain/errors.js';
import { TOKEN_FIX } from '../../forge/gitea/endpoint.js';
import { findAgentStep } from '../../forge/github/workflows/parse.js';
import { readWorkflows, renderAgentWorkflow, renderIssueForm } from '../github/templates.js';
import type { TemplateInput, Templates } from '../template-types.js';

/** Only the first that exists is read, so a file in another one would turn the repository's workflows off. */
export const WORKFLOW_DIRECTORIES = ['.forgejo/workflows', '.gitea/workflows', '.github/workflows'];
export const WORKFLOW_FILE = /\.ya?ml$/;

export async function createGiteaTemplates(input: TemplateInput): Promise<Templates> {
  const { secrets, variables, optionalVariables, isKeyless } = input.modelAccess;
  if (isKeyless)
    throw new InputError(
      "Gitea Actions issues no OIDC token for keyless sign-in. Set the provider's key, and run init again.",
    );
  const listPaths = (name: string): string[] => input.paths.filter((path) => path.startsWith(`${name}/`));
  const directory = WORKFLOW_DIRECTORIES.find((name) => listPaths(name).length > 0) ?? '.gitea/workflows';
  const workflows = await readWorkflows(
    input,
    listPaths(directory).filter((path) => WORKFLOW_FILE.test(path)),
  );
  const file = workflows.find(findAgentStep)?.file ?? 'agent.yml';
  const requiredVariables = variables.filter((name) => !optionalVariables.includes(name));
  const steps = [
    `Create an account for the agent. Make it an Administrator of the repository, and a member of each team that writes to it. ${TOKEN_FIX}`,
    `Under Settings > Actions > Secrets, store that token as AGENT_TOKEN, and store the model's ${secrets.join(', ')}.`,
    requiredVariables.length > 0 && `Under Settings > Actions > Variables, set ${requiredVariables.join(', ')}.`,
    'Register exactly one runner with the label `agent-action` and capacity 1. Its jobs need git, bubblewrap, socat and user namespaces.',
    `Once the files are on the default branch, run ${file} from the Actions tab with the mode doctor.`,
  ];
  return {
    files: [
      { path: `${directory}/${file}`, text: await renderAgentWorkflow(input, workflows, 'gitea.yml') },
      { path: `${directory.split('/')[0]}/ISSUE_TEMPLATE/agent-task.yml`, text: renderIssueForm(input, 'about') },
    ],
    reviewers: [],
    steps: steps.filter((step) => step !== false),
  };
}
