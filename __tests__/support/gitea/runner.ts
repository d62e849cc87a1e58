import { parse } from 'yaml';
import { sendRequest, waitUntil } from './server.js';

/**
 * Registers a runner for `label` with the repository of `host`. Gitea's own runner is not packaged, so this speaks its
 * protocol: the server decides which workflows an event starts, and records the statuses and the logs.
 */
export function registerRunner(host, label) {
  const headers = {};
  const callService = (method, body) =>
    sendRequest('POST', `${host.server.url}/api/actions/runner.v1.RunnerService/${method}`, body, headers);
  const { token } = host.call('maintainer', 'POST', '/actions/runners/registration-token');
  const { runner } = callService('Register', { name: label, token, labels: [label] });
  Object.assign(headers, { 'x-runner-uuid': runner.uuid, 'x-runner-token': runner.token });

  /** The oldest waiting job, or null. `github` is its context, which has the event and the job's token. */
  function takeJob() {
    const { task } = callService('FetchTask', {});
    if (!task) return null;
    const workflow = parse(Buffer.from(task.workflowPayload, 'base64').toString());
    return {
      github: task.context,
      definition: Object.values(workflow.jobs)[0],
      /** `result` is `success`, `failure`, `cancelled` or `skipped`. */
      finish(result, lines = []) {
        const time = new Date().toISOString();
        const rows = lines.map((content) => ({ time, content }));
        if (rows.length > 0) callService('UpdateLog', { taskId: task.id, rows, noMore: true });
        callService('UpdateTask', {
          state: { id: task.id, result: `RESULT_${result.toUpperCase()}`, stoppedAt: time },
        });
      },
    };
  }
  return { takeJob };
}

/** Finishes a CI job, and waits for the `workflow_run` event, which Gitea raises from a queue. */
export function finishCiJob(host, job, result, lines) {
  const countRuns = () => host.call(null, 'GET', '/actions/runs?event=workflow_run&limit=1').total_count;
  const runCount = countRuns();
  job.finish(result, lines);
  waitUntil(() => countRuns() > runCount);
}
