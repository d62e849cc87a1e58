import type { GitLabEndpoint } from '../../forge/gitlab/endpoint.js';
import type { TemplateInput, Templates } from '../template-types.js';

const MAIN_FILE = '.gitlab-ci.yml';
const INCLUDED_FILE = '.gitlab/ci/agent.yml';
const TEMPLATE_FILE = '.gitlab/issue_templates/agent-task.md';
const NODE_IMAGE = /(?<=image: node:)\d+/;
const JOB_VARIABLES = /^ {2}variables:/m;
const ID_TOKEN = `  id_tokens:
    AGENT_ID_TOKEN:
      aud: $AGENT_ID_AUDIENCE
`;
const MIN_NODE_MAJOR = 20;

export async function createGitLabTemplates(endpoint: GitLabEndpoint, input: TemplateInput): Promise<Templates> {
  // Read directly, because `input.paths` omits files that git ignores.
  const mainText = await input.readFile(MAIN_FILE).catch(() => null);
  const isInstalled = mainText?.includes('agent-action step');
  const nodeMajor = Number.parseInt(input.toolchains.find(({ language }) => language === 'node')?.version ?? '', 10);
  const example = await input.readExample('gitlab-ci.yml');
  const { secrets, variables, optionalVariables, isKeyless } = input.modelAccess;
  const pipeline = example
    .replace(NODE_IMAGE, nodeMajor >= MIN_NODE_MAJOR ? String(nodeMajor) : '$&')
    .replace(JOB_VARIABLES, (heading) => (isKeyless ? ID_TOKEN + heading : heading));
  const modelVariables = [...secrets, ...variables.filter((name) => !optionalVariables.includes(name))];
  // Hints are HTML comments, which the request parser strips, so an unedited hint is not a requirement.
  const sections = input.form.map(({ heading, hint }) => `## ${heading}\n\n<!-- ${hint} -->\n`);

  const otherLanguages = input.toolchains.map(({ language }) => language).filter((language) => language !== 'node');
  const webhookUrl = `${endpoint.serverUrl}/api/v4/projects/${encodeURIComponent(endpoint.path)}/ref/BRANCH/trigger/pipeline?token=TOKEN`;
  const steps = [
    mainText !== null &&
      !isInstalled &&
      !mainText.includes(INCLUDED_FILE) &&
      `Add \`include: ${INCLUDED_FILE}\` to ${MAIN_FILE}, and keep your own jobs out of the agent's pipelines as that file's first comment shows.`,
    otherLanguages.length > 0 && `Give the agent's job an image that has ${otherLanguages.join(', ')} as well as Node.`,
    `Create a token with the \`api\` scope for a Maintainer: a project access token or, on GitLab.com Free, a service account's or your own. Store it as the CI/CD variable GITLAB_TOKEN, and set the model's ${modelVariables.join(', ')}: all masked, protected, and scoped to the environment \`agent\`.`,
    isKeyless &&
      "Let the model's provider trust this project's ID token, and set the CI/CD variable AGENT_ID_AUDIENCE to the audience that it expects.",
    'Under Settings > CI/CD > Variables, set "Minimum role to use pipeline variables" to "No one allowed".',
    'Under Build > Pipeline schedules, add an hourly schedule for the default branch.',
    `Create a pipeline trigger token. Add a webhook for comments, issue events and merge request events to ${webhookUrl}, with the default branch and that token filled in.`,
  ];
  return {
    files: [
      // A main file that already runs the agent may contain other jobs, so even --force does not replace it.
      ...(isInstalled ? [] : [{ path: mainText === null ? MAIN_FILE : INCLUDED_FILE, text: pipeline }]),
      { path: TEMPLATE_FILE, text: sections.join('\n') },
    ],
    reviewers: [],
    steps: steps.filter((step) => step !== false),
  };
}
