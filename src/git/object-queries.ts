import type { ProcessResult } from '../process/spawn.js';

/** Several checks read the same diff and the same blobs. Objects are immutable, so one git process answers them all. */

const MAX_ENTRY_COUNT = 64;
const MAX_ENTRY_BYTES = 256 * 1024;
const OBJECT_ID = '[0-9a-f]{40}(?:[0-9a-f]{24})?';
/** No flag prints a patch or a line count, since those depend on the worktree's attributes. */
const TREE_LISTING = new RegExp(
  `^diff-tree -r -z --(?:raw|name-only)(?: -M| --diff-filter=\\w+| --ignore-submodules=none)*(?: ${OBJECT_ID}){2}(?: --)?$`,
);
const BATCH_READ = /^cat-file --batch(?:-check=%\(objectsize\)| --buffer| -z)$/;
const OBJECT_NAME = new RegExp(`^${OBJECT_ID}(?::|$)`);

type RunQuery = () => Promise<ProcessResult>;

/** Returns a function that calls `run`, unless `args` and `input` name only object ids and have a recent result. */
export function createObjectQueryCache(): (
  args: string[],
  input: string | Buffer | undefined,
  run: RunQuery,
) => Promise<ProcessResult> {
  const results = new Map<string, Promise<ProcessResult>>();
  return (args, input = '', run) => {
    if (typeof input !== 'string' || !isObjectQuery(args, input)) return run();
    const key = [...args, input].join('\0');
    const cached = results.get(key);
    if (cached) return cached;
    const result = run();
    results.set(key, result);
    if (results.size > MAX_ENTRY_COUNT) results.delete(results.keys().next().value ?? key);
    result.then(
      (value) => isReusable(value) || results.delete(key),
      () => results.delete(key),
    );
    return result;
  };
}

function isObjectQuery(args: string[], input: string): boolean {
  const command = args.join(' ');
  if (!BATCH_READ.test(command)) return TREE_LISTING.test(command);
  const names = input.split(args.includes('-z') ? '\0' : '\n').filter(Boolean);
  return input.length <= MAX_ENTRY_BYTES && names.every((name) => OBJECT_NAME.test(name));
}

/** A later fetch may supply an object that is missing now. */
function isReusable({ exitCode, stdoutBytes }: ProcessResult): boolean {
  return exitCode === 0 && stdoutBytes.length <= MAX_ENTRY_BYTES && !stdoutBytes.includes(' missing\n');
}
