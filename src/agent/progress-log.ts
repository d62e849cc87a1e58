import type { Redactor } from '../text/redact.js';
import { collapseWhitespace } from '../text/sanitize.js';
import { truncateChars } from '../text/truncate.js';
import type { ToolCallResult } from './tool-calls.js';

const MAX_NOTE_CHARS = 16_000;
const MAX_STEP_CHARS = 300;
const MAX_STEPS = 20;
const MAX_FILES = 60;

/** Records the loop's progress, so that `buildNote` can produce a handover note without a model call. */
export class ProgressLog {
  comment = '';
  private instruction = '';
  private readonly changedPaths = new Set<string>();
  readonly readPaths = new Set<string>();
  /** The arguments of the last successful call of each of `extraToolNames`, such as `plan`. */
  private readonly lastArguments = new Map<string, string>();
  private steps: string[] = [];
  private lastResults: ToolCallResult[] = [];

  constructor(
    private readonly redactor: Redactor,
    private readonly extraToolNames: string[],
    private handoverNote = '',
  ) {}

  recordComment(text: string): void {
    if (text.trim()) this.comment = this.redactAndTruncate(text.trim(), Infinity);
  }

  /** Replaces `handoverNote` with the model's last comment. */
  recordHandover(): void {
    this.handoverNote = this.comment;
  }

  recordInstruction(text: string): void {
    this.instruction = text;
  }

  recordMessage(text: string): void {
    this.steps.push(`You were told: ${this.formatStep(text)}`);
  }

  recordToolCalls(results: ToolCallResult[]): void {
    for (const { call, ok, path, namedPaths = [], label } of results) {
      for (const namedPath of namedPaths) if (!namedPath.endsWith('/')) this.readPaths.add(namedPath);
      if (ok && path) (call.name === 'read' ? this.readPaths : this.changedPaths).add(path);
      if (ok && this.extraToolNames.includes(call.name)) this.lastArguments.set(call.name, call.json);
      this.steps.push(`${this.formatStep(label)}${ok ? '' : ' (failed)'}`);
    }
    this.steps = this.steps.slice(-MAX_STEPS);
    if (results.length > 0) this.lastResults = results.filter(({ confidential }) => !confidential);
  }

  /** `sizeRatio`, from 0 to 1, scales `MAX_NOTE_CHARS`. Sections are in priority order, because the end is truncated. */
  buildNote(sizeRatio = 1): string {
    const formatPaths = (paths: Set<string>): string => [...paths].slice(-MAX_FILES).join(', ');
    const sections: [title: string, text: string, ratio: number][] = [
      ['Files changed with edit or write', formatPaths(this.changedPaths), 0.1],
      ['Files read', formatPaths(this.readPaths), 0.1],
      ...[...this.lastArguments].map(([name, json]): [string, string, number] => [`Last ${name}`, json, 0.15]),
      ['Earlier note', this.handoverNote, 0.35],
      ['Last comment', this.comment === this.handoverNote ? '' : this.comment, 0.1],
      ['Last steps', this.steps.join('\n'), 0.27],
      ['Last results', this.lastResults.map(({ label, text }) => `${this.formatStep(label)}\n${text}`).join('\n'), 0.2],
    ];
    const maxChars = MAX_NOTE_CHARS * sizeRatio;
    const formatSection = (title: string, text: string, ratio: number): string[] =>
      text ? [`${title}:\n${this.redactAndTruncate(text, maxChars * ratio)}`] : [];
    const summary = truncateChars(sections.flatMap((section) => formatSection(...section)).join('\n\n'), maxChars);
    // `instruction` is the current task, so it has a separate limit.
    return [summary, ...formatSection('Latest instruction', this.instruction, 1)].join('\n\n').trimStart();
  }

  private formatStep(text: string): string {
    return collapseWhitespace(this.redactAndTruncate(text, MAX_STEP_CHARS));
  }

  /** Redacts first, because a truncated secret no longer matches. */
  private redactAndTruncate(text: string, maxChars: number): string {
    return truncateChars(this.redactor.redactAll(text), maxChars);
  }
}
