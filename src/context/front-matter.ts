const FRONT_MATTER = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
/** YAML parses a leading `*` as an alias and `{` as a map, but unquoted globs often start with them. */
const BARE_GLOB = /(?<![^\n])([ \t]*(?:-|\w+:)[ \t]+)(?:\[([^'"\n]*)\]|([*{!@][^#\n]*))/g;
/** Editors write one line of text without quotes, even if it contains a colon or starts with a quoted word. */
const BARE_TEXT = /^(description|argument-hint|name|title):[ \t]+(?![\s|>]|(?:".*"|'.*')[ \t]*$)(.+)$(?!\n[ \t]+\S)/gm;
/** Cursor's comma-separated globs are also written with each one quoted. */
const BARE_LIST = /^(\w+:[ \t]+)((?:(?:"[^"\n]*"|'[^'\n]*'),[ \t]*)+(?:"[^"\n]*"|'[^'\n]*'))[ \t]*$/gm;

/** Splits a rule file into its YAML fields and its text. Throws if the front matter is invalid. */
export async function parseFrontMatter(content: string): Promise<{ fields: Record<string, unknown>; body: string }> {
  const [header = '', frontMatter = ''] = FRONT_MATTER.exec(content) ?? [];
  const body = content.slice(header.length).trim();
  if (!frontMatter) return { fields: {}, body };
  const { parse } = await import('yaml');
  const quoted = frontMatter
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
    .replace(BARE_TEXT, (_, key: string, text: string) => `${key}: ${JSON.stringify(text.trim())}`)
    .replace(BARE_GLOB, (_, key: string, list?: string, glob?: string) => `${key}${JSON.stringify(list ?? glob)} `)
    .replace(BARE_LIST, '$1[$2]');
  return { fields: { ...parse(quoted, { logLevel: 'error' }) }, body };
}
