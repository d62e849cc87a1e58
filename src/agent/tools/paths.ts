import { resolve } from 'node:path';
import { createGitClient } from '../../git/client.js';
import { resolvePathInside, translateFileErrors } from './files.js';
import { type ToolContext, ToolError } from './tool.js';

const SCRATCH_VARIABLE = /^\$(?:TMPDIR|\{TMPDIR\})(?:\/+|$)/;
/** Upper case only: some frameworks name route directories `$lang`. */
const UNEXPANDED_PREFIX = /^(?:~|\$[A-Z_]+|\$\{\w+\})(?=\/)/;

interface ToolPath {
  /** Absolute, with every link resolved. */
  realPath: string;
  /** Relative to the worktree's root. Undefined for a file outside the worktree. */
  path?: string;
}

/** Resolves `input` in the worktree, the scratch directory or, unless `isWrite` is set, the readable directories. */
async function resolveToolPath(context: ToolContext, input: string, isWrite: boolean): Promise<ToolPath> {
  const { dir, readableDirectories = [] } = context;
  const scratchPrefix = SCRATCH_VARIABLE.exec(input)?.[0];
  if (!scratchPrefix) {
    const prefix = UNEXPANDED_PREFIX.exec(input)?.[0];
    if (prefix) throw new ToolError(`path starts with ${prefix}, but only $TMPDIR is expanded.`);
    const resolved = await resolvePathInside(dir, input);
    if (resolved) return resolved;
  }
  const shell = await (context.readOnlyShell ?? context.shell);
  const absolutePath = resolve(scratchPrefix && shell ? shell.tempDir : dir, input.slice(scratchPrefix?.length));
  const directories = isWrite ? [shell?.tempDir] : [shell?.tempDir, shell?.logDir, ...readableDirectories];
  for (const directory of directories) {
    const resolved = directory && (await resolvePathInside(directory, absolutePath));
    if (resolved) return { realPath: resolved.realPath };
  }
  const hint = shell ? ' Scratch files belong in $TMPDIR.' : '';
  throw new ToolError(`path ${JSON.stringify(input)} is outside the work tree.${hint}`);
}

export function resolveReadablePath(context: ToolContext, input: string): Promise<ToolPath> {
  return resolveToolPath(context, input, false);
}

/** Waits for the install, then resolves a path for writing. `notice` is a warning if git ignores the file. */
export async function resolveWritablePath(context: ToolContext, input: string): Promise<ToolPath & { notice: string }> {
  await context.shell;
  const resolved = await resolveToolPath(context, input, true);
  if (resolved.path === undefined) return { ...resolved, notice: '' };
  const ignoreResult = await translateFileErrors(() =>
    createGitClient(context.dir).tryRun(['check-ignore', '--quiet', `./${resolved.path}`]),
  );
  if (ignoreResult.stderr.includes('is in submodule')) {
    throw new ToolError(`${resolved.path} is in a submodule, which a commit in this repository cannot change.`);
  }
  return {
    ...resolved,
    notice: ignoreResult.exitCode === 0 ? ' Git ignores this file, so it will not be committed.' : '',
  };
}
