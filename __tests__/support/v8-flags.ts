import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 optimizes a function early, on other threads. Tests run most functions too briefly to recover that cost, so
 * this raises the threshold 30 times. Later versions have no such flag.
 */
if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=2000000');
