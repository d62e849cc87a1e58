const QUOTE_TAG = /<(?=[\s/\p{Cf}]*quoted\b)/giu;
/** Unicode tag characters, which a model reads but which render as invisible. */
const TAG_CHARACTERS = /[\u{e0000}-\u{e007f}]/gu;
const UNSAFE_IN_LABEL = /[<>"\p{Cc}\u2028\u2029]/gu;

/** Wraps untrusted `text` in a `<quoted>` element that the text can neither close nor nest. */
export function quoteData(source: string, text: string): string {
  const label = source.replace(TAG_CHARACTERS, '').replace(UNSAFE_IN_LABEL, ' ');
  return `<quoted from="${label}">\n${text.replace(TAG_CHARACTERS, '').trim().replace(QUOTE_TAG, '[')}\n</quoted>`;
}
