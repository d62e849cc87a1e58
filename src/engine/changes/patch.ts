import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { InputError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { EngineContext } from '../context.js';
import { omitDanglingPointers, uploadPendingLfsObjects } from './lfs-files.js';
import { applyMaskedPatch, createMaskedPatch } from './masked-patch.js';
import { assertNoNewSecrets } from './push-guard.js';

/** Every clone fetches the state branch, and the forge's API must transfer the patch in one request. */
const MAX_PATCH_MEGABYTES = 10;
/** Base64 has no spaces. */
const PLAIN_TEXT = /^\S+ /;

/** The change from `parent` to `tree`, as the text of a record. Uploads its Git LFS objects. */
export async function encodePatch(
  context: EngineContext,
  parent: string,
  tree: string,
): Promise<{ text: string; hash: string }> {
  await assertNoNewSecrets(context, parent, tree);
  const bytes = await createMaskedPatch(context.git, context.redactor, parent, tree);
  const megabytes = Math.ceil(bytes.length / 1e6);
  if (megabytes > MAX_PATCH_MEGABYTES) {
    throw new InputError(
      t`The change is too large to hold as a patch: ${megabytes} MB, and the limit is ${MAX_PATCH_MEGABYTES} MB.`,
    );
  }
  await uploadPendingLfsObjects(context, parent, tree);
  const text = bytes.toString();
  // Lines of the old files may be in another encoding.
  const isReadable = isUtf8(bytes) && !text.includes('\0');
  return { text: isReadable ? text : `${bytes.toString('base64')}\n`, hash: hashPatch(bytes) };
}

export function decodePatch(text: string): Buffer {
  return Buffer.from(text, PLAIN_TEXT.test(text) ? 'utf8' : 'base64');
}

/** The tree that `patch` was created from. */
export async function applyPatch({ git, store }: EngineContext, parent: string, patch: Buffer): Promise<string> {
  return omitDanglingPointers(git, store, parent, await applyMaskedPatch(git, parent, patch));
}

export function hashPatch(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('hex');
}
