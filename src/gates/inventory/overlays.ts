import { readTexts } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { editTree, getTreeId, listChangedPaths, revertPaths } from '../../git/trees.js';
import { isDocument, isTestPath } from '../../source/file-types.js';
import { isCmakeFile, replaceCmakeTests } from './cmake-tests.js';

const TEST_CONFIGURATION =
  /(?:^|\/)(?:(?:jest|vitest|ava|karma|playwright|cypress)[\w.-]*\.(?:config|conf|workspace)\.\w+|\.mocharc\.\w+|\.taprc|\.?pytest\.(?:ini|toml)|\.rspec|phpunit\.xml(?:\.dist)?|nextest\.toml)$/;
/** rustfmt puts the closing brace of a top-level module in the first column. */
const RUST_TEST_MODULE =
  /^#\[cfg\((?:all\()?test\b.*\n(?:#\[.*\n)*(?:pub(?:\(\w+\))? )?mod \w+ \{(?:.*\}\r?$|[\s\S]*?^\})/gm;

/** The two trees that combine one commit's tests with the other's source. */
export interface OverlayTrees {
  /** The base commit's tests on the new source. */
  oldTests: string;
  /** The new tests on the base commit's source. */
  newTests: string;
  /** The changed tests, fixtures, snapshots and test configuration. */
  testPaths: string[];
  changesSource: boolean;
}

export async function buildOverlayTrees(git: GitClient, base: string, tree: string): Promise<OverlayTrees> {
  const [baseTree, paths] = await Promise.all([getTreeId(git, base), listChangedPaths(git, base, tree)]);
  const isTestSide = (path: string): boolean => isTestPath(path) || TEST_CONFIGURATION.test(path);
  const testFiles = paths.filter(isTestSide);
  const otherPaths = paths.filter((path) => !isTestSide(path) && !isDocument(path));
  const mixedPaths = otherPaths.filter((path) => path.endsWith('.rs') || isCmakeFile(path));
  const [before, after] = await Promise.all([readTexts(git, base, mixedPaths), readTexts(git, tree, mixedPaths)]);
  const oldTestFiles = new Map<string, string>();
  const newTestFiles = new Map<string, string>();
  const testOnlyPaths = new Set<string>();
  for (const [path, text] of after) {
    const oldText = before.get(path);
    const swapped = oldText !== undefined && (isCmakeFile(path) ? swapCmakeTests : swapRustTests)(oldText, text);
    if (!swapped) continue;
    oldTestFiles.set(path, swapped.oldTests);
    newTestFiles.set(path, swapped.newTests);
    if (swapped.isTestOnly) testOnlyPaths.add(path);
  }
  const [oldTests, newTests] = await Promise.all([
    revertPaths(git, tree, baseTree, testFiles).then((overlay) => replaceFiles(git, overlay, oldTestFiles)),
    revertPaths(git, baseTree, tree, testFiles).then((overlay) => replaceFiles(git, overlay, newTestFiles)),
  ]);
  const changesSource = otherPaths.some((path) => !testOnlyPaths.has(path));
  return { oldTests, newTests, testPaths: [...testFiles, ...oldTestFiles.keys()], changesSource };
}

/** The two overlays of a file that has both code and tests. Null if its tests are unchanged. */
type SwappedFile = { oldTests: string; newTests: string; isTestOnly: boolean } | null;

function swapRustTests(oldText: string, newText: string): SwappedFile {
  const [old, next] = [splitRustFile(oldText), splitRustFile(newText)];
  if (old.tests === next.tests) return null;
  const isTestOnly = old.code === next.code;
  return { oldTests: `${next.code}\n${old.tests}\n`, newTests: `${old.code}\n${next.tests}\n`, isTestOnly };
}

function swapCmakeTests(oldText: string, newText: string): SwappedFile {
  const oldTests = replaceCmakeTests(newText, oldText);
  if (oldTests === newText) return null;
  const isTestOnly = oldTests.replace(/\s/g, '') === oldText.replace(/\s/g, '');
  return { oldTests, newTests: replaceCmakeTests(oldText, newText), isTestOnly };
}

function splitRustFile(text: string): { code: string; tests: string } {
  return { code: text.replace(RUST_TEST_MODULE, '').trim(), tests: text.match(RUST_TEST_MODULE)?.join('\n') ?? '' };
}

/** A copy of `tree` in which each path of `files` has that content. */
export async function replaceFiles(
  git: GitClient,
  tree: string,
  files: Map<string, string>,
  mode = '100644',
): Promise<string> {
  if (files.size === 0) return tree;
  let entries = '';
  for (const [path, text] of files)
    entries += `${mode} ${await git.readLine(['hash-object', '-w', '--stdin'], { input: text })}\t${path}\0`;
  return editTree(git, tree, ['update-index', '-z', '--index-info'], entries);
}
