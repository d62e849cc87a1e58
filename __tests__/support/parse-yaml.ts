import { getWorkerValue, requireInWorker } from './worker-cache.js';

const documentsByText = getWorkerValue('yamlDocuments', () => new Map());

/** Parses `text` once per worker. Callers share the result, so they must not modify it. */
export function parseYamlOnce(text) {
  if (!documentsByText.has(text)) documentsByText.set(text, requireInWorker('yaml').parse(text));
  return documentsByText.get(text);
}
