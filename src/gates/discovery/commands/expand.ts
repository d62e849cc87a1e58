import { posix } from 'node:path';
import { maskShellLiterals, splitShellCommands } from '../../../process/shell-syntax.js';
import { parseComposerScripts, parseDenoTasks, parsePixiTasks, type ScriptTable } from '../ecosystems/interpreted.js';
import { parseManifest } from '../ecosystems/node.js';
import { ignoreInvalidFile, type RepositoryFiles } from '../repository.js';
import { parseRecipes, parseTaskfile } from '../task-files.js';

/** A command, with the commands that it runs through the repository's scripts and task files. */
export interface CommandNode {
  command: string;
  directory: string;
  /** The name of the script, target or file that `command` calls. */
  task: string | null;
  children: CommandNode[];
  /** Whether all children always run, and the failure of one fails the command. */
  isStrict: boolean;
  /** Whether the children can run as separate commands, with the same effect. */
  isSeparable: boolean;
  /** Whether it is a prerequisite of its parent's make target. */
  isPrerequisite?: boolean;
}

interface TaskCall {
  task: string;
  directory: string;
  bodies: string[];
  /** The number of leading `bodies` that are prerequisites. */
  prerequisiteCount?: number;
  isStrict?: boolean;
  isSeparable?: boolean;
}

type Resolver = (repository: RepositoryFiles, directory: string, words: string[]) => TaskCall | undefined;

const MAX_DEPTH = 8;
const MAX_NODES = 400;
const MAX_COMMAND_CHARS = 1000;
const WORD = /(?:[^\s"']+|"[^"]*"|'[^']*')+/g;
const WRAPPER =
  /^(?:[({!]\s*|\$\{\w+\}(?=[a-z])|\w+=(?:[^\s"'$]|"[^"]*"|'[^']*'|\$(?!\())*\s+|(?:if|then|else|elif|do|time|exec|env|cross-env|xvfb-run(?: -\S+)*|npx(?: -\S+)*|bunx|uvx|pipx run|(?:pnpm|yarn|npm|bundle|composer) exec(?: --)?|(?:poetry|pdm|pipenv) run|uv run(?: --(?:group|with|extra|python|package|only-group|project)[= ]\S+| -\S+)*|python[\d.]*(?: -[IuWX]\S*)* -m|coverage run(?: --\S+| -p)* -m|(?:c8|nyc)(?: -\S+)*(?= [a-z]))\s+|(?:php )?(?:\.\/)?(?:node_modules\/\.bin|vendor\/bin|\.venv\/bin)\/)/;
export const CONTROL_FLOW = /(?:^|[;&|\n]\s*)(?:if|for|while|until|case|function|trap)\s|\(\)\s*\{|<<|(?:^|\n)\s*[({]/;
const DIRECTORY_FLAG = /^(?:--prefix|-C|--dir|--directory|--cwd|--working-dir)(?:=(.+))?$/;
const WORKSPACE_FLAG = /^(?:-r|--recursive|--filter.*|-F|-ws|--workspaces?(?:=.*)?|workspaces?)$/;

export function splitWords(command: string): string[] {
  return (command.match(WORD) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** Removes variable assignments and launchers such as `npx` and `uv run` from the start of `command`. */
export function stripWrappers(command: string): string {
  let result = command.slice(0, MAX_COMMAND_CHARS);
  while (WRAPPER.test(result)) result = result.replace(WRAPPER, '');
  return result;
}

export function listLeaves(node: CommandNode): CommandNode[] {
  return node.children.length > 0 ? node.children.flatMap(listLeaves) : [node];
}

export function listNodes(node: CommandNode): CommandNode[] {
  return [node, ...node.children.flatMap(listNodes)];
}

export function expandCommand(repository: RepositoryFiles, rootDirectory: string, rootCommand: string): CommandNode {
  let nodeCount = 0;
  function expandLine(directory: string, command: string, callers: string[]): CommandNode {
    const node: CommandNode = { command, directory, task: null, children: [], isStrict: true, isSeparable: false };
    if (++nodeCount > MAX_NODES || callers.length > MAX_DEPTH) return node;
    const parts = splitShellCommands(command).filter((part) => !part.startsWith('#'));
    if (parts.length > 1) {
      const masked = maskShellLiterals(command);
      const isStrict =
        !CONTROL_FLOW.test(masked) &&
        !/[|;]|(?<![&>])&(?![&>])|\bset \+e/.test(masked) &&
        (!masked.includes('\n') || /^set -\w*e/m.test(masked));
      const changesShell = parts.some((part) => /^\(?(?:cd|pushd|export|source|set|unset|\.)\s|^\w+=\S*$/.test(part));
      let currentDirectory = directory;
      const children = parts.flatMap((part) => {
        const target = /^\(?(?:cd|pushd) +["']?([^\s"']+)/.exec(part)?.[1];
        if (!target) return expandLine(currentDirectory, part, callers);
        currentDirectory = target.includes('$') ? directory : posix.join(currentDirectory, target, '.');
        return [];
      });
      return { ...node, children, isStrict, isSeparable: isStrict && !changesShell };
    }
    const words = splitWords(stripWrappers(parts[0] ?? '').replace(/\)$/, ''));
    const call = RESOLVERS.map((resolve) => ignoreInvalidFile(() => resolve(repository, directory, words))).find(
      Boolean,
    );
    const key = `${call?.directory} ${words[0]} ${call?.task}`;
    if (!call || callers.includes(key)) return node;
    return {
      ...node,
      task: call.task,
      children: call.bodies.map((body, index) => ({
        ...expandLine(call.directory, body, [...callers, key]),
        isPrerequisite: index < (call.prerequisiteCount ?? 0),
      })),
      isStrict: call.isStrict ?? true,
      isSeparable: !!call.isSeparable && stripWrappers(command) === command,
    };
  }
  return expandLine(rootDirectory, rootCommand, []);
}

/** Applies a flag such as `--prefix DIR` to `directory`, and returns the other words. */
function extractDirectory(directory: string, words: string[]): { directory: string; words: string[] } {
  const index = words.findIndex((word) => DIRECTORY_FLAG.test(word));
  if (index < 0 || words.slice(0, index).includes('--')) return { directory, words };
  const inlineValue = DIRECTORY_FLAG.exec(words[index] ?? '')?.[1];
  return {
    directory: posix.join(directory, inlineValue ?? words[index + 1] ?? '', '.'),
    words: words.toSpliced(index, inlineValue ? 1 : 2),
  };
}

function readPackageScripts(repository: RepositoryFiles, directory: string): Map<string, string> {
  const scripts = repository.parseFile(posix.join(directory, 'package.json'), parseManifest)?.scripts ?? {};
  return new Map(Object.entries(scripts).map(([name, body]) => [name, String(body)]));
}

const resolvePackageScript: Resolver = (repository, startDirectory, allWords) => {
  if (!/^(?:npm|pnpm|yarn|bun|nr|node --run) /.test(allWords.join(' '))) return undefined;
  const { directory, words } = extractDirectory(startDirectory, allWords);
  const [manager, ...rest] = words;
  if (rest.some((word) => WORKSPACE_FLAG.test(word) || (manager === 'npm' && word === '-w'))) return undefined;
  const [first = '', second = ''] = rest.filter((word) => !word.startsWith('-'));
  const usesRun = first === 'run' || first === 'run-script';
  const isBuiltIn =
    manager === 'npm'
      ? !/^(?:t|test|start)$/.test(first)
      : /^(?:install|add|audit|publish|pack)$/.test(first) || (manager === 'bun' && /^(?:test|build)$/.test(first));
  const task = usesRun ? second : first.replace(/^t$/, 'test');
  const scripts = readPackageScripts(repository, directory);
  if ((isBuiltIn && !usesRun) || !scripts.has(task)) return undefined;
  const bodies = [`pre${task}`, task, `post${task}`].flatMap((name) => scripts.get(name) ?? []);
  return { task, directory, bodies, isSeparable: words.at(-1) === task };
};

/** Script runners accept the patterns `lint:*`, `npm:lint:*` and regular expressions. */
const resolveScriptRunner: Resolver = (repository, directory, [program = '', ...words]) => {
  const isPnpmPattern = program === 'pnpm' && words.some((word) => /^\/.+\/$/.test(word));
  if (!isPnpmPattern && !/^(?:run-[sp]|npm-run-all2?|concurrently|conc)$/.test(program)) return undefined;
  const names = [...readPackageScripts(repository, directory).keys()];
  const bodies = words.flatMap((word) => {
    if (program.startsWith('conc') && word.includes(' ')) return word;
    const target = word.replace(/^(?:npm|pnpm|yarn|bun):|^\/\^?/, '').replace(/ .*/, '');
    const wildcard = target.search(/\.?\*|\.\+|\/$/);
    const matches = names.filter((name) =>
      wildcard > 0 ? name.startsWith(target.slice(0, wildcard)) : name === target,
    );
    return matches.map((name) => `${isPnpmPattern ? 'pnpm' : 'npm'} run ${name}`);
  });
  return bodies.length > 0 ? { task: program, directory, bodies } : undefined;
};

const RECIPE_FILES: Record<string, string[]> = {
  make: ['GNUmakefile', 'makefile', 'Makefile'],
  just: ['justfile', 'Justfile', '.justfile'],
  task: ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml'],
};

const resolveRecipe: Resolver = (repository, startDirectory, allWords) => {
  const program = allWords[0]?.replace(/^\$[({]MAKE[)}]$/, 'make') ?? '';
  if (!Object.hasOwn(RECIPE_FILES, program)) return undefined;
  const { directory, words } = extractDirectory(startDirectory, allWords.slice(1));
  const path = RECIPE_FILES[program]?.map((name) => posix.join(directory, name)).find(repository.hasFile);
  const tasks = path && repository.parseFile(path, program === 'task' ? parseTaskfile : parseRecipes);
  if (!tasks) return undefined;
  const names = words.filter((word) => tasks.has(word));
  const hasTarget = words.some((word) => /^[a-z][^=]*$/i.test(word));
  const [task] = hasTarget ? names : [...tasks.keys()].filter((name) => !name.startsWith('.'));
  const recipe = task && tasks.get(task);
  if (!recipe) return undefined;
  const toCall = (name: string): string => `${program} ${name}`;
  const isPlain = names.length === words.length;
  if (names.length > 1) return { task: names.join(' '), directory, bodies: names.map(toCall), isSeparable: isPlain };
  const lines = recipe.body.split('\n').filter(Boolean);
  const prerequisites = [...new Set(recipe.prerequisites)].filter(
    (name) =>
      tasks.has(name) &&
      (program === 'task' ||
        !lines.some((line) => /(?:make|MAKE.|just) /.test(line) && line.split(/\s+/).includes(name))),
  );
  return {
    task,
    directory,
    bodies: [...prerequisites.map(toCall), ...lines],
    prerequisiteCount: prerequisites.length,
    isStrict: !recipe.ignoresErrors && program !== 'task',
    // A recipe's lines depend on the file's variables.
    isSeparable: isPlain && lines.length === 0,
  };
};

const TASK_TABLES: [RegExp, string[], (text: string) => ScriptTable][] = [
  [/^composer (?:-\S+ )*(?:run(?:-script)? )?(?:-\S+ )*(\S+)/, ['composer.json'], parseComposerScripts],
  [/^deno task (?:-\S+ )*(\S+)/, ['deno.json', 'deno.jsonc'], parseDenoTasks],
  [/^pixi r(?:un)? (?:(?:-e|--environment) \S+ |-\S+ )*(\S+)/, ['pixi.toml', 'pyproject.toml'], parsePixiTasks],
];

const resolveManifestTask: Resolver = (repository, directory, words) => {
  for (const [pattern, fileNames, parse] of TASK_TABLES) {
    const task = pattern.exec(words.join(' '))?.[1];
    const path = task && fileNames.map((name) => posix.join(directory, name)).find(repository.hasFile);
    const bodies = path && new Map(Object.entries(repository.parseFile(path, parse) ?? {})).get(task);
    if (bodies) return { task, directory, bodies };
  }
  return undefined;
};

/** A file of the repository. Only a shell script's content is expanded. */
const resolveScriptFile: Resolver = (repository, directory, [program = '', ...words]) => {
  const isInterpreter = /^(?:bash|sh|node|tsx|ts-node|bun|python[\d.]*|ruby|php|perl)$/.test(program);
  const file = isInterpreter ? words.find((word) => !word.startsWith('-')) : program.includes('/') && program;
  const path = file && posix.join(directory, file);
  if (!path || !repository.hasFile(path) || /(?:mvn|gradle)w$/.test(path) || words.includes('--test')) return undefined;
  const text = /\.(?!sh$|bash$)\w+$/.test(path) ? '' : repository.readText(path);
  const isShellScript = text !== '' && (/^#!.*sh\b/.test(text) || path.endsWith('sh'));
  return {
    task: path,
    directory,
    bodies: isShellScript ? [text.slice(0, 20_000)] : [],
    isStrict: words.every((word) => word === file || word.startsWith('-')),
  };
};

const RESOLVERS = [resolvePackageScript, resolveScriptRunner, resolveRecipe, resolveManifestTask, resolveScriptFile];
