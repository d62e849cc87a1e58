import { InputError } from '../../domain/errors.js';

const SHORT_ID = /^(?<repository>[\w.-]+(?:\/[\w.-]+)+(?=[#!]))?(?<kind>[#!])?(?<number>\d{1,9})$/;
const ITEM_URL =
  /^(?<repository>https?:\/\/\S{1,500}?)(?:\/-)?\/(?<kind>issues|work_items|pulls?|merge_requests)\/(?<number>\d{1,9})(?:[/#?]\S*)?$/i;
const PULL_KIND = /^(?:!|pulls?|merge_requests)$/i;

export interface TaskReference {
  number: number;
  /** False means unspecified: a bare number may identify an issue or a pull request. */
  isPull: boolean;
  /** The repository's full name or URL, if the reference includes one. */
  repository: string | null;
}

export function tryParseTaskReference(text: string): TaskReference | null {
  const {
    repository = null,
    kind = '',
    number,
  } = (SHORT_ID.exec(text.trim()) ?? ITEM_URL.exec(text.trim()))?.groups ?? {};
  return Number(number) > 0 ? { number: Number(number), isPull: PULL_KIND.test(kind), repository } : null;
}

/** Returns null for undefined `text`, which selects the active task. */
export function parseTaskReference(text: string | undefined): TaskReference | null {
  if (text === undefined) return null;
  const id = tryParseTaskReference(text);
  if (id) return id;
  throw new InputError(`"${text}" names no task. Give the number or the URL of its issue or pull request, such as 42.`);
}

export function toIssueReference(number: number): TaskReference {
  return { number, isPull: false, repository: null };
}
