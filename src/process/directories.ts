import { rm } from 'node:fs/promises';
import { runProcess } from './spawn.js';

/** Deletes `path` recursively, even if a command made parts of it read-only. */
export async function removeDirectory(path: string): Promise<void> {
  const removeRecursively = () => rm(path, { recursive: true, force: true, maxRetries: 2 });
  await removeRecursively().catch(() =>
    runProcess('chmod', ['-R', 'u+rwX', path], { env: {} }).then(removeRecursively),
  );
}
