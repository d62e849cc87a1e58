import { parse as parseYaml } from 'yaml';
import * as z from 'zod';
import { GATE_NAMES, type GateName } from '../../domain/config.js';
import { containsWords, type Ecosystem, type GateCommands, type ProjectFiles } from './project.js';
import { expandScriptCalls, INSTALLS_TOOLS, listCandidateScripts, TYPE_CHECKER } from './script-selection.js';

/** Maps a task name to its body and to the words that may name its prerequisite tasks. */
type TaskTable = Map<string, Task>;

interface Task {
  body: string;
  prerequisites: string[];
  /** Whether a line of the recipe has the prefix `-`. */
  ignoresErrors?: boolean;
}

interface TaskFile {
  source: string;
  /** False if CI does not use the file. Such a file is often outdated or needs tools that are not installed. */
  isUsed: boolean;
  tasks: TaskTable;
  buildCommand(name: string): string;
}

const RULE = /^@?([\w.-]+)(?![\w.-])([^:=]*):(?!:?=)([^#;]*)(?:;(.*))?/;
const VARIABLE = /^(?:export )?(\w+)\s*[:?]?=(.*)/;
const ENVIRONMENT_RUNNER = /\b(?:uv|poetry|pdm|hatch) run\b/;
const taskfileSchema = z.object({ tasks: z.record(z.string(), z.unknown()).catch({}) }).catch({ tasks: {} });

/** Finds commands in a Makefile, a justfile, a Taskfile or a `scripts/` directory. */
export function findTaskFileCommands(project: ProjectFiles, ecosystem: Ecosystem | undefined): GateCommands {
  const commands: GateCommands = {};
  for (const { source, isUsed, tasks, buildCommand } of findTaskFiles(project)) {
    const expandTask = (name: string): string =>
      expandScriptCalls(
        name,
        (taskName) => tasks.get(taskName)?.body ?? '',
        (taskName) => tasks.get(taskName)?.prerequisites ?? [],
      );
    for (const gate of GATE_NAMES) {
      const names = listCandidateScripts(gate, [...tasks.keys()], expandTask).filter((candidate) =>
        isSuitableTask(gate, expandTask(candidate), ecosystem),
      );
      const ciName = names.find((candidate) => containsWords(project.ciWorkflowText, buildCommand(candidate)));
      const name = ciName ?? names[0];
      if (!name) continue;
      // Such a task sets up a developer's own environment, with tools that nothing else needs.
      const isLocalOnly = !ciName && project.ciWorkflowText !== '' && INSTALLS_TOOLS.test(expandTask(name));
      if ((!isUsed || isLocalOnly) && ecosystem?.defaults[gate]) continue;
      // CMake generates a Makefile with the same target names, so CI's `make test` need not refer to this file.
      if (ecosystem?.packageManager === 'cmake' && /\bcmake\b/.test(project.ciWorkflowText)) continue;
      const prefix = ENVIRONMENT_RUNNER.test(expandTask(name)) ? '' : (ecosystem?.prefix ?? '');
      commands[gate] ??= {
        command: prefix + buildCommand(name),
        source,
        checksTypes: TYPE_CHECKER.test(expandTask(name)),
      };
    }
    if (!ecosystem && tasks.has('check')) commands.test ??= { command: buildCommand('check'), source };
  }
  return commands;
}

function isSuitableTask(gate: GateName, text: string, ecosystem: Ecosystem | undefined): boolean {
  // If there is a language toolchain, `build` produces release artifacts that no check needs.
  if (gate === 'build') return !ecosystem;
  // A lint target that does not run the configured linter is obsolete.
  return !(gate === 'lint' && ecosystem?.defaults.lint?.command.startsWith('golangci') && !/golangci/i.test(text));
}

function findTaskFiles(project: ProjectFiles): TaskFile[] {
  const files: TaskFile[] = [];
  const addTaskFile = (pattern: RegExp, tool: string, readTasks: (path: string) => TaskTable): void => {
    const source = project.findFile(pattern);
    const isUsed =
      project.ciWorkflowText === '' ||
      new RegExp(`(?:run:?|^|&&|=\\S*) +${tool}(?: |$)`, 'm').test(project.ciWorkflowText);
    if (source) files.push({ source, isUsed, tasks: readTasks(source), buildCommand: (name) => `${tool} ${name}` });
  };
  const readRecipeFile = (path: string): TaskTable => parseRecipes(project.readText(path));
  addTaskFile(/^(?:GNUm|[Mm])akefile$/, 'make', readRecipeFile);
  addTaskFile(/^\.?justfile$/i, 'just', readRecipeFile);
  addTaskFile(/^taskfile\.ya?ml$/i, 'task', (path) => project.parseFile(path, parseTaskfile) ?? new Map());

  for (const path of project.files.filter((file) => /^scripts?\/[\w-]+(?:\.sh)?$/.test(file))) {
    if (project.ciWorkflowText !== '' && !containsWords(project.ciWorkflowText, path)) continue;
    const body = project.readText(path);
    const tasks: TaskTable = new Map([[path.replace(/^scripts?\/|\.sh$/g, ''), { body, prerequisites: [] }]]);
    files.push({
      source: path,
      isUsed: true,
      tasks,
      buildCommand: () => (path.endsWith('.sh') ? `bash ${path}` : path),
    });
  }
  return files;
}

/** Parses the syntax that Make and just share: `name: prerequisites`, followed by indented lines. */
export function parseRecipes(text: string): TaskTable {
  const tasks: TaskTable = new Map();
  const variables = new Map<string, string>();
  const expandVariables = (line: string): string =>
    line.replace(/\$[({](\w+)[)}]/g, (reference, name) => variables.get(name) ?? reference);
  let currentTask: Task | undefined;
  for (const line of text
    .replaceAll('\\\n', ' ')
    .split('\n')
    .map((rawLine) => rawLine.slice(0, 2000))) {
    const variable = VARIABLE.exec(line);
    const [, name, , prerequisites = '', inline = ''] = RULE.exec(line) ?? [];
    if (variable?.[1]) {
      variables.set(variable[1], expandVariables(variable[2]?.trim() ?? '').slice(0, 2000));
    } else if (name) {
      currentTask = tasks.get(name) ?? { body: inline, prerequisites: [] };
      currentTask.prerequisites.push(...expandVariables(prerequisites).split(/\s+/));
      tasks.set(name, currentTask);
    } else if (currentTask && /^\s+[^\s#]/.test(line)) {
      currentTask.ignoresErrors ||= /^\s+@?-/.test(line);
      currentTask.body += `\n${expandVariables(line)
        .trim()
        .replace(/^[@-]+/, '')}`;
      currentTask.prerequisites.push(...(/(?:\bmake|MAKE[)}]|\bjust) (.*)/.exec(line)?.[1]?.split(/\s+/) ?? []));
    }
  }
  return tasks;
}

export function parseTaskfile(text: string): TaskTable {
  const collectStrings = (value: unknown): string[] =>
    typeof value === 'object' && value ? Object.values(value).flatMap(collectStrings) : [String(value)];
  const entries = Object.entries(taskfileSchema.parse(parseYaml(text)).tasks);
  return new Map(
    entries.map(([name, task]) => [
      name,
      { body: collectStrings(task).join('\n'), prerequisites: collectStrings(task) },
    ]),
  );
}
