import { isDeepStrictEqual } from 'node:util';
import { t } from '../../../domain/fixed-text.js';
import type { PathFilter } from '../../plan.js';
import { type Candidate, isContainedIn } from '../candidate.js';
import { classifyCommand, getToolCommand } from '../commands/classify.js';
import { listLeaves, splitWords } from '../commands/expand.js';
import { callsTask, isImpliedBuild, listTools, repeatsTests, runsWholeSuite, sharesTool } from '../commands/tools.js';
import { findOwner, type PlanDraft } from '../draft.js';
import { getToolFamily } from '../languages.js';
import type { Project } from '../projects.js';
import type { CiCheck, JobChecks } from './checks.js';

/** One check of a job, and the gates that the plan has so far. */
interface CheckContext {
  check: CiCheck;
  job: JobChecks;
  project: Project;
  gates: Candidate[];
  /** The project's gate of the check's kind. */
  primary: Candidate | undefined;
}

/** The default build and test commands of these tools depend on each other, and CI's on its own machine. */
const SELF_CONTAINED_DEFAULTS = ['cmake', 'dotnet', 'swift'];
/** Runs the tests for several interpreters, or through a program that CI installs separately. */
const TEST_WRAPPER = /^(?:tox|nox|hatch|gotestsum|cargo (?:nextest|llvm-cov|tarpaulin)|mix coveralls)\b/;
const PYTHON_LAUNCHER = /^(uv|poetry|pdm|pipenv|hatch) run /;
const JVM_STATIC_CHECK = /spotless|checkstyle|format|fmt|lint|detekt|pmd|spotbugs|apiCheck|license/i;

/** Adds the checks of `jobs` to the plan. Returns the jobs that contributed or confirmed a gate, main test job first. */
export function addCiChecks(draft: PlanDraft, jobs: JobChecks[]): JobChecks[] {
  const usedJobs = jobs
    .toSorted((a, b) => computePriority(b) - computePriority(a))
    .filter((job) => addJobChecks(draft, job));
  const ciNodes = jobs.flatMap(({ checks }) => checks.map(({ node }) => node));
  for (const gate of draft.gates) {
    if (!['script', 'default'].includes(gate.origin) || !['build', 'lint', 'typecheck'].includes(gate.kind)) continue;
    // A script that CI never runs may be obsolete.
    if (isContainedIn(gate.node, ciNodes, false)) gate.isRequired = true;
    else if (gate.origin === 'script' && ciNodes.length > 0) gate.isRequired = false;
  }
  draft.omittedChecks.push(...jobs.flatMap((job) => job.omittedChecks));
  return usedJobs;
}

function computePriority({ job, checks }: JobChecks): number {
  return (
    (checks.some(({ kind, isReproducible }) => kind === 'test' && isReproducible) ? 4 : 0) +
    (/^(?:unit[-_]?)?tests?$|^(?:ci|build|linux|ubuntu)$/i.test(job.name) ? 2 : 0) -
    (/cover|integration|external|downstream|compat|legacy|old|multiple/i.test(`${job.name} ${job.file}`) ? 3 : 0) -
    (job.pathFilter?.included ? 5 : 0)
  );
}

function addJobChecks(draft: PlanDraft, job: JobChecks): boolean {
  let isUsed = false;
  let trailingBuilds: Candidate[] = [];
  for (const check of job.checks) {
    const project = findOwner(draft.projects, check.node);
    if (draft.isConfigured(project, check.kind)) continue;
    const gates = draft.gates.filter(({ kind }) => kind !== 'install' && kind !== 'coverage');
    const primary = gates.find((gate) => gate.project === project && gate.kind === check.kind && gate.isPrimary);
    const context = { check, job, project, gates, primary };
    const confirmedCount = gates.filter(({ ciJob }) => ciJob).length;
    const isConfirmed = confirmExistingGate(context);
    if (!isConfirmed && isImplied(context)) continue;
    const reason = isConfirmed ? undefined : findDuplicateReason(context);
    if (reason) {
      draft.omittedChecks.push({ command: check.node.command, source: job.source, reason, isNotable: false });
      continue;
    }
    const addedGates = isConfirmed ? [] : [addGate(draft, context)];
    if (check.kind === 'build') trailingBuilds.push(...addedGates);
    else if (draft.gates.filter(({ ciJob }) => ciJob).length > confirmedCount) trailingBuilds = [];
    isUsed = true;
  }
  // No gate needs the output of these builds. If the job ends with one, that build is what it checks.
  const unneededBuilds = trailingBuilds.filter(({ isPrimary }) => !isPrimary);
  const lastBuild = unneededBuilds.at(-1);
  if (job.checks.at(-1)?.kind !== 'build') draft.gates = draft.gates.filter((gate) => !unneededBuilds.includes(gate));
  else if (lastBuild) lastBuild.kind = 'check';
  return isUsed;
}

/** Whether the plan already runs the check. The gate that does gets its variables. */
function confirmExistingGate({ check, job, gates }: CheckContext): boolean {
  const { node, env } = check;
  // An inline script with branches, such as one that runs the tests with or without coverage.
  const isWrapper =
    !node.isStrict &&
    !node.task &&
    node.children.every((child) => (classifyCommand(child) ?? check.kind) === check.kind);
  const equalGate = gates.find(
    (gate) =>
      isContainedIn(gate.node, [node], !isWrapper) &&
      (isWrapper ? gate.kind === check.kind : isContainedIn(node, [gate.node])),
  );
  if (equalGate && equalGate.origin !== 'configured' && !equalGate.ciJob) {
    Object.assign(equalGate, { env, ciJob: job.source });
    if (equalGate.kind === 'e2e') Object.assign(equalGate, { origin: 'ci', isRequired: false });
  }
  if (equalGate?.origin === 'ci') equalGate.pathFilter = mergePathFilters(equalGate.pathFilter, job.job.pathFilter);
  // A gate with a path filter does not run for every change that needs the check.
  const containers = gates.filter(
    ({ kind, pathFilter }) => kind !== 'e2e' && (!pathFilter || isDeepStrictEqual(pathFilter, job.job.pathFilter)),
  );
  return (
    !!equalGate ||
    isContainedIn(
      node,
      containers.map((gate) => gate.node),
    )
  );
}

/** A filter that accepts every change that `a` or `b` accepts. */
function mergePathFilters(a: PathFilter | undefined, b: PathFilter | undefined): PathFilter | undefined {
  if (isDeepStrictEqual(a, b)) return a;
  const included = a?.included && b?.included && [...a.included, ...b.included];
  return included && { included: included.filter((pattern) => !pattern.startsWith('!')) };
}

/** Whether the project's default commands do what the check does. */
function isImplied({ check, project, gates }: CheckContext): boolean {
  const testGate = gates.find((gate) => gate.project === project && gate.kind === 'test');
  if (!testGate) return false;
  const isBuildOrTest = check.kind === 'build' || check.kind === 'test' || /^make\b/.test(check.node.command);
  const hasOwnBuild =
    testGate.origin === 'default' && SELF_CONTAINED_DEFAULTS.includes(project.ecosystem?.packageManager ?? '');
  return (isBuildOrTest && hasOwnBuild) || isImpliedBuild(check.node);
}

function replacesPrimary({ check: { node, kind, isReproducible }, job, project, primary }: CheckContext): boolean {
  const launcher = PYTHON_LAUNCHER.exec(node.command)?.[1];
  if (launcher && launcher !== project.ecosystem?.packageManager) return false;
  if (!primary || primary.ciJob || job.job.pathFilter?.included) return false;
  if (kind !== 'test')
    return primary.origin === 'default' && sharesTool(primary.node, node) && primary.node.directory === node.directory;
  // A bare `vitest` also runs the projects that need a browser.
  if (primary.origin === 'script')
    return (
      callsTask(node) &&
      listLeaves(node).some(({ command }) => /\bvitest\b.* --project\b/.test(command)) &&
      repeatsTests(node, primary.node)
    );
  return (
    primary.origin === 'default' &&
    runsWholeSuite(node, primary.node) &&
    (sharesTool(primary.node, node) || (callsTask(node) && isReproducible))
  );
}

function findDuplicateReason(context: CheckContext): string | undefined {
  const { check, job, project, gates, primary } = context;
  const { node, kind } = check;
  const tools = listTools(node);
  const hasOwnInstall = job.installs.some(
    ({ directory }) => directory === node.directory && directory !== project.directory,
  );
  if (hasOwnInstall && !project.members.some(({ directory }) => directory === node.directory))
    return t`it needs an install of its own`;
  if (primary && kind === 'test' && tools.length > 0 && tools.every((tool) => TEST_WRAPPER.test(tool)))
    return t`another gate runs the same tests`;
  if (replacesPrimary(context)) return undefined;
  if (
    primary &&
    kind === 'test' &&
    (repeatsTests(node, primary.node) || /\bcov(?:er(?:age)?)?\b/.test(node.task ?? ''))
  )
    return t`another gate runs the same tests`;
  const isDirect = !callsTask(node);
  const isJvmBuild =
    isDirect &&
    /^(?:mvn|gradle)$/.test(tools[0] ?? '') &&
    !JVM_STATIC_CHECK.test(getToolCommand(node).replace(/\s-\S+/g, ''));
  const hasOtherJobVariant = gates.some(
    (gate) =>
      gate.project === project &&
      gate.ciJob !== job.source &&
      (gate.kind === kind || isJvmBuild) &&
      gate.node.directory === node.directory &&
      (kind !== 'check' || isJvmBuild) &&
      sharesTool(gate.node, node),
  );
  const isUnpreparedTest =
    kind === 'test' &&
    !!primary &&
    !check.isReproducible &&
    (isDirect || node.task === primary.node.task || sharesTool(node, primary.node));
  return (isDirect && hasOtherJobVariant) || isUnpreparedTest ? t`it is another configuration of a gate` : undefined;
}

/** Whether the project's install provides the programs that CI's job has. */
function hasSamePrograms({ check, job, project }: CheckContext): boolean {
  const family = getToolFamily(splitWords(check.node.command)[0] ?? '');
  const usesPip = job.installs.some(({ command }) => /\bpip3? install\b(?!.*\b(?:uv|poetry|pip)\b)/.test(command));
  const createsEnvironments = listTools(check.node).some((tool) => tool === 'tox' || tool === 'nox');
  return (
    (!family || !project.family || family === project.family) &&
    !createsEnvironments &&
    (!usesPip || project.ecosystem?.packageManager === 'pip')
  );
}

function addGate(draft: PlanDraft, context: CheckContext): Candidate {
  const { check, job, project, primary } = context;
  const { env, node } = check;
  const replacedGate = replacesPrimary(context) ? primary : undefined;
  // The results of a script without a known test runner cannot be read, so only its exit code counts.
  const isOpaqueTest =
    check.kind === 'test' &&
    !!primary &&
    !replacedGate &&
    node.task !== null &&
    !listLeaves(node).some((leaf) => !leaf.task && classifyCommand(leaf) === 'test');
  const kind = isOpaqueTest ? 'check' : check.kind;
  const isPrimary =
    !!replacedGate || (!primary && kind !== 'check' && (kind !== 'build' || / build$/.test(node.command)));
  const isMainTest = kind === 'test' && isPrimary;
  const gate: Candidate = {
    kind,
    // One failure on the base commit would otherwise hide all later test targets.
    node: { ...node, command: node.command.replace(/^cargo test(?!.*--no-fail-fast)/, '$& --no-fail-fast') },
    env,
    project,
    source: job.source,
    ciJob: job.source,
    origin: 'ci',
    // An e2e suite usually needs a browser that only CI has.
    isRequired:
      isMainTest ||
      (kind !== 'e2e' &&
        (kind !== 'build' || isPrimary || (node.children.length > 0 && !node.task?.includes('.'))) &&
        check.isReproducible &&
        hasSamePrograms(context)),
    isPrimary,
    pathFilter: isMainTest || replacedGate ? undefined : job.job.pathFilter,
  };
  if (replacedGate) draft.gates[draft.gates.indexOf(replacedGate)] = gate;
  else draft.gates.push(gate);
  return gate;
}
