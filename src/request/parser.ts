import { InputError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import { MAX_REQUEST_CHARACTERS, type TaskRequest, type TaskType } from '../domain/request.js';
import { parseListItems } from '../text/markdown.js';
import { collapseWhitespace } from '../text/sanitize.js';
import { truncateChars } from '../text/truncate.js';
import { getVisibleText } from '../text/visible-text.js';
import { listUnusedCommands, parseCommands, parseStories, parseWeights } from './compound-fields.js';
import type { RequestField } from './field-names.js';
import { listPaths, parseProhibitions } from './prohibitions.js';
import { type RequestSection, splitSections } from './sections.js';
import {
  AUTONOMY,
  COVERAGE,
  createInvalidValueError,
  EXECUTION_STYLE,
  extractAnswers,
  LANGUAGE,
  MAX_ITERATIONS,
  PATH,
  TASK_TYPE,
  type ValueParser,
} from './values.js';

const MAX_TITLE_CHARACTERS = 72;
const UNANSWERED_FORM_FIELD = /^### .*\n\n_No response_(?:\n+|$)/gm;
/** A subheading, a bold line or a line that ends in a colon, with the list below it. */
const CAPTIONED_LIST = /^(?:#+ (.{1,80})|\*\*(.{1,80})\*\*[:：]?|(.{1,80})[:：])\n\n?((?:[-*+] .*\n?)+)/gm;
/** These sections have their own meaning for the paths and sentences in them. */
const LITERAL_FIELDS: (RequestField | undefined)[] = ['forbidden_changes', 'allowed_changes', 'bug_repro'];
const CHECKBOX_OR_BLANK = /^(?:[-*+] \[[ x]\] |$)/i;
/** Third-party templates have none of these fields, so any of them identifies a request in our format. */
const DISTINCTIVE_FIELDS: RequestField[] = [
  'task_type',
  'forbidden_changes',
  'allowed_changes',
  'coverage_target',
  'project_root',
  'autonomy',
];

/** Parses a request file or an issue. Throws InputError, phrased as a question, for an invalid value. */
export function parseRequest(markdown: string, issue: { title?: string; labels?: string[] } = {}): TaskRequest {
  const body = validateMarkdown(markdown);
  const allSections = splitSections(body);
  const sections = allSections.filter((section) => section.body !== '');
  const strict = allSections.some(({ name }) => name && !name.common && DISTINCTIVE_FIELDS.includes(name.field));
  const getFieldBody = (field: RequestField): string =>
    filterSections(sections, field)
      .map((section) => section.body)
      .join('\n\n');
  const getFieldItems = (field: RequestField): string[] =>
    filterSections(sections, field).flatMap((section) => parseListItems(section.body));

  const issueTitle = getVisibleText(issue.title ?? '').trim();
  const { title, goal } = readGoal(allSections, issueTitle);
  const commands = parseCommands(sections, strict);
  const text = [issueTitle && `# ${issueTitle}`, body.replace(UNANSWERED_FORM_FIELD, '').trim()]
    .filter(Boolean)
    .join('\n\n');
  const proseSections = sections.filter(({ name }) => !LITERAL_FIELDS.includes(name?.field));
  const constraints = getFieldItems('constraints');
  const prose = [issueTitle, ...proseSections.flatMap(({ name, label, body }) => (name ? body : [label, body]))];
  const prohibitions = parseProhibitions(prose.join('\n\n'), constraints);
  const forbiddenChanges = [...getFieldItems('forbidden_changes'), ...prohibitions.paths].map(unwrapPath);
  return {
    text,
    title,
    goal,
    success_criteria: getFieldItems('success_criteria'),
    constraints: [...constraints, ...prohibitions.sentences],
    forbidden_changes: [...new Set(forbiddenChanges)],
    allowed_changes: getFieldItems('allowed_changes').map(unwrapPath),
    ...readTaskType(sections, issue.labels ?? [], unwrapBlockquote(getFieldBody('bug_repro')), text),
    project_root: parseSetting(sections, 'project_root', PATH) ?? null,
    language: parseSetting(sections, 'language', LANGUAGE, () => strict) ?? null,
    commands,
    unused_commands: listUnusedCommands(proseSections, commands),
    unparsed_sections: listUnparsedSections(proseSections, goal, commands),
    coverage_target:
      parseSetting(sections, 'coverage_target', COVERAGE, (value) => /^-?[\d.]+ ?%?$/.test(value)) ?? null,
    weights: parseWeights(getFieldBody('weights'), strict),
    stories: parseStories(getFieldBody('stories')),
    loop_config: omitUndefined({
      autonomy: parseSetting(sections, 'autonomy', AUTONOMY),
      execution_style: parseSetting(sections, 'execution_style', EXECUTION_STYLE),
      max_iterations: parseSetting(sections, 'max_iterations', MAX_ITERATIONS),
    }),
    skill: omitUndefined({
      path: parseSetting(sections, 'skill_path', PATH),
      eval_suite: parseSetting(sections, 'eval_suite', PATH),
    }),
  };
}

function listUnparsedSections(
  sections: RequestSection[],
  goal: string,
  commands: TaskRequest['commands'],
): TaskRequest['unparsed_sections'] {
  const isUnparsed = ({ name, label, body }: RequestSection): boolean =>
    name?.field === 'commands' ? Object.keys(commands).length === 0 : !name && label !== '' && body.trim() !== goal;
  return sections.flatMap((section) => {
    if (isUnparsed(section)) return { heading: section.label, paths: listItemPaths(section.body) };
    const lists = [...`${section.name ? '' : `# ${section.label}\n`}${section.body}`.matchAll(CAPTIONED_LIST)];
    return lists
      .map(([, heading, bold, caption, list = '']) => ({
        heading: heading ?? bold ?? caption ?? '',
        paths: listItemPaths(list),
      }))
      .filter(({ paths }) => paths.length > 0);
  });
}

/** The paths of the items of `list` that start with a path. */
function listItemPaths(list: string): string[] {
  return parseListItems(list).flatMap((item) => {
    const paths = listPaths(item);
    return paths[0] && item.replace(/^`/, '').startsWith(paths[0]) ? paths : [];
  });
}

function validateMarkdown(markdown: string): string {
  if (markdown.length > MAX_REQUEST_CHARACTERS) {
    throw new InputError(
      t`Can you shorten the request? It has ${markdown.length} characters and the limit is ${MAX_REQUEST_CHARACTERS}. Put long logs in a file in the repository.`,
    );
  }
  if (markdown.includes('\0')) throw new InputError(t`Can you save the request as UTF-8? It is UTF-16, or not text.`);
  return getVisibleText(markdown).replace(/^\s*\n/, '');
}

function filterSections(sections: RequestSection[], field: RequestField): RequestSection[] {
  return sections.filter((section) => section.name?.field === field);
}

/** An invalid value under a label that other templates also use is ignored, unless `isIntended` accepts it. */
function parseSetting<T>(
  sections: RequestSection[],
  field: RequestField,
  { read, expected }: ValueParser<T>,
  isIntended: (value: string) => boolean = () => false,
): T | undefined {
  const answers = filterSections(sections, field).flatMap(({ name, body }) =>
    extractAnswers(body).map((answer) => ({ answer, value: read(answer), own: !name?.common })),
  );
  const invalid = answers.find(({ answer, value, own }) => value === undefined && (own || isIntended(answer)));
  if (invalid) throw createInvalidValueError(field, invalid.answer, expected);
  const own = answers.filter((entry) => entry.own);
  if (new Set(own.map(({ value }) => value)).size > 1) {
    throw createInvalidValueError(field, own.map(({ answer }) => answer).join(' and '), t`only one of them`);
  }
  return (own[0] ?? answers.find(({ value }) => value !== undefined))?.value;
}

function readGoal(sections: RequestSection[], issueTitle: string): { title: string; goal: string } {
  const nonEmptySections = sections.filter((section) => section.body !== '');
  const first = sections.find((section) => section.label !== '' || section.body !== '');
  const heading = first && !first.name ? first.label : '';
  const title = issueTitle || (filterSections(nonEmptySections, 'title')[0]?.body ?? heading);
  const goals = filterSections(nonEmptySections, 'goal');
  const candidates = nonEmptySections.filter(({ name }) => !name || name.field === 'goal');
  // Bug templates start with checkboxes, such as "I searched for duplicates".
  const prose = candidates.find(({ body }) => !body.split('\n').every((line) => CHECKBOX_OR_BLANK.test(line)));
  const goalSection = goals.find(({ name }) => !name?.common) ?? prose ?? candidates[0];
  const goal =
    unwrapBlockquote(goalSection?.body.trim() ?? '') ||
    title ||
    nonEmptySections.find(({ name }) => name?.common || name?.field === 'bug_repro')?.body;
  if (!goal)
    throw new InputError(t`What is the goal? The request names none; describe the change in a sentence or two.`);
  return { title: title || truncateTitle(parseListItems(goal)[0] ?? goal), goal };
}

function truncateTitle(line: string): string {
  const singleLine = collapseWhitespace(line);
  const title = truncateChars(singleLine, MAX_TITLE_CHARACTERS);
  return title === singleLine ? title : title.replace(/ \S{0,20}…$/, '…');
}

/** `bug_repro` is required only where `task_type` is explicitly bugfix. For a bug report it defaults to `text`. */
function readTaskType(
  sections: RequestSection[],
  labels: string[],
  repro: string,
  text: string,
): Pick<TaskRequest, 'task_type' | 'bug_repro'> {
  const declaredType = parseSetting(sections, 'task_type', TASK_TYPE);
  const labelTypes = labels.map((label) => TASK_TYPE.read(label.replace(/^(?:type|kind|c|t)\s*[:/-]+/i, '')));
  const type: TaskType =
    declaredType ?? (labelTypes.includes('bugfix') ? 'bugfix' : labelTypes.find(Boolean)) ?? 'feature';
  if (repro || type !== 'bugfix') return { task_type: type, bug_repro: repro || null };
  const explicit = filterSections(sections, 'task_type').some(({ name, body }) =>
    name?.common ? /bugfix/i.test(body) : declaredType,
  );
  if (explicit) {
    throw new InputError(t`How can the bug be reproduced? A bugfix needs bug_repro; add a "Bug reproduction" section.`);
  }
  return { task_type: type, bug_repro: text };
}

function unwrapBlockquote(body: string): string {
  return body.split('\n').every((line) => line.startsWith('>')) ? body.replace(/^> ?/gm, '') : body;
}

/** Strips the backticks from an `entry` that is a single code span. */
function unwrapPath(entry: string): string {
  return /^`([^`]+)`$/.exec(entry)?.[1] ?? entry;
}

function omitUndefined<T extends object>(record: T): Partial<T> {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as Partial<T>;
}
