import { deploySample, listChecks, runBacklog } from '../demo/scenario.js';

/** Identifies a write by its effect, so that it matches in a replay whose request order earlier kills changed. */
function describeWrite({ name, body, refs }) {
  const text = JSON.stringify(body ?? refs ?? '');
  const subject =
    /(?:Claim|Complete) \w+ \(task [\d-]+|[A-Z][\w ]+ \(task [\d-]+|agent-action:\d+-\d+:[a-z]+|agent:[a-z-]+|issue-\d+/;
  return `${name} ${(subject.exec(text) ?? /agent-state/.exec(text))?.[0] ?? ''}`;
}

/**
 * Runs the demo's backlog, killing the run with SIGKILL wherever `shouldKill(point)` says so. A point is a moment
 * before or after a write, such as "after git push issue-1 #2". `options` go to `deploySample`.
 */
export async function runWithKills(shouldKill, options) {
  const deployment = await deploySample({ sandbox: false, ...options });
  const { host } = deployment;
  const counts = new Map();
  const pushed = new Set();

  const createKillHook = (when) => (entry) => {
    if (!entry.write) return undefined;
    for (const ref of when === 'after' ? (entry.refs ?? []) : [])
      if (ref.startsWith('refs/heads/agent/')) pushed.add(host.repo.ref(ref));
    const write = `${when} ${describeWrite(entry)}`;
    counts.set(write, (counts.get(write) ?? 0) + 1);
    // A third kill in one step blocks the task, by design.
    const attempts = host.repo.head('agent-state') ? Object.values(deployment.state().active?.attempts ?? {}) : [];
    const isExempt = attempts.every((count) => count < 2) || !deployment.runs.slice(-2).some(({ signal }) => signal);
    if (!isExempt || deployment.current.child.killed || !shouldKill(`${write} #${counts.get(write)}`)) return undefined;
    deployment.current.child.kill('SIGKILL');
    return 'drop';
  };
  Object.assign(host.hooks, { before: createKillHook('before'), after: createKillHook('after') });

  const issues = await runBacklog(deployment);
  const kept = new Set(host.pulls().flatMap(({ head }) => host.repo.git('rev-list', head).split('\n')));
  const results = {
    ...listChecks(deployment, issues),
    'No pushed commit was lost': [...pushed].every((commit) => kept.has(commit)),
  };
  await deployment.close();
  return Object.keys(results).filter((claim) => !results[claim]);
}
