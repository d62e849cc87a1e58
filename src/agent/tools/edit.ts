import * as z from 'zod';
import { truncateChars } from '../../text/truncate.js';
import { readEditorConfig } from './editorconfig.js';
import { decodeBytes, detectCharset, encodeText, getEncodingNotice, isBinary } from './encoding.js';
import { readBytes, writeBytes } from './files.js';
import { resolveWritablePath } from './paths.js';
import { type Replacement, replaceText } from './replace.js';
import { defineTool, type Tool, type ToolContext, ToolError } from './tool.js';
import { revealInvisibleCharacters } from './unicode-spaces.js';

const inputSchema = z.object({
  path: z.string(),
  old_string: z.string().min(1, 'must not be empty; use write to create a file'),
  new_string: z.string(),
  replace_all: z.boolean().optional(),
});

const SUCCESS_MESSAGES: Record<Extract<Replacement, { kind: 'done' }>['tier'], string> = {
  exact: 'Edited.',
  'line ends': 'Edited, ignoring line endings and trailing space.',
  indent: "Edited, at the file's own indentation.",
  spaces: "Edited, keeping the file's no-break or other Unicode spaces.",
};

function describeFailure(
  failure: Replacement,
  text: string,
  { old_string, new_string }: z.output<typeof inputSchema>,
): string {
  if (failure.kind === 'ambiguous') {
    const location = failure.lines.length > 0 ? ` (lines ${failure.lines.join(', ')})` : '';
    return `old_string matches more than once${location}. Include more of the text around it, or set replace_all.`;
  }
  if (failure.kind === 'foreign_encoding') {
    return 'The file is not UTF-8, so this text would corrupt it. Use ASCII, or bash with iconv.';
  }
  if (failure.kind === 'split_character') {
    return 'A match may start inside a double-byte character. Use a longer old_string, or bash with iconv.';
  }
  const duplicateNotice = new_string.trim() && text.includes(new_string) ? ' The file already holds new_string.' : '';
  return `old_string was not found.${duplicateNotice} ${findNearestLines(text, old_string)}`.trimEnd();
}

export function createEditTool(context: ToolContext): Tool {
  return defineTool({
    name: 'edit',
    description: 'Replace old_string, which must be unique unless replace_all.',
    input: inputSchema,
    async run(request) {
      if (request.old_string === request.new_string) throw new ToolError('old_string and new_string are the same.');
      const { realPath, path, notice } = await resolveWritablePath(context, request.path);
      const content = await readBytes(realPath);
      if (isBinary(content)) throw new ToolError('This is a binary file.');
      const charset = detectCharset(content, (await readEditorConfig(context.dir, path)).charset);
      const fileText = decodeBytes(content, charset);
      // A file in an unknown encoding is edited as bytes.
      const source = charset ? Buffer.from(fileText) : content;
      const outcome = replaceText(source, request.old_string, request.new_string, request.replace_all);
      if (outcome.kind !== 'done') {
        const text = describeFailure(outcome, context.redactor.redactKnown(fileText), request);
        return { ok: false, text: text + getEncodingNotice(charset), path };
      }
      await writeBytes(realPath, charset ? encodeText(outcome.bytes.toString(), charset) : outcome.bytes);
      const countNotice = request.replace_all ? ` Replacements: ${outcome.count}.` : '';
      return { ok: true, text: SUCCESS_MESSAGES[outcome.tier] + countNotice + notice, path };
    },
  });
}

const WORD = /[\p{L}\p{N}_]+/gu;
const MAX_LINES = 20;
const MAX_LINE_CHARS = 200;

const extractWords = (line: string): Set<string> => new Set(line.match(WORD));

/** The lines of `text` that share the most words with `searchText`, or '' if there is no common word. */
export function findNearestLines(text: string, searchText: string): string {
  const lines = text.split(/\r?\n/);
  const expectedLines = searchText.trim().split('\n').slice(0, MAX_LINES).map(extractWords);
  const scores = new Float64Array(lines.length);
  for (const [index, line] of lines.entries()) {
    const words = [...extractWords(line)];
    for (const [position, expected] of expectedLines.entries()) {
      const sharedCount = words.filter((word) => expected.has(word)).length;
      const start = Math.max(index - position, 0);
      if (sharedCount > 0)
        scores[start] = (scores[start] ?? 0) + sharedCount / (words.length + expected.size - sharedCount);
    }
  }
  const bestIndex = scores.reduce((maxIndex, score, index) => (score > (scores[maxIndex] ?? 0) ? index : maxIndex), 0);
  if (!scores[bestIndex]) return '';
  const startIndex = Math.max(bestIndex - 1, 0);
  const excerpt = lines
    .slice(startIndex, bestIndex + expectedLines.length + 1)
    .map((line) => revealInvisibleCharacters(truncateChars(line, MAX_LINE_CHARS)));
  return `The nearest lines, from line ${startIndex + 1}:\n${excerpt.join('\n')}`;
}
