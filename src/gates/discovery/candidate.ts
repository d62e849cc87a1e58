import type { GateKind, PathFilter } from '../plan.js';
import { getToolCommand, hasNoEffect, isInstallCommand } from './commands/classify.js';
import type { CommandNode } from './commands/expand.js';
import type { Project } from './projects.js';

/** A gate while the plan is being assembled. */
export interface Candidate {
  kind: GateKind;
  node: CommandNode;
  env: Record<string, string>;
  project: Project;
  source: string;
  /** `configured` comes from the request, the settings or .letsgoal-dev.json, and is never changed. */
  origin: 'configured' | 'script' | 'default' | 'ci' | 'convention';
  isRequired: boolean;
  /** Whether it is the project's command for its kind, and not an additional one. */
  isPrimary: boolean;
  /** The first CI job that runs it. */
  ciJob?: string;
  pathFilter?: PathFilter;
  /** Whether it runs other gates, which were dropped. */
  containsGates?: boolean;
}

/** Flags that affect the report or the speed of a run, and not what it checks. */
const REPORT_FLAG =
  /\s(?:--?(?:reporters?|cov-report|coverprofile|covermode|junitxml|max-?workers|timeout|color|format|output-format|parallel)(?:=\S+| (?!-)\S+)?|--?(?:cov(?:erage)?(?:[=.-]\S+)?|cover|ci|run|silent|verbose|v+|q|quiet|cache|no-fail-fast|locked|frozen|no-progress|B|batch-mode|ntp))(?=\s|$)/gi;

/** Identifies what a command without children checks. */
function getLeafKey(leaf: CommandNode): string {
  const command = getToolCommand(leaf)
    .replace(REPORT_FLAG, '')
    .replace(/^(?:bash |sh )?(?:\.\/)?/, '')
    .replace(/^(make .*?)(?: \w+=\S*)+$/, '$1')
    .replace(/ --if-present\b/, '')
    .replace(/^(npm|pnpm|yarn)((?: -\S+)*) run(?:-script)? /, '$1$2 ')
    .replace(/^pnpm (?:(\S+) (?:-r|--recursive)|--recursive (\S+))$/, 'pnpm -r $1$2')
    .replace(/ -ws\b/, ' --workspaces')
    .replace(/^vitest run\b/, 'vitest')
    .replace(/\bnx affected\b/, 'nx run-many')
    .replace(/ \.\/?$/, '');
  return `${leaf.directory}\0${command.replace(/\s+/g, ' ').trim()}`;
}

/** `turbo run lint test` and `nx run-many -t lint,test` have one key for each target. */
function splitTargets(key: string): string[] {
  const [, prefix, targets] =
    /^(.*\0(?:\w+ )?turbo)(?: run)?((?: \w[\w:-]*)+)$/.exec(key) ??
    /^(.*\0(?:\w+ )?nx) run-many(?!.* (?:-p|--projects)).*? (?:-t|--targets?)[= ]([\w:, ][\w:,-]*(?: \w[\w:-]*)*)/.exec(
      key,
    ) ??
    [];
  return (
    targets
      ?.trim()
      .split(/[ ,]+/)
      .map((target) => `${prefix} ${target}`) ?? [key]
  );
}

/** The keys of the checks that `node` runs. With `strictOnly`, only those whose failure always fails `node`. */
export function listCheckKeys(node: CommandNode, strictOnly = false): string[] {
  if (node.children.length === 0)
    return hasNoEffect(node) || isInstallCommand(node) ? [] : splitTargets(getLeafKey(node));
  // The key of the whole lets two calls of one script match, whatever its structure.
  if (!node.isStrict)
    return [getLeafKey(node), ...(strictOnly ? [] : node.children.flatMap((child) => listCheckKeys(child)))];
  return node.children.flatMap((child) => listCheckKeys(child, strictOnly));
}

/** Whether the commands `containers` together run every check of `node`. */
export function isContainedIn(node: CommandNode, containers: CommandNode[], strictOnly = true): boolean {
  const available = new Set(containers.flatMap((container) => listCheckKeys(container, strictOnly)));
  const keys = listCheckKeys(node, true);
  return keys.length > 0 && keys.every((key) => available.has(key));
}
