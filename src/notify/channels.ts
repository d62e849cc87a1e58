import type { Notice } from '../render/notice.js';
import { getRedactor, redactDeep } from '../text/redact.js';
import { hasLarkApp, type NotifySettings } from './settings.js';

/** Lark receives only the notices that need user action or end a task. */
const LARK_KINDS: Notice['kind'][] = [
  'blocked',
  'please_test',
  'reminder',
  'repeated_failure',
  'merged',
  'no_change',
  'completed',
];

export interface Channel {
  name: 'slack' | 'lark';
  /** Rejects with a message that is safe to log. Rate limits and outages are retried first. */
  send(notice: Notice): Promise<void>;
}

/** Never throws: a misconfigured channel rejects in `send`, so that it cannot fail a task. */
export function createChannels(settings: NotifySettings): Channel[] {
  const channels: Channel[] = [];
  const webhookUrl = settings.env.SLACK_WEBHOOK_URL?.trim();
  if (webhookUrl) {
    channels.push({
      name: 'slack',
      async send(notice) {
        const { sendSlackNotice } = await import('./slack.js');
        await sendSlackNotice(notice, webhookUrl, settings);
      },
    });
  }
  const chatId = settings.config.lark.chat_id;
  if (chatId && hasLarkApp(settings.env)) {
    channels.push({
      name: 'lark',
      async send(notice) {
        if (!LARK_KINDS.includes(notice.kind)) return;
        const { sendLarkNotice } = await import('./lark/chat.js');
        await sendLarkNotice(notice, chatId, settings);
      },
    });
  }
  const redactor = getRedactor(settings.env);
  return channels.map(({ name, send }) => ({ name, send: (notice) => send(redactDeep(redactor, notice)) }));
}
