import type { EditedTest } from '../domain/edited-test.js';
import { joinText, mapText, markVerbatim, t } from '../domain/fixed-text.js';
import type { PolicyViolation } from '../domain/gate-report.js';
import type { TaskRequest } from '../domain/request.js';
import { listFiles } from '../git/blobs.js';
import type { GitClient } from '../git/client.js';
import { isAgentSettings, isCiConfig, isCollectedByRunner } from '../source/file-types.js';
import { takeFirstChars } from '../text/truncate.js';
import { isGateConfig } from './config/gate-settings.js';
import { findWeakenedConfig } from './config/weakened-config.js';
import { findWeakenedScripts } from './config/weakened-scripts.js';
import { type FileChange, readFileChanges } from './file-changes.js';
import { findDeletions, findFixtureChanges, findSchemaChanges } from './file-rules.js';
import { createWeakenedGateFinding, type PolicyFinding } from './finding.js';
import { findForbiddenChanges, findListedChanges } from './forbidden-paths.js';
import { createPermissionChecker } from './permissions.js';
import { findLeaks, findSecretStoreChanges, redactFindingText, type SecretPredicate } from './secrets.js';
import { findNewSuppressions } from './suppressions.js';
import { compareTests, type TestChanges } from './tests/test-edits.js';

const MAX_PARSED_CHARACTERS = 2_000_000;
const MAX_REASONS_PER_FILE = 3;
const MAX_REASON_CHARACTERS = 300;

type PolicyInput = {
  git: GitClient;
  base: string;
  /** A tree or a commit. */
  tree: string;
  request?: TaskRequest;
  /** Maintainers' comments and answers. They can allow a change, as `request` can. */
  instructions?: readonly string[];
  /** Omits the edits that `listTestChanges` returns, for a caller that judges them by execution. */
  deferTestEdits?: boolean;
  containsKnownSecret?: SecretPredicate;
};
type PolicyResult = { violations: PolicyViolation[]; mentions: string[] };

/** Finds the violations that need approval and the mentions for the reviewer. Executes no code from `tree`. */
export async function evaluatePolicy(input: PolicyInput): Promise<PolicyResult> {
  const { git, base, tree } = input;
  const changes = await readFileChanges(git, base, tree);
  const changesGateConfig = changes.some(({ path, oldPath }) => isGateConfig(path) || isGateConfig(oldPath));
  const baseFiles = changesGateConfig ? await listFiles(git, base) : [];
  const leaks = await findLeaks(git, changes, input.containsKnownSecret);
  return applyPolicyRules({ ...input, changes, baseFiles, leaks });
}

/** Lists the tests of `base` that `tree` removes, skips, loosens or otherwise changes, and the tests that it adds. */
export async function listTestChanges({ git, base, tree }: PolicyInput): Promise<TestChanges> {
  return compareTests((await readFileChanges(git, base, tree)).filter(isParsableEdit));
}

/** Whether `request` or one of the maintainers' `instructions` allows `edit`. */
export function isTestEditAllowed(edit: EditedTest, request: TaskRequest, instructions: readonly string[]): boolean {
  return createPermissionChecker(request, instructions)(toFinding(edit));
}

function toFinding({ path, reason, name, kind, isStaticViolation }: EditedTest): PolicyFinding {
  return { ...createWeakenedGateFinding(path, reason, name), testEdit: kind, mention: !isStaticViolation };
}

/** The part of `evaluatePolicy` that needs no git. `baseFiles` lists the paths of the base commit. */
export async function applyPolicyRules(
  input: Partial<PolicyInput> & { changes: FileChange[]; baseFiles: string[]; leaks: PolicyFinding[] },
): Promise<PolicyResult> {
  const { changes, baseFiles, leaks, request, containsKnownSecret } = input;
  const edits = changes.filter((change) => !changesOnlyLineEndings(change));
  const parsableEdits = changes.filter(isParsableEdit);
  const tests = await compareTests(parsableEdits);
  const testEdits = tests.edited.filter(({ kind, isStaticViolation }) => isStaticViolation || kind !== 'changed');
  const findings = [
    ...leaks,
    ...changes.flatMap(findSecretStoreChanges),
    ...(request ? [...findForbiddenChanges(changes, request), ...findListedChanges(changes, request)] : []),
    ...changes.flatMap(findCiChanges),
    ...(await Promise.all(edits.map(findSchemaChanges))).flat(),
    ...findDeletions(edits),
    ...(await findFixtureChanges(edits)),
    ...(input.deferTestEdits ? [] : testEdits.map(toFinding)),
    ...tests.findings,
    ...parsableEdits.flatMap(findWeakenedScripts),
    ...findWeakenedConfig(parsableEdits, baseFiles),
    ...(await findNewSuppressions(parsableEdits)),
    ...edits.flatMap(findOversizedFiles),
  ];
  const isAllowed = request ? createPermissionChecker(request, input.instructions ?? []) : () => false;
  const resolvedFindings = findings.map((finding) =>
    !finding.mention && isAllowed(finding)
      ? { ...finding, mention: true, reason: t`${finding.reason} The request or a maintainer allows it.` }
      : finding,
  );
  const violations = resolvedFindings.filter(({ mention }) => !mention);
  const mentions = resolvedFindings.filter(({ mention }) => mention);
  return {
    violations: groupFindings(violations, containsKnownSecret),
    mentions: groupFindings(mentions, containsKnownSecret).map(
      ({ path, reason }) => t`${markVerbatim(path)}: ${reason}`,
    ),
  };
}

/** Finds only the secrets that the change introduces, skipping the cost of the other rules. */
export async function findSecretViolations(input: PolicyInput): Promise<PolicyViolation[]> {
  const { git, base, tree, containsKnownSecret } = input;
  const leaks = await findLeaks(git, await readFileChanges(git, base, tree), containsKnownSecret);
  return groupFindings(leaks, containsKnownSecret);
}

function isParsableEdit(change: FileChange): boolean {
  return (
    !changesOnlyLineEndings(change) && Math.max(change.before.length, change.after.length) <= MAX_PARSED_CHARACTERS
  );
}

function changesOnlyLineEndings({ path, oldPath, before, after, isNew, isDeleted, isBinary }: FileChange): boolean {
  return path === oldPath && !isNew && !isDeleted && !isBinary && before === after;
}

/** Reports a test or gate configuration that grew past `MAX_PARSED_CHARACTERS` and is therefore not parsed. */
function findOversizedFiles({ path, before, after, isNew }: FileChange): PolicyFinding[] {
  const exceedsLimit = !isNew && before.length <= MAX_PARSED_CHARACTERS && after.length > MAX_PARSED_CHARACTERS;
  return exceedsLimit && (isCollectedByRunner(path) || isGateConfig(path))
    ? [createWeakenedGateFinding(path, t`This file grew too large to check.`)]
    : [];
}

function findCiChanges({ path, oldPath }: FileChange): PolicyFinding[] {
  return [...new Set([oldPath, path])].filter(isCiConfig).map((file) => ({
    kind: 'ci_config',
    path: file,
    reason: isAgentSettings(file) ? t`The agent's own settings changed.` : t`CI configuration changed.`,
  }));
}

/** Merges `findings` into one violation per kind and path, with at most `MAX_REASONS_PER_FILE` reasons. */
function groupFindings(findings: PolicyFinding[], containsKnownSecret?: SecretPredicate): PolicyViolation[] {
  const groups = new Map<string, PolicyFinding & { reasons: Set<string> }>();
  for (const finding of findings) {
    const key = finding.kind + finding.path;
    groups.set(key, { ...finding, reasons: (groups.get(key)?.reasons ?? new Set<string>()).add(finding.reason) });
  }
  const sanitizeText = (text: string): string =>
    takeFirstChars(redactFindingText(text, containsKnownSecret).replace(/\s+/g, ' '), MAX_REASON_CHARACTERS);
  return [...groups.values()].map(({ kind, path, reasons }) => {
    const texts = [...reasons].slice(0, MAX_REASONS_PER_FILE).map((reason) => mapText(reason, sanitizeText));
    if (reasons.size > texts.length) texts.push(t`And ${reasons.size - texts.length} more.`);
    return { kind, path: redactFindingText(path, containsKnownSecret), reason: joinText(texts, ' ') };
  });
}
