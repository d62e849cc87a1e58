import { type Token, walkTokens } from 'marked';
import { parseTokens } from '../text/markdown.js';
import { getVisibleText } from '../text/visible-text.js';

const WORD_SEPARATOR = /[^\w./:#!?=&%~+@-]+/;
const TRAILING_PUNCTUATION = new Set('.:!?_~');
const OPENING_EMPHASIS = /^[_~]+/;
const SHORT_FORM = /(?<![\w&#!.-])((?:[\w.-]+\/)+[\w.-]+)?([#!])([1-9]\d{0,8})(?!\w)/g;
const ITEM_PATH = /^\/((?:[\w.-]+\/){2,}?)(?:-\/)?(issues|work_items|pulls?|merge_requests)\/([1-9]\d{0,8})(?:\/|$)/;
const MAX_WORD_LENGTH = 500;

export interface ItemReference {
  repository: string;
  number: number;
  /** `#4` is parsed as an issue, although on GitHub it may resolve to a pull request. */
  on: 'issue' | 'pull';
}

/** The words and link targets in `markdown`, excluding code and hidden text. */
export function extractProseWords(markdown: string): string[] {
  const fragments: string[] = [];
  try {
    void walkTokens(parseTokens(getVisibleText(markdown)), (token: Token) => {
      if (token.type === 'link' || token.type === 'image') fragments.push(token.href);
      else if (token.type === 'html' || (token.type === 'text' && !token.tokens)) fragments.push(token.raw);
    });
  } catch {
    // Deeply nested quotes overflow the parser's stack. Untrusted input must not fail the task, so it yields no words.
    return [];
  }
  return fragments
    .flatMap((fragment) => fragment.split(WORD_SEPARATOR))
    .filter((word) => word !== '' && word.length <= MAX_WORD_LENGTH)
    .map((word) => stripTrailingPunctuation(word.replace(OPENING_EMPHASIS, '')));
}

function stripTrailingPunctuation(word: string): string {
  let end = word.length;
  while (TRAILING_PUNCTUATION.has(word.charAt(end - 1))) end -= 1;
  return word.slice(0, end);
}

/** The distinct items that `texts` reference by URL, `owner/repo#N`, `#N` or `!N`, in order of first occurrence. */
export function findItemReferences(
  texts: string[],
  context: { serverUrl: string; repository: string },
): ItemReference[] {
  const references = new Map<string, ItemReference>();
  for (const word of texts.flatMap(extractProseWords)) {
    for (const reference of word.includes('://')
      ? parseUrlReference(word, context.serverUrl)
      : parseShortReferences(word, context.repository)) {
      const key = `${reference.repository.toLowerCase()} ${reference.on} ${reference.number}`;
      if (!references.has(key)) references.set(key, reference);
    }
  }
  return [...references.values()];
}

function parseShortReferences(word: string, defaultRepository: string): ItemReference[] {
  return [...word.matchAll(SHORT_FORM)].map(([, repository = defaultRepository, prefix, number]) => ({
    repository,
    number: Number(number),
    on: prefix === '!' ? 'pull' : 'issue',
  }));
}

function parseUrlReference(word: string, serverUrl: string): ItemReference[] {
  const url = URL.parse(word);
  if (url?.host.replace(/^www\./, '') !== new URL(serverUrl).host) return [];
  const [, path, kind, number] = ITEM_PATH.exec(url.pathname) ?? [];
  return path
    ? [
        {
          repository: path.slice(0, -1),
          number: Number(number),
          on: kind === 'issues' || kind === 'work_items' ? 'issue' : 'pull',
        },
      ]
    : [];
}
