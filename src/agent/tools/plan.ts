import * as z from 'zod';
import { questionSchema } from '../roles/shared-prompts.js';
import { defineTool, type Tool, type ToolOutcome, toJsonSchema } from './tool.js';

const MAX_ITEMS = 30;
const MAX_AREAS = 6;
const MAX_JOBS = 5;

const stringListSchema = z.array(z.string()).optional();
const percentSchema = z.number().optional();

const planSchema = z.object({
  goal: z.string().optional(),
  deliverables: stringListSchema,
  in_scope: stringListSchema,
  out_of_scope: stringListSchema,
  found: stringListSchema.describe('Facts you found in the code'),
  assumptions: z
    .array(z.object({ item: z.string(), value: z.string(), reasoning: z.string(), confidence: percentSchema }))
    .optional(),
  confidence: percentSchema,
  checklist: z.array(z.string()).max(MAX_ITEMS).optional(),
  done: stringListSchema,
  question: questionSchema.describe('Only if too unclear to start'),
  areas: z
    .array(z.object({ name: z.string(), jobs: z.array(z.string()).min(1).max(MAX_JOBS) }))
    .max(MAX_AREAS)
    .optional()
    .describe('Large work only: independent jobs for parallel workers'),
});

const ANALYSIS_FIELDS = {
  deliverables: true,
  in_scope: true,
  out_of_scope: true,
  found: true,
  assumptions: true,
} as const;

export type Plan = z.output<typeof planSchema>;

/** The schema is resent on every turn, so it shows `areas` and the analysis fields only where they are of use. */
export function createPlanTool(
  { offerTeam, offerAnalysis }: { offerTeam: boolean; offerAnalysis: boolean },
  onPlan: (plan: Plan) => ToolOutcome,
): Tool {
  return defineTool<Plan>({
    name: 'plan',
    description: 'Show people your goal and checklist. Call again beside other calls, with done ids.',
    input: planSchema,
    schema: toJsonSchema(
      planSchema.omit({ ...(!offerAnalysis && ANALYSIS_FIELDS), ...(!offerTeam && { areas: true }) }),
    ),
    run: async (plan) => onPlan(plan),
  });
}
