import { getErrorMessage } from '../../domain/errors.js';
import type { TaskEvent } from '../../domain/events.js';
import type { Iteration } from '../../domain/gate-report.js';
import { hasLarkApp, type NotifySettings } from '../settings.js';
import type { LarkDocuments } from './documents.js';

interface LarkRecorder {
  /** Appends an iteration to the Lark document that the request links, if it links one. Does not block. */
  record(requestText: string, event: TaskEvent): void;
  /** Waits for the queued writes. Never rejects: a failure is passed to `settings.warn`. */
  done(): Promise<void>;
}

export function createLarkRecorder(settings: NotifySettings & { warn(message: string): void }): LarkRecorder {
  let queue = Promise.resolve();
  let documents: LarkDocuments | null = null;

  async function appendIteration(requestText: string, iteration: Iteration, summary?: string): Promise<void> {
    const { findIterationDocument, createLarkDocuments } = await import('./documents.js');
    const url = findIterationDocument(requestText);
    if (!url) return;
    documents ??= createLarkDocuments(settings);
    await documents?.appendIteration(url, iteration, summary);
  }

  return {
    record(requestText, event) {
      if (event.type !== 'iteration' || !hasLarkApp(settings.env)) return;
      const { iteration, summary } = event;
      queue = queue
        .then(() => appendIteration(requestText, iteration, summary))
        .catch((error: unknown) => {
          settings.warn(`Iteration ${iteration.number} was not added to the Lark document. ${getErrorMessage(error)}`);
        });
    },
    done: () => queue,
  };
}
