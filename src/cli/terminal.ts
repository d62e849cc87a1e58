import { createInterface } from 'node:readline/promises';
import { styleText } from 'node:util';
import type { WrittenFile } from '../setup/write-files.js';
import { getRedactor, redactDeep } from '../text/redact.js';
import { collapseWhitespace, sanitizeTerminalText } from '../text/sanitize.js';

/** A command's result: `json` is printed with `--json`, and `text` otherwise. */
export interface CommandOutput {
  json: unknown;
  text: string;
  exitCode?: number;
}

export interface CommonOptions {
  /** An absolute path. */
  repo: string;
  json: boolean;
}

export const EXIT_CODES = { done: 0, failed: 1, usage: 2, question: 10, timeout: 124 } as const;

/** Writes the redacted `line` to stderr. */
export function printNote(line: string): void {
  process.stderr.write(`${getRedactor().redactAll(line)}\n`);
}

/** Writes the redacted result to stdout. No other function writes there. */
export function printResult({ json, text }: CommandOutput, asJson: boolean, onFlushed?: () => void): void {
  const redactor = getRedactor();
  process.stdout.write(
    `${asJson ? JSON.stringify(redactDeep(redactor, json)) : redactor.redactAll(text)}\n`,
    onFlushed,
  );
}

export type TerminalColor = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Returns `text` unchanged unless stdout is a color terminal. */
export function colorizeText(color: TerminalColor, text: string): string {
  const isColorEnabled = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return isColorEnabled ? styleText(color, text, { validateStream: false }) : text;
}

/** Aligns `rows` in columns. Cells may contain untrusted text, so each is sanitized. */
export function formatColumns(header: string[], rows: string[][]): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => sanitizeTerminalText(collapseWhitespace(cell))));
  const widths = header.map((_, column) => Math.max(...lines.map((row) => row[column]?.length ?? 0)));
  const aligned = lines.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
  return aligned.map((line) => line.trimEnd()).join('\n');
}

/** Prepends `prefix` and indents later lines by `prefixWidth`. Wraps at word boundaries on a terminal. */
export function formatHangingIndent(prefix: string, prefixWidth: number, text: string): string {
  const width = process.stdout.isTTY ? process.stdout.columns - prefixWidth : 0;
  // An indented line is a command or a log, which must not be wrapped.
  const lines = text.split('\n').flatMap((line) => (width > 0 && !line.startsWith(' ') ? wrapLine(line, width) : line));
  return prefix + lines.join(`\n${' '.repeat(prefixWidth)}`);
}

function wrapLine(line: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of line.split(' ')) {
    const lastLine = lines.at(-1);
    if (lastLine !== undefined && lastLine.length + word.length < width)
      lines[lines.length - 1] = `${lastLine} ${word}`;
    else lines.push(word);
  }
  return lines;
}

/** Reads one line from stdin. Returns null on EOF, on Ctrl-C and when `signal` aborts. */
export async function promptForLine(prompt: string, signal?: AbortSignal): Promise<string | null> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<null>((resolve) => terminal.once('close', () => resolve(null)));
  const redactedPrompt = getRedactor().redactAll(prompt);
  const answer = await Promise.race([terminal.question(redactedPrompt, { signal }).catch(() => null), closed]);
  terminal.close();
  return answer;
}

export function describeWrittenFiles(files: WrittenFile[], canForce: (path: string) => boolean = () => true): string {
  const lines = files.map(({ path, action }) => {
    const hint = action === 'kept' && canForce(path) ? ' (it differs; --force replaces it)' : '';
    return `${colorizeText(action === 'kept' ? 'yellow' : 'green', action.padEnd(9))} ${sanitizeTerminalText(path)}${hint}`;
  });
  return lines.join('\n');
}
