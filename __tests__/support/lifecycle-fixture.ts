import { callFinish, callTool, callWrite, combineCalls } from '../fakes/model/server.js';
import { registerDeployment } from './cleanup.js';
import { createDeployment } from './deployment.js';
import { createSnapshot, restoreSnapshot } from './prepared-state.js';
import { getWorkerValue } from './worker-cache.js';

export const REVIEWED = { reviewers: [{ workflow: 'reviewer.yml' }] };

/** Triages each item by keyword: a question is answered, thanks ignored, and "wrong" disputed. */
export function createTriageResponse({ initialPrompt }) {
  const triageResults = initialPrompt
    .split(/^(?=Item F\d+)/m)
    .slice(1)
    .map((item) => {
      const id = /F\d+/.exec(item)[0];
      const latest = item.slice(item.search(/a person with write access|a review bot/));
      if (/wrong/.test(latest)) return { id, action: 'dispute', reply: 'That case cannot occur.' };
      if (/Thanks/.test(latest)) return { id, action: 'ignore' };
      if (/Looks sound/.test(latest)) return { id, action: 'clean' };
      if (/Why/.test(latest)) return { id, action: 'answer', reply: 'It keeps the order stable.' };
      return {
        id,
        action: 'fix',
        title: 'Act on the feedback',
        suggestion: /```suggestion/.test(latest) ? 'adopt' : undefined,
      };
    });
  return callTool('finish', { judgements: triageResults });
}

/** A model that adds one file for each request. `override` may respond first, except to triage. */
export function createDefaultModelScript(override = () => undefined) {
  let fileCount = 0;
  return async (request) => {
    if (request.system.includes('You triage')) return createTriageResponse(request);
    return (
      (await override(request)) ??
      combineCalls(callWrite(`change-${++fileCount}.txt`, 'Changed\n'), callFinish('Added a file.'))
    );
  };
}

/** A deployment whose one gate fails while a file named `broken` exists. */
export async function createLifecycleFixture({ config, files, ...options } = {}) {
  const deployment = await createDeployment({
    script: createDefaultModelScript(),
    files: files === null ? null : { 'app.txt': 'one\ntwo\nthree\n', ...files },
    config: { commands: { test: 'test ! -e broken && echo "1 passed in 0s"' }, ...config },
    ...options,
  });
  registerDeployment(deployment);
  const file = (title = 'Add a greeting', body = 'Greet people.', author = deployment.github.maintainer) => {
    const issue = author.openIssue({ title, body });
    deployment.github.maintainer.label(issue, 'agent-ready');
    return issue;
  };
  return Object.assign(deployment, { file, maintainer: deployment.github.maintainer });
}

/**
 * A deployment whose one task has run until idle. If `options` has only `config`, the result is restored from a
 * snapshot, which the first such call of this worker takes.
 */
export async function createTaskFixture(options = {}) {
  const script = options.script ?? createDefaultModelScript();
  const deployment = await createLifecycleFixture({ ...options, script });
  const isReusable = Object.keys(options).every((name) => name === 'config');
  const prepared = isReusable ? getWorkerValue(`task ${JSON.stringify(options)}`, () => ({})) : {};
  if (prepared.snapshot) {
    await restoreSnapshot(deployment, prepared.snapshot, script);
  } else {
    deployment.file();
    await deployment.runUntilIdle();
    if (isReusable) prepared.snapshot = createSnapshot(deployment);
  }
  const [issue] = deployment.github.issues();
  return Object.assign(deployment, { issue, pull: deployment.findPullRequest(issue) });
}

export const getPhaseLabel = (item) => item.labels.filter((label) => label.startsWith('agent:')).join();
export const listWriteRequests = (run) => run.requests.filter(({ write }) => write).map(({ name }) => name);
