/** Multiset difference by `getKey`: each item of `subtrahend` cancels one item of `items`. Preserves the order. */
export function subtractMultiset<T>(items: T[], subtrahend: T[], getKey: (item: T) => string = String): T[] {
  const countByKey = new Map<string, number>();
  for (const key of subtrahend.map(getKey)) countByKey.set(key, (countByKey.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const key = getKey(item);
    const remainingCount = countByKey.get(key) ?? 0;
    countByKey.set(key, remainingCount - 1);
    return remainingCount <= 0;
  });
}
