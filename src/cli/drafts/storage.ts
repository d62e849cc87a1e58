import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Config } from '../../domain/config.js';
import { getErrorMessage, InputError } from '../../domain/errors.js';
import {
  appendSourceSection,
  createLarkDocuments,
  findLarkDocument,
  type LarkDocuments,
} from '../../notify/lark/documents.js';
import { parseRequest } from '../../request/parser.js';
import { sanitizeTerminalText } from '../../text/sanitize.js';
import { toSlug } from '../../text/slug.js';
import { readTextFile } from '../local-files.js';
import { getCloneDataPath } from '../sessions/last-created-issue.js';
import { printNote } from '../terminal.js';

/** A request that the user can edit. It persists after the command exits, so edits and paid output are not lost. */
export interface EditableDraft {
  /** A path or a link, as `--from` takes it. */
  location: string;
  /** Reads the current text of the request. */
  read(): Promise<string>;
  /** Null for a draft that is edited outside the terminal. */
  edit: (() => Promise<void>) | null;
}

export function requireLarkDocuments(config: Config): LarkDocuments {
  const documents = createLarkDocuments({ config, env: process.env });
  if (!documents) throw new InputError('A Lark document needs LARK_APP_ID and LARK_APP_SECRET. Set both.');
  return documents;
}

export function loadDraft(location: string, config: Config): EditableDraft {
  const link = findLarkDocument(location);
  if (link) return createLarkDraft(requireLarkDocuments(config), link);
  if (/^https?:\/\//.test(location))
    throw new InputError(`--from must be a file or the URL of a Lark document, but is ${location}.`);
  return createFileDraft(resolve(location));
}

/** Issues and Lark documents store the title separately, so `body` omits the title heading. */
export function splitTitle(markdown: string): { title: string; body: string } {
  const { title } = parseRequest(markdown);
  const [heading, ...rest] = markdown.trim().split('\n');
  return { title, body: (heading?.trim() === `# ${title}` ? rest.join('\n') : markdown).trim() };
}

/** Saves to a Lark document if `lark` is set. Otherwise, or if that fails, saves to a file. */
export async function saveDraft(repoDir: string, markdown: string, lark: LarkDocuments | null): Promise<EditableDraft> {
  const { title, body } = splitTitle(markdown);
  try {
    if (lark) return createLarkDraft(lark, await lark.create(title, body));
  } catch (error) {
    printNote(`The draft is in a file instead of a Lark document. ${sanitizeTerminalText(getErrorMessage(error))}`);
  }
  const path = await getCloneDataPath(repoDir, `${toSlug(title)}-${Date.now().toString(36)}.md`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, markdown);
  return createFileDraft(path);
}

/** Appends `link` to the request, so that each iteration's results can be written to that document. */
function createLarkDraft(documents: LarkDocuments, link: string): EditableDraft {
  return { location: link, read: async () => appendSourceSection(await documents.read(link), link), edit: null };
}

function createFileDraft(path: string): EditableDraft {
  return {
    location: path,
    read: () => readTextFile(path),
    async edit() {
      // As in git, the variable is a shell command line and may include options.
      const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
      const child = spawn('sh', ['-c', `${editor} "$0"`, path], { stdio: ['inherit', process.stderr, 'inherit'] });
      const [exitCode] = await once(child, 'exit');
      if (exitCode !== 0) printNote(`The editor (${editor}) failed. Set EDITOR, or edit ${path} in another window.`);
    },
  };
}
