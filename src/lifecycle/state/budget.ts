import type { Config } from '../../domain/config.js';
import { applyTaskChoices } from '../../domain/task-choices.js';
import {
  addSpend,
  getTaskSpendLimit,
  minSpend,
  NO_SPEND,
  reachesLimit,
  type Spend,
  spendSchema,
  subtractSpend,
} from '../../domain/usage.js';
import type { Block } from '../../domain/work-state.js';
import type { RepositoryState, TaskState } from './schema.js';

/** Days are UTC. A clock that is behind the last writer's does not start a new day. */
function getDailySpend({ dailySpend }: RepositoryState, now: Date): RepositoryState['dailySpend'] {
  const date = now.toISOString().slice(0, 10);
  return dailySpend.date >= date ? dailySpend : { date, ...NO_SPEND };
}

/** The daily total after adding the usage that `task` has gained over `state.active`. */
export function updateDailySpend(state: RepositoryState, task: TaskState, now: Date): RepositoryState['dailySpend'] {
  const dailySpend = getDailySpend(state, now);
  return { ...dailySpend, ...addSpend(dailySpend, subtractSpend(task.work.usage, (state.active ?? task).work.usage)) };
}

function getSpendLimits(
  state: RepositoryState,
  task: TaskState,
  config: Config,
  now: Date,
): Record<'budget' | 'daily_budget', Spend> {
  const { budget } = config;
  const dailySpend = getDailySpend(state, now);
  const dailyLimit = addSpend(
    { usd: budget.daily_usd, unpricedTokens: budget.daily_tokens },
    dailySpend.budgetBaseline ?? NO_SPEND,
  );
  return {
    budget: getTaskSpendLimit(applyTaskChoices(config, task.choices), task.budgetBaseline),
    daily_budget: addSpend(task.work.usage, subtractSpend(dailyLimit, dailySpend)),
  };
}

/** The task's total usage at which work must stop. */
export function getSpendLimit(state: RepositoryState, task: TaskState, config: Config, now: Date): Spend {
  const { budget, daily_budget } = getSpendLimits(state, task, config, now);
  return minSpend(budget, daily_budget);
}

export function findExhaustedBudget(
  state: RepositoryState,
  task: TaskState,
  config: Config,
  now: Date,
): 'budget' | 'daily_budget' | null {
  const { budget, daily_budget } = getSpendLimits(state, task, config, now);
  if (reachesLimit(task.work.usage, budget)) return 'budget';
  return reachesLimit(task.work.usage, daily_budget) ? 'daily_budget' : null;
}

export function isBudgetBlock(block: Block | null): boolean {
  return block?.kind === 'budget' || block?.kind === 'daily_budget';
}

/** Renews the daily budget by raising `budgetBaseline`. The recorded spend is unchanged. */
export function renewDailyBudget({ dailySpend }: RepositoryState): RepositoryState['dailySpend'] {
  return { ...dailySpend, budgetBaseline: spendSchema.parse(dailySpend) };
}
