import { acceptanceRole } from '../../agent/roles/acceptance.js';
import { quoteData } from '../../context/quote.js';
import { t } from '../../domain/fixed-text.js';
import type { GateReport } from '../../domain/gate-report.js';
import { type FilePatch, readFilePatches } from '../../git/file-patches.js';
import { joinParagraphs, truncateList } from '../../render/format.js';
import { getLanguage, isFixture, isLockFile } from '../../source/file-types.js';
import { takeFirstChars, truncateLine } from '../../text/truncate.js';
import { listMaintainerInstructions } from '../changes/new-violations.js';
import type { EngineContext } from '../context.js';
import { runConversation, toStopResult } from '../conversation.js';
import type { ModelPort } from '../ports.js';

/** About 40,000 tokens. */
const MAX_DIFF_BYTES = 150_000;
/** The second turn corrects an invalid call. */
const MAX_TURNS = 2;
const MAX_REASONS = 10;
const MAX_REASON_CHARS = 500;
const MAX_PATHS_STORED = 5;
const MAX_NAMES_SHOWN = 20;
const DATA_SAMPLE_CHARS = 1000;
const DATA_EXTENSION = /\.(?:xml|jsonl?|[ct]sv|txt|svg)$/i;
/** Source code and configuration that `getLanguage` does not cover. */
const TEXT_EXTENSION =
  /\.(?:rb|php|cs|fs|swift|scala|dart|exs?|erl|lua|pl|zig|[ch](?:c|h|pp)?|m|(?:ba|z)?sh|ps1|sql|html?|s?css|json|ya?ml|toml|xml)$/i;

/** One fresh conversation with the request, the diff from the base and the gate results, and nothing of the author's. */
export async function evaluateAcceptance(context: EngineContext): ReturnType<ModelPort['checkAcceptance']> {
  const { git, request, store } = context;
  const { state } = store;
  const { diff, unseenPaths } = selectPatches(await readFilePatches(git, state.base, store.headCommit));
  const instructions = listMaintainerInstructions(state);
  const initialPrompt = joinParagraphs(
    quoteData('the request', request.text),
    instructions.length > 0 && quoteData('maintainers, who amend the request', instructions.join('\n\n')),
    quoteData('the diff', diff),
    unseenPaths.length > 0 &&
      quoteData('changed files that are not shown, so reject nothing for them', formatNames(unseenPaths)),
    state.gateReport && quoteData('the test results', describeResults(state.gateReport)),
  );
  const agentResult = await runConversation(context, { role: acceptanceRole, initialPrompt, maxTurns: MAX_TURNS });
  const coverage = { unseenPaths: unseenPaths.slice(0, MAX_PATHS_STORED), unseenCount: unseenPaths.length };
  if (agentResult.kind !== 'finished') {
    const result = toStopResult(agentResult);
    if (result.kind === 'suspended') return result;
    return { kind: 'judged', judgment: { verdict: 'inconclusive', reasons: [], ...coverage } };
  }
  if (agentResult.result.verdict === 'accept') {
    return { kind: 'judged', judgment: { verdict: 'accepted', reasons: [], ...coverage } };
  }
  const reasons = agentResult.result.reasons
    .map((reason) => truncateLine(store.redactText(reason), MAX_REASON_CHARS))
    .filter(Boolean)
    .slice(0, MAX_REASONS);
  if (reasons.length === 0) reasons.push(t`It gave no reason.`);
  return { kind: 'judged', judgment: { verdict: 'rejected', reasons, ...coverage } };
}

/** A fixture or a new data file, cut to its start. The code that reads it is still shown whole. */
function sampleDataFile(patch: FilePatch): FilePatch {
  const { path, text } = patch;
  const isData = isFixture(path) || (DATA_EXTENSION.test(path) && /^.*\nnew file mode/.test(text));
  if (!isData || getLanguage(path) || text.length <= DATA_SAMPLE_CHARS) return patch;
  return { ...patch, text: `${takeFirstChars(text, DATA_SAMPLE_CHARS)}\n[The rest of this data file is not shown.]\n` };
}

/** Whole files, smallest first. A lock file is only named, since the harness's install verifies it. */
export function selectPatches(
  patches: FilePatch[],
  maxBytes = MAX_DIFF_BYTES,
): { diff: string; unseenPaths: string[] } {
  const byteCount = patches.reduce((sum, { path, text }) => sum + (isLockFile(path) ? 0 : Buffer.byteLength(text)), 0);
  const entries = (byteCount > maxBytes ? patches.map(sampleDataFile) : patches).map(({ path, text, isBinary }) => ({
    path,
    text: isLockFile(path) ? `${path}: lock file changed\n` : text,
    // A NUL byte or a `-diff` attribute makes git treat source code as binary.
    isSeen: !(isBinary && (getLanguage(path) || TEXT_EXTENSION.test(path))),
  }));
  let totalBytes = 0;
  for (const entry of entries.toSorted((left, right) => left.text.length - right.text.length)) {
    totalBytes += Buffer.byteLength(entry.text);
    if (totalBytes > maxBytes) entry.isSeen = false;
  }
  return {
    diff: entries.flatMap(({ isSeen, text }) => (isSeen ? text : [])).join(''),
    unseenPaths: entries.flatMap(({ isSeen, path }) => (isSeen ? [] : path)),
  };
}

function describeResults({ gates, tests }: GateReport): string {
  const statuses = gates.filter(({ status }) => status !== 'skipped').map(({ name, status }) => `${name} ${status}`);
  const lists = {
    added: tests?.added,
    removed: tests?.removed,
    'expectation changed': tests?.changedExpectations,
    'fail before, pass after': tests?.failBeforePassAfter,
    'never ran': tests?.neverRan,
  };
  const lines = Object.entries(lists).flatMap(([label, list]) =>
    list?.count ? `${label}: ${formatNames(list.names)}` : [],
  );
  return [statuses.join(', ') || 'No gate ran.', ...lines].join('\n');
}

function formatNames(names: readonly string[]): string {
  return truncateList(names, MAX_NAMES_SHOWN).join(', ');
}
