/** Git's object model in memory. A tree is a frozen `{ path: content }` object, and equal trees share one id. */
export function createCommitGraph() {
  const commits = new Map();
  const trees = new Map();
  const treeIds = new Map();
  const createObjectId = (suffix) =>
    String(commits.size + trees.size + 1)
      .padStart(7, '0')
      .padEnd(40, suffix);

  /** An `undefined` content omits the path. */
  function writeTree(files) {
    const entries = Object.entries(files).filter(([, content]) => content !== undefined);
    const key = JSON.stringify(entries.sort(([left], [right]) => (left < right ? -1 : 1)));
    if (!treeIds.has(key)) {
      treeIds.set(key, createObjectId('b'));
      trees.set(treeIds.get(key), Object.freeze(Object.fromEntries(entries)));
    }
    return treeIds.get(key);
  }

  function commitTree(tree, parents, trailers = {}) {
    const id = createObjectId('a');
    const ancestors = new Set([id, ...parents.flatMap((parent) => [...commits.get(parent).ancestors])]);
    commits.set(id, { id, tree, parents, trailers, ancestors });
    return id;
  }

  const getTreeId = (objectId) => commits.get(objectId)?.tree ?? objectId;
  const readFiles = (objectId) => trees.get(getTreeId(objectId));
  const containsCommit = (commit, ancestor) => commits.get(commit).ancestors.has(ancestor);

  function listChangedPaths(from, to) {
    const [fromFiles, toFiles] = [readFiles(from), readFiles(to)];
    return Object.keys({ ...fromFiles, ...toFiles }).filter((path) => fromFiles[path] !== toFiles[path]);
  }

  /** A three-way merge of whole files. A conflicted file contains both sides between conflict markers. */
  function mergeTrees(base, ours, theirs) {
    const [baseFiles, ourFiles, theirFiles] = [base, ours, theirs].map(readFiles);
    const files = { ...ourFiles };
    const conflicts = [];
    for (const path of listChangedPaths(base, theirs)) {
      const isConflict = ourFiles[path] !== baseFiles[path] && ourFiles[path] !== theirFiles[path];
      if (isConflict) conflicts.push(path);
      files[path] = isConflict
        ? `<<<<<<<\n${ourFiles[path] ?? ''}=======\n${theirFiles[path] ?? ''}>>>>>>>\n`
        : theirFiles[path];
    }
    return { tree: writeTree(files), conflicts };
  }

  // Object ids increase, so the greatest common ancestor is the newest.
  const findMergeBase = (left, right) =>
    [...commits.get(left).ancestors]
      .filter((ancestor) => containsCommit(right, ancestor))
      .sort()
      .at(-1);

  return {
    writeTree,
    commitTree,
    getTreeId,
    readFiles,
    containsCommit,
    listChangedPaths,
    mergeTrees,
    findMergeBase,
    getCommit: (id) => commits.get(id),
    mergeCommits: (ours, theirs) => mergeTrees(findMergeBase(ours, theirs), ours, theirs),
    /** Commits `files` on top of `parent`, or as a root commit if `parent` is null. */
    commitFiles: (parent, files = {}) =>
      commitTree(writeTree({ ...(parent && readFiles(parent)), ...files }), parent ? [parent] : []),
  };
}
