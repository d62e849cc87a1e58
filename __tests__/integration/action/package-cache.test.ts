import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from '@jest/globals';
import { startServer } from '../../support/cleanup.js';
import { startProcess } from '../../support/cli.js';
import { createTempDirectory, writeFiles } from '../../support/scratch.js';

/** A fake of version 1 of the runner's cache service, with only the endpoints that the library calls. */
async function startCacheService({ readOnly = false } = {}) {
  const entries = [];
  const port = await startServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const body = await buffer(request);
    const id = Number(pathname.split('/').at(-1));
    if (pathname.startsWith('/archive/')) return response.end(entries[id - 1].archive);
    if (pathname.endsWith('/cache')) {
      const keys = searchParams.get('keys').split(',');
      const index = entries.findIndex((entry) => keys.some((key) => entry.key.startsWith(key)));
      if (index < 0) return response.writeHead(204).end();
      const archiveLocation = `http://${request.headers.host}/archive/${index + 1}`;
      return response.end(JSON.stringify({ cacheKey: entries[index].key, archiveLocation }));
    }
    if (readOnly) return response.writeHead(403).end('{"message":"cache write denied: read-only"}');
    if (pathname.endsWith('/caches')) return response.end(JSON.stringify({ cacheId: entries.push(JSON.parse(body)) }));
    if (request.method === 'PATCH') entries[id - 1].archive = body;
    response.writeHead(204).end();
  });
  return { entries, env: { ACTIONS_CACHE_URL: `http://127.0.0.1:${port}/`, ACTIONS_RUNTIME_TOKEN: 'dummy' } };
}

/** Runs in a child process, because the library reads the real `process.env`. */
async function restoreAndSave(cacheDir, lockFileContent, env) {
  const script = `import { createPackageCache } from ${JSON.stringify(resolve('src/action/package-cache.ts'))};
    const cache = createPackageCache(${JSON.stringify({ cacheDir, keyParts: [lockFileContent] })});
    console.error(await cache.restore(), await cache.save());`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  const options = { env: { ...env, RUNNER_TEMP: createTempDirectory(), GITHUB_WORKSPACE: join(cacheDir, '..') } };
  const { code, stderr } = await startProcess(process.execPath, args, options).done;
  expect(code).toBe(0);
  return stderr;
}

test('saves once for each lock file, and starts a changed one from the last cache', async () => {
  const { entries, env } = await startCacheService();
  const dir = createTempDirectory();
  writeFiles(dir, { 'shared/npm/package': 'bytes' });
  expect(await restoreAndSave(dir, 'one', env)).toContain('no package cache yet. Saved');
  expect(await restoreAndSave(dir, 'one', env)).toContain('up to date');
  rmSync(dir, { recursive: true });
  expect(await restoreAndSave(dir, 'two', env)).toContain('Restored the package cache. Saved');
  expect(readFileSync(join(dir, 'shared/npm/package'), 'utf8')).toBe('bytes');
  expect(entries).toHaveLength(2);
});

test('continues when the save is rejected or there is no service', async () => {
  const dir = createTempDirectory();
  writeFiles(dir, { package: 'bytes' });
  expect(await restoreAndSave(dir, 'one', (await startCacheService({ readOnly: true })).env)).toContain(
    'cache-mode: write',
  );
  expect(await restoreAndSave(dir, 'one', {})).toContain('no cache service');
});
