import type { TreeCursor } from 'web-tree-sitter';
import { getLanguage } from './file-types.js';
import { loadParser } from './grammars.js';

export type Span = { start: number; end: number };
/** A named node of a tree-sitter tree. Comments are no nodes, and are blanked in `text`. */
export type SyntaxNode = Span & {
  type: string;
  /** The node's field name in `parent`. */
  field: string | null;
  text: string;
  parent?: SyntaxNode;
  children: SyntaxNode[];
};
/** `code` has the offsets of the source text. `nodes` is in document order. */
type ParsedSource = { code: string; comments: Span[]; nodes: SyntaxNode[] };

const blankText = (text: string): string => text.replace(/[^\n]/g, ' ');
const OUTSIDE_SCRIPT = /(?:^|<\/script>).*?(?:<script[^>]*>|$)/gs;

/** Parses `text` with the grammar for `path`. A syntax error affects only the nodes around it. */
export async function parseSource(path: string, text: string): Promise<ParsedSource> {
  const language = getLanguage(path);
  if (!language || !text) return { code: text, comments: [], nodes: [] };
  const script = /\.(?:vue|svelte)$/.test(path) ? text.replace(OUTSIDE_SCRIPT, blankText) : text;
  const tree = (await loadParser(/\.[cm]?ts$/.test(path) ? 'ts' : language)).parse(script);
  if (!tree) throw new Error(`tree-sitter returned no tree for ${path}.`);
  const cursor = tree.walk();
  const { nodes, comments } = copyNodes(cursor);
  cursor.delete();
  tree.delete();
  let code = '';
  for (const { start, end } of comments) code += script.slice(code.length, start) + blankText(script.slice(start, end));
  code += script.slice(code.length);
  for (const node of nodes) node.text = code.slice(node.start, node.end);
  return { code, comments, nodes };
}

/** Copies the tree out of WebAssembly memory, without recursion. */
function copyNodes(cursor: TreeCursor): { nodes: SyntaxNode[]; comments: Span[] } {
  const nodes: SyntaxNode[] = [];
  const comments: Span[] = [];
  let parent: SyntaxNode | undefined;
  for (;;) {
    if (cursor.nodeIsNamed) {
      const { nodeType: type, startIndex: start, endIndex: end, currentFieldName: field } = cursor;
      const node: SyntaxNode = { type, field, start, end, text: '', parent, children: [] };
      if (type.endsWith('comment')) comments.push({ start, end });
      else {
        nodes.push(node);
        parent?.children.push(node);
        if (cursor.gotoFirstChild()) {
          parent = node;
          continue;
        }
      }
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return { nodes, comments };
      parent = parent?.parent;
    }
  }
}

export function getField(node: SyntaxNode | undefined, ...fields: string[]): SyntaxNode | undefined {
  return node?.children.find(({ field }) => field !== null && fields.includes(field));
}

/** Innermost first. */
export function listAncestors(node: SyntaxNode): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let current = node.parent; current; current = current.parent) ancestors.push(current);
  return ancestors;
}

/** Includes `node`. */
export function listDescendants(node: SyntaxNode): SyntaxNode[] {
  const nodes = [node];
  for (const { children } of nodes) for (const child of children) nodes.push(child);
  return nodes;
}

/** Normalizes whitespace, semicolons, quotes and trailing commas, so that formatting does not affect comparisons. */
export function normalizeCode(code: string): string {
  return code
    .replace(/[\s;]+/g, '')
    .replace(/['`]/g, '"')
    .replace(/,(?=[)\]}])/g, '');
}
