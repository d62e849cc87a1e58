import { getTaskKey } from '../../../src/lifecycle/keys.js';
import { listOpenTasks } from '../../../src/lifecycle/state/open-tasks.js';
import { MAINTAINER } from './server-state.js';

export const MAX_CALL_USD = 0.5;

/** The provider's side of a model call: it is billed even if the run is killed, independently of the saved state. */
export function billModelCall(serverState, { taskKey, usd }) {
  const { bills, budgetRenewals, isStateLost } = serverState.groundTruth;
  const date = serverState.getTimestamp().slice(0, 10);
  bills.push({ taskKey, date, usd });
  // Deleting the state branch deletes the recorded spend.
  if (isStateLost) return;
  const { task_usd, daily_usd } = serverState.config.budget;
  const checkBudget = (kind, budgetUsd, isInScope) => {
    const billedUsd = bills.filter(isInScope).reduce((sum, bill) => sum + bill.usd, 0);
    const grantCount = 1 + budgetRenewals.filter((renewal) => renewal.kind === kind && isInScope(renewal)).length;
    serverState.assertInvariant(
      billedUsd < grantCount * (budgetUsd + MAX_CALL_USD),
      `The ${kind} was exceeded in task ${taskKey}: $${billedUsd} billed against ${grantCount} x $${budgetUsd}.`,
    );
  };
  // Each adoption of a branch is a task with its own budget.
  checkBudget('budget', task_usd, (record) => record.taskKey === taskKey);
  checkBudget('daily_budget', daily_usd, (record) => record.date === date);
}

/** Recorded spend never decreases. A budget is renewed only if its block ends after a maintainer's `/agent retry`. */
export function checkSpendWrite(serverState, previous, next) {
  const { assertInvariant } = serverState;
  assertInvariant(
    previous.dailySpend.date !== next.dailySpend.date || next.dailySpend.usd >= previous.dailySpend.usd,
    `dailySpend.usd decreased from ${previous.dailySpend.usd} to ${next.dailySpend.usd}.`,
  );
  const task = listOpenTasks(previous).find(({ branch }) => branch === next.active?.branch);
  if (!task) return;
  const { block, work } = task;
  const nextUsd = next.active.work.usage.usd;
  assertInvariant(nextUsd >= work.usage.usd, `work.usage.usd decreased from ${work.usage.usd} to ${nextUsd}.`);
  if (!block || next.active.block) return;
  const wasRetried = serverState
    .listComments(serverState.getSubject(task))
    .some(({ author, body, createdAt }) => author === MAINTAINER && body === '/agent retry' && createdAt >= block.at);
  if (wasRetried)
    serverState.groundTruth.budgetRenewals.push({
      kind: block.kind,
      taskKey: getTaskKey(task),
      date: next.dailySpend.date,
    });
}
