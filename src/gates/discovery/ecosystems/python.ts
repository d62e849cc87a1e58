import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import {
  containsWords,
  type Ecosystem,
  extractRegistryHosts,
  isPythonTestFile,
  LANGUAGE_DEFAULT,
  type ProjectFiles,
  REQUIREMENTS_FILE,
  toGateCommands,
} from '../project.js';

import { expandScriptCalls } from '../script-selection.js';

const tableSchema = z.record(z.string(), z.unknown()).catch({});
const pyprojectSchema = z.object({
  'build-system': z.unknown().optional(),
  'dependency-groups': tableSchema,
  project: z.object({ dependencies: z.array(z.string()).catch([]), 'optional-dependencies': tableSchema }).optional(),
  tool: z.record(z.string(), tableSchema).catch({}),
});
type Pyproject = z.output<typeof pyprojectSchema>;
type PythonPackageManager = 'uv' | 'poetry' | 'pip';

const CHECK_GROUP_NAME =
  /^(?:dev|develop|development|tests?|testing|lint|linting|typing|types|type-?check(?:ing)?|mypy)$/;
const CHECK_REQUIREMENTS_NAME = /^(?:|base|dev|develop|development|tests?|testing|lint|typing)$/;
const SETUP_EXTRA = /extras_require[\s\S]{0,2000}?["'\n](dev|tests?|testing)(?:["'] *:| *=)/;
const PIP_TEST_INSTALL = /(?<!uv )\bpip3? install\b.{0,200} (?:pytest|tox)(?:\s|$)/m;
const MYPY_CALL = /(?:^ *|run:? |-m |= )(mypy [\w./-][\w ./=-]{0,500})$/m;

export function detectPythonEcosystem(project: ProjectFiles): Ecosystem | null {
  const manifest =
    project.findFile(/^(?:pyproject\.toml|setup\.py|setup\.cfg|tox\.ini)$/) ?? project.findFile(REQUIREMENTS_FILE);
  if (!manifest && !project.files.some(isPythonTestFile)) return null;

  const pyproject = pyprojectSchema.parse(project.parseFile('pyproject.toml', parseToml) ?? {});
  const manager = detectPackageManager(project, pyproject);
  const requirements = project.files.filter(
    (path) =>
      REQUIREMENTS_FILE.test(path) &&
      CHECK_REQUIREMENTS_NAME.test(path.replace(/requirements|\.txt$|^tests?\/|[/._-]/g, '')),
  );
  const dependencyText = [
    JSON.stringify([pyproject.project?.dependencies, pyproject.tool.poetry, pyproject.tool.uv]),
    ...[pyproject.project?.['optional-dependencies'] ?? {}, pyproject['dependency-groups']].map(serializeCheckGroups),
    ...(manager === 'pip' ? [...requirements, 'setup.py', 'setup.cfg'].map(project.readText) : []),
  ].join('\n');
  const isDeclared = (tool: string): boolean => containsWords(dependencyText, tool);
  const tools = selectTools(project, pyproject, isDeclared, manager);
  const programs = Object.values(tools).flatMap((command) => command?.split(' ', 1) ?? []);
  const undeclaredTools = [...new Set(programs)].filter((tool) => tool !== 'python3' && !isDeclared(tool));

  const prefix = manager === 'pip' ? '' : `${manager} run `;
  const addRunPrefix = (command: string | undefined): string | undefined => {
    const tool = undeclaredTools.find((name) => command?.startsWith(name));
    return command && `${prefix}${manager === 'uv' && tool ? `--with ${tool} ` : ''}${command}`;
  };
  const install =
    manager === 'pip'
      ? buildPipInstallCommand(project, pyproject, requirements, undeclaredTools)
      : buildManagedInstallCommand(project, pyproject, manager);
  const settings = ['pyproject.toml', ...requirements].map(project.readText).join('\n');
  return {
    language: 'python',
    packageManager: manager,
    programs: manager === 'pip' ? ['python3'] : ['python3', manager],
    hosts: [
      'pypi.org',
      'files.pythonhosted.org',
      ...extractRegistryHosts(settings, /index-url|^url *=.*\/(?:simple|whl)\b/),
    ],
    prefix,
    scripts: {},
    defaults: {
      ...toGateCommands(manifest ?? LANGUAGE_DEFAULT, { install }),
      ...toGateCommands(LANGUAGE_DEFAULT, {
        lint: addRunPrefix(tools.lint),
        typecheck: addRunPrefix(tools.typecheck),
        test: addRunPrefix(tools.test),
        coverage: tools.test === 'pytest' && isDeclared('pytest-cov') && addRunPrefix('pytest --cov --cov-report=xml'),
      }),
    },
  };
}

function detectPackageManager(project: ProjectFiles, { tool }: Pyproject): PythonPackageManager {
  // The maintainers may use uv only on their own machines, or for releases.
  const ciUsesPip = PIP_TEST_INSTALL.test(project.ciWorkflowText) && !/\buv run\b|tox-uv/.test(project.ciWorkflowText);
  if (ciUsesPip && project.directory === '.' && !tool.poetry && !tool.uv?.sources && !tool.uv?.workspace) return 'pip';
  if (project.hasFile('uv.lock')) return 'uv';
  if (project.hasFile('poetry.lock') || tool.poetry) return 'poetry';
  const ciUsesUv = project.hasFile('pyproject.toml') && /\buv (?:run|sync)\b/.test(project.ciWorkflowText);
  return tool.uv || ciUsesUv || project.ancestorDirectories.some((directory) => project.hasFile(`${directory}/uv.lock`))
    ? 'uv'
    : 'pip';
}

function selectTools(
  project: ProjectFiles,
  { tool }: Pyproject,
  isDeclared: (tool: string) => boolean,
  manager: PythonPackageManager,
): Record<'lint' | 'typecheck' | 'test', string | undefined> {
  const ini = ['setup.cfg', 'tox.ini', 'mypy.ini', '.mypy.ini'].map(project.readText).join('\n');
  const isConfigured = (name: string): boolean =>
    name in tool ||
    ini.includes(`[${name}]`) ||
    !!project.findFile(new RegExp(`^\\.?${name}(?:config\\.json|\\.toml|\\.ini)?$`));
  // Poetry cannot run a tool that is not a project dependency.
  const isAvailable = (name: string): boolean => isDeclared(name) || (manager !== 'poetry' && isConfigured(name));

  const ruffAutofixes =
    tool.ruff?.fix === true || /^fix *= *true/m.test(project.readText('ruff.toml') + project.readText('.ruff.toml'));
  const automationText = `${project.ciWorkflowText}\n${project.readText('tox.ini')}`;
  // Editors also read type checker settings, so their presence does not show that the code passes.
  const checkers = ['mypy', 'basedpyright', 'pyright', 'ty'].filter(
    (name) =>
      (isDeclared(name) && isConfigured(name)) ||
      (isAvailable(name) && (project.ciWorkflowText === '' || containsWords(automationText, name))),
  );
  const checker = checkers.find(isConfigured) ?? checkers[0];
  const mypyListsFiles =
    tool.mypy?.files || tool.mypy?.packages || /^(?:files|packages) *=/m.test(project.readText('mypy.ini'));
  const mypyTarget = project.findFile(/^src\/.*\.py$/) ? 'src' : '.';
  const mypy =
    MYPY_CALL.exec(automationText)?.[1]?.replace(/ --python-version[= ]\S+/, '') ??
    (mypyListsFiles ? 'mypy' : `mypy ${mypyTarget}`);
  const linters = [
    isAvailable('ruff') && (ruffAutofixes ? 'ruff check --no-fix' : 'ruff check'),
    isAvailable('flake8') && 'flake8 --extend-exclude .venv',
  ];
  return {
    lint: linters.find((command) => command !== false),
    typecheck: checker && ({ mypy, ty: 'ty check' }[checker] ?? checker),
    test: selectTestCommand(project, isDeclared('pytest'), isConfigured('pytest') || ini.includes('[tool:pytest]')),
  };
}

function selectTestCommand(
  project: ProjectFiles,
  declaresPytest: boolean,
  configuresPytest: boolean,
): string | undefined {
  const { ciWorkflowText } = project;
  // A tox.ini that CI does not use is often outdated.
  if (declaresPytest || (containsWords(ciWorkflowText, 'pytest') && !/\btox\b/.test(ciWorkflowText))) return 'pytest';
  // The test dependencies are declared only in tox.ini.
  if (/^\[testenv\]/m.test(project.readText('tox.ini')) && !project.hasFile('tests/runtests.py')) return 'tox -e py';
  if (configuresPytest || project.findFile(/(?:^|\/)conftest\.py$/)) return 'pytest';
  const file = project.files.find(isPythonTestFile);
  if (!file) return undefined;
  if (project.hasFile('tests/runtests.py')) return 'python3 tests/runtests.py';
  if (project.hasFile('manage.py')) return 'python3 manage.py test';
  const samples = project.files
    .filter((path) => isPythonTestFile(path) && /(?:^|\/)test_[^/]*$/.test(path))
    .slice(0, 5)
    .map(project.readText)
    .join('\n');
  if (!samples.includes('TestCase') || /^(?:def test|import pytest)/m.test(samples)) return 'pytest';
  const directory = /^(tests?)\//.exec(file)?.[1];
  return directory && !project.hasFile(`${directory}/__init__.py`)
    ? `python3 -m unittest discover -s ${directory}`
    : 'python3 -m unittest';
}

function listCheckGroups(groups: unknown): string[] {
  return Object.keys(tableSchema.parse(groups)).filter((name) => CHECK_GROUP_NAME.test(name));
}

/** The JSON text of the check-related `groups` and of the groups that they include. */
function serializeCheckGroups(groups: Record<string, unknown>): string {
  const serializeGroup = (name: string): string => JSON.stringify(groups[name]);
  const listIncludedGroups = (name: string): string[] =>
    Object.keys(groups).filter((groupName) =>
      new RegExp(`(?:"include-group":"|[[,])${groupName.replace(/\W/g, '.')}["\\],]`).test(serializeGroup(name)),
    );
  return listCheckGroups(groups)
    .map((name) => expandScriptCalls(name, serializeGroup, listIncludedGroups))
    .join('\n');
}

function buildManagedInstallCommand(
  project: ProjectFiles,
  pyproject: Pyproject,
  manager: PythonPackageManager,
): string {
  const extras = listCheckGroups(pyproject.project?.['optional-dependencies']);
  if (manager === 'poetry') {
    const groups = tableSchema.parse(pyproject.tool.poetry?.group);
    const optionalGroups = listCheckGroups(groups).filter((name) => tableSchema.parse(groups[name]).optional);
    return [
      'poetry install',
      ...optionalGroups.map((name) => `--with ${name}`),
      ...extras.map((name) => `-E ${name}`),
    ].join(' ');
  }
  const groups = listCheckGroups(pyproject['dependency-groups']).filter((name) => name !== 'dev');
  return [
    project.hasFile('uv.lock') ? 'uv sync --locked' : 'uv sync',
    ...(pyproject.tool.uv?.workspace ? ['--all-packages'] : []),
    ...groups.map((name) => `--group ${name}`),
    ...extras.map((name) => `--extra ${name}`),
  ].join(' ');
}

function buildPipInstallCommand(
  project: ProjectFiles,
  pyproject: Pyproject,
  requirements: string[],
  tools: string[],
): string | undefined {
  const setupExtras = SETUP_EXTRA.exec(project.readText('setup.py') + project.readText('setup.cfg'))?.[1];
  const extras = setupExtras ? [setupExtras] : listCheckGroups(pyproject.project?.['optional-dependencies']);
  const groups = listCheckGroups(pyproject['dependency-groups']);
  const files = requirements.filter((path) => /^[ \t]*[^#\s]/m.test(project.readText(path)));
  const isPackage = project.hasFile('setup.py') || !!pyproject['build-system'];
  const requiresSelfInstall =
    !!project.findFile(/^src\/[^/]+\/__init__\.py$/) && !project.readText('pyproject.toml').includes('pythonpath');
  const isInstalled = isPackage || (pyproject.project && (extras.length > 0 || requiresSelfInstall));
  const dependencies = (pyproject.project?.dependencies ?? []).map((spec) => `'${spec.replaceAll("'", '"')}'`);
  const installArguments = [
    ...(isInstalled ? [extras.length > 0 ? `-e '.[${extras.join(',')}]'` : '-e .'] : dependencies),
    ...files.map((path) => `-r ${path}`),
    ...groups.map((name) => `--group ${name}`),
  ];
  if (installArguments.length === 0 && !tools.includes('tox')) return undefined;
  // `--group` requires pip 25.1.
  const upgrade = groups.length > 0 ? " && .venv/bin/pip install 'pip>=25.1'" : '';
  const runners: string[] = tools.filter((tool) => tool === 'pytest' || tool === 'tox');
  // A linter that cannot be installed loses only its own gate.
  const optionalInstalls = tools.flatMap((tool) =>
    runners.includes(tool) ? [] : ` && { .venv/bin/pip install ${tool} || true; }`,
  );
  const install = `.venv/bin/pip install ${[...installArguments, ...runners].join(' ')}`;
  return `python3 -m venv .venv${upgrade} && ${install}${optionalInstalls.join('')}`;
}
