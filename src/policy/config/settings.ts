import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';
import { getBaseName } from '../../source/file-types.js';
import { splitNonEmptyLines } from '../compare.js';

const MAX_DEPTH = 12;

/** One value of a configuration file under its `keys`. A list yields one entry per element. */
type Entry = { keys: string[]; value: string };

/** `path` joins the keys with dots, and `key` is the last of them. */
export type ConfigSetting = Entry & { path: string; key: string };

/** The settings of one file before and after a change. */
export type SettingsDiff = { old: ConfigSetting[]; next: ConfigSetting[] };

/** Flattens a JSON, YAML, TOML, INI, XML, Gradle or JavaScript configuration. Returns [] on a parse error. */
export function flattenSettings(path: string, text: string): ConfigSetting[] {
  const entries = parseEntries(getBaseName(path), text);
  return entries.map((entry) => ({ ...entry, path: entry.keys.join('.'), key: entry.keys.at(-1) ?? '' }));
}

function parseEntries(name: string, text: string): Entry[] {
  if (name.endsWith('ignore'))
    return flattenValue(
      splitNonEmptyLines(text).filter((line) => /^[^#!]/.test(line)),
      ['ignore'],
    );
  if (name === 'maven.config') return [{ keys: ['addopts'], value: text }];
  if (name.endsWith('.xml')) return parseXmlSettings(text);
  if (/\.(?:[cm]?[jt]s|json[c5]?|gradle|kts)$/.test(name) || /^\s*\{/.test(text))
    return parseCodeSettings(text, /\.(?:gradle|kts)$/.test(name));
  if (!/\.(?:toml|ya?ml)$|^\.(?:eslint|nyc)rc$/.test(name)) return parseIniSettings(text);
  try {
    return flattenValue(name.endsWith('.toml') ? parseToml(text) : parseYaml(text, { logLevel: 'error' }), []);
  } catch {
    return [];
  }
}

function flattenValue(data: unknown, keys: string[]): Entry[] {
  if (Array.isArray(data)) return data.flatMap((item) => flattenValue(item, keys));
  if (typeof data !== 'object' || data === null) return [{ keys, value: String(data ?? '') }];
  return Object.entries(data).flatMap(([key, value]) => flattenValue(value, [...keys, key]));
}

function parseIniSettings(text: string): Entry[] {
  let section: string[] = [];
  let key = '';
  return text.split('\n').flatMap((line) => {
    const header = /^\[(.+)\]/.exec(line)?.[1];
    if (header) section = header.split(':');
    if (header || /^\s*(?:[#;]|$)/.test(line)) return [];
    const [, name, value = line] = /^([\w.-]+)\s*[=:](.*)$/.exec(line) ?? [];
    key = name ?? key;
    const entries = /addopts|commands/.test(key) ? [value] : value.replace(/\s#.*/, '').split(',');
    return flattenValue(entries.flatMap(splitNonEmptyLines), [...section, key]);
  });
}

function parseXmlSettings(text: string): Entry[] {
  const keys: string[] = [];
  const tags = text.replace(/<!--.*?(?:-->|$)/gs, '').matchAll(/<(\/?)([\w.:-]+)(?![\w.:-])([^<>]*)>([^<]*)/g);
  return [...tags].flatMap(([, closingSlash, name = '', attributes = '', content = '']) => {
    // A Maven plugin is keyed by its artifactId.
    if (!closingSlash && name === 'artifactId' && keys.at(-1) === 'plugin') keys[keys.length - 1] = content.trim();
    if (closingSlash) keys.pop();
    else if (!attributes.endsWith('/')) keys.push(name);
    return closingSlash || !content.trim() ? [] : [{ keys: keys.slice(-MAX_DEPTH), value: content.trim() }];
  });
}

const CODE_TOKEN =
  /\\.|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`[^`]*`|[\w$.-]+|[{}[\](),:=\n]/g;

/** Parses JSON with comments, and the object literals and blocks of an executable configuration, without running it. */
function parseCodeSettings(text: string, isGradle: boolean): Entry[] {
  const tokens = (text.match(CODE_TOKEN) ?? []).filter((token) => !/^[/\\]/.test(token));
  const settings: Entry[] = [];
  const keyStack: string[][] = [];
  let keys: string[] = [];
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1] ?? '';
    const word = /^["'`]/.test(token) ? token.slice(1, -1).replace(/\\(["'\\])/g, '$1') : token;
    const isName =
      next === ':' || (isGradle ? /^[={("']/.test(next) && token === word : next === '(' && /ignore/i.test(token));
    if (/^[{[(]$/.test(token)) keyStack.push(keys);
    else if (/^[}\])]$/.test(token)) keys = (isGradle ? keyStack.at(-2) : keyStack.at(-1)) ?? [];
    else if (token === ',' || (token === '\n' && isGradle)) keys = keyStack.at(-1) ?? [];
    else if (/^[:=\n]$/.test(token)) continue;
    else if (isName) keys = [...keys.slice(-MAX_DEPTH), ...(isGradle ? word.split('.') : [word])];
    else settings.push({ keys, value: word });
    if (/^[}\])]$/.test(token)) keyStack.pop();
  }
  return settings;
}
