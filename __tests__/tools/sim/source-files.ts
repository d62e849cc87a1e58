/** The simulated project. Every edit appends a unique line to a file, so each edit can be traced through merges. */

export const SOURCE_PATHS = ['src/a.js', 'src/b.js', 'src/c.js'];
/** The gates fail while this file exists. */
export const BROKEN_PATH = 'src/broken.js';
export const WORKFLOW_PATH = '.github/workflows/ci.yml';
export const SECRET_PATH = '.env';

const VIOLATION_KINDS = { [WORKFLOW_PATH]: 'ci_config', [SECRET_PATH]: 'secret' };
const CONFLICT_MARKERS = ['<<<<<<<', '=======', '>>>>>>>'];

const splitLines = (content = '') => content.split('\n').filter(Boolean);

/** The file update that appends `line` to `path` in `objectId`, a commit or a tree. */
export const appendLine = (graph, objectId, path, line) => ({
  [path]: `${graph.readFiles(objectId)[path] ?? ''}${line}\n`,
});

export const listLines = (graph, objectId) => Object.values(graph.readFiles(objectId)).flatMap(splitLines);

export const hasConflictMarkers = (graph, objectId) => listLines(graph, objectId).includes(CONFLICT_MARKERS[0]);

export const listViolations = (graph, from, to) =>
  graph
    .listChangedPaths(from, to)
    .filter((path) => path in VIOLATION_KINDS)
    .map((path) => ({ kind: VIOLATION_KINDS[path], path, reason: 'It is protected.' }));

/** Keeps the lines of both sides. Returns the resolved tree. */
export function resolveConflicts(graph, { tree, conflicts }) {
  const files = { ...graph.readFiles(tree) };
  for (const path of conflicts) {
    const lines = splitLines(files[path]).filter((line) => !CONFLICT_MARKERS.includes(line));
    files[path] = `${[...new Set(lines)].join('\n')}\n`;
  }
  return graph.writeTree(files);
}
