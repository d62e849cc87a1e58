import Sequencer from '@jest/test-sequencer';

/** The first match is a file's rank. The unit tests are short, so they run last and both workers finish together. */
const RANK_PATTERNS = [/real-tools|simulator/, /\/e2e\//, /\/integration\//, /\/unit\//];

const getRank = ({ path }) => RANK_PATTERNS.findIndex((pattern) => pattern.test(path));

/** Without recorded durations, as in CI, Jest starts the largest file first, which is rarely the slowest. */
export default class extends Sequencer {
  async sort(tests) {
    return (await super.sort(tests)).toSorted((left, right) => getRank(left) - getRank(right));
  }
}
