import { getLanguage, isCollectedByRunner, isFixture, isGenerated, isTestCode } from '../../source/file-types.js';
import { getField, normalizeCode, parseSource, type Span, type SyntaxNode } from '../../source/syntax.js';
import type { FileChange } from '../file-changes.js';
import { type Assertion, findAssertions } from './assertions.js';
import { FUNCTION, LITERAL } from './nodes.js';
import { getReachability } from './reachability.js';
import { findSkips, SKIPPED, type TestSkip } from './skips.js';
import { findAttributedItem, findTestCases, isTestItem } from './test-cases.js';

/** A test case or, if `name` is empty, all test code of the file outside its test cases. */
export type TestUnit = {
  path: string;
  name: string;
  /** Normalized. `body` excludes the test's name and decorators. */
  code: string;
  body: string;
  nodes: SyntaxNode[];
  assertions: Assertion[];
  skips: TestSkip[];
  /** The cases of a parameterized or table-driven test. */
  rows: SyntaxNode[];
};
export type TestFile = { tests: TestUnit[]; support: TestUnit; productionCode: string };
export type TestChange = { change: FileChange; before: TestFile; after: TestFile };

const LIST = /^(?:array|list|tuple|literal_value|array_expression|(?:element_value_)?array_initializer)$/;
const ITERATION = /(?:\.each|parametrize|Source|Stream\.of)\s*\([^()]*$|\b(?:of|in|range)\s+(?:&|\[\]\w+)?$/;
const VOCABULARY =
  /^(?:[eE]xpect|assert|require|to[A-Z]|is[A-Z]|Error|Fatal|it$|test$|each$|\w*[eE]qual|ok$|is$|Run$|len$|raises$)/;

function containsTests(path: string, text: string): boolean {
  if (path.endsWith('.kt') || isGenerated(path) || (isFixture(path) && !isCollectedByRunner(path))) return false;
  const marker = getLanguage(path) === 'rust' ? /#\[(?:cfg\(.{0,20}|\w+::)?test\b/ : /import\.meta\.vitest/;
  return isTestCode(path) || (getLanguage(path) !== undefined && marker.test(text));
}

export function readTestChanges(changes: FileChange[]): Promise<TestChange[]> {
  return Promise.all(
    changes
      .filter(({ path, oldPath, before, after }) => containsTests(oldPath, before) || containsTests(path, after))
      .map(async (change) => ({
        change,
        before: await readTestFile(change.oldPath, change.before),
        after: await readTestFile(change.path, change.after),
      })),
  );
}

async function readTestFile(path: string, text: string): Promise<TestFile> {
  const language = getLanguage(path) ?? 'js';
  const source = await parseSource(path, containsTests(path, text) ? text : '');
  const cases = findTestCases(source.nodes, language);
  // In a source file with inline tests, the code above them is production code.
  const testStart = isTestCode(path) ? 0 : (source.nodes.find(startsInlineTests) ?? cases[0])?.start;
  const nodes = source.nodes.filter(({ start, parent }) => parent && start >= (testStart ?? text.length));
  const createUnit = (name: string, code: string, body: string): TestUnit => ({
    path,
    name,
    code: normalizeCode(code),
    body: normalizeCode(body),
    nodes: [],
    assertions: [],
    skips: [],
    rows: [],
  });
  const owners = new Int32Array(text.length + 1).fill(-1);
  const tests = cases.map(({ name, start, end, body }, index) => {
    owners.fill(index, start, end);
    const unit = createUnit(name, source.code.slice(start, end), body.text);
    if (getReachability(body) === 'never') unit.skips.push({ start, end, description: SKIPPED, isConditional: false });
    return unit;
  });
  const starts = [testStart ?? text.length, ...cases.map(({ end }) => end)];
  const supportCode = starts.map((start, index) => source.code.slice(start, cases[index]?.start)).join('');
  const support = createUnit('', supportCode, supportCode);
  const getOwner = ({ start }: Span): TestUnit => tests[owners[start] ?? -1] ?? support;
  for (const node of nodes) getOwner(node).nodes.push(node);
  for (const assertion of findAssertions(nodes)) getOwner(assertion.node).assertions.push(assertion);
  for (const skip of findSkips(nodes, language)) getOwner(skip).skips.push(skip);
  for (const row of nodes.flatMap((node) => listRows(node, source.code))) getOwner(row).rows.push(row);
  return { tests, support, productionCode: normalizeCode(source.code.slice(0, testStart)) };
}

function startsInlineTests(node: SyntaxNode): boolean {
  if (node.type === 'if_statement') return /^if\s*\(import\.meta\.vitest/.test(node.text);
  const item = findAttributedItem(node);
  return item?.type === 'mod_item' && isTestItem(item);
}

/** The elements of a list that the file iterates over, directly or through a variable. */
function listRows(node: SyntaxNode, code: string): SyntaxNode[] {
  if (node.type === 'attribute_item') return /^#\[(?:test_)?case\b/.test(node.text) ? [node] : [];
  if (!LIST.test(node.type) || [node.parent, node.parent?.parent].some((outer) => LIST.test(outer?.type ?? '')))
    return [];
  const value = node.parent?.type === 'composite_literal' ? node.parent : node;
  const declaration = value.parent?.type === 'expression_list' ? value.parent.parent : value.parent;
  const variable = getField(declaration, 'name', 'left')?.text.match(/^\w+$/)?.[0];
  const isIterated =
    ITERATION.test(code.slice(Math.max(0, value.start - 200), value.start)) ||
    /^\s*\.forEach\(/.test(code.slice(value.end, value.end + 30)) ||
    (variable &&
      new RegExp(
        String.raw`(?:\b(?:of|in|range) &?|each\(|parametrize\([^()]*)${variable}\b|\b${variable}\.forEach`,
      ).test(code));
  return isIterated ? node.children : [];
}

/** The literal values in `nodes`, which a behavior-preserving rewrite of a test retains. */
export function listLiterals(nodes: SyntaxNode[]): string[] {
  const literals = nodes.filter(({ type, text }) => LITERAL.test(type) || (LIST.test(type) && text.length === 2));
  return literals.map(({ text }) => text.replace(/^["'`]|["'`]$/g, ''));
}

export function listIdentifiers(nodes: SyntaxNode[]): string[] {
  return nodes
    .filter(({ type }) => type.endsWith('identifier') && type !== 'scoped_identifier')
    .map(({ text }) => text);
}

/** The names that `nodes` call, except those of test frameworks. */
export function listSubjects(nodes: SyntaxNode[]): string[] {
  const isCalled = ({ type, parent, end }: SyntaxNode): boolean =>
    type.endsWith('identifier') &&
    !FUNCTION.test(parent?.type ?? '') &&
    [parent, parent?.parent].some((outer) => outer?.text[end - outer.start] === '(');
  return listIdentifiers(nodes.filter(isCalled)).filter((name) => !VOCABULARY.test(name));
}
