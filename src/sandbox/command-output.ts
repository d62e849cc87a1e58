import { closeSync, openSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import type { OutputStream } from '../process/spawn.js';
import type { Redactor } from '../text/redact.js';
import { truncateMiddle } from '../text/truncate.js';

const MAX_OUTPUT_MB = 64;
/** The size retained in memory from each end of output that exceeds `MAX_OUTPUT_MB`. The log file has the rest. */
const RETAINED_EDGE_BYTES = 512 * 1024;
/** The end of an incomplete line is buffered until the next chunk, in case a secret spans both. */
const MAX_PENDING_CHARS = 16 * 1024;

export interface CapturedOutput {
  /** Both streams, in the order that their lines arrived. */
  output: string;
  stdout: string;
  stderr: string;
}

interface OutputCapture {
  appendChunk(stream: OutputStream, chunk: Buffer): 'continue' | 'stop';
  /** True once the command has printed more than `MAX_OUTPUT_MB`. */
  isOverLimit(): boolean;
  finish(): CapturedOutput;
}

/** Collects a command's output, in memory and in a new log file, with known secrets masked before they reach either. */
export function captureOutput(logPath: string, redactor: Redactor): OutputCapture {
  const logFd = openSync(logPath, 'wx');
  const decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  const pending = { stdout: '', stderr: '' };
  const captured = { output: '', stdout: '', stderr: '' };
  let byteCount = 0;
  let logError: unknown;
  const isOverLimit = () => byteCount > MAX_OUTPUT_MB * 2 ** 20;

  function appendText(stream: OutputStream, text: string): void {
    captured[stream] += text;
    captured.output += text;
    try {
      writeSync(logFd, text);
    } catch (error) {
      logError = error;
    }
  }

  return {
    isOverLimit,
    appendChunk(stream, chunk) {
      byteCount += chunk.length;
      if (isOverLimit() || logError) return 'stop';
      const text = redactor.redactKnown(pending[stream] + decoders[stream].write(chunk));
      const flushLength = getFlushableLength(text);
      appendText(stream, text.slice(0, flushLength));
      pending[stream] = text.slice(flushLength);
      return 'continue';
    },
    finish() {
      if (isOverLimit()) appendText('stderr', `\nThe command was stopped: it printed more than ${MAX_OUTPUT_MB} MB.\n`);
      else
        for (const stream of ['stdout', 'stderr'] as const)
          appendText(stream, pending[stream] + decoders[stream].end());
      closeSync(logFd);
      if (logError) throw logError;
      if (!isOverLimit()) return captured;
      return {
        output: truncateOutput(captured.output),
        stdout: truncateOutput(captured.stdout),
        stderr: truncateOutput(captured.stderr),
      };
    },
  };
}

function getFlushableLength(text: string): number {
  const flushLength = Math.max(text.lastIndexOf('\n') + 1, text.length - MAX_PENDING_CHARS);
  const splitsCharacter = (text.codePointAt(flushLength - 1) ?? 0) > 0xffff;
  return splitsCharacter ? flushLength - 1 : flushLength;
}

function truncateOutput(text: string): string {
  // A slice would keep the whole string alive; a clone does not.
  return structuredClone(truncateMiddle(text, 2 * RETAINED_EDGE_BYTES, '\n[…]\n'));
}
