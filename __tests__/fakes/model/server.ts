// A scripted model on loopback. It implements each provider's wire format, and rejects what the real services reject.

import { text } from 'node:stream/consumers';
import { listenOnLoopback } from '../../support/loopback.js';
import { anthropic } from './anthropic.js';
import { CLOUD_WIRES } from './clouds.js';
import { gemini } from './gemini.js';
import { createIdentityServices } from './identity.js';
import { openai } from './openai.js';
import { responses } from './responses.js';
import { checkImage, checkTool, InvalidRequestError, type Turn, type WireFormat } from './wire-format.js';

/** A request as a script sees it, whichever provider's format it came in. */
export interface ReceivedModelRequest {
  provider: string;
  model: string;
  system: string;
  /** The text of the first user message. */
  initialPrompt: string;
  /** The user's text since the model last spoke. */
  message: string;
  /** The answers to the model's latest calls. */
  results: { name: string; text: string; ok: boolean }[];
  /** 1 for the first request of a conversation. */
  turn: number;
  tools: string[];
  /** Media types. */
  images: string[];
  body;
  headers;
  url: string;
}

/** An array is consumed in order, one turn for each request, retries included. */
export type Script = Turn[] | ((request: ReceivedModelRequest) => Turn | Promise<Turn>);

const WIRES: WireFormat[] = [anthropic, gemini, openai, responses, ...CLOUD_WIRES];
export const MODEL_KEY = ['loopback', 'model', 'key', '0123456789'].join('-');

export const callTool = (name: string, input): Turn => ({ calls: [{ name, input }] });
export const callBash = (command: string): Turn => callTool('bash', { command });
export const callWrite = (path: string, content: string): Turn => callTool('write', { path, content });
export const callFinish = (summary = 'Done.', more = {}): Turn => callTool('finish', { summary, ...more });
export const reportAcceptance = (verdict = 'accept', ...reasons: string[]): Turn =>
  callTool('report_acceptance', { verdict, reasons });
/** Several turns' calls in one reply. */
export const combineCalls = (...turns: Turn[]): Turn => ({ calls: turns.flatMap((turn) => turn.calls ?? []) });

function parseRequest(wire: WireFormat, incoming, body): ReceivedModelRequest {
  const { model, system, tools, history } = wire.read(body, incoming.url, incoming.headers);
  for (const tool of tools) checkTool(tool);
  const images = history.flatMap((entry) => entry.images ?? []);
  for (const image of images) checkImage(image, wire.imageTypes);
  const latest = history.slice(history.findLastIndex((entry) => entry.role === 'assistant') + 1);
  return {
    provider: wire.provider,
    model,
    system,
    initialPrompt: history[0].text ?? '',
    message: latest.flatMap((entry) => entry.text || []).join('\n'),
    results: latest.flatMap((entry) => entry.results ?? []),
    turn: history.filter((entry) => entry.role === 'assistant').length + 1,
    tools: tools.map((tool) => tool.name),
    images: images.map((image) => image.type),
    body,
    headers: incoming.headers,
    url: incoming.url,
  };
}

function sendError(response, [status, body]) {
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' }).end(JSON.stringify(body));
}

function streamEvents(response, { stream }: WireFormat, events: string[], turn: Turn) {
  response.writeHead(200, { 'content-type': stream?.contentType ?? 'text/event-stream' });
  const frames = events.map((event) => stream?.encodeEvent(event) ?? Buffer.from(event));
  const half = Buffer.concat(frames.slice(0, Math.ceil(frames.length / 2) - 1 || 1));
  if (turn.hang) response.write(half);
  else if (turn.error === 'dropped') response.write(half, () => response.destroy());
  else response.end(turn.error === 'truncated' ? half : Buffer.concat(frames));
}

/** `acceptanceScript` answers the acceptance check, whose requests are in `acceptanceRequests` and not in `requests`. */
export async function startModel(script: Script, acceptanceScript: Script = () => reportAcceptance()) {
  const requests: ReceivedModelRequest[] = [];
  const acceptanceRequests: ReceivedModelRequest[] = [];
  /** Requests that the fake rejected, and errors that the script threw. */
  const rejections: string[] = [];
  const identity = createIdentityServices();
  const wires = new Set(WIRES);

  async function handleRequest(wire: WireFormat, incoming, response) {
    const rawBody = await text(incoming);
    const isValid = (secret) => secret === MODEL_KEY || identity.isTokenValid(wire.provider, secret);
    const signedRequest = { url: incoming.url, rawBody, findAwsKey: identity.findAwsKey };
    if (!wire.accepts(incoming.headers, isValid, signedRequest)) return sendError(response, wire.error('bad_key'));
    const body = JSON.parse(rawBody);
    const request = parseRequest(wire, incoming, body);
    const isAcceptanceCheck = request.tools.includes('report_acceptance');
    const number = (isAcceptanceCheck ? acceptanceRequests : requests).push(request);
    const turns = isAcceptanceCheck ? acceptanceScript : script;
    const turn = Array.isArray(turns) ? turns[number - 1] : await turns(request);
    if (!turn) throw new InvalidRequestError(`The script has no turn for request ${number}.`);
    if (turn.response) return sendError(response, turn.response);
    if (turn.error && turn.error !== 'dropped' && turn.error !== 'truncated') {
      return sendError(response, wire.error(turn.error));
    }
    const calls = (turn.calls ?? []).map(({ name, input }, index) => ({
      id: `call_${number}_${index}`,
      name,
      json: typeof input === 'string' ? input : JSON.stringify(input),
    }));
    const usage = { input: Math.ceil(JSON.stringify(body).length / 4), cached: 0, output: 40, ...turn.usage };
    const events = turn.events ?? wire.reply({ text: turn.text ?? '', stop: turn.stop, calls, usage }, body, request);
    streamEvents(response, wire, events, turn);
  }

  const { url, close } = await listenOnLoopback((incoming, response) => {
    if (identity.handleRequest(incoming, response)) return;
    const wire = [...wires].find((candidate) => candidate.path.test(incoming.url ?? ''));
    if (!wire) return sendError(response, [404, { error: { message: 'Not found' } }]);
    handleRequest(wire, incoming, response).catch((error) => {
      rejections.push(error instanceof InvalidRequestError ? error.message : error.stack);
      sendError(response, wire.error('invalid', error.message));
    });
  });

  return {
    url,
    env: {
      anthropic: { ANTHROPIC_API_KEY: MODEL_KEY, ANTHROPIC_BASE_URL: url },
      gemini: { GEMINI_API_KEY: MODEL_KEY, GOOGLE_GEMINI_BASE_URL: url },
      openai: { OPENAI_API_KEY: MODEL_KEY, OPENAI_BASE_URL: `${url}/v1` },
    },
    requests,
    acceptanceRequests,
    rejections,
    identity,
    /** Makes the server answer 404 on the path of `wire`. */
    removeWire: (wire: WireFormat) => wires.delete(wire),
    close,
  };
}
