import { Lexer, type Token } from 'marked';

/** The parser recurses once for each level of quotes and lists. */
const NESTED_TOO_DEEP = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])[ \t])){50}/m;

/** A comment's top-level Markdown blocks. Empty if `body` nests 50 levels or more. */
export function parseTopLevelBlocks(body: string): Token[] {
  const text = body.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  return NESTED_TOO_DEEP.test(text) ? [] : new Lexer().blockTokens(text, []);
}

const FENCE = /^[ \t>]*(`{3,}|~{3,}(?!~))([^`]*)$/;
const CODE_SPAN = /`[^`\n]+`/g;
const QUOTE = /^ {0,3}>/;
const ALERT = /^ {0,3}> *\[!\w+\]/;

/** A fence that never closes is kept as text, so that it cannot hide a finding. */
export function stripCodeBlocks(text: string): string {
  const outputLines: string[] = [];
  let open: { fence: string; index: number } | null = null;
  for (const line of text.split('\n')) {
    const [, fence, info = ''] = FENCE.exec(line) ?? [];
    if (open && fence?.startsWith(open.fence) && !info.trim()) {
      outputLines.length = open.index;
      open = null;
      continue;
    }
    if (fence) open ??= { fence, index: outputLines.length };
    outputLines.push(line);
  }
  return outputLines.join('\n');
}

export function stripCodeSpans(text: string): string {
  return text.replace(CODE_SPAN, '`code`');
}

/** Removes blockquotes, except GitHub alerts, which share their syntax. */
export function stripBlockquotes(text: string): string {
  let inAlert = false;
  return text
    .split('\n')
    .filter((line) => {
      inAlert = QUOTE.test(line) && (inAlert || ALERT.test(line));
      return inAlert || !QUOTE.test(line);
    })
    .join('\n');
}

/** Removes the collapsed sections whose `<summary>` matches `title`. Each one ends where the next one starts. */
export function stripSections(text: string, title: RegExp): string {
  const parts = text.split(/(?=<summary>)|(?<=<\/details>)/);
  return parts.filter((part) => !title.test(part)).join('');
}

export function stripHtmlComments(text: string): string {
  const [first = '', ...rest] = text.split('<!--');
  return first + rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : part)).join('');
}
