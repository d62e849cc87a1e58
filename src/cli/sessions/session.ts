import type { Spend } from '../../domain/usage.js';
import type { Block } from '../../domain/work-state.js';
import type { TaskOutcome } from '../../lifecycle/state/schema.js';
import { formatCost } from '../../render/format.js';
import { collapseWhitespace, sanitizeTerminalText } from '../../text/sanitize.js';
import { colorizeText, type TerminalColor } from '../terminal.js';

/** Maps each `sessionStatusReason` to its `sessionStatus`. */
const STATUS_BY_REASON = {
  session_not_running: 'idle',
  thinking_indicator: 'running',
  step_running: 'running',
  step_due: 'running',
  input_prompt: 'waiting',
  queued: 'waiting',
  passed_over: 'waiting',
  paused: 'waiting',
  review: 'waiting',
  checks: 'waiting',
  handed_off: 'ready',
  merge_queue: 'ready',
  merged: 'ready',
  no_change: 'ready',
  abandoned: 'ready',
} as const;

export type SessionStatusReason = keyof typeof STATUS_BY_REASON;
type SessionStatus = (typeof STATUS_BY_REASON)[SessionStatusReason];

export interface SessionPrompt {
  kind: Block['kind'];
  question: string;
  fix: string;
  /** The commands that are accepted in addition to a free-text answer. */
  options: string[];
}

/** One task as `status`, `ls`, `capture` and `wait` all print it. */
export interface Session {
  /** The number of the issue or of the adopted pull request. Null when there is no task, and for a draft on a board. */
  id: number | null;
  on: 'issue' | 'pull';
  title: string;
  url: string | null;
  pullUrl: string | null;
  /** The account that the agent works as. */
  agent: string | null;
  description: string;
  outcome: TaskOutcome | null;
  spend: Spend | null;
  /** False exactly when the status is `idle`. */
  isRunning: boolean;
  isPromptWaiting: boolean;
  promptData: SessionPrompt | null;
  thinking: boolean;
  sessionStatus: SessionStatus;
  sessionStatusReason: SessionStatusReason;
}

type SessionDetails = Partial<
  Pick<Session, 'id' | 'on' | 'title' | 'url' | 'pullUrl' | 'agent' | 'outcome' | 'spend' | 'promptData'>
>;

/** Derives the status and all flags from `reason`, so that they are consistent. */
export function createSession(reason: SessionStatusReason, description: string, details: SessionDetails = {}): Session {
  const defaults = { id: null, title: '', url: null, pullUrl: null, agent: null, outcome: null, spend: null };
  return {
    ...defaults,
    on: 'issue',
    promptData: null,
    ...details,
    description,
    isRunning: reason !== 'session_not_running',
    isPromptWaiting: reason === 'input_prompt',
    thinking: reason === 'thinking_indicator',
    sessionStatus: STATUS_BY_REASON[reason],
    sessionStatusReason: reason,
  };
}

const STATUS_COLORS: Record<SessionStatus, TerminalColor> = {
  idle: 'dim',
  running: 'cyan',
  waiting: 'yellow',
  ready: 'green',
};

export function formatSessionId({ id, on }: Pick<Session, 'id' | 'on'>): string {
  return `${on === 'pull' ? '!' : '#'}${id}`;
}

/** On GitLab a bare number means the issue. The quotes prevent the shell's history expansion. */
export function formatIdArgument({ id, on }: Pick<Session, 'id' | 'on'>): string {
  return on === 'pull' ? `'!${id}'` : String(id);
}

export function describeSession(session: Session): string {
  const { id, title, url, pullUrl, spend, promptData, sessionStatus, description } = session;
  const color = session.sessionStatusReason === 'abandoned' ? 'red' : STATUS_COLORS[sessionStatus];
  return [
    title &&
      colorizeText(
        'bold',
        sanitizeTerminalText(collapseWhitespace(`${id === null ? 'Draft:' : formatSessionId(session)} ${title}`)),
      ),
    `${colorizeText(color, sessionStatus)}: ${sanitizeTerminalText(description)}`,
    pullUrl ? `Pull request: ${sanitizeTerminalText(pullUrl)}` : url && `Issue: ${sanitizeTerminalText(url)}`,
    spend && `Cost: ${formatCost(spend)}`,
    promptData && `\n${describePrompt(promptData, session)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

function describePrompt({ question, fix, options }: SessionPrompt, session: Session): string {
  const answers = ['YOUR ANSWER', ...options].map(
    (answer) => `  agent-action send ${formatIdArgument(session)} "${answer}"`,
  );
  return [sanitizeTerminalText(`${question}\n${fix}`.trim()), '', 'Answer with one of:', ...answers].join('\n');
}
