import { getErrorMessage, TransientError } from '../../domain/errors.js';
import type { Channel } from '../../notify/channels.js';
import type { Notice } from '../../render/notice.js';
import type { ReadContext } from '../context.js';
import type { RepositoryState } from '../state/schema.js';

const MAX_AGE_HOURS = 24;

interface OutboxOptions extends Pick<ReadContext, 'stateStore' | 'clock'> {
  channels: Channel[];
  warn(message: string): void;
}

/**
 * Sends the notices in `state.chatOutbox` and then `notice`, in order. Those that fail transiently are saved for the
 * next call. Never throws, and must not run concurrently with another state write.
 */
export async function flushChatOutbox(options: OutboxOptions, notice?: Notice): Promise<void> {
  const { stateStore, clock, channels, warn } = options;
  const savedEntries = stateStore.state.chatOutbox;
  const queuedAt = clock().toISOString();
  const entries = [
    ...savedEntries,
    ...(notice ? channels.map(({ name }) => ({ channel: name, notice, queuedAt })) : []),
  ];
  const settledEntries = await Promise.all(channels.map((channel) => sendEntries(options, channel, entries)));
  const chatOutbox = entries.filter((entry) => {
    if (settledEntries.flat().includes(entry)) return false;
    const isExpired = clock().getTime() - Date.parse(entry.queuedAt) >= MAX_AGE_HOURS * 3_600_000;
    if (isExpired) warn(`${entry.channel}: dropped the notice ${entry.notice.key} after ${MAX_AGE_HOURS} hours.`);
    return !isExpired;
  });
  if (chatOutbox.length === savedEntries.length && chatOutbox.every((entry) => savedEntries.includes(entry))) return;
  await stateStore
    .write({ ...stateStore.state, chatOutbox }, 'Update the chat outbox')
    .catch((error: unknown) => warn(`The chat outbox could not be saved: ${getErrorMessage(error)}`));
}

/** Stops at the first transient failure. Returns the entries that were sent or failed permanently. */
async function sendEntries(
  { warn }: OutboxOptions,
  channel: Channel,
  entries: RepositoryState['chatOutbox'],
): Promise<RepositoryState['chatOutbox']> {
  const channelEntries = entries.filter((entry) => entry.channel === channel.name);
  for (const [index, { notice }] of channelEntries.entries()) {
    try {
      await channel.send(notice);
    } catch (error) {
      warn(`${channel.name}: ${getErrorMessage(error)}`);
      if (error instanceof TransientError) return channelEntries.slice(0, index);
    }
  }
  return channelEntries;
}
