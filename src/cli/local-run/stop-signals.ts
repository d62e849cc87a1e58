import { printNote } from '../terminal.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** `signal` aborts on the first stop signal. A second one ends the process. */
export function listenForStopSignals(): { signal: AbortSignal; removeListeners(): void } {
  const abortController = new AbortController();
  const handleStopSignal = (): void => {
    printNote('Stopping; the work so far is being saved.');
    abortController.abort(new Error('The run was interrupted.'));
  };
  for (const name of STOP_SIGNALS) process.once(name, handleStopSignal);
  return {
    signal: abortController.signal,
    removeListeners() {
      for (const name of STOP_SIGNALS) process.off(name, handleStopSignal);
    },
  };
}
