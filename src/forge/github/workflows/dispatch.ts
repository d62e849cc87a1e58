import { posix } from 'node:path';
import * as z from 'zod';
import { SetupError } from '../../../domain/errors.js';
import { t } from '../../../domain/fixed-text.js';
import { isClientError } from '../../client-error.js';
import type { GitHubApi } from '../api.js';

const ROUTE = 'POST /repos/{owner}/{repo}/actions/workflows/{workflow}/dispatches';

/** Dispatches the workflow at `path` on `ref`. A dispatch is the only event with which GITHUB_TOKEN can start a run. */
export async function dispatchWorkflow(
  api: GitHubApi,
  path: string,
  ref: string,
  inputs?: Record<string, string>,
): Promise<void> {
  const workflow = posix.basename(path);
  // A duplicate agent run is a no-op, but a duplicate review or CI run is visible. Only those pass `inputs`.
  const options = { requiredPermission: 'actions: write', isIdempotent: !inputs };
  await api.rest(ROUTE, { workflow, ref, inputs }, z.unknown(), options).catch((error) => {
    if (!isClientError(error, 403, 404, 422)) throw error;
    const inputNames = Object.keys(inputs ?? {}).join(' and ');
    const inputsClause = inputNames && t` with the inputs ${inputNames}`;
    throw new SetupError(
      t`The workflow ${workflow} cannot be started. ${error.message}`,
      t`Make sure that .github/workflows/${workflow} is on ${ref}, is enabled, and has a \`workflow_dispatch\` trigger${inputsClause}.`,
    );
  });
}
