const CHECKPOINT_INTERVAL_MS = 10 * 60_000;
/** The deadline is wall-clock time, which a single timeout would not follow across a suspend. */
const POLL_INTERVAL_MS = 1000;

export interface CheckpointTimer<Result> {
  /**
   * Runs `task`, and calls `save` whenever a checkpoint is due meanwhile. Settles only once no `save` is running, so
   * the caller's next step cannot race with one.
   */
  run<T>(save: () => Promise<Result>, task: () => Promise<T>): Promise<T>;
  /** Within `task`: saves if that is due. Returns or throws the result of a `save` that no earlier call reported. */
  poll(): Promise<Result | undefined>;
}

export function createCheckpointTimer<Result>(): CheckpointTimer<Result> {
  let dueMs = Date.now() + CHECKPOINT_INTERVAL_MS;
  let activeSave: (() => Promise<Result>) | undefined;
  let unreportedSave: Promise<Result> | undefined;

  function saveIfDue(): void {
    if (!activeSave || Date.now() < dueMs) return;
    dueMs = Number.POSITIVE_INFINITY;
    unreportedSave = activeSave().finally(() => {
      dueMs = Date.now() + CHECKPOINT_INTERVAL_MS;
    });
    unreportedSave.catch(() => {});
  }

  return {
    async run(save, task) {
      activeSave = save;
      const interval = setInterval(saveIfDue, POLL_INTERVAL_MS);
      try {
        return await task();
      } finally {
        clearInterval(interval);
        activeSave = undefined;
        // The caller saves the same change next, and gets the error again if it persists.
        await unreportedSave?.catch(() => {});
        unreportedSave = undefined;
      }
    },
    async poll() {
      saveIfDue();
      const pendingSave = unreportedSave;
      unreportedSave = undefined;
      return pendingSave;
    },
  };
}
