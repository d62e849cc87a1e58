import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Config } from '../../domain/config.js';
import { InputError } from '../../domain/errors.js';
import { parseJson } from '../../domain/json.js';
import { getReservationIncrement, type Meter, openMeter } from '../../domain/meter.js';
import { getTaskSpendLimit, NO_SPEND, type Spend, spendSchema } from '../../domain/usage.js';
import { reduceWorkState } from '../../domain/work-transitions.js';
import { type LocalTask, writeTaskFile } from './task.js';

/** An upper bound of the task's spend: the reserved ceiling during a build, and the actual total after it. */
const CEILING_FILE = 'spend-ceiling.json';

export function readSpendCeiling(taskDirectory: string): Spend {
  const path = join(taskDirectory, CEILING_FILE);
  const ceiling = existsSync(path) ? spendSchema.safeParse(parseJson(readFileSync(path, 'utf8'))).data : NO_SPEND;
  if (!ceiling) throw new InputError(`${path} is damaged. Remove it, then resume.`);
  return ceiling;
}

/** Adds to `task.work` what a killed run had reserved. `closeMeter` releases the unspent part of the reservation. */
export async function openLocalMeter(
  task: LocalTask,
  config: Config,
): Promise<{ meter: Meter; closeMeter(): Promise<void> }> {
  const ceiling = readSpendCeiling(task.directory);
  task.work = reduceWorkState(task.work, { type: 'spend_raised', minimum: ceiling });
  const serialize = pLimit(1);
  const saveCeiling = (total: Spend): Promise<void> =>
    serialize(writeTaskFile, task, CEILING_FILE, `${JSON.stringify(total)}\n`);
  const spent = spendSchema.parse(task.work.usage);
  const limit = getTaskSpendLimit(config, task.run.budgetBaseline);
  const meter = openMeter({ spent, limit, increment: getReservationIncrement(config), ceiling: spent, saveCeiling });
  return { meter, closeMeter: () => saveCeiling(meter.close()) };
}
