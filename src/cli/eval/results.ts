import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../domain/errors.js';
import { parseJson } from '../../domain/json.js';
import { addSpend, NO_SPEND, type Spend } from '../../domain/usage.js';
import { getRedactor, redactDeep } from '../../text/redact.js';
import { readSpendCeiling } from '../local-run/meter.js';

const RESULT_FILE = 'result.json';

const caseResultSchema = z.object({
  commit: z.string(),
  subject: z.string(),
  /** As for `run`. A `skipped` case did not run to its end, and `--resume` runs it. */
  status: z.enum(['passed', 'blocked', 'failed', 'no_change', 'skipped']),
  /** The harness's verdict: the gates passed and nothing is unproven. */
  verified: z.boolean(),
  /** The merged commit's tests pass on the agent's result, and fail without a change. */
  resolved: z.boolean(),
  usd: z.number(),
  seconds: z.number(),
  /** Why the case is not verified or not resolved. */
  reasons: z.array(z.string()),
  /** The directory of the case's logs and patch. */
  records: z.string().nullable(),
});

export type CaseResult = z.output<typeof caseResultSchema>;

/** The parent of each attempt's task directory. Its depth keeps `learnings.md` inside `caseDirectory`. */
export const getAttemptsDirectory = (caseDirectory: string): string => join(caseDirectory, 'attempts');

/** The spend of every attempt, including what a killed one had reserved. */
export function readCaseSpend(caseDirectory: string): Spend {
  const directory = getAttemptsDirectory(caseDirectory);
  const names = existsSync(directory) ? readdirSync(directory) : [];
  return names.map((name) => readSpendCeiling(join(directory, name))).reduce(addSpend, NO_SPEND);
}

export function readCaseResult(caseDirectory: string): CaseResult | null {
  const path = join(caseDirectory, RESULT_FILE);
  if (!existsSync(path)) return null;
  const result = caseResultSchema.safeParse(parseJson(readFileSync(path, 'utf8'))).data;
  if (!result) throw new InputError(`${path} is damaged. Remove it, then resume.`);
  return result;
}

export function writeCaseResult(caseDirectory: string, result: CaseResult): void {
  const path = join(caseDirectory, RESULT_FILE);
  writeFileSync(`${path}.tmp`, `${JSON.stringify(redactDeep(getRedactor(), result), null, 2)}\n`);
  renameSync(`${path}.tmp`, path);
}
