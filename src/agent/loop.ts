import { markVerbatim, t } from '../domain/fixed-text.js';
import { BudgetExhaustedError } from '../domain/meter.js';
import type { PricedResponse } from '../llm/chain.js';
import { ModelError } from '../llm/errors.js';
import type { Conversation } from './conversation.js';
import { ConversationManager } from './conversation-manager.js';
import { createEventEmitter } from './events.js';
import { ProgressLog } from './progress-log.js';
import { StallDetector } from './stall-detector.js';
import {
  countInvalidCalls,
  createTools,
  executeToolCalls,
  isResultCall,
  type ParsedToolCall,
  parseToolCalls,
  type ToolCallResult,
} from './tool-calls.js';
import { parseArguments } from './tools/arguments.js';
import { type Tool, toToolSpec } from './tools/tool.js';
import type { AgentOptions, AgentOutcome, AgentResult, StopReason } from './types.js';

const DEFAULT_MAX_TURNS = 200;

const HANDOVER_PROMPT =
  'Your context is nearly full, and you will go on from a note. Reply with that note alone, with no tool call, in under 600 words: what you found, what is done, what failed, and what remains.';

const STOP_DETAILS: Record<StopReason, string> = {
  aborted: t`The run was interrupted.`,
  budget: t`The budget is spent.`,
  turns: t`The model used all its turns without finishing.`,
  bad_calls: t`The model made invalid tool calls three times in a row.`,
  repeating: t`The model kept repeating itself without progress.`,
  no_finish: t`The model stopped working without calling finish.`,
  refused: t`The model refused the task.`,
  context: t`The task does not fit in the model's context.`,
};

interface LoopContext<Result> {
  options: AgentOptions<Result>;
  tools: Tool[];
  progressLog: ProgressLog;
  conversations: ConversationManager;
  /** Throws if `options.shell` has rejected, which prevents further model calls. */
  assertShellStarted(): void;
}

function createStoppedOutcome(reason: StopReason): AgentOutcome<never> {
  return { kind: 'stopped', reason, detail: STOP_DETAILS[reason] };
}

/** Runs `input.role` until it finishes, pauses or stops. Throws only if every model, a hook or the shell fails. */
export function runAgent<Result>(input: AgentOptions<Result>): Promise<AgentResult<Result>> {
  const options = { ...input, emit: createEventEmitter(input.emit, input.redactor) };
  const { redactor, extraTools = [], note, shell } = options;
  const tools = createTools(options);
  const extraToolNames = extraTools.map((tool) => tool.name);
  const progressLog = new ProgressLog(redactor, extraToolNames, note);
  const shellErrors: unknown[] = [];
  shell?.catch((error) => shellErrors.push(error));
  const assertShellStarted = (): void => {
    if (shellErrors.length > 0) throw shellErrors[0];
  };
  return runToCompletion({
    options,
    tools,
    progressLog,
    conversations: new ConversationManager(options, tools.map(toToolSpec), progressLog),
    assertShellStarted,
  });
}

async function runToCompletion<Result>(context: LoopContext<Result>): Promise<AgentResult<Result>> {
  const { options, progressLog, conversations } = context;
  const outcome = await runTurns(context)
    .catch((error: unknown) => {
      if (options.signal.aborted) return createStoppedOutcome('aborted');
      if (error instanceof BudgetExhaustedError) return createStoppedOutcome('budget');
      throw error;
    })
    .finally(() => Promise.all(context.tools.map((tool) => tool.stop?.())));
  const resume = (message: string): Promise<AgentResult<Result>> => {
    progressLog.recordInstruction(message);
    conversations.appendUserText(message.trim() || 'Go on.');
    return runToCompletion(context);
  };
  return {
    ...outcome,
    note: progressLog.buildNote(),
    readPaths: [...progressLog.readPaths],
    comment: progressLog.comment,
    resume,
  };
}

async function runTurns<Result>(context: LoopContext<Result>): Promise<AgentOutcome<Result>> {
  const { options, progressLog, conversations } = context;
  let stallDetector = new StallDetector();
  for (let turnCount = 0; ; ) {
    if (options.signal.aborted) return createStoppedOutcome('aborted');
    if (turnCount >= (options.maxTurns ?? DEFAULT_MAX_TURNS)) return createStoppedOutcome('turns');
    context.assertShellStarted();

    const conversation = conversations.getConversation();
    // A new conversation must reread files, which must not count as repetition.
    if (conversation.responseCount === 0) stallDetector = new StallDetector();
    const needsHandover = conversations.isNearlyFull;
    if (needsHandover) conversation.appendUserText(HANDOVER_PROMPT);
    const response = await requestResponse(context, conversation);
    if (response instanceof ModelError) {
      const reason = conversations.recoverFromError(conversation, response);
      if (reason) return createStoppedOutcome(reason);
      continue;
    }

    turnCount++;
    const { parsedCalls, results, outcome } = await processResponse(context, conversation, response);
    if (outcome) return outcome;
    if (needsHandover) {
      if (response.text.trim()) progressLog.recordHandover();
      conversations.resetConversation();
      options.emit({ type: 'note', message: t`The context is nearly full. Restarting the conversation from a note.` });
    } else {
      const decision = stallDetector.evaluateTurn(response.stop, parsedCalls, results);
      if ('stop' in decision) return createStoppedOutcome(decision.stop);
      conversation.appendUserText(decision.advice);
    }

    const message = await options.afterTurn?.({ note: () => progressLog.buildNote() });
    if (!message) continue;
    progressLog.recordMessage(message);
    conversations.appendUserText(message);
  }
}

/** A `refused` or `overflow` response is billed, then returned as a `ModelError`. */
async function requestResponse<Result>(
  context: LoopContext<Result>,
  conversation: Conversation,
): Promise<PricedResponse | ModelError> {
  const response = await context.conversations.sendRequest(conversation);
  if (response instanceof ModelError) return response;
  if (response.stop === 'malformed') return { ...response, text: '', calls: [], native: null };
  if (response.stop !== 'refused' && response.stop !== 'overflow') return response;
  emitModelCall(context, conversation, response, countInvalidCalls([]));
  return new ModelError(
    response.stop,
    response.stop === 'refused' ? 'refused to answer' : 'exceeded the context window',
  );
}

async function processResponse<Result>(
  context: LoopContext<Result>,
  conversation: Conversation,
  response: PricedResponse,
): Promise<{ parsedCalls: ParsedToolCall[]; results: ToolCallResult[]; outcome?: AgentOutcome<Result> }> {
  const { options, tools, progressLog } = context;
  const parsedCalls = parseToolCalls(response, tools);
  const invalidCounts = countInvalidCalls(parsedCalls);
  if (response.stop === 'malformed') invalidCounts.invalidJson++;
  // A weak model may return its result as text instead of calling `finish`.
  const isPlainText = parsedCalls.length === 0 && response.stop === 'complete';
  const textResult = isPlainText ? parseArguments(response.text, options.role.result) : null;
  if (textResult?.kind === 'valid') invalidCounts.parseFallbacks++;
  emitModelCall(context, conversation, response, invalidCounts);
  conversation.appendResponse(response);
  progressLog.recordComment(response.text);

  const results = await executeToolCalls(parsedCalls, options, (guide) => conversation.hasSentGuide(guide));
  progressLog.recordToolCalls(results);
  for (const result of results) {
    const { path = [], namedPaths = [], changedPaths = [] } = result;
    conversation.appendToolResult(result, await options.getGuides?.([path, namedPaths, changedPaths].flat()));
  }

  if (results.some((result) => result.pause)) return { parsedCalls, results, outcome: { kind: 'paused' } };
  const finishCall =
    parsedCalls.findLast((parsedCall, index) => isResultCall(parsedCall) && results[index]?.ok) ?? textResult;
  if (finishCall?.kind !== 'valid') return { parsedCalls, results };
  return { parsedCalls, results, outcome: { kind: 'finished', result: finishCall.input as Result } };
}

function emitModelCall<Result>(
  { options, conversations }: LoopContext<Result>,
  { model }: Conversation,
  { text, tokens, spend, latencyMs }: PricedResponse,
  invalidCounts: ReturnType<typeof countInvalidCalls>,
): void {
  options.emit({
    type: 'llm_call',
    role: options.role.name,
    model: model.name,
    comment: markVerbatim(text.trim()) || undefined,
    usage: { calls: 1, ...tokens, ...spend, latencyMs, ...invalidCounts },
    fallbackChain: conversations.fallbackChain,
  });
}
