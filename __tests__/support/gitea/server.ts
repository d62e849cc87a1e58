import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { findProgram } from '../../../src/process/paths.js';
import { listenOnLoopback } from '../loopback.js';
import { runInPoolSync } from '../spawn-pool.js';

export const AGENT_LOGIN = 'agent';
export const REVIEW_BOT = 'review-bot';
export const OWNER = 'acme';
const NOBODY_ID = 65534;
const USERS = [AGENT_LOGIN, REVIEW_BOT, 'maintainer', 'developer', 'triager', 'outsider'];

/** The `gitea` on PATH, or the one that .ci/run installs. Null if there is none. */
export function findGitea() {
  const tools = `${process.env.AGENT_ACTION_CI_TOOLS ?? '/var/tmp/agent-action-ci-tools'}-gitea/bin`;
  return findProgram('gitea', { PATH: [process.env.PATH, tools].join(delimiter) }) ?? null;
}

function formatSettings(dir, port, maxPageSize) {
  return `RUN_MODE = prod
WORK_PATH = ${dir}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
PUBLIC_URL_DETECTION = auto
LOCAL_ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${dir}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[repository]
ROOT = ${dir}/repositories
[git.config]
core.hooksPath = ${dir}/hooks
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = bcrypt$4
[service]
DISABLE_REGISTRATION = true
[oauth2]
ENABLED = false
[api]
MAX_RESPONSE_ITEMS = ${maxPageSize}
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[cron.start_schedule_tasks]
ENABLED = false
[time]
DEFAULT_UI_LOCATION = Asia/Tokyo
[log]
MODE = file
LEVEL = Warn
`;
}

/**
 * Starts a real Gitea on loopback, with the organization OWNER and one account for each role. `call` is synchronous,
 * like the user actions of the fake forges. The server's time zone is not UTC, so that a time compared as text fails.
 */
export async function startGiteaServer({ maxPageSize = 50 } = {}) {
  const program = findGitea();
  if (!program) throw new Error('gitea is not installed. Install it from conda-forge, or run .ci/run.');
  // Gitea refuses to run as root, and another user cannot enter the tests' TMPDIR.
  const dir = realpathSync(mkdtempSync('/tmp/agent-action-gitea-'));
  const identity = process.getuid() === 0 ? { uid: NOBODY_ID, gid: NOBODY_ID } : {};
  const listener = await listenOnLoopback(() => {});
  await listener.close();
  const settingsFile = join(dir, 'custom/conf/app.ini');
  mkdirSync(join(dir, 'custom/conf'), { recursive: true });
  writeFileSync(settingsFile, formatSettings(dir, listener.port, maxPageSize));
  for (const path of identity.uid ? ['', 'custom', 'custom/conf', 'custom/conf/app.ini'] : [])
    chownSync(join(dir, path), NOBODY_ID, NOBODY_ID);

  writeHooks(dir, program);

  const env = { PATH: process.env.PATH, HOME: dir, USER: 'gitea', GITEA_WORK_DIR: dir, GOGC: '400' };
  const options = { ...identity, cwd: dir, env };
  const password = randomBytes(9).toString('hex');
  execFileSync(program, ['migrate'], options);
  const account = ['--username', 'site-admin', '--email', 'site-admin@example.invalid', '--password', password];
  const output = execFileSync(program, ['admin', 'user', 'create', '--admin', '--access-token', ...account], options);
  const adminToken = /\b[\da-f]{40}\b/.exec(output)[0];

  const child = spawn(program, ['web'], { ...options, stdio: 'ignore' });
  function stop() {
    child.kill('SIGKILL');
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  }
  process.once('exit', stop);
  const url = `http://127.0.0.1:${listener.port}`;
  while (!(await fetch(`${url}/api/healthz`).catch(() => null))?.ok) {
    if (child.exitCode !== null) throw new Error(`gitea web exited with status ${child.exitCode}.`);
    await setTimeout(100);
  }

  const server = {
    url,
    dir,
    password,
    repositoryCount: 0,
    /** Calls the API as `login`, or as the site administrator if it is null. */
    call: (login, method, path, body) =>
      sendRequest(method, `${url}/api/v1${path}`, body, {
        authorization: `token ${adminToken}`,
        ...(login && { sudo: login }),
      }),
    createUser(username) {
      const fields = { username, password, email: `${username}@example.invalid`, must_change_password: false };
      server.call(null, 'POST', '/admin/users', fields);
    },
    createToken(login, scopes = ['write:repository', 'write:issue', 'read:user', 'read:organization']) {
      const fields = { name: randomBytes(6).toString('hex'), scopes };
      const headers = { authorization: `Basic ${btoa(`${login}:${password}`)}` };
      const { id, sha1 } = sendRequest('POST', `${url}/api/v1/users/${login}/tokens`, fields, headers);
      return {
        token: sha1,
        revoke: () => sendRequest('DELETE', `${url}/api/v1/users/${login}/tokens/${id}`, undefined, headers),
      };
    },
    async close() {
      process.off('exit', stop);
      child.kill('SIGKILL');
      await once(child, 'exit');
      stop();
    },
  };
  createOrganization(server);
  return server;
}

/**
 * Each of Gitea's git hooks starts the whole program, which dominates the tests' CPU time. These run the same commands,
 * but not for an internal push, which they ignore, and omit `update`, which only rejects a push to refs/pull/.
 */
function writeHooks(dir, program) {
  mkdirSync(join(dir, 'hooks'));
  for (const name of ['pre-receive', 'post-receive', 'proc-receive']) {
    const command = `GOGC=off exec '${program}' hook --config='${dir}/custom/conf/app.ini' ${name}`;
    writeFileSync(join(dir, 'hooks', name), `#!/bin/sh\n[ "$GITEA_INTERNAL_PUSH" = true ] || ${command}\n`, {
      mode: 0o755,
    });
  }
}

/** The teams grant access by unit, as Gitea's team form does. */
function createOrganization({ call, createUser }) {
  for (const login of USERS) createUser(login);
  call(null, 'POST', '/admin/users/maintainer/orgs', { username: OWNER, visibility: 'public' });
  for (const [name, code, members] of [
    ['developers', 'write', ['developer', AGENT_LOGIN]],
    ['triagers', 'read', ['triager', REVIEW_BOT]],
  ]) {
    const units_map = { 'repo.code': code, 'repo.issues': 'write', 'repo.pulls': 'write' };
    const team = call('maintainer', 'POST', `/orgs/${OWNER}/teams`, {
      name,
      units_map,
      includes_all_repositories: true,
    });
    for (const login of members) call('maintainer', 'PUT', `/teams/${team.id}/members/${login}`);
  }
}

/** Returns the parsed body. Throws an error with `status` unless the request succeeds. `{form}` is a multipart field. */
export function sendRequest(method, url, body, headers) {
  const jsonArgs = body ? ['--header', 'content-type: application/json', '--data-binary', '@-'] : [];
  const args = [
    ...['--silent', '--show-error', '--noproxy', '*', '--request', method, '--write-out', '%{http_code}'],
    ...Object.entries(headers).flatMap(([name, value]) => ['--header', `${name}: ${value}`]),
    ...(body?.form ? ['--form', body.form] : jsonArgs),
    url,
  ];
  const options = { env: { PATH: process.env.PATH }, input: body && JSON.stringify(body) };
  const { stdout, stderr } = runInPoolSync('curl', args, options);
  const [text, status] = [stdout.toString().slice(0, -3), Number(stdout.subarray(-3))];
  if (status >= 200 && status < 300) return JSON.parse(text || 'null');
  throw Object.assign(new Error(`${method} ${url} returned status ${status}: ${text}${stderr}`), { status });
}

/** Blocks until `condition` returns a truthy value, and returns it. Gitea applies some effects from a queue. */
export function waitUntil(condition, timeoutMs = 120_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; ) {
    const result = condition();
    if (result) return result;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
  }
  throw new Error(`Timed out after ${timeoutMs} ms: ${condition}`);
}
