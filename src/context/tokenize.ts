const TOKEN = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const SPACED_SCRIPT_WORD = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー])\p{L})+/gu;
const NON_ASCII = /\P{ASCII}/u;
/** Excludes hiragana, which mostly encodes grammar. */
const UNSPACED_SCRIPT_RUN = /\p{sc=Han}{2,}|[\p{sc=Katakana}ー]{2,}/gu;
const SUFFIXES = ['ations', 'ation', 'ings', 'ing', 'ers', 'er', 'ies', 'ied', 'ed', 'es', 's', 'e', 'y'];
const MIN_STEM_LETTERS = 3;

const STOP_WORDS = new Set(
  `about after all also am an and any are as at be because been before being but by can cannot could did do does doesn
  don for from had has have here how however if in into is isn it its just like may me might more my no not now of on
  one only or other our please should since so some such than thank thanks that the their them then there these they
  this those to too up us ve very was we were what when where which while who why will with would you your`.split(
    /\s+/,
  ),
);

/** The lowercase ASCII words and numbers in `text`. `toISOString` and `to_iso_string` yield the same tokens. */
export function splitIdentifierTokens(text: string): string[] {
  return (text.match(TOKEN) ?? []).map((token) => token.toLowerCase());
}

export function isSignificantToken(token: string): boolean {
  return token.length > 1 && !STOP_WORDS.has(token);
}

export function stemWord(word: string): string {
  if (word.endsWith('ss')) return word;
  const suffix = SUFFIXES.find((end) => word.endsWith(end) && word.length - end.length >= MIN_STEM_LETTERS);
  return suffix ? word.slice(0, -suffix.length) : word;
}

/** All words for which `stemWord` returns `stem`. */
export function listInflections(stem: string): string[] {
  return [stem, ...SUFFIXES.map((suffix) => stem + suffix)].filter((word) => stemWord(word) === stem);
}

/** The non-ASCII words in `text`. Chinese and Japanese have no spaces, so they yield character bigrams. */
export function extractNonAsciiWords(text: string): string[] {
  if (!NON_ASCII.test(text)) return [];
  const words = (text.match(SPACED_SCRIPT_WORD) ?? []).filter((word) => word.length > 1 && NON_ASCII.test(word));
  for (const [run] of text.matchAll(UNSPACED_SCRIPT_RUN)) {
    const characters = [...run];
    for (let end = 2; end <= characters.length; end++) words.push(characters.slice(end - 2, end).join(''));
  }
  return words;
}

/** The search terms of `text`, normalized across inflections and naming conventions. */
export function extractSearchTerms(text: string): string[] {
  return [...splitIdentifierTokens(text).filter(isSignificantToken).map(stemWord), ...extractNonAsciiWords(text)];
}
