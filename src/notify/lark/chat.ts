import * as z from 'zod';
import type { Notice } from '../../render/notice.js';
import { toChatMessage } from '../message.js';
import type { NotifySettings } from '../settings.js';
import { createIdempotencyKey, createLarkApi } from './api.js';

/** A rich-text post, whose `text` elements are literal. A plain text message would interpret `<at>` tags. */
export async function sendLarkNotice(notice: Notice, chatId: string, settings: NotifySettings): Promise<void> {
  const { heading, body } = toChatMessage(notice);
  const paragraphs = [
    ...(body ? [[{ tag: 'text', text: body }]] : []),
    ...(notice.url ? [[{ tag: 'a', text: notice.url, href: notice.url }]] : []),
  ];
  const content = paragraphs.length > 0 ? paragraphs : [[{ tag: 'text', text: heading }]];
  await createLarkApi(settings)('im/v1/messages?receive_id_type=chat_id', z.unknown(), {
    receive_id: chatId,
    msg_type: 'post',
    content: JSON.stringify({ en_us: { title: heading, content } }),
    uuid: createIdempotencyKey(chatId, notice),
  });
}
