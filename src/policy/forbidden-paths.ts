import { t } from '../domain/fixed-text.js';
import type { TaskRequest } from '../domain/request.js';
import { isCiConfig, isFixture, isLockFile, isTestCode } from '../source/file-types.js';
import type { FileChange } from './file-changes.js';
import { isSchemaFile } from './file-rules.js';
import type { PolicyFinding } from './finding.js';
import { extractPathPatterns, type PathPattern } from './path-patterns.js';

/** File categories that a request can forbid by name instead of by path. */
const FILE_CLASSES: [RegExp, (path: string) => boolean][] = [
  [/^(?:tests|test files|テスト(?:ファイル|コード)?|测试(?:文件|代码)?)$/i, isTestCode],
  [/^(?:lock ?files?|ロックファイル|锁文件)$/i, isLockFile],
  [/^(?:fixtures|snapshots)$/i, isFixture],
  [/^(?:CI(?: config(?:uration)?| workflows?| files)?|workflows)$/i, isCiConfig],
  [/^(?:(?:database |db )?(?:schema|migrations))$/i, isSchemaFile],
];
const INSTRUCTION =
  /^(?:(?:do not|don't|never|no) (?:(?:change|touch|edit|modify|changes to) )?)?(?:(?:the|any|all) )?|\.$/gi;
const EXCEPTION = /\b(?:except(?: for)?|other than|apart from|but not|instead\b|use)\s/i;

/** Mentions the changed files that the request lists under an unknown heading, which may forbid them. */
export function findListedChanges(changes: FileChange[], request: TaskRequest): PolicyFinding[] {
  return request.unparsed_sections.flatMap(({ heading, paths }) => {
    const patterns = paths.flatMap((path) => extractPathPatterns(path, request.project_root));
    const reason = t`The request lists this file under "${heading}".`;
    return changes
      .filter(({ oldPath }) => patterns.some(({ matches }) => matches(oldPath)))
      .map(({ oldPath }): PolicyFinding => ({ kind: 'forbidden_path', path: oldPath, reason, mention: true }));
  });
}

/** Finds the `changes` whose old or new path is forbidden by `request`. */
export function findForbiddenChanges(changes: FileChange[], request: TaskRequest): PolicyFinding[] {
  const parsePatterns = (entry = ''): PathPattern[] => extractPathPatterns(entry, request.project_root);
  const allowed = request.allowed_changes.flatMap(parsePatterns);
  const rules = request.forbidden_changes.flatMap((entry) => {
    const [forbiddenText = '', exceptionText] = entry.split(EXCEPTION);
    const subject = forbiddenText.trim().replace(INSTRUCTION, '');
    const classes = FILE_CLASSES.filter(([name]) => name.test(subject)).map(([, matches]) => ({
      text: subject,
      matches,
    }));
    const exceptions = parsePatterns(exceptionText);
    return [...parsePatterns(forbiddenText), ...classes].map((pattern) => ({ ...pattern, exceptions }));
  });
  return changes.flatMap(({ path, oldPath }) =>
    [...new Set([oldPath, path])].flatMap((file): PolicyFinding[] => {
      const rule = rules.find(({ text, matches, exceptions }) => {
        const narrowerAllowances = allowed.filter(
          (allowedPattern) => allowedPattern.text !== text && matches(allowedPattern.text),
        );
        return (
          matches(file) &&
          ![...exceptions, ...narrowerAllowances].some((allowedPattern) => allowedPattern.matches(file))
        );
      });
      return rule
        ? [{ kind: 'forbidden_path', path: file, reason: t`The request forbids changes to ${rule.text}.` }]
        : [];
    }),
  );
}
