import { existsSync, readFileSync } from 'node:fs';
import { computeSourceHash, SOURCE_HASH_PATH } from './source-hash.js';

// AGENT_ACTION_BUNDLE selects a bundle other than dist/, such as an earlier release.
if (!process.env.AGENT_ACTION_BUNDLE) {
  const expected = computeSourceHash();
  const actual = existsSync(SOURCE_HASH_PATH) ? readFileSync(SOURCE_HASH_PATH, 'utf8').trim() : 'no file';
  if (actual !== expected) {
    throw new Error(
      `dist/ is stale: expected ${expected} in ${SOURCE_HASH_PATH}, got ${actual}. Run \`npm run build\`.`,
    );
  }
}
