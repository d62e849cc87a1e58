import type { GateName } from '../../domain/config.js';
import { splitShellCommands } from '../../process/shell-syntax.js';

/** Gates run with `CI=true` and no terminal, under which a bare `vitest` or `react-scripts test` runs once. */
export const WATCH_MODE_PATTERNS = [
  /\s--watch(?:All)?(?![\w-]|[= ]false)|\s--ui\b|\s--looponfail\b|\s--(?:no-single-run|continuous)\b/,
  /\b(?:vitest (?:watch|dev)|cypress open|cargo[ -]watch|nodemon|watchexec|ptw|pytest-watch|onchange|chokidar)\b/,
  /\b(?:tsc|vitest|mocha|ava|rollup|webpack|babel|tap)\b.*\s-w(?:\s|$)/,
  /\bng test\b(?!.*(?:--watch[= ]false|--no-watch))/,
];

export const AUTOFIX_PATTERNS = [
  /\s--(?:fix|write|apply|apply-unsafe|in-place|autocorrect|update-?snapshots?|snapshot-update)(?![\w-]|[= ]false)/i,
  /\b(?:prettier|gofmt|gofumpt|goimports|shfmt|misspell)\b.*\s-w(?:\s|$)/,
  /\b(?:jest|vitest)\b.*\s(?:-u|--update)(?:\s|$)/,
  /\b(?:go fmt|dprint fmt|lint-staged|(?:pre-commit|prek) run|spotlessApply|spotless:apply|cargo fix)\b/,
  /\b(?:vue-cli-service lint\b(?!.*--no-fix)|go mod tidy\b(?!.*-diff))/,
  /(?:^|\s)(?:black|isort|ruff format|cargo (?:\+\S+ )?fmt|rustfmt|deno fmt|oxfmt|mix format|dotnet format|php-cs-fixer fix|pint)(?=\s|$)(?!.*\s(?:--check|--diff|--dry-run|--test|--verify|--list-different|-c\b))/,
  /\b(?:phpcbf|rubocop\b.*\s-[aA]\b|clang-format\S*\b.*\s-i\b)/,
];

/** Also matches after an operator inside a quoted command, as in `sh -c "a && docker …"`. */
export const NEEDS_DOCKER = /(?:^|[;&|])\s*@?(?:docker|docker-compose|podman)\s/;
const CUSTOM_VENV_PATH = /(?<![\w.])v?env\/bin\//;
export const COVERAGE_UPLOAD = /(?:^|\s)(?:coveralls|codecov)(?:\s|$)/;
/** An audit fails for each new advisory, whatever the change. */
export const AUDIT = /\b(?:npm(?:@(?:'[^']*'|\S+))?|pnpm|yarn(?: npm)?) audit\b|(?:^|\s)aud(?:\s|$)/;
const ONLY_PRINTS = /^\s*@?(?:(?:echo|exit|true)\b|$)/;
export const INSTALLS_TOOLS = /\b(?:pip3?|go|cargo) install\b/;

/** Whether `script`, including the scripts that it calls, runs a check, terminates and modifies no source file. */
function isUsable(gate: GateName, script: string): boolean {
  const steps = splitShellCommands(script).map((step) => step.slice(0, 1000));
  // A build is expected to write files, often through a formatter.
  const rejectedPatterns = [
    ...WATCH_MODE_PATTERNS,
    NEEDS_DOCKER,
    CUSTOM_VENV_PATH,
    COVERAGE_UPLOAD,
    ...(gate === 'build' ? [] : AUTOFIX_PATTERNS),
  ];
  const checkSteps = steps.filter((step) => !ONLY_PRINTS.test(step) && !INSTALLS_TOOLS.test(step));
  return checkSteps.length > 0 && !checkSteps.some((step) => rejectedPatterns.some((pattern) => pattern.test(step)));
}

/** Concatenates the body of the script `name` and the bodies of all scripts that it calls transitively. */
export function expandScriptCalls(
  name: string,
  getBody: (name: string) => string,
  listCallees: (name: string) => string[],
): string {
  const visited = new Set([name]);
  for (const caller of visited) for (const callee of listCallees(caller)) visited.add(callee);
  return [...visited].map(getBody).join('\n');
}

/** Conventional script names for each gate, most common first. `:`, `-` and `_` are equivalent. */
const SCRIPT_NAMES: Partial<Record<GateName, string>> = {
  build: 'build compile',
  lint: 'lint lint:check check:lint lint:ci ci:lint test:lint eslint lint:js lint:eslint lint:code linter clippy test:eslint',
  typecheck:
    'typecheck type:check check:types types:check test:types test:typecheck lint:types lint:tsc check:type typechecks ' +
    'ts:check check:ts type:tests test:typescript test:type tsc:check tsc types type lint:ts mypy pyright check',
  test: 'test test:ci ci:test test:run test:unit unit:test test:spec tests unit unittest test:once tests:only jest vitest check',
  coverage: 'coverage test:coverage test:cov coverage:test cover cov test:cover testcov',
  e2e: 'test:e2e e2e e2e:test e2e:run e2e:ci',
};

export const TYPE_CHECKER = /\b(?:tsc|tsgo|vue-tsc|svelte-check|astro check|flow|mypy|(?:based)?pyright|tstyche|tsd)\b/;
const TEST_RUNNER = /\b(?:pytest|unittest|jest|vitest|mocha|ctest)\b|(?:\bgo|cargo|node --) ?test\b|\btests?\//;
const AMBIGUOUS_NAME = /^(?:check|types?|tsc|lint:ts)$/;

/** The `names` that are usable for `gate`, in order of preference. */
export function listCandidateScripts(
  gate: GateName,
  names: string[],
  expandScript: (name: string) => string,
): string[] {
  const normalizeName = (name: string): string => name.toLowerCase().replace(/[-_]/g, ':');
  const matchingNames = (SCRIPT_NAMES[gate] ?? '')
    .split(' ')
    .flatMap((expected) => names.filter((name) => normalizeName(name) === expected));
  const usableNames = matchingNames.filter((name) => {
    const text = expandScript(name);
    if (!isUsable(gate, text)) return false;
    if (!AMBIGUOUS_NAME.test(normalizeName(name))) return true;
    return gate === 'test' ? TEST_RUNNER.test(text) : TYPE_CHECKER.test(text) && !TEST_RUNNER.test(text);
  });
  // `check` usually runs more than the tests, so it is the test command only if there is no other.
  const candidates =
    gate === 'test' && usableNames.length > 1 ? usableNames.filter((name) => name !== 'check') : usableNames;
  const namesWithoutAudit = candidates.filter((name) => !AUDIT.test(expandScript(name)));
  return namesWithoutAudit.length > 0 ? namesWithoutAudit : candidates;
}
