import { parse } from 'yaml';
import * as z from 'zod';
import { SetupError } from '../../../domain/errors.js';
import { ignoreClientErrors } from '../../client-error.js';
import { type GitLabApi, parseResponse } from '../api.js';

export const AGENT_JOB_NAME = /^(?:wake-)?agent$/;
const GLOBAL_KEYWORD =
  /^(?:\..*|default|include|stages|variables|workflow|spec|image|services|cache|before_script|after_script)$/;
const NO_CONFIGURATION = /provide content of/i;

const lintResultSchema = z.object({
  valid: z.boolean(),
  errors: z.array(z.string()),
  merged_yaml: z.string().nullish(),
});
const resultsByApi = new WeakMap<GitLabApi, boolean>();

/** Whether the project's merged CI configuration has a job other than the agent's. Cached per `api`. */
export async function hasCiJobs(api: GitLabApi): Promise<boolean> {
  const result = resultsByApi.get(api) ?? (await readHasCiJobs(api));
  resultsByApi.set(api, result);
  return result;
}

async function readHasCiJobs(api: GitLabApi): Promise<boolean> {
  const lint = await parseResponse(lintResultSchema, api.rest.Lint.check(api.id, {})).catch((error: unknown) =>
    error instanceof SetupError ? null : ignoreClientErrors(403, 404)(error),
  );
  // A configuration that cannot be read is no evidence that there is none.
  if (!lint) return true;
  if (!lint.valid) return !lint.errors.some((error) => NO_CONFIGURATION.test(error));
  const document = parse(lint.merged_yaml ?? '', { logLevel: 'silent', maxAliasCount: -1 });
  return Object.entries(z.record(z.string(), z.unknown()).catch({}).parse(document)).some(
    ([name, job]) =>
      !GLOBAL_KEYWORD.test(name) && !AGENT_JOB_NAME.test(name) && !JSON.stringify(job).includes('agent-action step'),
  );
}
