import type { Config } from '../domain/config.js';
import { collectTranslations, type Translator } from '../domain/fixed-text.js';
import { detectLocale } from '../render/locale/detect.js';
import { createTranslator, loadCatalog } from '../render/locale/translation.js';
import type { TaskState } from './state/schema.js';

type LocaleConfig = Pick<Config, 'locale'>;

/** A task, or an issue that has none. */
interface LocaleSubject extends Pick<TaskState, 'translations'> {
  request: { title: string; body: string };
}

export async function loadTranslator(config: LocaleConfig, subject: LocaleSubject): Promise<Translator | null> {
  await loadCatalog(config.locale ?? detectLocale(subject.request));
  return getTranslator(config, subject);
}

/** For the steps. The reconcile loop calls `loadTranslator` for the task before each step. */
export function getTranslator(config: LocaleConfig, { request, translations }: LocaleSubject): Translator | null {
  const locale = config.locale ?? detectLocale(request);
  return createTranslator(locale, translations?.locale === locale ? translations.texts : []);
}

/** Stores the translations of the fixed text in `task`, which only the run that built it can translate. */
export function addTranslations(config: LocaleConfig, task: TaskState): TaskState {
  const translator = getTranslator(config, task);
  if (!translator && !task.translations) return task;
  const { translations: _translations, ...untranslatedTask } = task;
  if (!translator) return untranslatedTask;
  const texts = collectTranslations(translator, { ...untranslatedTask, request: null, outbox: null });
  return { ...task, translations: { locale: config.locale ?? detectLocale(task.request), texts } };
}
