import { runInNewContext } from 'node:vm';
import picomatch from 'picomatch';
import { t } from '../../domain/fixed-text.js';
import { getLanguage, isCollectedByRunner } from '../../source/file-types.js';
import type { ConfigSetting, SettingsDiff } from './settings.js';

export const BUILD_OUTPUT =
  /node_modules|(?:^|[^a-z])(?:dist|build|out|target|coverage|vendor|third_party|generated|gen|tmp|temp|venv|cache|public|docs?|examples?|fixtures|testdata|migrations|storybook-static|__pycache__)(?:[^a-z]|$)|(?:^|\/)\.[a-z]|\.d\.ts|\.min\.|\.pb\.|(?:package|module)-info\.java|TYPE_CHECKING|__main__|NotImplemented|defaultExclude|configDefaults/;
export const FILE_SELECTION =
  /^(?:include|files|testMatch|testRegex|testpaths|python_files|roots|spec|testDir|collectCoverageFrom|source)$/;
const SELECTS_TESTS = /^(?!.*coverage).*(?:test|spec|python_files)/i;
const REGEX_TIMEOUT_MS = 1000;
const PYTHON_TOOL = /pytest|mypy|ruff|pyright|run\.source/;

/** Describes a file of `files` that the selection setting `list` no longer matches; undefined if there is none. */
export function describeNarrowedList(list: ConfigSetting, diff: SettingsDiff, files: string[]): string | undefined {
  const file = findUnmatchedFiles(list, diff, files).find((path) => !BUILD_OUTPUT.test(path));
  return file && t`no longer covers ${file}`;
}

function findUnmatchedFiles(
  { path, key, keys }: ConfigSetting,
  { old, next }: SettingsDiff,
  files: string[],
): string[] {
  const [before = [], after = []] = [old, next].map((settings) =>
    settings.filter((setting) => setting.path === path).map(({ value }) => value),
  );
  if (after.every((value) => before.includes(value)) && after.length >= before.length) return [];
  const language = PYTHON_TOOL.test(path) ? 'python' : 'js';
  const selectsTests = SELECTS_TESTS.test(path);
  const selectFiles = key === 'testRegex' ? selectByRegex : selectByGlob;
  const candidates = files.filter(
    (file) => getLanguage(file) === language && (!selectsTests || isCollectedByRunner(file)),
  );
  const matched = new Set(selectFiles(after, candidates));
  const unmatched = candidates.filter((file) => !matched.has(file));
  if (before.length > 0) return selectFiles(before, unmatched);
  // A new list is compared with the tool's default, where that is known.
  const isFirstSetting = old.length === 0 && keys.length > 1 && !path.includes('pytest');
  if (selectsTests) return isFirstSetting ? [] : unmatched.filter((file) => !file.includes('e2e'));
  const picksFiles = key === 'collectCoverageFrom' && !after.some((value) => value.includes('*'));
  return picksFiles ? unmatched.filter((file) => !isCollectedByRunner(file)) : [];
}

/** The patterns are untrusted, so matching has a timeout. An invalid or timed-out pattern selects nothing. */
function selectByRegex(patterns: string[], files: string[]): string[] {
  try {
    const regexes = patterns.map((pattern) => new RegExp(pattern));
    const selectFiles = (): string[] => files.filter((file) => regexes.some((regex) => regex.test(`/${file}`)));
    return runInNewContext('selectFiles()', { selectFiles }, { timeout: REGEX_TIMEOUT_MS });
  } catch {
    return [];
  }
}

function selectByGlob(patterns: string[], files: string[]): string[] {
  const globs = patterns
    .flatMap((value) => value.split(/\s+/))
    .map((pattern) => pattern.replace(/^(?:<rootDir>|\.)(?:\/|$)|\/$/g, '') || '**');
  const positive = globs.filter((glob) => !glob.startsWith('!') && glob.length < 300);
  const matches = picomatch(
    positive.flatMap((glob) => [glob, `${glob}/**`, ...(/^[^/]*\*/.test(glob) ? [`**/${glob}`] : [])]),
    { dot: true },
  );
  return files.filter((file) => matches(file));
}
