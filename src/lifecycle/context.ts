import type { Sleep } from '../async/retry.js';
import type { Config } from '../domain/config.js';
import type { Meter } from '../domain/meter.js';
import type { Forge, RepositoryInfo } from '../forge/forge.js';
import type { TaskRepository } from './repository/types.js';
import type { TaskRecorder } from './state/recorder.js';
import type { TaskState } from './state/schema.js';
import type { StateStore } from './state/store.js';

/** The dependencies for reading the state of the forge and of the task. */
export interface ReadContext {
  forge: Forge;
  config: Config;
  repositoryInfo: RepositoryInfo;
  stateStore: StateStore;
  clock(): Date;
}

/** The dependencies for executing a step. */
export interface RunContext extends ReadContext {
  recorder: TaskRecorder;
  repository: TaskRepository;
  sleep: Sleep;
  runInfo: Pick<TaskState, 'runUrl' | 'workflow' | 'settings'>;
  /** Aborted when the run times out or is canceled. */
  signal: AbortSignal;
}

/** The context of a claimed step. Each model call reserves its cost on `meter`. */
export interface MeteredRunContext extends RunContext {
  meter: Meter;
}

/** Each value ends this run; `yield` and `failed` also dispatch the next run. `undefined` continues the loop. */
export type StopSignal = 'yield' | 'failed' | 'outage' | undefined;
