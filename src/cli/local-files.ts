import { createReadStream, existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { CONFIG_PATH, type Config, SETTINGS_PATHS } from '../domain/config.js';
import { type ConfigFile, parseConfigFile } from '../domain/config-parser.js';
import { getErrorMessage, InputError } from '../domain/errors.js';
import { createGitClient, type GitClient } from '../git/client.js';

const MAX_FILE_BYTES = 1024 * 1024;
const READ_ERROR_MESSAGES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a directory',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text',
};
const DUBIOUS_OWNERSHIP = /dubious ownership in repository at '(.+)'/;

export async function readTextFile(path: string): Promise<string> {
  try {
    // A pipe or a device reports no size, so the read itself is bounded.
    const bytes = await buffer(createReadStream(path, { end: MAX_FILE_BYTES }));
    if (bytes.length > MAX_FILE_BYTES) throw new Error('it is over the limit of 1 MB');
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    if (text.includes('\0')) throw new Error('it is not UTF-8 text');
    return text;
  } catch (error) {
    const cause = READ_ERROR_MESSAGES[(error as NodeJS.ErrnoException).code ?? ''] ?? getErrorMessage(error);
    throw new InputError(`Cannot read ${path}: ${cause}`);
  }
}

function assertDirectory(dir: string): void {
  if (existsSync(dir) && statSync(dir).isDirectory()) return;
  throw new InputError(`${dir} is not a git checkout (there is no such directory). Name one with --repo.`);
}

/** A git client at the root of the checkout that contains `dir`, and its HEAD commit. */
export async function findCheckout(dir: string): Promise<{ git: GitClient; head: string }> {
  assertDirectory(dir);
  const { stdout, stderr } = await createGitClient(dir).tryRun(['rev-parse', '--show-toplevel', '--verify', 'HEAD']);
  const [root, head] = stdout.split('\n');
  const foreignRoot = DUBIOUS_OWNERSHIP.exec(stderr)?.[1];
  if (foreignRoot) {
    throw new InputError(
      `${foreignRoot} belongs to another user. If you trust it, add it to git's safe.directory setting.`,
    );
  }
  if (!root) throw new InputError(`${dir} is not a git checkout (${stderr.trim()}). Name one with --repo.`);
  if (!head) throw new InputError(`${root} has no commits yet. Make a first commit.`);
  return { git: createGitClient(root), head };
}

/** The root of the checkout that contains `dir`, or `dir` itself outside a checkout. Does not run git. */
export function findRepositoryRoot(dir: string): string {
  assertDirectory(dir);
  for (let directory = dir; directory !== dirname(directory); directory = dirname(directory)) {
    if (existsSync(join(directory, '.git'))) return directory;
  }
  return dir;
}

/** Parses the settings file in the worktree, including uncommitted changes. */
export async function loadLocalConfig(root: string, ...overrides: Record<string, unknown>[]): Promise<Config> {
  return parseConfigFile(await readLocalSettings(root), ...overrides);
}

export async function readLocalSettings(root: string): Promise<ConfigFile> {
  const existingPath = SETTINGS_PATHS.find((path) => existsSync(join(root, path)));
  return {
    configPath: existingPath ?? CONFIG_PATH,
    configText: existingPath ? await readTextFile(join(root, existingPath)) : null,
  };
}
