import { expect, test } from '@jest/globals';
import { selectGates } from '../../../src/gates/discovery/selection/select.js';
import { createGitClient } from '../../../src/git/client.js';
import { registerDeployment } from '../../support/cleanup.js';
import { createDeployment } from '../../support/deployment.js';
import { createDefaultModelScript } from '../../support/lifecycle-fixture.js';
import { createManifest, createPlan, describeGates } from '../../support/plan-fixture.js';
import { commitFiles, createRepo, runGit } from '../../support/scratch.js';

const createPackage = (name, scripts = { test: 'jest' }, dependencies = {}) => ({
  [`packages/${name}/package.json`]: createManifest(scripts, { name, dependencies }),
  [`packages/${name}/index.js`]: '',
});
const createRoot = (scripts) => ({ 'package.json': createManifest(scripts, { workspaces: ['packages/*'] }) });
const PROJECTS = { ...createPackage('a'), ...createPackage('b'), ...createPackage('c') };
const WORKSPACE = { ...createRoot({}), ...PROJECTS };
const EDIT = { 'packages/a/index.js': '1;' };
const REMOVAL = { 'packages/a/index.js': null, 'packages/a/package.json': null };
const ALL_MEMBERS = 'npm run test --workspaces --if-present';
const TWO_MEMBERS = 'npm run test --workspace a --workspace b --if-present';
const RELATIVE_IMPORT = { 'packages/b/index.js': "require('../a/index.js');" };
const GO_WORKSPACE = {
  'go.work': 'use ./a\nuse ./b\n',
  'a/go.mod': 'module example.invalid/a\n',
  'b/go.mod': 'module example.invalid/b\n',
  'b/b.go': 'package b\nimport (\n\t"example.invalid/a/sub"\n)\n',
};

test.each([
  ['a relative import', { ...WORKSPACE, ...RELATIVE_IMPORT }, EDIT, [TWO_MEMBERS], null],
  ['a hoisted import', { ...WORKSPACE, 'packages/b/index.js': "import a from 'a/x';" }, EDIT, [TWO_MEMBERS], null],
  ['an alias', { ...WORKSPACE, ...createPackage('b', undefined, { x: 'workspace:a@*' }) }, EDIT, [TWO_MEMBERS], null],
  [
    'an import between projects',
    { ...PROJECTS, ...RELATIVE_IMPORT },
    EDIT,
    ['packages/a$ npm test', 'packages/b$ npm test'],
    null,
  ],
  ['go.work', GO_WORKSPACE, { 'a/sub/a.go': '' }, ['a$ go test ./...', 'b$ go test ./...'], null],
  ['a new member with tests', WORKSPACE, createPackage('d'), [ALL_MEMBERS], null],
  ['a new member without tests', WORKSPACE, createPackage('d', {}), [ALL_MEMBERS], 'packages/d/index.js'],
  ['a new Go module', { 'go.mod': 'module a' }, { 'b/go.mod': 'module b', 'b/b.go': '' }, ['go test ./...'], 'b/b.go'],
  ['a deleted member', WORKSPACE, REMOVAL, [ALL_MEMBERS], null],
  ['a deleted project', { ...PROJECTS, ...RELATIVE_IMPORT }, REMOVAL, ['packages/b$ npm test'], 'packages/a/index.js'],
  [
    'an unselected member',
    { ...PROJECTS, ...createRoot({ test: 'npm test -w b' }) },
    EDIT,
    ['npm test'],
    'packages/a/index.js',
  ],
  ['a selected member', { ...PROJECTS, ...createRoot({ test: 'npm test -w packages/a' }) }, EDIT, ['npm test'], null],
])('selects the tests for %s', async (_, files, change, expectedCommands, uncoveredPath) => {
  const repo = createRepo(files);
  const base = runGit(repo, 'rev-parse', 'HEAD');
  const options = { git: createGitClient(repo), base, discovery: createPlan(files) };
  const { gates, unverified } = await selectGates(options, commitFiles(repo, change, 'Change'));
  expect(describeGates(gates.filter(({ name }) => name === 'test')).sort()).toEqual(
    expectedCommands.map((command) => `test: ${command}`),
  );
  expect(unverified).toEqual(uncoveredPath ? [expect.stringContaining(uncoveredPath)] : []);
});

test('a proposed command is stored on the state branch, and the next task reuses it', async () => {
  const proposal = { test: 'node --test tests/all.cjs' };
  const isProposalRequest = ({ system }) => system.includes('You find the command');
  const { host, model, run, findPullRequest } = registerDeployment(
    await createDeployment({
      files: { 'tests/all.cjs': "require('node:test')('runs', () => {});" },
      config: {},
      script: createDefaultModelScript((request) =>
        isProposalRequest(request) ? { text: JSON.stringify([proposal]) } : undefined,
      ),
    }),
  );
  for (const title of ['Add a greeting', 'Add a farewell']) {
    const issue = host.maintainer.openIssue({ title, body: 'Write it.' });
    host.maintainer.label(issue, 'agent-ready');
    await run();
    expect(findPullRequest(issue).body).toContain(proposal.test);
    host.maintainer.close(findPullRequest(issue));
  }
  expect(model.requests.filter(isProposalRequest)).toHaveLength(1);
});
