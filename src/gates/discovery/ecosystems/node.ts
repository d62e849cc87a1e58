import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { GATE_NAMES, type GateName } from '../../../domain/config.js';
import { parseJson } from '../../../domain/json.js';
import { splitShellCommands } from '../../../process/shell-syntax.js';
import {
  containsWords,
  type Ecosystem,
  extractRegistryHosts,
  type GateCommands,
  isJavaScriptTestFile,
  LANGUAGE_DEFAULT,
  listMemberDirectories,
  type ProjectFiles,
  toGateCommands,
} from '../project.js';
import { ignoreInvalidFile } from '../repository.js';
import { expandScriptCalls, listCandidateScripts } from '../script-selection.js';

const tableSchema = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({
  name: z.string().catch(''),
  peerDependencies: tableSchema,
  scripts: tableSchema,
  dependencies: tableSchema,
  devDependencies: tableSchema,
  optionalDependencies: tableSchema,
  packageManager: z.string().catch(''),
  workspaces: z.unknown().optional(),
  eslintConfig: z.unknown().optional(),
});
type Manifest = z.output<typeof manifestSchema>;
const workspacePatternsSchema = z
  .union([z.array(z.string()), z.object({ packages: z.array(z.string()) }).transform(({ packages }) => packages)])
  .catch([]);

const LOCK_FILES = {
  pnpm: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'],
  bun: ['bun.lock', 'bun.lockb'],
  yarn: ['yarn.lock'],
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
};
type NodePackageManager = keyof typeof LOCK_FILES;
const MANAGERS = Object.keys(LOCK_FILES) as NodePackageManager[];
const EXEC_COMMANDS = { npm: 'npx', pnpm: 'pnpm exec', yarn: 'yarn', bun: 'bunx' };

const TEST_SUITE_SCRIPT = /^test[:-](?!.*(?:lint|type|ts|format|build|e2e|install))/;
const SCRIPT_RUNNER = /\b(?:npm|pnpm|yarn|bun|nr|run-[sp]|npm-run-all2?|concurrently|node --run)\b(.*)/;
const TYPESCRIPT_SOURCE = /^(?!(?:.*\/)?(?:tests?|examples?|docs)\/).*(?<!\.d|\.test-d)\.[cm]?tsx?$/;

export const parseManifest = (text: string): Manifest => manifestSchema.parse(JSON.parse(text));

/** The directories of the npm, Yarn, Bun, Lerna or pnpm workspace whose root is `project`. */
export function listNodeMembers(project: ProjectFiles): string[] {
  const declarations = [
    project.parseFile('package.json', parseManifest)?.workspaces,
    project.parseFile('pnpm-workspace.yaml', parseYaml),
    parseJson(project.readText('lerna.json')),
  ];
  const patterns = declarations.flatMap((declaration) => workspacePatternsSchema.parse(declaration));
  return listMemberDirectories(project, 'package.json', patterns);
}

export function detectNodeEcosystem(project: ProjectFiles): Ecosystem | null {
  const readManifest = (dir: string): Manifest | undefined => project.parseFile(`${dir}/package.json`, parseManifest);
  const manifest = readManifest('.');
  if (!manifest) return null;

  const isWorkspace = (dir: string): boolean =>
    !!readManifest(dir)?.workspaces || project.hasFile(`${dir}/pnpm-workspace.yaml`);
  const listLockFileManagers = (dir: string): NodePackageManager[] =>
    MANAGERS.filter((manager) => LOCK_FILES[manager].some((lock) => project.hasFile(`${dir}/${lock}`)));
  const installRoot =
    listLockFileManagers('.').length > 0 ? '.' : (project.ancestorDirectories.find(isWorkspace) ?? '.');
  const rootManifest = readManifest(installRoot) ?? manifest;
  const lockFileManagers = listLockFileManagers(installRoot);
  const manager =
    MANAGERS.find((name) => rootManifest.packageManager.startsWith(`${name}@`)) ??
    lockFileManagers.find((name) => containsWords(project.ciWorkflowText, name)) ??
    lockFileManagers[0] ??
    'npm';
  const isBerry = project.hasFile(`${installRoot}/.yarnrc.yml`) || /^yarn@(?!1\.)/.test(rootManifest.packageManager);

  const packages = [manifest, rootManifest].flatMap((packageManifest) =>
    Object.keys({
      ...packageManifest.dependencies,
      ...packageManifest.devDependencies,
      ...packageManifest.optionalDependencies,
    }),
  );
  const usesLegacyPeerDeps =
    manager === 'npm' && /\bnpm (?:ci|i|install) --legacy-peer-deps$/m.test(project.ciWorkflowText);
  const install =
    buildInstallCommand(manager, isBerry, hasLockFile(project, installRoot, manager)) +
    (usesLegacyPeerDeps ? ' --legacy-peer-deps' : '');
  const needsInstall = packages.length > 0 || isWorkspace(installRoot);
  const { commands, covered } = selectScriptCommands(project, manifest, manager);
  const members = isWorkspace('.') ? buildWorkspaceCommands(project, readManifest, manager, isBerry) : {};
  const settings = ['.npmrc', '.yarnrc', '.yarnrc.yml']
    .map((name) => project.readText(`${installRoot}/${name}`))
    .join('\n');
  return {
    language: project.findFile(TYPESCRIPT_SOURCE) || project.hasFile('tsconfig.json') ? 'typescript' : 'javascript',
    packageManager: manager,
    programs: manager === 'npm' ? ['node'] : ['node', manager],
    hosts: [
      'registry.npmjs.org',
      ...(manager === 'yarn' ? ['registry.yarnpkg.com', 'repo.yarnpkg.com'] : []),
      ...extractRegistryHosts(settings, /registry/i),
    ],
    scripts: { ...members, ...commands },
    defaults: {
      ...toGateCommands('package.json', {
        install: needsInstall && (installRoot === '.' ? install : `cd ${installRoot} && ${install}`),
      }),
      ...buildDefaultCommands(project, manifest, manager, (name) => packages.includes(name), covered),
    },
  };
}

function hasLockFile(project: ProjectFiles, dir: string, manager: NodePackageManager): boolean {
  return LOCK_FILES[manager].some((lock) => lock !== 'pnpm-workspace.yaml' && project.hasFile(`${dir}/${lock}`));
}

function buildInstallCommand(manager: NodePackageManager, isBerry: boolean, isLocked: boolean): string {
  if (!isLocked) return `${manager} install`;
  if (manager === 'npm') return 'npm ci';
  return `${manager} install ${manager === 'yarn' && isBerry ? '--immutable' : '--frozen-lockfile'}`;
}

/** The body of the script `name`, its pre and post hooks, and all scripts that it calls. */
function expandScript({ scripts }: Manifest, name: string): string {
  const names = Object.keys(scripts);
  const getBody = (script: string): string => String(scripts[script] ?? '');
  return expandScriptCalls(name, getBody, (script) => {
    const words = splitShellCommands(getBody(script), ['&&', '||', ';', '\n']).flatMap(
      (step) => SCRIPT_RUNNER.exec(step)?.[1]?.split(/[\s"';]+/) ?? [],
    );
    const isCalled = (scriptName: string): boolean =>
      words.some((word) => {
        // Script runners accept the patterns `lint:*`, `npm:lint:*` and `/^lint:.*/`.
        const target = word.replace(/^(?:npm|pnpm|yarn|bun):|^\/\^?/, '');
        const wildcard = target.search(/\.?\*|\.\+|\/$/);
        return wildcard > 0 ? scriptName.startsWith(target.slice(0, wildcard)) : scriptName === target;
      });
    return names.filter(
      (scriptName) => scriptName === `pre${script}` || scriptName === `post${script}` || isCalled(scriptName),
    );
  });
}

function listGateScripts(gate: GateName, manifest: Manifest): string[] {
  return listCandidateScripts(gate, Object.keys(manifest.scripts), (name) => expandScript(manifest, name));
}

/** `covered` is the text of the selected lint and test scripts, so that no default runs one of their tools again. */
function selectScriptCommands(
  project: ProjectFiles,
  manifest: Manifest,
  manager: NodePackageManager,
): { commands: GateCommands; covered: string } {
  const commands: GateCommands = {};
  let covered = '';
  for (const gate of new Set(['test', ...GATE_NAMES] as const)) {
    // A script named after its tool is not a separate gate if the lint or test script already runs it.
    const isCovered = (name: string): boolean =>
      /eslint|^tsc$/.test(name) && covered.includes(expandScript(manifest, name));
    const names = listGateScripts(gate, manifest).filter((name) => !isCovered(name));
    const isRunByCi = (name: string): boolean =>
      [manager, 'run', 'nr'].some((runner) => containsWords(project.ciWorkflowText, `${runner} ${name}`));
    const preferredName = names.find(isRunByCi) ?? names[0];
    // If CI runs several suites separately, prefer `test`, which runs all of them.
    const isOtherSuite = (scriptName: string): boolean =>
      scriptName !== preferredName && TEST_SUITE_SCRIPT.test(scriptName) && isRunByCi(scriptName);
    const name = names.includes('test') && Object.keys(manifest.scripts).some(isOtherSuite) ? 'test' : preferredName;
    if (!name) continue;
    // `bun test` and `yarn check` are built-in commands, so scripts are invoked with `run`.
    const command = name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`;
    commands[gate] = { command, source: `package.json script "${name}"` };
    if (gate === 'lint' || gate === 'test') covered += `${expandScript(manifest, name)}\n`;
  }
  return { commands, covered };
}

/** Commands that run a script in every workspace package, for a root that does not define the script. */
function buildWorkspaceCommands(
  project: ProjectFiles,
  readManifest: (dir: string) => Manifest | undefined,
  manager: NodePackageManager,
  isBerry: boolean,
): GateCommands {
  const members = listNodeMembers(project).flatMap((dir) => ignoreInvalidFile(() => readManifest(dir)) ?? []);
  const buildRecursiveCommand = (gate: GateName): string | undefined => {
    const name = members.flatMap((member) => listGateScripts(gate, member))[0];
    const definingMembers = members.filter((member) => name && name in member.scripts);
    if (!name || !definingMembers.every((member) => listGateScripts(gate, member).includes(name))) return undefined;
    if (manager === 'pnpm') return `pnpm -r run ${name}`;
    if (manager === 'bun') return `bun run --filter '*' ${name}`;
    if (manager === 'yarn' && isBerry) return `yarn workspaces foreach -At run ${name}`;
    // Yarn 1 cannot skip a package that lacks the script; npm can, and supports the same layout.
    if (manager === 'yarn' && definingMembers.length === members.length) return `yarn workspaces run ${name}`;
    return `npm run ${name} --workspaces --if-present`;
  };
  const gates = ['build', 'lint', 'typecheck', 'test'] as const;
  return toGateCommands(
    'workspace scripts',
    Object.fromEntries(gates.map((gate) => [gate, buildRecursiveCommand(gate)])),
  );
}

function buildDefaultCommands(
  project: ProjectFiles,
  manifest: Manifest,
  manager: NodePackageManager,
  hasDependency: (name: string) => boolean,
  covered: string,
): GateCommands {
  const toExecCommand = (command: string): string => `${EXEC_COMMANDS[manager]} ${command}`;
  const hasEslint =
    hasDependency('eslint') && (project.findFile(/^(?:eslint\.config\.|\.eslintrc)/) || manifest.eslintConfig);
  const linter = hasEslint
    ? 'eslint .'
    : hasDependency('@biomejs/biome')
      ? 'biome lint'
      : ['oxlint', 'xo', 'standard'].find(hasDependency);
  const tsconfig = project.readText('tsconfig.json');
  // The root tsconfig.json of a workspace or of project references often contains only shared options.
  const isShared =
    tsconfig.includes('"files": []') ||
    manifest.workspaces ||
    project.readText('pnpm-workspace.yaml').includes('packages:');
  const isTyped = hasDependency('typescript') && tsconfig !== '' && (!isShared || tsconfig.includes('"include"'));
  // A nested package inherits the workspace's test runner, but may have nothing for it to run.
  const canHaveTests = project.directory === '.' || project.files.some(isJavaScriptTestFile);
  const runner = canHaveTests ? ['vitest', 'jest', 'mocha', 'ava'].find(hasDependency) : undefined;
  const usesBuiltInRunner = (path: string): boolean =>
    /['"](?:(?:node|bun):test|(?:node:)?assert)/.test(project.readText(path));
  const builtInTestCommand =
    !runner &&
    project.files.filter(isJavaScriptTestFile).slice(0, 5).some(usesBuiltInRunner) &&
    (manager === 'bun' ? 'bun test' : 'node --test');
  const coverage = [
    hasDependency('vitest') &&
      (hasDependency('@vitest/coverage-v8') || hasDependency('@vitest/coverage-istanbul')) &&
      toExecCommand('vitest run --coverage'),
    hasDependency('jest') && toExecCommand('jest --coverage'),
    hasDependency('c8') && toExecCommand(`c8 --reporter=lcov ${manager} run test`),
    hasDependency('nyc') && toExecCommand(`nyc --reporter=lcov ${manager} run test`),
    builtInTestCommand &&
      /^(?:node --test\s*)?$/.test(String(manifest.scripts.test ?? '')) &&
      getBuiltInCoverageCommand(manager),
  ];
  return toGateCommands(LANGUAGE_DEFAULT, {
    lint: !/\b(?:eslint|biome|oxlint|xo|standard)\b/.test(covered) && linter && toExecCommand(linter),
    typecheck:
      isTyped &&
      !/\b(?:tsc|tsd|dtslint)\b/.test(covered) &&
      toExecCommand(`${hasDependency('vue-tsc') ? 'vue-tsc' : 'tsc'} --noEmit`),
    test: runner ? toExecCommand(runner === 'vitest' ? 'vitest run' : runner) : builtInTestCommand,
    coverage: coverage.find(Boolean),
  });
}

function getBuiltInCoverageCommand(manager: NodePackageManager): string {
  if (manager === 'bun') return 'bun test --coverage --coverage-reporter=lcov';
  const reporters =
    'spec --test-reporter-destination=stdout --test-reporter=lcov --test-reporter-destination=lcov.info';
  return `node --test --experimental-test-coverage --test-reporter=${reporters}`;
}
