import * as z from 'zod';
import { type Config, effortSchema } from './config.js';

/** The settings that an issue chooses for its own task. */
export const taskChoicesSchema = z.object({
  baseBranch: z.string().optional(),
  model: z.string().optional(),
  effort: effortSchema.optional(),
  budgetUsd: z.number().optional(),
  /** The question to ask about an invalid choice. No work starts while it is set. */
  error: z.string().optional(),
});

export type TaskChoices = z.output<typeof taskChoicesSchema>;

/** The repository's settings with `choices` applied. The daily budget is not a choice. */
export function applyTaskChoices(config: Config, { model, effort, budgetUsd }: TaskChoices): Config {
  return {
    ...config,
    model: model ?? config.model,
    effort: effort ?? config.effort,
    budget: { ...config.budget, task_usd: budgetUsd ?? config.budget.task_usd },
  };
}
