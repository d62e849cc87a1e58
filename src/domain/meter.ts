import type { Config } from './config.js';
import { addSpend, maxSpend, minSpend, NO_SPEND, reachesLimit, type Spend } from './usage.js';

/** Each increment costs one state write. A killed run is overcharged by at most one increment plus its in-flight calls. */
const INCREMENTS_PER_TASK = 6;

export class BudgetExhaustedError extends Error {}

/** Records the actual cost of a reserved call. Call it exactly once, also when the call fails. */
export type SettleCall = (cost: Spend) => Promise<void>;

/** Admits model calls against a budget. All amounts but a call's cost are totals of the task. */
export interface Meter {
  /** Resolves once a saved ceiling covers a call of `maxCost`. Throws BudgetExhaustedError at the limit. */
  reserveCall(maxCost: Spend): Promise<SettleCall>;
  /** Rejects further calls. Returns the total spend, counting in-flight calls at their maximum cost. */
  close(): Spend;
}

interface MeterOptions {
  spent: Spend;
  limit: Spend;
  increment: Spend;
  /** The ceiling that is already saved. */
  ceiling: Spend;
  /** Must be durable when it resolves: the run after a kill counts `ceiling` as spent. */
  saveCeiling(ceiling: Spend, spent: Spend): Promise<void>;
}

export function getReservationIncrement({ budget }: Config): Spend {
  return { usd: budget.task_usd / INCREMENTS_PER_TASK, unpricedTokens: budget.task_tokens / INCREMENTS_PER_TASK };
}

/** One increment above `required`, but not past `limit` unless `required` itself is. */
export function computeCeiling(required: Spend, increment: Spend, limit: Spend): Spend {
  // Most tasks use priced models only, and a kill must not record unpriced tokens for them.
  const headroom = { ...increment, ...(required.unpricedTokens === 0 && { unpricedTokens: 0 }) };
  return maxSpend(required, minSpend(addSpend(required, headroom), limit));
}

export function openMeter(options: MeterOptions): Meter {
  const { limit, increment, saveCeiling } = options;
  let { spent, ceiling } = options;
  /** Corrects a `maxCost` that proved too low. */
  let largestCost = NO_SPEND;
  let closed = false;
  let pendingSave: Promise<void> | undefined;
  const inFlight = new Set<{ cost: Spend; settled: Promise<void> }>();
  const getExposure = (): Spend => [...inFlight].reduce((sum, call) => addSpend(sum, call.cost), spent);
  const isCovered = (total: Spend): boolean =>
    total.usd <= ceiling.usd && total.unpricedTokens <= ceiling.unpricedTokens;

  /** Joins the save in progress, if any, so the caller must check the ceiling again. */
  function raiseCeiling(required: Spend): Promise<void> {
    const newCeiling = maxSpend(ceiling, computeCeiling(required, increment, limit));
    pendingSave ??= saveCeiling(newCeiling, spent)
      .then(() => {
        ceiling = newCeiling;
      })
      .finally(() => {
        pendingSave = undefined;
      });
    return pendingSave;
  }

  function admitCall(maxCost: Spend): SettleCall {
    let notifySettled = (): void => {};
    const call = { cost: maxCost, settled: new Promise<void>((resolve) => (notifySettled = resolve)) };
    inFlight.add(call);
    return async (cost) => {
      inFlight.delete(call);
      spent = addSpend(spent, cost);
      largestCost = maxSpend(largestCost, cost);
      notifySettled();
      while (!closed && !isCovered(getExposure())) await raiseCeiling(getExposure());
    };
  }

  return {
    async reserveCall(maxCost) {
      for (;;) {
        if (closed || reachesLimit(spent, limit))
          throw new BudgetExhaustedError(
            `Budget exhausted: spent=${JSON.stringify(spent)}, limit=${JSON.stringify(limit)}, closed=${closed}.`,
          );
        const cost = maxSpend(maxCost, largestCost);
        const required = addSpend(getExposure(), cost);
        // Near the limit parallel calls are serialized, so that only one can cross it.
        if (reachesLimit(getExposure(), limit)) await Promise.race([...inFlight].map((call) => call.settled));
        else if (isCovered(required)) return admitCall(cost);
        else await raiseCeiling(required);
      }
    },
    close() {
      closed = true;
      return getExposure();
    },
  };
}

/** A meter that does not persist its ceiling, for work that is never resumed. */
export function openVolatileMeter(limit: Spend, spent: Spend = NO_SPEND): Meter {
  return openMeter({ spent, limit, increment: limit, ceiling: spent, saveCeiling: async () => {} });
}
