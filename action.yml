name: agent-action
description: Turns issues labelled agent-ready into tested pull requests, one at a time.
branding:
  icon: git-pull-request
  color: purple

inputs:
  anthropic-api-key:
    description: The key for Claude. One model key is all that is required. For a cloud or keyless sign-in, pass the variables of docs/models.md in env instead.
  gemini-api-key:
    description: The key for Gemini.
  openai-api-key:
    description: The key for OpenAI, or for the compatible endpoint in OPENAI_BASE_URL.
  github-token:
    description: The workflow's token, or a personal access token.
    default: ${{ github.token }}
  app-id:
    description: The id or client id of a GitHub App to sign in as, instead of using github-token.
  app-private-key:
    description: That App's private key.
  project-token:
    description: A token that can read and write the Project, where the main one cannot.
  slack-webhook-url:
    description: A Slack incoming webhook for notices.
  model:
    description: PROVIDER:ID. By default the key that is set picks the provider.
  project:
    description: The URL of a GitHub Project or one of its views, which then ranks the backlog.
  reviewers:
    description: AI reviewers to ask and wait for, separated by commas. Each is a name, a bot's login or a workflow file.
  sandbox:
    description: '"off" runs the model''s commands with the job''s own rights and secrets in reach.'
  settings:
    description: Any settings of .github/agent.yml, as YAML. Inputs outrank that file.
  dry-run:
    description: Only report the next step in the outputs, changing nothing.
    default: "false"
  mode:
    description: step takes one step. doctor checks the set-up, eval replays merged fixes, and report shows the queue, merge rate and cost; these three write to the job summary.
    default: step
  eval-args:
    description: With mode eval, the arguments of agent-action eval, such as --last 12 --shard 1/4.

outputs:
  state:
    description: idle, implementing, in-review, awaiting-human, blocked, paused or finished.
    value: ${{ steps.agent.outputs.state }}
  step:
    description: The run's main step, or rest if it made none. In a dry run, the step that is due, publish for an unsent comment, or poll for an awaited review.
    value: ${{ steps.agent.outputs.step }}
  issue:
    description: The number of the active issue, if there is one.
    value: ${{ steps.agent.outputs.issue }}
  pr:
    description: The number of its pull request, if there is one.
    value: ${{ steps.agent.outputs.pr }}

runs:
  using: composite
  steps:
    # A Node action, unlike a run step, gets the runner's own Node and the cache token.
    - id: agent
      uses: actions/github-script@ed597411d8f924073f98dfc5c65a23a2325f34cd # v8.0.0
      env:
        AGENT_ACTION_PATH: ${{ github.action_path }}
        AGENT_ACTION_MODE: ${{ inputs.mode || 'step' }}
        ANTHROPIC_API_KEY: ${{ inputs.anthropic-api-key || env.ANTHROPIC_API_KEY }}
        GEMINI_API_KEY: ${{ inputs.gemini-api-key || env.GEMINI_API_KEY }}
        OPENAI_API_KEY: ${{ inputs.openai-api-key || env.OPENAI_API_KEY }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
        AGENT_APP_ID: ${{ inputs.app-id }}
        AGENT_APP_PRIVATE_KEY: ${{ inputs.app-private-key }}
        AGENT_PROJECT_TOKEN: ${{ inputs.project-token }}
        SLACK_WEBHOOK_URL: ${{ inputs.slack-webhook-url || env.SLACK_WEBHOOK_URL }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_REVIEWERS: ${{ inputs.reviewers }}
        INPUT_SANDBOX: ${{ inputs.sandbox }}
        INPUT_SETTINGS: ${{ inputs.settings }}
        INPUT_EVAL-ARGS: ${{ inputs.eval-args }}
        INPUT_DRY-RUN: ${{ inputs.dry-run }}
      with:
        script: |
          const { pathToFileURL } = require('node:url');
          await import(pathToFileURL(`${process.env.AGENT_ACTION_PATH}/dist/index.js`).href);
