import type * as z from 'zod';
import type { PromptRank } from '../../llm/types.js';

export type ToolName = 'bash' | 'read' | 'edit' | 'write';

export const RESULT_TOOL_NAMES = ['finish', 'report_acceptance'] as const;
type ResultToolName = (typeof RESULT_TOOL_NAMES)[number];

/** The prompts, tools and result schema of one kind of agent run. */
export interface Role<Result> {
  name: string;
  /** The system prompt, for strong and for weak models. */
  prompts: Record<PromptRank, string>;
  tools: readonly ToolName[];
  /** The tool that ends the run. Defaults to `finish`. */
  resultTool?: ResultToolName;
  /** An object schema for the arguments of `resultTool`. The model reads its descriptions and its error messages. */
  result: z.ZodType<Result>;
  /** The part of `result` that the model is shown, if some fields are of no use to this run. */
  shownResult?: z.ZodType;
}
