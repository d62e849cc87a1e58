import type * as z from 'zod';
import { t } from './fixed-text.js';

/** Invalid user input: a flag, a setting or a request. The message states the cause and the fix. */
export class InputError extends Error {}

/** A misconfigured runner, repository or token. Not retryable until the user applies `fix`. */
export class SetupError extends Error {
  constructor(
    message: string,
    readonly fix: string,
  ) {
    super(message);
  }
}

/** An outage, a rate limit or replication lag. Retryable without user action, after `retryAfterMs` if it is set. */
export class TransientError extends Error {
  constructor(
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function describeZodIssue(issue: z.core.$ZodIssue): string {
  return issue.path.length > 0 ? t`${issue.path.join('.')}: ${issue.message}` : issue.message;
}

/** Returns the error message, followed by `fix` for a SetupError. */
export function describeError(error: unknown): string {
  return error instanceof SetupError ? t`${error.message} ${error.fix}` : getErrorMessage(error);
}
