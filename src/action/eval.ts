import { resolve } from 'node:path';
import { getInput } from '@actions/core';
import { Command } from 'commander';
import { defineEvalCommand } from '../cli/command-definitions.js';
import { type EvalOptions, runEvalCommand } from '../cli/commands/eval.js';
import { InputError } from '../domain/errors.js';
import type { ActionInputs } from './inputs.js';
import { createRunnerHooks } from './install-hooks.js';

/** Evaluates the workspace's checkout. Returns the job summary. */
export async function runEvalMode({ overrides }: ActionInputs): Promise<string> {
  const { env } = process;
  const command = defineEvalCommand(new Command().exitOverride().configureOutput({ outputError() {} }));
  const { operands, unknown } = command.parseOptions(getInput('eval-args').split(/\s+/).filter(Boolean));
  if (unknown.length > 0) throw new InputError(`The input eval-args has an unknown option: ${unknown[0]}.`);
  const options = command.opts<EvalOptions>();
  const { text } = await runEvalCommand(operands, {
    ...options,
    repo: resolve(env.GITHUB_WORKSPACE ?? '.', options.repo),
    markdown: true,
    overrides,
    // An earlier case's model has run by then, so the package cache is never saved.
    createInstallHooks: (build) => ({ ...createRunnerHooks(env)(build), afterBaseInstall: undefined }),
  });
  return text;
}
