import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { trivialRole } from '../../agent/roles/developer.js';
import { quoteData } from '../../context/quote.js';
import { getOpenStories } from '../../domain/work-state.js';
import { listFiles, readBlobs } from '../../git/blobs.js';
import type { GitClient } from '../../git/client.js';
import { joinParagraphs } from '../../render/format.js';
import { TASK_MEMBER } from '../changes/edit-records.js';
import { editWorktree } from '../changes/edit-session.js';
import type { EngineContext } from '../context.js';
import { runConversation, toStopResult } from '../conversation.js';
import type { BuildEnvironment } from '../environment.js';
import { getLoopSettings } from '../planning.js';
import type { ConversationResult, EditListener } from '../ports.js';
import { CONTINUE } from '../results.js';

const MAX_BODY_CHARS = 500;
const MAX_FILES = 3;
const MAX_FILE_BYTES = 24_000;
const MAX_CHANGED_LINES = 40;
/** One turn is expected; the others allow a failed edit to be corrected. */
const MAX_TURNS = 3;
const MAX_PHRASES = 6;
const KEYWORD = /\b(?:typos?|misspel\w+|spelling|renam(?:e|ing))\b|誤字|誤記|タイポ|错别字|錯別字|拼写|重命名|опечатк/i;
const FEATURE_LABEL = /enhancement|feature/i;
const DOCUMENT = /\.(?:md|mdx|rst|adoc)$|(?:^|\/)readme(?:\.txt)?$|^docs?\/.*\.txt$/i;
const PATH_WORD = /[\w./@-]*\w/g;
const QUOTED = /`([^`\n]{3,80})`|"([^"\n]{3,80})"|(?<!\w)'([^'\n]{3,80})'|[“「]([^”」\n]{3,80})[”」]/g;
const CORRECTED_WORD = /(?<![\p{L}_])([\p{L}_]{3,40}) ?(?:->|=>|→|should be\b)/gu;

/** The content of the files to change. Empty unless the request names them and fits in one model request. */
export async function findTrivialFiles(
  context: EngineContext,
  environment: BuildEnvironment,
): Promise<Map<string, Buffer>> {
  const { git, store } = context;
  const paths = (await isEligible(context, environment)) ? await findTargetPaths(context) : [];
  if (paths.length === 0 || paths.length > MAX_FILES) return new Map();
  const files = await readBlobs(git, store.state.base, paths);
  const content = Buffer.concat([...files.values()]);
  return content.length <= MAX_FILE_BYTES && isUtf8(content) ? files : new Map();
}

async function isEligible(context: EngineContext, environment: BuildEnvironment): Promise<boolean> {
  const { git, request, config } = context;
  const { state, transient } = context.store;
  const isSimple = request.stories.length === 0 && !request.task_type.startsWith('skill_');
  const isShort = request.text.length - request.title.length < MAX_BODY_CHARS;
  if (config.route !== 'auto' || getLoopSettings(context).autonomy === 'strict' || !isSimple || !isShort) return false;
  const issueFacts = (await environment.loadPromptContext()).contextSnapshot.github_context;
  if (issueFacts?.labels.some((label) => FEATURE_LABEL.test(label))) return false;
  return getOpenStories(state).length === 1 && git.succeeds(['diff-tree', '--quiet', state.base, transient.tree]);
}

async function findTargetPaths({ git, request, store }: EngineContext): Promise<string[]> {
  const { base } = store.state;
  const namedPaths = findNamedPaths(request.text, await listFiles(git, base));
  if (!KEYWORD.test(request.title)) return namedPaths.every((path) => DOCUMENT.test(path)) ? namedPaths : [];
  // A renamed or misspelled name may occur in files that the request does not mention.
  const needsSearch = namedPaths.length === 0 || /renam|重命名/i.test(request.title);
  return [...new Set([...namedPaths, ...(needsSearch ? await findPathsWithPhrase(git, base, request.text) : [])])];
}

function findNamedPaths(text: string, files: string[]): string[] {
  const words = new Set(text.match(PATH_WORD)?.map((word) => word.replace(/^\.?\//, '').toLowerCase()));
  const isNamed = (path: string): boolean => words.has(path) || (words.has('readme') && /^readme(\.\w+)?$/.test(path));
  const pathMatches = files.filter((path) => isNamed(path.toLowerCase()));
  const matchedNames = new Set(pathMatches.map((path) => posix.basename(path).toLowerCase()));
  const nameMatches = files.filter((path) => {
    const name = posix.basename(path).toLowerCase();
    return name.includes('.') && words.has(name) && !matchedNames.has(name);
  });
  return [...pathMatches, ...nameMatches];
}

/** The files that contain the first quoted phrase of `text` with a match: users quote the old text before the new. */
async function findPathsWithPhrase(git: GitClient, base: string, text: string): Promise<string[]> {
  const matches = [...text.matchAll(QUOTED), ...text.matchAll(CORRECTED_WORD)];
  for (const match of matches.slice(0, MAX_PHRASES)) {
    const phrase = match.slice(1).join('');
    const { stdout } = await git.tryRun(['grep', '-z', '-l', '-I', '-F', '-e', phrase, base, '--']);
    const hits = stdout.split('\0').filter(Boolean);
    if (hits.length > 0) return hits.map((hit) => hit.slice(base.length + 1));
  }
  return [];
}

/** Returns `continue` if the model does not finish with a small change. The solo route then takes over its edits. */
export async function runTrivialRoute(
  context: EngineContext,
  { worktree, checkpointTimer, loadPromptContext }: BuildEnvironment,
  files: Map<string, Buffer>,
  edits: EditListener,
): Promise<ConversationResult> {
  const { git, store } = context;
  const promptContext = await loadPromptContext();
  const quotedFiles = [...files].map(([path, content]) => quoteData(`the file ${path}`, content.toString()));
  const task = joinParagraphs(...(await promptContext.readMatchingGuides([...files.keys()])), ...quotedFiles);
  const agentResult = await editWorktree(context, { ...edits, worktree, checkpointTimer, member: TASK_MEMBER }, () =>
    runConversation(context, {
      ...promptContext.buildAgentOptions(trivialRole, task),
      tier: 'light',
      shell: worktree.shell,
      maxTurns: MAX_TURNS,
    }),
  );
  store.applyEvent({ type: 'note_replaced', note: agentResult.note });
  if (agentResult.kind !== 'finished') {
    const result = toStopResult(agentResult);
    return result.kind === 'suspended' ? result : CONTINUE;
  }
  const { question, ...report } = agentResult.result;
  const { base } = store.state;
  if (question || !(await isSmallChange(git, base, store.transient.tree, files))) return CONTINUE;
  return { kind: 'completed', completion: { ...report, stories: getOpenStories(store.state).map(({ id }) => id) } };
}

/** A change outside `files` is more than the request's wording suggested, so it needs the acceptance check. */
async function isSmallChange(git: GitClient, base: string, tree: string, files: Map<string, Buffer>): Promise<boolean> {
  const rows = await git.readList(['diff-tree', '-r', '-z', '--numstat', base, tree]);
  const lineCount = rows.flatMap((row) => row.split('\t', 2)).reduce((sum, count) => sum + Number(count), 0);
  return rows.length > 0 && rows.every((row) => files.has(row.split('\t')[2] ?? '')) && lineCount <= MAX_CHANGED_LINES;
}
