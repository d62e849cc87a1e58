import { posix } from 'node:path';
import { FIXTURE_DIRECTORY } from '../../gates/worktree/artifacts.js';
import { listFiles, readBlobs } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';

const MAX_LISTED_FILES = 20;
const BACKUP_SUFFIX = /(?:[._](?:bak|backup|old|orig|rej|save|copy|new|tmp|sw[op])\d*|-e|~)$/i;
const BACKUP_INFIX = /[._-](?:bak|backup|orig|old|copy)(?=\.\w+$)/i;
const TEMPORARY_FILE =
  /(?:\.(?:bak|orig|rej|tmp|sw[op]|log|pid|prof|cpuprofile|heapsnapshot|o|obj|class|tgz)|~|(?:^|\/)(?:nohup\.out|\.DS_Store))$/;
const SCRATCH_FILE = /^(?:tmp|temp|scratch|repro|reproduce)(?:[\d_-][\w-]*)?[./]|^(?:out|output|results?)\.txt$/i;
/** ELF, Mach-O, a static library and a Windows executable. */
const EXECUTABLE_HEADER = /^(?:7f454c46|[cf][ef]faedfe|cafebabe|213c617263683e|4d5a9000)/;

/** A part of a change that the task probably did not intend. */
export interface StrayFile {
  path: string;
  kind: 'backup' | 'temporary' | 'executable' | 'line_endings';
}

const DESCRIPTIONS: Record<StrayFile['kind'], string> = {
  backup: 'It looks like a backup copy of another file.',
  temporary: "It looks like a temporary file or a tool's output.",
  executable: 'It is a compiled program.',
  line_endings: 'All its line endings were converted.',
};

/** Judges a new file by its name. `parentFiles` are the files before the change. */
export function classifyNewPath(path: string, parentFiles: Set<string>): StrayFile['kind'] | null {
  const originals = [BACKUP_SUFFIX, BACKUP_INFIX].map((pattern) => path.replace(pattern, ''));
  if (originals.some((original) => original !== path && parentFiles.has(original))) return 'backup';
  if (!TEMPORARY_FILE.test(path) && !SCRATCH_FILE.test(path)) return null;
  // The repository keeps such files there.
  const getGroup = (file: string): string => posix.dirname(file) + posix.extname(file);
  const hasPrecedent = path.includes('/') && [...parentFiles].some((file) => getGroup(file) === getGroup(path));
  return hasPrecedent ? null : 'temporary';
}

/** A file is intended if it is a test fixture, or if `statedText` (the request and the summary) names it. */
export async function findStrayFiles(
  git: GitClient,
  parent: string,
  tree: string,
  statedText: string,
): Promise<StrayFile[]> {
  const statedWords = new Set(statedText.split(/[\s`'"(),;:]+/).map((word) => word.replace(/\.$/, '')));
  const listChanged = async (filter: string): Promise<string[]> =>
    (await git.readList(['diff-tree', '-r', '-z', '--name-only', `--diff-filter=${filter}`, parent, tree])).filter(
      (path) => !FIXTURE_DIRECTORY.test(path),
    );
  const [addedPaths, modifiedPaths] = await Promise.all([listChanged('A'), listChanged('M')]);
  const candidates = addedPaths.filter((path) => !statedWords.has(path));
  const checkedPaths = /\b(?:CRLF|LF|EOL|line[ -]end)/i.test(statedText) ? [] : modifiedPaths;
  const [parentFiles, before, after] = await Promise.all([
    candidates.length > 0 ? listFiles(git, parent).then((files) => new Set(files)) : new Set<string>(),
    readBlobs(git, parent, checkedPaths),
    readBlobs(git, tree, [...candidates, ...checkedPaths]),
  ]);
  const strayFiles = [
    ...candidates.flatMap((path): StrayFile[] => {
      const isExecutable = EXECUTABLE_HEADER.test(after.get(path)?.toString('hex', 0, 8) ?? '');
      const kind = isExecutable ? 'executable' : classifyNewPath(path, parentFiles);
      return kind ? [{ path, kind }] : [];
    }),
    ...checkedPaths
      .filter((path) => areLineEndingsConverted(before.get(path), after.get(path)))
      .map((path): StrayFile => ({ path, kind: 'line_endings' })),
  ];
  return strayFiles.slice(0, MAX_LISTED_FILES);
}

function areLineEndingsConverted(before: Buffer | undefined, after: Buffer | undefined): boolean {
  if (!before?.includes('\n') || !after?.includes('\n') || before.includes(0)) return false;
  const isAllCrlf = (content: Buffer): boolean => !/(?<!\r)\n/.test(content.toString('latin1'));
  return (!after.includes('\r\n') && isAllCrlf(before)) || (!before.includes('\r\n') && isAllCrlf(after));
}

export function describeStrayFile({ path, kind }: StrayFile): string {
  return `${path}: ${DESCRIPTIONS[kind]}`;
}

export function createStrayFilePrompt(files: StrayFile[]): string {
  const items = files.map((file) => `- ${describeStrayFile(file)}`);
  return `These would be committed, and seem unintended:\n${items.join('\n')}
Delete or restore those that the request does not need, and leave the others. Then call finish, describing the whole change.`;
}
