import * as z from 'zod';
import { describeZodIssue } from '../../domain/errors.js';
import { parseJson } from '../../domain/json.js';

export type ParsedArguments =
  /** `recovered` is true if parsing needed fence removal or coercion. */
  { kind: 'valid'; input: unknown; recovered: boolean } | { kind: 'invalid_json' | 'rejected'; errorMessage: string };

const FENCE = /^```(?:json)?\s|```$/g;
const MAX_ISSUES = 5;

/** Weak models send null for an omitted field, and encode numbers, arrays and objects as strings. */
function coerceFields(value: unknown, issues: z.core.$ZodIssue[]): unknown {
  if (typeof value === 'string') return parseJson(value) ?? value;
  if (typeof value !== 'object' || value === null) return value;
  const invalidFields = new Set(issues.map((issue) => issue.path[0]));
  const fields = Object.entries(value).map(([name, field]) => {
    if (!invalidFields.has(name)) return [name, field];
    return [name, typeof field === 'string' ? (parseJson(field) ?? field) : (field ?? undefined)];
  });
  return Object.fromEntries(fields);
}

/** Zod strips unknown keys, so the model would assume that an argument such as `timeout` took effect. */
function describeUnknownKeys(value: unknown, schema: z.ZodType): string[] {
  if (!(schema instanceof z.ZodObject) || schema.def.catchall || !isPlainObject(value)) return [];
  const knownKeys = Object.keys(schema.shape);
  const unknownKeys = Object.keys(value).filter((key) => !knownKeys.includes(key));
  if (unknownKeys.length === 0) return [];
  return [`unknown: ${unknownKeys.slice(0, MAX_ISSUES).join(', ')} (the parameters are ${knownKeys.join(', ')})`];
}

function isPlainObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Never repairs invalid JSON: truncated `content` must not be written as a complete file. */
export function parseArguments(json: string, schema: z.ZodType): ParsedArguments {
  const parsedJson = parseJson(json);
  const value = parsedJson ?? parseJson(json.trim().replace(FENCE, ''));
  if (value === undefined) return { kind: 'invalid_json', errorMessage: 'The arguments are not valid JSON.' };

  const strictResult = schema.safeParse(value);
  const coercedValue = strictResult.success ? value : coerceFields(value, strictResult.error.issues);
  const result = strictResult.success ? strictResult : schema.safeParse(coercedValue);
  const unknownKeyIssues = describeUnknownKeys(coercedValue, schema);
  if (result.success && unknownKeyIssues.length === 0) {
    return { kind: 'valid', input: result.data, recovered: parsedJson === undefined || !strictResult.success };
  }
  const issues = result.success ? [] : (strictResult.error?.issues ?? []).slice(0, MAX_ISSUES).map(describeZodIssue);
  return { kind: 'rejected', errorMessage: `Invalid arguments. ${[...issues, ...unknownKeyIssues].join('; ')}` };
}
