import { t } from '../../domain/fixed-text.js';
import { decodePatch } from '../../engine/changes/patch.js';
import { STATE_BRANCH } from '../../forge/forge.js';
import { excerptPatch, renderCollapsedPatch } from '../../render/held-patch.js';
import { renderWithTranslator } from '../../render/locale/translation.js';
import type { RunContext } from '../context.js';
import { getTaskDirectory } from '../keys.js';
import { loadTranslator } from '../locale.js';
import type { TaskState } from '../state/schema.js';

/** The link to the held patch and its folded diff. The patch is already on the state branch, so nothing is pushed. */
export async function describeHeldPatch(
  { forge, stateStore, repositoryInfo, recorder, config }: RunContext,
  task: TaskState,
): Promise<{ line: string; attachment: string } | null> {
  const { pendingChange } = task.work;
  if (pendingChange.status !== 'awaiting_approval') return null;
  const path = `${getTaskDirectory(task)}/held.patch`;
  // GitLab separates a project's path from its pages with `/-/`.
  const route = forge.branchRoute ?? (task.url.includes('/-/') ? '-/blob' : 'blob');
  const line = t`The whole patch: ${repositoryInfo.url}/${route}/${STATE_BRANCH}/${path}`;
  // A failed read must not fail the block, and the link remains.
  const storedText = await stateStore.read(path).catch(() => null);
  if (!storedText) return { line, attachment: '' };
  const patch = recorder.redact(decodePatch(storedText).toString());
  const excerpt = excerptPatch(patch, pendingChange.storage.violationPaths);
  return {
    line,
    attachment: renderWithTranslator(await loadTranslator(config, task), () => renderCollapsedPatch(excerpt)),
  };
}
