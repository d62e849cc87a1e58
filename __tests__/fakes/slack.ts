import { text } from 'node:stream/consumers';
import { listenOnLoopback } from '../support/loopback.js';

const PATH = '/services/T0000/B0000/loopback';
const MAX_TEXT_CHARS = 40_000;
const PING = /<(?:!(?:channel|here|everyone|subteam\^\w+)|@\w+)[|>]/g;
const BARE_PING = /@(?:channel|here|everyone)\b/g;

/**
 * An incoming webhook. `messages` holds what was accepted, and `pings` whom Slack would have notified.
 * Push `{status, body, headers}` or `'hang'` onto `faults` to fail the next request.
 */
export async function startSlack() {
  const slack = { messages: [], pings: [], faults: [], requests: 0 };
  const server = await listenOnLoopback(async (request, response) => {
    const raw = await text(request);
    slack.requests++;
    const error = slack.faults.shift();
    if (error === 'hang') return;
    const { status, body, headers } = error ?? handleRequest(slack, request, raw);
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
  });
  const url = `${server.url}${PATH}`;
  return Object.assign(slack, {
    url,
    env: { SLACK_WEBHOOK_URL: url },
    close: server.close,
  });
}

function handleRequest(slack, request, raw) {
  if (request.url !== PATH) return { status: 404, body: 'no_service' };
  let message;
  try {
    message = JSON.parse(raw);
  } catch {
    return { status: 400, body: 'invalid_payload' };
  }
  const json = request.method === 'POST' && request.headers['content-type']?.startsWith('application/json');
  if (!json) return { status: 400, body: 'invalid_payload' };
  if (typeof message?.text !== 'string' || !message.text) return { status: 400, body: 'no_text' };
  // Slack truncates it silently; rejecting it makes the truncation visible.
  if (message.text.length > MAX_TEXT_CHARS) return { status: 400, body: 'msg_too_long' };
  slack.messages.push(message);
  slack.pings.push(
    ...(message.text.match(PING) ?? []),
    ...((message.link_names && message.text.match(BARE_PING)) || []),
  );
  return { status: 200, body: 'ok' };
}
