import * as z from 'zod';
import type { Config } from './config.js';

export const usageSchema = z.object({
  calls: z.int().default(0),
  /** Input that was neither read from nor written to the prompt cache. */
  inputTokens: z.number().default(0),
  cacheReadTokens: z.number().default(0),
  cacheWriteTokens: z.number().default(0),
  outputTokens: z.number().default(0),
  usd: z.number().default(0),
  /** Tokens of models with no known price, which `usd` leaves out. */
  unpricedTokens: z.number().default(0),
  latencyMs: z.number().default(0),
  invalidJson: z.int().default(0),
  parseFallbacks: z.int().default(0),
  validationRejections: z.int().default(0),
});

export type Usage = z.output<typeof usageSchema>;

/** What the budgets count. */
export const spendSchema = z.object({ usd: z.number(), unpricedTokens: z.number() });
export type Spend = z.output<typeof spendSchema>;

const USAGE_KEYS = usageSchema.keyof().options;

export const NO_USAGE: Usage = usageSchema.parse({});

export const NO_SPEND: Spend = { usd: 0, unpricedTokens: 0 };

function combineSpendWith(operator: (left: number, right: number) => number): (left: Spend, right: Spend) => Spend {
  return (left, right) => ({
    usd: operator(left.usd, right.usd),
    unpricedTokens: operator(left.unpricedTokens, right.unpricedTokens),
  });
}

export const addSpend = combineSpendWith((left, right) => left + right);
export const subtractSpend = combineSpendWith((left, right) => left - right);
export const minSpend = combineSpendWith(Math.min);
export const maxSpend = combineSpendWith(Math.max);

export function addUsage(total: Usage, increment: Usage): Usage {
  const sum = { ...total };
  for (const key of USAGE_KEYS) sum[key] += increment[key];
  return sum;
}

/** Returns the total spend at which the task budget is exhausted, counted from `baseline`. */
export function getTaskSpendLimit({ budget }: Config, baseline: Spend = NO_USAGE): Spend {
  return { usd: baseline.usd + budget.task_usd, unpricedTokens: baseline.unpricedTokens + budget.task_tokens };
}

export function reachesLimit(spent: Spend, limit: Spend): boolean {
  return spent.usd >= limit.usd || spent.unpricedTokens >= limit.unpricedTokens;
}
