// biome-ignore-all lint/suspicious/noTemplateCurlyInString: The fixtures contain workflow expressions.
import { expect, test } from '@jest/globals';
import {
  createManifest,
  createPlan,
  createWorkflow,
  describeGates,
  selectForPaths,
} from '../../support/plan-fixture.js';

const SCRIPTS = { test: 'node --test', check: 'node verify.js', ship: 'node ship.js' };
const FILES = { 'package.json': createManifest(SCRIPTS), 'verify.js': '', 'ship.js': '' };
const TEST = 'test: npm test';
const CHECK = 'check: npm run check';
const SHIP = 'npm run ship';
const IS_MAIN = "github.ref == 'refs/heads/main'";
const createStep = (step) => createWorkflow({ ci: [step] });
const createPipeline = (text) => ({ '.gitlab-ci.yml': text });
const createFilteredWorkflow = (name) => ({
  [`.github/workflows/${name}.yml`]: `on: {pull_request: {paths: [${name}/**]}}\njobs: {ci: {steps: [{run: npm run check}]}}`,
});

test.each(
  [
    ['./gradlew build publishToSonatype'],
    ['./gradlew jib'],
    ['mvn release:perform'],
    ['bundle exec rake release'],
    ['make deploy-test', { Makefile: 'deploy-test:\n\tnode ship.js\n' }],
    ['./deploy_test_env.sh', { 'deploy_test_env.sh': 'node ship.js' }],
    ['./gradlew test $TASK', createStep({ run: './gradlew test $TASK', env: { TASK: 'publish' } })],
    ['npm run build', { 'package.json': createManifest({ ...SCRIPTS, build: 'tsc', postbuild: 'firebase deploy' }) }],
    ['npm run check', { 'package.json': createManifest({ ...SCRIPTS, check: 'tsc --noEmit && gh-pages -d dist' }) }],
  ].map(([command, files = {}]) => [command, files]),
)('the deployment %s is named and is no gate', (command, files) => {
  const plan = createPlan({ ...FILES, ...createStep(command), ...files });
  expect(describeGates(plan.gates)).toEqual([TEST]);
  expect(plan.omittedChecks).toMatchObject([{ command, reason: 'it deploys or publishes' }]);
});

test.each(['jest publish', 'jest && npm publish --dry-run', 'node test/deploy.test.js'])('%s is a test', (script) => {
  const plan = createPlan({ 'package.json': createManifest({ test: script }), 'test/deploy.test.js': '' });
  expect(describeGates(plan.gates)).toEqual([TEST]);
});

test.each([
  ['a formatted secret', createStep({ run: 'npm run check', env: { A: "${{ format('{0}', secrets.A) }}" } })],
  ['the forge token', createStep({ run: SHIP, env: { GITHUB_TOKEN: '${{ secrets.GITHUB_TOKEN }}' } })],
  ['a branch condition with hashFiles', createStep({ run: SHIP, if: `${IS_MAIN} && hashFiles('a') != ''` })],
  ['a job status', createStep({ run: SHIP, if: "job.status == 'failure'" })],
  ['a skipped prerequisite', createWorkflow({ a: { if: IS_MAIN, steps: [] }, b: { needs: 'a', steps: [SHIP] } })],
  [
    'a deployment job as its caller',
    {
      ...createWorkflow({ deploy: { uses: './.github/workflows/a.yml' } }),
      '.github/workflows/a.yml': `on: workflow_call\njobs: {a: {steps: [{run: ${SHIP}}]}}`,
    },
  ],
  [
    'include rules',
    { ...createPipeline('include: [{local: a.yml, rules: [{if: $CI_COMMIT_TAG}]}]'), 'a.yml': `a: {script: ${SHIP}}` },
  ],
  ['only:variables', createPipeline(`a: {script: ${SHIP}, only: {variables: [$DEPLOY]}}`)],
  ['a remote deployment template', createPipeline(`a: {extends: .deploy-production, script: ${SHIP}}`)],
])('a step with %s is no gate', (_, files) => {
  expect(describeGates(createPlan({ ...FILES, ...files }).gates)).toEqual([TEST]);
});

test.each([
  ['a step output', createStep({ run: 'npm run check', if: "contains(steps.filter.outputs.changes, 'b')" })],
  ['a base branch', createStep({ run: 'npm run check', if: "github.base_ref == 'main'" })],
  [
    'a matrix of commands',
    createWorkflow({
      ci: { strategy: { matrix: { run: ['npm run check', 'npm test'] } }, steps: ['${{ matrix.run }}'] },
    }),
  ],
  ['two path filters', { ...createFilteredWorkflow('a'), ...createFilteredWorkflow('b') }],
  ['two changes rules', createPipeline('a: {script: npm run check, rules: [{changes: [a/**]}, {changes: [b/**]}]}')],
  [
    'an excluding rule',
    createPipeline('a: {script: npm run check, rules: [{changes: [a/*], when: never}, {when: always}]}'),
  ],
  ['a task variable', createPipeline('a: {script: npm run $TASK, variables: {TASK: check}}')],
])('a check with %s runs', (_, files) => {
  expect(describeGates(selectForPaths(createPlan({ ...FILES, ...files }), ['b/a.js']).gates)).toEqual([TEST, CHECK]);
});

test('a remote workflow is named', () => {
  const uses = 'team/shared/.github/workflows/lint.yml@v1';
  const plan = createPlan({ ...FILES, ...createWorkflow({ a: { uses } }) });
  expect(plan.omittedChecks).toMatchObject([{ command: uses, isNotable: true }]);
});
