import { t } from '../../domain/fixed-text.js';
import { listDescendants, normalizeCode } from '../../source/syntax.js';
import { subtractMultiset } from '../../text/multiset.js';
import type { Assertion } from './assertions.js';
import { getAssertionKey, isExactAssertion, type RemovalExplainer } from './removals.js';
import { listLiterals, listSubjects, type TestUnit } from './test-files.js';

/** A tolerance up to this value only absorbs rounding errors. */
const MAX_ROUNDING_TOLERANCE = 0.01;

/** `isExplained` if the rest of the diff accounts for it. */
type Loosening = { detail: string; isExplained?: boolean };

const isEffective = ({ strength }: Assertion): boolean => strength !== 'void';
const getLiterals = ({ node }: Assertion): string[] => listLiterals(listDescendants(node));

/** Describes how `next` checks less than its base version `old`. */
export function findLoosening(old: TestUnit, next: TestUnit, explainRemoval: RemovalExplainer): Loosening | null {
  const countLost = (predicate: (assertion: Assertion) => boolean): number =>
    old.assertions.filter(predicate).length - next.assertions.filter(predicate).length;
  const removed = subtractMultiset(old.assertions, next.assertions, getAssertionKey).filter(isEffective);
  const added = subtractMultiset(next.assertions, old.assertions, getAssertionKey);
  if (countLost(isEffective) > 0 && !added.every(isEffective))
    return { detail: t`has an assertion that can no longer fail` };
  if (old.name && removed.length === 0 && countLost(({ isConditional }) => !isConditional) > 0)
    return { detail: t`can now pass without running its assertions` };
  if (removed.some((before) => added.some((after) => widensTolerance(before, after))))
    return { detail: t`accepts values that are further off than before` };

  const unexplained = removed.filter(({ node }) => !explainRemoval(listDescendants(node), old));
  const lostCount = unexplained.filter(isExactAssertion).length - added.filter(isExactAssertion).length;
  if (lostCount > 0 && countLost(isExactAssertion) > 0 && countLost(isEffective) <= 0)
    return { detail: t`has a looser assertion than before` };
  const [oldSubjects = [], subjects = []] = [old, next].map(({ nodes }) => listSubjects(nodes));
  const addsCalls = subtractMultiset(subjects, oldSubjects).length > 0;
  const isOnlyRemoval = added.length === 0 && !addsCalls;
  // The assertions of a removed helper are counted in the tests that called it.
  const isHelperRemoved = !old.name && countHelpers(next) < countHelpers(old);
  if (countLost(isEffective) > 0 && !isHelperRemoved) {
    const isWeaker =
      (lostCount > 0 && countLost(isExactAssertion) > 0) ||
      (unexplained.length > 0 && (isOnlyRemoval || !next.assertions.some(isEffective)));
    // A test that gained exact assertions and other calls was rewritten.
    const isRewritten = added.length > 0 && added.every(isExactAssertion) && addsCalls;
    if (isWeaker || added.length === 0) return { detail: t`lost an assertion`, isExplained: !isWeaker || isRewritten };
  }
  const rows = subtractMultiset(old.rows, next.rows, ({ text }) => normalizeCode(text));
  if (rows.length > 0 && rows.length === old.rows.length - next.rows.length && next.rows.length > 0)
    return { detail: t`lost a case from its table`, isExplained: !!explainRemoval(rows.flatMap(listDescendants), old) };
  if (old.name && removed.length > 0 && oldSubjects.length > 0 && !oldSubjects.some((name) => subjects.includes(name)))
    return { detail: t`no longer calls the code that it tested`, isExplained: true };
  return null;
}

/** Whether the calls that `old` checked the results of must now throw, which leaves no result to check. */
export function expectsErrorInstead(old: TestUnit, next: TestUnit): boolean {
  const expectsError = ({ text }: Assertion): boolean => /[rR]aises\w*\(|[tT]hrows?\w*\(|\brejects\b/.test(text);
  return (
    next.assertions.length === 1 &&
    next.assertions.every(
      (assertion) => isExactAssertion(assertion) && !assertion.isConditional && expectsError(assertion),
    ) &&
    !old.assertions.some(expectsError) &&
    next.rows.length >= old.rows.length &&
    subtractMultiset(listSubjects(next.nodes), listSubjects(old.nodes)).length === 0
  );
}

function countHelpers({ nodes }: TestUnit): number {
  return nodes.filter(({ type }) => /function|method_declaration/.test(type)).length;
}

function widensTolerance(before: Assertion, after: Assertion): boolean {
  if (after.tolerance <= Math.max(before.tolerance, MAX_ROUNDING_TOLERANCE)) return false;
  // At most the tolerance itself differs.
  return subtractMultiset(getLiterals(before), getLiterals(after)).length <= Number(before.tolerance > 0);
}

/** Whether only an expected value differs, so that `old` and `next` cannot both pass on the same source. */
export function changesExpectedValue(old: TestUnit, next: TestUnit): boolean {
  const [before, ...others] = subtractMultiset(old.assertions, next.assertions, getAssertionKey);
  const [after] = subtractMultiset(next.assertions, old.assertions, getAssertionKey);
  if (!before || !after || others.length > 0 || !isExactAssertion(before) || before.tolerance > 0) return false;
  const maskExpected = ({ text }: Assertion): string =>
    text.replace(
      /(?<=^(?:\w+\.)?(?:assertEquals\(|Equal\(t,))[^,()]+|(?<=[!=]=|\.to(?:Be|Equal)\(|\),)(?:-?[\d.]+|true|false|"[^"]*")(?=\)?$)/i,
      '',
    );
  return (
    maskExpected(before) === maskExpected(after) &&
    old.code.replace(before.text, '') === next.code.replace(after.text, '')
  );
}
