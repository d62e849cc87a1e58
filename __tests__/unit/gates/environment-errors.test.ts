import { expect, test } from '@jest/globals';
import { findEnvironmentError } from '../../../src/gates/failures/environment-errors.js';

test('a blocked host is an environment error only if the output reports it', () => {
  const findError = (excerpt) =>
    findEnvironmentError({
      excerpt,
      refusedHosts: ['cdn.example'],
      failures: [],
      result: { name: 'test', exit_code: 1 },
    });
  expect(findError('GET https://cdn.example/a failed').fix).toBe('Add cdn.example to `sandbox.hosts`.');
  expect(findError('1 is not 2')).toBeNull();
});

test.each([
  ['npm error request to https://registry.example/a failed, reason: getaddrinfo ENOTFOUND cdn.example'],
  ["fatal: unable to access 'https://cdn.example/a.git/': Could not resolve host: cdn.example"],
  ['dial tcp: lookup cdn.example on 127.0.0.53:53: no such host'],
  ["HTTPSConnectionPool(host='cdn.example', port=443): [Errno -2] Name or service not known"],
  ['java.net.UnknownHostException: cdn.example'],
  ['error sending request for url (https://user:pw@cdn.example/simple/): dns error'],
  ['Could not reach host cdn.example. Check your network connection and try again.'],
])('names the unreachable host in %j', (excerpt) => {
  const error = findEnvironmentError({ excerpt, refusedHosts: [], failures: [], result: { exit_code: 1 } });
  expect(error).toMatchObject({ kind: 'host', cause: 'cdn.example cannot be reached' });
});
