import { evaluateCondition } from './expressions.js';

const OPERAND = String.raw`\$\{?\w+\}?|"[^"]*"|'[^']*'|null|/(?:\\.|[^/\\])*/\w*`;
const COMPARISON = new RegExp(String.raw`(${OPERAND})(?:\s*([=!][=~])\s*(${OPERAND}))?`, 'g');
const BRANCH = 'agent/issue-1';

/** Whether the `if` of a GitLab rule holds in a pipeline from `source` for a branch of the agent. */
export function evaluateRule(
  condition: string,
  source: 'merge_request_event' | 'push',
  jobVariables: Record<string, string>,
): boolean {
  const mergeRequestVariables = {
    CI_MERGE_REQUEST_ID: '1',
    CI_MERGE_REQUEST_IID: '1',
    CI_MERGE_REQUEST_SOURCE_BRANCH_NAME: BRANCH,
    CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main',
  };
  const variables = new Map(
    Object.entries({
      ...jobVariables,
      CI_PIPELINE_SOURCE: source,
      CI_DEFAULT_BRANCH: 'main',
      CI_COMMIT_REF_NAME: BRANCH,
      ...(source === 'push' ? { CI_COMMIT_BRANCH: BRANCH } : mergeRequestVariables),
    }),
  );
  const getValue = (operand: string): string | undefined =>
    operand.startsWith('$')
      ? variables.get(operand.replace(/\W/g, ''))
      : operand === 'null'
        ? undefined
        : operand.slice(1, -1);
  const compare = (left: string, operator?: string, right = ''): boolean => {
    if (!operator) return !!getValue(left);
    // The project's own name is not known here, and such a rule only excludes forks.
    const isMatch =
      /^\$\{?CI_(?:PROJECT|SERVER)_/.test(left) ||
      (operator.endsWith('=') ? getValue(left) === getValue(right) : matchesPattern(getValue(left) ?? '', right));
    return isMatch === operator.startsWith('=');
  };
  // What remains is `&&`, `||`, `!` and parentheses, which both CI services evaluate alike.
  const expression = condition.replace(COMPARISON, (_, left, operator, right) =>
    String(compare(left, operator, right)),
  );
  return evaluateCondition(expression, { matrix: {}, inputs: {}, env: {} });
}

function matchesPattern(value: string, literal: string): boolean {
  const [, pattern, flags] = /^\/(.*)\/(i?)\w*$/s.exec(literal) ?? [];
  try {
    return pattern !== undefined && new RegExp(pattern, flags).test(value);
  } catch {
    // RE2 syntax that JavaScript lacks.
    return false;
  }
}
