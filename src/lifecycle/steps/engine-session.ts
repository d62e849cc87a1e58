import type { Config } from '../../domain/config.js';
import { InputError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { AGENT_BRANCH_PREFIX } from '../../domain/forge-entities.js';
import type { TaskRequest } from '../../domain/request.js';
import { applyTaskChoices } from '../../domain/task-choices.js';
import type { Block, WorkState } from '../../domain/work-state.js';
import { reduceWorkState } from '../../domain/work-transitions.js';
import type { Engine, EngineBackend } from '../../engine/types.js';
import { PROPOSALS_FILE } from '../../gates/plan.js';
import { getRedactor } from '../../text/redact.js';
import type { MeteredRunContext, RunContext } from '../context.js';
import { parseIssueRequest } from '../issue-request.js';
import { getRequestKey, getTaskDirectory } from '../keys.js';
import { collectIssueFacts } from '../observe/issue-facts.js';
import { readTaskView, type TaskSnapshot } from '../observe/snapshot.js';
import { RemoteChangedError } from '../repository/types.js';
import { isAdopted } from '../state/open-tasks.js';
import type { TaskNotice } from '../state/recorder.js';
import { ADOPTION_REQUEST } from './adopt.js';
import type { StepResult } from './step-result.js';

const HISTORY_BLOCK: Block = {
  kind: 'history',
  message: t`The branch was rewritten and no longer holds the commits that the agent knew.`,
  fix: t`The agent overwrites nothing. Going on takes the branch as it is now and runs the gates on it.`,
};

/** Checks out the branch and runs `callback` with an engine, and with `work.base` set to the current merge base. */
export async function runWithEngine(
  context: MeteredRunContext,
  snapshot: TaskSnapshot,
  callback: (engine: Engine, work: WorkState) => Promise<StepResult>,
): Promise<StepResult> {
  const { task, issue } = snapshot;
  const { forge, repositoryInfo, repository, recorder } = context;
  let request: TaskRequest;
  try {
    request = parseTaskRequest(snapshot);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { block: { kind: 'question', message: error.message, fix: t`Edit the issue to correct it.` } };
  }

  // The author of an adopted pull request may rewrite its branch.
  const checkout = await repository.checkOutBranch(isAdopted(task) ? { ...task, head: null } : task, snapshot);
  if (checkout.rewritten)
    return { block: { ...HISTORY_BLOCK, message: t`${HISTORY_BLOCK.message} Its head was ${task.head}.` } };
  const pushedRefs = { head: checkout.head, checkpointCommits: [...task.checkpointCommits] };
  const notices: TaskNotice[] = [];
  const engine = await repository.createEngine({
    request,
    config: getTaskConfig(context, snapshot),
    branch: task.branch,
    signal: context.signal,
    meter: context.meter,
    loadIssue: async () =>
      issue &&
      collectIssueFacts(
        forge,
        repositoryInfo,
        { ...issue, ...(isAdopted(task) ? ADOPTION_REQUEST : task.request) },
        task.on,
      ),
    backend: createEngineBackend(context, snapshot, pushedRefs, notices),
    emit(event) {
      recorder.emit(event);
      if (event.type !== 'repeated_failure') return;
      const lines = [t`The last ${event.times} iterations failed in the same way: ${event.category}.`];
      const name = `repeated:${context.clock().getTime()}`;
      notices.push({ name, kind: 'repeated_failure', on: 'pull', url: snapshot.pull?.url ?? task.url, lines });
    },
  });
  try {
    const result = await callback(engine, reduceWorkState(task.work, { type: 'base_changed', base: checkout.base }));
    return { ...result, task: { ...result.task, ...pushedRefs }, notices: [...notices, ...(result.notices ?? [])] };
  } finally {
    await engine.close();
  }
}

/** Only the base commit's install gets `install_env`, and only if that commit is not itself an unmerged proposal. */
function getTaskConfig({ config, repositoryInfo }: RunContext, { task, pull }: TaskSnapshot): Config {
  const taskConfig = applyTaskChoices(config, task.choices);
  const baseBranch = pull?.base ?? '';
  const isTrustedBase = isAdopted(task)
    ? [repositoryInfo.defaultBranch?.name, config.base_branch].includes(baseBranch)
    : !baseBranch.startsWith(AGENT_BRANCH_PREFIX);
  if (isTrustedBase) return taskConfig;
  const { env, install_env } = config.sandbox;
  const sandbox = { ...config.sandbox, env: env.filter((name) => !install_env.includes(name)), install_env: [] };
  return { ...taskConfig, sandbox };
}

function parseTaskRequest({ task, issue }: TaskSnapshot): TaskRequest {
  if (isAdopted(task)) return parseIssueRequest(ADOPTION_REQUEST.body, ADOPTION_REQUEST);
  const { title, body, key, trusted } = task.request;
  const request = parseIssueRequest(body, { title, labels: issue?.labels });
  // Commands are executable code, so they are accepted only from an author with write access.
  if (!trusted) return { ...request, commands: {} };
  if (!issue || getRequestKey(issue) !== key) return request;
  // The stored text is redacted, which breaks a command that contains a test database's password.
  const { commands } = parseIssueRequest(getRedactor().redactKnown(issue.body), { title, labels: issue.labels });
  return { ...request, commands };
}

function createEngineBackend(
  context: RunContext,
  { task }: TaskSnapshot,
  pushedRefs: { head: string; checkpointCommits: string[] },
  notices: TaskNotice[],
): EngineBackend {
  const { forge, stateStore, repository, recorder } = context;
  return {
    saveState: (work, extra) =>
      recorder.saveUpdate({
        message: 'Save work',
        task: { ...pushedRefs, work },
        notices: notices.splice(0),
        ...extra,
      }),
    readTaskFile: (file) => stateStore.read(`${getTaskDirectory(task)}/${file}`),
    proposalStore: {
      read: () => stateStore.read(PROPOSALS_FILE),
      write: (text) => recorder.saveUpdate({ message: 'Save proposed gates', gateProposals: recorder.redact(text) }),
    },
    readLearnings: async () => (await stateStore.read('learnings.md')) ?? '',
    deleteBranch: (branch) => repository.deleteRefs([`refs/heads/${branch}`]),
    async pushCheckpoint(commit) {
      await repository.pushCheckpoint(task, commit);
      pushedRefs.checkpointCommits = [...new Set([...pushedRefs.checkpointCommits, commit])];
    },
    async pushCommit(commit, branch) {
      if (branch !== task.branch) return repository.pushCommit(task, commit, branch);
      // A push after a merge would leave the commit unmerged, or recreate a deleted branch.
      const { issue, pull } = await readTaskView(forge, task);
      if (pull && pull.state !== 'open')
        throw new RemoteChangedError(
          pull.state === 'merged'
            ? t`Pull request ${pull.number} was merged during the run.`
            : t`Pull request ${pull.number} was closed during the run.`,
        );
      if (issue?.confidential)
        throw new RemoteChangedError(t`Issue ${issue.number} became confidential during the run.`);
      pushedRefs.head = await repository.pushCommit(task, commit, branch);
      return pushedRefs.head;
    },
  };
}
