const MAX_CACHED_CHARS = 2000;
const MAX_CACHE_ENTRIES = 2000;

/** Calls `load` once per key. A rejected promise is evicted, so that the next call retries. */
export function memoizeAsync<Key, Value>(load: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  const cache = new Map<Key, Promise<Value>>();
  return (key) => {
    const promise =
      cache.get(key) ??
      load(key).catch((error: unknown) => {
        cache.delete(key);
        throw error;
      });
    cache.set(key, promise);
    return promise;
  };
}

/** Calls `load` on the first call. Later calls return the same value, or the same promise. */
export function memoizeOnce<T>(load: () => T): () => T {
  let loaded: { value: T } | undefined;
  return () => {
    loaded ??= { value: load() };
    return loaded.value;
  };
}

/**
 * Caches the pure function `compute` for short texts. Each turn of the reconcile loop parses the same comments and
 * renders the same history again. Callers share each result, so they must not mutate it.
 */
export function memoizeText<Value extends NonNullable<unknown> | null>(
  compute: (text: string) => Value,
): (text: string) => Value {
  const cache = new Map<string, Value>();
  return (text) => {
    if (text.length > MAX_CACHED_CHARS) return compute(text);
    const cachedValue = cache.get(text);
    if (cachedValue !== undefined) return cachedValue;
    if (cache.size >= MAX_CACHE_ENTRIES) cache.clear();
    const value = compute(text);
    cache.set(text, value);
    return value;
  };
}
