export const CONVENTIONAL_PREFIX =
  /^(?:build|chore|ci|docs|feat|fix|perf|refactor|revert|style|test)(?:\([^()]+\))?!?: (?=\S)/;

const PREFIX_IN_ANY_CASE = new RegExp(CONVENTIONAL_PREFIX, 'i');

/** For a `subject` that gets another prefix. */
export function removeConventionalPrefix(subject: string): string {
  return subject.replace(PREFIX_IN_ANY_CASE, '');
}
