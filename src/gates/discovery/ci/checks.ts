import { posix } from 'node:path';
import type { Config } from '../../../domain/config.js';
import { t } from '../../../domain/fixed-text.js';
import { maskShellLiterals, splitShellCommands } from '../../../process/shell-syntax.js';
import type { GateKind, OmittedCheck } from '../../plan.js';
import {
  classifyCommand,
  findOmissionReason,
  hasNoEffect,
  isInstallCommand,
  isRecognizedCheck,
  isRewriteOnlyCommand,
  rewritesFiles,
} from '../commands/classify.js';
import { runsDeployment } from '../commands/deployment.js';
import { CONTROL_FLOW, type CommandNode, expandCommand, listLeaves, splitWords } from '../commands/expand.js';
import { isInDirectory, type RepositoryFiles } from '../repository.js';
import { type CiJob, type CiStep, UNRESOLVED } from './job.js';

export interface CiCheck {
  node: CommandNode;
  kind: GateKind;
  env: Record<string, string>;
  /** False if the job prepares something before it that the harness does not, so that it may fail here only. */
  isReproducible: boolean;
}

export interface JobChecks {
  job: CiJob;
  source: string;
  checks: CiCheck[];
  installs: CommandNode[];
  omittedChecks: OmittedCheck[];
}

type Statement = Pick<CiStep, 'directory' | 'env'> & { command: string; step: CiStep };

/** Variables that belong to the sandbox, the CI runner, a cache or a tool's log format. */
const RESERVED_VARIABLE =
  /^(?:PATH|HOME|TMPDIR|CI|SHELL|BASH_ENV|ENV|CC|CXX|LD_\w+|GIT(?:HUB)?_\w+|GO(?:FLAGS|PATH|TOOLCHAIN|ROOT|BIN|OS|ARCH)|(?:MAVEN|GRADLE)_OPTS|RUSTC_WRAPPER|RUSTUP_\w+|UV_\w*PYTHON\w*|POETRY_\w+|BUNDLE_\w+|(?:TURBO|NX)_\w+|(?!(?:NO|FORCE)_COLOR$)\w*(?:PROXY|CACHE|COLOR|REGISTRY|INDEX_URL|_HOME)\w*)$/i;
/** Tokens for remote caches, reports and rate limits. A check passes without them. */
const OPTIONAL_SECRET =
  /^(?:(?:GITHUB|GH)_(?:API_)?TOKEN|(?:TURBO|NX|CODECOV|COVERALLS|DEVELOCITY|GRADLE|DD|CC_TEST|SCCACHE)_\w+)$/;
const SECRET = /\$\{\{(?:(?!\}\}).)*\bsecrets\b/s;
const SECRET_NAME = /TOKEN|SECRET|PASSWORD|_KEY\b|CREDENTIAL/;
const DEPLOYMENT_JOB =
  /^(?!.*(?:test|lint|check|\bci\b)).*(?:deploy|publish|release|preview|autofix|codeql|bench|fuzz|docker|sonar)/i;
const UNSTABLE_TOOLCHAIN = /nightly|beta/;
const DIFF_CHECK = /^git (?:--no-pager )?diff(?:-index)?\b.*--(?:exit-code|quiet)|\bgit status (?:--porcelain|-s)/;
const DIFF_COMMAND = 'git diff --exit-code';
const SCRIPT_FILE = /^(?:(?:ba)?sh )?\S+\.sh(?: |$)/;
const SHELL_VARIABLE = /\$(?:\{(?=\w+\}))?([A-Za-z_]\w*)/g;
const KNOWN_VARIABLE = /^(?:PWD|PATH|HOME|TMPDIR|CI)$/;

/** Converts a job's steps to checks, and lists those that cannot run in the sandbox. */
export function extractChecks(repository: RepositoryFiles, job: CiJob, sandbox: Config['sandbox']): JobChecks {
  const source = `${job.file} job "${job.name}"`;
  const result: JobChecks = { job, source, checks: [], installs: [], omittedChecks: [] };
  const jobReason = findJobReason(job);
  if (job.remoteWorkflow) {
    const reason = jobReason ?? t`it needs the pull request or the CI runner`;
    const isNotable = !jobReason && /test|lint|\bci\b/i.test(`${job.name} ${posix.basename(job.remoteWorkflow)}`);
    result.omittedChecks.push({ command: job.remoteWorkflow, source, reason, isNotable });
  }
  let hasServices = job.hasServices;
  let isReproducible = true;
  for (const statement of joinDiffChecks(job.steps.flatMap(splitStep))) {
    const { command, directory, step } = statement;
    const node = expandCommand(repository, directory, command);
    const isPlainInstall = listLeaves(node).every((leaf) => isInstallCommand(leaf) || hasNoEffect(leaf));
    if (isPlainInstall || step.allowsFailure) {
      result.installs.push(...listLeaves(node).filter((leaf) => isInstallCommand(leaf) && !leaf.command.includes('$')));
      isReproducible &&=
        !/\$\{?GITHUB_(?:ENV|PATH)|\s(?:-g|--global)\s|^(?:go|cargo|gem|pipx) install|^composer require|^(?:npm|pnpm|yarn|bun) (?:add|i|install)(?: -\S+)* [\w@]/.test(
          command,
        );
      continue;
    }
    const kind = classifyStatement(node);
    const needsService =
      hasServices &&
      sandbox.ports.length === 0 &&
      !['lint', 'typecheck', 'build'].includes(kind ?? '') &&
      !isStaticCheck(node);
    const reason =
      jobReason ??
      (runsDeployment(expandCommand(repository, directory, substituteVariables(statement)))
        ? t`it deploys or publishes`
        : undefined) ??
      findOmissionReason(node) ??
      (hasDirectory(repository, directory) || result.checks.some((check) => check.kind === 'build')
        ? undefined
        : t`its directory is not in the repository`) ??
      findInputReason(statement, kind, sandbox.env, isRecognizedCheck(node)) ??
      (needsService ? t`it needs a service that is not in \`sandbox.ports\`` : undefined) ??
      (isRewriteOnlyCommand(node) ? t`it rewrites files` : undefined);
    hasServices ||= /\b(?:docker|podman)(?:[ -]compose\b.* up| run\b.* -d)\b|\b(?:systemctl|service)\b.* start/.test(
      command,
    );
    const isDeployment = reason === t`it deploys or publishes`;
    const isNotable =
      !jobReason &&
      !isDeployment &&
      kind !== 'build' &&
      !/^it (?:measures|uploads|rewrites|does not)/.test(reason ?? '');
    if (reason && (kind || isDeployment || /\b(?:pre-commit|prek) run\b/.test(command)))
      result.omittedChecks.push({ command, source, reason, isNotable });
    if (kind && !reason) {
      result.checks.push({
        node,
        kind,
        env: getPlainVariables(statement.env),
        isReproducible: isReproducible && !step.followsUnknownAction && isRecognizedCheck(node),
      });
    } else if (!kind || kind === 'build' || kind === 'check') isReproducible = false;
  }
  return result;
}

/** A command that writes source files is a `check`, since gates of that kind run alone and their output is undone. */
function classifyStatement(node: CommandNode): GateKind | undefined {
  const kind = classifyCommand(node);
  const comparesOutput = DIFF_CHECK.test(node.children.at(-1)?.command ?? '');
  if (kind === 'test' || kind === 'e2e') return kind;
  return (comparesOutput && (kind || rewritesFiles(node))) || (kind && kind !== 'build' && rewritesFiles(node))
    ? 'check'
    : kind;
}

const hasDirectory = ({ paths }: RepositoryFiles, directory: string): boolean =>
  paths.some((path) => isInDirectory(path, directory));

const isStaticCheck = (node: CommandNode): boolean => /\b(?:format|fmt|prettier|black|isort)\b/.test(node.command);

function findJobReason({ name, parentNames = [], file, hasEnvironment, programs }: CiJob): string | undefined {
  if (hasEnvironment) return t`its job deploys`;
  const hasDeploymentParent =
    DEPLOYMENT_JOB.test(posix.basename(file)) ||
    parentNames.some((parent) => DEPLOYMENT_JOB.test(parent.replace(/docker/i, '')));
  if (DEPLOYMENT_JOB.test(name) || (hasDeploymentParent && !/test|lint|check/i.test(name)))
    return t`its job is not a check of the code`;
  return programs.some((program) => program.name === 'cargo' && UNSTABLE_TOOLCHAIN.test(program.version ?? '')) ||
    /msrv|miri|minim|min.?version|nightly|cross|wasm/i.test(name)
    ? t`it needs another toolchain or target`
    : undefined;
}

function findInputReason(
  { command, directory, env, step }: Statement,
  kind: GateKind | undefined,
  providedNames: string[],
  isCheck: boolean,
): string | undefined {
  const secretNames = Object.keys(env).filter(
    (name) =>
      (SECRET.test(env[name] ?? '') || (SECRET_NAME.test(name) && env[name]?.startsWith('$'))) &&
      !(isCheck && OPTIONAL_SECRET.test(name)) &&
      !providedNames.includes(name),
  );
  // A job's secret is visible to all of its steps, but a linter or a build does not read it.
  const mayReadSecret = (name: string): boolean =>
    step.ownVariables.includes(name) || !['lint', 'typecheck', 'build'].includes(kind ?? '');
  const plainVariables = getPlainVariables(env);
  const unknownNames = [...command.replace(/'[^']*'/g, '').matchAll(SHELL_VARIABLE)]
    .map(([, name = '']) => name)
    .filter(
      (name) =>
        !(name in plainVariables) &&
        !KNOWN_VARIABLE.test(name) &&
        !providedNames.includes(name) &&
        !new RegExp(`\\b${name}=|\\b(?:for|read(?: -r)?) ${name}\\b`).test(command),
    );
  if (SECRET.test(command) || secretNames.some(mayReadSecret) || unknownNames.some((name) => SECRET_NAME.test(name)))
    return t`it needs a secret`;
  if (unknownNames.length > 0 || command.includes(UNRESOLVED) || /^\.\.|^[/~]|\$/.test(directory))
    return t`it needs the pull request or the CI runner`;
  return /--(?:shard|partition)\b/.test(command) ? t`it runs only one shard` : undefined;
}

/** The command with the values of its literal variables, which can name a task. */
function substituteVariables({ command, env }: Pick<Statement, 'command' | 'env'>): string {
  const values = new Map(Object.entries(env).filter(([, value]) => /^[\w:.-]+$/.test(value)));
  return command.replace(/\$(?:\{(\w+)\}|(\w+))/g, (text, braced, bare) => values.get(braced ?? bare) ?? text);
}

function getPlainVariables(env: Record<string, string>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => /^\w+$/.test(name) && !RESERVED_VARIABLE.test(name) && !/\$|^[/~]/.test(value),
    ),
  );
}

/** Splits a script into its commands, following `cd` and `export`. A script with control flow stays whole. */
function splitStep(step: CiStep): Statement[] {
  let { directory, env } = step;
  const script = step.script.replace(/^\s*#.*\n?/gm, '').trim();
  const masked = maskShellLiterals(script);
  if (CONTROL_FLOW.test(masked) || /^\s*(?:export )?\w+=\S*(?:\$\(|`)/m.test(script.replaceAll('"', '')))
    return [{ command: `set -e\n${script}`, directory, env, step }];
  const parts = splitShellCommands(script, ['\n']).flatMap((line) =>
    /\|\||\(/.test(maskShellLiterals(line)) ? line : splitShellCommands(line, ['&&', ';']),
  );
  return parts.flatMap((part) => {
    const words = splitWords(part);
    const assignment = /^(?:export )?(\w+)=(.*)$/s.exec(
      words.length === (words[0] === 'export' ? 2 : 1) ? words.join(' ') : '',
    );
    const root = posix.relative(directory, '.') || '.';
    // Outside a virtual environment, only a set-up action provides `python`.
    const command = part
      .replace(/^python /, 'python3 ')
      .replace(/^(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just) \$\S+/, (call) =>
        substituteVariables({ command: call, env }),
      )
      .replace(/\$\{?GITHUB_WORKSPACE\}?/g, root)
      .replace(/\s+/g, (space) => (part.includes('"') || part.includes("'") ? space : ' '));
    if (assignment?.[1]) env = { ...env, [assignment[1]]: assignment[2] ?? '' };
    else if (words[0] === 'cd' || words[0] === 'pushd')
      directory = posix.join(directory, splitWords(command)[1] ?? '', '.');
    else if (words[0] === 'popd') directory = step.directory;
    else if (!/\|\| *(?:true|:)$|[^&]&$/.test(part)) return { command, directory, env, step };
    return [];
  });
}

/**
 * `git diff --exit-code` checks the commands before it, such as a generator or a script that rewrites expected output.
 * What a gate writes is undone, so it is appended to the previous command and to the other scripts of that step.
 */
function joinDiffChecks(statements: Statement[]): Statement[] {
  const joined: Statement[] = [];
  for (const statement of statements) {
    const previous = joined.at(-1);
    const isDiffCheck = DIFF_CHECK.test(statement.command) && onlyInspectsWorktree(statement.command);
    const isJoinable = ({ command }: Statement): boolean =>
      !command.includes('\n') &&
      !command.endsWith(DIFF_COMMAND) &&
      (SCRIPT_FILE.test(command) || !/\btest\b/.test(command));
    if (!previous || !isDiffCheck || previous.directory !== statement.directory || !isJoinable(previous)) {
      joined.push(statement);
      continue;
    }
    const scripts = joined.filter(({ step, command }) => step === previous.step && SCRIPT_FILE.test(command));
    for (const target of new Set([...scripts.filter(isJoinable), previous])) target.command += ` && ${DIFF_COMMAND}`;
  }
  return joined;
}

/** Whether `script` only inspects the worktree and reports on it. */
function onlyInspectsWorktree(script: string): boolean {
  return splitShellCommands(script).every((part) =>
    /^[({]?\s*(?:set|git|if|then|else|fi|echo|exit|test|\[|[)}])/.test(part),
  );
}
