import { posix } from 'node:path';
import type { Props } from 'editorconfig';
import { decodeText } from '../../git/blobs.js';
import { readBytes, resolvePathInside } from './files.js';
import { ToolError } from './tool.js';

/** The EditorConfig properties of `path`, which is relative to `tree`. Empty for a scratch file, which has no `path`. */
export async function readEditorConfig(tree: string, path: string | undefined): Promise<Props> {
  if (path === undefined) return {};
  const files: { name: string; contents: Buffer }[] = [];
  // The library's own lookup would follow a symlink out of `tree`, and block on a FIFO.
  for (let directory = path; directory !== '.'; ) {
    directory = posix.dirname(directory);
    const contents = await readOptionalFile(tree, posix.join(directory, '.editorconfig'));
    if (contents) files.push({ name: posix.join('/', directory, '.editorconfig'), contents });
  }
  if (files.length === 0) return {};
  const { parseFromFilesSync } = await import('editorconfig');
  return parseFromFilesSync(`/${path}`, files, { unset: true });
}

async function readOptionalFile(tree: string, path: string): Promise<Buffer | null> {
  try {
    const resolved = await resolvePathInside(tree, path);
    // The library throws on invalid UTF-8, such as a Latin-1 comment.
    return resolved && Buffer.from(decodeText(await readBytes(resolved.realPath)));
  } catch (error) {
    if (error instanceof ToolError) return null;
    throw error;
  }
}
