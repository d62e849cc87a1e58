import { hasConsistentView } from './queue-invariants.js';
import { DEVELOPER, MAINTAINER } from './server-state.js';

/** The forge methods and the invariants of reruns, branch updates and review requests. */

const findLastVerdict = ({ comments }, reviewer) =>
  comments.findLast(({ kind, author }) => kind === 'review' && author === reviewer);

export function createChoreMethods(serverState, connection) {
  const { read, write } = connection;
  const { assertInvariant, checkRuns, coverage } = serverState;

  return {
    ensureReviewRequest: ({ number }, name) =>
      write(`ensureReviewRequest ${name}`, () => {
        const pull = serverState.getItem({ on: 'pull', number });
        assertInvariant(pull.author.login !== name, `${name} was asked to review their own pull request ${number}.`);
        coverage.add(name === DEVELOPER.login ? 'repeatedReviewRequest' : 'reviewRequest');
        if (!pull.requestedReviewers.includes(name)) pull.requestedReviewers.push(name);
      }),
    // As on GitHub, a run keeps its `rerunId` and its job gets a new id. Only a flaky check passes.
    rerunChecks: (rerunId) =>
      write(`rerunChecks ${rerunId}`, () => {
        const run = checkRuns.find(({ check }) => check.rerunId === rerunId);
        assertInvariant(!run.wasRerun || !hasConsistentView(serverState, connection), `${rerunId} was rerun twice.`);
        coverage.add('rerun');
        Object.assign(run, {
          wasRerun: true,
          formerIds: [...(run.formerIds ?? []), run.check.id],
          check: { ...run.check, id: serverState.createId('check'), state: run.isFlaky ? 'passed' : 'failed' },
        });
      }),
    listCommitChecks: (commit) =>
      read(null, () => {
        const checks = serverState.listChecks(commit);
        if (checks.length > 0) coverage.add('baseComparison');
        return checks;
      }),
    // The agent reads a log in order to spend a round on the failure.
    downloadCheckLog: ({ id }) =>
      read(null, () => {
        const run = checkRuns.find(({ check, formerIds }) => check.id === id || formerIds?.includes(id));
        const isFirstFailure = !run.wasRerun && checkRuns.find(({ commit }) => commit === run.commit) === run;
        assertInvariant(!run.check.rerunId || !isFirstFailure, `Check ${id} cost a round without a rerun.`);
        return run.log;
      }),
  };
}

/** For a pull request that is handed off while the agent is idle. */
export function checkCompletedChores({ assertInvariant, isBehind }, pull) {
  const { number, head, author, requestedReviewers } = pull;
  const [maintainerVerdict, developerVerdict] = [MAINTAINER, DEVELOPER].map((user) => findLastVerdict(pull, user));
  const requestsChanges = developerVerdict?.reviewState === 'CHANGES_REQUESTED';
  assertInvariant(
    !requestsChanges || developerVerdict.commit === head || requestedReviewers.includes(DEVELOPER.login),
    `${DEVELOPER.login} requested changes in pull request ${number}, and was not asked to review ${head}.`,
  );
  const isApproved = maintainerVerdict?.commit === head;
  assertInvariant(
    isApproved || author.login === MAINTAINER.login || requestedReviewers.includes(MAINTAINER.login),
    `Pull request ${number} was handed off without a request for a human review.`,
  );
  assertInvariant(
    !isBehind(pull) || !isApproved || requestsChanges,
    `The approved pull request ${number} was not updated.`,
  );
}
