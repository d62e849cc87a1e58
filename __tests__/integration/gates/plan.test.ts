import { describe, expect, test } from '@jest/globals';
import { isReadByCode } from '../../../src/gates/discovery/selection/documents.js';
import { createGitClient } from '../../../src/git/client.js';
import { createGatesFixture, findGateResult } from '../../support/gates-fixture.js';
import { createManifest, createWorkflow } from '../../support/plan-fixture.js';
import { createRepo } from '../../support/scratch.js';

const SUM_TEST = "require('node:test')('sum', () => require('node:assert').equal(require('./sum.js'), 3));";
const createProject = (directory) => ({
  [`${directory}package.json`]: '{}',
  [`${directory}sum.js`]: 'module.exports = 3;',
  [`${directory}sum.test.js`]: SUM_TEST,
});
const listFailedGates = ({ gates }) =>
  gates.filter(({ status }) => status === 'failed').map(({ id, name }) => id ?? name);

test('a check that only CI runs fails the change, with its directory and variables', async () => {
  const step = { run: 'sh check.sh', 'working-directory': 'tools', env: { WORD: 'TODO' } };
  const files = {
    ...createProject(''),
    'tools/check.sh': '! grep -e "$WORD" ../sum.js',
    ...createWorkflow({ ci: [step] }),
  };
  const { evaluate } = await createGatesFixture(files);
  expect(listFailedGates(await evaluate({ 'sum.js': 'module.exports = 3; // TODO' }))).toEqual([
    'check:tools/check.sh',
  ]);
  const documentOnly = await evaluate({ 'sum.js': files['sum.js'], 'README.md': 'Sums.' });
  expect(documentOnly).toMatchObject({ passed: true, unverified: [] });
  expect(findGateResult(documentOnly, 'test').status).toBe('skipped');
});

test('a broken project outside project_root fails, and an uncovered file is named', async () => {
  const { evaluate } = await createGatesFixture(
    { ...createProject('web/'), ...createProject('api/') },
    { config: { project_root: 'web' } },
  );
  expect(listFailedGates(await evaluate({ 'api/sum.js': 'module.exports = 4;' }))).toEqual(['test:api']);
  const { unverified } = await evaluate({ 'api/sum.js': 'module.exports = 1 + 2;', 'tools/report.py': 'print(1)' });
  expect(unverified).toEqual([expect.stringContaining('tools/report.py')]);
});

test('a nested workspace is installed on demand, and only a changed member and its dependent are tested', async () => {
  const createMember = (name, dependencies) => ({
    ...createProject(`ui/packages/${name}/`),
    [`ui/packages/${name}/package.json`]: createManifest(
      { test: 'node --test' },
      { name, version: '1.0.0', main: 'sum.js', dependencies },
    ),
  });
  const { evaluate, getStatus } = await createGatesFixture({
    'ui/package.json': createManifest({}, { workspaces: ['packages/*'] }),
    'ui/.npmrc': 'offline=true',
    ...createMember('a'),
    ...createMember('b', { a: '1.0.0' }),
    ...createMember('c'),
    'ui/packages/b/sum.js': "module.exports = require('a');",
    'ui/packages/c/sum.js': 'module.exports = 0;',
    'package.json': createManifest({ test: 'node --test sum.test.js' }),
  });
  const evaluation = await evaluate({ 'ui/packages/a/sum.js': 'module.exports = 1 + 2;' });
  expect(evaluation).toMatchObject({ passed: true, unverified: [], tests: { counts: { passed: 2 } } });
  expect(getStatus()).toBe('M ui/packages/a/sum.js');
});

test.each([
  [false, { 'a.js': '// See docs/guide.md.', 'pyproject.toml': 'readme = "README.md"' }],
  [true, { 'src/lib.rs': '#![doc = include_str!("../README.md")]' }],
  [true, { 'test/a.js': "files.filter((name) => name.endsWith('.md'))" }],
  [true, { 'test/a.py': 'os.listdir(ROOT / "docs")' }],
  [true, { 'pytest.ini': 'addopts = --doctest-glob=*.md' }],
])('isReadByCode is %s for %j', async (expected, files) => {
  const git = createGitClient(createRepo({ ...files, 'README.md': 'See docs/guide.md' }));
  expect(await isReadByCode(git, 'HEAD', ['README.md', 'docs/guide.md'])).toBe(expected);
});

describe('proposals', () => {
  const FILES = {
    'README.md': 'Run tests/all.cjs.',
    'sum.js': 'module.exports = 3;',
    'tests/all.cjs': SUM_TEST.replace('./', '../'),
  };
  const COMMAND = 'node --test tests/all.cjs';

  function createModel() {
    const prompts = [];
    let storedText = null;
    const answer = [{ test: 'true' }, { test: 'no-such-runner' }, { setup: null, test: COMMAND }];
    return {
      prompts,
      queryModel: async (_, prompt) => prompts.push(prompt) && JSON.stringify(answer),
      proposalStore: {
        read: async () => storedText,
        async write(text) {
          storedText = text;
        },
      },
    };
  }

  test('the first command that runs on the base commit is stored until its files change', async () => {
    const model = createModel();
    const evaluate = async (files, change) => (await createGatesFixture(files, model)).evaluate(change);
    const broken = await evaluate(FILES, { 'sum.js': 'module.exports = 4;', 'README.md': 'Run nothing.' });
    expect(findGateResult(broken, 'test')).toMatchObject({ command: COMMAND, status: 'failed' });
    expect(model.prompts).toEqual([expect.stringContaining('Run tests/all.cjs.')]);
    const change = { 'sum.js': 'module.exports = 1 + 2;' };
    expect(await evaluate({ ...FILES, 'other.js': '' }, change)).toMatchObject({ passed: true, unverified: [] });
    expect(model.prompts).toHaveLength(1);
    await evaluate({ ...FILES, 'package.json': createManifest({ test: 'no-such-runner' }) }, change);
    expect(model.prompts).toHaveLength(2);
  });

  test('a working test script needs no model call', async () => {
    const model = createModel();
    const { evaluate } = await createGatesFixture(
      { ...FILES, 'package.json': createManifest({ test: COMMAND }) },
      model,
    );
    expect((await evaluate({ 'sum.js': 'module.exports = 1 + 2;' })).passed).toBe(true);
    expect(model.prompts).toEqual([]);
  });
});
