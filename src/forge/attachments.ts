import type { Forge } from './forge.js';
import { readResponseBytes } from './response-body.js';

export const MAX_ATTACHMENTS = 20;
const MAX_MEGABYTES = 5;

/** Returns the body, or the reason why it is omitted. */
export async function readAttachment(response: Response): Promise<Uint8Array | string> {
  return (await readResponseBytes(response, MAX_MEGABYTES * 2 ** 20)) ?? `it is over ${MAX_MEGABYTES} MB`;
}

/** Downloads the first MAX_ATTACHMENTS of `urls`. `download` returns the content, or the reason for its omission. */
export async function collectAttachments(
  urls: string[],
  download: (url: string) => Promise<Uint8Array | string>,
): ReturnType<Forge['downloadAttachments']> {
  const results = await Promise.all(
    urls
      .slice(0, MAX_ATTACHMENTS)
      .map(async (url) => ({ url, result: await download(url).catch(() => 'it could not be downloaded') })),
  );
  const files = results.flatMap(({ url, result }) => (typeof result === 'string' ? [] : { url, bytes: result }));
  const notes = results.flatMap(({ url, result }) =>
    typeof result === 'string' ? `${url} was left out: ${result}.` : [],
  );
  if (urls.length > MAX_ATTACHMENTS)
    notes.push(`${urls.length - MAX_ATTACHMENTS} more attachments were left out; the limit is ${MAX_ATTACHMENTS}.`);
  return { files, notes };
}
