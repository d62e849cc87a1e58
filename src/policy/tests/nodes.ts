import { getField, listAncestors, type SyntaxNode } from '../../source/syntax.js';

// Node types, across all grammars.
export const CALL = /^(?:call|call_expression|method_invocation|macro_invocation)$/;
export const MEMBER = /^(?:member_expression|attribute|selector_expression|field_expression|field_access)$/;
export const FUNCTION =
  /^(?:(?:generator_)?function_(?:declaration|definition|expression|item)|method_(?:declaration|definition)|arrow_function|func_literal|lambda(?:_expression)?|closure_expression|macro_definition)$/;
export const LITERAL =
  /^(?:string|template_string|\w*string_literal|regex|number|integer|float|\w*(?:int|integer|float|point|char|character|rune|boolean|null)_literal|true|false|null|none|nil|undefined)$/;
export const IF = /^if_(?:statement|expression)$/;

const MAX_CHAIN_LENGTH = 30;

/** The chain of names in a call or member access, without arguments: `expect().not.toBe()`. */
export function getChain(node: SyntaxNode | undefined, depth = 0): string {
  if (!node || depth > MAX_CHAIN_LENGTH) return '';
  const [first, second] = node.children;
  if (node.type === 'macro_invocation') return `${first?.text}!()`;
  if (node.type === 'method_invocation') {
    const object = getField(node, 'object');
    return `${object ? `${getChain(object, depth + 1)}.` : ''}${getField(node, 'name')?.text}()`;
  }
  if (CALL.test(node.type)) return `${getChain(first, depth + 1)}()`;
  if (MEMBER.test(node.type)) return `${getChain(first, depth + 1)}.${second ? node.children.at(-1)?.text : ''}`;
  return /^[\w$:]+$/.test(node.text) ? node.text : '_';
}

export function getArguments(call: SyntaxNode | undefined): SyntaxNode[] {
  return getField(call, 'arguments')?.children ?? [];
}

/** The name of a declared function, or of the variable that a function expression initializes. */
export function getFunctionName(node: SyntaxNode): string {
  const declaration = node.parent?.type === 'variable_declarator' ? node.parent : node;
  return getField(declaration, 'name')?.text ?? '';
}

export function findEnclosingFunction(node: SyntaxNode): SyntaxNode | undefined {
  return listAncestors(node).find(({ type }) => FUNCTION.test(type));
}
