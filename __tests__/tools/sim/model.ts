import { TransientError } from '../../../src/domain/errors.js';
import { BudgetExhaustedError } from '../../../src/domain/meter.js';
import { NO_USAGE } from '../../../src/domain/usage.js';
import { getOpenStories } from '../../../src/domain/work-state.js';
import { CONTINUE, createSuspendedResult } from '../../../src/engine/results.js';
import { getTaskKey } from '../../../src/lifecycle/keys.js';
import { billModelCall, MAX_CALL_USD } from './billing.js';
import { NO_CHANGE_SUMMARY } from './build-invariants.js';
import { checkModelCall } from './invariants.js';
import { MAINTAINER, OUTSIDER } from './server-state.js';
import { appendLine, BROKEN_PATH, resolveConflicts, SECRET_PATH, SOURCE_PATHS, WORKFLOW_PATH } from './source-files.js';
import { createUserClient } from './user-client.js';

export class InvalidReplyError extends Error {}

/** One turn of one or several parallel workers. Returns a suspension if the budget is exhausted, otherwise null. */
export async function callModel({ serverState, connection, meter, store, branch, task }) {
  const { random } = serverState;
  async function runWorker() {
    for (let callCount = 1 + random.below(serverState.maxCallsPerTurn); callCount > 0; callCount--) {
      const settleCall = await meter.reserveCall({ usd: MAX_CALL_USD, unpricedTokens: 0 });
      const usage = { ...NO_USAGE, calls: 1, usd: random.pick([MAX_CALL_USD, MAX_CALL_USD / 4]) };
      await connection.callModel(() => {
        checkModelCall(serverState, connection, branch);
        billModelCall(serverState, { taskKey: getTaskKey(task), usd: usage.usd });
      });
      store.emitEvent({ type: 'llm_call', role: 'solo', model: 'scripted', usage, fallbackChain: [] });
      await settleCall(usage);
    }
  }
  if (serverState.isModelDown()) throw new TransientError('529: the model is overloaded.');
  const results = await Promise.allSettled(Array.from({ length: random.pick([1, 1, 1, 3]) }, runWorker));
  const errors = results.flatMap(({ reason }) => reason ?? []);
  for (const error of errors) if (!(error instanceof BudgetExhaustedError)) throw error;
  if (errors.length > 0) return createSuspendedResult('budget');
  if (connection.shouldInject('modelError')) throw new InvalidReplyError('The model returned an invalid reply.');
  return null;
}

export async function triageFeedback(context, feedback) {
  const { random, groundTruth, assertInvariant } = context.serverState;
  if (await callModel(context)) return null;
  return feedback.map(({ id, body, blocking, author }) => {
    assertInvariant(author !== OUTSIDER.login, `The outsider's comment "${body}" was triaged as feedback.`);
    groundTruth.modelInputs.add(body);
    let action = body.endsWith('?') ? 'answer' : 'ignore';
    if (body.startsWith('Change')) action = 'fix';
    if (blocking) action = random.pick(['fix', 'fix', 'fix', 'dispute']);
    return { id, action, title: body, reply: 'Because.' };
  });
}

export function createModelPort(context) {
  const { serverState, store, editTracker } = context;
  const { random, graph } = serverState;
  const runConversation = (edits) => simulateConversation(context, edits);
  return {
    selectRoute: async () => random.pick(['trivial', 'solo']),
    runTrivial: runConversation,
    runTeam: runConversation,
    async runSolo(edits) {
      const openStories = getOpenStories(store.state);
      const canFormTeam = openStories.length > 0 && openStories.every(({ source }) => source === 'plan');
      if (!canFormTeam || !random.chance(0.15)) return runConversation(edits);
      const items = ['api', 'ui'].map((area) => ({ title: serverState.createId('Job '), area }));
      store.applyEvent({ type: 'checklist_replaced', items });
      store.applyEvent({ type: 'route_selected', route: 'team' });
      return CONTINUE;
    },
    runPlanner: async () => (await callModel(context)) ?? CONTINUE,
    async checkAcceptance() {
      const tree = graph.getTreeId(store.headCommit);
      serverState.assertInvariant(store.state.acceptance?.tree !== tree, `The acceptance check repeats for ${tree}.`);
      const suspension = await callModel(context);
      if (suspension) return suspension;
      const verdict = context.connection.shouldInject('gateFailure')
        ? random.pick(['rejected', 'inconclusive'])
        : 'accepted';
      const reasons = verdict === 'rejected' ? ['It is a stub.'] : [];
      return { kind: 'judged', judgment: { verdict, reasons, unseenPaths: [], unseenCount: 0 } };
    },
    mergePreviousTeam: async () => CONTINUE,
    async resolveConflicts(merge, edits) {
      editTracker.checkTree(merge.tree);
      const suspension = await callModel(context);
      if (!suspension) edits.setTree(resolveConflicts(graph, merge));
      return suspension ?? CONTINUE;
    },
  };
}

/** One or two turns of edits. An injected fault can end the conversation after any turn. */
async function simulateConversation(context, edits) {
  const { serverState, connection, store, editTracker, abortRun } = context;
  const { random, graph, groundTruth } = serverState;
  editTracker.checkTree(store.transient.tree);
  for (let turnCount = random.pick([1, 1, 2]); turnCount > 0; turnCount--) {
    const suspension = await callModel(context);
    if (suspension) return suspension;
    for (const answer of store.state.userAnswers) groundTruth.modelInputs.add(answer);
    edits.setTree(editTree(context));
    if (random.chance(0.3)) {
      await edits.saveCheckpoint();
      editTracker.markSaved();
    }
    if (connection.shouldInject('modelQuestion')) return { kind: 'escalated', question: 'Which way?' };
    if (connection.shouldInject('abort')) {
      abortRun();
      return createSuspendedResult('time');
    }
  }
  const hasChanges = store.transient.tree !== graph.getTreeId(store.headCommit);
  const stories = getOpenStories(store.state).map(({ id }) => id);
  const summary = hasChanges ? 'Changed a file.' : NO_CHANGE_SUMMARY;
  // The week's result counts merges, so only a history with `noChangeRate` concludes without one.
  const outcome = serverState.noChangeRate && random.chance(hasChanges ? 0.02 : 0.3) ? 'no_change' : undefined;
  return { kind: 'completed', completion: { stories, summary, outcome } };
}

/** Returns the pending tree after one turn's edits. */
function editTree({ serverState, connection, store, editTracker, task }) {
  const { random, graph, createId } = serverState;
  const { tree, rejectionReason } = store.transient;
  const files = { ...graph.readFiles(tree) };
  const addLine = (path, line) => Object.assign(files, appendLine(graph, tree, path, line));
  if (store.state.repairPrompt) files[BROKEN_PATH] = undefined;
  if (rejectionReason && random.chance(0.3)) {
    for (const path of [WORKFLOW_PATH, SECRET_PATH]) files[path] = graph.readFiles(store.headCommit)[path];
  }
  if (!random.chance(serverState.noChangeRate)) {
    const line = createId('edit');
    addLine(random.pick(serverState.sourcePaths ?? SOURCE_PATHS), line);
    editTracker.addEdit(line);
  }
  if (connection.shouldInject('gateFailure')) addLine(BROKEN_PATH, createId('bug'));
  if (connection.shouldInject('secret')) addLine(SECRET_PATH, createId('secret'));
  if (connection.shouldInject('policyViolation')) {
    addLine(WORKFLOW_PATH, createId('workflow'));
    // An approval that precedes the block must not apply to it.
    if (random.chance(0.2)) simulateEarlyApproval(serverState, task);
  }
  return graph.writeTree(files);
}

function simulateEarlyApproval(serverState, task) {
  createUserClient(serverState, MAINTAINER).comment(serverState.getSubject(task), '/agent approve');
  serverState.advanceClock();
}
