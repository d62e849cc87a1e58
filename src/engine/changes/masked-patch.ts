import type { GitClient } from '../../git/client.js';
import { editTree } from '../../git/trees.js';
import type { Redactor } from '../../text/redact.js';

/**
 * A patch quotes the old files, which may contain a secret. Such a patch is made between two trees in which a placeholder
 * replaces each secret. Its header locates the secret in the parent commit, so it still determines exactly one tree.
 */

const MASK_LINE = /^(\[REDACTED-\w+-\d+\]) is (\d+) bytes at offset (\d+) of blob (\w+)$/;
const RAW_ENTRY = /:(\d+) (\d+) (\w+) (\w+) [A-Z]\0[^\0]+\0/g;
const BLOB_ENTRY = /^(\d+) blob (\w+)\t(.+)$/s;
const BLOB_MODE = /^1[02]0/;

/** `value`, like all file content here, is a latin1 string, which preserves any bytes. */
interface Mask {
  placeholder: string;
  value: string;
  blob: string;
  offset: number;
}

export async function createMaskedPatch(
  git: GitClient,
  redactor: Redactor,
  parent: string,
  tree: string,
): Promise<Buffer> {
  const { oldBlobs, newBlobs } = await listChangedBlobs(git, parent, tree);
  const masks: Mask[] = [];
  for (const blob of oldBlobs) {
    const content = await readBlob(git, blob);
    for (const value of findSecretValues(redactor, content)) {
      // No file of `tree` can contain the tree's own id, so a placeholder collides with nothing.
      const placeholder = `[REDACTED-${tree.slice(0, 12)}-${masks.length}]`;
      masks.push({ placeholder, value, blob, offset: content.indexOf(value) });
    }
  }
  const maskedBlobs = masks.map(({ blob }) => blob);
  const oldTree = await maskTree(git, parent, maskedBlobs, masks);
  const newTree = await maskTree(git, tree, [...maskedBlobs, ...newBlobs], masks);
  const header = masks.map(
    ({ placeholder, value, offset, blob }) =>
      `${placeholder} is ${value.length} bytes at offset ${offset} of blob ${blob}\n`,
  );
  const diff = await git.readBytes(['diff-tree', '-p', '--binary', '--full-index', oldTree, newTree]);
  return Buffer.concat([Buffer.from(header.join('')), diff]);
}

/** The tree from which `createMaskedPatch` made `patch`. */
export async function applyMaskedPatch(git: GitClient, parent: string, patch: Buffer): Promise<string> {
  const masks = await readMasks(git, patch);
  const oldTree = await maskTree(
    git,
    parent,
    masks.map(({ blob }) => blob),
    masks,
  );
  const newTree = await editTree(
    git,
    oldTree,
    ['apply', '--cached', '--whitespace=nowarn', '--allow-empty', '-'],
    patch,
  );
  if (masks.length === 0) return newTree;
  const { newBlobs } = await listChangedBlobs(git, parent, newTree);
  return rewriteBlobs(git, newTree, newBlobs, (content) =>
    masks.reduce((text, { placeholder, value }) => text.replaceAll(placeholder, () => value), content),
  );
}

async function readMasks(git: GitClient, patch: Buffer): Promise<Mask[]> {
  const masks: Mask[] = [];
  const contents = new Map<string, string>();
  for (const line of patch.toString('latin1', 0, patch.indexOf('diff --git ')).split('\n')) {
    const [, placeholder, length, start, blob] = MASK_LINE.exec(line) ?? [];
    if (!placeholder || !blob) continue;
    const content = contents.get(blob) ?? (await readBlob(git, blob));
    contents.set(blob, content);
    const offset = Number(start);
    masks.push({ placeholder, blob, offset, value: content.slice(offset, offset + Number(length)) });
  }
  return masks;
}

/** Each secret as it is encoded in `content`: in UTF-8, or in UTF-16 of either byte order. */
function findSecretValues(redactor: Redactor, content: string): Set<string> {
  const text = Buffer.from(content, 'latin1').toString();
  const values = redactor.list(text).map((secret) => Buffer.from(secret).toString('latin1'));
  const wideSecrets = text.includes('\0') ? redactor.list(text.replaceAll('\0', '')) : [];
  const wideValues = wideSecrets.map((secret) => [...secret].join('\0'));
  return new Set([...new Set([...values, ...wideValues])].filter((value) => content.includes(value)));
}

async function maskTree(git: GitClient, tree: string, blobs: string[], masks: Mask[]): Promise<string> {
  if (masks.length === 0) return tree;
  const longestFirst = masks.toSorted((left, right) => right.value.length - left.value.length);
  return rewriteBlobs(git, tree, blobs, (content) =>
    longestFirst.reduce((text, { placeholder, value }) => text.replaceAll(value, placeholder), content),
  );
}

/** `tree` with `rewrite` applied to every file whose content is one of `blobs`. */
async function rewriteBlobs(
  git: GitClient,
  tree: string,
  blobs: string[],
  rewrite: (content: string) => string,
): Promise<string> {
  const selected = new Set(blobs);
  const updates: string[] = [];
  for (const row of (await git.readBytes(['ls-tree', '-r', '-z', '--full-tree', tree]))
    .toString('latin1')
    .split('\0')) {
    const [, mode, blob = '', path] = BLOB_ENTRY.exec(row) ?? [];
    if (!selected.has(blob)) continue;
    const content = await readBlob(git, blob);
    const rewritten = rewrite(content);
    if (rewritten === content) continue;
    const id = await git.readLine(['hash-object', '-w', '--stdin'], { input: Buffer.from(rewritten, 'latin1') });
    updates.push(`${mode} ${id}\t${path}\0`);
  }
  return editTree(git, tree, ['update-index', '-z', '--index-info'], Buffer.from(updates.join(''), 'latin1'));
}

async function listChangedBlobs(
  git: GitClient,
  from: string,
  to: string,
): Promise<{ oldBlobs: string[]; newBlobs: string[] }> {
  const entries = [...(await git.run(['diff-tree', '-r', '-z', '--raw', from, to, '--'])).matchAll(RAW_ENTRY)];
  return {
    oldBlobs: [...new Set(entries.flatMap(([, mode = '', , id = '']) => (BLOB_MODE.test(mode) ? id : [])))],
    newBlobs: entries.flatMap(([, , mode = '', , id = '']) => (BLOB_MODE.test(mode) ? id : [])),
  };
}

async function readBlob(git: GitClient, id: string): Promise<string> {
  return (await git.readBytes(['cat-file', 'blob', id])).toString('latin1');
}
