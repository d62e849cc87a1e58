import { Lexer, type MarkedToken, type Token, Tokenizer } from 'marked';

const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){16,}/gm;

/** Marked takes quadratic time over unclosed emphasis. */
class PlainTokenizer extends Tokenizer {
  override emStrong = () => undefined;
  override del = () => undefined;
}

/** Also skips links, which do not affect the position of code. */
class CodeTokenizer extends PlainTokenizer {
  override link = () => undefined;
  override reflink = () => undefined;
  override url = () => undefined;
}

/** Flattens nesting of 16 or more levels, because the lexer recurses once for each level. */
function limitNesting(markdown: string): string {
  return markdown.replace(DEEP_NESTING, '> ');
}

/** The top-level blocks. */
export function parseBlocks(markdown: string): MarkedToken[] {
  return new Lexer().blockTokens(limitNesting(markdown)) as MarkedToken[];
}

/** Blocks with their inline tokens. Emphasis delimiters remain in the text. */
export function parseTokens(markdown: string): Token[] {
  return new Lexer({ gfm: true, tokenizer: new PlainTokenizer() }).lex(limitNesting(markdown));
}

/** The source of every code block and code span, at any depth. */
export function extractCode(markdown: string): string[] {
  const lexer = new Lexer({ gfm: false, tokenizer: new CodeTokenizer() });
  return collectCode(lexer.lex(limitNesting(markdown)) as MarkedToken[]);
}

function collectCode(tokens: MarkedToken[]): string[] {
  return tokens.flatMap((token) => {
    if (token.type === 'code' || token.type === 'codespan') return [token.raw];
    if (token.type === 'list') return collectCode(token.items);
    return 'tokens' in token ? collectCode((token.tokens ?? []) as MarkedToken[]) : [];
  });
}

export function removeIndent(text: string): string {
  const lines = text.split('\n');
  const indents = lines.map((line) => line.search(/[^ \t]/)).filter((indent) => indent >= 0);
  const commonIndent = indents.reduce((minimum, indent) => Math.min(minimum, indent), text.length);
  return lines.map((line) => line.slice(commonIndent)).join('\n');
}

const LEADING_SPAN = /^(`+)(?!`)(.*?[^`])\1(?!`)/s;

/** The code span that a text starts with, and what follows it. */
export function splitLeadingCode(text: string): { code: string; rest: string } | null {
  const span = LEADING_SPAN.exec(text);
  return span?.[2] ? { code: span[2].trim(), rest: text.slice(span[0].length) } : null;
}

/** The content of a text that is one fenced block, as an issue form writes a rendered field. */
export function unwrapFence(text: string): string {
  const [firstBlock, ...otherBlocks] = parseBlocks(text.trim()).filter((block) => block.type !== 'space');
  return firstBlock?.type === 'code' && otherBlocks.length === 0 ? firstBlock.text : text;
}

const NONSTANDARD_BULLET =
  /^([ \t]*)(?:[•・‣◦▪●○■◆·－＊][ \t　]*|[–—-][　\u00a0]|[–—] |[(（]\d{1,3}[)）][ 　]*|[\d０-９]{1,3}[、．）][ 　]*|[①-⑳][ 　]*|-(?=[^\s\d-])|(?=\[[ xX]\] ))/gm;
export const BULLET = /^(?:[-*+]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?/;

/** Rewrites the bullets of word processors and of Japanese and Chinese text as Markdown's. */
export function normalizeBullets(text: string): string {
  return text.replace(NONSTANDARD_BULLET, '$1- ');
}

const NO_ANSWER =
  /^[_*(（]*(no response|none|n\/a|null|nothing|tbd|auto|default|-+|—|なし|無し|特になし|无|無|暂无|没有)?[_*)）.。]*$/i;

export function isEmptyAnswer(text: string): boolean {
  return text.length < 40 && NO_ANSWER.test(text.trim());
}

/** The entries of a list, nested ones included. Without a list, each line is an entry. */
export function parseListItems(markdown: string): string[] {
  const items = flattenBlocks(parseBlocks(normalizeBullets(removeIndent(unwrapFence(markdown)))), false);
  return items.map((item) => item.trim()).filter((item) => !isEmptyAnswer(item));
}

const CAPTION = /[:：]\**$|^\*\*[^*`/.]+\*\*$/;

function flattenBlocks(blocks: MarkedToken[], insideItem: boolean): string[] {
  return blocks.flatMap((block) => {
    switch (block.type) {
      case 'list':
        return block.items.flatMap((item) => flattenBlocks(item.tokens as MarkedToken[], true));
      case 'blockquote':
        return flattenBlocks(block.tokens as MarkedToken[], insideItem);
      case 'table':
        return block.rows.map((row) => row.map((cell) => cell.text).join(': '));
      case 'code':
        return block.text.split('\n').map((line) => line.trim().replace(BULLET, ''));
      case 'paragraph':
      case 'text': {
        const lines = block.text.split('\n').map((line) => line.trim());
        return insideItem ? [lines.join(' ')] : lines.filter((line) => !CAPTION.test(line));
      }
      default:
        return [];
    }
  });
}
