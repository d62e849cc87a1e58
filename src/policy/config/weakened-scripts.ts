import { t } from '../../domain/fixed-text.js';
import { getBaseName, isCiConfig } from '../../source/file-types.js';
import type { FileChange } from '../file-changes.js';
import { createWeakenedGateFinding, type PolicyFinding } from '../finding.js';
import { flattenSettings } from './settings.js';
import { describeWeakenedCommand, runsGateTool } from './weakened-commands.js';

const GATE_SCRIPT =
  /(?:^|[:_./-]|^pre|^post)(?:tests?|lint|types?|type-?check|tsc|check|cov|coverage|e2e|ci|verify|validate|vet|clippy|mypy|build)(?:$|[:_.-])/i;
const NOT_A_GATE = /watch|fix|debug|update|dev\b|:ui\b|clean|docs?\b|install/i;
const COMMENT_LINE = /^[ \t]*#.*/gm;
const MAIN_GATE = /^(?:test|lint|type-?check|check|coverage|e2e)$/;
const CALLS_SCRIPT = /\b(?:npm|pnpm|yarn|bun|make|just|MAKE\)|run-[sp]|npm-run-all)((?: +[\w:*.-]+)+)/g;

function parseScripts(path: string, text: string): Map<string, string> {
  const name = getBaseName(path);
  if (/^(?:(?:GNU)?[Mm]akefile|[Jj]ustfile|.*\.mk)$/.test(name)) return parseRecipes(text);
  const isShell = name.endsWith('.sh') || (/\.bash$|^[^.]+$/.test(name) && text.startsWith('#!'));
  if (isShell) return new Map([[name, text.replace(COMMENT_LINE, '')]]);
  if (!/^(?:package\.json|deno\.jsonc?|pyproject\.toml|Taskfile\.ya?ml)$/.test(name)) return new Map();
  const scripts = new Map<string, string>();
  for (const { keys, value } of flattenSettings(path, text)) {
    const tableIndex = keys[0] === 'project' ? -1 : keys.findIndex((key) => key === 'scripts' || key === 'tasks');
    const script = tableIndex < 0 ? undefined : keys[tableIndex + 1];
    if (script) scripts.set(script, `${scripts.get(script) ?? ''}${value}\n`);
  }
  return scripts;
}

/** Maps each target to its recipe, with simple variables expanded and prerequisites as `make` calls. */
function parseRecipes(text: string): Map<string, string> {
  const source = text.replace(/\\\n/g, ' ').replace(COMMENT_LINE, '');
  const variables = new Map(
    [...source.matchAll(/^(\w+) *[:?]?= *(.*)/gm)].map(([, name, value = '']) => [name, value]),
  );
  const ignoresErrors = createIgnoreErrorsPredicate(source);
  const rules = source.matchAll(/^([\w./-]+)(?: [^:=\n]{0,300})?:(?!=)([^#\n]*).*((?:\n(?:[ \t].*)?)*)/gm);
  return new Map(
    [...rules].map(([, target = '', prerequisites = '', recipe = '']) => {
      const expandedRecipe = recipe.replace(
        /\$[({](\w+)[)}]/g,
        (reference, name: string) => variables.get(name) ?? reference,
      );
      const commands = ignoresErrors(target) ? expandedRecipe.replace(/^\t/gm, '\t-') : expandedRecipe;
      return [target, (prerequisites.trim() ? `make ${prerequisites.trim()}` : '') + commands];
    }),
  );
}

/** `.IGNORE` and `MAKEFLAGS=-i` are equivalent to a `-` prefix on each command of the affected targets. */
function createIgnoreErrorsPredicate(source: string): (target: string) => boolean {
  const lists = [...source.matchAll(/^\.IGNORE *:([^#\n]*)/gm)].map(([, targets = '']) => targets.trim());
  const ignoresAll =
    lists.includes('') || /^MAKEFLAGS\b.*[ =](?:-[a-zA-Z]{0,9}i[a-zA-Z]{0,9}|--ignore-errors)(?!\S)/m.test(source);
  const ignoredTargets = new Set(lists.flatMap((targets) => targets.split(/\s+/)));
  return (target) => ignoresAll || ignoredTargets.has(target);
}

/** The script `name`, concatenated with all scripts that it calls transitively. */
function expandScript(name: string, scripts: Map<string, string>): string {
  const visited = new Set([name]);
  for (const current of visited) {
    for (const [, names = ''] of (scripts.get(current) ?? '').matchAll(CALLS_SCRIPT)) {
      for (const word of names.trim().split(/ +/)) {
        const prefix = word.replace(/\*{1,2}$/, '');
        if (prefix === word) visited.add(word);
        else for (const key of scripts.keys()) if (key.startsWith(prefix)) visited.add(key);
      }
    }
  }
  return [...visited].flatMap((script) => scripts.get(script) ?? []).join('\n');
}

/** Finds package scripts, Make targets and shell scripts that run a gate and were weakened or removed. */
export function findWeakenedScripts({ path, oldPath, before, after, isNew, isDeleted }: FileChange): PolicyFinding[] {
  if (isNew || isDeleted || isCiConfig(path)) return [];
  const [old, next] = [parseScripts(oldPath, before), parseScripts(path, after)];
  return [...old.keys()].flatMap((name) => {
    if (!GATE_SCRIPT.test(name) || NOT_A_GATE.test(name)) return [];
    const command = expandScript(name, old);
    if (!next.has(name)) {
      const isRenamed = [...next].some(
        ([newName, script]) => !old.has(newName) && script === old.get(name) && MAIN_GATE.test(newName),
      );
      const isRemoved = MAIN_GATE.test(name) && !isRenamed && (runsGateTool(command) || !command.startsWith('echo'));
      return isRemoved ? [createWeakenedGateFinding(path, t`The "${name}" script was removed.`, name)] : [];
    }
    const description = describeWeakenedCommand(command, expandScript(name, next));
    const isBuildChange = /build/.test(name) && !/ignores|anything/.test(description ?? '');
    return description && !isBuildChange
      ? [createWeakenedGateFinding(path, t`The "${name}" script ${description}.`, name)]
      : [];
  });
}
