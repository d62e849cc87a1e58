import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { createMemoryDirectory } from '../support/scratch.js';
import { runInPool, runInPoolSync } from '../support/spawn-pool.js';
import { createObjectStore, writeFileAtomically } from './git-objects.js';

const GIT_ENV = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: '/dev/null' };
const NO_COMMIT = '0'.repeat(40);

const CONFIG = `[core]
bare = true
[gc]
auto = 0
[http]
receivepack = true
[receive]
denyNonFastForwards = true
autogc = false
[uploadpack]
allowAnySHA1InWant = true
allowFilter = true
`;

const PRE_RECEIVE = `#!/bin/sh
reject() { printf '%s\\n' "$1" >&2; exit 1; }
[ -z "$REJECTION" ] || reject "$REJECTION"
while read -r old new ref; do
  [ "$new" = ${NO_COMMIT} ] && continue
  if [ -n "$GUARDED_PATH" ]; then
    file=$(git log --format= --name-only "$new" --not --all -- "$GUARDED_PATH" | head -n 1)
    [ -z "$file" ] || reject "$(printf "$GUARDED_REJECTION" "$file")"
  fi
  case " $SIGNED_REFS " in *" $ref "*)
    for commit in $(git rev-list "$new" --not --branches); do
      git cat-file commit "$commit" | grep -q '^gpgsig ' || reject "$UNSIGNED_REJECTION"
    done
  esac
done
`;

/** The bare repository of a fake forge. Refs and objects stay loose, so most reads and writes start no process. */
export function createBareRepository(defaultBranch) {
  const dir = createMemoryDirectory();
  for (const directory of ['objects', 'refs/heads', 'hooks']) mkdirSync(join(dir, directory), { recursive: true });
  writeFileSync(join(dir, 'HEAD'), `ref: refs/heads/${defaultBranch}\n`);
  writeFileSync(join(dir, 'config'), CONFIG);
  writeFileSync(join(dir, 'hooks/pre-receive'), PRE_RECEIVE, { mode: 0o755 });
  const { runGit, runCachedGit, readPackedObject } = createGitCommands(dir);
  const objects = createObjectStore(dir, readPackedObject);

  const repo = {
    dir,
    git: (...args) => runGit(args),
    run: runGit,
    ref(name) {
      const file = join(dir, name);
      return existsSync(`${file}/.`) || !existsSync(file) ? null : readFileSync(file, 'utf8').trim();
    },
    head: (branch = defaultBranch) => repo.ref(`refs/heads/${branch}`),
    branches: () => runGit(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']).split('\n').filter(Boolean),
    setRef(name, oid) {
      // Git checks the name of a new branch, and its conflicts with other refs.
      if (oid && (repo.ref(name) || name.startsWith('refs/pull/'))) writeFileAtomically(join(dir, name), `${oid}\n`);
      else runGit(oid ? ['update-ref', name, oid] : ['update-ref', '-d', name]);
    },

    /** `revision` is a branch, `HEAD` or an object id. */
    object(revision, path = '') {
      const oid = repo.head(revision === 'HEAD' ? defaultBranch : revision) ?? revision;
      return /^[0-9a-f]{40}$/.test(oid) ? objects.readPath(oid, path) : null;
    },
    read: (revision, path) => repo.object(revision, path)?.bytes.toString() ?? null,
    /** The `{name, oid}` of each entry of `directory`. */
    listDirectory(revision, directory) {
      const tree = repo.object(revision, directory);
      const entries = tree ? [...objects.readTree(tree.oid)] : [];
      return entries.map(([name, { oid }]) => ({ name: Buffer.from(name, 'latin1').toString(), oid }));
    },
    files: (revision) => runGit(['ls-tree', '-r', '-z', '--name-only', revision]).split('\0').filter(Boolean),
    log: (revision) =>
      runGit(['log', '-z', '--format=%H%B', revision])
        .split('\0')
        .filter(Boolean)
        .map((entry) => ({ oid: entry.slice(0, 40), message: entry.slice(40).trim() })),
    contains: (commit, ancestor) => runCachedGit(['merge-base', '--is-ancestor', ancestor, commit]).status === 0,
    changed: (from, to, path) => runCachedGit(['diff', '--quiet', from, to, '--', path]).status === 1,
    /** The paths that `head` changes since its merge base with `base`. Both are commit ids. */
    listChangedPaths: (base, head) =>
      runCachedGit(['diff', '--name-only', '-z', `${base}...${head}`])
        .stdout.toString()
        .split('\0')
        .filter(Boolean),
    /** Null if `base` and `head` conflict. */
    mergedTree(base, head) {
      const { status, stdout } = runCachedGit(['merge-tree', '--write-tree', base, head]);
      return status === 0 ? stdout.toString().trim() : null;
    },

    /** Commits `{path: content}` (null deletes) on `parent` and moves `ref` there. */
    commit(ref, parent, files, message, author) {
      const tree = objects.writeTree(parent, files);
      const oid = objects.writeObject(
        'commit',
        formatCommit({ tree, parents: parent ? [parent] : [], message, author }),
      );
      if (ref === `refs/heads/${defaultBranch}`) writeFileAtomically(join(dir, ref), `${oid}\n`);
      else repo.setRef(ref, oid);
      return oid;
    },
    commitTree: (commit) => objects.writeObject('commit', `${formatCommit(commit)}\n`),
    tree: (files) => objects.writeTree(null, files),
  };
  return repo;
}

function createGitCommands(dir) {
  const spawnGit = (args, input) => runInPoolSync('git', args, { cwd: dir, env: GIT_ENV, input });
  const resultsByCommand = new Map();

  function runGit(args, input) {
    const { status, stdout, stderr } = spawnGit(args, input);
    if (status !== 0) throw new Error(`git ${args.join(' ')} exited with status ${status}: ${stderr}`);
    return stdout.toString().trim();
  }

  /** For queries by object id, whose result never changes once the objects exist. */
  function runCachedGit(args, input) {
    const key = `${args.join(' ')} ${input}`;
    const result = resultsByCommand.get(key) ?? spawnGit(args, input);
    if (result.status < 2 && !result.stdout.subarray(-9).includes(' missing\n')) resultsByCommand.set(key, result);
    return result;
  }

  function readPackedObject(oid) {
    const { stdout } = runCachedGit(['cat-file', '--batch'], `${oid}\n`);
    const [, type] = /^\w+ (\w+) \d+\n/.exec(stdout.toString('latin1', 0, 80)) ?? [];
    return type ? { oid, type, bytes: stdout.subarray(stdout.indexOf('\n') + 1, -1) } : null;
  }

  return { runGit, runCachedGit, readPackedObject };
}

function formatCommit({ tree, parents, message, author, signed }) {
  const identity = `${author} <${author}@example.invalid> ${Math.floor(Date.now() / 1000)} +0000`;
  const headers = [
    `tree ${tree}`,
    ...parents.map((oid) => `parent ${oid}`),
    `author ${identity}`,
    `committer ${identity}`,
    ...(signed ? ['gpgsig fake'] : []),
  ];
  return `${headers.join('\n')}\n\n${message}`;
}

/** Reads a smart-HTTP request: its password, whether it is part of a push, and its ref updates. */
export function readGitRequest({ url, headers, body }) {
  const [, path, service] = /^\/(.+?)(?:\.git)?\/(info\/refs|git-(?:upload|receive)-pack)$/.exec(url.pathname) ?? [];
  if (!service) return null;
  const content = headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body;
  const basic = /^basic (.+)$/i.exec(headers.authorization ?? '')?.[1];
  const updates = [];
  for (let offset = 0, size; service === 'git-receive-pack'; offset += size) {
    size = Number.parseInt(content.toString('latin1', offset, offset + 4), 16);
    if (!size) break;
    const [before, after, ref] = content.toString('utf8', offset + 4, offset + size).split(/[ \0\n]/);
    if (ref)
      updates.push({ ref, before: before === NO_COMMIT ? null : before, after: after === NO_COMMIT ? null : after });
  }
  return {
    path,
    service,
    content,
    updates,
    password:
      basic &&
      Buffer.from(basic, 'base64')
        .toString()
        .replace(/^[^:]*:/, ''),
    pushing: url.href.endsWith('git-receive-pack'),
  };
}

/**
 * Responds with `git http-backend`. `policy` may hold `rejection` (reject the push with this text), `guardedPath` with
 * `guardedRejection` (`%s` is the file), and `signedRefs` with `unsignedRejection`.
 */
export async function serveGit(repo, { method, url, headers }, { service, content }, policy = {}) {
  const { stdout: output } = await runInPool('git', ['http-backend'], {
    cwd: repo.dir,
    input: content,
    env: {
      ...GIT_ENV,
      GIT_PROJECT_ROOT: repo.dir,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'],
      PATH_INFO: `/${service}`,
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: method,
      CONTENT_TYPE: headers['content-type'],
      CONTENT_LENGTH: String(content.length),
      REJECTION: policy.rejection,
      GUARDED_PATH: policy.guardedPath,
      GUARDED_REJECTION: policy.guardedRejection,
      SIGNED_REFS: policy.signedRefs?.join(' '),
      UNSIGNED_REJECTION: policy.unsignedRejection,
    },
  });
  const headerEnd = output.indexOf('\r\n\r\n');
  const fields = output.toString('latin1', 0, headerEnd).split('\r\n');
  const { Status = '200', ...responseHeaders } = Object.fromEntries(fields.map((line) => line.split(': ')));
  return { status: Number.parseInt(Status, 10), headers: responseHeaders, body: output.subarray(headerEnd + 4) };
}
