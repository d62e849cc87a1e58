import type { Sleep } from '../async/retry.js';
import { TransientError } from '../domain/errors.js';

const POLL_DELAYS_MS = [1_000, 2_000, 4_000, 8_000];

/** Polls until a read of the forge reflects an earlier write. Throws TransientError with `message` after 15 s. */
export async function waitForForge(isCurrent: () => Promise<boolean>, message: string, sleep: Sleep): Promise<void> {
  for (const delayMs of POLL_DELAYS_MS) {
    if (await isCurrent()) return;
    await sleep(delayMs);
  }
  if (!(await isCurrent())) throw new TransientError(message);
}
