import { SetupError } from '../domain/errors.js';

/** The forge rejected the request. `code` is an HTTP status or a GraphQL error type. */
export class ClientError extends Error {
  constructor(
    message: string,
    readonly code: number | string,
  ) {
    super(message);
  }
}

/** If `codes` is empty, matches any ClientError. */
export function isClientError(error: unknown, ...codes: (number | string)[]): error is ClientError {
  return error instanceof ClientError && (codes.length === 0 || codes.includes(error.code));
}

/** Returns a `.catch` handler that maps a ClientError with one of `codes` to null and rethrows other errors. */
export function ignoreClientErrors(...codes: (number | string)[]): (error: unknown) => null {
  return (error) => {
    if (isClientError(error, ...codes)) return null;
    throw error;
  };
}

/** A `.catch` handler that returns null for a resource that is missing or that the token may not read. */
export function ignoreAccessError(error: unknown): null {
  if (error instanceof SetupError || isClientError(error, 404)) return null;
  throw error;
}
