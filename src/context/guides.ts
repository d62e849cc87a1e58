import { posix } from 'node:path';
import picomatch from 'picomatch';

/** A route directory of Next.js or SvelteKit, such as `(auth)` or `[...slug]`, which is also glob syntax. */
const ROUTE_SEGMENT = /(?<=^|\/)(?:\([^|/]*\)|\[[^/]*\])(?=[/.]|$)/g;

export interface Guide {
  appliesTo(path: string): boolean;
  readText(): Promise<string>;
}

/** The texts of the `guides` that apply to any of `paths`, which are relative to the repository root. */
export async function readMatchingGuides(guides: Guide[], paths: string[]): Promise<string[]> {
  const matchingGuides = guides.filter((guide) => paths.some((path) => guide.appliesTo(posix.normalize(path))));
  return (await Promise.all(matchingGuides.map((guide) => guide.readText()))).filter(Boolean);
}

/** The globs that the author of `glob` may mean. Picomatch takes none of `{ts}`, `{ts, tsx}` and `src/**.ts` as meant. */
function listGlobVariants(glob: string): string[] {
  const normalized = glob
    .replace(/\{([\w-]+)\}/g, '$1')
    .replace(/, +/g, ',')
    .replace(/\*\*(?=\.)/g, '**/*');
  const escaped = normalized.replace(ROUTE_SEGMENT, (segment) => segment.replace(/[()[\].]/g, '\\$&'));
  return [...new Set([glob, normalized, escaped])];
}

/** As in `.gitignore`: a glob without a slash matches at any depth, a directory matches its contents, `!` excludes. */
export function createPathMatcher(globs: string[]): (path: string) => boolean {
  const expandGlob = (glob: string): string[] => {
    const trimmed = glob.replace(/\/+$/, '');
    const rooted = trimmed.includes('/') ? trimmed.replace(/^\.?\//, '') : `**/${trimmed}`;
    return listGlobVariants(rooted).flatMap((variant) => [variant, `${variant}/**`]);
  };
  const included = globs.filter((glob) => !glob.startsWith('!')).flatMap(expandGlob);
  const ignore = globs.filter((glob) => glob.startsWith('!')).flatMap((glob) => expandGlob(glob.slice(1)));
  const matches = picomatch(included.length > 0 ? included : '**', { dot: true, ignore });
  return (path) => matches(path);
}
