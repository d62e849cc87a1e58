# Save as .github/workflows/agent.yml, next to agent-schedule.yml.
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
    permissions:
      contents: write # branches and the state branch
      issues: write # labels and comments
      pull-requests: write # the pull request
      actions: write # starting the next run and the reviewer, reading failed logs
      checks: read # CI results
      statuses: read # CI results
    steps:
      - uses: org/agent-action@v1 # zizmor: ignore[unpinned-uses]
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
