import { posix } from 'node:path';
import { stringify } from 'yaml';
import { createGuideRole, type GuideDraft } from '../agent/roles/drafting.js';
import { loadConventions } from '../context/conventions.js';
import { createPathMatcher } from '../context/guides.js';
import { quoteData } from '../context/quote.js';
import type { Usage } from '../domain/usage.js';
import { listFiles } from '../git/blobs.js';
import { parseRequest } from '../request/parser.js';
import { stripControlCharacters } from '../text/sanitize.js';
import { type DraftContext, runDraftingRole } from './run-drafting-role.js';

const CODE_SPAN = /`([^`\s]+)`/g;

/** Returns the guide files to write. `focus` is a directory or a topic. */
export async function draftGuides(
  context: DraftContext,
  focus: string,
): Promise<{ files: { path: string; text: string }[]; usage: Usage }> {
  const { git, head, config, redactor } = context;
  const [paths, conventions] = await Promise.all([
    listFiles(git, head),
    loadConventions({ git, commit: head, guides: config.guides }),
  ]);
  const existingGuides = paths.filter((path) => path.startsWith(posix.join(config.guides, '/')));
  const background = [
    conventions.base && quoteData("the repository's instructions", conventions.base),
    existingGuides.length > 0 && quoteData('guides that exist already', existingGuides.join('\n')),
  ];
  const { result, usage } = await runDraftingRole(context, {
    role: createGuideRole((guide) => validateGuide(guide, paths)),
    request: parseRequest(focus ? `Draft guides for: ${focus}` : 'Draft guides for this repository.'),
    background: background.filter(Boolean).join('\n\n'),
  });
  const files = result.guides.map(({ name, paths: globs, body }) => ({
    path: posix.join(config.guides, `${name}.md`),
    text: redactor.redactAll(`---\n${stringify({ paths: globs })}---\n\n${stripControlCharacters(body)}\n`),
  }));
  return { files, usage };
}

/** Returns an error message if a glob matches none of `paths` or `body` cites none of them, else null. */
function validateGuide({ paths: globs, body }: GuideDraft, paths: string[]): string | null {
  const unmatchedGlob = globs.find((glob) => !glob.startsWith('!') && !paths.some(createPathMatcher([glob])));
  if (unmatchedGlob) return `${unmatchedGlob} matches no file of the repository`;
  const mentionedPaths = Array.from(body.matchAll(CODE_SPAN), ([, text = '']) => text.replace(/^\.\//, ''));
  const repositoryPaths = new Set(paths);
  return mentionedPaths.some((path) => repositoryPaths.has(path))
    ? null
    : 'name at least one real file by its full path, in backticks';
}
