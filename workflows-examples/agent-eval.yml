# Save as .github/workflows/agent-eval.yml. It replays 12 merged fixes in four jobs, for at most $10 each.
name: Agent eval

on:
  workflow_dispatch:
    inputs:
      model:
        description: PROVIDER:ID. By default, the model in the settings.

permissions: {}

concurrency: agent-eval

jobs:
  eval: # zizmor: ignore[secrets-outside-env] An environment would list every run as a deployment.
    name: Eval
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    permissions:
      contents: read # the history
      issues: read # the issue that a commit closes
      pull-requests: read # read with the issue
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: org/agent-action@v1 # zizmor: ignore[unpinned-uses]
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }}
          mode: eval
          model: ${{ inputs.model }}
          eval-args: --last 12 --shard ${{ matrix.shard }}/4 --budget 10
