import { posix } from 'node:path';
import * as z from 'zod';
import { getErrorMessage } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import type { TreeEntry } from '../git/blobs.js';
import { type CommitFiles, MAX_READ_BYTES } from './commit-files.js';
import { parseFrontMatter } from './front-matter.js';

/** A guide, another tool's rule file or a skill. */
export interface RuleFile {
  /** The file after following symlinks. */
  path: string;
  /** The directory that the rule is limited to and that `globs` are relative to: empty, or with a trailing slash. */
  directory: string;
  /** `on_request` rules are listed by description, and the model reads those that it needs. */
  activation: 'always' | 'globs' | 'on_request';
  globs: string[];
  name: string;
  description: string;
  body: string;
}

type RuleKind = 'guide' | 'claude' | 'copilot' | 'cursor' | 'skill';

export const THIRD_PARTY = /(^|\/)(node_modules|vendor|third[_-]party|fixtures|__fixtures__|testdata)\//;

/** Group 1 is the directory that the rule is limited to. */
const RULE_PATTERNS: [RuleKind, RegExp][] = [
  ['claude', /^(.*\/|)\.claude\/rules\/.+\.md$/],
  ['copilot', /^(.*\/|)\.github\/instructions\/.+\.instructions\.md$/],
  ['cursor', /^(.*\/|)\.cursor\/rules\/.+\.mdc?$/],
  ['skill', /^(.*\/|)\.(?:agents|claude|codex|cursor|gemini|github)\/skills\/.+\/SKILL\.md$/],
];
/** A symlink at such a path may refer to a directory of rule files. */
const RULE_DIRECTORY = /(?:^|\/)\.(?:agents|claude|codex|cursor|gemini|github)(?:$|\/(?:rules|instructions|skills)\b)/;
const MARKDOWN = /\.(md|mdc|markdown)$/i;
const README = /(^|\/)readme\.md$/i;
const COMMA_OUTSIDE_BRACES = /,(?![^{},]*(?:,[^{},]*){0,20}\})/;
/** Cursor names this key `globs`, and Copilot `applyTo`. */
const PATHS_KEY = /^(paths?|globs?|applyTo)$/i;
const EVERY_PATH = /^\*\*(?:\/\*)?$/;

const globListSchema = z.union([
  z.string().transform((text) => text.split(COMMA_OUTSIDE_BRACES)),
  z.array(z.string().nullable()),
]);

/** Reads the rule files of the commit, and the Markdown files under `guideDirectory`. Warns about each skipped file. */
export async function readRuleFiles(
  files: CommitFiles,
  guideDirectory: string,
  warn: (message: string) => void,
): Promise<RuleFile[]> {
  const guidePrefix = posix.join('/', guideDirectory, '/').slice(1);
  const sources: { entry: TreeEntry; kind: RuleKind; directory: string }[] = [];
  for (const [path, targetPath] of await listPathsThroughLinks(files, warn)) {
    const source = classifyPath(path, guidePrefix);
    if (!source) continue;
    const entry = await files.resolvePath(targetPath);
    if (!entry) warn(describeSkip(source.kind, path, t`it links to no file of the repository.`));
    else if (entry.bytes > MAX_READ_BYTES) warn(describeSkip(source.kind, path, t`it is too large.`));
    else if (!sources.some((other) => other.entry === entry && other.directory === source.directory))
      sources.push({ entry, ...source });
  }
  const contents = await files.readText([...new Set(sources.map(({ entry }) => entry))]);
  const rules: RuleFile[] = [];
  for (const { entry, kind, directory } of sources) {
    try {
      const rule = await parseRule(kind, entry.path, contents.get(entry) ?? '');
      if (rule) rules.push({ ...rule, directory });
    } catch (error) {
      warn(describeSkip(kind, entry.path, getErrorMessage(error).split('\n', 1).join('')));
    }
  }
  return rules;
}

function describeSkip(kind: RuleKind, path: string, reason: string): string {
  if (kind === 'guide') return t`Skipped the guide ${path}: ${reason}`;
  return kind === 'skill' ? t`Skipped the skill ${path}: ${reason}` : t`Skipped the rule file ${path}: ${reason}`;
}

function classifyPath(path: string, guidePrefix: string): { kind: RuleKind; directory: string } | null {
  if (!MARKDOWN.test(path) || README.test(path)) return null;
  for (const [kind, pattern] of RULE_PATTERNS) {
    const directory = pattern.exec(path)?.[1];
    if (directory !== undefined) return THIRD_PARTY.test(directory) ? null : { kind, directory };
  }
  return path.startsWith(guidePrefix) ? { kind: 'guide', directory: '' } : null;
}

/** Pairs each path with its entry's path. They differ below a symlinked directory, such as `.claude/skills`. */
async function listPathsThroughLinks(files: CommitFiles, warn: (message: string) => void): Promise<[string, string][]> {
  const paths = files.entries.map(({ path }): [string, string] => [path, path]);
  const links = files.entries.filter(({ path, link }) => link && !MARKDOWN.test(path) && RULE_DIRECTORY.test(path));
  for (const [{ path: linkPath }, target] of await files.readText(links)) {
    const prefix = posix.join(posix.dirname(linkPath), target, '/');
    const entries = files.entries.filter(({ path }) => `${path}/`.startsWith(prefix));
    if (entries.length === 0) warn(t`Skipped ${linkPath}: it links to no file of the repository.`);
    for (const { path } of entries) paths.push([`${linkPath}/${path.slice(prefix.length)}`, path]);
  }
  return paths;
}

/** Null for a file that its own front matter withholds from a coding agent. */
async function parseRule(kind: RuleKind, path: string, content: string): Promise<Omit<RuleFile, 'directory'> | null> {
  const { fields, body } = await parseFrontMatter(content);
  if (fields['disable-model-invocation'] === true || /(?:coding|cloud)-agent/.test(String(fields.excludeAgent))) {
    return null;
  }
  const description = typeof fields.description === 'string' ? fields.description.trim() : '';
  if (kind === 'skill') {
    if (!description) throw new Error('its front matter has no `description`.');
    const name = typeof fields.name === 'string' ? fields.name : posix.basename(posix.dirname(path));
    return { path, activation: 'on_request', globs: [], name, description, body };
  }
  const globList = globListSchema.safeParse(Object.entries(fields).find(([key]) => PATHS_KEY.test(key))?.[1] ?? []);
  if (!globList.success) throw new Error('`paths` must be a glob or a list of globs');
  const globs = globList.data.map((glob) => glob?.trim() ?? '').filter(Boolean);
  const rule = { path, globs, name: posix.basename(path).replace(/\..*/, ''), description, body };
  if (String(fields.alwaysApply) === 'true') return { ...rule, activation: 'always' };
  if (globs.length > 0)
    return { ...rule, activation: globs.every((glob) => EVERY_PATH.test(glob)) ? 'always' : 'globs' };
  // Copilot and Cursor do not attach a rule without globs by themselves.
  return { ...rule, activation: kind === 'copilot' || kind === 'cursor' ? 'on_request' : 'always' };
}
