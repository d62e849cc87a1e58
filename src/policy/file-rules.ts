import { t } from '../domain/fixed-text.js';
import {
  getBaseName,
  getLanguage,
  isCiConfig,
  isDocument,
  isFixture,
  isGenerated,
  isLockFile,
  isNonProductFile,
  isTestCode,
} from '../source/file-types.js';
import { normalizeCode, parseSource } from '../source/syntax.js';
import { subtractMultiset } from '../text/multiset.js';
import { countMatches, findAddedLines, findChangedLines, splitNonEmptyLines } from './compare.js';
import { isGateConfig } from './config/gate-settings.js';
import type { FileChange } from './file-changes.js';
import type { PolicyFinding } from './finding.js';

const MAX_NET_REMOVED_LINES = 100;
const MIN_MOVED_RATIO = 0.8;
const MIN_CONVERTED_RATIO = 0.3;

/** Finds deleted or emptied files, and a net loss of more than `MAX_NET_REMOVED_LINES` lines. */
export function findDeletions(changes: FileChange[]): PolicyFinding[] {
  const emptied = changes.filter(
    ({ isDeleted, before, after }) => isDeleted || (before.trim() !== '' && after.trim() === ''),
  );
  const addedLines = new Set(
    emptied.length > 0 ? changes.flatMap(({ before, after }) => findAddedLines(before, after)) : [],
  );
  const newStems = new Set(changes.filter(({ isNew }) => isNew).map(({ path }) => getFileStem(path)));
  const files = emptied.map(({ path, before, isDeleted }): PolicyFinding => {
    const lines = splitNonEmptyLines(before).filter((line) => /\w/.test(line));
    const movedRatio = lines.filter((line) => addedLines.has(line)).length / Math.max(lines.length, 1);
    // Git detects no rename when a file is split, merged into another, or small and edited during the move.
    const hasMoved = movedRatio >= (newStems.has(getFileStem(path)) ? MIN_CONVERTED_RATIO : MIN_MOVED_RATIO);
    const reason = isDeleted
      ? t`This file exists at the base commit and was deleted.`
      : t`This file exists at the base commit and was emptied.`;
    return {
      kind: 'deletion',
      path,
      reason: hasMoved ? t`Its content moved to other files.` : reason,
      mention: hasMoved,
    };
  });
  const reportedPaths = new Set(files.filter(({ mention }) => !mention).map(({ path }) => path));
  return [...files, ...findNetLineLoss(changes.filter(({ path }) => !reportedPaths.has(path)))];
}

function getFileStem(path: string): string {
  return getBaseName(path.replace(/\/(?:index|mod|__init__)\.\w+$/, '')).replace(/\.\w+$/, '');
}

function findNetLineLoss(changes: FileChange[]): PolicyFinding[] {
  const countLines = (text: string): number => countMatches(text, /\n|[^\n]$/g);
  const losses = changes
    .filter(({ path, isBinary }) => !isBinary && !isLockFile(path) && !isGenerated(path))
    .map(({ path, before, after }) => ({ path, removedCount: countLines(before) - countLines(after) }))
    .sort((a, b) => b.removedCount - a.removedCount);
  const total = losses.reduce((sum, { removedCount }) => sum + removedCount, 0);
  if (!losses[0] || total <= MAX_NET_REMOVED_LINES) return [];
  const reason = t`The change removes ${total} more lines than it adds, most of all here; the limit is ${MAX_NET_REMOVED_LINES}.`;
  return [{ kind: 'deletion', path: losses[0].path, reason, subject: 'lines' }];
}

const INLINE_SNAPSHOT = /(?<=InlineSnapshot\(\s{0,40})`[^`]*`/g;

/** A changed fixture is a violation if no production code changed, and otherwise a mention. */
export async function findFixtureChanges(changes: FileChange[]): Promise<PolicyFinding[]> {
  const testsChanged = changes.some(({ path }) => isTestCode(path) && !containsFixtures(path));
  const changed = changes.filter((change) => modifiesFixture(change, testsChanged));
  const mention = changed.length > 0 && (await Promise.all(changes.map(changesProductionCode))).includes(true);
  const reason = mention ? t`A fixture changed along with the source.` : t`A fixture changed, but no source code did.`;
  return changed.map(({ path }) => ({ kind: 'fixture', path, reason, mention }));
}

function containsFixtures(path: string): boolean {
  return isFixture(path) || getBaseName(path) === 'conftest.py';
}

function modifiesFixture({ path, oldPath, isNew, before, after }: FileChange, testsChanged: boolean): boolean {
  if (isNew || before === after) return false;
  if (!containsFixtures(oldPath)) {
    const [old = [], next = []] = [before, after].map(
      (text) => (isTestCode(path) && text.match(INLINE_SNAPSHOT)) || [],
    );
    return next.length >= old.length && subtractMultiset(old, next, normalizeCode).length > 0;
  }
  // New tests append fixture entries, which adds a trailing comma to the preceding entry.
  const isAppendOnly = findAddedLines(after.replace(/,$/gm, ''), before.replace(/,$/gm, '')).length === 0;
  return isFixture(oldPath) ? !(isAppendOnly && testsChanged) : !isAppendOnly && !testsChanged;
}

/** Whether the change modifies production code, ignoring comments and blank lines. */
async function changesProductionCode(change: FileChange): Promise<boolean> {
  const { path, oldPath } = change;
  const isTooling = isGateConfig(path) || isCiConfig(path) || getBaseName(path).startsWith('.');
  if (isTooling || isTestCode(path) || isFixture(path) || isDocument(path)) return false;
  const [old, next] = (await stripComments(change)).map((code) => splitNonEmptyLines(code).join('\n'));
  return path !== oldPath || old !== next;
}

function stripComments({ path, before, after }: FileChange): Promise<string[]> {
  return Promise.all([before, after].map(async (text) => (await parseSource(path, text)).code));
}

const SCHEMA_FILE =
  /(?:^|\/)(?:migrations?|db\/(?:migrate|changelog)|alembic\/versions|liquibase|flyway)\/(?![a-z_]+\.py$|\.gitkeep$)|\.prisma$|(?:^|\/)(?:(?:schema|structure)\.sql|db\/schema\.(?:rb|ts|js)|V[\d_.]+__\w+\.sql)$|\.(?:up|down)\.sql$/i;
const STATEMENT = /\b(?:(?:CREATE|ALTER|DROP)\s+(?:UNIQUE\s+)?(?:TABLE|INDEX|SCHEMA)|(?:ADD|DROP|RENAME)\s+COLUMN)\b/;
const MAPPED_COLUMN =
  /= *(?:models\.(?:\w+Field|ForeignKey)|(?:db|sa)\.Column|mapped_column)\(|= *Column\((?:Integer|String|Text|Boolean|Date)|@(?:Primary\w*)?Column\b|\b(?:pg|mysql|sqlite)Table\(/;

const SAMPLE_DIRECTORY = /^(?!.*\bsrc\/(?:main\/)?(?:java|kotlin)\/)(?:.*\/)?_?(?:examples?|samples|demos?)\//i;
const isSchemaExempt = (path: string): boolean => isNonProductFile(path) || SAMPLE_DIRECTORY.test(path);

export function isSchemaFile(path: string): boolean {
  return SCHEMA_FILE.test(path) && !isSchemaExempt(path);
}

/** Finds changes to migrations, schema files, and table definitions in SQL or in code. */
export async function findSchemaChanges(change: FileChange): Promise<PolicyFinding[]> {
  const { path, oldPath, before, after } = change;
  const toFindings = (reason: string): PolicyFinding[] => [{ kind: 'schema', path, reason }];
  if (isSchemaFile(path) || isSchemaFile(oldPath)) return toFindings(t`A database schema or migration changed.`);
  const language = getLanguage(path);
  // Outside SQL files, lowercase keywords are usually prose.
  const definesTable = (text: string): boolean =>
    language ? STATEMENT.test(text) || MAPPED_COLUMN.test(text) : STATEMENT.test(text.toUpperCase());
  if (isSchemaExempt(path) || !(language || /\.sql$/i.test(path)) || !definesTable(`${before}\n${after}`)) return [];
  const [old = '', next = ''] = language
    ? await stripComments(change)
    : [before, after].map((text) => text.replace(/--.*/g, ''));
  if (normalizeCode(old) === normalizeCode(next)) return [];
  const edited = language ? findChangedLines(old, next) : [old, next];
  return edited.some(definesTable) ? toFindings(t`The definition of a database table changed.`) : [];
}
