import { t } from '../../domain/fixed-text.js';
import { BUILD_OUTPUT, FILE_SELECTION } from './narrowed-files.js';
import type { ConfigSetting, SettingsDiff } from './settings.js';

const LOWER_BOUND =
  /coverageThreshold|thresholds?\b|fail.?under|minimum(?:Coverage)?$|\.target$|(?:^|\.)(?:lines|branches|functions|statements)$/i;
const UPPER_BOUND =
  /max.?(?:warnings|errors|complexity|(?:allowed)?violations|line.?length)$|complexity.threshold$|line.length$/i;
const STRICT_FLAG =
  /^(?:strict(?!Port)\w*|alwaysStrict|no(?:Implicit|Unused|Unchecked|Fallthrough)\w+|exactOptionalPropertyTypes|checkJs|disallow_\w+|warn_\w+|check_untyped_defs|xfail_strict|fail(?:s?On\w+)|haltOnFailure|check-?coverage|collectCoverage|forbidOnly|recommended|enable-all)$/i;
const ON_BY_DEFAULT =
  /(?:^|\.)(?:linter\.enabled|(?:test|check\w*|jacoco\w*)\.(?:enabled|onlyIf)|(?:lib|test)\.(?:test|harness)|autotests|run\.tests)$/;
const PERMISSIVE_FLAG =
  /(?:^|\.)(?:skip|skipTests|skipITs|skipExec|testFailureIgnore|failure\.ignore|(?:is)?ignoreFailures|ignore_errors|ignore_outcome|allow_untyped_\w+|noCheck|passWithNoTests|ignoreBuildErrors|ignoreDuringBuilds|dangerouslyIgnore\w+|disable-all|exit-zero|informational|mypy\.ignore_missing_imports)$/i;
const EXCLUSION =
  /ignore|exclu(?:de|sion)|^omit$|^disable(?:_error_code)?$|^skip-(?:dirs|files)$|^norecursedirs$|^grep(?:Invert)?$|^testNamePattern$|^includeTestsMatching$/i;
const NOT_AN_EXCLUSION =
  /^(?:transformIgnore|watch|ignoreDeprecations|\w*IgnorePattern$|ignore_missing|ignoreRestSiblings|warn_)/;
const RULE_SELECTION = /^(?:select|extend-select|enable|extends)$/;
/** golangci-lint removed or merged these linters, so deleting one from the list does not weaken the gate. */
const OBSOLETE_LINTER =
  /^(?:gosimple|stylecheck|megacheck|gas|golint|interfacer|maligned|deadcode|varcheck|structcheck|scopelint|exportloopref|typecheck|tenv)$/;
const SEVERITIES = [
  /^(?:off|0|allow|none)$/,
  /^(?:warn(?:ing)?|1|basic|standard)$/,
  /^(?:error|2|deny|forbid|strict)$/,
];
const RULE = /(?:^|\.)(?:rules|lints)\.(?!.*\.(?:priority|max|options)\b)|(?:^|\.)(?:report[A-Z]\w+|typeCheckingMode)$/;
/** A number under these keys is a lint rule's option or a tolerance, except for Codecov's target and JaCoCo's minimum. */
const NOT_A_LOWER_BOUND = /settings|rules(?!.*minimum)|status(?!.*target$)/;

const isEnabled = (setting?: ConfigSetting): boolean => setting?.value.toLowerCase() === 'true';

function findSameSetting({ key, path }: ConfigSetting, settings: ConfigSetting[]): ConfigSetting | undefined {
  return settings.find((other) => other.key === key && other.path === path);
}

/** 0 for off, 1 for a warning, 2 for an error; -1 if `setting` is not a rule severity. */
function getSeverity(setting?: ConfigSetting): number {
  return setting && RULE.test(setting.path) ? SEVERITIES.findIndex((level) => level.test(setting.value)) : -1;
}

/** Describes how the removed or changed `setting` weakens a gate; undefined if it does not. */
export function describeRemovedStrictness(setting: ConfigSetting, { next }: SettingsDiff): string | undefined {
  const { path, key, value } = setting;
  const newSetting = findSameSetting(setting, next);
  const [from, to] = [Number.parseFloat(value), Number.parseFloat(newSetting?.value ?? '')];
  const description = newSetting ? t`went from ${value} to ${newSetting.value}` : t`was removed`;
  if (UPPER_BOUND.test(path)) return to > from ? description : undefined;
  if (LOWER_BOUND.test(path) && from > 0 && !NOT_A_LOWER_BOUND.test(path)) return to >= from ? undefined : description;
  if (STRICT_FLAG.test(key) && isEnabled(setting) && !isEnabled(newSetting)) {
    const isCovered = next.some((other) => (other.key === 'strict' && isEnabled(other)) || other.key === 'extends');
    return !newSetting && isCovered && !/^no(?:Un|Fall)|^strict$/.test(key) ? undefined : description;
  }
  if (getSeverity(setting) > Math.max(0, getSeverity(newSetting))) return description;
  const isPreset = RULE_SELECTION.test(key) || /\.configs\.(?:recommended|strict)/.test(value);
  const isSuperset = (preset: string): boolean =>
    preset === 'ALL' ||
    value.startsWith(preset) ||
    (/extends|^$/.test(key) && /strict|recommended|\.json$/.test(preset));
  const isReplaced = next.some((other) => other.key === key && isSuperset(other.value));
  return isPreset && !isReplaced && !OBSOLETE_LINTER.test(value) ? t`no longer has ${value}` : undefined;
}

/** Describes how the added `setting` weakens a gate; undefined if it does not. */
export function describeAddedExemption(setting: ConfigSetting, { old, next }: SettingsDiff): string | undefined {
  const { path, key, keys, value } = setting;
  if (PERMISSIVE_FLAG.test(path)) return isEnabled(setting) ? t`was turned on` : undefined;
  // `describeRemovedStrictness` already reports a flag or a rule that changed from on to off.
  if (value.toLowerCase() === 'false') {
    const isNewlyOff = ON_BY_DEFAULT.test(path) || (STRICT_FLAG.test(key) && !isEnabled(findSameSetting(setting, old)));
    return isNewlyOff ? t`was turned off` : undefined;
  }
  if (getSeverity(setting) === 0) {
    const hasSuccessor = next.some((other) => other.key.endsWith(`/${key}`) && getSeverity(other) > 0);
    const wasOn = old.some((other) => other.path === path && getSeverity(other) > 0);
    const isReported = wasOn && getSeverity(findSameSetting(setting, next)) === 0;
    return hasSuccessor || isReported ? undefined : t`was turned off`;
  }
  if (key === 'issues-exit-code' && value === '0') return t`is now 0`;
  const isRuleOption = keys.slice(0, -1).includes('rules') && !keys.includes('issues') && !keys.includes('exclusions');
  const excludes =
    keys.some((name) => EXCLUSION.test(name) && !NOT_AN_EXCLUSION.test(name)) ||
    (FILE_SELECTION.test(key) && value.startsWith('!'));
  const isExemption = excludes && !isRuleOption && !isEnabled(setting) && !BUILD_OUTPUT.test(value);
  return isExemption ? t`now leaves out ${value}` : undefined;
}
