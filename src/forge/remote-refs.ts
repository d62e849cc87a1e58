import { SetupError } from '../domain/errors.js';
import { t } from '../domain/fixed-text.js';
import type { GitClient } from '../git/client.js';
import { throwTransferError } from './transfer-errors.js';

/** The object id of each ref on `remote`, by full name. */
export async function listRemoteRefs(git: GitClient, remote: string): Promise<Map<string, string>> {
  const output = await git.run(['ls-remote', remote]).catch(throwTransferError);
  return new Map([...output.matchAll(/^(\w+)\t(.+)$/gm)].map(([, oid = '', ref = '']) => [ref, oid]));
}

/** Git stores refs as paths, so `a` and `a/b` cannot both exist. Null if `remoteRefs` permits all of `newRefs`. */
export function explainRefConflict(remoteRefs: Map<string, string>, newRefs: string[]): SetupError | null {
  const conflicts = [...remoteRefs.keys()].flatMap((existingRef) => {
    const newRef = newRefs.find((ref) => ref.startsWith(`${existingRef}/`) || existingRef.startsWith(`${ref}/`));
    return newRef ? [{ existingRef, newRef }] : [];
  });
  const [firstConflict] = conflicts;
  if (!firstConflict) return null;
  const names = conflicts.map(({ existingRef }) => describeRef(existingRef));
  return new SetupError(
    t`Git cannot create ${describeRef(firstConflict.newRef)} while ${names[0]} exists: a ref name cannot be a directory of another.`,
    t`Rename or delete ${names.slice(0, 5).join(', ')}${names.length > 5 ? t` and ${names.length - 5} more` : ''}.`,
  );
}

function describeRef(ref: string): string {
  return ref.startsWith('refs/heads/') ? t`the branch \`${ref.slice('refs/heads/'.length)}\`` : t`the ref \`${ref}\``;
}
