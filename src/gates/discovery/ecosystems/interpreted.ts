import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { GATE_NAMES } from '../../../domain/config.js';
import { parseJson } from '../../../domain/json.js';
import {
  containsWords,
  type Ecosystem,
  extractRegistryHosts,
  type GateCommands,
  LANGUAGE_DEFAULT,
  type ProjectFiles,
  toGateCommands,
} from '../project.js';
import { expandScriptCalls, listCandidateScripts } from '../script-selection.js';

/** Maps a task's name to its shell commands. */
export type ScriptTable = Record<string, string[]>;

const tableSchema = z.record(z.string(), z.unknown()).catch({});
const stringListSchema = z.union([z.string().transform((text) => [text]), z.array(z.string())]).catch([]);
/** A string literal, which is kept, or a comment or trailing comma. */
const JSONC_TOKEN = /("(?:[^"\\]|\\.)*")|\/\/.*|\/\*[\s\S]*?\*\/|,(?=\s*[}\]])/g;

const getTable = (value: unknown, ...keys: string[]): Record<string, unknown> =>
  keys.reduce((table, key) => tableSchema.parse(table[key]), tableSchema.parse(value));

function mapTasks(tasks: Record<string, unknown>, listCommands: (task: unknown) => string[]): ScriptTable {
  return Object.fromEntries(Object.entries(tasks).map(([name, task]) => [name, listCommands(task)]));
}

export function parseComposerScripts(text: string): ScriptTable {
  return mapTasks(getTable(JSON.parse(text), 'scripts'), (script) =>
    stringListSchema
      .parse(script)
      .filter((line) => !/^[\w\\]+::\w+$|^@putenv /.test(line))
      .map((line) => line.replace(/^@(?=php |composer )/, '').replace(/^@/, 'composer run-script ')),
  );
}

export function parseDenoTasks(text: string): ScriptTable {
  const withoutComments = text.replace(JSONC_TOKEN, '$1').replace(JSONC_TOKEN, '$1');
  return mapTasks(getTable(parseJson(withoutComments), 'tasks'), (task) => [
    ...stringListSchema.parse(getTable(task).dependencies).map((name) => `deno task ${name}`),
    ...stringListSchema.parse(getTable(task).command ?? task),
  ]);
}

/** Reads pixi.toml or pyproject.toml. Includes the tasks of features and of Linux targets. */
export function parsePixiTasks(text: string): ScriptTable {
  const document = parseToml(text);
  const manifest = { ...document, ...getTable(document, 'tool', 'pixi') };
  const sections = [
    ...Object.values(getTable(manifest, 'feature')),
    getTable(manifest, 'target', 'linux-64'),
    manifest,
  ];
  return mapTasks(Object.assign({}, ...sections.map((section) => getTable(section, 'tasks'))), (task) => [
    ...stringListSchema.parse(getTable(task)['depends-on']).map((name) => `pixi run ${name}`),
    ...[stringListSchema.parse(getTable(task).cmd ?? task).join(' ')].filter(Boolean),
  ]);
}

function selectTaskCommands(
  project: ProjectFiles,
  file: string,
  runner: string,
  tasks: ScriptTable = {},
): GateCommands {
  const getBody = (name: string): string => tasks[name]?.join('\n') ?? '';
  const names = Object.keys(tasks);
  const expandTask = (name: string): string =>
    expandScriptCalls(name, getBody, (caller) =>
      names.filter((callee) => containsWords(getBody(caller), `${runner} ${callee}`)),
    );
  const commands: GateCommands = {};
  for (const gate of GATE_NAMES) {
    const candidates = listCandidateScripts(gate, names, expandTask);
    const name = candidates.find((task) => containsWords(project.ciWorkflowText, `${runner} ${task}`)) ?? candidates[0];
    if (name) commands[gate] = { command: `${runner} ${name}`, source: `${file} task "${name}"` };
  }
  return commands;
}

export function detectRubyEcosystem(project: ProjectFiles): Ecosystem | null {
  const hasGemfile = project.hasFile('Gemfile');
  if (!hasGemfile && !project.findFile(/^(?:Rakefile|[^/]+\.gemspec|test\/.*(?:_test|test_[^/]*)\.rb)$/)) return null;
  const manifests = ['Gemfile', project.findFile(/^[^/]+\.gemspec$/) ?? 'Gemfile.lock']
    .map(project.readText)
    .join('\n');
  const prefix = hasGemfile ? 'bundle exec ' : '';
  const hasTests = project.findFile(/^test\/.*\.rb$/);
  const definesTestTask = /TestTask|task\W+test\b/.test(project.readText('Rakefile'));
  const loadAllTests = `ruby -Ilib -Itest -e 'Dir["test/**/{test_*,*_test}.rb"].each { |path| require "./#{path}" }'`;
  const tests = [
    project.findFile(/^spec\/.*_spec\.rb$/) && (!definesTestTask || /rspec/.test(manifests)) && `${prefix}rspec`,
    hasTests && project.hasFile('bin/rails') && 'bin/rails test',
    definesTestTask && `${prefix}rake test`,
    hasTests && `${prefix}${loadAllTests}`,
  ];
  const linters = [
    /["']standard["']/.test(manifests) && 'standardrb',
    /["']rubocop/.test(manifests) && project.hasFile('.rubocop.yml') && 'rubocop',
  ];
  const linter = linters.find(Boolean);
  return {
    language: 'ruby',
    packageManager: 'bundler',
    programs: hasGemfile ? ['ruby', 'bundle'] : ['ruby'],
    hosts: ['rubygems.org', 'index.rubygems.org', ...extractRegistryHosts(project.readText('Gemfile'), /^\s*source\b/)],
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      install: hasGemfile && 'bundle install',
      lint: linter && `${prefix}${linter}`,
      test: tests.find(Boolean),
    }),
  };
}

export function detectPhpEcosystem(project: ProjectFiles): Ecosystem | null {
  const hasManifest = project.hasFile('composer.json');
  const configuresPhpunit = !!project.findFile(/^phpunit(?:\.dist)?\.xml(?:\.dist)?$/);
  if (!hasManifest && !configuresPhpunit) return null;
  const manifest = project.readText('composer.json');
  const hasPackage = (name: string): boolean => manifest.includes(`${name}":`);
  const phpunit = hasPackage('/phpunit') ? 'vendor/bin/phpunit' : 'phpunit';
  const tests = [
    hasPackage('pestphp/pest') && 'vendor/bin/pest',
    hasPackage('/phpunit-bridge') && !hasPackage('/phpunit') && 'vendor/bin/simple-phpunit',
    configuresPhpunit && phpunit,
    project.findFile(/^tests\/.*Test\.php$/) && `${phpunit} tests`,
  ];
  const scripts = project.parseFile('composer.json', parseComposerScripts);
  return {
    language: 'php',
    packageManager: 'composer',
    programs: hasManifest ? ['php', 'composer'] : ['php'],
    // Packagist serves only metadata. The archives come from GitHub.
    hosts: ['repo.packagist.org', 'packagist.org', 'api.github.com', 'codeload.github.com'],
    scripts: selectTaskCommands(project, 'composer.json', 'composer run-script', scripts),
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      install: hasManifest && 'composer install --no-interaction --no-progress',
      lint: hasPackage('/php_codesniffer') && !!project.findFile(/^\.?phpcs\.xml/) && 'vendor/bin/phpcs',
      typecheck:
        /stan":/.test(manifest) && !!project.findFile(/^phpstan\..*neon/) && 'vendor/bin/phpstan analyse --no-progress',
      test: tests.find(Boolean),
    }),
  };
}

export function detectElixirEcosystem(project: ProjectFiles): Ecosystem | null {
  if (!project.hasFile('mix.exs')) return null;
  const manifest = project.readText('mix.exs');
  const hasDependencies = project.hasFile('mix.lock') || /\{:\w+, *(?:"|git)/.test(manifest);
  return {
    language: 'elixir',
    packageManager: 'mix',
    programs: ['mix'],
    hosts: ['repo.hex.pm', 'builds.hex.pm', 'hex.pm'],
    scripts: {},
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      install:
        hasDependencies && 'mix local.hex --force --if-missing && mix local.rebar --force --if-missing && mix deps.get',
      lint: manifest.includes('{:credo,') && 'mix credo',
      test: 'mix test',
    }),
  };
}

export function detectDenoEcosystem(project: ProjectFiles): Ecosystem | null {
  const file = ['deno.json', 'deno.jsonc'].find(project.hasFile);
  // A Node package often has a deno.json only to publish to JSR.
  if (!file || /"test[\w:-]*" *: *"(?!deno )/.test(project.readText('package.json'))) return null;
  return {
    language: 'typescript',
    packageManager: 'deno',
    programs: ['deno'],
    hosts: ['jsr.io', 'npm.jsr.io', 'registry.npmjs.org', 'deno.land', 'esm.sh'],
    scripts: selectTaskCommands(project, file, 'deno task', project.parseFile(file, parseDenoTasks)),
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      install: /"(?:npm|jsr):/.test(project.readText(file)) && 'deno install',
      lint: 'deno lint',
      test: 'deno test --allow-all',
    }),
  };
}

export function detectPixiEcosystem(project: ProjectFiles): Ecosystem | null {
  const isInPyproject = /^\[tool\.pixi\b/m.test(project.readText('pyproject.toml'));
  const file = project.hasFile('pixi.toml') ? 'pixi.toml' : isInPyproject && 'pyproject.toml';
  if (!file) return null;
  const manifest = project.readText(file);
  const environments = manifest.split(/^\[(?:tool\.pixi\.)?environments\]/m)[1]?.split(/^\[/m)[0] ?? '';
  const environment = /^(tests?|dev) *=/m.exec(environments)?.[1];
  const environmentFlag = environment ? ` -e ${environment}` : '';
  return {
    // pixi manages any language. The project's other manifests determine which.
    language: '',
    packageManager: 'pixi',
    programs: ['pixi'],
    hosts: ['conda.anaconda.org', 'prefix.dev', 'conda-mapping.prefix.dev', 'pypi.org', 'files.pythonhosted.org'],
    scripts: selectTaskCommands(project, file, 'pixi run', project.parseFile(file, parsePixiTasks)),
    defaults: toGateCommands(LANGUAGE_DEFAULT, {
      install: `pixi install${project.hasFile('pixi.lock') ? ' --frozen' : ''}${environmentFlag}`,
      test: containsWords(manifest, 'pytest') && `pixi run${environmentFlag} pytest`,
    }),
  };
}
