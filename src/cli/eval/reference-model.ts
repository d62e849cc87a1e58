import type { TaskRequest } from '../../domain/request.js';
import { NO_SPEND } from '../../domain/usage.js';
import type { Model, ModelChains } from '../../llm/chain.js';
import type { ModelRequest, ToolCall } from '../../llm/types.js';

export const REPAIR_REFUSAL = 'The harness asked for a repair of the merged change.';
const NO_TOKENS = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

/** Stands in for a model: writes the diff from `parent` to `tree` through the real tools, once, and repairs nothing. */
export function createReferenceModels(parent: string, tree: string, request: TaskRequest): ModelChains {
  let isApplied = false;
  function selectCalls({ tools }: ModelRequest): [name: string, input: object][] {
    const hasTool = (name: string): boolean => tools.some((tool) => tool.name === name);
    // The acceptance check can only add a caveat, so accepting leaves the verdict to the gates.
    if (hasTool('report_acceptance')) return [['report_acceptance', { verdict: 'accept', reasons: [] }]];
    if (!hasTool('finish')) return [];
    const report = {
      summary: request.title,
      criteria: request.success_criteria.map(() => 'Met by the merged change.'),
    };
    // A query for a test command takes only a summary, and this one proposes nothing.
    const takesCriteria = JSON.stringify(tools.map(({ schema }) => schema)).includes('"criteria"');
    if (!hasTool('bash')) return [['finish', takesCriteria ? report : { summary: report.summary }]];
    if (isApplied) return [['finish', { ...report, question: REPAIR_REFUSAL }]];
    isApplied = true;
    const command = `git diff-tree -r -p --binary ${parent} ${tree} | git apply --whitespace=nowarn`;
    return [
      ['bash', { command }],
      ['finish', report],
    ];
  }
  const model: Model = {
    name: 'reference',
    maxOutputTokens: 0,
    getContextTokens: () => Infinity,
    hasEstimatedPrice: () => false,
    getFixMessage: () => null,
    rank: 'full',
    computeCost: () => NO_SPEND,
    getCachedError: () => undefined,
    async sendRequest(prompt) {
      const calls = selectCalls(prompt).map(
        ([name, input]): ToolCall => ({ id: crypto.randomUUID(), name, json: JSON.stringify(input) }),
      );
      return { stop: 'complete', text: '', calls, native: calls, tokens: NO_TOKENS, spend: NO_SPEND, latencyMs: 0 };
    },
  };
  return { main: [model], light: [model] };
}
