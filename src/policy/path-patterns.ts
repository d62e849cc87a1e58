import picomatch from 'picomatch';

/** A path, directory, glob or bare file name from a request. */
export type PathPattern = { text: string; matches: (path: string) => boolean };

const MAX_PATTERN_CHARACTERS = 300;
const MAX_STARS = 8;
const QUOTED = /`([^`]+)`|"([^"]+)"|[「“]([^」”]{1,300})[」”]/g;
const WORD = /(?:\{[^{}\s]*\}|\([\w.-]+\)(?=\/)|[^\s,;:()、，。（）：])+/g;
const PATH_LIKE = /[/*\\]|^\.\w|[\w-]\.[a-z]\w*$|^(?:\w+file|LICEN[SC]E|README|CHANGELOG|CODEOWNERS)$/;
const NAMED_DIRECTORY =
  /(?<![\w.-])([\w.-]{1,100}) ?(?:folder|directory|dir\b|package\b(?!\.)|フォルダ|ディレクトリ|目录|文件夹)|\b(?:under|inside|in) (?:the )?([\w-]+)\.?$/gi;
const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+/gu;

/** Extracts the path patterns from `entry`, a list item or a sentence. */
export function extractPathPatterns(entry: string, root: string | null): PathPattern[] {
  const quoted = [...entry.matchAll(QUOTED)].map(([, ...texts]) => texts.find(Boolean) ?? '');
  const rest = entry
    .replace(QUOTED, ' ')
    .replace(/\[([^[\]]{1,300})\]\([^()]*\)/g, '$1')
    .replace(/\\([*_])/g, '$1');
  const words = [...new Set([rest, rest.replace(CJK, ' ')])].flatMap((text) =>
    (text.match(WORD) ?? []).map(stripPunctuation),
  );
  const isListOfNames = quoted.length === 0 && rest.split(/[,、，]/).every((part) => !/\S\s+\S/.test(part));
  const directories = [...rest.matchAll(NAMED_DIRECTORY)].map(
    ([, nameBeforeKeyword, nameAfterPreposition]) => nameBeforeKeyword ?? nameAfterPreposition ?? '',
  );
  // A path that contains spaces is recognized only if it is the entire entry.
  const entryAsPath =
    entry.length <= MAX_PATTERN_CHARACTERS && /^\S*\/.* .*(?:\.\w+|\/)$|^[\w -]+\.\w+$/.test(entry) ? [entry] : [];
  const texts = [
    ...quoted,
    ...words.filter((word) => isListOfNames || PATH_LIKE.test(word)),
    ...directories,
    ...entryAsPath,
  ];
  return [...new Set(texts)]
    .filter((text) => text && text.length <= MAX_PATTERN_CHARACTERS)
    .map((text) => compilePattern(text, root));
}

function stripPunctuation(word: string): string {
  return word.replace(/^\*\*([^*/].*[^*/])\*\*$|^'(.*)'$/, '$1$2').replace(/(?<=[\w/*])[.!?]$/, '');
}

/** Compiles `text` with `.gitignore` semantics, relative to both the repository root and the project `root`. */
function compilePattern(text: string, root: string | null): PathPattern {
  const posixText = text.trim().replaceAll('\\', '/').normalize('NFC');
  const path = posixText.replace(/^\.?\//, '').replace(/\/+$/, '') || '**';
  const isAnchored = /^\.?\//.test(posixText) || path.includes('/');
  const rootedPaths = isAnchored ? [path, ...(root && root !== '.' ? [`${root}/${path}`] : [])] : [`**/${path}`];
  const isBareName = /^[\w-]+$/.test(path);
  const globs = rootedPaths.flatMap((rootedPath) => [
    rootedPath,
    `${rootedPath}/**`,
    ...(isBareName ? [`${rootedPath}.*`] : []),
  ]);
  // Brackets can be literal, as in a route directory, and a glob with many stars takes exponential time.
  const matchesLiterally = (file: string): boolean =>
    `/${file}/`.toLowerCase().includes(`/${path.replace(/\/\*+$/, '').toLowerCase()}/`);
  const isGlob = (path.match(/\*+/g)?.length ?? 0) <= MAX_STARS && !path.startsWith('!');
  const glob = isGlob ? picomatch(globs, { dot: true, nocase: true, noextglob: true }) : () => false;
  const matches = (file: string): boolean =>
    glob(file.normalize('NFC')) || (/[[(]/.test(path) && matchesLiterally(file));
  return { text: path, matches };
}
