import { t } from '../../../domain/fixed-text.js';
import type { GateKind } from '../../plan.js';
import { AUDIT, AUTOFIX_PATTERNS, COVERAGE_UPLOAD, NEEDS_DOCKER, WATCH_MODE_PATTERNS } from '../script-selection.js';
import { runsDeployment } from './deployment.js';
import { type CommandNode, listLeaves, stripWrappers } from './expand.js';

const JVM_BUILD = String.raw`(?:\./)?(?:mvnw?|gradlew?)\b`;
/** Each pattern matches the start of a command without its wrappers. The first match decides. */
const TOOL_KINDS: [GateKind, RegExp][] = [
  ['e2e', /^(?:playwright test|cypress run|wdio|testcafe|nightwatch)\b/],
  ['check', /^(?:tox|nox)\b.*\s-[es] ?\S*(?:lint|style|typ|mypy|doc|format|flake|pep|check|pack|ruff)/],
  ['check', new RegExp(String.raw`^${JVM_BUILD}.*(?:skipTests|test\.skip|-x test\b)`)],
  [
    'test',
    /^(?:jest|vitest|mocha|_mocha|ava|tap|tape|uvu|borp|jasmine|karma|qunit|pytest|py\.test|unittest|tox|nox|rspec|(?:simple-)?phpunit|pest|ctest|gotestsum|bats)(?:\s|$)/,
  ],
  [
    'test',
    /^(?:(?:go|deno|bun|mix|dotnet|swift|ng|hatch|react-scripts|dart|flutter|meson|bazel|sbt|zig build|(?:bin\/)?rails|php artisan|python3? manage\.py) test|cargo (?:\+\S+ )?(?:test|nextest run|llvm-cov|tarpaulin)|mix coveralls|(?:node|tsx)\b.* --test(?![\w-])|rake(?: (?:test|spec)\b|$))/,
  ],
  ['test', new RegExp(String.raw`^${JVM_BUILD}.*[\s:](?:test|verify|install|package|check|build)(?:\s|$)`)],
  [
    'typecheck',
    /^(?:(?:vue-)?tsc|tsgo)\b.*--noEmit|^(?:svelte-check|astro check|flow|mypy|(?:based)?pyright|ty check|pyrefly|tstyche|tsd|phpstan|psalm|srb tc|deno check|go vet|cargo (?:\+\S+ )?check|mix dialyzer)\b/,
  ],
  [
    'lint',
    /^(?:eslint|biome|oxlint|xo|standard|standardrb|stylelint|tslint|ruff(?! format)|flake8|pylint|golangci-lint|staticcheck|rubocop|phpcs|swiftlint|deno lint|mix credo|next lint|cargo (?:\+\S+ )?clippy)\b/,
  ],
  [
    'build',
    /^(?:(?:vue-)?tsc|tsup|tsdown|rollup|webpack|esbuild|babel|unbuild|cmake|ninja|meson|autoreconf|\.\/configure|prisma generate|mix compile|(?:go|cargo|dotnet|swift|vite|next) build|go generate)\b/,
  ],
  [
    'check',
    /^(?:prettier|oxfmt|dprint|black|isort|ruff format|gofmt|gofumpt|goimports|php-cs-fixer|pint|rector|shellcheck|shfmt|markdownlint\S*|remark|codespell|cspell|typos|yamllint|knip|publint|attw|sherif|manypkg|syncpack|depcheck|madge|bandit|pydocstyle|vulture|deptry|brakeman|clang-format\S*|sphinx-build|mkdocs build|(?:deno|terraform) fmt|dotnet format|mix (?:format|deps\.unlock)|go mod (?:tidy|verify)|composer validate|uv lock --check|poetry check|cargo (?:\+\S+ )?(?:fmt|doc)|rake)(?:\s|$)/,
  ],
  ['check', new RegExp(`^${JVM_BUILD}.* [a-z:]`)],
];
const STATIC_CHECK =
  /^(?:(?:(?:vue-)?tsc|tsgo)\b.*--noEmit|eslint|biome|oxlint|oxfmt|xo|standard|stylelint|prettier|tsd|tstyche|knip|publint|attw)(?:\s[^|&]*)?$/;
const NAME_KINDS: [GateKind, RegExp][] = [
  ['e2e', /\b(?:e2e|playwright|cypress|browsers?)\b/],
  ['typecheck', /\b(?:type-?checks?|types?|typing|tsc|mypy)\b/],
  ['lint', /\b(?:es)?lint\b/],
  ['build', /^(?:build|compile|bundle|generate|gen|codegen|prepare|prepack|all)\b|\b(?:build|generate)$/],
  [
    'test',
    /^(?!.*\b(?:format|fmt|build|docs?|size|knip|exports|prettier)\b).*\b(?:(?:run|unit|self)?tests?|specs?|unit|coverage)\b/,
  ],
];
/** Runs a task in several packages of a workspace. Captures the arguments that name the task. */
const WORKSPACE_TASK =
  /^(?:(?:pnpm|yarn|bun) )?(?:turbo|nx|lerna)\b(.*)|^(?:npm|pnpm|yarn|bun)\b(?=.*\s(?:-r|--recursive|--filter|-F|-w|-ws|--workspaces?|workspaces?)\b)(.*)/;
const INSTALL =
  /^(?:(?:npm|pnpm|yarn|bun)(?: --?\S+(?: \S+)?)* (?:ci|clean-install|i|install|add|config|set|cache|store|ls|list|link|rebuild)\b|yarn(?: -\S+)*$|corepack|nci?$|ni$|(?:uv )?pip[3x]? |uv (?:sync|venv|python|tool install|cache)|(?:poetry|pdm|pipenv|bundle|gem|composer|deno|pixi|cargo|go) (?:install|config|update|require|fetch|get|env|cache|sync|self)\b|go mod download|rustup|dotnet (?:tool )?restore|mix (?:deps\.(?:get|compile)|local\.)|swift package resolve|venv|virtualenv|(?:source|\.) \S*activate)/;
const NO_EFFECT =
  /^(?:(?:echo|printf|ls|cat|pwd|which|date|env|printenv|set|true|exit|fi|done|esac|nproc|uname|tee|git (?:config|log))(?:\s|$)|\[ -[def] [\w./-]+ \]$|(?:yarn|pnpm) \S+ --version$|\S+ (?:--version|-[vV]|version|--info)$|[#}]|$)/;
const OMISSION_REASONS: [string, RegExp][] = [
  [
    t`it deploys or publishes`,
    /(?<![\w./-])(?:publish|deploy|semantic-release|release-it|goreleaser|twine upload|pkg-pr-new|git push|gem push|nuget push|vercel|netlify|chromatic)(?![\w./-])|^(?:gh release|aws|gcloud|az|kubectl|helm|ssh|scp|rsync|terraform apply)\s/,
  ],
  [t`it needs Docker`, NEEDS_DOCKER],
  [t`it needs root access`, /^(?:sudo|apt(?:-get)?|brew|apk)\s/],
  [
    t`it needs a network service`,
    /^(?:gh|curl|wget|git (?:clone|fetch)|nx-cloud|lychee|sonar\S*|snyk|(?:npm|pnpm|yarn|composer|cargo|bundle) (?:audit|deny|outdated|semver-checks)|govulncheck|pip-audit|bundler?-audit)\b|\b(?:sonar:sonar|linkcheck)\b/,
  ],
  [t`it needs a network service`, AUDIT],
  [t`it downloads its hooks from other repositories`, /^(?:pre[-_]commit|prek)\b|^tox\b.*pre-commit/],
  [
    t`it needs the pull request or the CI runner`,
    /\$\{?(?:GITHUB|RUNNER|CI)_(?!WORKSPACE|ACTIONS)|\borigin\/|^(?:commitlint|danger|changeset status)\b/,
  ],
  [
    t`it needs another toolchain or target`,
    /^(?:cross |cargo (?:\+nightly|miri|hack|fuzz|msrv|udeps|minimal-versions)|cargo .*--target[ =]|xcodebuild|wasm-pack|cibuildwheel|valgrind)|\s-Z ?\w/,
  ],
];
const MEASUREMENT_TASK = /\b(?:bench\w*|perf|size|fuzz\w*|codspeed|mutation|stryker|infection)\b/;
const COVERAGE_REPORT =
  /^(?:(?:coverage|nyc|c8) (?:report|xml|html|combine|check-coverage)|deno coverage|go tool cover|genhtml|lcov)\b/;
const DEPLOYMENT_TASK = /\b(?:deploy|publish|release|upload|package|archive)\b/;
const SETUP_TASK = /\b(?:install|setup|set-up|bootstrap|init|deps|dependencies|clean|download|prestart|migrate|seed)\b/;
const CHECK_TASK = /check|test|lint|verify|valid|format|fmt|style|\bci\b|docs?\b|build|type/;

export const getToolCommand = (leaf: CommandNode): string => {
  const command = stripWrappers(leaf.command);
  // Yarn and pnpm also run a dependency's executable.
  return leaf.task || WORKSPACE_TASK.test(command) || INSTALL.test(command)
    ? command
    : command.replace(/^(?:(?:yarn|pnpm)(?: run)?|bun run|pixi run(?: -e \S+)?) (?!-)/, '');
};
export const isWorkspaceCall = (node: CommandNode): boolean => WORKSPACE_TASK.test(stripWrappers(node.command));
export const isInstallCommand = (node: CommandNode): boolean => INSTALL.test(stripWrappers(node.command));
export const hasNoEffect = (node: CommandNode): boolean => NO_EFFECT.test(stripWrappers(node.command));

/** The kind of the well-known tool that `leaf` runs. */
export function getToolKind(leaf: CommandNode): GateKind | undefined {
  const command = getToolCommand(leaf);
  return hasNoEffect(leaf) ? undefined : TOOL_KINDS.find(([, pattern]) => pattern.test(command))?.[0];
}

/** Whether `command` is a well-known linter, formatter or type checker, on whose output no test depends. */
export function isStaticCheck(command: string): boolean {
  return STATIC_CHECK.test(stripWrappers(command)) && !AUTOFIX_PATTERNS.some((pattern) => pattern.test(command));
}

function getTaskName(node: CommandNode): string | undefined {
  const [, runnerWords, managerWords] = WORKSPACE_TASK.exec(stripWrappers(node.command)) ?? [];
  const words = (runnerWords ?? managerWords)?.replace(
    /(?:--filter|-F|-w|--workspace|workspace|--exclude|--projects)[= ]\S+|\s-[\w-]+=?|\b(?:run-many|run|affected|workspaces|foreach)\b/g,
    ' ',
  );
  // The first argument of a script file often selects its task, as in `./ci.sh lint`.
  const argument = (node.task?.match(/[./]/) && /\S\.\w+ ([a-z][\w-]*)$/.exec(node.command)?.[1]) || '';
  return (node.task?.replace(/^.*\/|\.\w+$/g, '').concat(argument && ` ${argument}`) ?? words?.trim())
    ?.replaceAll('_', '-')
    .toLowerCase();
}

/** Undefined for a command that is neither a task of the repository nor a well-known check. */
export function classifyCommand(node: CommandNode): GateKind | undefined {
  const name = getTaskName(node);
  const namedKind = name === undefined ? undefined : NAME_KINDS.find(([, pattern]) => pattern.test(name))?.[0];
  if (name !== undefined && SETUP_TASK.test(name) && !CHECK_TASK.test(name)) return undefined;
  if (node.children.length === 0) {
    if (isInstallCommand(node)) return undefined;
    return getToolKind(node) ?? (name === undefined ? undefined : (namedKind ?? 'check'));
  }
  if (namedKind && !node.isStrict && name?.includes(' ')) return namedKind;
  const kinds = new Set(node.children.flatMap((child) => classifyCommand(child) ?? []));
  const runsBrowser = listLeaves(node).some((leaf) => getToolKind(leaf) === 'e2e');
  if (namedKind === 'e2e' || (runsBrowser && !kinds.has('test'))) return 'e2e';
  if (kinds.has('test')) return 'test';
  const [onlyKind] = kinds.size === 1 ? kinds : [];
  // A script named `test` that runs only linters is no test.
  if (namedKind === 'test' && listLeaves(node).every((leaf) => getToolKind(leaf)))
    return onlyKind === 'build' ? 'check' : (onlyKind ?? 'check');
  if (namedKind) return namedKind;
  if (name !== undefined) return onlyKind && onlyKind !== 'build' ? onlyKind : 'check';
  return onlyKind ?? (kinds.size > 0 ? 'check' : undefined);
}

/** Why `node` cannot be a gate, as a clause that follows "because". */
export function findOmissionReason(node: CommandNode): string | undefined {
  const commands = listCertainLeaves(node)
    .filter((leaf) => !hasNoEffect(leaf) || leaf.command.includes('$GITHUB_'))
    .map(getToolCommand);
  const taskName = getTaskName(node) ?? '';
  if (DEPLOYMENT_TASK.test(taskName) && !/check|test|lint|verify/.test(taskName)) return t`it deploys or publishes`;
  if (
    MEASUREMENT_TASK.test(taskName) ||
    /^(?:cargo|vitest) bench|\s(?:-bench|-fuzz|--codspeed)\b/.test(getToolCommand(node))
  )
    return t`it measures and does not check`;
  if (
    commands.some((command) => WATCH_MODE_PATTERNS.some((pattern) => pattern.test(command))) ||
    /^(?:dev|start|serve)\b/.test(taskName)
  )
    return t`it does not terminate`;
  if (commands.length > 0 && commands.every((command) => COVERAGE_REPORT.test(command)))
    return t`it measures and does not check`;
  if (commands.some((command) => COVERAGE_UPLOAD.test(command) && !command.startsWith('mix ')))
    return t`it uploads coverage`;
  const publishes = listLeaves(node).some(
    (leaf) => !hasNoEffect(leaf) && OMISSION_REASONS[0]?.[1].test(getToolCommand(leaf)),
  );
  if (publishes || runsDeployment(node)) return t`it deploys or publishes`;
  return OMISSION_REASONS.find(([, pattern]) => commands.some((command) => pattern.test(command)))?.[0];
}

/** A script file often has branches for other platforms and for missing tools, so only a strict one is inspected. */
function listCertainLeaves(node: CommandNode, isInTask = false): CommandNode[] {
  if (node.children.length === 0) return [node];
  if (isInTask && !node.isStrict && /\b(?:if|case)\s/.test(node.command)) return [];
  return node.children.flatMap((child) => listCertainLeaves(child, isInTask || node.task !== null));
}

/** Whether the name of `node` or one of its tools shows that it checks the code, and no branch of it needs a service. */
export function isRecognizedCheck(node: CommandNode): boolean {
  const leaves = listLeaves(node);
  if (leaves.some((leaf) => OMISSION_REASONS.some(([, pattern]) => pattern.test(getToolCommand(leaf))))) return false;
  const hasCheckName = (step: CommandNode): boolean =>
    CHECK_TASK.test(getTaskName(step)?.replace(/\bci\b(?=.)/, '') ?? '');
  return [node, ...node.children].some(hasCheckName) || leaves.some(getToolKind);
}

const isRewriting = (leaf: CommandNode): boolean =>
  AUTOFIX_PATTERNS.some((pattern) => pattern.test(getToolCommand(leaf)));

/** Whether a step of `node` rewrites source files, so that no other gate may run beside it. */
export const rewritesFiles = (node: CommandNode): boolean => listLeaves(node).some(isRewriting);

/** Whether `node` only rewrites files. With any other step, such as `git diff`, it can fail. */
export function isRewriteOnlyCommand(node: CommandNode): boolean {
  return listLeaves(node).every((leaf) => isRewriting(leaf) || hasNoEffect(leaf)) && rewritesFiles(node);
}
