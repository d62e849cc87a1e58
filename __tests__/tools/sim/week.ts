import { createScenario } from './scenario.js';

const ISSUE_COUNT = 20;
const WEEK_MS = 7 * 24 * 3_600_000;
const REVIEW_DELAY_MS = 24 * 3_600_000;
const SCHEDULE_INTERVAL_SECONDS = 2 * 3600;

/**
 * A week in which a reviewer merges each pull request a day after its handoff. If an earlier merge has caused a
 * conflict, the reviewer says `/agent sync` and merges after the next handoff. Returns the number of merges.
 */
export async function simulateWeek(settings) {
  const { serverState, maintainer, startRun } = createScenario(settings);
  // A repository of three files would make most pull requests conflict.
  serverState.sourcePaths = Array.from({ length: 30 }, (_, index) => `src/file-${index}.js`);
  for (let count = 1; count < ISSUE_COUNT; count++)
    maintainer.openIssue({ title: 'Task', body: 'Do it.', labels: ['agent-ready'] });

  for (const endMs = serverState.nowMs + WEEK_MS; serverState.nowMs < endMs; ) {
    await startRun();
    let hasEvent = false;
    for (const pull of serverState.pulls.filter(({ state }) => state === 'open')) {
      const notice = pull.comments.findLast(({ body }) => /^<!-- agent-action:\S+:(test|blocked):/.test(body));
      if (!notice || serverState.nowMs - Date.parse(notice.createdAt) < REVIEW_DELAY_MS) continue;
      if (serverState.isConflicted(pull)) maintainer.comment(pull, '/agent sync');
      else serverState.mergePull(pull);
      hasEvent = true;
    }
    if (!hasEvent) serverState.advanceClock(SCHEDULE_INTERVAL_SECONDS);
  }
  if (serverState.violation) throw serverState.violation;
  return serverState.pulls.filter(({ state }) => state === 'merged').length;
}
