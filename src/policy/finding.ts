import type { TestEditKind } from '../domain/edited-test.js';
import type { PolicyViolation } from '../domain/gate-report.js';

/** The result of a policy rule. It is a violation unless `mention` is true. */
export type PolicyFinding = PolicyViolation & {
  mention?: boolean;
  /** The name of the affected test, setting or rule. A request can permit the change by naming it. */
  subject?: string;
  testEdit?: TestEditKind;
};

export function createWeakenedGateFinding(path: string, reason: string, subject?: string): PolicyFinding {
  return { kind: 'weakened_gate', path, reason, subject };
}
