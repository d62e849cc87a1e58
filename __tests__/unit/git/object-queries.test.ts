import { expect, test } from '@jest/globals';
import { createObjectQueryCache } from '../../../src/git/object-queries.js';

const [FROM, TO] = ['a', 'b'].map((digit) => digit.repeat(40));
const LISTING = `diff-tree -r -z --name-only ${FROM} ${TO}`;

test.each([
  ['a listing of two object ids', 1, LISTING],
  ['blobs by id', 1, 'cat-file --batch --buffer', `${FROM}\n${TO}\n`],
  ['blobs by commit id and path', 1, 'cat-file --batch -z', `${FROM}:a.txt\0`],
  ['a listing of a ref', 2, `diff-tree -r -z --name-only HEAD ${TO}`],
  ['a patch', 2, `diff-tree -r -z --raw -p ${FROM} ${TO}`],
  ['a blob of a ref', 2, 'cat-file --batch -z', `${FROM}:a.txt\0HEAD:a.txt\0`],
  ['a missing object', 2, 'cat-file --batch --buffer', `${FROM}\n`, { stdoutBytes: Buffer.from(`${FROM} missing\n`) }],
  ['a failure', 2, LISTING, undefined, { exitCode: 128 }],
  ['a large result', 2, LISTING, undefined, { stdoutBytes: Buffer.alloc(2 ** 20) }],
])('two queries for %s start %i git processes', async (...[, expectedCount, command, input, overrides]) => {
  const query = createObjectQueryCache();
  let processCount = 0;
  const run = async () => ({ exitCode: 0, stdoutBytes: Buffer.from(`${++processCount}`), ...overrides });
  await query(command.split(' '), input, run);
  await query(command.split(' '), input, run);
  expect(processCount).toBe(expectedCount);
});
