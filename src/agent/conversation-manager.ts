import type { Image } from '../domain/context-snapshot.js';
import { t } from '../domain/fixed-text.js';
import { createChainExhaustedError, type Model, type ModelFailure, type PricedResponse } from '../llm/chain.js';
import { IncompleteResponseError, type ModelError } from '../llm/errors.js';
import type { ToolSpec } from '../llm/types.js';
import { truncateLine } from '../text/truncate.js';
import { Conversation } from './conversation.js';
import { sendMeteredRequest } from './metered-call.js';
import type { ProgressLog } from './progress-log.js';
import type { AgentOptions, StopReason } from './types.js';

/** Above this, a new conversation costs less than resending the history, even from the cache. */
const MAX_CONTEXT_TOKENS = 100_000;
/** The minimum growth beyond `initialTokens`. Otherwise a large initial prompt would force a restart on every turn. */
const MIN_GROWTH_TOKENS = 20_000;
/** The minimum growth after an overflow, so that a small context still makes progress between restarts. */
const MIN_GROWTH_FACTOR = 1.25;
const SHRINK_FACTOR = 0.7;
/** The maximum number of error-triggered restarts per model. */
const MAX_RECOVERIES = 4;
const MIN_NOTE_RATIO = 0.25;
const MAX_CAUSE_CHARS = 300;

const RESUME_PROMPT =
  'Work on this task has begun, and the work tree holds it. Check `git status`, then go on from here:';

/** Manages the conversations of one agent run. Starts a new one when the context is full or a model fails. */
export class ConversationManager {
  private conversation: Conversation | null = null;
  private failures: ModelFailure[] = [];
  private images: Image[];
  private recoveryCount = 0;
  private noteRatio = 1;
  private limitTokens = Infinity;

  constructor(
    private readonly options: AgentOptions<unknown>,
    private readonly tools: ToolSpec[],
    private readonly progressLog: ProgressLog,
  ) {
    this.images = options.images ?? [];
  }

  /** The models that failed, then the one in use. Empty if no model has failed. */
  get fallbackChain(): string[] {
    const failed = this.failures.map(({ model }) => model.name);
    return failed.length > 0 && this.conversation ? [...failed, this.conversation.model.name] : [];
  }

  get isNearlyFull(): boolean {
    if (!this.conversation?.responseCount) return false;
    const { tokens, initialTokens, model } = this.conversation;
    const defaultLimit = Math.max(MAX_CONTEXT_TOKENS, initialTokens + MIN_GROWTH_TOKENS);
    const contextLimit = Math.min(this.limitTokens, model.getContextTokens() * SHRINK_FACTOR);
    const observedLimit = Math.max(contextLimit, initialTokens * MIN_GROWTH_FACTOR);
    return tokens >= Math.min(defaultLimit, observedLimit);
  }

  /** Without an open conversation this is a no-op: the next one gets `text` from `progressLog`. */
  appendUserText(text: string): void {
    this.conversation?.appendUserText(text);
  }

  resetConversation(): void {
    this.conversation = null;
  }

  getConversation(): Conversation {
    if (this.conversation) return this.conversation;
    const { role, initialPrompt, redactor } = this.options;
    const model = this.selectModel();
    const task = typeof initialPrompt === 'string' ? initialPrompt : initialPrompt[model.rank];
    const note = this.progressLog.buildNote(this.noteRatio);
    this.conversation = new Conversation({
      model,
      system: role.prompts[model.rank],
      tools: this.tools,
      initialPrompt: note ? `${task}\n\n${RESUME_PROMPT}\n\n${note}` : task,
      images: this.images,
      redactText: redactor.redactKnown,
    });
    if (this.images.length < (this.options.images?.length ?? 0)) {
      this.conversation.appendUserText('[The screenshots could not be sent.]');
    }
    return this.conversation;
  }

  /** Returns the `ModelError` that remains after retries. Throws `BudgetExhaustedError`. */
  sendRequest(conversation: Conversation): Promise<PricedResponse | ModelError> {
    const { meter, signal, emit, role } = this.options;
    const { model } = conversation;
    return sendMeteredRequest(conversation, {
      meter,
      signal,
      hasFallback: this.listUntriedModels().length > 1,
      onRetry: (error, delayMs) => this.emitWarning(model, error, t`Trying again in ${Math.ceil(delayMs / 1000)} s.`),
      onEstimate: (usage) =>
        emit({ type: 'llm_call', role: role.name, model: model.name, usage, fallbackChain: this.fallbackChain }),
    });
  }

  /** Prepares a smaller request or the next model. Returns a `StopReason` if neither exists, or throws on an outage. */
  recoverFromError(failed: Conversation, error: ModelError): StopReason | null {
    this.resetConversation();
    const isRequestError = error.kind === 'overflow' || error.kind === 'rejected';
    const recoveryMessage =
      isRequestError && this.recoveryCount++ < MAX_RECOVERIES && this.shrinkRequest(failed, error);
    if (!recoveryMessage) return this.abandonModel(failed.model, error);
    this.emitWarning(failed.model, error, recoveryMessage);
    return null;
  }

  /** Makes the next request smaller than that of `failed`. Returns a description, or null if it cannot shrink. */
  private shrinkRequest(failed: Conversation, { kind }: ModelError): string | null {
    if (failed.responseCount > 0) {
      if (kind === 'overflow') this.limitTokens = Math.min(this.limitTokens, failed.tokens) * SHRINK_FACTOR;
      return t`Restarting the conversation from a note.`;
    }
    if (this.images.length > 0) {
      this.images = [];
      return t`Trying without the screenshots.`;
    }
    if (kind !== 'overflow') return null;
    const previousNote = this.progressLog.buildNote(this.noteRatio);
    this.noteRatio = Math.max(this.noteRatio / 2, MIN_NOTE_RATIO);
    return this.progressLog.buildNote(this.noteRatio).length < previousNote.length
      ? t`Trying with a shorter note.`
      : null;
  }

  private abandonModel(model: Model, error: ModelError): StopReason | null {
    this.failures.push({ model, error });
    this.images = this.options.images ?? [];
    this.recoveryCount = 0;
    this.noteRatio = 1;
    this.limitTokens = Infinity;
    if (this.listUntriedModels().length === 0 && error.kind !== 'transient') this.requeueTransientFailure();
    if (this.listUntriedModels().length > 0) {
      this.emitWarning(model, error, t`Moving to the next model.`);
      return null;
    }
    const failures = this.failures.splice(0);
    if (error.kind === 'overflow') return 'context';
    if (error.kind === 'refused') return 'refused';
    throw createChainExhaustedError(failures, (text) => this.formatCause(text));
  }

  /** A model that failed fast in favor of an unusable fallback is retried with its full backoff. */
  private requeueTransientFailure(): void {
    const index = this.failures.findIndex(
      ({ error }) => error.kind === 'transient' && !(error instanceof IncompleteResponseError),
    );
    if (index >= 0) this.failures.splice(index, 1);
  }

  private listUntriedModels(): Model[] {
    const { models, tier = 'main' } = this.options;
    return models[tier].filter((model) => !this.failures.some((failure) => failure.model === model));
  }

  /** Skips models with a cached error, except the last one, which is always tried. */
  private selectModel(): Model {
    const [model = this.options.models.main[0], ...fallbacks] = this.listUntriedModels();
    const error = fallbacks.length > 0 && model.getCachedError();
    if (!error) return model;
    this.failures.push({ model, error });
    return this.selectModel();
  }

  private formatCause(text: string): string {
    return truncateLine(this.options.redactor.redactAll(text), MAX_CAUSE_CHARS);
  }

  private emitWarning(model: Model, error: ModelError, actionMessage: string): void {
    const cause = this.formatCause(error.message).replace(/\.$/, '');
    this.options.emit({ type: 'warning', message: t`${model.name}: ${cause}. ${actionMessage}` });
  }
}
