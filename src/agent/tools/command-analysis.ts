import { statSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'node:path';
import { createGitClient } from '../../git/client.js';
import { maskShellLiterals, splitShellCommands } from '../../process/shell-syntax.js';

const MAX_WORDS = 200;
const MAX_GLOB_MATCHES = 200;

const HARMLESS_REDIRECTION = /\d?>\s*\/dev\/null|2>&1|&&/g;
const SIDE_EFFECT_SYNTAX = /[<>&`$(]/;
const SIDE_EFFECT_OPTION = /\s(?:--output|--pre\b|--open-files|-O|-(?:exec|ok|delete|fprint|fls))/;
const READ_ONLY_COMMANDS = [
  /^git (?:--no-pager )?(?:grep|log|show|blame|ls-files|ls-tree|diff|status|rev-parse)(?:\s|$)/,
  /^(?:rg|[ef]?grep|ls|cat|head|tail|wc|nl|cut|tr|find|echo|pwd|cd|stat|file|true)(?:\s|$)/,
  /^(?:sort|uniq)(?: -[cnru]+)*$/,
  /^sed -n (['"]?)[\d,p;$]+\1(?: [^-\s]\S*)*$/,
];
const SEARCH_COMMAND = /^(?:! )?(?:git (?:--no-pager )?grep|rg|[ef]?grep)\s/;
const DEPENDENCY_DIRECTORY = /\b(?:node_modules|venv|site-packages|vendor)\b/;
const WORD = /'([^']*)'|"([^"]*)"|((?:\\.|[^\s'"<>()=:])+)/g;

/** Selects the commands that may run concurrently and during the install. The sandbox enforces permissions. */
export function isReadOnlyCommand(command: string): boolean {
  return (
    !SIDE_EFFECT_SYNTAX.test(maskShellLiterals(command).replace(HARMLESS_REDIRECTION, '')) &&
    !SIDE_EFFECT_OPTION.test(command) &&
    splitShellCommands(command).every((stage) => READ_ONLY_COMMANDS.some((pattern) => pattern.test(stage)))
  );
}

/** Whether `text`, a command or a path, refers to files that the install creates. */
export function namesDependencyDirectory(text: string): boolean {
  return DEPENDENCY_DIRECTORY.test(text);
}

/** Whether exit code 1 of `command` comes from a final search that matched nothing, and not from a failure. */
export function isEmptySearch(command: string, { stdout, stderr }: { stdout: string; stderr: string }): boolean {
  if (stderr !== '' || !SEARCH_COMMAND.test(splitShellCommands(command).at(-1) ?? '')) return false;
  const lastList = splitShellCommands(command, [';', '\n']).at(-1) ?? '';
  // In `a && grep b`, the exit code may be that of `a`.
  return stdout === '' || isReadOnlyCommand(lastList) || splitShellCommands(lastList, ['&&']).length === 1;
}

/** The existing paths that `command` names, relative to `tree`. Follows `cd`. A directory ends with a slash. */
export async function listCommandPaths(command: string, tree: string): Promise<string[]> {
  const paths = new Set<string>();
  const globs: string[] = [];
  let directory = tree;
  for (const stage of splitShellCommands(command).slice(0, MAX_WORDS)) {
    const matches = [...stage.matchAll(WORD)].slice(0, MAX_WORDS);
    const words = matches.map((match) => match[1] ?? match[2] ?? match[3]?.replace(/\\(.)/g, '$1') ?? '');
    for (const [index, word] of words.entries()) {
      const path = relative(tree, resolve(directory, word));
      if (index === 0 && !word.includes('/')) continue;
      if (!word || !path || path.startsWith('../') || path === '..' || isAbsolute(path)) continue;
      const kind = getPathKind(resolve(tree, path));
      if (kind) paths.add(kind === 'directory' ? `${path}/` : path);
      else if (/[*?]/.test(matches[index]?.[3] ?? '')) globs.push(`:(glob)${path}`);
    }
    if (words[0] === 'cd' || words[0] === 'pushd') directory = resolve(directory, words[1] ?? tree);
  }
  if (globs.length === 0) return [...paths];
  const { stdout } = await createGitClient(tree).tryRun(['--no-literal-pathspecs', 'ls-files', '-z', '--', ...globs]);
  return [...paths, ...stdout.split('\0').filter(Boolean).slice(0, MAX_GLOB_MATCHES)];
}

function getPathKind(path: string): 'directory' | 'file' | null {
  try {
    return statSync(path).isDirectory() ? 'directory' : 'file';
  } catch {
    // Most words are not paths, and some are not valid ones.
    return null;
  }
}
