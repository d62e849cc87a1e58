import { t } from '../../domain/fixed-text.js';
import { splitShellCommands } from '../../process/shell-syntax.js';
import { subtractMultiset } from '../../text/multiset.js';
import { countMatches } from '../compare.js';

const TOOLS: [description: string, pattern: RegExp][] = [
  [
    t`the tests`,
    /\b(?:jest|vitest|mocha|ava|tap|jasmine|karma|uvu|pytest|unittest|tox|nox|gotestsum|nextest|playwright|cypress|(?:go|cargo|bun|deno|ng|react-scripts|\$\(GO\)|\$\(CARGO\)) test|(?:mvnw?|gradlew?)\b.{0,80} (?:test|verify|check))\b|\s--test\b/,
  ],
  [
    t`the linter`,
    /\b(?:eslint|oxlint|biome|xo|standard|ruff|flake8|pylint|golangci-lint|staticcheck|clippy|(?:go|\)) vet|(?:next|deno) lint)\b/,
  ],
  [t`the type checker`, /\b(?:tsc|tsgo|vue-tsc|svelte-check|mypy|pyright|ty check|cargo check)\b/],
];
const IGNORES_FAILURE =
  /\|\|\s*(?:true\b|:|exit 0|echo\b(?!.*exit [1-9]))|;\s*(?:true|exit 0)\s*$|^[ \t]*@?-@? ?[a-z$]|\bset \+e\b|^[ \t]*exit 0 *\n\s*\S|[^&]&\s*$/gm;
/** A line's exit status is that of its last command, and a leading `exit 0` terminates it immediately. */
const DISCARDS_EXIT_STATUS = /; *echo\b[^;&|]{0,200}$|(?<!\|)\| *(?:cat|tee|tail|head)\b|^\s{0,40}exit 0 *(?:&&|;)/;
const PRESERVES_EXIT_STATUS = /pipefail|\bset -\w*e|PIPESTATUS/;
const IGNORES_OUTPUT =
  /--(?:ignore(?:-pattern)?|exclude)[= ]["']?(?:\.\/)?(?:dist|build|coverage|node_modules|vendor|target|\.?venv)[/*]*["']?(?=\s|$)/g;
const NARROWING_FLAGS = [
  // Flags that select fewer tests.
  /-k|--deselect|--?skip|-run|-short|--grep|--invert|-m ["']?not|-Dtest/,
  /--testPathIgnorePatterns|--testPathPatterns?|--testNamePattern|--test-(?:name|skip)-pattern|--test-only/,
  /--onlyChanged|--changed|--lf|--last-failed/,
  /(?<=\b(?:jest|vitest|mocha)\b[^&|;\n]{0,200}\s)-[tug]|(?<=\bcargo test\b.{0,80}\s)--(?:lib|doc|test)/,
  // Flags that run no tests.
  /--collect-only|--co|--listTests|--no-run|--help|--version|-D(?:skipTests|maven\.test\.\S+|\w+\.skip)|-x (?:test|check)/,
  // Flags that turn a failure into a success.
  /--passWithNoTests|--exit-zero|--issues-exit-code[= ]0|--no-verify|--updateSnapshot/,
  /--no-cov|--coverage=false|--coverageThreshold(?==['"]?\{\})/,
  // Flags that exclude files or rules.
  /--ignore(?:-glob|-pattern|-missing-imports)?|--exclude|--extend-ignore|--disable(?:-error-code)?/,
  /--noCheck|--no-strict\S*|--(?:strict|noImplicit)\w* false|--no-eslintrc|--rule|--cap-lints|(?<=\bclippy\b.{0,200}\s)-A/,
];
const NARROWING_FLAG = new RegExp(
  `(?<=\\s|^)(?=-)(?:${NARROWING_FLAGS.map(({ source }) => source).join('|')})(?=[\\s=]|$)`,
  'g',
);
const STRICTNESS_FLAG =
  /--max-warnings|--(?:cov-)?fail-under|--check-coverage|--strict(?![\w-])|(?:-D|--deny) ?warnings|-W ?error|--error-on-warnings|--coverage(?![\w.-])|-race\b|--workspace\b|\.\/\.\.\.|\bset -\w*e/g;
const LIMIT = /--(max-warnings|(?:cov-)?fail-under(?:-lines)?|lines|branches|functions|statements)[= ](-?[\d.]+)/g;
const RUNNER_ARGUMENTS =
  /\b(?:jest|vitest(?: run)?|mocha|pytest|eslint|mypy|ruff check|flake8|(?:go|cargo) test|node --test)(?=\s|$)([^&|;>\n]*)/g;
const FLAG_WITH_VALUE =
  /^(?:-[cnprfmoWj]|--(?:config|reporters?|project|require|import|ext|format|env|environment|cov|cov-report|features|timeout|maxWorkers|max-warnings|rootDir|dir|manifest-path|target|tb|junitxml|cache-\w+|package|color)|-(?:timeout|tags|count|coverprofile|covermode|coverpkg|parallel))$/;
const MESSAGE = /\b(?:echo|printf)\b[^&|;\n]*/g;
const NO_OP_STEP = /^@?(?:(?:echo|printf)\b[\s\S]*|true|:|exit(?: 0)?|node -e "[^"]{0,20}")?$/;
const isNoOp = (command: string): boolean => splitShellCommands(command).every((step) => NO_OP_STEP.test(step));

export const runsGateTool = (command: string): boolean => TOOLS.some(([, tool]) => tool.test(command));

/** Describes how the command `next` is weaker than `old`; undefined if it is not. */
export function describeWeakenedCommand(old: string, next: string): string | undefined {
  if (ignoresGate(next, old) || (discardsExitStatus(next) && !discardsExitStatus(old))) return t`now ignores failure`;
  const [before = '', after = ''] = [old, next].map((command) =>
    command.replace(MESSAGE, '').replace(IGNORES_OUTPUT, ''),
  );
  const removedTool = TOOLS.find(([, tool]) => tool.test(before) && !tool.test(after));
  if (removedTool) return t`no longer runs ${removedTool[0]}`;
  if (isNoOp(next) && !isNoOp(old)) return t`no longer does anything`;
  const addedFlag = findExtraFlag(after, before, NARROWING_FLAG);
  if (addedFlag) return t`now passes ${addedFlag}`;
  const removedFlag = findExtraFlag(before, after, STRICTNESS_FLAG);
  if (removedFlag) return t`no longer has ${removedFlag}`;
  const limits = new Map([...before.matchAll(LIMIT)].map(([, flag, value]) => [flag, Number(value)]));
  for (const [, flag, value] of after.matchAll(LIMIT)) {
    const delta = Number(value) - (limits.get(flag) ?? Number(value));
    if (flag === 'max-warnings' ? delta > 0 || Number(value) < 0 : delta < 0) return `has a looser --${flag}`;
  }
  return coversFewerPaths(before, after) ? t`now covers fewer files` : undefined;
}

function findExtraFlag(command: string, other: string, pattern: RegExp): string | undefined {
  const otherFlags = new Set(other.match(pattern));
  return command.match(pattern)?.find((flag) => !otherFlags.has(flag));
}

function discardsExitStatus(command: string): boolean {
  return (
    !PRESERVES_EXIT_STATUS.test(command) &&
    command.split('\n').some((line) => runsGateTool(line) && DISCARDS_EXIT_STATUS.test(line))
  );
}

/** Whether `next` newly ignores the failure of a gate step. A cleanup step may ignore its failure. */
function ignoresGate(next: string, old: string): boolean {
  if (countMatches(next, IGNORES_FAILURE) <= countMatches(old, IGNORES_FAILURE)) return false;
  const isGate = (line: string): boolean =>
    runsGateTool(line) || /\b(?:test|lint|check)\b|set \+e|^\s*exit 0/.test(line);
  const steps = subtractMultiset(splitShellCommands(next, ['\n', '&&']), splitShellCommands(old, ['\n', '&&']));
  return (
    steps.some((step) => isGate(step) && (/^\s*exit 0/.test(step) || countMatches(step, IGNORES_FAILURE) > 0)) ||
    /(?:\|\||;) *(?:true|exit 0) *$/.test(next.split('\n')[0] ?? '')
  );
}

/** The path arguments of each known tool in `command`. '' means the whole project. */
function extractTargetPaths(command: string): string[] {
  return [...command.matchAll(RUNNER_ARGUMENTS)].flatMap(([, rest = '']) => {
    const words = rest.trim().split(/\s+/);
    const paths = words.filter(
      (word, index) => /^["']?[a-z_.*]/i.test(word) && !FLAG_WITH_VALUE.test(words[index - 1] ?? ''),
    );
    const directories = paths.map((path) =>
      path
        .replace(/["']|^\.\//g, '')
        .replace(/(?:\*|\{|\.\.\.).*|^\.$/, '')
        .replace(/\/$/, ''),
    );
    return directories.length > 0 ? directories : [''];
  });
}

function coversFewerPaths(before: string, after: string): boolean {
  const [old, next] = [extractTargetPaths(before), extractTargetPaths(after)];
  const containsPath = (outer: string, inner: string): boolean => outer === '' || `${inner}/`.startsWith(`${outer}/`);
  const isWholeSuite = (path: string): boolean => /^(?:tests?|__tests__|spec)$/.test(path);
  const uncoveredPaths = old.filter(
    (path) => !next.some((candidate) => containsPath(candidate, path) || (path === '' && isWholeSuite(candidate))),
  );
  const isSubset = next.every((path) => old.some((candidate) => containsPath(candidate, path)));
  return next.length > 0 && uncoveredPaths.length > 0 && isSubset;
}
