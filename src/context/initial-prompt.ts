import type { ContextSnapshot, IssueFacts } from '../domain/context-snapshot.js';
import type { TaskRequest } from '../domain/request.js';
import { getLanguage } from '../source/file-types.js';
import { truncateBytes } from '../text/truncate.js';
import { getVisibleText } from '../text/visible-text.js';
import { quoteData } from './quote.js';

const DEFAULT_BUDGET_BYTES = 48_000;
const MAX_LISTED_FILES = 5;
/** A shorter excerpt is not useful and is omitted. */
const MIN_EXCERPT_BYTES = 200;
const LINKED_ITEM_BYTES = 2000;
const LINKED_DIFF_BYTES = 40_000;
const KEY_FILE_BYTES = 1000;
/** Background sections are resent on every turn, so their budget is proportional to the request size. */
const BACKGROUND_PER_REQUEST_BYTE = 2;
const MIN_BACKGROUND_BYTES = 2000;
const MAX_BACKGROUND_BYTES = 5000;
/** The overhead of the `<quoted>` tags and the truncation notice, excluding its path. */
const QUOTING_BYTES = 60;

interface PromptSection {
  label: string;
  text: string;
  /** Sections with a lower number get their part of the budget first. */
  priority: number;
  maxBytes: number;
}

/**
 * Renders the initial prompt in at most `budgetBytes`, plus a few summary lines. The caller must write the output of
 * `renderContextSnapshot` to `snapshotPath`, where the model can read the truncated parts.
 */
export function renderInitialPrompt(options: {
  request: TaskRequest;
  contextSnapshot: ContextSnapshot;
  snapshotPath: string;
  budgetBytes?: number;
}): string {
  const { request, contextSnapshot, snapshotPath, budgetBytes = DEFAULT_BUDGET_BYTES } = options;
  const issueSections = buildIssueSections(request, contextSnapshot.github_context, budgetBytes);
  const issueQuotes = quoteWithinBudget(issueSections, budgetBytes, snapshotPath);
  const issueBytes = Buffer.byteLength(issueQuotes.join('\n\n'));
  const proportionalBytes = Math.min(MAX_BACKGROUND_BYTES, issueBytes * BACKGROUND_PER_REQUEST_BYTE);
  const backgroundBytes =
    proportionalBytes < MIN_BACKGROUND_BYTES ? 0 : Math.min(proportionalBytes, budgetBytes - issueBytes);
  const backgroundSections = buildBackgroundSections(contextSnapshot);
  const backgroundQuotes = quoteWithinBudget(backgroundSections, backgroundBytes, snapshotPath);

  const lines = buildSummaryLines(contextSnapshot, MAX_LISTED_FILES);
  const omittedCount = issueSections.length - issueQuotes.length;
  if (omittedCount > 0) lines.push(`Not shown, in ${snapshotPath}: ${omittedCount} more comments or linked items`);
  return [...issueQuotes, ...backgroundQuotes, lines.join('\n')].join('\n\n');
}

/** Renders the complete snapshot, quoted as in the initial prompt but without truncation. */
export function renderContextSnapshot(request: TaskRequest, contextSnapshot: ContextSnapshot): string {
  const sections = [
    ...buildIssueSections(request, contextSnapshot.github_context, Infinity),
    ...Object.entries(contextSnapshot.keyFiles).map(([label, text]) => ({ label, text })),
    { label: 'git log', text: contextSnapshot.recentChanges },
  ];
  const { files, total } = contextSnapshot.tree;
  return [
    ...sections.map((section) => quoteData(section.label, section.text)),
    buildSummaryLines(contextSnapshot, Infinity).join('\n'),
    quoteData(`the first ${files.length} of ${total} files`, files.join('\n')),
  ].join('\n\n');
}

function buildIssueSections(request: TaskRequest, facts: IssueFacts | null, budgetBytes: number): PromptSection[] {
  const { comments = [], linked = [], notes = [], labels = [] } = facts ?? {};
  const labelSuffix = labels.length > 0 ? `, labelled ${labels.join(', ')}` : '';
  const label = facts ? `the request, ${facts.repository}#${facts.number}${labelSuffix}` : 'the request';
  // Limit each section, so that a long request or a pasted log leaves budget for a maintainer's later correction.
  const requestBytes = comments.length > 0 ? budgetBytes * 0.7 : budgetBytes;
  return [
    { label, text: request.text, priority: 0, maxBytes: requestBytes },
    ...comments.map((comment, index) => ({
      label: `comment by ${comment.author} (${comment.trusted ? 'has' : 'no'} write access), ${comment.date.slice(0, 10)}`,
      text: getVisibleText(comment.body),
      priority: (comment.trusted ? 2 : 4) - index / comments.length,
      maxBytes: budgetBytes / (comment.trusted ? 3 : 8),
    })),
    ...linked.map((item) => ({
      label: `linked ${item.state} ${item.kind} ${item.url} (anyone may have written it)`,
      text: getVisibleText(`${item.title}\n\n${item.body}`),
      priority: item.kind === 'pull' && item.state === 'open' ? 3 : 5,
      maxBytes: LINKED_ITEM_BYTES,
    })),
    ...linked.map(({ url, diff = '' }) => ({
      label: `the diff of ${url} (anyone may have written it)`,
      text: diff,
      priority: 3.5,
      maxBytes: LINKED_DIFF_BYTES,
    })),
    { label: 'notes on what was left out', text: getVisibleText(notes.join('\n')), priority: 3, maxBytes: 1000 },
  ].filter((section) => section.text.trim() !== '');
}

/** The README, the manifests and the latest commit subjects. Source and diffs are of no use as excerpts. */
function buildBackgroundSections({ keyFiles, recentChanges }: ContextSnapshot): PromptSection[] {
  return Object.entries(keyFiles)
    .filter(([path]) => !getLanguage(path))
    .toSpliced(2, 0, ['git log', recentChanges.split('\n\n', 1).join('')])
    .map(([label, text]) => ({ label, text, priority: 0, maxBytes: KEY_FILE_BYTES }))
    .filter((section) => section.text.trim() !== '');
}

function buildSummaryLines({ relevantFiles, relatedTests = {}, tree }: ContextSnapshot, maxFiles: number): string[] {
  if (tree.total === 0) return ['The repository is empty.'];
  const paths = relevantFiles.slice(0, maxFiles);
  const testsByPath = new Map(Object.entries(relatedTests));
  const listedTests = paths.flatMap((path) => testsByPath.get(path) ?? []);
  const likelyFiles = paths
    .filter((path) => !listedTests.includes(path))
    .map((path) => (testsByPath.has(path) ? `${path} (${testsByPath.get(path)?.join(', ')})` : path));
  // A file name can contain a newline.
  return [`Likely files (tests), by word match: ${likelyFiles.join(', ')}`, `Layout: ${tree.layout}`].map((line) =>
    line.replace(/[\p{Cc}<]/gu, '?'),
  );
}

/** Quotes the `sections` that fit in `budgetBytes`, preserving their order. */
function quoteWithinBudget(sections: PromptSection[], budgetBytes: number, fullTextPath: string): string[] {
  const quotes = new Map<PromptSection, string>();
  let remainingBytes = budgetBytes;
  for (const section of sections.toSorted((left, right) => left.priority - right.priority)) {
    const availableBytes = remainingBytes - QUOTING_BYTES - Buffer.byteLength(section.label + fullTextPath);
    if (availableBytes < Math.min(MIN_EXCERPT_BYTES, Buffer.byteLength(section.text))) continue;
    const quote = quoteData(
      section.label,
      truncateBytes(section.text, Math.min(availableBytes, section.maxBytes), fullTextPath),
    );
    quotes.set(section, quote);
    remainingBytes -= Buffer.byteLength(quote) + 2;
  }
  return sections.flatMap((section) => quotes.get(section) ?? []);
}
