// Google no longer supports this SDK. It is used as a thin client, and only in this file, so that it can be swapped.
import {
  type GenerateContentRequest,
  type GenerativeModel,
  GoogleGenerativeAI,
  GoogleGenerativeAIFetchError,
} from '@google/generative-ai';
import * as z from 'zod';
import type { Effort } from '../../domain/config.js';
import { selectEffort } from '../capabilities.js';
import { IncompleteResponseError, toModelError } from '../errors.js';
import type {
  Message,
  ModelEndpoint,
  ModelRequest,
  ModelResponse,
  OutputListener,
  SendRequest,
  ToolResult,
} from '../types.js';
import { fetchWithoutIdleTimeout, listImages, splitPromptTokens } from './shared.js';

const tokenCountSchema = z.number().default(0);
// Loose, because a part must be sent back with all of its fields, especially `thoughtSignature`.
const partSchema = z.looseObject({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.string().optional(),
  functionCall: z.looseObject({ id: z.string().optional(), name: z.string(), args: z.unknown().optional() }).optional(),
});
const usageSchema = z.object({
  promptTokenCount: tokenCountSchema,
  cachedContentTokenCount: tokenCountSchema,
  candidatesTokenCount: tokenCountSchema,
  thoughtsTokenCount: tokenCountSchema,
});
const candidateSchema = z.object({
  content: z.object({ parts: z.array(partSchema).default([]) }).optional(),
  finishReason: z.string().optional(),
});
const chunkSchema = z.object({
  candidates: z.array(candidateSchema).default([]),
  promptFeedback: z.object({ blockReason: z.string().optional() }).optional(),
  usageMetadata: usageSchema.optional(),
  error: z.object({ code: z.number().optional(), message: z.string() }).optional(),
});

type GeminiPart = z.output<typeof partSchema>;

/** Every other reason (SAFETY, RECITATION, BLOCKLIST, PROHIBITED_CONTENT, SPII, LANGUAGE...) maps to `refused`. */
const STOP_REASONS: Record<string, ModelResponse['stop']> = {
  STOP: 'complete',
  MAX_TOKENS: 'cut_off',
  CONTINUATION: 'cut_off',
  MALFORMED_FUNCTION_CALL: 'malformed',
  MALFORMED_RESPONSE: 'malformed',
  UNEXPECTED_TOOL_CALL: 'malformed',
  TOO_MANY_TOOL_CALLS: 'malformed',
  MISSING_THOUGHT_SIGNATURE: 'malformed',
  OTHER: 'malformed',
};

/** Gemini 2.5 takes a token budget instead of a level. */
const THINKING_BUDGETS: Partial<Record<Effort, number>> = { low: 1024, medium: 8192, high: 24_576 };

function toFunctionResponse({ call, ok, text }: ToolResult): GeminiPart {
  const response = ok ? { output: text } : { error: text };
  return { functionResponse: { ...(call.id && { id: call.id }), name: call.name, response } };
}

/** Tool results form a separate turn, which must have one part per function call. */
function toContents(message: Message): { role: string; parts: GeminiPart[] }[] {
  if (message.role === 'assistant') return [{ role: 'model', parts: message.native as GeminiPart[] }];
  const userParts = listImages(message).map(({ mediaType, data }): GeminiPart => {
    if (mediaType === 'image/gif') return { text: '[A GIF was left out: this model cannot read one.]' };
    return { inlineData: { mimeType: mediaType, data } };
  });
  if (message.text) userParts.push({ text: message.text });
  return [message.results.map(toFunctionResponse), userParts]
    .filter((parts) => parts.length > 0)
    .map((parts) => ({ role: 'user', parts }));
}

function toRequest({ system, tools, messages }: ModelRequest): GenerateContentRequest {
  const functionDeclarations = tools.map(({ name, description, schema }) => ({
    name,
    description,
    parametersJsonSchema: schema,
  }));
  const contents = messages.flatMap(toContents) as GenerateContentRequest['contents'];
  return { systemInstruction: system, tools: [{ functionDeclarations }], contents };
}

function getGenerationConfig(endpoint: ModelEndpoint): object {
  const effort = selectEffort(endpoint);
  if (!effort) return {};
  const thinkingConfig = endpoint.baseModel.startsWith('gemini-2')
    ? { thinkingBudget: THINKING_BUDGETS[effort] }
    : { thinkingLevel: effort.toUpperCase() };
  return { thinkingConfig };
}

/** The SDK's parser fails on any line but `data: ...`, such as a gateway's keep-alive comment. */
function createEventFilter(): TransformStream<string, string> {
  let partialLine = '';
  return new TransformStream({
    transform(text, controller) {
      const lines = (partialLine + text).split(/[\r\n]/);
      partialLine = lines.pop() ?? '';
      for (const line of lines) {
        const data = /^data: ?(\{.*)$/s.exec(line)?.[1];
        // The parser's pattern also stops at these two characters, which JSON may hold unescaped.
        if (data)
          controller.enqueue(`data: ${data.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n\n`);
      }
    },
  });
}

const fetchEvents: typeof fetch = async (url, init) => {
  const headers = new Headers(init?.headers);
  // The SDK sends this header even without a key.
  if (!headers.get('x-goog-api-key')) headers.delete('x-goog-api-key');
  const response = await fetchWithoutIdleTimeout(url, { ...init, headers });
  if (!response.ok || !response.body) return response;
  const events = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(createEventFilter());
  return new Response(events.pipeThrough(new TextEncoderStream()), response);
};

/** The SDK has no `fetch` option. It reads the global before its first `await`, so no other code sees the replacement. */
function startStream(client: GenerativeModel, prompt: ModelRequest, signal: AbortSignal) {
  const originalFetch = globalThis.fetch;
  globalThis.fetch = fetchEvents;
  try {
    return client.generateContentStream(toRequest(prompt), { signal });
  } finally {
    globalThis.fetch = originalFetch;
  }
}

async function streamResponse(
  client: GenerativeModel,
  prompt: ModelRequest,
  signal: AbortSignal,
  onOutput: OutputListener,
): Promise<ModelResponse> {
  const { stream, response } = await startStream(client, prompt, signal);
  // The SDK's aggregate loses signatures and calls, so it goes unused. It fails whenever the stream does.
  response.catch(() => {});

  const parts: GeminiPart[] = [];
  let usage = usageSchema.parse({});
  let stop: ModelResponse['stop'] | undefined;
  for await (const chunk of stream) {
    const { candidates, promptFeedback, usageMetadata, error } = chunkSchema.parse(chunk);
    if (error) throw toModelError({ status: error.code, message: error.message });
    const [candidate] = candidates;
    parts.push(...(candidate?.content?.parts ?? []).filter((part) => part.text !== '' || part.thoughtSignature));
    for (const part of candidate?.content?.parts ?? []) onOutput(part.text ?? JSON.stringify(part.functionCall ?? ''));
    usage = usageMetadata ?? usage;
    if (candidate?.finishReason) stop = STOP_REASONS[candidate.finishReason] ?? 'refused';
    if (promptFeedback?.blockReason) stop = 'refused';
  }
  if (!stop) throw new IncompleteResponseError();

  const text = parts.map((part) => (part.thought ? '' : (part.text ?? ''))).join('');
  const calls = parts.flatMap(({ functionCall: call }) =>
    call ? [{ id: call.id ?? '', name: call.name, json: JSON.stringify(call.args ?? {}) }] : [],
  );
  const outputTokens = usage.candidatesTokenCount + usage.thoughtsTokenCount;
  const tokens = splitPromptTokens(
    usage.promptTokenCount,
    { cached_tokens: usage.cachedContentTokenCount },
    outputTokens,
  );
  return { stop, text, calls, native: text || calls.length > 0 ? parts : null, tokens };
}

export function createSender(endpoint: ModelEndpoint): SendRequest {
  const { provider, baseUrl, project, region } = endpoint;
  const isVertex = provider === 'vertex';
  const model = isVertex
    ? `projects/${project}/locations/${region}/publishers/google/models/${endpoint.model}`
    : endpoint.model;
  return async (prompt, { type, secret }, signal, onOutput) => {
    const client = new GoogleGenerativeAI(type === 'key' ? secret : '').getGenerativeModel(
      { model, generationConfig: getGenerationConfig(endpoint) },
      {
        baseUrl,
        apiVersion: isVertex ? 'v1' : 'v1beta',
        customHeaders: type === 'token' ? { authorization: `Bearer ${secret}` } : {},
      },
    );
    try {
      return await streamResponse(client, prompt, signal, onOutput);
    } catch (error) {
      if (!(error instanceof GoogleGenerativeAIFetchError)) throw error;
      const retryInfo = error.errorDetails?.find((detail) => 'retryDelay' in detail);
      // The SDK prefixes the API's message with its own name and the URL.
      const message = error.message.slice(Math.max(0, error.message.indexOf(`[${error.status}`)));
      const seconds = Number.parseFloat(String(retryInfo?.retryDelay));
      throw toModelError({ status: error.status, message, retryAfterMs: seconds >= 0 ? seconds * 1000 : undefined });
    }
  };
}
