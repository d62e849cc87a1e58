import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hideCriteria } from '../agent/roles/developer.js';
import type { Role } from '../agent/roles/role.js';
import { TASK_TYPE_ADVICE } from '../agent/roles/task-types.js';
import type { AgentOptions } from '../agent/types.js';
import { loadConventions } from '../context/conventions.js';
import { readMatchingGuides } from '../context/guides.js';
import { renderContextSnapshot, renderInitialPrompt } from '../context/initial-prompt.js';
import { selectLessons } from '../context/learnings.js';
import { quoteData } from '../context/quote.js';
import { buildContextSnapshot } from '../context/snapshot.js';
import { type ContextSnapshot, contextSnapshotSchema, type Image } from '../domain/context-snapshot.js';
import { parseJson } from '../domain/json.js';
import type { Story } from '../domain/work-state.js';
import type { Discovery } from '../gates/discovery/discover.js';
import { getCoverageTarget } from '../gates/stages.js';
import { joinParagraphs } from '../render/format.js';
import type { Shell } from '../sandbox/shell.js';
import { redactDeep } from '../text/redact.js';
import type { EngineContext } from './context.js';
import { describeGates, describeVersions } from './gate-briefing.js';

const SNAPSHOT_FILE = 'passport.json';
const LIGHT_BUDGET_BYTES = 16_000;

export const STORY_SOURCE_LABELS: Record<Story['source'], string> = {
  request: 'the request',
  plan: 'the plan',
  human: 'a person with write access',
  review: 'a review bot',
  ci: 'a failed check',
};

/** The prompt content that all of the task's conversations share. */
export interface PromptContext {
  contextSnapshot: ContextSnapshot;
  readMatchingGuides(paths: string[]): Promise<string[]>;
  /** `role` with the repository's conventions, and an initial prompt that ends with `task`. */
  buildAgentOptions<Result>(role: Role<Result>, task: string): Pick<AgentOptions<Result>, PromptOptionKey>;
}

type PromptOptionKey = 'role' | 'initialPrompt' | 'images' | 'readableDirectories' | 'getGuides';

export async function loadPromptContext(
  context: EngineContext,
  discovery: Promise<Discovery>,
  readOnlyShell: Promise<Shell>,
): Promise<PromptContext> {
  const { git, request, store } = context;
  const { state } = store;
  const onWarning = (message: string): void => store.emitEvent({ type: 'warning', message });
  const [{ contextSnapshot, images }, conventions, learnings, { commands, gates }, versions] = await Promise.all([
    loadContextSnapshot(context),
    loadConventions({ git, commit: state.base, guides: context.config.guides, onWarning }),
    context.backend.readLearnings(),
    discovery,
    discovery.then((plan) => describeVersions(plan, readOnlyShell, git.dir)),
  ]);
  const directory = join(context.scratchDir, 'brief');
  const snapshotPath = join(directory, 'passport.md');
  await mkdir(directory, { recursive: true });
  await writeFile(snapshotPath, context.redactor.redactKnown(renderContextSnapshot(request, contextSnapshot)));

  const coverageTarget = getCoverageTarget(context);
  const sharedInstructions = joinParagraphs(
    selectLessons(learnings, { text: request.text, paths: contextSnapshot.relevantFiles }),
    [describeGates(gates, contextSnapshot.keyFiles), versions].filter(Boolean).join('\n'),
    !!coverageTarget &&
      `Coverage must reach ${Math.round(coverageTarget * 100)}%${commands.coverage ? `: ${commands.coverage.command}` : '.'}`,
    !gates.some(({ name }) => name === 'test') && 'No gate runs tests here, so check the change yourself.',
    TASK_TYPE_ADVICE[request.task_type],
    ...state.userAnswers.flatMap((answer, index) => [
      state.askedQuestions[index] && quoteData('your message to people', state.askedQuestions[index]),
      quoteData('the answer of a person with write access', answer),
    ]),
  );
  const buildInitialPrompt = (task: string, budgetBytes?: number): string =>
    joinParagraphs(
      renderInitialPrompt({ request, contextSnapshot, snapshotPath, budgetBytes }),
      sharedInstructions,
      task,
    );

  return {
    contextSnapshot,
    readMatchingGuides: (paths) => readMatchingGuides(conventions.guides, paths),
    buildAgentOptions: (role, task) => ({
      role: {
        ...(request.success_criteria.length > 0 ? role : hideCriteria(role)),
        prompts: {
          full: joinParagraphs(role.prompts.full, conventions.base),
          light: joinParagraphs(role.prompts.light, conventions.base),
        },
      },
      initialPrompt: { full: buildInitialPrompt(task), light: buildInitialPrompt(task, LIGHT_BUDGET_BYTES) },
      images,
      readableDirectories: [directory],
      getGuides: conventions.guides.length > 0 ? (paths) => readMatchingGuides(conventions.guides, paths) : undefined,
    }),
  };
}

async function loadContextSnapshot(
  context: EngineContext,
): Promise<{ contextSnapshot: ContextSnapshot; images: Image[] }> {
  const { git, store } = context;
  const storedSnapshot = parseContextSnapshot(await context.backend.readTaskFile(SNAPSHOT_FILE));
  if (storedSnapshot) {
    const screenshotUrls = new Set(storedSnapshot.github_context?.screenshots.map((screenshot) => screenshot.url));
    const images = screenshotUrls.size > 0 ? ((await context.loadIssue())?.images ?? []) : [];
    return {
      contextSnapshot: storedSnapshot,
      images: images.filter((image) => screenshotUrls.has(context.redactor.redactAll(image.url))),
    };
  }
  const issue = await context.loadIssue();
  const rawSnapshot = await buildContextSnapshot({
    git,
    commit: store.state.base,
    request: context.request,
    facts: issue?.facts ?? null,
  });
  // The snapshot goes into prompts.
  const contextSnapshot = redactDeep(context.redactor, rawSnapshot);
  store.putFile(SNAPSHOT_FILE, `${JSON.stringify(contextSnapshot, null, 2)}\n`);
  return { contextSnapshot, images: issue?.images ?? [] };
}

/** Null for invalid `text`, so that the snapshot is rebuilt. */
function parseContextSnapshot(text: string | null): ContextSnapshot | null {
  return contextSnapshotSchema.safeParse(parseJson(text ?? '')).data ?? null;
}

export function describeStories(stories: Story[]): string {
  return stories
    .map(({ id, title, detail, source, suggestion }) => {
      const suggestionText =
        suggestion && `Suggested for ${suggestion.path}, whose lines have since changed:\n${suggestion.text}`;
      const details = joinParagraphs(detail, suggestionText);
      return `${id}: ${title}${details && `\n${quoteData(`from ${STORY_SOURCE_LABELS[source]}`, details)}`}`;
    })
    .join('\n');
}
