import * as core from '@actions/core';
import { readReport } from '../cli/report/read.js';
import { renderMarkdownReport } from '../cli/report/render.js';
import { addConfig, loadConnection } from '../lifecycle/load-context.js';
import type { ActionInputs } from './inputs.js';

/** Returns the job summary. Writes nothing to the forge. */
export async function runReportMode({ overrides }: ActionInputs): Promise<string> {
  const options = { env: process.env, overrides, onSecret: core.setSecret };
  return renderMarkdownReport(await readReport(addConfig(await loadConnection(options), options)));
}
