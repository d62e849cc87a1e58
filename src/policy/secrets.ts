import { t } from '../domain/fixed-text.js';
import type { GitClient } from '../git/client.js';
import { readLfsObject } from '../git/lfs.js';
import {
  isExample,
  isFixture,
  isGenerated,
  isNonProductFile,
  isSecretStore,
  isTestCode,
} from '../source/file-types.js';
import { CREDENTIAL_KIND, decodeForSearch, findSecrets } from '../text/secrets.js';
import { findAddedLines } from './compare.js';
import type { FileChange } from './file-changes.js';
import type { PolicyFinding } from './finding.js';

export type SecretPredicate = (text: string) => boolean;

const REDACTION_PLACEHOLDER = '[secret]';
const KEY_HEADER = /^-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----$/;

/** Secrets that `changes` introduce: in a file's name, in its content or in the Git LFS object that it points to. */
export async function findLeaks(
  git: GitClient,
  changes: FileChange[],
  containsKnownSecret: SecretPredicate = () => false,
): Promise<PolicyFinding[]> {
  const findings: PolicyFinding[] = [];
  for (const change of changes) {
    const reason =
      checkName(change, containsKnownSecret) ??
      checkContent(change, containsKnownSecret) ??
      (await checkLfsObject(git, change, containsKnownSecret));
    if (reason) findings.push({ kind: 'secret', path: change.path, reason });
  }
  return findings;
}

/** Reports any change to a secrets file, regardless of its content. */
export function findSecretStoreChanges({ path, oldPath, before, after }: FileChange): PolicyFinding[] {
  const isKeyFile =
    !isNonProductFile(path) && !isExample(path) && findAddedLines(before, after).some((line) => KEY_HEADER.test(line));
  return isSecretStore(path) || isSecretStore(oldPath) || isKeyFile
    ? [{ kind: 'secret', path, reason: t`Files of this kind hold secrets and are never changed.` }]
    : [];
}

function checkName({ path, oldPath, isNew }: FileChange, containsKnownSecret: SecretPredicate): string | null {
  const isSecret = (isNew || path !== oldPath) && (containsKnownSecret(path) || findSecrets(path).length > 0);
  return isSecret ? t`The name of this file holds a secret.` : null;
}

function checkContent({ path, oldBytes, newBytes }: FileChange, containsKnownSecret: SecretPredicate): string | null {
  const [before, after] = [decodeForSearch(oldBytes), decodeForSearch(newBytes)];
  const isKnown =
    containsKnownSecret(after) &&
    (!containsKnownSecret(before) || containsKnownSecret(findAddedLines(before, after).join('\n')));
  if (isKnown) return t`This file holds one of the run's own secrets.`;
  const secrets = listSecrets(path, after);
  if (secrets.length === 0) return null;
  // The set keeps a file with many existing secrets linear.
  const existing = new Set(listSecrets(path, before).map(({ value }) => value));
  const added = secrets.find(({ value }) => !existing.has(value) && !before.includes(value));
  if (!added) return null;
  return t`Line ${after.slice(0, added.index).split('\n').length} holds what looks like a secret (${added.kind}).`;
}

async function checkLfsObject(
  git: GitClient,
  { path, oldBytes, newBytes }: FileChange,
  containsKnownSecret: SecretPredicate,
): Promise<string | null> {
  if (oldBytes.equals(newBytes)) return null;
  const kindByValue = new Map<string, string>();
  for await (const chunk of readLfsObject(git, newBytes)) {
    const text = decodeForSearch(chunk);
    if (containsKnownSecret(text)) return t`This file's Git LFS object holds one of the run's own secrets.`;
    for (const { value, kind } of listSecrets(path, text)) kindByValue.set(value, kind);
  }
  if (kindByValue.size === 0) return null;
  const removeExisting = (bytes: Buffer): void => {
    for (const { value } of listSecrets(path, decodeForSearch(bytes))) kindByValue.delete(value);
  };
  removeExisting(oldBytes);
  for await (const chunk of readLfsObject(git, oldBytes)) removeExisting(chunk);
  const [kind] = kindByValue.values();
  return kind ? t`This file's Git LFS object holds what looks like a secret (${kind}).` : null;
}

function listSecrets(path: string, text: string): { kind: string; index: number; value: string }[] {
  // Tests and generated files contain sample passwords. Vendor token formats are still reported in them.
  const ignoresCredentials = isTestCode(path) || isFixture(path) || isGenerated(path);
  return findSecrets(text)
    .filter(({ kind }) => kind !== CREDENTIAL_KIND || !ignoresCredentials)
    .map(({ kind, index, length }) => ({ kind, index, value: text.slice(index, index + length) }));
}

/** Redacts a finding's path or reason, which can quote a secret from the change. */
export function redactFindingText(text: string, containsKnownSecret?: SecretPredicate): string {
  const redacted = findSecrets(text).reduceRight(
    (rest, { index, length }) => rest.slice(0, index) + REDACTION_PLACEHOLDER + rest.slice(index + length),
    text,
  );
  if (!containsKnownSecret?.(redacted)) return redacted;
  const redactedByWord = redacted.replace(/[^\s/"]+/g, (word) =>
    containsKnownSecret(word) ? REDACTION_PLACEHOLDER : word,
  );
  return containsKnownSecret(redactedByWord) ? REDACTION_PLACEHOLDER : redactedByWord;
}
