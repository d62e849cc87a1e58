import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../domain/json.js';
import { testCountsSchema } from '../../domain/test-evidence.js';
import { type TestInventory, testCaseSchema } from './inventory.js';

// Stores the inventories of passing base runs across tasks. A failure can have a transient cause, so it is not stored.

/** Unpinned dependencies and toolchains change over time. */
const MAX_AGE_MS = 24 * 3_600_000;

const inventorySchema = z.object({ cases: z.array(testCaseSchema), counts: testCountsSchema });

function getEntryPath(directory: string, key: string): string {
  return join(directory, createHash('sha256').update(`${process.version}\0${process.env.PATH}\0${key}`).digest('hex'));
}

async function isFresh(path: string): Promise<boolean> {
  const stats = await stat(path).catch(() => null);
  return stats !== null && Date.now() - stats.mtimeMs < MAX_AGE_MS;
}

export async function readStoredInventory(directory: string, key: string): Promise<TestInventory | undefined> {
  const path = getEntryPath(directory, key);
  const text = (await isFresh(path)) ? await readFile(path, 'utf8').catch(() => '') : '';
  return inventorySchema.safeParse(parseJson(text)).data;
}

/** Also removes the expired entries. */
export async function storeInventory(directory: string, key: string, inventory: TestInventory): Promise<void> {
  await mkdir(directory, { recursive: true });
  for (const name of await readdir(directory))
    if (!(await isFresh(join(directory, name)))) await rm(join(directory, name), { force: true });
  await writeFile(getEntryPath(directory, key), JSON.stringify(inventory));
}
