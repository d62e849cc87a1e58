import { t } from '../domain/fixed-text.js';
import { getLanguage, isFixture, isGenerated, isTestCode } from '../source/file-types.js';
import { normalizeCode, parseSource } from '../source/syntax.js';
import { subtractMultiset } from '../text/multiset.js';
import { countMatches, findChangedLines, splitNonEmptyLines } from './compare.js';
import type { FileChange } from './file-changes.js';
import { createWeakenedGateFinding, type PolicyFinding } from './finding.js';

/** `file` disables checks for a whole file, `line` all checks on one line, and `rule` one named check on one line. */
type SuppressionScope = 'file' | 'line' | 'rule';
type Suppression = { scope: SuppressionScope; text: string; code: string };

const MAX_UNNAMED_PER_FILE = 2;
const GENERATED_HEADER = /@generated|Code generated .* DO NOT EDIT/;

/** Matched against the text of each comment; the first match wins. */
const DIRECTIVES: [SuppressionScope, RegExp][] = [
  [
    'file',
    /^(?:@ts-nocheck|@noflow|(?:eslint|oxlint)-disable(?![\w-])|eslint [\w@/-]+: *["']?(?:off|0)|tslint:disable(?![\w-])|biome-ignore-all|deno-lint-ignore-file|(?:istanbul|[cv]8) ignore file)/,
  ],
  [
    'file',
    /^(?:(?:ruff|flake8): *noqa|mypy: *(?:ignore-errors|disable-error-code|allow-|no-)|pyright: *(?:basic|\w+ *= *false)|pylint: *(?:skip-file|disable *= *all)|pyre-ignore-all|lint:file-ignore|CHECKSTYLE[: ]OFF)/i,
  ],
  [
    'line',
    /^(?:@ts-ignore|(?:eslint|oxlint)-disable-(?:next-)?line *(?:$|--|\*)|(?:type|pyright): *ignore(?!\[)|noqa(?!:)|nolint(?::all|(?!:))|NOPMD|NOSONAR|pragma: no cover|(?:istanbul|[cv]8) ignore)/i,
  ],
  [
    'rule',
    /^(?:@ts-expect-error|(?:eslint|oxlint)-disable-|biome-ignore|(?:type|pyright): *ignore|noqa|nolint|pylint: *disable|lint:ignore)/i,
  ],
];
const ATTRIBUTE = /^(?:@(?:typing\.)?no_type_check\b|#!?\[(?:cfg_attr\([^\]]*)?allow\(|@SuppressWarnings\()/;
/** A file is parsed only if a changed line matches. */
const KEYWORD =
  /@ts-|@noflow|lint|ignore|noqa|mypy:|pyright:|checkstyle|nopmd|nosonar|no cover|no_type_check|allow\(|@Suppress/i;
const BLANKET_SUPPRESSION =
  /^#!|no_type_check|\b(?:warnings|clippy::(?:all|correctness)|unused)\s*[,)]|"(?:all|PMD|checkstyle(?::all)?)"/;
const FUNCTION_HEADER = /^(?!.*\b(?:class|record|mod|impl|trait|struct|enum)\b).*\w ?(?:<.*>)?\(/;
const NAMED_RULE_SUPPRESSION =
  /^(?:(?:eslint|oxlint)(?:-disable)? +[@\w]|mypy: *disable-error-code|lint:file-ignore|\w+: *noqa:|pylint: *disable *= *(?!all)|#!\[.*allow\((?!warnings|clippy::all|unused\)))/;

async function findSuppressions(path: string, text: string): Promise<Suppression[]> {
  const { comments, code, nodes } = await parseSource(path, text);
  const firstCode = code.search(/\S|$/);
  const reEnables = /eslint-enable|CHECKSTYLE[: ]ON/i.test(text);
  const directives = comments.flatMap(({ start, end }): Suppression[] => {
    const comment = text.slice(start, Math.min(end, start + 200)).replace(/^[/*#\s]+/, '');
    const declaredScope = DIRECTIVES.find(([, directive]) => directive.test(comment))?.[0];
    if (!declaredScope) return [];
    const isAboveAllCode = start < firstCode && /^(?:type: *ignore|nolint|pylint)/.test(comment);
    const isBounded = reEnables && /^(?:eslint-disable +[@\w]|CHECKSTYLE)/i.test(comment);
    const scope = isAboveAllCode ? 'file' : isBounded ? 'rule' : declaredScope;
    const line =
      code.slice(code.lastIndexOf('\n', start) + 1, start).trim() ||
      (splitNonEmptyLines(code.slice(end, end + 400))[0] ?? '');
    return [{ scope, text: comment.replace(/\*\/$|\s--.*|\n.*/s, '').trim(), code: normalizeCode(line) }];
  });
  const attributes = nodes
    .filter(({ type, text }) => /^(?:decorator|annotation|\w*attribute_item)$/.test(type) && ATTRIBUTE.test(text))
    .map((node): Suppression => {
      const attribute = node.text.replace(/\s+/g, ' ');
      if (!BLANKET_SUPPRESSION.test(attribute)) return { scope: 'rule', text: attribute, code: '' };
      const item = splitNonEmptyLines(code.slice(node.end, node.end + 400)).find((line) => !/^[#@]/.test(line)) ?? '';
      const isOnFunction = !attribute.startsWith('#!') && FUNCTION_HEADER.test(item);
      return { scope: isOnFunction ? 'line' : 'file', text: attribute, code: isOnFunction ? normalizeCode(item) : '' };
    });
  return [...directives, ...attributes];
}

const RUST_DENIAL = /^#!\[(?:deny|forbid)\(/gm;

/** Finds added comments and attributes that disable a linter or type checker. Narrow scopes are only mentions. */
export async function findNewSuppressions(changes: FileChange[]): Promise<PolicyFinding[]> {
  const sources = changes.filter(({ path, isNew, before, after }) => {
    const wasGenerated = GENERATED_HEADER.test((isNew ? after : before).slice(0, 500));
    return getLanguage(path) && !wasGenerated && !isGenerated(path) && !isFixture(path);
  });
  const files = await Promise.all(
    sources.map(async (change) => {
      const isAffected = KEYWORD.test(findChangedLines(change.before, change.after).join('\n'));
      const before = await findSuppressions(change.path, isAffected ? change.before : '');
      const after = await findSuppressions(change.path, isAffected ? change.after : '');
      const removed = subtractMultiset(before, after, getSuppressionKey);
      return { change, added: selectAddedSuppressions(before, after), removed };
    }),
  );
  const movedTexts = new Set(files.flatMap(({ removed }) => removed.map(({ text }) => text)));
  return files.flatMap(({ change, added, removed }) => {
    const isNew = ({ text }: Suppression): boolean =>
      !movedTexts.has(text) && !removed.some((old) => isNarrowing(old.text, text));
    return [...classifySuppressions(change, added.filter(isNew)), ...findRemovedDenyAttributes(change)];
  });
}

function getSuppressionKey({ scope, text }: Suppression): string {
  return scope === 'line' ? scope : text;
}

/** The net added suppressions per key, selected from those whose annotated code is new. */
function selectAddedSuppressions(before: Suppression[], after: Suppression[]): Suppression[] {
  const relocated = subtractMultiset(after, before, ({ text, code }) => text + code);
  const stationary = subtractMultiset(after, relocated, ({ text, code }) => text + code);
  return subtractMultiset([...stationary, ...relocated], before, getSuppressionKey);
}

function isNarrowing(old: string, next: string): boolean {
  const splitWords = (text: string): string[] => text.split(/[\s,()]+/);
  return old.includes(',')
    ? splitWords(next).length > 1 && subtractMultiset(splitWords(next), splitWords(old)).length === 0
    : next.startsWith(old);
}

function classifySuppressions(change: FileChange, added: Suppression[]): PolicyFinding[] {
  if (added.length === 0) return [];
  const oldLines = new Set(splitNonEmptyLines(change.before).map(normalizeCode));
  const isTest = isTestCode(change.path);
  const unnamedCount = added.filter(({ scope }) => scope === 'line').length;
  return added.map(({ scope, text, code }) => {
    // A new file or a test may disable a named rule: no checked production code becomes unchecked.
    const isBlanket = scope === 'file' && !((change.isNew || isTest) && NAMED_RULE_SUPPRESSION.test(text));
    const isUnnamed = scope === 'line' && !isTest && (oldLines.has(code) || unnamedCount > MAX_UNNAMED_PER_FILE);
    const finding = createWeakenedGateFinding(change.path, t`"${text}" was added, which turns checks off.`, text);
    return { ...finding, mention: !isBlanket && !isUnnamed };
  });
}

function findRemovedDenyAttributes({ path, before, after, isDeleted }: FileChange): PolicyFinding[] {
  const isRemoved = countMatches(before, RUST_DENIAL) > countMatches(after, RUST_DENIAL);
  return isRemoved && !isDeleted
    ? [createWeakenedGateFinding(path, t`A lint that the whole crate denied is no longer an error.`)]
    : [];
}
