import { posix } from 'node:path';
import { classifyCommand, getToolCommand, getToolKind } from './classify.js';
import { type CommandNode, listLeaves, listNodes, splitWords } from './expand.js';

const TOOL_NAME = /^(?:(?:cargo|go|deno|mix|dotnet|ruff|bun|node) (?:\+\S+ )?)?\S+/;
const VALUE_FLAG =
  /^(?:-[mknWpocj]|--?(?:cov|cov-report|timeout|reporter|tags|run|manifest-path|features|project|config|group|exclude-group|count|coverpkg|require|import|durations))$/;
/** Flags by which a run has other tests, or another environment, than a run without them. */
const CONFIGURATION_FLAG =
  /\s(?:-c|--config|--env\w*|-tags|--browser|--require|--import|--dir|--root|--doc|--testsuite)(?:[= ]|$)/;
const FILTER_FLAG =
  /\s(?:-k|-run|--lib|--bins?|--test|--doc|--examples?|--benches|--manifest-path(?![= ](?:\.\/)?Cargo)|--package|--projects|-pl|--group|--filter)(?:[= ]|$)|^cargo .* -p |-Dtest=/;

/** Names the well-known tools that `node` runs, as in `pytest` or `cargo test`. */
export function listTools(node: CommandNode): string[] {
  return listLeaves(node)
    .filter(getToolKind)
    .map(
      (leaf) =>
        TOOL_NAME.exec(
          getToolCommand(leaf)
            .replace(/^(?:\.\/)?(mvn|gradle)w/, '$1')
            .replace(/^tsgo\b/, 'tsc'),
        )?.[0] ?? '',
    );
}

export function sharesTool(a: CommandNode, b: CommandNode): boolean {
  return listTools(a).some((tool) => listTools(b).includes(tool));
}

/** Whether `node` runs a script or task of the repository, and not just a tool. */
export function callsTask(node: CommandNode): boolean {
  return listNodes(node).some(({ task }) => task !== null) || listTools(node).length === 0;
}

/** Whether the test command of the same toolchain compiles the same code. */
export function isImpliedBuild(node: CommandNode): boolean {
  return node.children.length === 0 && /^(?:go|cargo) (?:build|check)\b|^mix compile$/.test(getToolCommand(node));
}

function listTestCommands(node: CommandNode): string[] {
  return listLeaves(node)
    .filter((leaf) => getToolKind(leaf) === 'test')
    .map(getToolCommand);
}

/** The paths and test names that a test runner gets. */
function listOperands(command: string): string[] {
  const words = splitWords(
    command
      .replace(TOOL_NAME, '')
      .replace(/^ run\b/, '')
      .replace(/\s(?:\d?>|\|).*/, ''),
  );
  return words
    .filter((word, index) => !word.startsWith('-') && !VALUE_FLAG.test(words[index - 1] ?? ''))
    .map((word) => word.replace(/^\.\/|\/$/g, ''))
    .filter((word) => !/^(?:\.|\.\.\.|\d+|)$/.test(word));
}

/** Whether a test runner of `node` gets no paths, or one that starts like `directory`. */
export function searchesDirectory(node: CommandNode, directory: string): boolean {
  const [firstSegment] = posix.relative(node.directory, directory).split('/');
  return listTestCommands(node)
    .map(listOperands)
    .some(
      (operands) =>
        operands.length === 0 || operands.some((operand) => [firstSegment, '**'].includes(operand.split('/')[0])),
    );
}

/** Whether `node` runs only tests that `primary` runs too, with at most other report flags or a filter. */
export function repeatsTests(node: CommandNode, primary: CommandNode): boolean {
  const commands = listTestCommands(node);
  const isRepeated = (command: string): boolean =>
    listTestCommands(primary).some((primaryCommand) => {
      if (TOOL_NAME.exec(command)?.[0] !== TOOL_NAME.exec(primaryCommand)?.[0]) return false;
      const operands = listOperands(primaryCommand);
      const isUnfiltered =
        operands.length === 0 && !/\s(?:--project|-m)\b/.test(primaryCommand) && !FILTER_FLAG.test(primaryCommand);
      const hasSameOperands = operands.join() === listOperands(command).join() && !/\s(?:--project|-m)\b/.test(command);
      // `node --test` and Mocha search only some directories by default.
      const searchesEverywhere = isUnfiltered && !/^(?:node|_?mocha|tape?|unittest)\b/.test(command);
      return (searchesEverywhere || hasSameOperands) && !CONFIGURATION_FLAG.test(command);
    });
  const hasOtherSteps = listLeaves(node).some(
    (leaf) => getToolKind(leaf) !== 'test' && classifyCommand(leaf) !== undefined,
  );
  return node.directory === primary.directory && commands.length > 0 && !hasOtherSteps && commands.every(isRepeated);
}

/** Whether `node` can replace the language's default test command `fallback` without leaving part of the project out. */
export function runsWholeSuite(node: CommandNode, fallback: CommandNode): boolean {
  if (node.directory !== fallback.directory) return false;
  if (node.task !== null)
    return (
      splitWords(node.command)
        .findLast((word) => !word.startsWith('-'))
        ?.endsWith(node.task) ?? false
    );
  const command = getToolCommand(node);
  if (FILTER_FLAG.test(command)) return false;
  if (command.startsWith('go ')) return command.includes('./...');
  if (command.startsWith('cargo '))
    return (
      listOperands(command).length === 0 &&
      (!fallback.command.includes('--workspace') || /--(?:workspace|all)(?: |$)/.test(command))
    );
  return /^(?:\.\/)?(?:mvn|gradle)/.test(command)
    ? !/\s:\w/.test(command)
    : listOperands(command).every((operand) => !/\.\w+(?:$|::)/.test(operand));
}
