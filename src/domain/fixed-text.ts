/**
 * Fixed text stays a plain English string for the state, the model and the CLI. This module records how each such
 * string was built, so that it can be built again in another language when it is posted. Nothing is pattern-matched.
 */

export const LOCALES = ['en', 'ja', 'zh'] as const;

export type Locale = (typeof LOCALES)[number];

export interface Translator {
  /** Translations by English template, in which `{0}` is the first value. */
  templates: Readonly<Record<string, string>>;
  /** Translations of whole texts that earlier runs built. */
  storedTexts: ReadonlyMap<string, string>;
}

export type Value = string | number | null | undefined;
type Builder = (translator: Translator) => string;

/** Far above what one run records. It bounds the memory of a process that executes many runs. */
const MAX_RECORDED_CHARS = 20_000_000;
const MAX_VERBATIM_CHARS = 1000;

const builders = new Map<string, Builder>();
/** The texts being translated. A builder may depend on its own text, as a truncation of a longer text can. */
const pendingTexts = new Set<string>();
const verbatimTexts = new Set<string>();
let recordedChars = 0;

/** Tags fixed text and returns it in English. A value that is itself fixed text is translated, unless it is quoted. */
export function t(strings: TemplateStringsArray, ...values: Value[]): string {
  return recordTemplate(strings, values.map(String));
}

/** `parts.join(separator)` that keeps the fixed text in `parts` translatable. */
export function joinText(parts: readonly string[], separator: string): string {
  return parts.length === 0 ? '' : recordTemplate(['', ...parts.slice(1).map(() => separator), ''], parts);
}

/** `transform(text)`, such as a truncation or a redaction, that keeps `text` translatable. */
export function mapText(text: string, transform: (text: string) => string): string {
  const result = transform(text);
  return result === text ? text : recordText(result, (translator) => transform(translateText(translator, text)));
}

/** Returns `text`, and records `builder` as the way to translate it unless another is known. */
export function recordText(text: string, builder: Builder): string {
  if (!builders.has(text) && reserveMemory(text)) builders.set(text, builder);
  return text;
}

/** Marks the strings in `value` as a user's or a model's, so that one that equals a fixed text is not translated. */
export function markVerbatim<T>(value: T): T {
  for (const text of listStrings(value)) {
    if (text.length <= MAX_VERBATIM_CHARS && !verbatimTexts.has(text) && reserveMemory(text)) verbatimTexts.add(text);
  }
  return value;
}

/** The translation of `text`, or `text` if it is not fixed text. */
export function translateText(translator: Translator, text: string): string {
  if (verbatimTexts.has(text) || pendingTexts.has(text)) return text;
  pendingTexts.add(text);
  try {
    return translator.storedTexts.get(text) ?? builders.get(text)?.(translator) ?? text;
  } finally {
    pendingTexts.delete(text);
  }
}

/** Pairs each fixed text in `value` with its translation, for the `storedTexts` of a later run. */
export function collectTranslations(translator: Translator, value: unknown): [string, string][] {
  return [...new Set(listStrings(value))]
    .filter((text) => builders.has(text) || translator.storedTexts.has(text))
    .map((text): [string, string] => [text, translateText(translator, text)])
    .filter(([text, translation]) => translation !== text || isMarkedVerbatim(translator, text));
}

export function toTemplate(strings: readonly string[]): string {
  return strings.reduce((template, part, index) => `${template}{${index - 1}}${part}`);
}

export function fillTemplate(template: string, values: readonly string[]): string {
  return template.replace(/\{(\d+)\}( ?)/g, (_match, index: string, space: string) => {
    const value = values[Number(index)] ?? '';
    // Japanese and Chinese put no space after their punctuation.
    return /[。？」”]$/.test(value) ? value : value + space;
  });
}

export function interpolateTemplate(strings: readonly string[], values: readonly Value[]): string {
  return strings.reduce((text, part, index) => `${text}${values[index - 1]}${part}`);
}

function recordTemplate(strings: readonly string[], values: readonly string[]): string {
  const text = interpolateTemplate(strings, values);
  if (text === '' || values.includes(text)) return text;
  return recordText(text, (translator) => {
    const template = toTemplate(strings);
    const translatedValues = values.map((value, index) =>
      /["`]$/.test(strings[index] ?? '') && /^["`]/.test(strings[index + 1] ?? '')
        ? value
        : translateText(translator, value),
    );
    if (Object.hasOwn(translator.templates, template))
      return fillTemplate(translator.templates[template] ?? template, translatedValues);
    // The remaining templates only join their values with punctuation.
    return translatedValues.every((value, index) => value === values[index])
      ? text
      : fillTemplate(template.replace(/\.(?=\s|$)/, '。'), translatedValues);
  });
}

function reserveMemory(text: string): boolean {
  recordedChars += text.length;
  return recordedChars <= MAX_RECORDED_CHARS;
}

function isMarkedVerbatim({ storedTexts }: Translator, text: string): boolean {
  return verbatimTexts.has(text) || storedTexts.get(text) === text;
}

function listStrings(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(listStrings) : [];
}
