name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions: {}

concurrency: release

jobs:
  release:
    name: Release
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write # the release and the major version's tag
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with:
          node-version: 20
          package-manager-cache: false
      - run: npm ci --ignore-scripts
      - name: Check the version and the bundle, and pack the CLI
        run: .ci/pack "$GITHUB_REF_NAME" "$RUNNER_TEMP/release"
      - name: Publish the release, and move the major version's tag
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # A rerun finds the release that the first attempt created.
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" "$RUNNER_TEMP"/release/*.tgz --verify-tag --notes-file "$RUNNER_TEMP/release/notes.md"
          gh auth setup-git
          git push --force origin "HEAD:refs/tags/${GITHUB_REF_NAME%%.*}"
