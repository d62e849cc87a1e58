import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { runAgent } from '../agent/loop.js';
import type { Role } from '../agent/roles/role.js';
import { defineTool, type Tool, ToolError } from '../agent/tools/tool.js';
import { renderContextSnapshot, renderInitialPrompt } from '../context/initial-prompt.js';
import { buildContextSnapshot } from '../context/snapshot.js';
import type { Config } from '../domain/config.js';
import type { EmitEvent } from '../domain/events.js';
import { openVolatileMeter } from '../domain/meter.js';
import type { TaskRequest } from '../domain/request.js';
import { addUsage, getTaskSpendLimit, NO_USAGE, type Usage } from '../domain/usage.js';
import type { GitClient } from '../git/client.js';
import type { ModelChains } from '../llm/chain.js';
import { truncateList } from '../render/format.js';
import { type Redactor, redactDeep } from '../text/redact.js';
import { truncateChars } from '../text/truncate.js';

const MAX_TURNS = 40;
const MAX_RESULT_LINES = 100;
const MAX_LINE_CHARS = 200;

export interface DraftContext {
  git: GitClient;
  head: string;
  config: Config;
  models: ModelChains;
  redactor: Redactor;
  emit: EmitEvent;
}

/**
 * Runs `task.role` on a read-only export of `context.head`. It executes no code and cannot read ignored files such as
 * `.env`.
 */
export async function runDraftingRole<Result>(
  context: DraftContext,
  task: { role: Role<Result>; request: TaskRequest; background?: string },
): Promise<{ result: Result; usage: Usage }> {
  const { git, head, config, models, redactor, emit } = context;
  const { role, request, background = '' } = task;
  const scratchDir = await mkdtemp(join(tmpdir(), 'agent-action-draft-'));
  const [dir, notesDir] = [join(scratchDir, 'tree'), join(scratchDir, 'notes')];
  const snapshotPath = join(notesDir, 'passport.md');
  let usage = NO_USAGE;
  try {
    await Promise.all([mkdir(dir), mkdir(notesDir)]);
    const [contextSnapshot] = await Promise.all([
      buildContextSnapshot({ git, commit: head, request, facts: null }),
      exportCommit(git, head, dir, join(scratchDir, 'index')),
    ]);
    await writeFile(snapshotPath, renderContextSnapshot(request, contextSnapshot));
    const agentResult = await runAgent({
      role,
      models,
      dir,
      redactor,
      readableDirectories: [notesDir],
      initialPrompt: redactor.redactKnown(
        `${renderInitialPrompt({ request, contextSnapshot, snapshotPath })}\n\n${background}`.trim(),
      ),
      extraTools: [createFindTool(git, head, redactor)],
      maxTurns: MAX_TURNS,
      signal: new AbortController().signal,
      meter: openVolatileMeter(getTaskSpendLimit(config)),
      emit(event) {
        if (event.type === 'llm_call') usage = addUsage(usage, event.usage);
        emit(redactDeep(redactor, event));
      },
    });
    if (agentResult.kind === 'finished') return { result: agentResult.result, usage };
    const stopDetail = agentResult.kind === 'stopped' ? agentResult.detail : '';
    throw new Error(
      `Role "${role.name}" returned no result: maxTurns=${MAX_TURNS}. ${stopDetail} Rephrase the request, or pass another --model.`,
    );
  } finally {
    await rm(scratchDir, { recursive: true, force: true });
  }
}

async function exportCommit(git: GitClient, commit: string, dir: string, indexFile: string): Promise<void> {
  const env = { GIT_INDEX_FILE: indexFile, GIT_LFS_SKIP_SMUDGE: '1' };
  await git.run(['read-tree', commit], { env });
  await git.run(['checkout-index', '--all', `--prefix=${dir}/`], { env });
}

function createFindTool(git: GitClient, commit: string, redactor: Redactor): Tool {
  return defineTool({
    name: 'find',
    description: 'List files, or with text, the lines that hold it.',
    input: z.object({ path: z.string().optional().describe('A folder or glob'), text: z.string().optional() }),
    isReadOnly: () => true,
    async run({ path, text }) {
      if (`${path}${text}`.includes('\0')) throw new ToolError('path and text must not contain a NUL character.');
      const searchArgs = text ? ['-n', '-i', '-F', '--max-count=5', '-e', text] : ['-l', '-e', ''];
      const grepResult = await git.tryRun([
        '-c',
        'core.quotePath=false',
        'grep',
        '-I',
        ...searchArgs,
        commit,
        '--',
        path || '.',
      ]);
      if (grepResult.exitCode > 1) throw new ToolError(grepResult.stderr.trim());
      const lines = redactor.redactKnown(grepResult.stdout).split('\n').filter(Boolean);
      const resultLines = lines.map((line) => truncateChars(line.replace(`${commit}:`, ''), MAX_LINE_CHARS));
      return { ok: true, text: truncateList(resultLines, MAX_RESULT_LINES).join('\n') || 'Nothing was found.' };
    },
  });
}
