import type { Plan } from '../agent/tools/plan.js';
import type { ToolOutcome } from '../agent/tools/tool.js';
import type { Config } from '../domain/config.js';
import type { TaskRequest } from '../domain/request.js';
import { getOpenStories, type Understanding } from '../domain/work-state.js';
import type { EngineContext } from './context.js';
import type { WorkStore } from './work-store.js';

const DEFAULT_CONFIDENCE = 50;

export type LoopSettings = Pick<Config, 'autonomy' | 'execution_style' | 'max_iterations'>;

/** The request's `loop_config` overrides `config`. */
export function getLoopSettings({ request, config }: Pick<EngineContext, 'request' | 'config'>): LoopSettings {
  return {
    autonomy: request.loop_config.autonomy ?? config.autonomy,
    execution_style: request.loop_config.execution_style ?? config.execution_style,
    max_iterations: request.loop_config.max_iterations ?? config.max_iterations,
  };
}

/** Adds the stories of `request` to a new task, or a default story that the model's plan replaces. */
export function seedStories(store: WorkStore, request: TaskRequest): void {
  const { state } = store;
  if (state.route !== null || state.stories.some(({ source }) => source === 'request' || source === 'plan')) return;
  const stories = request.stories.map(({ title, detail }) => ({ title, detail, source: 'request' as const }));
  if (stories.length > 0) store.applyEvent({ type: 'stories_added', stories });
  else addDefaultStory(store, request);
}

export function addDefaultStory(store: WorkStore, request: TaskRequest): void {
  store.applyEvent({ type: 'stories_added', stories: [{ title: request.title, detail: '', source: 'plan' }] });
}

export function canFormTeam({ store, config }: EngineContext): boolean {
  const openStories = getOpenStories(store.state);
  return config.route === 'auto' && openStories.length > 0 && openStories.every(({ source }) => source === 'plan');
}

/** Applies a call of the `plan` tool to the state. */
export function acceptPlan(context: EngineContext, plan: Plan): ToolOutcome {
  const { store } = context;
  if (plan.goal) recordUnderstanding(context, plan, plan.goal);
  const storyIds = store.state.stories
    .filter(({ id, source }) => source === 'plan' && plan.done?.includes(id))
    .map(({ id }) => id);
  store.applyEvent({ type: 'stories_reported_done', storyIds });

  const jobs = (plan.areas ?? []).flatMap(({ name, jobs }) => jobs.map((title) => ({ title, area: name })));
  const usesTeam = jobs.length > 1 && !plan.question && canFormTeam(context);
  const items = usesTeam ? jobs : (plan.checklist ?? jobs.map(({ title }) => title)).map((title) => ({ title }));
  // A checklist never replaces stories that users wrote.
  if (items.length > 0 && getOpenStories(store.state).some(({ source }) => source === 'plan')) {
    store.applyEvent({ type: 'checklist_replaced', items });
  }
  if (usesTeam) store.applyEvent({ type: 'route_selected', route: 'team' });
  emitChecklist(store);
  const lines = getOpenStories(store.state).map(
    ({ id, title, reportedDone }) => `${id}${reportedDone ? ' (done)' : ''}: ${title}`,
  );
  return { ok: true, text: lines.join('\n') || 'Noted.', pause: usesTeam || Boolean(plan.question) };
}

function recordUnderstanding({ store, request }: EngineContext, plan: Plan, goal: string): void {
  const assumptions = (plan.assumptions ?? []).map((assumption) => ({
    ...assumption,
    confidence: toPercent(assumption.confidence),
  }));
  const collected = plan.found ?? [];
  const understanding: Understanding = {
    taskType: request.task_type,
    goal,
    deliverables: plan.deliverables ?? [],
    inScope: plan.in_scope ?? [],
    outOfScope: plan.out_of_scope ?? [],
    confidence: toPercent(plan.confidence),
    found: collected,
    assumptions,
  };
  store.applyEvent({ type: 'understanding_recorded', understanding });
  store.emitEvent({ type: 'understanding', understanding });
  store.emitEvent({ type: 'collection', collected, assumed: assumptions.map(({ item }) => item) });
  for (const assumption of assumptions) store.emitEvent({ type: 'assumption', assumption });
}

/** Models write 0.9 for 90% regardless of the prompt. */
function toPercent(confidence = DEFAULT_CONFIDENCE): number {
  return Math.round(Math.min(100, Math.max(0, confidence <= 1 ? confidence * 100 : confidence)));
}

/** Displays a story with `reportedDone` as done, although it stays open in the state until it is committed. */
export function emitChecklist(store: WorkStore): void {
  const stories = store.state.stories.map((story) => ({ ...story, done: story.done || !!story.reportedDone }));
  store.emitEvent({ type: 'checklist', stories });
}
