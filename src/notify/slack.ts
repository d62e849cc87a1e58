import { IncomingWebhook, IncomingWebhookHTTPError, type IncomingWebhookSendArguments } from '@slack/webhook';
import { parseRetryAfterMs } from '../async/retry.js';
import { InputError, TransientError } from '../domain/errors.js';
import type { Notice } from '../render/notice.js';
import { describeNetworkError, TIMEOUT_MS, toChatMessage } from './message.js';
import { isConnectFailure, retryNotifyRequest } from './retry.js';
import type { NotifySettings } from './settings.js';

/** Matches Slack error codes such as `no_service`. A proxy's error page may contain the webhook URL. */
const SLACK_ERROR_CODE = /^[a-z_]{1,60}$/;

export async function sendSlackNotice(
  notice: Notice,
  webhookUrl: string,
  { timeoutMs = TIMEOUT_MS, sleep }: NotifySettings,
): Promise<void> {
  if (!/^https?:\/\//.test(webhookUrl) || !URL.canParse(webhookUrl)) {
    throw new InputError(
      "SLACK_WEBHOOK_URL is not an HTTP or HTTPS URL. Copy it from the Slack app's Incoming Webhooks page.",
    );
  }
  const { heading, body } = toChatMessage(notice);
  const message = {
    text: escapeSlackText([heading, notice.url, body].filter(Boolean).join('\n')),
    mrkdwn: false,
    link_names: false,
    unfurl_links: false,
    unfurl_media: false,
  };
  await retryNotifyRequest(() => postMessage(webhookUrl, message, timeoutMs), sleep);
}

/** A webhook has no idempotency key, so a request that was sent and got no response is not retried. */
async function postMessage(
  webhookUrl: string,
  message: IncomingWebhookSendArguments,
  timeoutMs: number,
): Promise<void> {
  let isRetryable = false;
  let retryAfterMs: number | undefined;
  // The client's errors omit the response headers.
  const observedFetch: typeof fetch = async (...request) => {
    const response = await fetch(...request).catch((error: unknown) => {
      isRetryable = isConnectFailure(error);
      throw error;
    });
    isRetryable = response.status === 429 || response.status >= 500;
    retryAfterMs = parseRetryAfterMs(response.headers);
    return response;
  };
  try {
    await new IncomingWebhook(webhookUrl, { timeout: timeoutMs, fetch: observedFetch }).send(message);
  } catch (error) {
    // `webhookUrl` is a secret, so the original error is not attached as `cause`.
    throw isRetryable
      ? new TransientError(describeSlackError(error), retryAfterMs)
      : new Error(describeSlackError(error));
  }
}

/** Slack interprets `<!channel>`, `<@U1>` and `<url|label>` even with `mrkdwn: false`. */
function escapeSlackText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function describeSlackError(error: unknown): string {
  if (!(error instanceof IncomingWebhookHTTPError))
    return `Slack could not be reached (${describeNetworkError(error)}).`;
  const code = SLACK_ERROR_CODE.test(error.body) ? `, ${error.body}` : '';
  return `Slack refused the notice (HTTP ${error.statusCode}${code}).`;
}
