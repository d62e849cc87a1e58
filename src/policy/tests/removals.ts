import { t } from '../../domain/fixed-text.js';
import { getLanguage, isTestCode } from '../../source/file-types.js';
import { listDescendants, parseSource, type SyntaxNode } from '../../source/syntax.js';
import { subtractMultiset } from '../../text/multiset.js';
import { computeOverlapRatio } from '../compare.js';
import type { FileChange } from '../file-changes.js';
import type { Assertion } from './assertions.js';
import { listIdentifiers, listLiterals, listSubjects, type TestUnit } from './test-files.js';

const MIN_PRESERVED_RATIO = 0.75;
const DEFINITION = /function|method|class|struct|enum|interface|type_|field_decl|property_sig|const_|var_spec/;

/** The names that the change removes from production code, and those of them that it only renames. */
export async function findRemovedNames(changes: FileChange[]): Promise<{ removed: Set<string>; renamed: Set<string> }> {
  const splitWords = (text: string): string[] => text.match(/[\w$]+/g) ?? [];
  const sources = changes.filter(({ oldPath }) => getLanguage(oldPath) && !isTestCode(oldPath));
  const removed = new Set<string>();
  const renamed = new Set<string>();
  const parse = async (path: string, text: string): Promise<SyntaxNode[]> => (await parseSource(path, text)).nodes;
  const remaining = new Set(sources.flatMap(({ after }) => splitWords(after)));
  for (const { oldPath, path, before, after } of sources) {
    if (splitWords(before).every((word) => remaining.has(word))) continue;
    const oldWords = new Set(splitWords(before));
    const addedBodies = new Set(
      (await parse(path, after)).filter((node) => isDefinedName(node) && !oldWords.has(node.text)).map(getSignature),
    );
    for (const node of (await parse(oldPath, before)).filter(isDefinedName)) {
      if (!remaining.has(node.text)) (addedBodies.has(getSignature(node)) ? renamed : removed).add(node.text);
    }
  }
  return { removed, renamed };
}

function isDefinedName({ field, parent }: SyntaxNode): boolean {
  const isExported = parent?.parent?.parent?.type === 'export_statement';
  return (
    field === 'name' && !!parent && parent.type !== 'method_invocation' && (DEFINITION.test(parent.type) || isExported)
  );
}

/** The rest of the line after a definition's name. */
function getSignature({ end, parent }: SyntaxNode): string {
  return parent?.text.slice(end - parent.start).split('\n', 1)[0] ?? '';
}

export const isExactAssertion = ({ strength }: Assertion): boolean => strength === 'exact';
export const getAssertionKey = ({ text, strength }: Assertion): string => strength + text;

/** Returns why the removal of `nodes` from a test weakens nothing, or null. */
export type RemovalExplainer = (nodes: SyntaxNode[], unit: TestUnit) => string | null;

/** `edits` pairs each unit of the new tree with its base version, if it has one. */
export function createRemovalExplainer(
  edits: [old: TestUnit | undefined, next: TestUnit][],
  removedNames: Set<string>,
): RemovalExplainer {
  const literals = new Set<string>();
  const identifiers = new Set<string>();
  const gainingEdits = edits.filter(
    ([old, next]) =>
      subtractMultiset(next.assertions, old?.assertions ?? [], getAssertionKey).some(isExactAssertion) ||
      next.rows.length > (old?.rows.length ?? 0),
  );
  // A test that lost its name or annotation is now support code, but no test calls it.
  const isSupportUsed = gainingEdits.some(([, { name, rows }]) => name || rows.length > 0);
  for (const [old, next] of isSupportUsed ? gainingEdits : []) {
    const added = subtractMultiset(listLiterals(next.nodes), listLiterals(old?.nodes ?? []));
    if (next.rows.length > (old?.rows.length ?? 0)) added.push(...listLiterals(next.rows.flatMap(listDescendants)));
    // A table row can contain several values in one string.
    for (const literal of added.flatMap((text) => [text, ...text.split(/[\s,|]+/)])) literals.add(literal);
    for (const name of listIdentifiers(next.nodes)) identifiers.add(name);
  }
  return (nodes, { name }) => {
    if (listIdentifiers(nodes).some((word) => removedNames.has(word))) return t`with the code that it tested`;
    const values = listLiterals(nodes.filter((node) => !isFailureMessage(node))).filter((value) => value !== name);
    const subjects = listSubjects(nodes);
    const isRewritten =
      (subjects.length === 0 || computeOverlapRatio(subjects, identifiers) >= 0.5) &&
      (values.length > 0
        ? computeOverlapRatio(values, literals) >= MIN_PRESERVED_RATIO
        : computeOverlapRatio(listIdentifiers(nodes), identifiers) >= 0.5);
    return isRewritten ? t`and folded into other tests` : null;
  };
}

function isFailureMessage({ parent }: SyntaxNode): boolean {
  return parent?.type === 'assert_statement' || /^\w+\.(?:Error|Fatal)/.test(parent?.parent?.text ?? '');
}
