/** Matches the whole of `text`. In `pattern`, `*` also matches slashes, `?` is one character and `{a,b}` is a choice. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const source = pattern
    .replace(/[^\w*?]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.')
    .replace(/\\\{(.*?)\\\}/g, (_, choices: string) => `(?:${choices.replaceAll('\\,', '|')})`);
  return new RegExp(`^${source}$`).test(text);
}
