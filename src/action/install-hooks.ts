import { info } from '@actions/core';
import { memoizeOnce } from '../async/memoize.js';
import type { InstallHookFactory } from '../lifecycle/repository/git-repository.js';
import { getTrustedCacheDirectory } from '../sandbox/caches.js';

/** Prepares the runner and caches package downloads between runs. The hooks fire only in runs that execute code. */
export function createRunnerHooks(env: NodeJS.ProcessEnv): InstallHookFactory {
  let isPrepared = false;
  const getInstaller = memoizeOnce(async () => (await import('./program-installer.js')).createProgramInstaller(info));
  return ({ git, base, request, config, cacheDir }) => {
    let saveCache: (() => Promise<string>) | undefined;
    return {
      async beforeInstall() {
        // The model's commands can write to `cacheDir`, so it is never saved after they have run.
        if (isPrepared) return;
        isPrepared = true;
        const [{ discoverGates }, { readBlobs }, { prepareRunner }, { createPackageCache }] = await Promise.all([
          import('../gates/discovery/discover.js'),
          import('../git/blobs.js'),
          import('./runner-setup.js'),
          import('./package-cache.js'),
        ]);
        const { installs, lockFiles } = await discoverGates({ git, commit: base, request, config });
        const keyParts = (await readBlobs(git, base, lockFiles)).values();
        const cache =
          installs.length > 0
            ? createPackageCache({ cacheDir: getTrustedCacheDirectory(cacheDir), keyParts })
            : undefined;
        saveCache = cache?.save;
        const lines = await Promise.all([
          prepareRunner({ sandbox: config.sandbox.enabled, env }),
          cache?.restore() ?? [],
        ]);
        for (const line of lines.flat()) info(line);
      },
      installProgram: async (requirement, commandEnv) => (await getInstaller())(requirement, commandEnv),
      async afterBaseInstall() {
        if (saveCache) info(await saveCache());
      },
    };
  };
}
