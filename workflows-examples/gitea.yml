# Save as agent.yml beside your other workflows on Gitea or Forgejo, or in .gitea/workflows/ if you have none.
name: Agent

on:
  issues:
    types: [labeled, unlabeled, edited, closed]
  # No event's code is run: an event only wakes the agent.
  pull_request_target:
    types: [labeled, unlabeled, edited, closed]
  issue_comment:
    types: [created, edited]
  # With `types: [submitted]`, Gitea drops the reviews that only comment.
  pull_request_review:
  workflow_run:
    workflows: [CI] # The names of the workflows that check a pull request.
    types: [completed]
  schedule:
    - cron: "23 * * * *"
  workflow_dispatch:

jobs:
  agent:
    # By this name, the agent tells its own commit statuses from those of your CI.
    name: agent-action
    # Skips unrelated events, forks, and the agent's own comments and edits.
    if: >-
      !startsWith(github.event.comment.body, '<!-- agent-action:') &&
      !(contains(github.event.comment.body, '<!-- agent-action:') && endsWith(github.event.comment.body, '-->')) &&
      !contains(toJSON(github.event.changes.added_labels), '"agent:') &&
      !contains(toJSON(github.event.changes.removed_labels), '"agent:') &&
      !(github.event.pull_request && github.event.pull_request.head.repo_id != github.event.pull_request.base.repo_id) &&
      !(github.event_name == 'pull_request_target' && github.event.action == 'edited' && !github.event.changes.ref) && (
        github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' ||
        github.event_name == 'workflow_run' || contains(github.event.comment.body, '/agent') ||
        contains(toJSON(github.event.issue.labels), '"agent') ||
        contains(toJSON(github.event.pull_request.labels), '"agent')
      )
    # Gitea 1.25 ignores `concurrency`. Give this label to exactly one runner, with capacity 1.
    runs-on: agent-action
    timeout-minutes: 60
    steps:
      - uses: https://github.com/org/agent-action@v1
        with:
          github-token: ${{ secrets.AGENT_TOKEN }}
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
