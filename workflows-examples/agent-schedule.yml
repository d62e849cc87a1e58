# Save as .github/workflows/agent-schedule.yml.
# Starts the agent for retries, missed events and review deadlines. This is a separate file because GitHub disables a
# public repository's scheduled workflow after 60 days without activity, with all of its triggers.
name: Agent schedule

on:
  schedule:
    - cron: "23 */2 * * *"

permissions: {}

jobs:
  dispatch:
    name: Start the agent
    runs-on: ubuntu-slim
    timeout-minutes: 5
    permissions:
      actions: write # starting the agent's workflow
    steps:
      - env:
          AGENT_WORKFLOW: agent.yml
          TOKEN: ${{ github.token }}
        run: |
          jq --null-input --arg ref "$GITHUB_REF" '{ref: $ref}' |
            curl --silent --show-error --fail-with-body --retry 3 --header "Authorization: Bearer $TOKEN" --json @- \
              "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/workflows/$AGENT_WORKFLOW/dispatches"
