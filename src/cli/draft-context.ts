import { createModelChains } from '../llm/chain.js';
import { formatEventLine } from '../render/terminal.js';
import type { DraftContext } from '../setup/run-drafting-role.js';
import type { Redactor } from '../text/redact.js';
import { printNote } from './terminal.js';

/** The context for a drafting role that reads `checkout`. Its events are printed on stderr. */
export function createDraftContext(
  checkout: Pick<DraftContext, 'git' | 'head' | 'config'>,
  redactor: Redactor,
): DraftContext {
  return {
    ...checkout,
    redactor,
    models: createModelChains({ config: checkout.config, env: process.env, isInteractive: true }),
    emit(event) {
      const line = event.type === 'tool_call' && event.name === 'finish' ? null : formatEventLine(event);
      if (line) printNote(line);
    },
  };
}
