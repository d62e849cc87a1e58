# Save as .github/workflows/agent-report.yml. The report is in each run's summary.
name: Agent report

on:
  schedule:
    - cron: "17 8 * * 1"
  workflow_dispatch:

permissions: {}

concurrency: agent-report

jobs:
  report:
    name: Report
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read # the state branch
      issues: read # the queue
      pull-requests: read # open and abandoned pull requests
      actions: read # CI results
      checks: read # CI results
      statuses: read # CI results
    steps:
      - uses: org/agent-action@v1 # zizmor: ignore[unpinned-uses]
        with:
          mode: report
