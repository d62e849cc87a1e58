import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { resolveRealPath } from '../../process/paths.js';
import type { Env } from '../../process/spawn.js';
import type { GitView } from './git-view.js';
import { isCredentialFree, listRegistryConfigFiles } from './registry-config.js';
import { listToolchainPaths } from './toolchains.js';

const PRIVATE_PATHS = [
  ...['/home', '/root', '/Users', '/tmp', '/var/tmp', '/run', '/var/run', '/mnt', '/media', '/Volumes'],
  ...['/etc/shadow', '/etc/shadow-', '/etc/gshadow', '/etc/ssh', '/etc/ssl/private', '/etc/gitlab-runner'],
  ...['/etc/gitconfig', '/var/lib/docker', '/var/lib/cloud', '/var/lib/waagent', '/var/log', '/secrets', '/certs'],
  // A self-hosted runner often shares its machine with deployed services.
  ...['/srv', '/data', '/var/www', '/var/backups', '/var/mail', '/var/spool', '/var/lib/jenkins', '/var/lib/kubelet'],
  ...['/etc/kubernetes', '/etc/rancher', '/etc/letsencrypt', '/etc/environment'],
  // A GitLab runner's Docker executor keeps the caches of other jobs here.
  '/cache',
];
const PRIVATE_VARIABLES = [
  ...['HOME', 'TMPDIR', 'XDG_RUNTIME_DIR', 'XDG_CONFIG_HOME'],
  ...['RUNNER_TEMP', 'RUNNER_WORKSPACE', 'GITHUB_WORKSPACE', 'GITHUB_ENV', 'GITHUB_EVENT_PATH'],
  ...['CI_PROJECT_DIR', 'CI_BUILDS_DIR', 'RUNNER_TEMP_PROJECT_DIR'],
  ...['GOOGLE_APPLICATION_CREDENTIALS', 'AWS_WEB_IDENTITY_TOKEN_FILE', 'AWS_SHARED_CREDENTIALS_FILE', 'KUBECONFIG'],
  ...['AWS_CONFIG_FILE', 'AZURE_CONFIG_DIR', 'AZURE_FEDERATED_TOKEN_FILE', 'ANTHROPIC_IDENTITY_TOKEN_FILE'],
  ...['GOOGLE_GHA_CREDS_PATH', 'CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE', 'CLOUDSDK_CONFIG'],
];
const MOUNT_TABLE_PATH = '/proc/self/mounts';
/** Placeholder values of a path variable, such as `/dev/null`. */
const NEVER_HIDDEN = /^\/$|^\/dev\//;
/** A self-hosted runner stores its credentials two directories above RUNNER_TEMP. */
const RUNNER_FILES = ['.credentials', '.credentials_rsaparams', '.env', '_diag'];

/** Exceptions to the read-only root filesystem. Of two nested paths, the deeper one takes precedence. */
export interface MountLayout {
  hidden: string[];
  readable: string[];
  writable: string[];
  git: GitView | null;
}

/** The paths hidden from every command, and the `readable` exceptions under them. */
interface HostPaths {
  home: string;
  hidden: string[];
  readable: string[];
}

export function collectHostPaths(env: Env, extraReadable: string[]): HostPaths {
  const home = env.HOME ?? homedir();
  const variablePaths = PRIVATE_VARIABLES.flatMap((name) => env[name] ?? []).filter((path) => isAbsolute(path));
  const runnerPaths = env.RUNNER_TEMP ? RUNNER_FILES.map((name) => join(env.RUNNER_TEMP ?? '', '../..', name)) : [];
  const hidden = [
    ...PRIVATE_PATHS,
    ...variablePaths,
    ...runnerPaths,
    ...listGitlabDirectories(env),
    homedir(),
    tmpdir(),
    ...listUnixSockets(),
  ].map(resolveRealPath);
  // A PATH entry may be the home directory itself, which only `extraReadable` may expose.
  const toolchains = [...new Set(listToolchainPaths(env, home, hidden))].filter(
    (path) => !hidden.includes(resolveRealPath(path)),
  );
  const extraPaths = extraReadable.map((path) => resolve(path.replace(/^~(?=\/|$)/, () => home)));
  const readable = [
    ...toolchains,
    ...listRegistryConfigFiles(home).filter(isCredentialFree),
    '/etc/resolv.conf',
    ...extraPaths,
  ];
  return { home, hidden, readable: [...new Set(readable.flatMap((path) => [resolve(path), resolveRealPath(path)]))] };
}

/** File-type variables are stored next to the checkout, and on Kubernetes the job's script holds every variable. */
function listGitlabDirectories({ CI_PROJECT_DIR, CI_PROJECT_ID, CI_JOB_ID }: Env): string[] {
  if (!CI_PROJECT_DIR) return [];
  const mounts = existsSync(MOUNT_TABLE_PATH) ? readFileSync(MOUNT_TABLE_PATH, 'utf8').split(/\s/) : [];
  // A runner's settings can put these two under any directory.
  const names = ['scripts', 'logs'].map((name) => `/${name}-${CI_PROJECT_ID}-${CI_JOB_ID}`);
  return [`${CI_PROJECT_DIR}.tmp`, ...names, ...mounts.filter((path) => names.some((name) => path.endsWith(name)))];
}

export function buildMountLayout(
  hostPaths: HostPaths,
  git: GitView | null,
  paths: Omit<MountLayout, 'git'>,
): MountLayout {
  const checkouts = git?.checkouts ?? [];
  const hidden = selectOutermostPaths(
    [...hostPaths.hidden, ...checkouts, ...paths.hidden].filter((path) => !NEVER_HIDDEN.test(path)),
  );
  const exposedPaths = hostPaths.readable.filter(
    (path) => containsPath(hidden, path) && !containsPath(paths.writable, path) && !checkouts.includes(path),
  );
  const mountedPaths = selectOutermostPaths(exposedPaths);
  const readable = [...mountedPaths, ...paths.readable, ...(git?.readable ?? [])].filter((path) => existsSync(path));
  // Exposing a directory must not expose a hidden path inside it, also where it is mounted under a symlink's name.
  const nestedHiddenPaths = mountedPaths.flatMap((mountedPath) => {
    const realPath = resolveRealPath(mountedPath);
    return [...hostPaths.hidden, ...checkouts]
      .filter((path) => path.startsWith(`${realPath}/`))
      .map((path) => mountedPath + path.slice(realPath.length));
  });
  return { hidden: [...hidden, ...selectOutermostPaths(nestedHiddenPaths)], readable, writable: paths.writable, git };
}

function containsPath(directories: string[], path: string): boolean {
  return directories.some((directory) => path === directory || path.startsWith(`${directory}/`));
}

/** The existing `paths` that are not inside another one. */
function selectOutermostPaths(paths: string[]): string[] {
  const outermostPaths: string[] = [];
  for (const path of [...new Set(paths)].sort()) {
    if (!containsPath(outermostPaths, path) && existsSync(path)) outermostPaths.push(path);
  }
  return outermostPaths;
}

/** A read-only mount does not stop a command from connecting to a Unix socket. */
function listUnixSockets(): string[] {
  if (!existsSync('/proc/net/unix')) return [];
  const socketPaths = new Set(readFileSync('/proc/net/unix', 'utf8').match(/(?<= )\/.*$/gm));
  return [...socketPaths].filter((path) => existsSync(path) && statSync(path).isSocket());
}
