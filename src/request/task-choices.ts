import { branchNameSchema, effortSchema, modelNameSchema } from '../domain/config.js';
import { t } from '../domain/fixed-text.js';
import type { TaskChoices } from '../domain/task-choices.js';
import { getVisibleText } from '../text/visible-text.js';
import { splitSections } from './sections.js';
import { createInvalidValueError, extractAnswers, type ValueParser } from './values.js';

type ChoiceField = 'base_branch' | 'model' | 'effort' | 'budget';

interface ChoiceParser<T> extends ValueParser<T> {
  /** Whether an invalid value was meant for the agent. Bug templates also ask for a model, an effort or a budget. */
  isIntended(value: string): boolean;
}

const USD_AMOUNT =
  /^(?:(?:max(?:imum)?|up to|at most) )?(?:(?:US)?\$|USD)? ?(\d{1,6}(?:\.\d+)?) ?(?:\$|USD|dollars?|ドル|美元)?(?: max(?:imum)?)?$/i;

/** A bug report's sections that describe the reporter's own set-up, which may have a model, a budget or a branch too. */
const REPORT_SECTION =
  /environment|\bversions?\b|system|device|platform|\brepro|steps to|behaviou?r|\b(?:actual|expected|logs?|output)\b|環境|再現|环境|复现|重现/i;

const BASE_BRANCH: ChoiceParser<string> = {
  expected: t`the name of a branch`,
  read: (value) => branchNameSchema.safeParse(value.replace(/^(?:refs\/heads|origin)\//, '')).data,
  isIntended: () => true,
};
const MODEL: ChoiceParser<string> = {
  expected: t`PROVIDER:ID, as in the \`model\` setting`,
  read: (value) =>
    modelNameSchema.safeParse(value.replace(/^(\w+): ?/, (_, provider) => `${provider.toLowerCase()}:`)).data,
  isIntended: (value) => /^[a-z]+:\S+$/i.test(value),
};
const EFFORT: ChoiceParser<TaskChoices['effort']> = {
  expected: t`one of ${effortSchema.options.join(', ')}`,
  read: (value) => effortSchema.safeParse(value.toLowerCase()).data,
  isIntended: () => false,
};
const BUDGET: ChoiceParser<number> = {
  expected: t`an amount of US dollars above 0, such as $5`,
  read: (value) => Number(USD_AMOUNT.exec(value.normalize('NFKC'))?.[1]) || undefined,
  // Ignoring a limit would overspend.
  isIntended: (value) =>
    /\p{Sc}|usd|dollar|token|\b(?:cents?|bucks?|eur(?:os?)?|gbp|yen|jpy|cny)\b|[円元]|ドル|^[-\d.,]+$/iu.test(value),
};

/**
 * Reads the base branch, model, effort and budget of an issue. They apply only if `isTrusted`. `warnings` names each
 * choice that is not applied.
 */
export function parseTaskChoices(body: string, isTrusted: boolean): { choices: TaskChoices; warnings: string[] } {
  const sections = splitSections(getVisibleText(body));
  const warnings: string[] = [];
  let error: string | undefined;

  function readChoice<T>(field: ChoiceField, { read, expected, isIntended }: ChoiceParser<T>): T | undefined {
    const fieldSections = sections.filter(({ name }) => name?.field === field);
    const reportSections = fieldSections.filter(({ parentLabel = '' }) => REPORT_SECTION.test(parentLabel));
    if (isTrusted && reportSections.length > 0)
      warnings.push(t`The issue's ${field} was ignored, because it is in a section that describes the bug.`);
    const answers = fieldSections
      .filter((section) => !reportSections.includes(section))
      .flatMap((section) => extractAnswers(section.body))
      .map((answer) => answer.replace(/[.。]$/, ''));
    const meantAnswers = [...new Set(answers.filter((answer) => read(answer) !== undefined || isIntended(answer)))];
    const [answer] = meantAnswers;
    if (answer === undefined) {
      if (isTrusted && answers.length > 0)
        warnings.push(t`The issue's ${field} was ignored, because it is not ${expected}.`);
    } else if (!isTrusted) {
      warnings.push(t`The issue's ${field} was ignored, because its author has no write access.`);
    } else if (meantAnswers.length > 1) {
      error ??= createInvalidValueError(field, meantAnswers.join(' and '), t`only one of them`).message;
    } else if (read(answer) === undefined) {
      error ??= createInvalidValueError(field, answer, expected).message;
    } else {
      return read(answer);
    }
    return undefined;
  }

  const choices = {
    baseBranch: readChoice('base_branch', BASE_BRANCH),
    model: readChoice('model', MODEL),
    effort: readChoice('effort', EFFORT),
    budgetUsd: readChoice('budget', BUDGET),
  };
  return { choices: { ...choices, error }, warnings };
}
