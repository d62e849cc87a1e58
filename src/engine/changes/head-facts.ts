import { posix } from 'node:path';
import type { HeadFacts } from '../../domain/work-state.js';
import { readTexts } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { listChangedPaths } from '../../git/trees.js';
import { isManifest, parseDependencies } from '../../source/dependencies.js';
import { isDocument } from '../../source/file-types.js';

const MAX_DEPENDENCIES = 100;
const MAX_TEMPLATE_CHARS = 16_000;
/** In order of precedence. */
const TEMPLATE_DIRECTORIES = ['.github/', '.gitlab/merge_request_templates/', '.gitea/', '.forgejo/', './', 'docs/'];
const TEMPLATE_PATH = /(?:^|\/)pull_request_template(?:\.md|\.txt)?$|^\.gitlab\/merge_request_templates\/default\.md$/i;
const CHANGELOG_PATH = /(?:^|\/)(?:change(?:log|s)|history|news)(?:\.\w+)?$|^(?:\.changeset|changelog\.d)\//i;

export async function readHeadFacts(git: GitClient, base: string, head: string): Promise<HeadFacts> {
  const [paths, template] = await Promise.all([listChangedPaths(git, base, head), readPullRequestTemplate(git, base)]);
  return {
    newDependencies: await listNewDependencies(git, base, head, paths.filter(isManifest)),
    changesDocs: paths.some((path) => isDocument(path) && !CHANGELOG_PATH.test(path)),
    changesChangelog: paths.some((path) => CHANGELOG_PATH.test(path)),
    template,
  };
}

/** The direct dependencies that one of `manifestPaths` declares at `head` and not at `base`. */
async function listNewDependencies(
  git: GitClient,
  base: string,
  head: string,
  manifestPaths: string[],
): Promise<HeadFacts['newDependencies']> {
  if (manifestPaths.length === 0) return [];
  const [baseTexts, headTexts] = await Promise.all([
    readTexts(git, base, manifestPaths),
    readTexts(git, head, manifestPaths),
  ]);
  const dependencies = [...headTexts].flatMap(([path, text]) => {
    const baseNames = new Set(parseDependencies(path, baseTexts.get(path) ?? ''));
    return parseDependencies(path, text).flatMap((name) => (baseNames.has(name) ? [] : { name, path }));
  });
  return dependencies.slice(0, MAX_DEPENDENCIES);
}

/** The template that the forge offers by default, or ''. */
async function readPullRequestTemplate(git: GitClient, base: string): Promise<string> {
  const paths = await git.readList([
    'ls-tree',
    '-z',
    '--name-only',
    '--full-tree',
    base,
    '--',
    ...TEMPLATE_DIRECTORIES,
  ]);
  const getRank = (path: string): number => TEMPLATE_DIRECTORIES.indexOf(`${posix.dirname(path)}/`);
  const [path] = paths
    .filter((entry) => TEMPLATE_PATH.test(entry))
    .sort((left, right) => getRank(left) - getRank(right));
  const text = (path && (await readTexts(git, base, [path])).get(path)) || '';
  return text.length <= MAX_TEMPLATE_CHARS ? text : '';
}
