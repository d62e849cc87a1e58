import { getField, listAncestors, listDescendants, normalizeCode, type SyntaxNode } from '../../source/syntax.js';
import { CALL, findEnclosingFunction, getArguments, getChain, getFunctionName, IF, MEMBER } from './nodes.js';
import { getReachability } from './reachability.js';

export type Assertion = {
  /** The assertion or, for a call that only fails the test, the condition that leads to it. */
  node: SyntaxNode;
  /** Normalized. */
  text: string;
  /** `exact` accepts one value, `loose` accepts most values, and `void` cannot fail. */
  strength: 'exact' | 'loose' | 'void';
  isConditional: boolean;
  tolerance: number;
};

const joinPatterns = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

/** Matched against the result of `getChain`. */
const FAILURE = /^(?:(?:t|tb|b|f|c|\w+\.T\(\))\.(?:Error|Fatal|Fail)\w*|(?:\w+\.)?fail|panic!)\(/;
const ASSERTION = joinPatterns(
  FAILURE,
  /^(?:t\.)?(?:assert|require)\.(?!New|resolve)[\w.]+\(|^expect\.(?:soft|poll)\(/,
  /^(?:self\.|this\.|Assert\w*\.|chai\.)?_?(?:(?:debug_|prop_)?assert|[eE]xpect(?!ed)|verify|check[A-Z_])\w*!?\(/,
  /\.(?:assert_\w+\(|should\b|andExpect\(|expect\(\)\.expect\()|^pytest\.(?:raises|warns)\(/,
  /^(?:t|s|suite|c)\.(?:is|not|true|false|ok|like|throws\w*|\w*[eE]qual|same|snapshot|True|False|Nil|NoError|Assert|Require)\(/,
);
const STATEMENT = /^(?:(?:assert|raise|throw)_statement|attribute_item|annotation)$/;
const ASSERTION_STATEMENT =
  /^(?:assert\b|raise AssertionError|throw new AssertionError|#\[should_panic|@Test\(\s*expected)/;
const CONSTANT = /^!*(?:true|false|null|nil|none|undefined|[\d.+*/-]+|"[^"]*"|\[\]|\{\})$/i;
const ALWAYS_TRUE_OPERAND = /\|\|\s*(?:true|1)\b|\b(?:true\s*\|\||or\s+(?:True|1)\s*(?:$|[,)])|True\s+or\b)/;
const LOOSE = joinPatterns(
  /\.(?:toBeDefined|toBeTruthy|toBeInstanceOf|toBeTypeOf|isNotNull|isNotEmpty|isInstanceOf)\(|\.to\.(?:exist|be\.ok)/,
  /\.not\.(?:toBe\w*|toEqual|toThrow)\(|^expect\(typeof|\(expect\.any\w*\(\w*\)\)$|\.(?:toBe|is)(?:Greater|Less)Than\w*\(/,
  /^(?:\w+\.)?(?:assert_?)?(?:(?:Is)?[Nn]ot(?:Null|None|Nil|Empty|(?:Strict)?Equals?)|IsInstance|[Dd]oesNotThrow|NoError|Greater\w*|Less\w*|ne!)/,
  /^assert[^=]*(?:isnotNone|!==?(?:null|undefined|None)|[^=-][<>]=?-?\d+|\.is_(?:ok|err|some)\(\))\)?$|^assertisinstance\(/,
  /^assert(?:\.ok)?\(?[\w.]+(?:\([^()]*\))?\)?$|^if[^{]*err!=nil$|^if[^=|]*<=?0$/,
);
const NUMBER = String.raw`(-?\d*\.?\d+(?:[eE]-?\d+)?)`;
const DELTA = new RegExp(
  String.raw`(?:\b(?:abs|rel|delta|[ar]tol|(?:abs|rel)_tol|epsilon|max_relative)=|\b(?:within|offset)\(|[aA]bs\([^<>]*\)[<>]=?)${NUMBER}|(?:(?:closeTo|approximately|InDelta|InEpsilon|approx)\(|assertEquals\(-?[\d.]+[fd]?,).+,${NUMBER}[fd]?\)$`,
);
const PRECISION = /\b(?:places|decimal)=(-?\d+)|toBeCloseTo\(.+,(-?\d+)\)$/;
const MAX_MATCHED_CHARACTERS = 400;

/** Finds the assertions in `nodes`, including calls of the assertion helpers that the file defines. */
export function findAssertions(nodes: SyntaxNode[]): Assertion[] {
  const direct = matchAssertions(nodes, (node) =>
    STATEMENT.test(node.type) ? ASSERTION_STATEMENT.test(node.text) : ASSERTION.test(getExpressionChain(node)),
  );
  const getHelperName = ({ node }: Assertion): string => getFunctionName(findEnclosingFunction(node) ?? node);
  const helperNames = new Set(direct.filter(({ strength }) => strength !== 'void').map(getHelperName));
  const isHelperCall = (chain: string): boolean =>
    !ASSERTION.test(chain) && helperNames.has(/^(?:self\.|this\.)?(\w+)!?\(\)$/.exec(chain)?.[1] ?? '.');
  return [...direct, ...matchAssertions(nodes, (node) => isHelperCall(getExpressionChain(node)))];
}

const getExpressionChain = (node: SyntaxNode): string =>
  CALL.test(node.type) || MEMBER.test(node.type) ? getChain(node) : '';

function matchAssertions(nodes: SyntaxNode[], isMatch: (node: SyntaxNode) => boolean): Assertion[] {
  // Only the outermost node of a chain counts.
  const starts = new Set<number>();
  return nodes
    .filter((node) => !starts.has(node.start) && isMatch(node) && starts.add(node.start))
    .map(createAssertion);
}

function createAssertion(call: SyntaxNode): Assertion {
  const isFailure = FAILURE.test(getChain(call)) || /^(?:raise|throw)_/.test(call.type);
  const branch = listAncestors(call).find(({ type }, depth) => isFailure && depth < 4 && IF.test(type));
  const condition = getField(branch, 'condition');
  const node = branch ?? call;
  const text = normalizeCode(condition ? node.text.slice(0, condition.end - node.start) : node.text);
  const head = text.slice(0, MAX_MATCHED_CHARACTERS);
  const isVoid =
    getReachability(call) === 'never' ||
    (condition ? comparesToItself(condition.text) : !isFailure && cannotFail(call));
  const delta = DELTA.exec(head)?.slice(1).find(Boolean);
  const precision = PRECISION.exec(head)?.slice(1).find(Boolean);
  return {
    node,
    text,
    strength: isVoid ? 'void' : LOOSE.test(head) ? 'loose' : 'exact',
    isConditional: getReachability(node) === 'conditional',
    tolerance: precision ? 10 ** -Number(precision) / 2 : Number(delta ?? 0),
  };
}

function comparesToItself(text: string): boolean {
  const [left = '', right] = normalizeCode(text).split(/[=!]==?/);
  return left === right || (right !== undefined && CONSTANT.test(left) && CONSTANT.test(right));
}

function cannotFail(node: SyntaxNode): boolean {
  const chain = getChain(node);
  if (ALWAYS_TRUE_OPERAND.test(node.text.split('\n', 1)[0] ?? '')) return true;
  if (/\.catch\(\(\w*\)=>(?:\{\}|null|undefined)\)$/.test(normalizeCode(node.text.slice(-60)))) return true;
  const operands = listOperands(node).filter(({ text }) => text !== 't');
  const values = operands.map(({ text }) => normalizeCode(text));
  const [first = '', second] = values;
  if (comparesToItself(first) || (node.type === 'assert_statement' && operands[0]?.type === 'tuple')) return true;
  if (/^(?:expect|assertThat)\(\)/.test(chain)) {
    const hasNoMatcher =
      /^\w+\(\)(?:\.to[A-Z]\w*)?$/.test(chain) && node.parent?.type === 'expression_statement' && values.length === 1;
    return hasNoMatcher || CONSTANT.test(first) || (first === second && !chain.includes('.not'));
  }
  if (/^(?:false|0)$/i.test(first) && !/false|eq/i.test(chain)) return false;
  const isLibraryCall =
    /^(?:\w+\.)?(?:assert_?|require\.|assert\.|t\.)(?:|ok|true|false|is|\w*equals?|eq!|!|same)\(\)$/i.test(chain);
  return (
    (isLibraryCall || node.type === 'assert_statement') &&
    values.length > 0 &&
    (first === second || values.every((value) => CONSTANT.test(value)))
  );
}

/** The arguments of every call in the chain of `node`, in source order. */
function listOperands(node: SyntaxNode): Pick<SyntaxNode, 'type' | 'text'>[] {
  if (node.type === 'assert_statement') return node.children.slice(0, 1);
  if (node.type !== 'macro_invocation') {
    const calls = listDescendants(node).filter(({ start, type }) => start === node.start && CALL.test(type));
    return calls.reverse().flatMap(getArguments);
  }
  // A macro's arguments are tokens, so split them at the commas that no child contains.
  const tokens = node.children.at(-1) ?? node;
  const isSeparator = (index: number): boolean =>
    !tokens.children.some(({ start, end }) => start <= index && index < end);
  const separated = tokens.text.replace(/,/g, (comma, offset) => (isSeparator(tokens.start + offset) ? '\0' : comma));
  return separated
    .slice(1, -1)
    .split('\0')
    .filter((text) => text.trim())
    .map((text) => ({ type: 'tokens', text }));
}
