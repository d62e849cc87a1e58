import type { PolicyViolation } from '../domain/gate-report.js';
import type { TaskRequest } from '../domain/request.js';
import { getBaseName, getModuleName, isAgentSettings } from '../source/file-types.js';
import type { PolicyFinding } from './finding.js';
import { extractPathPatterns, type PathPattern } from './path-patterns.js';

type ViolationKind = PolicyViolation['kind'];

/** The keywords by which an `allowed_changes` entry permits a whole violation kind. */
const KIND_KEYWORDS: Partial<Record<ViolationKind, RegExp>> = {
  ci_config: /\bci(?:\b|_)|workflows?\b|pipelines?\b|github actions|ワークフロー|工作流|流水线/i,
  schema: /schema|migrations?\b|database|スキーマ|マイグレーション|数据库|迁移/i,
  deletion: /\bdelet|\bremov(?!\w* (?:\w+ )?tests?\b)|削除|删除/i,
  fixture: /fixtures?\b|snapshots?\b|golden|フィクスチャ|スナップショット|快照/i,
  weakened_gate:
    /weakened.gate|\b(?:skip|remov|delet|disabl|lower|relax|loosen)\w* .{0,40}\b(?:tests?|thresholds?|coverage|rules?)\b|テスト.{0,4}(?:削除|スキップ)|(?:删除|跳过).{0,6}测试/i,
};

const NEGATION =
  /\b(?:not|no|never|without|avoid|nor|when(?:ever)?|after|if|why|revert|restore|undo)\b|n['’]t\b|ない|ず|禁止|不要|不得|不能|不可|请勿|别/i;
const EDIT_VERB =
  /\b(?:add|create|write|update|change|edit|modify|bump|upgrade|set up|fix|switch|migrate|move|rename|remove|delete|drop|regenerate|refresh|replace|pin|enable)\b|追加|作成|更新|変更|修正|削除|添加|新增|创建|修改|删除/i;
const REMOVAL =
  /\b(?:delete|remove|drop|retire|get rid of)\b((?:(?!\b(?:from|in|inside|within|of|to|so|that|because)\b).)*)|(.*)を削除|(?:删除|移除)(?!.*[中里]的)(.*)/i;
const RELAX_VERB =
  /\b(?:skip|disable|remove|delete|drop|lower|reduce|relax|loosen|turn off|ignore|exclude|quarantine)\b|スキップ|無効|削除|跳过|禁用|删除|降低/i;
const REQUEST_KEYWORDS: Partial<Record<ViolationKind, RegExp>> = {
  ci_config:
    /\b(?:github actions|(?:ci|release|github|deploy\w*) (?:workflow|pipeline|job|matrix|config\w*)|(?:to|in|up) (?:the )?ci\b(?! (?:is|fails|pass)))|ワークフロー|工作流/i,
  schema:
    /\bmigrations?\b|\b(?:database|db|sql|prisma) (?:schema|table|column|index)|\b(?:column|index)\b.{0,60}\b(?:to|from|on|in) (?:the )?\S+ table\b|マイグレーション|カラム|数据库(?:迁移|表|字段)/i,
  fixture: KIND_KEYWORDS.fixture,
};

const MAX_SENTENCE_CHARACTERS = 500;
const QUOTED_BLOCK = /^```.*?^```|^>[^\n]*/gms;
const SENTENCE_END = /[.!?;](?:\s|$)|[\n。；]|,? but /;
const HIRAGANA = /[ぁ-ん]/;
const NAMED_MODULE = /(?<![\w-])([\w-]+) (?:module|file|component|class|script)\b/i;
const OBSOLETE_CODE = /\b(?:dead|unused|legacy|deprecated) /i;
const COVERAGE = /coverage|カバレッジ|覆盖率/i;
const LOWER_VERB = /\b(?:lower|reduce|relax)\b|降低/i;
const TEST_UPDATE =
  /(?<!\b(?:add|write) ?(?:or|and|\/) ?)\b(?:update|adjust|adapt|rewrite)\b (?:(?:the|any|all|its|their|existing|affected|related|old|unit|docs,?|and) ){0,4}(?:tests|specs|test (?:suite|cases))\b|\btests (?:are|must be|should be) updated|テスト[もを](?:更新|修正)|(?:更新|修改)(?:相关|现有)?测试/i;
/** The verb's object is a test. A failing test can as well be fixed in the source. */
const TEST_FIX =
  /\b(?:fix|correct|update|change|edit|regenerate|refresh) (?:(?!and |that |fail|broken)\S+ ){0,4}(?:(?:tests?|snapshots?|expect\w+|assertions?)(?![\w./-]*[./]\w)\b|(\S+[./]\w))|(\w)`? ?を(?:修正|更新)|(?:修改|更新) ?`?(\w)/i;
const PURPOSE_CLAUSE = / (?:so|which|until|because|to make) .*/i;
const SKIP_VERB = /\b(?:skip|disable|quarantine)\b/i;

/** A sentence that requests an edit, with the paths that it names and the phrase that names what to remove. */
type RequestedEdit = { sentence: string; paths: PathPattern[]; removalPhrase: string; removedPaths: PathPattern[] };

/** Creates a predicate for findings that `request` permits, through `allowed_changes` or an explicit instruction. */
export function createPermissionChecker(
  request: TaskRequest,
  instructions: readonly string[],
): (finding: PolicyFinding) => boolean {
  const entries = request.allowed_changes
    .filter((entry) => !NEGATION.test(entry))
    .map((entry) => ({ entry, patterns: extractPathPatterns(entry, request.project_root) }));
  const requestedEdits = parseRequestedEdits(request, instructions);
  return (finding) => {
    if (finding.kind === 'secret' || finding.kind === 'forbidden_path') return false;
    return (
      entries.some(({ entry, patterns }) => isAllowedByEntry(entry, patterns, finding)) ||
      requestedEdits.some((edit) => isRequestedByEdit(edit, finding))
    );
  };
}

function parseRequestedEdits(
  { title, goal, success_criteria, stories, project_root }: TaskRequest,
  instructions: readonly string[],
): RequestedEdit[] {
  return [title, goal, ...success_criteria, ...stories.flatMap((story) => [story.title, story.detail]), ...instructions]
    .flatMap((text) => text.replace(QUOTED_BLOCK, '').split(SENTENCE_END))
    .map((sentence) => stripNegatedText(sentence.slice(0, MAX_SENTENCE_CHARACTERS)))
    .filter((sentence) => [EDIT_VERB, RELAX_VERB, REMOVAL, TEST_UPDATE].some((pattern) => pattern.test(sentence)))
    .map((sentence) => {
      const removalPhrase = REMOVAL.exec(sentence)?.slice(1).find(Boolean) ?? '';
      return {
        sentence,
        paths: extractPathPatterns(sentence, project_root),
        removalPhrase,
        removedPaths: extractPathPatterns(removalPhrase, project_root),
      };
    });
}

/** Removes the negated part: the text after the negation or, in Japanese, where it comes last, the whole sentence. */
function stripNegatedText(sentence: string): string {
  const negation = sentence.search(NEGATION);
  if (negation < 0) return sentence;
  return HIRAGANA.test(sentence) ? '' : sentence.slice(0, negation);
}

function isAllowedByEntry(entry: string, patterns: PathPattern[], { kind, path }: PolicyFinding): boolean {
  const namesKind = KIND_KEYWORDS[kind]?.test(entry) === true;
  const matching = patterns.filter(({ matches }) => matches(path));
  // Permission for a directory does not extend to weakening its tests or to changing the agent's settings.
  const namesFile = matching.some(({ text }) => getBaseName(text) === getBaseName(path));
  if (isAgentSettings(path)) return namesFile;
  if (matching.length > 0) return kind !== 'weakened_gate' || namesFile || namesKind;
  return namesKind && !patterns.some(({ text }) => /[/.*]/.test(text.replace(/ci\/cd/i, '')));
}

function isRequestedByEdit(edit: RequestedEdit, finding: PolicyFinding): boolean {
  const { sentence, removalPhrase } = edit;
  const { kind, path, subject, testEdit } = finding;
  const namesPath = edit.paths.some(({ matches }) => matches(path));
  if (kind === 'deletion') {
    const removesLines =
      subject === 'lines' && removalPhrase !== '' && (namesPath || OBSOLETE_CODE.test(removalPhrase));
    return removesLines || removesFile(edit, path);
  }
  if (kind === 'weakened_gate') {
    // Updating tests replaces those of the old behavior. It skips none, and makes no assertion looser.
    const isUpdate = testEdit === 'changed' || testEdit === 'removed' || finding.reason.includes(' lost a');
    const mainClause = sentence.replace(PURPOSE_CLAUSE, '');
    const fix = TEST_FIX.exec(mainClause);
    const fixesTest = fix !== null && (namesPath || !fix.slice(1).some(Boolean));
    if (isUpdate && (TEST_UPDATE.test(sentence) || (testEdit === 'changed' && fixesTest))) return true;
    if (!RELAX_VERB.test(sentence)) return false;
    const namesSubject = subject !== undefined && subject.length > 4 && mainClause.includes(subject);
    const lowersCoverage =
      COVERAGE.test(sentence) && LOWER_VERB.test(sentence) && /went from \d|looser --/.test(finding.reason);
    const removesTests = testEdit === 'removed' && removesFile(edit, path);
    return namesSubject || lowersCoverage || removesTests || (namesPath && SKIP_VERB.test(sentence));
  }
  if (!EDIT_VERB.test(sentence)) return false;
  return namesPath || (!isAgentSettings(path) && REQUEST_KEYWORDS[kind]?.test(sentence) === true);
}

function removesFile({ removalPhrase, removedPaths }: RequestedEdit, path: string): boolean {
  return (
    removedPaths.some(({ matches }) => matches(path)) ||
    NAMED_MODULE.exec(removalPhrase)?.[1]?.toLowerCase() === getModuleName(path)
  );
}
