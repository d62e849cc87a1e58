import { t } from '../../domain/fixed-text.js';
import { getBaseName, getLanguage } from '../../source/file-types.js';
import { subtractMultiset } from '../../text/multiset.js';
import type { FileChange } from '../file-changes.js';
import { createWeakenedGateFinding, type PolicyFinding } from '../finding.js';
import { parseGateSettings } from './gate-settings.js';
import { describeAddedExemption, describeRemovedStrictness } from './loosened-settings.js';
import { describeNarrowedList, FILE_SELECTION } from './narrowed-files.js';
import type { ConfigSetting, SettingsDiff } from './settings.js';
import { describeWeakenedCommand } from './weakened-commands.js';

/** The part of a configuration file's path after the directory that it applies to. */
const CONFIG_FILE_SUFFIX = /(?<![^/])(?:\.mvn\/)?[^/]+$/;

const getExactKey = ({ path, value }: ConfigSetting): string => `${path}=${value}`;
/** Matches a setting that moved to another file, which preserves only its last key and its value. */
const getNormalizedKey = ({ key, value }: ConfigSetting): string =>
  `${key.replace(/[-_]|Patterns$|s$/g, '')}=${value}`.toLowerCase();

/** Finds relaxed thresholds, strictness flags, rules and file lists. `baseFiles` lists the base commit's paths. */
export function findWeakenedConfig(changes: FileChange[], baseFiles: string[]): PolicyFinding[] {
  const removedPaths = new Set(
    changes.flatMap(({ isDeleted, path, oldPath }) => (isDeleted || path !== oldPath ? oldPath : [])),
  );
  const files = changes.map(({ path, oldPath, before, after, isNew }) => {
    const [old, next] = [parseGateSettings(oldPath, before), parseGateSettings(path, after)];
    const [removed, added] = [subtractMultiset(old, next, getExactKey), subtractMultiset(next, old, getExactKey)];
    return { path, isNew, removed, added, diff: { old, next } };
  });
  const removedKeys = new Set(files.flatMap(({ removed }) => removed.map(getNormalizedKey)));
  const addedKeys = new Set(files.flatMap(({ added }) => added.map(getNormalizedKey)));
  return files.flatMap(({ path, isNew, removed, added, diff }) => {
    if (removed.length + added.length === 0) return [];
    const directory = path.replace(CONFIG_FILE_SUFFIX, '');
    const affectedFiles = baseFiles
      .filter((file) => file.startsWith(directory) && getLanguage(file) && !removedPaths.has(file))
      .map((file) => file.slice(directory.length));
    if (affectedFiles.length === 0 || (isNew && introducesTool(path, baseFiles))) return [];
    const checkSettings = (settings: ConfigSetting[], describe: typeof describeAddedExemption): PolicyFinding[] =>
      settings.flatMap((setting) => {
        const [subject, description] = [setting.path || t`The list of presets`, describe(setting, diff)];
        return description ? createWeakenedGateFinding(path, t`${subject} ${description}.`, setting.key) : [];
      });
    const lost = removed.filter((setting) => !addedKeys.has(getNormalizedKey(setting)));
    const gained = added.filter((setting) => !removedKeys.has(getNormalizedKey(setting)));
    const lists = new Map(diff.next.filter(({ key }) => FILE_SELECTION.test(key)).map((list) => [list.path, list]));
    const options = ['addopts', 'commands'].flatMap(
      (name) => [...diff.next, ...diff.old].find(({ key }) => key === name) ?? [],
    );
    return [
      ...checkSettings(lost, describeRemovedStrictness),
      ...checkSettings(gained, describeAddedExemption),
      ...checkSettings([...lists.values()], (list) => describeNarrowedList(list, diff, affectedFiles)),
      ...checkSettings(options, describeWeakenedOptions),
    ];
  });
}

/** Whether `path` configures a tool that the project did not use before, which cannot weaken a gate. */
function introducesTool(path: string, baseFiles: string[]): boolean {
  const tool = /eslint|biome|oxlint|[tj]sconfig|golangci|codecov|playwright|cypress/.exec(getBaseName(path))?.[0];
  return tool !== undefined && !baseFiles.some((file) => getBaseName(file).includes(tool));
}

function describeWeakenedOptions({ key }: ConfigSetting, { old, next }: SettingsDiff): string | undefined {
  const toCommand = (settings: ConfigSetting[]): string =>
    `run ${settings.flatMap((other) => (other.key === key ? other.value : [])).join(key === 'addopts' ? ' ' : '\n')}`;
  return describeWeakenedCommand(toCommand(old), toCommand(next));
}
