import { join, posix } from 'node:path';
import { t } from '../../domain/fixed-text.js';
import { hasSameFailures } from '../../gates/failures/baseline.js';
import { findEnvironmentError } from '../../gates/failures/environment-errors.js';
import { type GateRun, toGateRun } from '../../gates/run.js';
import { readBlobs } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { createSignOffError, readAuthor, SIGN_OFF_TERM } from '../../git/sign-off.js';
import { restoreTree } from '../../git/worktree.js';
import { quoteShellWord } from '../../process/shell-syntax.js';
import type { CommandResult } from '../../sandbox/shell.js';
import type { EngineContext } from '../context.js';
import type { HookReport } from '../ports.js';

const STAGES = ['pre-commit', 'commit-msg'] as const;
const DEFAULT_HOOK_DIRECTORIES = ['.githooks', '.git-hooks'];
const HOOKS_PATH_IN_SCRIPT = /core\.hooksPath[ =]+\\?["']?([\w./-]+)/;
const LEFTHOOK_CONFIG = /^(?:\.config\/|\.)?lefthook\.(?:ya?ml|toml|json)$/;
/** Older husky hooks load a helper that only `husky install` creates. */
const HUSKY_HELPER = /^\. .*husky\.sh"?\r?$/m;

export interface CommitHook {
  stage: (typeof STAGES)[number];
  /** The name in reports. */
  name: string;
  /** A shell command. The file with the commit message is `$1`. */
  command: string;
}

/** The commit hooks that the repository has at `commit`. `manifest` is its package.json. */
export async function findCommitHooks(
  git: GitClient,
  commit: string,
  files: string[],
  manifest: string,
): Promise<CommitHook[]> {
  // The git client overrides `core.hooksPath`, so `--local` reads the repository's value.
  const hooksPathResult = await git.tryRun(['config', '--local', '--get', 'core.hooksPath']);
  const configuredDirectories = [hooksPathResult.stdout.trim(), HOOKS_PATH_IN_SCRIPT.exec(manifest)?.[1] ?? ''].filter(
    Boolean,
  );
  const directories = ['.husky', ...configuredDirectories, ...DEFAULT_HOOK_DIRECTORIES];
  const lefthook = files.find((file) => LEFTHOOK_CONFIG.test(file));
  const preCommit = files.find((file) => file === '.pre-commit-config.yaml');
  const listScripts = (stage: string): string[] =>
    directories.map((directory) => posix.join(directory, stage)).filter((path) => files.includes(path));
  const hookFiles = [...STAGES.flatMap(listScripts), lefthook ?? [], preCommit ?? []].flat();
  const blobs = await readBlobs(git, commit, hookFiles);
  const mentionsStage = (file: string | undefined, stage: string): boolean =>
    !!file && !!blobs.get(file)?.includes(stage);

  return STAGES.flatMap((stage): CommitHook[] => {
    const [script] = listScripts(stage);
    if (script) return [{ stage, name: script, command: buildScriptCommand(script, String(blobs.get(script) ?? '')) }];
    if (mentionsStage(lefthook, stage)) {
      const command = `lefthook run ${stage}${stage === 'commit-msg' ? ' "$1"' : ''}`;
      return [{ stage, name: `lefthook ${stage}`, command }];
    }
    if (preCommit && (stage === 'pre-commit' || mentionsStage(preCommit, stage))) {
      const flags = stage === 'commit-msg' ? ' --hook-stage commit-msg --commit-msg-filename "$1"' : '';
      return [{ stage, name: `pre-commit ${stage}`, command: `pre-commit run${flags}` }];
    }
    return [];
  });
}

/** A shell script runs from the base commit's `text`, so that editing the hook cannot bypass it. */
function buildScriptCommand(path: string, text: string): string {
  const interpreter = /^#!.*/.exec(text)?.[0] ?? 'sh';
  const shell = /\b(?:ba)?sh\b/.exec(interpreter)?.[0];
  if (!shell) return `${quoteShellWord(`./${path}`)} "$@"`;
  const errexitFlag = path.startsWith('.husky/') || / -e\b/.test(interpreter) ? ' -e' : '';
  return `${shell}${errexitFlag} -c ${quoteShellWord(text.replace(HUSKY_HELPER, ''))} ${quoteShellWord(path)} "$@"`;
}

const COMMAND_NOT_FOUND = 127;

/** A clean worktree that contains the candidate's tree. */
export interface HookWorktree {
  git: GitClient;
  run(command: string): Promise<CommandResult>;
  snapshotTree(): Promise<string>;
}

interface CommitCandidate {
  tree: string;
  message: string;
}

/** Runs the hooks in the sandbox as `git commit` would, until one fails. */
export async function runCommitHooks(
  context: EngineContext,
  worktree: HookWorktree,
  hooks: CommitHook[],
  commit: CommitCandidate,
): Promise<HookReport> {
  const report: HookReport = { run: null, skipped: [] };
  const executedNames: string[] = [];
  for (const hook of hooks) {
    const run = await runHook(context, worktree, hook, commit);
    const skipReason = run.result.passed ? null : await findSkipReason(context, worktree, hook, run);
    if (skipReason) {
      report.skipped.push(t`The commit hook "${hook.name}" ${skipReason}`);
      continue;
    }
    executedNames.push(hook.name);
    report.run = { ...run, result: { ...run.result, command: executedNames.join(', ') } };
    if (!run.result.passed) break;
  }
  if (report.run) context.store.emitEvent({ type: 'gate', result: report.run.result });
  return report;
}

/** The reason that no change could make `hook` pass, or null. */
async function findSkipReason(
  context: EngineContext,
  worktree: HookWorktree,
  hook: CommitHook,
  run: GateRun,
): Promise<string | null> {
  if (run.result.exit_code === COMMAND_NOT_FOUND) return t`did not run: ${findEnvironmentError(run)?.cause}.`;
  if (run.refusedHosts.length > 0) return t`did not run: it needs ${run.refusedHosts.join(', ')} in sandbox.hosts.`;
  if (hook.stage === 'commit-msg' && !context.config.sign_off && SIGN_OFF_TERM.test(run.output))
    throw createSignOffError(hook.name);
  if (hook.stage !== 'pre-commit') return null;

  const changedTree = await worktree.snapshotTree();
  await restoreTree(worktree.git, context.store.headCommit);
  const baselineRun = await runHook(context, worktree, hook, { tree: context.store.headCommit, message: '' });
  await restoreTree(worktree.git, changedTree);
  return hasSameFailures(run, baselineRun) ? t`fails in the same way without the change.` : null;
}

/** Hooks stage and stash, but the git directory is read-only, so each gets a temporary one that shares its objects. */
async function runHook(
  context: EngineContext,
  worktree: HookWorktree,
  hook: CommitHook,
  commit: CommitCandidate,
): Promise<GateRun> {
  context.store.emitEvent({ type: 'gate_started', id: 'commit_hooks', command: hook.name, isBase: false });
  const objectDirectory = await context.git.readLine(['rev-parse', '--path-format=absolute', '--git-path', 'objects']);
  // A hook may compare the sign-off with the author.
  const { name, email } = await readAuthor(context.git);
  const steps = [
    'export GIT_DIR="$(mktemp -d "$TMPDIR/hooks-XXXXXX")" GIT_WORK_TREE="$PWD"',
    `git init --quiet --template= --initial-branch=${quoteShellWord(context.branch)}`,
    `echo ${quoteShellWord(objectDirectory)} > "$GIT_DIR/objects/info/alternates"`,
    `{ cp ${quoteShellWord(join(objectDirectory, '../shallow'))} "$GIT_DIR" 2>/dev/null || true; }`,
    `git config user.name ${quoteShellWord(name)}`,
    `git config user.email ${quoteShellWord(email)}`,
    `git update-ref HEAD ${context.store.headCommit}`,
    `git read-tree ${commit.tree}`,
    '{ git update-index -q --refresh || true; }',
    `printf '%s\\n' ${quoteShellWord(commit.message)} > "$GIT_DIR/COMMIT_EDITMSG"`,
    `set -- ${hook.stage === 'commit-msg' ? '"$GIT_DIR/COMMIT_EDITMSG"' : ''}`,
    hook.command,
  ];
  const result = await worktree.run(steps.join(' && '));
  return toGateRun('commit_hooks', hook.name, result, worktree.git.dir);
}
