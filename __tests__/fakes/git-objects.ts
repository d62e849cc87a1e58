import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';

const TREE_MODE = '40000';
const OID_BYTES = 20;

/**
 * Reads and writes the loose objects of the repository in `dir` without starting git, because a fork of a Jest worker
 * costs more than the request that it serves. `readPackedObject(oid)` is called for any other object.
 */
export function createObjectStore(dir, readPackedObject) {
  const getPath = (oid) => join(dir, 'objects', oid.slice(0, 2), oid.slice(2));

  const objectsByOid = new Map();

  /** Returns `{oid, type, bytes}`, or null if `oid` does not exist. */
  function readObject(oid) {
    if (!objectsByOid.get(oid)) objectsByOid.set(oid, loadObject(oid));
    return objectsByOid.get(oid);
  }

  function loadObject(oid) {
    if (!existsSync(getPath(oid))) return readPackedObject(oid);
    const data = inflateSync(readFileSync(getPath(oid)));
    return { oid, type: data.toString('latin1', 0, data.indexOf(' ')), bytes: data.subarray(data.indexOf(0) + 1) };
  }

  function writeObject(type, content) {
    const bytes = Buffer.from(content);
    const data = Buffer.concat([Buffer.from(`${type} ${bytes.length}\0`), bytes]);
    const oid = createHash('sha1').update(data).digest('hex');
    if (!objectsByOid.get(oid)) writeFileAtomically(getPath(oid), deflateSync(data, { level: 1 }));
    objectsByOid.set(oid, { oid, type, bytes });
    return oid;
  }

  /** The entries of a tree or of a commit's tree, by name. Names are latin1, so that any bytes survive. */
  function readTree(treeish) {
    const { type, bytes } = readObject(treeish);
    if (type === 'commit') return readTree(/^tree (\w+)/.exec(bytes.toString())[1]);
    const entries = new Map();
    for (let offset = 0; type === 'tree' && offset < bytes.length; ) {
      const [nameStart, oidStart] = [bytes.indexOf(' ', offset) + 1, bytes.indexOf(0, offset) + 1];
      entries.set(bytes.toString('latin1', nameStart, oidStart - 1), {
        mode: bytes.toString('latin1', offset, nameStart - 1),
        oid: bytes.toString('hex', oidStart, oidStart + OID_BYTES),
      });
      offset = oidStart + OID_BYTES;
    }
    return entries;
  }

  /** Applies `changes`, a list of `[pathSegments, content]`. Returns the entries of the resulting tree. */
  function applyChanges(treeish, changes) {
    const entries = treeish ? readTree(treeish) : new Map();
    const changesByDirectory = new Map();
    for (const [[name, ...rest], content] of changes) {
      if (rest.length > 0) changesByDirectory.set(name, [...(changesByDirectory.get(name) ?? []), [rest, content]]);
      else if (content === null) entries.delete(name);
      else entries.set(name, { mode: '100644', oid: writeObject('blob', content) });
    }
    for (const [name, nestedChanges] of changesByDirectory) {
      const subtree = entries.get(name)?.mode === TREE_MODE ? entries.get(name).oid : null;
      const children = applyChanges(subtree, nestedChanges);
      if (children.size > 0) entries.set(name, { mode: TREE_MODE, oid: writeEntries(children) });
      else if (subtree) entries.delete(name);
    }
    return entries;
  }

  function writeEntries(entries) {
    // Git sorts a directory as if its name ended in a slash.
    const getSortKey = ([name, { mode }]) => (mode === TREE_MODE ? `${name}/` : name);
    const records = [...entries]
      .sort((left, right) => (getSortKey(left) < getSortKey(right) ? -1 : 1))
      .flatMap(([name, { mode, oid }]) => [Buffer.from(`${mode} ${name}\0`, 'latin1'), Buffer.from(oid, 'hex')]);
    return writeObject('tree', Buffer.concat(records));
  }

  return {
    readObject,
    writeObject,
    readTree,
    /** The object at `path` in a tree or commit, or null. */
    readPath(treeish, path) {
      let object = readObject(treeish);
      for (const name of splitPath(path)) {
        const entry = object && readTree(object.oid).get(name);
        object = entry ? readObject(entry.oid) : null;
      }
      return object;
    },
    /** Applies `{path: content}` (null deletes) to `treeish`, or to an empty tree if it is null. Returns the tree's id. */
    writeTree(treeish, files) {
      const changes = Object.entries(files).map(([path, content]) => [splitPath(path), content]);
      return writeEntries(applyChanges(treeish, changes));
    },
  };
}

/** A git process may read `path` at any time. */
export function writeFileAtomically(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.lock`, content);
  renameSync(`${path}.lock`, path);
}

function splitPath(path) {
  return Buffer.from(path).toString('latin1').split('/').filter(Boolean);
}
