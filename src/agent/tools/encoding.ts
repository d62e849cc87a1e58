import { isUtf8 } from 'node:buffer';
import { ToolError } from './tool.js';

/** The values of EditorConfig's `charset`. Decoded text retains its byte order mark. */
type Charset = 'utf-8' | 'latin1' | 'utf-16le' | 'utf-16be';

export const BOM = '\ufeff';

/** ISO-2022-JP is valid ASCII, apart from its meaning after this escape sequence. */
const ISO_2022_ESCAPE = '\x1b$B';

/** Null for an encoding that the bytes do not identify, such as Shift_JIS. `declared` is from `.editorconfig`. */
export function detectCharset(bytes: Buffer, declared?: unknown): Charset | null {
  const prefix = bytes.length % 2 === 0 ? bytes.toString('hex', 0, 2) : '';
  // UTF-32LE starts with the same mark, followed by two zero bytes.
  if (prefix === 'fffe' && bytes.toString('hex', 2, 4) !== '0000') return 'utf-16le';
  if (prefix === 'feff') return 'utf-16be';
  const isValidUtf8 = isUtf8(bytes);
  if (declared === 'latin1' && (!isValidUtf8 || bytes.every((byte) => byte < 0x80))) return 'latin1';
  return isValidUtf8 && !bytes.includes(ISO_2022_ESCAPE) ? 'utf-8' : null;
}

export function decodeBytes(bytes: Buffer, charset: Charset | null): string {
  if (charset === 'utf-16be') return Buffer.from(bytes).swap16().toString('utf16le');
  return bytes.toString(charset ?? 'utf-8');
}

/** Throws ToolError if `charset` cannot represent `text`. */
export function encodeText(text: string, charset: Charset): Buffer {
  const unsupported = charset === 'latin1' && /[\u0100-\u{10ffff}]/u.exec(text)?.[0];
  if (unsupported) throw new ToolError(`The file's charset is latin1, which cannot encode "${unsupported}".`);
  return charset === 'utf-16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, charset);
}

/** Git's heuristic, a NUL in the first 8000 bytes, except for UTF-16. */
export function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 8000).includes(0) && !detectCharset(bytes)?.startsWith('utf-16');
}

export function getEncodingNotice(charset: Charset | null): string {
  return charset
    ? ''
    : '\n[Not UTF-8: each \ufffd stands for other bytes. Keep them out of your edits, or convert with iconv.]';
}
