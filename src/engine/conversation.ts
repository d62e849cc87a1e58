import { runAgent } from '../agent/loop.js';
import { createAnswerRole } from '../agent/roles/evaluation.js';
import type { AgentOptions, AgentResult } from '../agent/types.js';
import { t } from '../domain/fixed-text.js';
import { createFilteredPathMatcher } from '../git/filter-attributes.js';
import type { EngineContext } from './context.js';
import { createBlockedResult, createSuspendedResult, ModelInterruptedError } from './results.js';
import type { StopResult } from './types.js';

type EngineAgentOptions<Result> = Pick<AgentOptions<Result>, 'role' | 'initialPrompt'> & Partial<AgentOptions<Result>>;

/** Starts a conversation under the task's budget, signal and event stream. */
export function runConversation<Result>(
  context: EngineContext,
  options: EngineAgentOptions<Result>,
): Promise<AgentResult<Result>> {
  const { git, dir, signal, meter, redactor, store } = context;
  return runAgent({
    models: context.getModels(),
    dir,
    signal,
    meter,
    redactor,
    maxTimeoutMs: context.config.timeout_minutes * 60_000,
    emit: store.emitEvent,
    isConfidential: createFilteredPathMatcher(options.dir ? git.forDirectory(options.dir) : git, store.state.base),
    ...options,
  });
}

/** The block or suspension for a conversation that ended without a result. */
export function toStopResult<Result>(agentResult: AgentResult<Result>): StopResult {
  if (agentResult.kind !== 'stopped') return createBlockedResult('escalation', t`The model stopped without a result.`);
  if (agentResult.reason === 'aborted') return createSuspendedResult('time');
  if (agentResult.reason === 'budget') return createSuspendedResult('budget');
  const lastMessage = agentResult.comment ? t`\nIts last words: ${agentResult.comment}` : '';
  return createBlockedResult(
    'escalation',
    t`${agentResult.detail}${lastMessage}`,
    t`Answer with a hint, or retry as it is.`,
  );
}

export async function queryModel(context: EngineContext, system: string, prompt: string): Promise<string> {
  const agentResult = await runConversation(context, {
    role: createAnswerRole(system),
    initialPrompt: prompt,
    maxTurns: 1,
  });
  if (agentResult.kind === 'finished') return agentResult.result.summary;
  const result = toStopResult(agentResult);
  if (result.kind === 'suspended') throw new ModelInterruptedError(result);
  return agentResult.comment;
}
