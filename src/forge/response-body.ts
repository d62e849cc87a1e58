const MAX_LOG_BYTES = 4 * 1024 * 1024;

/** Returns the last MAX_LOG_BYTES of the body, where a log reports its failure. Memory use is bounded. */
export async function readResponseTail(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    byteCount += chunk.length;
    while (byteCount - (chunks[0]?.length ?? 0) >= MAX_LOG_BYTES) byteCount -= chunks.shift()?.length ?? 0;
  }
  return new TextDecoder().decode(Buffer.concat(chunks).subarray(-MAX_LOG_BYTES));
}

/** Returns the body, or null as soon as it exceeds `maxBytes`. */
export async function readResponseBytes(response: Response, maxBytes: number): Promise<Uint8Array | null> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of response.body ?? []) {
    byteCount += chunk.length;
    if (byteCount > maxBytes) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
