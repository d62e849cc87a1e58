/** The maximum delay of `setTimeout`. A larger value fires immediately. */
export const MAX_TIMER_MS = 2 ** 31 - 1;
