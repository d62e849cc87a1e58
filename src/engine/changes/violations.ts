import { joinText, markVerbatim, t } from '../../domain/fixed-text.js';
import type { PolicyViolation } from '../../domain/gate-report.js';
import { truncateList } from '../../render/format.js';
import type { GitPort } from '../ports.js';
import { createBlockedResult } from '../results.js';
import type { StopResult } from '../types.js';

const MAX_VIOLATIONS_SHOWN = 20;

export function includesViolation(violations: PolicyViolation[], violation: PolicyViolation): boolean {
  return violations.some(({ kind, path }) => kind === violation.kind && path === violation.path);
}

/** Reverts files of `tree` to `parent` until no violation matches `shouldRevert`. */
export async function revertViolations(
  git: GitPort,
  parent: string,
  tree: string,
  shouldRevert: (violation: PolicyViolation) => boolean,
): Promise<{ tree: string; reverted: PolicyViolation[]; remaining: PolicyViolation[] }> {
  const reverted: PolicyViolation[] = [];
  for (let currentTree = tree; ; ) {
    const violations = await git.findViolations(parent, currentTree);
    const matches = violations.filter(shouldRevert);
    if (matches.length === 0) return { tree: currentTree, reverted, remaining: violations };
    reverted.push(...matches);
    // A violation's `path` is masked if the file name is itself a secret.
    const secretPaths = await git.listSecretPaths(parent, currentTree);
    const nextTree = await git.revertPaths(currentTree, parent, [...getViolationPaths(matches), ...secretPaths]);
    if (nextTree === currentTree) return { tree: await git.getTreeId(parent), reverted, remaining: [] };
    currentTree = nextTree;
  }
}

export function getViolationPaths(violations: PolicyViolation[]): string[] {
  return [...new Set(violations.map(({ path }) => path))].filter(Boolean);
}

export function formatViolations(violations: readonly PolicyViolation[]): string {
  const descriptions = violations.map(({ kind, path, reason }) => t`${markVerbatim(path)} (${kind}): ${reason}`);
  return joinText(
    truncateList(descriptions, MAX_VIOLATIONS_SHOWN).map((item) => t`- ${item}`),
    '\n',
  );
}

export function buildRevertPrompt(violations: PolicyViolation[], original = 'HEAD'): string {
  return `Your change crosses a red line:\n${formatViolations(violations)}
Undo that part (\`git show ${original}:PATH\` has the original) and meet the request another way. If the request truly needs it, \
leave it and a person will be asked; a secret is never kept. Then call finish, describing the whole change.`;
}

export function createApprovalResult(patchHash: string, violations: readonly PolicyViolation[]): StopResult {
  return createBlockedResult(
    'red_line',
    t`The change crosses a red line, so it is held in held.patch (SHA-256 ${patchHash}):\n${formatViolations(violations)}`,
    t`Approve to commit exactly that patch, or answer with what to do instead.`,
  );
}

export function createSecretBlock(secrets: PolicyViolation[]): StopResult {
  return createBlockedResult(
    'red_line',
    t`The change held a secret, so these files were undone. The rest of the work is kept.\n${formatViolations(secrets)}`,
    t`Answer with where the value should come from, or make that part of the change yourself.`,
  );
}
