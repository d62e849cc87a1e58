import * as z from 'zod';
import { toImages } from '../../context/images.js';
import { MAX_OUTPUT_BYTES } from '../../text/log-excerpt.js';
import { takeFirstBytes } from '../../text/truncate.js';
import { namesDependencyDirectory } from './command-analysis.js';
import { readEditorConfig } from './editorconfig.js';
import { decodeBytes, detectCharset, getEncodingNotice, isBinary } from './encoding.js';
import { readBytes } from './files.js';
import { resolveReadablePath } from './paths.js';
import { defineTool, type Tool, type ToolContext, ToolError, type ToolOutcome } from './tool.js';

/** A remainder up to this size is included in the page, because a second call would cost more. */
const MAX_REMAINDER_BYTES = 4000;
const MAX_RANGE_BYTES = 40_000;
const IMAGE_EXTENSION = /\.(?:png|jpe?g|gif|webp)$/i;

const inputSchema = z.object({
  path: z.string(),
  offset: z.int().optional(),
  limit: z.int().positive().optional(),
});

type ReadRequest = z.output<typeof inputSchema>;

/** The page size counts the file's bytes only, so line numbers do not shorten a page. */
function formatPage(text: string, { offset, limit }: ReadRequest): string {
  const lines = text.replace(/^\ufeff|\r?\n$/g, '').split(/\r?\n/);
  const startIndex = Math.max((offset ?? 1) - 1, 0);
  if (startIndex >= lines.length) throw new ToolError(`The file has only ${lines.length} lines.`);
  const requestedLines = lines.slice(startIndex, limit && startIndex + limit);
  const pageBytes = limit ? MAX_RANGE_BYTES : MAX_OUTPUT_BYTES;
  const maxBytes = pageBytes + MAX_REMAINDER_BYTES;
  const isComplete = Buffer.byteLength(requestedLines.join('\n')) <= maxBytes;

  const pageLines: string[] = [];
  let byteCount = 0;
  for (const line of requestedLines) {
    if (byteCount >= pageBytes && !isComplete) break;
    const lineNumber = startIndex + pageLines.length + 1;
    const head = takeFirstBytes(line, maxBytes - byteCount);
    const remainderCommand = `sed -n ${lineNumber}p FILE | cut -b ${Buffer.byteLength(head) + 1}-`;
    const notice = head === line ? '' : `\n[Line ${lineNumber} is cut. Its rest: ${remainderCommand}]`;
    pageLines.push(`${lineNumber}\t${head}${notice}`);
    byteCount += Buffer.byteLength(line) + 1;
  }
  if (pageLines.length === lines.length) return pageLines.join('\n');
  const endIndex = startIndex + pageLines.length;
  const continuationHint =
    endIndex < lines.length ? ` Go on with offset=${endIndex + 1}, or search for what you need.` : '';
  return `${pageLines.join('\n')}\n[Lines ${startIndex + 1}-${endIndex} of ${lines.length}.${continuationHint}]`;
}

function describeBinaryFile(path: string, bytes: Buffer): Pick<ToolOutcome, 'text' | 'images'> {
  const { images, notes } = toImages([{ url: path, bytes }]);
  if (images.length > 0) return { text: `[An image of ${bytes.length} bytes.]`, images };
  return {
    text: [`[A binary file of ${bytes.length} bytes.]`, ...(IMAGE_EXTENSION.test(path) ? notes : [])].join(' '),
  };
}

async function readFile(context: ToolContext, request: ReadRequest): Promise<ToolOutcome> {
  const { realPath, path } = await resolveReadablePath(context, request.path);
  const bytes = await readBytes(realPath);
  if (bytes.length === 0) return { ok: true, text: '[The file is empty.]', path };
  if (isBinary(bytes)) return { ok: true, ...describeBinaryFile(request.path, bytes), path };
  const charset = detectCharset(bytes) ?? detectCharset(bytes, (await readEditorConfig(context.dir, path)).charset);
  // Redacts before paging, because a secret that is split at a page boundary would not match.
  const text = context.redactor.redactKnown(decodeBytes(bytes, charset));
  return { ok: true, text: formatPage(text, request) + getEncodingNotice(charset), path };
}

export function createReadTool(context: ToolContext): Tool {
  return defineTool({
    name: 'read',
    description: 'Read an image, or numbered lines: 16 KB, or limit lines from offset.',
    input: inputSchema,
    isReadOnly: () => true,
    run: (request) =>
      readFile(context, request).catch(async (error: unknown) => {
        if (!(error instanceof ToolError) || !context.shell || !namesDependencyDirectory(request.path)) throw error;
        await context.shell;
        return readFile(context, request);
      }),
  });
}
