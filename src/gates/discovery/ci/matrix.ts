import { isDeepStrictEqual } from 'node:util';
import { isMapping } from '../../../domain/json.js';
import { mappingSchema, UNRESOLVED } from './job.js';

type MatrixEntry = Record<string, unknown>;

/** GitHub's own limit. */
const MAX_ENTRIES = 256;
const MAX_TASK_ENTRIES = 12;
const UNUSUAL_VALUE =
  /nightly|beta|canary|head|alpha|\brc\b|-dev|next|experimental|pypy|jruby|truffle|graal|\dt\b|lowest|minim|oldest|msrv|valgrind|saniti|[atm]san|musl|arm|aarch|i686|wasm|32\b|386|clang|windows|macos/gi;
/** A dimension with such a name selects what the job checks, and not the platform that it checks it on. */
const TASK_DIMENSION =
  /^(?:scripts?|tasks?|commands?|cmd|checks?|suite|packages?|dir(?:ectory)?|projects?|workspace|modules?|apps?|services?)$/i;
/** So does a dimension that is a step's whole command, or the name of its script or target. */
const TASK_REFERENCE =
  /^ *(?:(?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just|task) [\w:-]*(?=\$)|(?=\$[^}]*\}\} *$))\$\{\{ *matrix\.([\w-]+)/gm;

/** Expands `strategy.matrix`. A matrix that is computed during the run has one entry, with the key `UNRESOLVED`. */
function listEntries(matrix: unknown): MatrixEntry[] {
  const { include, exclude, ...dimensions } = mappingSchema.parse(matrix);
  if ([matrix, include].some((value) => typeof value === 'string')) return [{ [UNRESOLVED]: true }];
  const listMappings = (value: unknown): MatrixEntry[] => (Array.isArray(value) ? value.filter(isMapping) : []);
  const agrees = (entry: MatrixEntry, other: MatrixEntry): boolean =>
    Object.keys(dimensions).every((key) => !(key in other) || isDeepStrictEqual(entry[key], other[key]));
  const product = Object.entries(dimensions)
    .reduce<MatrixEntry[]>(
      (entries, [key, values]) =>
        entries.flatMap((entry) => [values].flat().map((value) => ({ ...entry, [key]: value }))).slice(0, MAX_ENTRIES),
      Object.keys(dimensions).length > 0 ? [{}] : [],
    )
    .filter((entry) => !listMappings(exclude).some((exclusion) => agrees(entry, exclusion)));
  const inclusions = listMappings(include);
  const entries = [
    ...product.map((entry) => Object.assign({}, entry, ...inclusions.filter((inclusion) => agrees(entry, inclusion)))),
    ...inclusions.filter((inclusion) => !product.some((entry) => agrees(entry, inclusion))),
  ];
  return entries.length > 0 ? entries : [{}];
}

/**
 * Selects one ordinary entry for each task that the matrix lists, or just one. `countSteps` returns the number of steps
 * that an entry enables, or -1 if the job does not run on Linux with it.
 */
export function selectMatrixEntries(
  matrix: unknown,
  scripts: string[],
  countSteps: (entry: MatrixEntry) => number,
): MatrixEntry[] {
  const taskKeys = [...scripts.join('\n').matchAll(TASK_REFERENCE)].map(([, key]) => key);
  const groups = new Map<string, { entries: MatrixEntry[]; score: number }>();
  for (const entry of listEntries(matrix)) {
    const stepCount = countSteps(entry);
    if (stepCount < 0) continue;
    const description = JSON.stringify(Object.entries(entry).map(([key, value]) => (value === true ? key : value)));
    const score = stepCount - 100 * (description.match(UNUSUAL_VALUE)?.length ?? 0);
    const task = JSON.stringify(
      Object.entries(entry).filter(([key]) => TASK_DIMENSION.test(key) || taskKeys.includes(key)),
    );
    const group = groups.get(task);
    if (group?.score === score) group.entries.push(entry);
    else if (!group || score > group.score) groups.set(task, { entries: [entry], score });
  }
  // The first version of a list is often obsolete, and the last one a prerelease.
  return [...groups.values()]
    .slice(0, MAX_TASK_ENTRIES)
    .flatMap(({ entries }) => entries.slice(entries.length >> 1).slice(0, 1));
}
