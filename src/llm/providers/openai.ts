import OpenAI, { APIConnectionError, APIError } from 'openai';
import { getErrorMessage } from '../../domain/errors.js';
import { ModelError } from '../errors.js';
import type { Credential, ModelEndpoint, SendRequest } from '../types.js';
import { streamChatCompletion } from './chat-completions.js';
import { streamResponse } from './responses-api.js';
import { convertSdkError, getClientOptions } from './shared.js';

/** OpenAI's reasoning models. A router's form, such as `openai/gpt-6-sol`, is translated by that router. */
const RESPONSES_MODEL = /^(?:gpt-[5-9]|o\d|codex)/;
/** The default model takes tools only on the Responses API. This is the newest Sol that takes them on both. */
const DEFAULT_CHAT_MODEL = 'gpt-6-sol';
const NEEDS_RESPONSES = /\/responses|responses api/i;
const MISSING_ROUTE_STATUSES = [404, 405, 501];
/** Gateways also answer an unknown path with these. */
const AMBIGUOUS_STATUSES = [400, 403, 422];

function createClient(endpoint: ModelEndpoint, { type, secret }: Credential): OpenAI {
  const url = new URL(endpoint.baseUrl ?? 'https://api.openai.com/v1');
  const isAzureKey = endpoint.provider === 'azure' && type === 'key';
  // The SDK reads omitted options from the environment, and requires `apiKey` even if none is sent.
  return new OpenAI({
    ...getClientOptions(endpoint),
    apiKey: secret ?? 'unused',
    baseURL: url.href.replace(/\?.*/, ''),
    defaultQuery: Object.fromEntries(url.searchParams),
    defaultHeaders: {
      authorization: secret && !isAzureKey ? `Bearer ${secret}` : null,
      'api-key': isAzureKey ? secret : null,
    },
    adminAPIKey: null,
    organization: null,
    project: null,
  });
}

function createApiSender(endpoint: ModelEndpoint, stream: typeof streamResponse): SendRequest {
  return (prompt, credential, signal, onOutput) =>
    stream(createClient(endpoint, credential), endpoint, prompt, signal, onOutput).catch((error: unknown) => {
      throw convertSdkError(error, { APIConnectionError, APIError });
    });
}

function isMissingRoute(error: unknown): boolean {
  if (!(error instanceof ModelError)) return false;
  return MISSING_ROUTE_STATUSES.includes(error.status ?? 0) && !/model|deployment|image/i.test(error.message);
}

/** A server behind a base URL may implement either API. The first that answers is used for the rest of the run. */
export function createSender(endpoint: ModelEndpoint): SendRequest {
  const { provider, baseUrl, model, baseModel, isDefaultModel } = endpoint;
  const sendResponses = createApiSender(endpoint, streamResponse);
  if (!baseUrl) return sendResponses;
  const hasChatDefault = isDefaultModel && provider === 'openai';
  const chatEndpoint = hasChatDefault
    ? { ...endpoint, model: DEFAULT_CHAT_MODEL, baseModel: DEFAULT_CHAT_MODEL }
    : endpoint;
  const sendChat = createApiSender(chatEndpoint, streamChatCompletion);
  const prefersResponses = provider === 'azure' || (RESPONSES_MODEL.test(baseModel) && !model.includes('/'));
  const [preferred, alternative] = prefersResponses ? [sendResponses, sendChat] : [sendChat, sendResponses];
  let selected: SendRequest | undefined;
  let serverErrorCount = 0;

  function shouldTryAlternative(error: unknown): boolean {
    if (!(error instanceof ModelError)) return false;
    const { kind, status = 0, message } = error;
    if (isMissingRoute(error)) return true;
    if (!prefersResponses) return NEEDS_RESPONSES.test(message);
    if (kind === 'unknown_model') return hasChatDefault;
    // One 500 is more likely an outage than a missing API.
    if (status === 500) return ++serverErrorCount > 1;
    return AMBIGUOUS_STATUSES.includes(status) && (kind === 'rejected' || kind === 'key') && !/image/i.test(message);
  }

  return async (prompt, ...attempt) => {
    // A history can be replayed only to the API that produced it, and only the Responses API produces a list.
    const reply = prompt.messages.find((message) => message.role === 'assistant');
    const send = reply ? (Array.isArray(reply.native) ? sendResponses : sendChat) : selected;
    if (send) return send(prompt, ...attempt);
    try {
      const response = await preferred(prompt, ...attempt);
      selected = preferred;
      return response;
    } catch (error) {
      if (!shouldTryAlternative(error)) throw error;
      const response = await alternative(prompt, ...attempt).catch((alternativeError: unknown) => {
        const wasRightApi = !isMissingRoute(error) && NEEDS_RESPONSES.test(getErrorMessage(alternativeError));
        throw wasRightApi || isMissingRoute(alternativeError) ? error : alternativeError;
      });
      selected = alternative;
      return response;
    }
  };
}
