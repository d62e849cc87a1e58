import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

export function createSeededRandom(seed) {
  const generator = mersenne(seed);
  const nextFloat = () => uniformFloat64(generator);
  return {
    chance: (probability) => nextFloat() < probability,
    below: (limit) => Math.floor(nextFloat() * limit),
    pick: (items) => items[Math.floor(nextFloat() * items.length)],
  };
}
