import { getErrorMessage, SetupError, TransientError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { ServiceUnavailableError } from './retry.js';

/** Git follows these with "the remote end hung up unexpectedly", although a retry cannot succeed. */
const PERMANENT_HTTP_STATUS = /(?:HTTP|returned error:) 4(?!08|29)\d\d\b/;
/** Every phrase has a space, so no ref name or URL in the output can match. */
const TRANSIENT_OUTPUT = [
  /(?:HTTP|returned error:) (?:5\d\d|408|429)\b/,
  /server error|internal error|bad gateway|service unavailable|temporarily unavailable|currently unable to handle/i,
  /too many requests|rate limit|internal API (?:unreachable|error)|fatal error in commit_refs/i,
  /timed out|due to timeout|(?:i\/o|handshake|gateway|connection) timeout|deadline exceeded/i,
  /hung up|unexpected disconnect|(?:early|unexpected|:) EOF|empty reply|broken pipe|transfer closed|RPC failed/i,
  /connection (?:reset|refused|closed|was)|(?:failed to|couldn't|could not) connect|could not resolve|dial tcp/i,
  /(?:recv|send) failure|recv error|handshake\(\) failed|: SSL_ERROR_SYSCALL|not closed cleanly/i,
  // A lock that another writer holds. Callers rule out a moved ref and a name conflict first.
  /cannot lock ref|failed to (?:lock|update ref)|\[remote rejected\] .* \(fail(?:ed|ure)\)/,
];
const LOCAL_TIMEOUT = /^git \S+ failed: it timed out$/;

/** Maps a failed fetch, push or LFS transfer to the error kind that decides whether it is retried. */
export function classifyTransferError(error: unknown): unknown {
  // A subclass is classified already.
  if (!(error instanceof Error) || error.constructor !== Error) return error;
  const output = getErrorMessage(error);
  // A second attempt of the same duration would exceed the run's deadline.
  if (LOCAL_TIMEOUT.test(output)) return new TransientError(output);
  if (PERMANENT_HTTP_STATUS.test(output)) return error;
  if (TRANSIENT_OUTPUT.some((pattern) => pattern.test(output))) return new ServiceUnavailableError(output);
  if (!output.includes('[remote rejected]')) return error;
  return new SetupError(
    output,
    t`Change the server's hook or rule that this output names, so that it accepts the push.`,
  );
}

export function throwTransferError(error: unknown): never {
  throw classifyTransferError(error);
}
