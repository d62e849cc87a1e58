import pLimit from 'p-limit';
import { markVerbatim } from '../domain/fixed-text.js';
import type { Usage } from '../domain/usage.js';
import type { ModelResponse, ToolCall, ToolResult } from '../llm/types.js';

import { RESULT_TOOL_NAMES } from './roles/role.js';
import { type ParsedArguments, parseArguments } from './tools/arguments.js';
import { BUILT_IN_TOOLS } from './tools/built-in.js';
import { type Tool, ToolError, type ToolOutcome, toJsonSchema } from './tools/tool.js';
import type { AgentOptions } from './types.js';

const MAX_CONCURRENT_CALLS = 8;

const WITHHELD_TEXT = '[withheld: names a file that needs a git filter]';
const UNSEEN_GUIDE_ERROR = 'Not finished: check your changes against the instructions above, then finish again.';
const TRUNCATED_CALL_ERROR = 'Not run: your reply was cut off at the output limit. Send it again in smaller pieces.';

/** A tool call after validation against the tool's `input` schema. */
export type ParsedToolCall = { call: ToolCall } & (
  | (Extract<ParsedArguments, { kind: 'valid' }> & { tool: Tool })
  | { kind: 'invalid_json' | 'rejected' | 'cut_off'; errorMessage: string }
);

export type ToolCallResult = ToolResult &
  ToolOutcome & { /** The tool name and subject, not redacted. */ label: string; confidential?: boolean };

export function isResultCall({ call }: { call: ToolCall }): boolean {
  return RESULT_TOOL_NAMES.some((name) => name === call.name);
}

export function createTools(options: AgentOptions<unknown>): Tool[] {
  const { role, extraTools = [] } = options;
  const finishTool: Tool = {
    name: role.resultTool ?? 'finish',
    description: 'End your work. May follow other calls.',
    input: role.result,
    schema: toJsonSchema(role.shownResult ?? role.result),
    run: async () => ({ ok: true, text: 'Received.' }),
  };
  return [...role.tools.map((name) => BUILT_IN_TOOLS[name](options)), ...extraTools, finishTool];
}

export function parseToolCalls({ calls, stop }: ModelResponse, tools: Tool[]): ParsedToolCall[] {
  return calls.map((call, index) => {
    if (stop === 'cut_off' && index === calls.length - 1)
      return { call, kind: 'cut_off', errorMessage: TRUNCATED_CALL_ERROR };
    const tool = tools.find(({ name }) => name === call.name);
    if (tool) return { call, tool, ...markVerbatim(parseArguments(call.json, tool.input)) };
    return {
      call,
      kind: 'rejected',
      errorMessage: `No such tool. There are: ${tools.map(({ name }) => name).join(', ')}.`,
    };
  });
}

export function countInvalidCalls(
  parsedCalls: ParsedToolCall[],
): Pick<Usage, 'invalidJson' | 'parseFallbacks' | 'validationRejections'> {
  return {
    invalidJson: parsedCalls.filter((parsedCall) => parsedCall.kind === 'invalid_json').length,
    parseFallbacks: parsedCalls.filter((parsedCall) => parsedCall.kind === 'valid' && parsedCall.recovered).length,
    validationRejections: parsedCalls.filter((parsedCall) => parsedCall.kind === 'rejected').length,
  };
}

/** The call's command, path or summary, or else its raw arguments. */
function getCallSubject(parsedCall: ParsedToolCall): string {
  const { command, path, summary } = (parsedCall.kind === 'valid' ? parsedCall.input : {}) as Record<string, unknown>;
  return [command, path, summary].find((field) => typeof field === 'string') ?? parsedCall.call.json;
}

async function runTool(parsedCall: ParsedToolCall, { signal }: AgentOptions<unknown>): Promise<ToolOutcome> {
  if (parsedCall.kind !== 'valid') return { ok: false, text: parsedCall.errorMessage };
  try {
    return await parsedCall.tool.run(parsedCall.input);
  } catch (error) {
    if (error instanceof ToolError) return { ok: false, text: error.message };
    if (signal.aborted) return { ok: false, text: 'Interrupted.' };
    throw error;
  }
}

async function executeToolCall(
  parsedCall: ParsedToolCall,
  skipReason: string | null,
  options: AgentOptions<unknown>,
): Promise<ToolCallResult> {
  const { emit } = options;
  const confidential = !isResultCall(parsedCall) && (await options.isConfidential?.(getCallSubject(parsedCall)));
  const { name } = parsedCall.call;
  const args = confidential ? WITHHELD_TEXT : getCallSubject(parsedCall);
  emit({ type: 'tool_call', name, args });
  const outcome = skipReason ? { ok: false, text: skipReason } : await runTool(parsedCall, options);
  emit({ type: 'tool_result', name, args, ok: outcome.ok, summary: confidential ? WITHHELD_TEXT : outcome.text });
  return { ...outcome, call: parsedCall.call, label: `${name} ${args}`, confidential };
}

function getSkipReason(
  parsedCall: ParsedToolCall,
  previousResults: ToolCallResult[],
  signal: AbortSignal,
): string | null {
  if (parsedCall.kind !== 'valid') return null;
  if (previousResults.some((result) => result.pause)) return 'Not run: an earlier call paused the work.';
  if (!isResultCall(parsedCall)) return signal.aborted ? 'Not run: the work was interrupted.' : null;
  return previousResults.every((result) => result.ok)
    ? null
    : 'Not finished: another call in this reply failed. See to that first.';
}

/** The files that `results` changed, or may have changed. */
function listWrittenPaths(results: ToolCallResult[]): string[] {
  return results.flatMap(({ call, path, changedPaths = [] }) => (path && call.name !== 'read' ? path : changedPaths));
}

/** Adjacent read-only calls share a batch. `finish` is sorted last. */
function groupIntoBatches(parsedCalls: ParsedToolCall[]): ParsedToolCall[][] {
  const isReadOnly = (parsedCall?: ParsedToolCall): boolean =>
    parsedCall?.kind === 'valid' && !!parsedCall.tool.isReadOnly?.(parsedCall.input);
  const batches: ParsedToolCall[][] = [];
  for (const parsedCall of parsedCalls.toSorted((a, b) => Number(isResultCall(a)) - Number(isResultCall(b)))) {
    const lastBatch = batches.at(-1);
    if (lastBatch && isReadOnly(lastBatch[0]) && isReadOnly(parsedCall)) lastBatch.push(parsedCall);
    else batches.push([parsedCall]);
  }
  return batches;
}

/** Returns one result per call, in the order of `parsedCalls`. */
export async function executeToolCalls(
  parsedCalls: ParsedToolCall[],
  options: AgentOptions<unknown>,
  hasSentGuide: (guide: string) => boolean,
): Promise<ToolCallResult[]> {
  const limit = pLimit(MAX_CONCURRENT_CALLS);
  const results: ToolCallResult[] = [];
  for (const batch of groupIntoBatches(parsedCalls)) {
    // A guide is sent with the result of a change, which the model never reads if the same reply finishes.
    const guides = batch.some((parsedCall) => parsedCall.kind === 'valid' && isResultCall(parsedCall))
      ? await options.getGuides?.(listWrittenPaths(results))
      : [];
    const guideError = guides?.some((guide) => !hasSentGuide(guide)) ? UNSEEN_GUIDE_ERROR : null;
    results.push(
      ...(await limit.map(batch, (parsedCall) =>
        executeToolCall(parsedCall, getSkipReason(parsedCall, results, options.signal) ?? guideError, options),
      )),
    );
  }
  return parsedCalls.flatMap((parsedCall) => results.filter(({ call }) => call === parsedCall.call));
}
