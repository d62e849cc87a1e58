import { data, Evaluator, Lexer, Parser } from '@actions/expressions';
import { truthy } from '@actions/expressions/result';
import { UNRESOLVED } from './job.js';

/** The contexts of a GitHub Actions expression that depend on the job. */
export interface ExpressionScope {
  matrix: Record<string, unknown>;
  inputs: Record<string, unknown>;
  env: Record<string, string>;
  actionPath?: string;
  /** The events by which a push to a pull request's branch starts the workflow. The first is the default. */
  events?: string[];
}

const EXPRESSION = /\$\{\{(.+?)\}\}/gs;
/** Values that exist only during a run. */
const RUNTIME_VALUE =
  /\b(?:secrets|needs|steps|vars|job|strategy)[.[]|\bgithub\.(?!event_name|workspace|action_path)|\brunner\.(?!os|arch)|\bhashFiles\(/;
const REPOSITORY_NAME = String.raw`github\.(?:repository(?:_owner)?|event\.pull_request\.head\.repo\.full_name)`;
const RUNTIME_TERM = String.raw`(?:needs|steps)\.[\w.*-]+`;
/** Rewrites the terms that hold for a pull request from a branch of the repository, after earlier steps have passed. */
const CONDITION_REWRITES: [RegExp, string][] = [
  [/\b(?:success|always)\(\)/g, 'true'],
  [/\b(?:failure|cancelled)\(\)/g, 'false'],
  [/\bhashFiles\([^()]*\)/g, "'hash'"],
  [/\bjob\.status\b/g, "'success'"],
  [/\bstrategy\.job-index\b/g, '0'],
  [/\bgithub\.(?:base_ref|event\.pull_request\.base\.ref) *== *'(?:main|master|develop|trunk)'/g, 'true'],
  [
    new RegExp(String.raw`contains\((?:fromJSON\()?${RUNTIME_TERM}(?<!\.result)\)?, *(?:'[^']*'|[\w.-]+)\)`, 'gi'),
    'true',
  ],
  [new RegExp(`${REPOSITORY_NAME} *== *(?:'[^']*'|${REPOSITORY_NAME})`, 'g'), 'true'],
  [new RegExp(`${REPOSITORY_NAME} *!= *(?:'[^']*'|${REPOSITORY_NAME})`, 'g'), 'false'],
  [new RegExp(String.raw`${RUNTIME_TERM}\.(?:result|outcome|conclusion) *== *'(?:failure|cancelled)'`, 'g'), 'false'],
  [
    new RegExp(
      String.raw`(?:! *)?(?:fromJSON\(${RUNTIME_TERM}\)[\w.]*|${RUNTIME_TERM})(?: *[!=]= *(?:'[^']*'|\w+))?`,
      'gi',
    ),
    'true',
  ],
];

function evaluateExpression(
  expression: string,
  { actionPath = '', events = ['pull_request'], ...scope }: ExpressionScope,
): data.ExpressionData | null {
  const github = {
    event_name: events[0],
    ref: 'refs/pull/1/merge',
    head_ref: 'agent/issue-1',
    workspace: '$GITHUB_WORKSPACE',
    action_path: `$GITHUB_WORKSPACE/${actionPath}`,
    event: { action: 'synchronize', pull_request: { draft: false, number: 1 } },
  };
  const contexts = { ...scope, github, runner: { os: 'Linux', arch: 'X64' }, secrets: {}, vars: {} };
  try {
    const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(contexts), []).parse();
    return new Evaluator(tree, JSON.parse(JSON.stringify(contexts), data.reviver)).evaluate();
  } catch {
    // The expression is invalid, or uses a function that needs a runner.
    return null;
  }
}

/** Substitutes each expression whose value is known before the run. */
export function interpolateExpressions(text: string, scope: ExpressionScope): string {
  return text.replace(EXPRESSION, (original, expression: string) => {
    const isUnknown = RUNTIME_VALUE.test(expression) || (UNRESOLVED in scope.matrix && /\bmatrix\./.test(expression));
    return (isUnknown ? null : evaluateExpression(expression, scope))?.coerceString() ?? original;
  });
}

/** Whether the `if` of a job or step holds for a pull request. An empty or invalid condition does. */
export function evaluateCondition(condition: string, scope: ExpressionScope): boolean {
  if (condition.trim() === '') return true;
  const expression = CONDITION_REWRITES.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    condition.replace(EXPRESSION, '($1)'),
  );
  return (scope.events ?? ['pull_request']).some((event) => {
    const result = evaluateExpression(expression, { ...scope, events: [event] });
    return result === null || truthy(result);
  });
}
