import { parseConfig } from '../../domain/config-parser.js';
import type { Redactor } from '../../text/redact.js';
import type { ReadContext } from '../context.js';
import { readIdleSnapshot, readTaskSnapshot } from '../observe/snapshot.js';
import { listOpenTasks } from '../state/open-tasks.js';
import { postSetupError } from './setup-error.js';

/**
 * Posts an `error` from before the first step, such as a misspelled setting or an unreadable Project. The settings may
 * be its cause, so the defaults select the issue: the first open task, else the first labeled issue.
 */
export async function postStartupError(
  connection: Omit<ReadContext, 'config'>,
  redactor: Redactor,
  error: unknown,
): Promise<void> {
  const context = { ...connection, config: parseConfig(null), recorder: { redact: redactor.redactAll } };
  const [task] = listOpenTasks(context.stateStore.state);
  const snapshot = task ? await readTaskSnapshot(context, task) : await readIdleSnapshot(context);
  await postSetupError(context, snapshot, error);
}
