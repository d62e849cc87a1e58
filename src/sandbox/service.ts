import { mkdir, mkdtemp, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from '../domain/config.js';
import { removeDirectory } from '../process/directories.js';
import { quoteShellWord } from '../process/shell-syntax.js';
import type { Env } from '../process/spawn.js';
import type { Redactor } from '../text/redact.js';
import { getCacheVariables } from './caches.js';
import { getCommandVariables, getProxyVariables, NON_INTERACTIVE_ENV } from './environment.js';
import type { LaunchSpec } from './isolation/launch.js';
import { createSandbox } from './isolation/sandbox.js';

/** Where `npx` and `uvx` download from. */
const REGISTRY_HOSTS = ['registry.npmjs.org', 'pypi.org', 'files.pythonhosted.org'];

export interface ServiceHost {
  settings: Config['sandbox'];
  env: Env;
  redactor: Redactor;
  /** The parent of each service's directory. The model's commands must be unable to read it. */
  scratchDir: string;
}

interface ServiceSpec {
  argv: string[];
  variables: Env;
  hosts: string[];
  readable: string[];
}

interface ServiceLaunch extends Omit<LaunchSpec, 'release'> {
  refusedHosts: string[];
  /** Call once the process has ended. */
  release(): Promise<void>;
}

/**
 * The command line of a long-lived process in a sandbox of its own. It shares no directory, cache or namespace with the
 * model's commands, so `variables` may contain secrets.
 */
export async function prepareServiceLaunch(host: ServiceHost, spec: ServiceSpec): Promise<ServiceLaunch> {
  const { settings, env, redactor, scratchDir } = host;
  const root = await realpath(await mkdtemp(join(scratchDir, 's')));
  const [tree, runDir] = [join(root, 'w'), join(root, 'r')];
  await Promise.all([mkdir(tree), mkdir(runDir)]);
  const openNetwork = !settings.enabled || settings.network === 'open';
  const inherited = getCommandVariables(env, settings, redactor);
  const serviceEnv = {
    ...inherited,
    ...(openNetwork && getProxyVariables(env)),
    ...NON_INTERACTIVE_ENV,
    ...getCacheVariables(join(tree, '.cache'), inherited, { sandbox: settings.enabled, pnpm: false }),
    TMPDIR: tree,
    ...spec.variables,
  };
  const script = `cd ${quoteShellWord(tree)} && exec ${spec.argv.map(quoteShellWord).join(' ')}`;
  const sandboxOptions = { settings, env, hosts: [...REGISTRY_HOSTS, ...spec.hosts], hidden: [scratchDir] };
  const command = { script, env: serviceEnv, tree, runDir, readable: spec.readable, writable: [], openNetwork };
  const launch = settings.enabled
    ? await (await createSandbox(sandboxOptions, root))(command)
    : { program: 'bash', args: ['-c', script], env: serviceEnv, refusedHosts: [], release() {} };
  return {
    ...launch,
    release() {
      launch.release();
      return removeDirectory(root);
    },
  };
}
