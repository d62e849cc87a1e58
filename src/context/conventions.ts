import { posix } from 'node:path';
import { memoizeOnce } from '../async/memoize.js';
import { t } from '../domain/fixed-text.js';
import type { TreeEntry } from '../git/blobs.js';
import type { GitClient } from '../git/client.js';
import { truncateBytes, truncateLine } from '../text/truncate.js';
import { type CommitFiles, loadCommitFiles, MAX_READ_BYTES } from './commit-files.js';
import { createPathMatcher, type Guide } from './guides.js';
import { type RuleFile, readRuleFiles, THIRD_PARTY } from './rule-files.js';

interface Conventions {
  /** For the system prompt: the root convention files, the rules that always apply, and the index of the skills. */
  base: string;
  /** Nested convention files and rules with a path filter, for `readMatchingGuides`. */
  guides: Guide[];
}

type Warn = (message: string) => void;

const FILE_NAME = String.raw`(?:(?:AGENTS|(?:\.claude/)?CLAUDE|GEMINI|\.github/copilot-instructions)\.md|\.cursorrules)`;
/** Case-insensitive only in the repository root: `docs/agents.md` is ordinary documentation. */
const ROOT_FILE = new RegExp(`^${FILE_NAME}$`, 'i');
const NESTED_FILE = new RegExp(`^(.+?/)${FILE_NAME}$`);
const MAX_FILE_BYTES = 32_000;
const MAX_RULE_BYTES = 16_000;
/** The total for the rules in the system prompt. Further ones are listed in the index. */
const MAX_GLOBAL_RULE_BYTES = 64_000;
const MAX_DESCRIPTION_CHARS = 1024;
const MAX_IMPORT_DEPTH = 5;
const MAX_IMPORTS = 20;
const CODE = /^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|$(?![\s\S]))|`[^`\n]*`/gm;
const IMPORT = /(?<=^|\s)@((?:[\p{L}\p{N}_./~-]|\\ )*[\p{L}\p{N}_])/gu;
const DOCUMENT = /\.(md|mdc|mdx|txt|rst)$/i;

/** `onWarning` is called once for each file that cannot be loaded: for a nested file, when it first applies. */
export async function loadConventions(options: {
  git: GitClient;
  commit: string;
  guides: string;
  onWarning?: Warn;
}): Promise<Conventions> {
  const files = await loadCommitFiles(options.git, options.commit);
  const warn = options.onWarning ?? (() => {});
  const directories = new Map<string, string[]>();
  for (const { path } of files.entries) {
    const directory = ROOT_FILE.test(path) ? '' : NESTED_FILE.exec(path)?.[1];
    if (directory !== undefined && !THIRD_PARTY.test(path))
      directories.set(directory, [...(directories.get(directory) ?? []), path]);
  }
  const rules = await readRuleFiles(files, options.guides, warn);
  if (!directories.has('') && rules.length === 0) {
    warn(t`Found no CLAUDE.md, GEMINI.md or AGENTS.md at the top of the repository.`);
  }
  const rootText = await readWithImports(files, directories.get('') ?? [], warn);
  directories.delete('');

  // Parent directories sort first, so the most specific instruction comes last.
  const nested = [...directories.keys()].sort().map((directory) => ({
    appliesTo: (path: string) => path.startsWith(directory),
    readText: memoizeOnce(() => readWithImports(files, directories.get(directory) ?? [], warn, rootText)),
  }));
  const isGlobal = ({ directory, activation }: RuleFile): boolean => !directory && activation !== 'globs';
  const scopedRules = rules.filter((rule) => !isGlobal(rule)).map((rule) => toGuide(files, rule, warn, rootText));
  const base = await appendGlobalRules(files, rootText, rules.filter(isGlobal), warn);
  return { base, guides: [...nested, ...scopedRules] };
}

function formatIndex(rules: RuleFile[]): string {
  const lines = rules.map(({ name, path, description }) =>
    truncateLine(`- ${name} (${path})${description && `: ${description}`}`, MAX_DESCRIPTION_CHARS),
  );
  return lines.length > 0 ? `Skills and rules. Read and follow one when it fits the work:\n${lines.join('\n')}` : '';
}

function toGuide(files: CommitFiles, rule: RuleFile, warn: Warn, rootText: string): Guide {
  const { directory, activation, globs } = rule;
  const matchesGlobs = activation === 'globs' ? createPathMatcher(globs) : () => true;
  return {
    // Teams write a nested rule's globs relative to either its directory or the repository root.
    appliesTo: (path) =>
      path.startsWith(directory) && (matchesGlobs(path.slice(directory.length)) || matchesGlobs(path)),
    readText: memoizeOnce(async () =>
      activation === 'on_request' ? formatIndex([rule]) : readWithImports(files, [rule], warn, rootText),
    ),
  };
}

async function appendGlobalRules(files: CommitFiles, rootText: string, rules: RuleFile[], warn: Warn): Promise<string> {
  const sections = [rootText];
  const listedRules: RuleFile[] = [];
  let byteCount = 0;
  for (const rule of rules) {
    if (rule.activation === 'on_request') listedRules.push(rule);
    else if (byteCount < MAX_GLOBAL_RULE_BYTES) {
      const text = await readWithImports(files, [rule], warn, sections.join('\n\n'));
      byteCount += Buffer.byteLength(text);
      sections.push(text);
    } else {
      warn(t`${rule.path} is only listed: the rules for every task exceed ${MAX_GLOBAL_RULE_BYTES} bytes.`);
      listedRules.push(rule);
    }
  }
  return [...sections, formatIndex(listedRules)].filter(Boolean).join('\n\n');
}

/** Concatenates `sources` (paths or rules) and their imports, omitting duplicates and texts in `includedText`. */
async function readWithImports(
  files: CommitFiles,
  sources: (string | RuleFile)[],
  warn: Warn,
  includedText = '',
): Promise<string> {
  const seen = new Set<string>();
  const sections: string[] = [];

  async function addText(path: string, text: string, depth: number): Promise<void> {
    if (text.includes('\0')) return warn(t`Skipped ${path}: it is not a text file.`);
    if (text.includes('\ufffd')) warn(t`${path} is not valid UTF-8, so the model cannot read all of it.`);
    const onlyImports = text.replace(IMPORT, '').trim() === '';
    const isDuplicate = [includedText, ...sections].some((section) => `${section}\n`.includes(`:\n${text}\n`));
    if (!onlyImports && !isDuplicate) sections.push(`From ${path}:\n${text}`);
    if (depth === MAX_IMPORT_DEPTH) return;
    for (const [, escapedTarget = ''] of text.replace(CODE, '').matchAll(IMPORT)) {
      const target = escapedTarget.replaceAll('\\ ', ' ');
      // Rule files of Cursor and Copilot refer to files from the repository root.
      const imported =
        (await files.resolvePath(posix.join(posix.dirname(path), target))) ??
        (/^\.(?:cursor|github)\//.test(path) ? await files.resolvePath(target) : null);
      if (imported) await addEntry(imported, depth + 1);
      // Any other `@name` is probably a user mention or a package scope.
      else if (DOCUMENT.test(target)) warn(t`${path} imports ${target}, which is not in the repository.`);
    }
  }

  async function addEntry(entry: TreeEntry, depth: number): Promise<void> {
    if (seen.has(entry.id)) return;
    seen.add(entry.id);
    if (entry.bytes > MAX_READ_BYTES || seen.size > sources.length + MAX_IMPORTS) {
      warn(t`${entry.path} is only named to the model: it is too large, or past ${MAX_IMPORTS} imports.`);
      sections.push(`Also follow ${entry.path}.`);
      return;
    }
    const [content = ''] = (await files.readText([entry])).values();
    await addText(entry.path, truncateBytes(content.trim(), MAX_FILE_BYTES, entry.path), depth);
  }

  for (const source of sources) {
    if (typeof source !== 'string') {
      await addText(source.path, truncateBytes(source.body, MAX_RULE_BYTES, source.path), 0);
      continue;
    }
    const entry = await files.resolvePath(source);
    if (entry) await addEntry(entry, 0);
    else warn(t`${source} links to a file that is not in the repository.`);
  }
  return sections.join('\n\n');
}
