import * as z from 'zod';

const TIMEOUT_MS = 5000;
const loadedModelsSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});

/** The context size that Ollama loaded `model` with. Undefined if the server, or a proxy before it, does not say. */
export async function readOllamaContextTokens(
  baseUrl: string,
  model: string,
  signal: AbortSignal,
): Promise<number | undefined> {
  const url = baseUrl.replace(/(?:\/v1)?\/*$/, '/api/ps');
  const body = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) })
    .then((response) => response.json())
    .catch(() => undefined);
  const { models = [] } = loadedModelsSchema.safeParse(body).data ?? {};
  return models.find(({ name }) => name === model || name === `${model}:latest`)?.context_length || undefined;
}
