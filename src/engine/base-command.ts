import { ToolError } from '../agent/tools/tool.js';
import { SetupError } from '../domain/errors.js';
import type { Discovery } from '../gates/discovery/discover.js';
import type { GateRunner } from '../gates/gate-runner.js';
import { prependProjectPath } from '../gates/run.js';
import type { GitClient } from '../git/client.js';
import { listChangedPaths } from '../git/trees.js';
import { quoteShellWord } from '../process/shell-syntax.js';
import { truncateList } from '../render/format.js';
import type { CommandResult, Shell } from '../sandbox/shell.js';
import { isTestPath } from '../source/file-types.js';

const MAX_LISTED_PATHS = 10;

/** Runs `command` in a clean checkout of `base` that has the test files of `tree`. `notice` lists them. */
export async function runOnBaseSource(
  { shell, gates, discovery }: { shell: Shell; gates: GateRunner; discovery: Discovery },
  { git, base, tree }: { git: GitClient; base: string; tree: string },
  command: string,
  timeoutMs?: number,
): Promise<CommandResult & { notice: string }> {
  const paths = (await listChangedPaths(git, base, tree)).filter(isTestPath);
  const testFiles = truncateList(paths, MAX_LISTED_PATHS).join(', ') || 'none';
  const notice = `[Ran in an installed but unbuilt copy of the base commit. Your test files in it: ${testFiles}]`;
  try {
    return await gates.worktrees.use({ tree: base, overlay: { tree, paths } }, async ({ git: { dir } }) => {
      const options = { tree: dir, timeoutMs, readable: [shell.tempDir] };
      // The copy has its own TMPDIR, and an absolute path of the worktree would run the changed source.
      const copyScratch = `cp -R ${quoteShellWord(shell.tempDir)}/. "$TMPDIR" 2>/dev/null`;
      const script = `${copyScratch}; ${command.replaceAll(git.dir, () => dir)}`;
      return { ...(await shell.run(prependProjectPath(discovery, dir, script), options)), notice };
    });
  } catch (error) {
    throw error instanceof SetupError ? new ToolError(error.message) : error;
  }
}
