import type { Block } from '../../domain/work-state.js';
import type { TaskUpdate } from '../state/recorder.js';

/** The result of a claimed step, saved in the same write that clears `runningStep`. */
export interface StepResult extends Omit<TaskUpdate, 'message'> {
  block?: Block;
  /** Set on timeout; the next run resumes the step. The attempt stays counted unless `progressed` is true. */
  yielded?: { progressed: boolean };
}
