import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { getErrorMessage, InputError } from '../../domain/errors.js';
import { usageSchema } from '../../domain/usage.js';
import { blockSchema, createWorkState, type WorkState, workStateSchema } from '../../domain/work-state.js';
import type { EngineBackend } from '../../engine/types.js';
import { PROPOSALS_FILE } from '../../gates/plan.js';
import { type GitClient, getCommonGitDirectory } from '../../git/client.js';
import { migrateLocalRun, migrateWorkState } from '../../lifecycle/state/migration.js';
import { getRedactor } from '../../text/redact.js';
import { redactFile } from '../../text/redact-file.js';
import { toSlug } from '../../text/slug.js';
import { type RequestSource, requestSourceSchema } from './request-source.js';

const RUN_FILE = 'run.json';
const STATE_FILE = 'task-state.json';
const LEARNINGS_FILE = '../../learnings.md';

/** The content of `run.json`: the state of the `run` command, separate from the engine's `WorkState`. */
const runSchema = z.object({
  version: z.literal(2),
  name: z.string(),
  startedAt: z.string(),
  source: requestSourceSchema,
  block: blockSchema.nullable().default(null),
  /** The usage at which the current budget started. */
  budgetBaseline: usageSchema.prefault({}),
  /** The process that is working on the task, and its temporary directory. */
  owner: z.object({ pid: z.int(), dir: z.string() }).nullable().default(null),
});

export interface LocalTask {
  /** The user's checkout. Only its repository is used, never its worktree. */
  git: GitClient;
  directory: string;
  branch: string;
  run: z.output<typeof runSchema>;
  work: WorkState;
}

async function getTasksDirectory(git: GitClient): Promise<string> {
  return join(await getCommonGitDirectory(git), 'agent-action', 'tasks');
}

export async function createLocalTask(
  git: GitClient,
  head: string,
  source: RequestSource,
  title: string,
  recordsDirectory?: string,
): Promise<LocalTask> {
  const [tasksDirectory, branches] = await Promise.all([
    recordsDirectory ?? getTasksDirectory(git),
    git.run(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads/agent']),
  ]);
  const existingBranches = branches.split('\n');
  if (existingBranches.includes('agent')) {
    throw new InputError('A branch named "agent" prevents git from creating branches under agent/. Rename it.');
  }
  const stem = `${source.issue ? `local-${source.issue.number}-` : ''}${toSlug(title)}`;
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    const directory = join(tasksDirectory, name);
    const branch = `agent/${name}`;
    // `mkdir` returns a path only to the process that created the directory.
    if (existingBranches.includes(branch) || !(await mkdir(directory, { recursive: true }))) continue;
    await git.run(['update-ref', `refs/heads/${branch}`, head, '']);
    const run = runSchema.parse({ version: 2, name, startedAt: new Date().toISOString(), source });
    return { git, directory, branch, run, work: createWorkState(head) };
  }
}

/** The latest task with this `origin`, or the latest of all tasks if `origin` is undefined. */
export async function findLocalTask(git: GitClient, origin: string | undefined): Promise<LocalTask> {
  const tasksDirectory = await getTasksDirectory(git);
  const directories = (existsSync(tasksDirectory) ? await readdir(tasksDirectory) : []).map((name) =>
    join(tasksDirectory, name),
  );
  const runs = await Promise.all(
    directories
      .filter((directory) => existsSync(join(directory, RUN_FILE)))
      .map(async (directory) => ({
        directory,
        run: await readJson(join(directory, RUN_FILE), runSchema, migrateLocalRun),
      })),
  );
  const latest = runs
    .filter(({ run }) => origin === undefined || run.source.origin === origin)
    .sort((left, right) => left.run.startedAt.localeCompare(right.run.startedAt))
    .at(-1);
  if (!latest) throw new InputError(`There is no run${origin ? ` of ${origin}` : ''} to resume in this repository.`);
  const work = await readJson(join(latest.directory, STATE_FILE), workStateSchema, (stored) =>
    migrateWorkState(stored, latest.run.block),
  );
  return { ...latest, git, work, branch: `agent/${latest.run.name}` };
}

async function readJson<T>(path: string, schema: z.ZodType<T>, migrate: (stored: unknown) => unknown): Promise<T> {
  try {
    return schema.parse(migrate(JSON.parse(await readFile(path, 'utf8'))));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : getErrorMessage(error);
    throw new InputError(`${path} is damaged or from a newer version. Upgrade, or remove its directory.\n${cause}`);
  }
}

/** Redacts `content` and replaces `file` atomically. */
export async function writeTaskFile({ directory }: LocalTask, file: string, content: string): Promise<void> {
  const path = join(directory, file);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.${process.pid}.tmp`, redactFile(getRedactor(), file, content));
  await rename(`${path}.${process.pid}.tmp`, path);
}

export async function saveLocalTask(task: LocalTask): Promise<void> {
  await writeTaskFile(task, STATE_FILE, `${JSON.stringify(task.work, null, 2)}\n`);
  await writeTaskFile(task, RUN_FILE, `${JSON.stringify(task.run, null, 2)}\n`);
}

export function getLocalCheckpointRef({ run }: LocalTask): string {
  return `refs/agent/local/${run.name}`;
}

/** Stores files under the git directory instead of the state branch, and updates local refs instead of pushing. */
export function createLocalBackend(task: LocalTask): EngineBackend {
  const { git, directory } = task;
  const readOptionalFile = async (file: string): Promise<string | null> =>
    existsSync(join(directory, file)) ? readFile(join(directory, file), 'utf8') : null;
  return {
    readTaskFile: readOptionalFile,
    proposalStore: {
      read: () => readOptionalFile(`../../${PROPOSALS_FILE}`),
      write: (text) => writeTaskFile(task, `../../${PROPOSALS_FILE}`, text),
    },
    readLearnings: async () => (await readOptionalFile(LEARNINGS_FILE)) ?? '',
    async saveState(work, { files = {}, learnings } = {}) {
      for (const [file, content] of Object.entries(files)) await writeTaskFile(task, file, content);
      if (learnings !== undefined) await writeTaskFile(task, LEARNINGS_FILE, learnings);
      task.work = work;
      await saveLocalTask(task);
    },
    async pushCommit(commit, branch) {
      await git.run(['update-ref', `refs/heads/${branch}`, commit]);
      return commit;
    },
    async pushCheckpoint(commit) {
      await git.run(['update-ref', getLocalCheckpointRef(task), commit]);
    },
    async deleteBranch(branch) {
      await git.run(['update-ref', '-d', `refs/heads/${branch}`]);
    },
  };
}
