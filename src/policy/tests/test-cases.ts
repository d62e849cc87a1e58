import type { Language } from '../../source/file-types.js';
import { getField, listAncestors, type Span, type SyntaxNode } from '../../source/syntax.js';
import { CALL, FUNCTION, getArguments, getChain, getFunctionName } from './nodes.js';

/** A test that its runner collects. The span includes its decorators. */
export type TestCase = Span & { name: string; body: SyntaxNode };

const JS_TEST = /^(?:Deno\.|t\.)?[xf]?(?:it|test|specify)(?:\.\w+(?:\(\))?)*\(\)$/;
const JS_NOT_A_TEST = /\.(?:describe|before|after|step|use|extend|setTimeout|slow|info|todo)/;
const RUST_TEST = /#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|wasm_bindgen_test)\b/;
const JAVA_TEST = /@(?:[\w.]+\.)?(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Property)\b/;

/** A nested test counts as part of the enclosing test. */
export function findTestCases(nodes: SyntaxNode[], language: Language): TestCase[] {
  const tests: TestCase[] = [];
  for (const node of nodes) {
    if (node.start < (tests.at(-1)?.end ?? 0)) continue;
    const test = language === 'js' ? readTestCall(node) : readTestFunction(node, language);
    if (test) tests.push(test);
  }
  return tests;
}

function readTestCall(node: SyntaxNode): TestCase | undefined {
  const chain = CALL.test(node.type) ? getChain(node) : '';
  if (!JS_TEST.test(chain) || JS_NOT_A_TEST.test(chain)) return undefined;
  const [title, ...rest] = getArguments(node);
  const callback = rest.find(({ type }) => FUNCTION.test(type));
  const body = getField(callback, 'body') ?? (title?.type.endsWith('string') ? rest.at(-1) : undefined);
  return title && body && { name: title.text.replace(/^['"`]|['"`]$/g, ''), start: node.start, end: node.end, body };
}

function readTestFunction(node: SyntaxNode, language: Exclude<Language, 'js'>): TestCase | undefined {
  const body = FUNCTION.test(node.type) && getField(node, 'body');
  if (!body) return undefined;
  const name = getFunctionName(node);
  const attributes = listAttributes(node);
  const modifiers = node.children.find(({ type }) => type === 'modifiers')?.text ?? '';
  const isTest = {
    python: () => name.startsWith('test') && isCollectedByPytest(node),
    go: () => /^(?:Test|Fuzz|Example)(?![a-z]|Main$)/.test(name),
    rust: () => attributes.some(({ text }) => RUST_TEST.test(text)),
    java: () =>
      JAVA_TEST.test(modifiers) ? !/\bprivate$/.test(modifiers) : name.startsWith('test') && isJunit3Method(node),
  }[language]();
  return isTest ? { name, start: (attributes[0] ?? getDefinition(node)).start, end: node.end, body } : undefined;
}

/** The Rust attributes of an item, which are its preceding siblings. */
function listAttributes(item: SyntaxNode): SyntaxNode[] {
  const siblings = item.parent?.children.slice(0, item.parent.children.indexOf(item)) ?? [];
  return siblings.slice(siblings.findLastIndex(({ type }) => type !== 'attribute_item') + 1);
}

/** The Rust item that `node` applies to, if `node` is an attribute. */
export function findAttributedItem(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type !== 'attribute_item') return undefined;
  return node.parent?.children.find(({ start, type }) => start > node.start && type !== node.type);
}

export function isTestItem(item: SyntaxNode): boolean {
  return /^mod tests?\b/.test(item.text) || listAttributes(item).some(({ text }) => /test\b/.test(text));
}

function getDefinition(node: SyntaxNode): SyntaxNode {
  return node.parent?.type === 'decorated_definition' ? node.parent : node;
}

function isCollectedByPytest(node: SyntaxNode): boolean {
  const scope = listAncestors(node).find(({ type }) => type === 'class_definition' || FUNCTION.test(type));
  if (scope && !getField(scope, 'superclasses') && !/^Test|Mixin|Base|Tests$/.test(getFunctionName(scope)))
    return false;
  // Of two definitions with one name, only the later one runs.
  const name = getFunctionName(node);
  return !getDefinition(node).parent?.children.some(
    (sibling) => sibling.start > node.start && getFunctionName(getField(sibling, 'definition') ?? sibling) === name,
  );
}

function isJunit3Method(node: SyntaxNode): boolean {
  const testClass = node.parent?.parent;
  return /Test(?:Case)?$/.test(getField(testClass, 'superclass')?.text ?? '') && !testClass?.text.includes('@Test');
}
