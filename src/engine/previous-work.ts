import { quoteData } from '../context/quote.js';
import type { WorkState } from '../domain/work-state.js';
import { listChangedPaths } from '../git/trees.js';
import { joinParagraphs, truncateList } from '../render/format.js';
import type { EngineContext } from './context.js';

export const REPORT_REMINDER = 'Your next finish replaces the earlier summary, criteria and assumptions.';

const MAX_ITERATIONS_LISTED = 5;
const MAX_PATHS = 60;

function formatList(label: string, items: readonly string[], separator = '; '): string {
  return items.length > 0 ? `${label}: ${truncateList(items, MAX_PATHS).join(separator)}` : '';
}

function describePlan({ understanding, stories }: WorkState): string[] {
  const items = stories
    .filter(({ source }) => source === 'plan')
    .map(({ id, title, done, reportedDone }) => `${id}${done || reportedDone ? ' (done)' : ''} ${title}`);
  const assumptions = (understanding?.assumptions ?? []).map(({ item, value }) => `${item}: ${value}`);
  return [
    understanding ? `Goal: ${understanding.goal}` : '',
    // Without a plan, the only item repeats the request's title.
    formatList('Plan', understanding || items.length > 1 ? items : []),
    formatList('Found', understanding?.found ?? []),
    formatList('Assumed', assumptions),
    formatList('Out of scope', understanding?.outOfScope ?? []),
  ];
}

/** What a new conversation needs to continue a task: its plan, its files and its failing tests. Empty for a new task. */
export async function describePreviousWork({ git, store }: EngineContext): Promise<string> {
  const { state, transient } = store;
  const changedPaths = await listChangedPaths(git, state.base, transient.tree);
  const readPaths = (state.readPaths ?? []).filter((path) => !changedPaths.includes(path));
  const iterations = state.iterations
    .slice(-MAX_ITERATIONS_LISTED)
    .map(({ number, status, diagnosis }) => `${number} ${diagnosis?.category ?? status}`);
  // `repairPrompt` has the names itself.
  const failures = (state.repairPrompt ? [] : (state.iterations.at(-1)?.gates ?? []))
    .filter(({ status }) => status === 'failed')
    .flatMap(({ parsed_failures }) => parsed_failures);
  const facts = [
    ...describePlan(state),
    formatList('Files changed', changedPaths, ', '),
    formatList('Files read', readPaths, ', '),
    formatList('Failed in the last iteration', failures),
  ].filter(Boolean);
  return joinParagraphs(
    iterations.length > 0 &&
      `The branch already holds work; see \`git diff ${state.base.slice(0, 12)}\`. Iterations: ${iterations.join(', ')}.`,
    iterations.length > 0 && joinParagraphs(state.summary, REPORT_REMINDER),
    facts.length > 0 && quoteData('your earlier work on this task', facts.join('\n')),
  );
}
