import { posix } from 'node:path';
import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { listFiles, readTexts } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { listAddedOrModifiedFiles } from '../changed-files.js';
import { createCheckRun, type GateOptions, type GateRun, hasFailed, overrideStatus } from '../run.js';
import type { BaseWorktree } from '../worktree/base-worktree.js';
import { EVAL_SUITE_FORMAT, hashEvalSuite, parseEvalSuite, runEvalSuite } from './eval-suite.js';
import { listFrontMatterKeys, validateSkill } from './syntax.js';

interface EvaluationNotes {
  unverified: string[];
  mentions: string[];
}

type SkillGateContext = EvaluationNotes & { baseWorktree: BaseWorktree };

/** Checks the format of the task's skills, then runs their eval suites. */
export async function runSkillGates(
  options: GateOptions,
  git: GitClient,
  tree: string,
  context: SkillGateContext,
): Promise<GateRun[]> {
  const files = await listFiles(git, tree);
  const directories = await findSkillDirectories(options, tree, files);
  const paths = directories.map((directory) => posix.join(directory, 'SKILL.md'));
  const texts = await readTexts(git, tree, paths);
  const baseTexts = await readTexts(git, options.base, paths);
  const problems = paths.flatMap((path) => {
    const text = texts.get(path);
    const baseKeys = listFrontMatterKeys(baseTexts.get(path) ?? '');
    const removedKeys = baseKeys.filter((key) => !listFrontMatterKeys(text ?? '').includes(key));
    if (removedKeys.length > 0)
      context.mentions.push(t`${path}: Removed front matter keys: ${removedKeys.join(', ')}.`);
    const errors = text === undefined ? [t`it is missing`] : validateSkill(posix.dirname(path), text, files, baseKeys);
    return errors.map((problem) => t`${path}: ${problem}`);
  });
  const syntaxRun = createCheckRun(
    'skill_syntax',
    directories.length > 0 ? problems : [t`The change adds or modifies no directory with a SKILL.md.`],
  );
  if (hasFailed(syntaxRun)) return [syntaxRun];

  const outcomes: (string[] | null)[] = [];
  for (const directory of directories)
    outcomes.push(await runEvalGate(options, git, tree, locateEvalSuite(options, directory, files), context));
  const run = createCheckRun(
    'skill_eval',
    outcomes.flatMap((messages) => messages ?? []),
  );
  return [syntaxRun, outcomes.some(Boolean) ? run : overrideStatus(run, 'skipped')];
}

async function findSkillDirectories(
  { git, base, request }: GateOptions,
  tree: string,
  files: string[],
): Promise<string[]> {
  if (request.skill.path) return [posix.join(request.skill.path.replace(/SKILL\.md$/, ''), '.')];
  const changedPaths = await listAddedOrModifiedFiles(git, base, tree);
  const directories = files.filter((path) => posix.basename(path) === 'SKILL.md').map(posix.dirname);
  return directories.filter(
    (directory) => directory === '.' || changedPaths.some((path) => path.startsWith(`${directory}/`)),
  );
}

function locateEvalSuite(
  { request }: GateOptions,
  directory: string,
  files: string[],
): { directory: string; path: string } {
  const suitePath = posix.join(request.skill.eval_suite ?? posix.join(directory, 'evals'), '.');
  const isFile = files.includes(suitePath) || /\.(?:json|ya?ml)$/.test(suitePath);
  return { directory, path: isFile ? suitePath : posix.join(suitePath, 'evals.json') };
}

/** Returns the suite's failure messages, or null if no case ran. */
async function runEvalGate(
  options: GateOptions,
  git: GitClient,
  tree: string,
  { directory, path }: { directory: string; path: string },
  context: SkillGateContext,
): Promise<string[] | null> {
  const [baseHash, currentHash] = await Promise.all([
    hashEvalSuite(git, options.base, path),
    hashEvalSuite(git, tree, path),
  ]);
  if (baseHash && baseHash !== currentHash)
    return [t`The eval suite ${path} is frozen at SHA-256 ${baseHash} and was changed. Restore it.`];
  if (!currentHash) {
    context.unverified.push(t`The skill has no eval suite at ${path}, so only its format was checked.`);
    return null;
  }
  const suite = parseEvalSuite((await readTexts(git, tree, [path])).get(path) ?? '');
  if (typeof suite === 'string') {
    if (baseHash) throw new SetupError(t`The frozen eval suite ${path} is not valid: ${suite}`, EVAL_SUITE_FORMAT);
    return [t`${path} is not valid: ${suite}`];
  }

  const results = await runEvalSuite(options, git, tree, directory, suite);
  const skippedCount = suite.evals.length - results.length;
  if (skippedCount > 0)
    context.unverified.push(t`${skippedCount} of the cases in ${path} need a model and did not run.`);
  if (results.length === 0) return null;
  const failedCases = results.filter(({ error }) => error !== null);
  const passedCount = results.length - failedCases.length;
  if (passedCount / results.length < suite.pass_rate) return failedCases.map(({ id, error }) => `Case ${id}: ${error}`);

  if (baseHash && failedCases.length > 0) {
    const baseResults = await context.baseWorktree.useWorktree((baseGit) =>
      runEvalSuite(options, baseGit, options.base, directory, suite),
    );
    const regressions = results.filter(({ error }, index) => error !== null && baseResults[index]?.error === null);
    if (regressions.length > 0)
      return regressions.map(({ id, error }) => t`Case ${id} passes on the base commit, but now: ${error}`);
  }

  const summary = t`${passedCount} of ${results.length} cases of ${path} passed`;
  if (baseHash) context.mentions.push(t`${summary}. The suite is unchanged, at SHA-256 ${baseHash}.`);
  else
    context[options.request.task_type === 'skill_optimize' ? 'unverified' : 'mentions'].push(
      t`${summary}, but this change wrote them.`,
    );
  return [];
}
