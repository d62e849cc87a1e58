import { getErrorMessage, InputError, SetupError } from '../domain/errors.js';

/** The result of one `doctor` check. */
export interface SetupCheck {
  name: string;
  /** `warning`: the problem does not block the agent, or the check was inconclusive. */
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  /** Null only when the status is `ok`. */
  fix: string | null;
}

export function createPassedCheck(name: string, detail: string): SetupCheck {
  return { name, status: 'ok', detail, fix: null };
}

export function createWarningCheck(name: string, detail: string, fix: string): SetupCheck {
  return { name, status: 'warning', detail, fix };
}

export function createFailedCheck(name: string, detail: string, fix: string): SetupCheck {
  return { name, status: 'failed', detail, fix };
}

export function toFailedCheck(name: string, error: unknown, fix = 'If the error is transient, try again.'): SetupCheck {
  if (error instanceof SetupError) return createFailedCheck(name, error.message, error.fix);
  return createFailedCheck(
    name,
    getErrorMessage(error),
    error instanceof InputError ? 'Correct that, then check again.' : fix,
  );
}

/** Runs `check` and converts a rejection to a failed result, so that the other checks still run. */
export function runSetupCheck(name: string, check: () => Promise<SetupCheck | SetupCheck[]>): Promise<SetupCheck[]> {
  return check().then(
    (results) => [results].flat(),
    (error: unknown) => [toFailedCheck(name, error)],
  );
}
