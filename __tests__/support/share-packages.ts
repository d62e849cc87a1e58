import { jest } from '@jest/globals';
import { requireInWorker } from './worker-cache.js';

// Jest would load these again for each test file. They have no state and do no I/O, so a worker's files share one copy.
for (const name of ['yaml', 'zod']) jest.unstable_mockModule(name, () => ({ ...requireInWorker(name) }));
