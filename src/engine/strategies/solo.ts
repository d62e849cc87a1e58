import { createSoloRole, type DeveloperReport, plannerRole } from '../../agent/roles/developer.js';
import { createPlanTool } from '../../agent/tools/plan.js';
import type { Tool } from '../../agent/tools/tool.js';
import type { AgentResult } from '../../agent/types.js';
import type { TaskEvent } from '../../domain/events.js';
import { describeOmission, getOpenStories, hasUnverifiedStories, type Story } from '../../domain/work-state.js';
import { joinParagraphs } from '../../render/format.js';
import { TASK_MEMBER } from '../changes/edit-records.js';
import { editWorktree } from '../changes/edit-session.js';
import { buildRevertPrompt } from '../changes/violations.js';
import type { EngineContext, Worktree } from '../context.js';
import { runConversation, toStopResult } from '../conversation.js';
import type { BuildEnvironment } from '../environment.js';
import { acceptPlan, canFormTeam, getLoopSettings } from '../planning.js';
import type { ModelPort } from '../ports.js';
import { describePreviousWork, REPORT_REMINDER } from '../previous-work.js';
import { describeStories } from '../prompt-context.js';
import { CONTINUE, createQuestionResult } from '../results.js';
import type { BuildStepResult } from '../types.js';

/** For a shorter request, a statement of scope and deliverables would only repeat it. */
const MIN_ANALYSIS_BYTES = 1000;

/** One conversation for planning, edits and repairs. Each call runs it until it has a completion or a team plan. */
export function createSoloRunner(context: EngineContext, environment: BuildEnvironment): ModelPort['runSolo'] {
  const { store } = context;
  const { worktree, checkpointTimer } = environment;
  // Resumed even after the prompt cache has expired: resending it costs less than rereading every file.
  let previous: AgentResult<DeveloperReport> | undefined;
  let planQuestion: string | undefined;
  const offerAnalysis = Buffer.byteLength(context.request.text) >= MIN_ANALYSIS_BYTES;
  const planTool = createPlanTool({ offerTeam: canFormTeam(context), offerAnalysis }, (plan) => {
    planQuestion = plan.question;
    store.enterPhase('execution');
    return acceptPlan(context, plan);
  });

  return async (edits) => {
    planQuestion = undefined;
    const hasPlanned = previous || store.state.understanding || store.state.iterations.length > 0;
    store.enterPhase(hasPlanned ? 'execution' : 'planning');
    const session = { ...edits, worktree, checkpointTimer, member: TASK_MEMBER };
    const agentResult = await editWorktree(context, session, async () => {
      const result = await (previous
        ? previous.resume(buildResumePrompt(context))
        : startConversation(context, environment, planTool));
      store.applyEvent({ type: 'note_replaced', note: result.note });
      store.applyEvent({ type: 'files_read', paths: result.readPaths });
      return result;
    });
    previous = agentResult.kind === 'paused' ? undefined : agentResult;
    if (agentResult.kind === 'paused') return planQuestion ? createQuestionResult(planQuestion) : CONTINUE;
    if (agentResult.kind === 'stopped') return toStopResult(agentResult);
    store.enterPhase('execution');
    const { question, ...report } = agentResult.result;
    if (question) return { kind: 'escalated', question };
    return { kind: 'completed', completion: { ...report, stories: getCurrentStories(context).map(({ id }) => id) } };
  };
}

async function startConversation(
  context: EngineContext,
  environment: BuildEnvironment,
  planTool: Tool,
): Promise<AgentResult<DeveloperReport>> {
  const { store } = context;
  const [promptContext, { convention }] = await Promise.all([
    environment.loadPromptContext(),
    environment.loadCommitStyle(),
    waitUntilReadable(context, environment.worktree),
  ]);
  const task = joinParagraphs(
    convention === 'conventional' && 'Commit subjects follow Conventional Commits.',
    convention === 'custom' && 'A hook checks commit subjects: follow the ones in `git log`.',
    await describePreviousWork(context),
    ...store.state.omittedFiles.map(describeOmission),
    store.transient.rejectionReason,
    store.state.repairPrompt,
    describeCurrentStories(context),
  );
  const hasFeedback = store.state.stories.some(({ source }) => source !== 'request' && source !== 'plan');
  return runConversation(context, {
    ...promptContext.buildAgentOptions(createSoloRole(getLoopSettings(context).execution_style, hasFeedback), task),
    note: store.state.progressNote || undefined,
    ...environment.worktree.toolContext,
    extraTools: [planTool, ...(await environment.loadMcpTools())],
    async afterTurn(progress) {
      // The agent loop returns no note when it throws.
      store.applyEvent({ type: 'note_replaced', note: progress.note() });
      const violations = (await environment.checkpointTimer.poll()) ?? [];
      if (violations.length === 0 || store.transient.warnings.includes('violation')) return undefined;
      store.addWarning('violation');
      return buildRevertPrompt(violations);
    },
    emit(event) {
      if (isFileEdit(event)) store.enterPhase('execution');
      store.emitEvent(event);
    },
  });
}

/** During the install the worktree contains the base's files, so the model may read it only if those are current. */
async function waitUntilReadable({ git, store }: EngineContext, worktree: Worktree): Promise<void> {
  if (!(await git.succeeds(['diff-tree', '--quiet', store.state.base, store.transient.tree]))) await worktree.shell;
}

function isFileEdit(event: TaskEvent): boolean {
  return event.type === 'tool_call' && (event.name === 'edit' || event.name === 'write');
}

/** The structured execution style takes the request's stories one at a time. */
function getCurrentStories(context: EngineContext): Story[] {
  const openStories = getOpenStories(context.store.state);
  if (getLoopSettings(context).execution_style === 'ai_autonomous') return openStories;
  // A repair does not start the next story.
  if (hasUnverifiedStories(context.store.state)) return openStories.filter((story) => story.source !== 'request');
  const firstRequestStory = openStories.find((story) => story.source === 'request');
  return openStories.filter((story) => story.source !== 'request' || story === firstRequestStory);
}

function buildResumePrompt(context: EngineContext): string {
  const { state, transient } = context.store;
  const task = joinParagraphs(state.repairPrompt, describeCurrentStories(context)) || 'Finish the work.';
  return transient.rejectionReason || joinParagraphs(task, REPORT_REMINDER);
}

function describeCurrentStories(context: EngineContext): string {
  const { state } = context.store;
  const stories = getCurrentStories(context);
  const [firstStory] = stories;
  if (!firstStory) return '';
  // The default story only repeats the request's title.
  const isDefaultStory = state.stories.length === 1 && firstStory.source === 'plan' && !firstStory.detail;
  if (isDefaultStory && !state.understanding) return '';
  const scopeNote = stories.length < getOpenStories(state).length ? ', and leave the later stories alone' : '';
  return `Do this now${scopeNote}:\n${describeStories(stories)}`;
}

/** Records a plan for a user to confirm. Takes no snapshot, so the changes of the planner's commands are discarded. */
export async function runPlanner(context: EngineContext, environment: BuildEnvironment): Promise<BuildStepResult> {
  const { store } = context;
  const { worktree } = environment;
  let planQuestion: string | undefined;
  const planTool = createPlanTool({ offerTeam: canFormTeam(context), offerAnalysis: true }, (plan) => {
    planQuestion = plan.question;
    return { ...acceptPlan(context, plan), pause: true };
  });
  const [promptContext] = await Promise.all([environment.loadPromptContext(), waitUntilReadable(context, worktree)]);
  store.enterPhase('planning');
  const task = joinParagraphs(await describePreviousWork(context), describeCurrentStories(context));
  const agentResult = await runConversation(context, {
    ...promptContext.buildAgentOptions(plannerRole, task),
    ...worktree.toolContext,
    extraTools: [planTool, ...(await environment.loadMcpTools())],
  });
  if (agentResult.kind === 'stopped') return toStopResult(agentResult);
  store.applyEvent({ type: 'note_replaced', note: agentResult.note });
  const question = agentResult.kind === 'finished' ? agentResult.result.question : planQuestion;
  return question ? createQuestionResult(question) : CONTINUE;
}
