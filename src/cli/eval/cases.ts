import { InputError } from '../../domain/errors.js';
import { buildOverlayTrees } from '../../gates/inventory/overlays.js';
import type { GitClient } from '../../git/client.js';
import { getTreeId } from '../../git/trees.js';
import { isSourceFile } from '../../source/extensions.js';
import { isCiConfig, isNonProductFile, isTestPath } from '../../source/file-types.js';

/** A merged commit to replay from its first parent. */
export interface EvalCase {
  commit: string;
  parent: string;
  subject: string;
  /** The changed tests, with their fixtures and support code. */
  testPaths: string[];
  otherPaths: string[];
}

/** `index` is 1-based. */
export interface Shard {
  index: number;
  count: number;
}

const MAX_SEARCHED_COMMITS = 1000;
/** A larger commit is a release, a migration or a reformatting, not one task. */
const MAX_CHANGED_FILES = 20;
const RECORD_SEPARATOR = '\x01';
const LOG_ARGS = ['log', '--diff-merges=first-parent', '--no-renames', '--name-only', '-z', '--no-show-signature'];

async function readCases(git: GitClient, revisionArgs: string[]): Promise<EvalCase[]> {
  const log = await git.run([...LOG_ARGS, `--format=${RECORD_SEPARATOR}%H %P%x00%s`, ...revisionArgs, '--']);
  return `\0${log}`
    .split(`\0${RECORD_SEPARATOR}`)
    .slice(1)
    .map((record) => {
      const [commits = '', subject = '', ...fields] = record.split('\0');
      const [commit = '', parent = ''] = commits.split(' ');
      const paths = fields.map((field, index) => (index === 0 ? field.replace(/^\n/, '') : field)).filter(Boolean);
      const otherPaths = paths.filter((path) => !isTestPath(path));
      return { commit, parent, subject, testPaths: paths.filter(isTestPath), otherPaths };
    });
}

async function isReplayable(git: GitClient, { commit, parent, testPaths, otherPaths }: EvalCase): Promise<boolean> {
  const isOneTask =
    parent !== '' &&
    testPaths.length + otherPaths.length <= MAX_CHANGED_FILES &&
    // Such a change waits for approval, whoever writes it.
    !otherPaths.some(isCiConfig) &&
    otherPaths.some((path) => isSourceFile(path) && !isNonProductFile(path));
  if (!isOneTask || !otherPaths.some((path) => path.endsWith('.rs'))) return isOneTask && testPaths.length > 0;
  // Rust's unit tests are in its source files.
  const overlays = await buildOverlayTrees(git, parent, await getTreeId(git, commit));
  return overlays.changesSource && overlays.testPaths.length > 0;
}

/** The `count` newest commits on HEAD's first-parent history that change both source and tests. */
export async function findRecentCases(git: GitClient, count: number): Promise<EvalCase[]> {
  const history = await readCases(git, ['--first-parent', `--max-count=${MAX_SEARCHED_COMMITS}`, 'HEAD']);
  const cases: EvalCase[] = [];
  for (const evalCase of history) if (cases.length < count && (await isReplayable(git, evalCase))) cases.push(evalCase);
  if (cases.length > 0) return cases;
  const isShallow = (await git.readLine(['rev-parse', '--is-shallow-repository'])) === 'true';
  throw new InputError(
    `None of the last ${history.length} commits changes both source and tests, in at most ${MAX_CHANGED_FILES} files. ` +
      (isShallow ? 'This clone is shallow: run git fetch --unshallow, or set fetch-depth: 0.' : 'Name the commits.'),
  );
}

export async function readNamedCases(git: GitClient, revisions: string[]): Promise<EvalCase[]> {
  const casesByCommit = new Map<string, EvalCase>();
  for (const revision of revisions) {
    const { stdout } = await git.tryRun([
      'rev-parse',
      '--verify',
      '--quiet',
      '--end-of-options',
      `${revision}^{commit}`,
    ]);
    // For a range or a negation, `rev-parse` prints an id that starts with `^`.
    const [evalCase] = /^\w+\n$/.test(stdout) ? await readCases(git, ['--max-count=1', stdout.trim()]) : [];
    if (!evalCase) throw new InputError(`${revision} is not a commit of this repository.`);
    if (!evalCase.parent) throw new InputError(`${revision} has no parent in this clone, so it cannot be replayed.`);
    casesByCommit.set(evalCase.commit, evalCase);
  }
  return [...casesByCommit.values()];
}

export function selectShard(cases: EvalCase[], { index, count }: Shard): EvalCase[] {
  return cases.filter((_, caseIndex) => caseIndex % count === index - 1);
}
