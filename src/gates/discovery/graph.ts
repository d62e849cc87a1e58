/** `start` and everything that `listNeighbors` reaches from it. */
export function listReachable<T>(start: T[], listNeighbors: (item: T) => T[]): T[] {
  const visited = new Set(start);
  for (const item of visited) for (const neighbor of listNeighbors(item)) visited.add(neighbor);
  return [...visited];
}
