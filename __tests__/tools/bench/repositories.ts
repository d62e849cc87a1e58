import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createTempDirectory, runGit } from '../../support/scratch.js';
import { createSeededRandom } from '../sim/random.js';

export const SMALL = { name: '50 files', files: 50, commits: 20 };
export const MEDIUM = { name: '10,000 files', files: 10_000, commits: 1000 };
export const LARGE = { name: '50,000 files', files: 50_000, commits: 2000 };

const SYLLABLES = 'ba co de fi gu ha jo ki lu me no pa qui ro su ta ve wi xo zen ter con al ion'.split(' ');
const VOCABULARY_SIZE = 20_000;
const FILES_PER_DIRECTORY = 20;
const DIRECTORIES_PER_PACKAGE = 25;
const FIRST_COMMIT_SECONDS = 1_700_000_000;
const repositoryCache = new Map();

/**
 * A seeded monorepo of JavaScript, about 2 KB a file, with a history of small commits. `dir` is bare, `target` is the
 * file that `request` is about, and `paths` are all of its sources.
 */
export function createRepository(size) {
  if (!repositoryCache.has(size)) repositoryCache.set(size, generateRepository(size));
  return repositoryCache.get(size);
}

export function checkOutRepository(size) {
  const dir = join(createTempDirectory(), 'widgets');
  runGit(createTempDirectory(), 'clone', '--quiet', createRepository(size).dir, dir);
  return dir;
}

function generateRepository(size) {
  const random = createSeededRandom(size.files);
  const { word: pickWord, name: generateName, source } = createSourceGenerator(random);
  const packages = Array.from(
    { length: Math.ceil(size.files / FILES_PER_DIRECTORY / DIRECTORIES_PER_PACKAGE) },
    generateName,
  );
  const directories = Array.from(
    { length: Math.ceil(size.files / FILES_PER_DIRECTORY) },
    (_, index) => `packages/${packages[Math.floor(index / DIRECTORIES_PER_PACKAGE)]}/src/${generateName()}`,
  );
  const paths = Array.from(
    { length: size.files },
    (_, index) => `${directories[Math.floor(index / FILES_PER_DIRECTORY)]}/${generateName()}${index}.js`,
  );
  const files = new Map(paths.map((path) => [path, source(1 + random.below(12))]));
  files.set('package.json', JSON.stringify({ name: 'widgets', type: 'module', scripts: { test: 'node --test' } }));
  files.set('README.md', '# Widgets\n');

  const stream = [formatCommit(0, 'Initial commit', files)];
  for (let number = 1; number < size.commits; number++) {
    const changed = Array.from({ length: 1 + random.below(4) }, () => random.pick(paths));
    for (const path of changed) files.set(path, files.get(path) + source(1));
    const changes = changed.map((path) => [path, files.get(path)]);
    stream.push(formatCommit(number, `Handle the ${pickWord()} of a ${pickWord()}`, changes));
  }
  const dir = createTempDirectory();
  runGit(dir, 'init', '--quiet', '--bare', '--initial-branch', 'main');
  execFileSync('git', ['-c', 'fastimport.unpackLimit=0', 'fast-import', '--quiet'], {
    cwd: dir,
    input: stream.join(''),
  });
  // As a forge stores it: with deltas between the versions of each file and directory.
  runGit(dir, 'repack', '-a', '-d', '-f', '--quiet', '--window=2');

  const target = random.pick(paths);
  const [, symbol] = /function (\w+)/.exec(files.get(target));
  const prose = Array.from({ length: 60 }, pickWord).join(' ');
  return {
    dir,
    paths,
    target,
    request: { title: `Add a limit to ${symbol}`, body: `\`${symbol}\` needs a limit. ${prose}` },
  };
}

function createSourceGenerator(random) {
  const generateWord = () => Array.from({ length: 2 + random.below(3) }, () => random.pick(SYLLABLES)).join('');
  const vocabulary = Array.from({ length: VOCABULARY_SIZE }, generateWord);
  // As in real text, a few words are common and most are rare.
  const pickWord = () => vocabulary[Math.floor(VOCABULARY_SIZE ** (random.below(10_000) / 10_000)) - 1];
  const generateName = () => pickWord() + random.pick(vocabulary).replace(/^./, (letter) => letter.toUpperCase());
  function generateDefinition() {
    const [input, result] = [pickWord(), generateName()];
    return `/** Returns the ${pickWord()} of a ${pickWord()}, unless its ${pickWord()} is ${pickWord()}. */
export function ${generateName()}(${input}, options) {
  const ${result} = ${input}.filter((item) => item.${pickWord()} !== options.${pickWord()});
  if (${result}.length === 0) throw new Error('No ${pickWord()} was found');
  return ${result}.map(${generateName()});
}\n\n`;
  }
  return {
    word: pickWord,
    name: generateName,
    source: (count) => Array.from({ length: count }, generateDefinition).join(''),
  };
}

function formatCommit(number, message, files) {
  const formatData = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const committer = `maintainer <maintainer@example.invalid> ${FIRST_COMMIT_SECONDS + number * 3600} +0000`;
  const changes = Array.from(files, ([path, text]) => `M 100644 inline ${path}\n${formatData(text)}`);
  return `commit refs/heads/main\ncommitter ${committer}\n${formatData(message)}${changes.join('')}`;
}
