import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { listFiles, readTexts } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { isCollectedByRunner, isFixture, isTestPath } from '../../source/file-types.js';
import { expandPackageScripts } from '../command-chains.js';
import type { Gate } from '../plan.js';
import { replaceFiles } from './overlays.js';

// A plain test script reports only an exit code, which is also 0 if the code under test ends the process. A marker that
// is printed by the script's last statement shows that it ran to its end.

const MAX_SCRIPTS = 100;
const PRINT_STATEMENTS: [RegExp, (marker: string) => string][] = [
  [/\.[cm]?[jt]s$/, (marker) => `;console.log('${marker}');`],
  [/\.(?:py|rb|lua|pl)$/, (marker) => `print('${marker}');`],
  [/\.(?:ba)?sh$/, (marker) => `echo ${marker}`],
];
const FINAL_EXIT = /^(?:(?:process|sys)\.)?exit\b(?:[ (][^()]*\)?)?;?$/;

/** The test scripts of `gate` that do not run to their end. Null if it has no script that can be marked. */
export async function listIncompleteScripts(
  git: GitClient,
  tree: string,
  gate: Gate & { runsAllTests: boolean; isIncluded?: (path: string) => boolean },
  readOutput: (markedTree: string) => Promise<string>,
): Promise<string[] | null> {
  const paths = (await findScripts(git, tree, gate)).filter((path) => gate.isIncluded?.(path) ?? true);
  if (paths.length === 0) return null;
  const id = randomUUID();
  const getMarker = (path: string): string => `end-${paths.indexOf(path)}-${id}`;
  const files = [...(await readTexts(git, tree, paths))].map(([path, text]): [string, string] => {
    const lines = text.trimEnd().split('\n');
    const statement = PRINT_STATEMENTS.find(([extension]) => extension.test(path))?.[1](getMarker(path)) ?? '';
    lines.splice(FINAL_EXIT.test(lines.at(-1) ?? '') ? -1 : lines.length, 0, statement);
    return [path, `${lines.join('\n')}\n`];
  });
  const output = await readOutput(await replaceFiles(git, tree, new Map(files), '100755'));
  return paths.filter((path) => !output.includes(getMarker(path)));
}

/** The scripts that the command names. With `runsAllTests`, also those of its task file, else all test files. */
async function findScripts(
  git: GitClient,
  tree: string,
  { command, directory, runsAllTests }: Gate & { runsAllTests: boolean },
): Promise<string[]> {
  const taskFiles = ['package.json', 'Makefile', 'justfile'].map((name) => posix.join(directory, name));
  const toWords = (text: string): Set<string> =>
    new Set(text.split(/[\s"';&|()]+/).map((word) => posix.join(directory, word)));
  const commandWords = toWords(
    [command, ...(await expandPackageScripts(git, tree, { command, directory }))].join('\n'),
  );
  const taskWords = toWords([...(await readTexts(git, tree, taskFiles)).values()].join('\n'));
  const scripts = (await listFiles(git, tree)).filter(
    (path) => PRINT_STATEMENTS.some(([extension]) => extension.test(path)) && !isFixture(path),
  );
  const named = scripts.filter(
    (path) => commandWords.has(path) || (runsAllTests && isTestPath(path) && taskWords.has(path)),
  );
  // A shell script only starts the tests of another language.
  const hasTests = named.some((path) => !path.endsWith('sh'));
  const collected = scripts.filter(
    (path) => isCollectedByRunner(path) && !posix.relative(directory, path).startsWith('..'),
  );
  return [...new Set([...named, ...(hasTests || !runsAllTests ? [] : collected)])].slice(0, MAX_SCRIPTS);
}
