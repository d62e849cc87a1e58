import { getField, listAncestors, normalizeCode, type SyntaxNode } from '../../source/syntax.js';
import { FUNCTION, IF } from './nodes.js';

/** Whether a node's failure fails its test. */
type Reachability = 'always' | 'conditional' | 'never';

const ALWAYS_FALSE =
  /^\(?(?:(?:false|0|!true)(?:\)|$|&&|and)|.*&&false\b|process\.env\.\w+\)$|os\.(?:environ|getenv)\b[^=]*$)/i;
const ALWAYS_TRUE = /^\(?true\)?$/i;
const CATCHES_FAILURES =
  /^(?:except\s*:|except\b[^:]*\b(?:AssertionError|(?:Base)?Exception)\b|catch\s*(?:\{|\(\s*\w+\s*(?::\s*\w+)?\)|\([^)]*\b(?:Throwable|Error|Assertion\w+)\b))/;
const FAILURE_REPORT =
  /\b(?:throw|raise|fail|reject|expect|assert\w*|require|Fatal\w*|Errorf|panic)\b|\bdone\(\w|\bt\.Error\(/;
const SUPPRESSION =
  /^(?:with (?:contextlib\.)?suppress\((?:AssertionError|(?:Base)?Exception)|let _\w* = [\w:]*catch_unwind)/;
const EXIT = /^(?:return|continue)(?:None|undefined|Ok\(\(\)\)|true|True|done\(\))?$/;

const getCondition = (node: SyntaxNode): string => normalizeCode(getField(node, 'condition')?.text ?? '');

export function getReachability(node: SyntaxNode): Reachability {
  const results = [node, ...listAncestors(node)].map(getReachabilityInParent);
  return results.includes('never') ? 'never' : results.includes('conditional') ? 'conditional' : 'always';
}

function getReachabilityInParent(node: SyntaxNode): Reachability {
  const { parent, field } = node;
  if (!parent) return 'always';
  if (field === 'consequence' || field === 'body') {
    const iterable = getField(parent, 'right')?.text ?? '';
    if (ALWAYS_FALSE.test(getCondition(parent)) || /^(?:\[\]|\(\))$/.test(iterable)) return 'never';
    if (IF.test(parent.type) && !getField(parent, 'alternative')) return 'conditional';
    if (parent.children.some(suppressesFailures) || SUPPRESSION.test(parent.text)) return 'never';
  }
  if (parent.type === 'let_declaration' && SUPPRESSION.test(parent.text)) return 'never';
  if (field === 'right' && /^false\s*&&/.test(parent.text)) return 'never';
  if (!/^(?:block|statement_block|statement_list)$/.test(parent.type)) return 'always';
  // A function declaration is hoisted above an exit.
  if (FUNCTION.test(node.type)) return 'always';
  const exits = listExits(parent).filter(({ start }) => start < node.start);
  return exits.some(({ isConditional }) => !isConditional) ? 'never' : exits.length > 0 ? 'conditional' : 'always';
}

function suppressesFailures({ type, text }: SyntaxNode): boolean {
  return /^(?:catch|except)_clause$/.test(type) && CATCHES_FAILURES.test(text) && !FAILURE_REPORT.test(text);
}

type Exit = { start: number; isConditional: boolean };
const exitsByBlock = new WeakMap<SyntaxNode, Exit[]>();

/** The statements of `block` that leave it and report no failure. */
function listExits(block: SyntaxNode): Exit[] {
  const exits =
    exitsByBlock.get(block) ??
    block.children.flatMap((child): Exit[] => {
      const statement = (child.type === 'expression_statement' && child.children[0]) || child;
      const branch = IF.test(statement.type) ? getField(statement, 'consequence') : undefined;
      if (!EXIT.test(normalizeCode((branch ?? statement).text.slice(0, 200)).replace(/^\{|\}$/g, ''))) return [];
      return [{ start: child.start, isConditional: !!branch && !ALWAYS_TRUE.test(getCondition(statement)) }];
    });
  exitsByBlock.set(block, exits);
  return exits;
}
