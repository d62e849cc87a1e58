import { t } from '../../domain/fixed-text.js';
import { computeCeiling, getReservationIncrement, type Meter, openMeter } from '../../domain/meter.js';
import { applyTaskChoices } from '../../domain/task-choices.js';
import { type Spend, spendSchema } from '../../domain/usage.js';
import type { RunContext } from '../context.js';
import { getSpendLimit } from './budget.js';
import type { TaskState } from './schema.js';

/** Opens the meter for one claimed step. The caller must save `ceiling`, the first increment, before using `meter`. */
export function openTaskMeter(
  { stateStore, config, clock, recorder }: RunContext,
  task: TaskState,
): { meter: Meter; ceiling: Spend } {
  const spent = spendSchema.parse(task.work.usage);
  // The limit stays valid past midnight: a save charges the day on which it is made, never an earlier one.
  const limit = getSpendLimit(stateStore.state, task, config, clock());
  const increment = getReservationIncrement(applyTaskChoices(config, task.choices));
  const ceiling = computeCeiling(spent, increment, limit);
  const saveCeiling = (spendCeiling: Spend, total: Spend): Promise<void> =>
    recorder.saveUpdate({ message: 'Reserve spend', task: { spendCeiling }, spent: total });
  return { ceiling, meter: openMeter({ spent, limit, increment, ceiling, saveCeiling }) };
}

/** Charges the unsettled `ceiling` of another run. If that run is still alive, its next state write conflicts. */
export async function chargeReservation({ recorder }: RunContext, ceiling: Spend): Promise<void> {
  recorder.emit({
    type: 'note',
    message: t`The spend that the interrupted run had reserved counts against the budget`,
  });
  await recorder.saveUpdate({ message: 'Charge reserved spend', task: { spendCeiling: null }, spent: ceiling });
}
