import * as z from 'zod';
import {
  fillTemplate,
  interpolateTemplate,
  LOCALES,
  type Locale,
  type Translator,
  toTemplate,
  translateText,
  type Value,
} from '../../domain/fixed-text.js';

/** Pairs of an English text and its translation. */
export const storedTranslationsSchema = z.object({
  locale: z.enum(LOCALES),
  texts: z.array(z.tuple([z.string(), z.string()])),
});

const CATALOG_IMPORTS = { ja: () => import('./ja.js'), zh: () => import('./zh.js') };

const loadedCatalogs = new Map<Locale, Translator['templates']>();
let currentTranslator: Translator | null = null;

export async function loadCatalog(locale: Locale): Promise<void> {
  if (locale !== 'en') loadedCatalogs.set(locale, (await CATALOG_IMPORTS[locale]()).TEMPLATES);
}

/** Null for English, and until `loadCatalog(locale)` has resolved. */
export function createTranslator(locale: Locale, storedTexts: [string, string][] = []): Translator | null {
  const templates = loadedCatalogs.get(locale);
  return templates ? { templates, storedTexts: new Map(storedTexts) } : null;
}

/** Makes `tr` and `localizeText` use `translator` during the synchronous call of `render`. Elsewhere they return English. */
export function renderWithTranslator<T>(translator: Translator | null, render: () => T): T {
  const outerTranslator = currentTranslator;
  currentTranslator = translator;
  try {
    return render();
  } finally {
    currentTranslator = outerTranslator;
  }
}

/** Tags fixed text that is rendered and never stored, and returns its translation. `values` are inserted unchanged. */
export function tr(strings: TemplateStringsArray, ...values: Value[]): string {
  const template = currentTranslator?.templates[toTemplate(strings)];
  return template === undefined ? interpolateTemplate(strings, values) : fillTemplate(template, values.map(String));
}

/** The translation of `text` if `t` built it, else `text`. Call it before escaping or truncating. */
export function localizeText(text: string): string {
  return currentTranslator ? translateText(currentTranslator, text) : text;
}
