import { getInput } from '@actions/core';
import * as z from 'zod';
import { expandSandboxShorthand } from '../domain/config.js';
import { parseSettings } from '../domain/config-parser.js';
import { InputError } from '../domain/errors.js';

const inputsSchema = z.object({
  mode: z.enum(['step', 'doctor', 'eval', 'report'], { error: 'The input mode must be step, doctor, eval or report.' }),
  dryRun: z.stringbool({ error: 'The input dry-run must be true or false.' }),
});

export interface ActionInputs extends z.output<typeof inputsSchema> {
  overrides: Record<string, unknown>[];
}

/** An empty input counts as unset. */
export function readInputs(): ActionInputs {
  const parsed = inputsSchema.safeParse({
    mode: process.env.AGENT_ACTION_MODE,
    dryRun: getInput('dry-run') || 'false',
  });
  if (!parsed.success) throw new InputError(parsed.error.issues.map((issue) => issue.message).join(' '));
  const [model, project, reviewers, sandbox] = ['model', 'project', 'reviewers', 'sandbox'].map(
    (name) => getInput(name) || undefined,
  );
  const namedOverrides = {
    model,
    sandbox: expandSandboxShorthand(sandbox),
    project: project && { url: project },
    reviewers: reviewers
      ?.split(/[\s,]+/)
      .filter(Boolean)
      .map(toReviewerSetting),
  };
  return { ...parsed.data, overrides: [parseSettings(getInput('settings'), 'The input settings'), namedOverrides] };
}

function toReviewerSetting(entry: string): unknown {
  if (/\.ya?ml$/.test(entry)) return { workflow: entry };
  return entry.endsWith('[bot]') ? { login: entry } : entry;
}
