import { mkdtempSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { getSandboxProxyVariables } from '../environment.js';
import type { LaunchSpec, RestrictedCommand } from './launch.js';
import { openListener } from './network.js';
import { isCredentialFree } from './registry-config.js';

const MANAGER_HOMES = { RUSTUP_HOME: '.rustup', PYENV_ROOT: '.pyenv' };

/** macOS: a Seatbelt profile. Seatbelt has no mount or network namespaces, so it denies access instead. */
export async function prepareSeatbeltLaunch({
  script,
  env,
  home,
  layout,
  runDir,
  network,
}: RestrictedCommand): Promise<LaunchSpec> {
  const { git, writable } = layout;
  const proxy = network && (await openListener({ host: '127.0.0.1', port: 0 }, network.filter.accept));
  const emptyHome = mkdtempSync(join(dirname(runDir), 'home-'));
  const gitConfig = git ? [join(git.commonDir, 'config')].filter(isCredentialFree) : [];
  const wrappedCommand = wrapCommandWithSandboxMacOS({
    command: `export TMPDIR="$AGENT_TMPDIR"; ${script}`,
    needsNetworkRestriction: proxy !== null,
    httpProxyPort: proxy?.port,
    allowLocalBinding: true,
    allowUnixSockets: writable,
    readConfig: {
      denyOnly: [...layout.hidden, ...(git ? [git.commonDir] : [])],
      allowWithinDeny: [...layout.readable, ...writable, ...gitConfig, emptyHome],
    },
    writeConfig: {
      allowOnly: [...writable, emptyHome, '/dev/null', '/dev/stdout', '/dev/stderr'],
      denyWithinAllow: git ? [git.commonDir, ...git.readable] : [],
    },
  });
  const managerVariables = Object.entries(MANAGER_HOMES).map(([name, directory]) => [name, join(home, directory)]);
  return {
    program: 'bash',
    args: ['-c', wrappedCommand],
    env: {
      ...Object.fromEntries(managerVariables),
      ...env,
      ...(proxy && getSandboxProxyVariables(proxy.port, env)),
      HOME: emptyHome,
      GIT_CONFIG_NOSYSTEM: '1',
      // The profile's wrapper sets TMPDIR to a different directory.
      AGENT_TMPDIR: env.TMPDIR,
    },
    release() {
      proxy?.close();
      rmSync(emptyHome, { recursive: true, force: true });
    },
  };
}
