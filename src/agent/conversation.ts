import { fitsInRequest } from '../context/images.js';
import type { Image } from '../domain/context-snapshot.js';
import { countPromptTokens } from '../llm/catalog.js';
import type { Model, PricedResponse } from '../llm/chain.js';
import type { Message, ModelRequest, ToolResult, ToolSpec, UserMessage } from '../llm/types.js';

/** Deliberately low, so that token counts are overestimated. */
const BYTES_PER_TOKEN = 3;
/** Limits the tool results of one turn, which could otherwise fill the context. */
const MAX_TURN_CHARS = 120_000;
const OMITTED_RESULT = '[The call ran, but the results of this turn are too long together. Ask for this one again.]';
const OMITTED_IMAGE = '[The image is not shown: the conversation has reached the limit for images.]';

interface ConversationOptions {
  model: Model;
  system: string;
  tools: ToolSpec[];
  initialPrompt: string;
  images: Image[];
  redactText(text: string): string;
}

/** One model's append-only message history. All model input is redacted here. */
export class Conversation {
  readonly model: Model;
  responseCount = 0;
  /** The token count of the first request, which is the minimum after a restart. */
  initialTokens = 0;
  private sentTokens = 0;
  private readonly system: string;
  private readonly messages: Message[] = [];
  private readonly sentGuides = new Set<string>();
  private readonly images: Image[];
  private pendingMessage: UserMessage;

  constructor(private readonly options: ConversationOptions) {
    this.model = options.model;
    this.images = [...options.images];
    this.system = this.sanitizeText(options.system);
    this.pendingMessage = {
      role: 'user',
      results: [],
      text: this.sanitizeText(options.initialPrompt),
      images: options.images,
    };
  }

  /** A lone surrogate makes a request invalid JSON to the providers. Encoding replaces it. */
  private sanitizeText(text: string): string {
    return Buffer.from(this.options.redactText(text)).toString();
  }

  get prompt(): ModelRequest {
    return { system: this.system, tools: this.options.tools, messages: [...this.messages, this.pendingMessage] };
  }

  /** The estimated token count of the next request. */
  get tokens(): number {
    const pendingText = [this.pendingMessage.text, ...this.pendingMessage.results.map((result) => result.text)].join(
      '',
    );
    return this.sentTokens + Math.ceil(Buffer.byteLength(pendingText) / BYTES_PER_TOKEN);
  }

  /** `tokens`, plus the system prompt and the tools until a response has reported their size. */
  get requestTokens(): number {
    const unreportedText = this.responseCount === 0 ? this.system + JSON.stringify(this.options.tools) : '';
    return this.tokens + Math.ceil(Buffer.byteLength(unreportedText) / BYTES_PER_TOKEN);
  }

  appendUserText(text: string): void {
    if (text.trim())
      this.pendingMessage.text = [this.pendingMessage.text, this.sanitizeText(text)].filter(Boolean).join('\n\n');
  }

  hasSentGuide(guide: string): boolean {
    return this.sentGuides.has(guide) || this.options.initialPrompt.includes(guide);
  }

  /** Appends the result, followed by the `guides` that have not been sent. */
  appendToolResult({ call, ok, text, images = [] }: ToolResult, guides: string[] = []): void {
    const usedChars = this.pendingMessage.results.reduce((sum, result) => sum + result.text.length, 0);
    const resultText =
      usedChars > MAX_TURN_CHARS && text.length > OMITTED_RESULT.length ? OMITTED_RESULT : this.sanitizeText(text);
    const newGuides = guides.filter((guide) => !this.hasSentGuide(guide) && this.sentGuides.add(guide));
    const parts = [resultText.trim() ? resultText : '[Nothing]', ...newGuides.map((guide) => this.sanitizeText(guide))];
    const canSendImages = images.length > 0 && fitsInRequest([...this.images, ...images]);
    if (canSendImages) this.images.push(...images);
    else if (images.length > 0) parts.push(OMITTED_IMAGE);
    this.pendingMessage.results.push({ call, ok, text: parts.join('\n\n'), ...(canSendImages && { images }) });
  }

  appendResponse({ native, tokens }: PricedResponse): void {
    this.messages.push(this.pendingMessage);
    if (native) this.messages.push({ role: 'assistant', native });
    this.pendingMessage = { role: 'user', results: [], text: '', images: [] };
    this.sentTokens = countPromptTokens(tokens) + tokens.outputTokens;
    if (this.responseCount++ === 0) this.initialTokens = this.sentTokens;
  }
}
