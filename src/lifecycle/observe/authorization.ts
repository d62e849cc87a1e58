import type { Config } from '../../domain/config.js';
import { t } from '../../domain/fixed-text.js';
import { type Actor, hasLabel, type Issue, READY_LABEL } from '../../domain/forge-entities.js';
import type { Forge } from '../../forge/forge.js';

export async function isAuthorizedUser(forge: Forge, actor: Actor | null): Promise<boolean> {
  return actor !== null && !actor.bot && forge.canWrite(actor.login);
}

export function requiresReadyLabel({ project }: Config): boolean {
  return project.url === undefined || project.require_label;
}

/**
 * The reason why the current text of `issue` is not approved by a user with write access, or null if it is.
 * `isSubIssue` means that an epic's label queues it, so its author's access counts if it has no label.
 */
export async function getUnapprovedReason(
  forge: Forge,
  config: Config,
  issue: Issue,
  isSubIssue = false,
): Promise<string | null> {
  const label = hasLabel(issue, READY_LABEL) ? issue.labeled : null;
  if (!label && !isSubIssue && requiresReadyLabel(config)) return t`it does not have the ${READY_LABEL} label`;

  const approver = label ? label.by : issue.author;
  if (!approver || !(await forge.canWrite(approver.login))) {
    return label
      ? t`${READY_LABEL} was applied by someone without write access`
      : t`its author has no write access, so it needs the ${READY_LABEL} label`;
  }

  const laterEdits = issue.edits.filter((edit) => !label || Date.parse(edit.at) >= Date.parse(label.at));
  const trusted = await Promise.all(laterEdits.map((edit) => isAuthorizedUser(forge, edit.by)));
  const untrustedEdits = laterEdits.filter((_, index) => !trusted[index]);
  if (untrustedEdits.length === 0) return null;
  return untrustedEdits.every(({ presumed }) => presumed)
    ? t`it was updated after it was labelled, and its author, who has no write access, may have edited it; apply ${READY_LABEL} again`
    : t`someone without write access edited it; apply ${READY_LABEL} again`;
}
