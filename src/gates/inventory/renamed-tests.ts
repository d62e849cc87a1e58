import { randomUUID } from 'node:crypto';
import { listFiles, readTexts } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { isTestCode } from '../../source/file-types.js';
import { getTestId, NAME_SEPARATOR, type TestCase } from './inventory.js';
import { isInFile } from './matching.js';
import { replaceFiles } from './overlays.js';

// The code under test can print or write a report and then end the process. Such a report cannot know a random name, so
// it still lists a test under its old name after that test has been renamed.

const MAX_RENAMED_TESTS = 20;

/** The title as the source code spells it, without suites, parameters and subtests. */
function getDeclaredTitle({ name }: TestCase): string {
  const title = name.split(NAME_SEPARATOR).at(-1) ?? '';
  return /^(?:\w+(?:::|\.))*(\w+)(?:$|[[/(])/.exec(title)?.[1] ?? title;
}

/** Renames one test of each file of `cases`, runs them, and returns the ids that still pass under their old name. */
export async function listForgedResults(
  git: GitClient,
  tree: string,
  cases: TestCase[],
  runTests: (renamedTree: string) => Promise<TestCase[]>,
): Promise<string[]> {
  const paths = (await listFiles(git, tree)).filter((path) => isTestCode(path) || path.endsWith('.rs'));
  const texts = await readTexts(git, tree, paths);
  const suffix = `x${randomUUID().slice(0, 8)}`;
  const renamedFiles = new Map<string, string>();
  const renamedTests = new Map<string, TestCase>();
  for (const test of cases) {
    if (test.status !== 'passed' || !test.name || renamedTests.has(test.file)) continue;
    const title = getDeclaredTitle(test).replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
    const declaration = new RegExp(
      `(?<=\\b(?:def|func|fn|void) )${title}(?=\\()|(?<=\\b(?:test|it)\\(['"\`])${title}(?=['"\`])`,
      'g',
    );
    for (const [path, text] of texts) {
      if (!isInFile(test, path) || text.search(declaration) < 0) continue;
      renamedFiles.set(path, (renamedFiles.get(path) ?? text).replace(declaration, `$&${suffix}`));
      renamedTests.set(test.file, test);
    }
    if (renamedTests.size === MAX_RENAMED_TESTS) break;
  }
  if (renamedTests.size === 0) return [];
  const results = await runTests(await replaceFiles(git, tree, renamedFiles));
  const passedIds = new Set(results.filter(({ status }) => status === 'passed').map(getTestId));
  const filesWithRename = new Set(results.filter(({ name }) => name.includes(suffix)).map(({ file }) => file));
  return [...renamedTests.values()]
    .filter((test) => passedIds.has(getTestId(test)) && !filesWithRename.has(test.file))
    .map(getTestId);
}
