import { posix } from 'node:path';
import type { GitClient } from '../../../git/client.js';
import { isDocument, isTestPath } from '../../../source/file-types.js';
import type { PlannedGate } from '../discover.js';

const PROSE_FILE = /\.(?:md|rst|adoc)$|(?:^|\/)[A-Z]+(?:\.txt)?$/;
/** Markdown in these directories is an input of the product. */
const PRODUCT_DIRECTORY =
  /(?:^|\/)(?:src|lib|app|content|pages|posts|_posts|templates?|prompts?|skills?|assets|resources)\//;
const DOCUMENT_TOOL =
  /\b(?:prettier|oxfmt|dprint|deno (?:fmt|test.* --doc)|markdown\w*|mdformat|remark|textlint|vale|cspell|codespell|typos|sphinx\S*|mkdocs|mdbook|docusaurus|vitepress|vuepress|astro|eleventy|jekyll|hugo|typedoc|doctest\w*|docs?|md|rst|README)\b/i;
/** A code formatter or linter that does not read documents. */
const CODE_TOOL =
  /^(?:cargo|go|gofmt|gofumpt|black|isort|ruff|mix|dotnet|knip|publint|attw|tsc|shellcheck|php-cs-fixer|composer)\b/;
/** Patterns by which code can reach a document without its name: a glob, an extension or a documentation plugin. */
const GENERIC_REFERENCES = [
  String.raw`[*"'${'`'}\\{,|(]\.?(md|rst|adoc)[$"'${'`'}},|)]`,
  String.raw`\*\.(md|rst|adoc)`,
  'doctest-glob|doctest_plus|[Ss]ybil|mktestdocs|pytest.(examples|codeblocks|markdown)|(eslint/|plugin-)markdown|skeptic',
];
/** Comments, links and package metadata mention documents without reading them. */
const INERT_LINE =
  /^\s*(?:\/\/|#(?![![])|\*|\/\*|<!--)|https?:\/\/|^\s*(?:readme|license[\w-]*)\s*=|^\s*"[^"]*\.md",?\s*$/i;
const NON_CODE_PATHS = [
  '*.md',
  '*.rst',
  '*.adoc',
  '*.lock',
  '*-lock.*',
  '*.svg',
  '.github',
  '.git*',
  '*ignore',
  'MANIFEST.in',
  '.editorconfig',
];

export function isProseFile(path: string): boolean {
  return PROSE_FILE.test(path) && isDocument(path) && !isTestPath(path) && !PRODUCT_DIRECTORY.test(path);
}

/** Whether a step of `gate` is a tool for documents, or a check whose inputs are unknown. */
export function checksDocuments({ name, steps }: PlannedGate): boolean {
  return steps.some((step) => DOCUMENT_TOOL.test(step) || (name === 'check' && !CODE_TOOL.test(step)));
}

/** Whether `gate` reads only sources, so that it needs no build. */
export function isFormatOnlyGate({ name, steps }: PlannedGate): boolean {
  return (
    name === 'lint' ||
    steps.every((step) => /^(?:prettier|oxfmt|dprint|deno fmt|markdownlint|mdformat|cspell|codespell|typos)/.test(step))
  );
}

/** Whether a file of `tree` other than a document may read one of `paths`, as a doctest or a test of the README does. */
export async function isReadByCode(git: GitClient, tree: string, paths: string[]): Promise<boolean> {
  const escapeName = (name: string): string => name.replace(/[^\w-]/g, '.');
  const directories = paths.flatMap((path) => path.split('/').slice(0, -1));
  const patterns = new Set([
    ...GENERIC_REFERENCES,
    ...paths.map((path) => escapeName(posix.basename(path))),
    ...directories.map((name) => `["'\`/]${escapeName(name)}/?["'\`]`),
  ]);
  const exclusions = NON_CODE_PATHS.map((pattern) => `:(exclude)${pattern}`);
  const input = `${[...patterns].join('\n')}\n`;
  const { exitCode, stdout } = await git.tryRun(
    ['grep', '-I', '-i', '-E', '-z', '-f', '-', tree, '--', ...exclusions],
    { input },
  );
  if (exitCode !== 0) return exitCode !== 1;
  return stdout.split('\n').some((row) => {
    const [location = '', line] = row.split('\0');
    // A test can list the documents that it reads, one on each line.
    const isListedByTest = isTestPath(location.slice(tree.length + 1)) && /^\s*["']/.test(line ?? '');
    return line !== undefined && (isListedByTest || !INERT_LINE.test(line));
  });
}
