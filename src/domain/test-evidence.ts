import * as z from 'zod';
import type { DeepReadonly } from './deep-readonly.js';

export const testCountsSchema = z.object({ passed: z.int(), failed: z.int(), skipped: z.int() });

/** `names` is truncated; `count` is the total. */
const testListSchema = z.object({ names: z.array(z.string()), count: z.int() });

/** What the test runs showed, on the base commit and on the change. */
export const testEvidenceSchema = z.object({
  /** Null if the test results could not be read. */
  counts: testCountsSchema.nullable(),
  /** Tests that run on the change and not on the base commit. Renamed and moved tests are excluded. */
  added: testListSchema,
  /** Edited tests whose base version still passes on the new source. */
  edited: testListSchema,
  /** Edited tests whose base version fails on the new source, so the expected behavior changed. */
  changedExpectations: testListSchema,
  /** Tests that run on the base commit and are removed or skipped on the change. */
  removed: testListSchema,
  /** Tests that were seen failing on the base source and passing on the change. */
  failBeforePassAfter: testListSchema,
  /** Added tests that never ran, and checks that an earlier failure kept from running. */
  neverRan: testListSchema,
});

export type TestCounts = z.output<typeof testCountsSchema>;
export type TestList = DeepReadonly<z.output<typeof testListSchema>>;
export type TestEvidence = DeepReadonly<z.output<typeof testEvidenceSchema>>;
