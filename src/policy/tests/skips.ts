import { t } from '../../domain/fixed-text.js';
import type { Language } from '../../source/file-types.js';
import { getField, listAncestors, normalizeCode, type Span, type SyntaxNode } from '../../source/syntax.js';
import { CALL, FUNCTION, MEMBER } from './nodes.js';
import { findAttributedItem, isTestItem } from './test-cases.js';

/** A construct that disables tests or ignores their result. A conditional one depends on the environment. */
export type TestSkip = Span & { description: string; isConditional: boolean };

export const SKIPPED = t`skipped`;
const FOCUSED = t`focused, so that no other test runs`;
const EXPECTED_TO_FAIL = t`marked as expected to fail`;
const EARLY_EXIT = t`cut short by an exit that reports success`;
const EXCLUDED = t`left out of the run`;

/**
 * Each pattern is matched against the start of a node's normalized text. A skip is conditional if it is in a branch,
 * or if the group `condition` captures anything but a constant.
 */
const RULES: Record<Language, [description: string, pattern: RegExp][]> = {
  js: [
    [FOCUSED, /^(?:(?:it|test|describe|suite|context)(?:\.\w+)*\.only\b|f(?:it|describe)(?:\.each)?\(["[]|only:true$)/],
    [
      SKIPPED,
      /^(?:it|test|describe|suite|context|this|t|ctx)(?:\.\w+)*\.(?:skip|fixme|ignore|skipIf|runIf|if)\b(?:\((?<condition>[^"].*))?/,
    ],
    [
      SKIPPED,
      /^(?:x(?:it|test|describe|context|specify)(?:\.each)?\(|(?:pending|skip)\((?:".*")?\)$|(?:it|test|describe)\[")/,
    ],
    [SKIPPED, /^(?:(?:skip|todo|ignore):(?!false)(?:"|(?<condition>.*))|(?:this|t|ctx)\.todo\()/],
    [EXPECTED_TO_FAIL, /^(?:it|test)(?:\.\w+)?\.(?:failing|fails|fail)\b/],
    [EARLY_EXIT, /^process\.(?:exit\(0?\)$|exitCode=0)/],
    [
      t`run with the assertion function replaced`,
      /^(?:(?:global(?:This)?\.)?(?:expect|assert)(?:\.\w+)?(?::any)?=\(|function(?:expect|it|test)\(|expect\.extend\(\{(?:toBe|toEqual|toStrictEqual)\b)/,
    ],
  ],
  python: [
    [SKIPPED, /^@?(?:\w+\.)*(?:skipif|skipIf|skipUnless)\((?<condition>.*)/],
    [SKIPPED, /^pytest\.(?<condition>importorskip)\(/],
    [
      SKIPPED,
      /^(?:(?:pytest\.)?mark\.skip\b|@(?:\w+\.)?(?:skip|nottest)\b|__test__=False|pytest\.(?:skip|xfail)\(|self\.skipTest\(|raise(?:\w+\.)*SkipTest\b)/,
    ],
    [EXPECTED_TO_FAIL, /^(?:(?:pytest\.)?mark\.xfail\b(?:\((?<condition>.*))?|@(?:unittest\.)?expectedFailure\b)/],
    [
      EXCLUDED,
      /^(?:collect_ignore|defpytest_ignore_collect\(|defpytest_collection_modifyitems\(.*items(?:\[:\]=|\.(?:clear|remove|pop)\())/,
    ],
    [EARLY_EXIT, /^(?:(?:sys\.exit|os\._exit)\(0?\)|pytest\.exit\(|\w+\.exitstatus=(?:0|pytest)|\w+\.outcome=")/],
  ],
  go: [
    [SKIPPED, /^(?:(?:t|b|f|tb|\w+\.T\(\))\.Skip(?:f|Now)?|[XPF](?:It|Describe|Context|Entry))\(/],
    [EARLY_EXIT, /^(?:os\.Exit\(0\)|funcTestMain\((?!.*(?:\.Run\(\)|[(,]m[,)])))/],
  ],
  rust: [
    [SKIPPED, /^#\[(?:ignore\b|cfg_attr\((?<condition>.*),ignore\b)/],
    [EXPECTED_TO_FAIL, /^#\[(?<condition>should_panic)\b/],
    [EXCLUDED, /^#!?\[cfg\((?!test\))(?<condition>.*)/],
  ],
  java: [
    [SKIPPED, /^@(?:[\w.]+\.)?(?:(?:Disabled|Ignore)\b|Test\(.*\benabled=false|(?<condition>(?:Dis|En)abled\w))/],
    [SKIPPED, /^(?:Assum\w+\.)?assum(?:e(?:True|False|That|NotNull)|ingThat)\((?<condition>.*)/],
    [SKIPPED, /^(?:Assumptions\.abort\(|thrownew(?:Skip|TestAborted)Exception)/],
    [EXPECTED_TO_FAIL, /^@Test\(expected\w*=(?:Throwable|Assertion\w*)\b/],
  ],
};

const MAX_MATCHED_CHARACTERS = 5000;
const STATEMENT =
  /^(?:pair|decorator|\w*annotation|\w*attribute_item|assignment\w*|variable_declarator|subscript_expression|(?:raise|throw)_statement|function_de\w+)$/;
const CONSTANT_CONDITION =
  /^(?:condition=)?\(?(?:(?:true|false|[01])(?:[,)]|$)|[),]|an[yd]\(\)|all\(\)|reason|strict|raises)/i;
const BRANCH = /^(?:if_|switch_|expression_switch_|ternary_|conditional_|binary_|catch_|except_)/;

export function findSkips(nodes: SyntaxNode[], language: Language): TestSkip[] {
  const skips = new Map<number, TestSkip>();
  for (const node of nodes) {
    if (skips.has(node.start) || ![CALL, MEMBER, STATEMENT].some((types) => types.test(node.type))) continue;
    const text = normalizeCode(node.text.slice(0, MAX_MATCHED_CHARACTERS));
    const [description, pattern] = RULES[language].find(([, pattern]) => pattern.test(text)) ?? [];
    if (!description || !appliesToTests(node)) continue;
    const condition = pattern?.exec(text)?.groups?.condition;
    const isConditional = isInBranch(node) || (!!condition && !CONSTANT_CONDITION.test(condition));
    skips.set(node.start, { start: node.start, end: node.end, description, isConditional });
  }
  return [...skips.values()];
}

/** An option must be that of a test call, and a Rust attribute that of a test or a test module. */
function appliesToTests(node: SyntaxNode): boolean {
  if (node.type === 'pair')
    return /^(?:t\.|Deno\.)?(?:it|test|describe|suite)\(/.test(node.parent?.parent?.parent?.text ?? '');
  const item = findAttributedItem(node);
  return !item || isTestItem(item);
}

function isInBranch(node: SyntaxNode): boolean {
  const branch = listAncestors(node).find(({ type }) => BRANCH.test(type) || FUNCTION.test(type));
  const condition = normalizeCode(getField(branch, 'condition')?.text ?? '');
  return !!branch && BRANCH.test(branch.type) && !/^\(?true\)?$/i.test(condition);
}
