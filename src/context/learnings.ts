import { posix } from 'node:path';
import { collapseWhitespace } from '../text/sanitize.js';
import { takeFirstChars, truncateBytes } from '../text/truncate.js';
import { quoteData } from './quote.js';
import { extractSearchTerms } from './tokenize.js';

export interface Lesson {
  /** Whether the lesson comes from the model's reflection or from a diagnosis of failed gates. */
  source: 'reflection' | 'diagnosis';
  text: string;
  /** The related files, used for retrieval. */
  paths?: string[];
}

const HEADING = '# Learnings\n\n';
const MAX_LESSONS = 500;
const MAX_LESSON_CHARACTERS = 400;
const MAX_PATHS = 5;
const MAX_SELECTED_LESSONS = 3;
const MIN_SHARED_WORDS = 2;
/** Path components that are too common to be search terms. */
const COMMON_PATH_COMPONENT = /\b(?:src|lib)\/|\.[a-z]{1,4}\b/g;
const BULLET = /^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+(?:\((?:reflection|diagnosis)\) )?(\S.*)$/;

/** Returns `learnings` with `lesson` appended, unless it is a duplicate. Drops the oldest above `MAX_LESSONS`. */
export function appendLesson(learnings: string, lesson: Lesson): string {
  const text = takeFirstChars(collapseWhitespace(lesson.text), MAX_LESSON_CHARACTERS);
  const lines = (learnings.trim() ? learnings.trimEnd() : HEADING.slice(0, -1)).split(/\r?\n/);
  const existingLessons = parseLessons(learnings).map((old) => old.toLowerCase());
  if (!text || existingLessons.some((old) => old === text.toLowerCase() || old.startsWith(`${text.toLowerCase()} [`))) {
    return learnings;
  }
  const paths = lesson.paths?.length ? ` [${collapseWhitespace(lesson.paths.slice(0, MAX_PATHS).join(', '))}]` : '';
  lines.push(`- (${lesson.source}) ${text}${paths}`);
  const dropped = new Set(lines.filter((line) => BULLET.test(line)).slice(0, -MAX_LESSONS));
  return `${lines.filter((line) => !dropped.has(line)).join('\n')}\n`;
}

/** The lessons that share the rarest terms with `query`, quoted for a prompt; '' if none matches. */
export function selectLessons(learnings: string, query: { text: string; paths?: string[] }): string {
  const queryTerms = new Set(
    extractSearchTerms([query.text, ...(query.paths ?? []).map((path) => posix.parse(path).name)].join(' ')),
  );
  const lessons = parseLessons(learnings).map((text) => ({
    text,
    sharedTerms: [...new Set(extractSearchTerms(text.replace(COMMON_PATH_COMPONENT, ' ')))].filter((word) =>
      queryTerms.has(word),
    ),
  }));
  const lessonCountByTerm = new Map<string, number>();
  for (const word of lessons.flatMap((lesson) => lesson.sharedTerms))
    lessonCountByTerm.set(word, (lessonCountByTerm.get(word) ?? 0) + 1);
  const selected = lessons
    .filter(
      ({ text, sharedTerms }) =>
        sharedTerms.length >= MIN_SHARED_WORDS || query.paths?.some((path) => text.includes(path)),
    )
    .map(({ text, sharedTerms }) => ({
      text,
      score: sharedTerms.reduce((sum, word) => sum + 1 / (lessonCountByTerm.get(word) ?? 1), 0),
    }))
    // On equal scores, the newer lesson comes first.
    .reverse()
    .sort((left, right) => right.score - left.score)
    .slice(0, MAX_SELECTED_LESSONS)
    .map(({ text }) => `- ${truncateBytes(text, MAX_LESSON_CHARACTERS * 4, 'learnings.md')}`);
  return selected.length > 0 ? quoteData('notes from earlier tasks', selected.join('\n')) : '';
}

function parseLessons(learnings: string): string[] {
  return learnings
    .trim()
    .split(/\r?\n/)
    .flatMap((line) => BULLET.exec(line)?.[1] ?? []);
}
