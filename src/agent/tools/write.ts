import { existsSync } from 'node:fs';
import type { Props } from 'editorconfig';
import * as z from 'zod';
import type { Redactor } from '../../text/redact.js';
import { readEditorConfig } from './editorconfig.js';
import { BOM, decodeBytes, detectCharset, encodeText, isBinary } from './encoding.js';
import { MAX_FILE_BYTES, readBytes, writeBytes } from './files.js';
import { resolveWritablePath } from './paths.js';
import { defineTool, type Tool, type ToolContext, ToolError } from './tool.js';

const BARE_LINE_FEED = /(?<!\r)\n/;
const LINE_END = /\r?\n/g;
const LINE_ENDINGS: Record<string, string> = { lf: '\n', crlf: '\r\n', cr: '\r' };
const NON_UTF8_CHARSETS = ['latin1', 'utf-16le', 'utf-16be'] as const;

/** `read` shows neither the encoding, a BOM nor CRLF, so the model cannot be expected to repeat them. */
function encodeLikeExistingFile(bytes: Buffer, content: string, config: Props, redactor: Redactor): Buffer {
  // UTF-16 without a byte order mark is valid UTF-8 with NUL bytes.
  if (isBinary(bytes)) throw new ToolError('The file is binary or UTF-16. Use bash with iconv, or delete it first.');
  const charset = detectCharset(bytes, config.charset);
  if (!charset) {
    throw new ToolError('The file is not UTF-8, and write would change its encoding. Use edit, or bash with iconv.');
  }
  const oldContent = decodeBytes(bytes, charset);
  if (redactor.containsKnownSecret(oldContent)) {
    throw new ToolError('The file contains text that read omits, and write would delete it. Use edit.');
  }
  const usesCrlf = oldContent.includes('\r\n') && !BARE_LINE_FEED.test(oldContent);
  const text = usesCrlf ? content.replace(LINE_END, '\r\n') : content;
  return encodeText(oldContent.startsWith(BOM) && !text.startsWith(BOM) ? BOM + text : text, charset);
}

function encodeNewFile(content: string, config: Props): Buffer {
  let text = config.trim_trailing_whitespace === true ? content.replace(/(?<![ \t])[ \t]+$/gm, '') : content;
  if (config.insert_final_newline === true && text && !text.endsWith('\n')) text += '\n';
  if (config.insert_final_newline === false) text = text.replace(/\r?\n$/, '');
  const lineEnding = LINE_ENDINGS[String(config.end_of_line)];
  if (lineEnding) text = text.replace(LINE_END, lineEnding);
  const needsBom = /^utf-(?:8-bom|16)/.test(String(config.charset)) && !text.startsWith(BOM);
  const charset = NON_UTF8_CHARSETS.find((name) => name === config.charset) ?? 'utf-8';
  return encodeText(needsBom ? BOM + text : text, charset);
}

/** Indentation is reported and not converted, because it can be significant, as in a Makefile or a string literal. */
function getIndentNotice(content: string, { indent_style }: Props): string {
  const [hasTabs, hasSpaces] = [/^\t/m.test(content), /^ {2}/m.test(content)];
  const isMismatch = indent_style === 'tab' ? hasSpaces && !hasTabs : indent_style === 'space' && hasTabs;
  return isMismatch ? ` .editorconfig sets indent_style = ${indent_style}, which this content does not follow.` : '';
}

export function createWriteTool(context: ToolContext): Tool {
  return defineTool({
    name: 'write',
    description: 'Create or overwrite a file.',
    input: z.object({ path: z.string(), content: z.string() }),
    async run({ path: input, content }) {
      if (Buffer.byteLength(content) > MAX_FILE_BYTES)
        throw new ToolError(`content exceeds the limit of ${MAX_FILE_BYTES} bytes.`);
      const { realPath, path, notice } = await resolveWritablePath(context, input);
      const config = await readEditorConfig(context.dir, path);
      // Encodes before the file is created, so that a rejected write leaves no empty file.
      const bytes = existsSync(realPath)
        ? encodeLikeExistingFile(await readBytes(realPath), content, config, context.redactor)
        : encodeNewFile(content, config);
      await writeBytes(realPath, bytes);
      return { ok: true, text: `Written.${notice}${getIndentNotice(content, config)}`, path };
    },
  });
}
