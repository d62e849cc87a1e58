# Save as .github/workflows/agent.yml, next to agent-schedule.yml. Adds an App, a Project, a reviewer, Slack, a toolchain and a database.
name: Agent

on: # zizmor: ignore[dangerous-triggers] No event's code is run: an event only wakes the agent.
  issues:
    types: [labeled, unlabeled, edited, closed]
  pull_request:
    types: [labeled, unlabeled, edited, closed]
  issue_comment:
    types: [created, edited]
  pull_request_review:
    types: [submitted]
  pull_request_review_comment:
    types: [created]
  workflow_run:
    workflows: [CI] # The names of the workflows that check a pull request.
    types: [completed]
  workflow_dispatch:

permissions: {}

jobs:
  agent: # zizmor: ignore[secrets-outside-env] An environment would list every run as a deployment.
    name: Agent
    # Unrelated events and the agent's own start no runner, and never displace a waiting run. Neither do
    # the events of a fork's pull request or of Dependabot, whose runs would have no secrets.
    if: >-
      !startsWith(github.event.comment.body, '<!-- agent-action:') &&
      !(contains(github.event.comment.body, '<!-- agent-action:') && endsWith(github.event.comment.body, '-->')) &&
      !(github.event.review.state == 'commented' && !github.event.review.body) &&
      !(github.event.pull_request && (github.event.pull_request.head.repo.full_name != github.repository ||
        github.event.sender.login == 'dependabot[bot]' ||
        (github.event_name == 'pull_request' && github.event.action == 'edited' && !github.event.changes.base))) && (
        github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' ||
        (github.event.action == 'labeled' && github.event.label.name == 'agent-ready') ||
        (github.event.action == 'unlabeled' && github.event.label.name == 'agent-paused') ||
        (github.event.action == 'created' && contains(github.event.comment.body, '/agent')) ||
        (contains(join(github.event.issue.labels.*.name), 'agent:') &&
          (!github.event.label || github.event.label.name == 'agent-ready')) ||
        (startsWith(github.event.pull_request.head.ref, 'agent/issue-') && !github.event.label) ||
        (contains(join(github.event.pull_request.labels.*.name), 'agent:') &&
          (!github.event.label || github.event.label.name == 'agent-ready')) ||
        (github.event.workflow_run.head_repository.full_name == github.repository && (
          startsWith(github.event.workflow_run.head_branch, 'agent/issue-') ||
          contains(github.event.workflow_run.head_commit.message, 'Agent-Iteration: ') ||
          startsWith(github.event.workflow_run.head_commit.message, 'Merge branch ''base'' at ')))
      )
    concurrency: agent-action
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    # Only scheduled and dispatched runs may save caches. To let the other triggers save the package cache too, add:
    # cache-mode: write
    permissions:
      contents: write # branches and the state branch
      issues: write # labels and comments
      pull-requests: write # the pull request
      actions: write # starting the next run and the reviewer, reading failed logs
      checks: read # CI results
      statuses: read # CI results
    steps:
      - id: next
        uses: org/agent-action@v1 # zizmor: ignore[unpinned-uses]
        with:
          dry-run: true
          app-id: ${{ vars.AGENT_APP_ID }}
          app-private-key: ${{ secrets.AGENT_APP_PRIVATE_KEY }}
          project: ${{ vars.AGENT_PROJECT_URL }}
          reviewers: reviewer.yml

      # The agent needs no checkout. This one is for setup-node, and names the default branch because on
      # review events a bare checkout would be the agent's own branch.
      - if: steps.next.outputs.step != 'rest'
        uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          ref: ${{ github.event.repository.default_branch || github.ref }}
          persist-credentials: false
      - if: steps.next.outputs.step != 'rest'
        uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with:
          node-version-file: package.json
          package-manager-cache: false
      - if: steps.next.outputs.step != 'rest'
        name: Start the database that the tests need
        run: |
          sudo systemctl start postgresql
          sudo -u postgres psql -c "create user app createdb password 'app'" -c 'create database app owner app'

      - if: steps.next.outputs.step != 'rest'
        uses: org/agent-action@v1 # zizmor: ignore[unpinned-uses]
        env:
          DATABASE_URL: postgres://app:app@localhost:5432/app
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          gemini-api-key: ${{ secrets.GEMINI_API_KEY }}
          app-id: ${{ vars.AGENT_APP_ID }}
          app-private-key: ${{ secrets.AGENT_APP_PRIVATE_KEY }}
          project: ${{ vars.AGENT_PROJECT_URL }}
          reviewers: reviewer.yml
          slack-webhook-url: ${{ secrets.SLACK_WEBHOOK_URL }}
          settings: |
            fallback_models: [gemini:gemini-pro-latest]
            sandbox:
              ports: [5432]
              env: [DATABASE_URL]
              install_env: [NPM_TOKEN]
