import leven from 'leven';
import { parse } from 'yaml';
import * as z from 'zod';
import { CONFIG_PATH, type Config, configSchema, expandSandboxShorthand } from './config.js';
import { describeZodIssue, getErrorMessage, InputError } from './errors.js';
import { joinText, t } from './fixed-text.js';
import { isMapping } from './json.js';

type RawSettings = Record<string, unknown>;

const MAX_SETTINGS_BYTES = 64 * 1024;

export interface ConfigFile {
  configPath: string;
  /** Null if there is no such file. */
  configText: string | null;
}

export function parseConfig(configText: string | null, ...overrides: RawSettings[]): Config {
  return parseConfigFile({ configPath: CONFIG_PATH, configText }, ...overrides);
}

/** Merges `overrides` into the file's settings key by key. Later overrides take precedence. */
export function parseConfigFile({ configPath, configText }: ConfigFile, ...overrides: RawSettings[]): Config {
  const settings = overrides.reduce(mergeSettings, parseSettings(configText ?? '', configPath));
  const result = configSchema.safeParse(settings);
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap(describeSettingIssue).map((problem) => t`\n- ${problem}`);
  throw new InputError(
    t`Fix these settings in ${configPath}, or in the input or flag that sets them:${joinText(problems, '')}`,
  );
}

export function parseSettings(text: string, source: string): RawSettings {
  if (Buffer.byteLength(text) > MAX_SETTINGS_BYTES) throw new InputError(t`${source} is over the limit of 64 KB.`);
  // Text copied from a web page has no-break spaces.
  const yaml = text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  let settings: unknown;
  try {
    // YAML 1.1 parses yes, no, on and off as booleans. The reviver drops null values, so their defaults apply.
    settings = parse(yaml, (_, value) => value ?? undefined, { version: '1.1', logLevel: 'error' }) ?? {};
  } catch (error) {
    throw new InputError(t`${source} is not valid YAML: ${getErrorMessage(error)}`);
  }
  if (!isMapping(settings)) throw new InputError(t`${source} must hold lines of the form "setting: value".`);
  // Expanded before merging, so that an override of one sandbox setting preserves the others.
  return { ...settings, sandbox: expandSandboxShorthand(settings.sandbox) };
}

export function mergeSettings(settings: RawSettings, override: RawSettings): RawSettings {
  const merged = { ...settings };
  for (const [key, value] of Object.entries(override)) {
    const current = merged[key];
    if (value !== undefined)
      merged[key] = isMapping(current) && isMapping(value) ? mergeSettings(current, value) : value;
  }
  return merged;
}

function describeSettingIssue(issue: z.core.$ZodIssue): string[] {
  if (issue.code === 'invalid_key')
    return issue.issues.map((cause) => describeZodIssue({ ...cause, path: issue.path }));
  if (issue.code !== 'unrecognized_keys') return [describeZodIssue(issue)];
  const group = issue.path.filter((part) => typeof part === 'string');
  return issue.keys.map((key) => {
    const inputName = [...group, key].join('.');
    const suggestion = findClosestSetting(inputName);
    return t`${inputName}: there is no such setting. ${suggestion ? t`Did you mean ${suggestion}?` : t`Remove it.`}`;
  });
}

function findClosestSetting(inputName: string): string | undefined {
  const getLeafName = (name: string): string => name.slice(name.lastIndexOf('.') + 1).toLowerCase();
  // A correct leaf name in the wrong group has distance 1.
  const getDistance = (name: string): number =>
    Math.min(leven(inputName, name), 1 + leven(getLeafName(inputName), getLeafName(name)));
  return listSettingNames()
    .filter((name) => getDistance(name) <= Math.max(2, getLeafName(inputName).length / 3))
    .sort((left, right) => getDistance(left) - getDistance(right))[0];
}

/** Every setting and group of settings, such as `budget` and `budget.task_usd`. */
export function listSettingNames(): string[] {
  return listSchemaNames(z.toJSONSchema(configSchema, { unrepresentable: 'any' }));
}

function listSchemaNames(
  schema: z.core.JSONSchema._JSONSchema | z.core.JSONSchema._JSONSchema[] | undefined,
): string[] {
  if (typeof schema !== 'object' || Array.isArray(schema)) return [];
  if (schema.items) return listSchemaNames(schema.items);
  const keys = typeof schema.propertyNames === 'object' ? (schema.propertyNames.enum ?? []) : [];
  const nested = Object.entries(schema.properties ?? {}).flatMap(([name, child]) => [
    name,
    ...listSchemaNames(child).map((childName) => `${name}.${childName}`),
  ]);
  return [...keys.map(String), ...nested];
}
