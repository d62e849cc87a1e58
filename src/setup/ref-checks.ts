import { tmpdir } from 'node:os';
import { AGENT_BRANCH_PREFIX } from '../domain/forge-entities.js';
import { type Forge, STATE_BRANCH } from '../forge/forge.js';
import { explainRefConflict, listRemoteRefs } from '../forge/remote-refs.js';
import { createGitClient } from '../git/client.js';
import { createPassedCheck, type SetupCheck, toFailedCheck } from './check-result.js';

/** A parent directory of an existing ref that has the form of a task branch. */
const TASK_BRANCH_DIRECTORY = new RegExp(`^refs/heads/${AGENT_BRANCH_PREFIX}\\d+-[a-z0-9-]+(?=/)`);
/** Matches a ref whose name conflicts with a directory of checkpoint or signing refs. */
const CHECKPOINT_DIRECTORY = /^refs\/agent(?:\/(?:\d+-\d+|signing))?$/;

/** Checks for existing refs whose names conflict with the refs that the agent creates. */
export async function checkRefNames(forge: Forge, env: NodeJS.ProcessEnv): Promise<SetupCheck> {
  const name = 'Branch names';
  const remote = await forge.getRemote();
  const remoteRefs = await listRemoteRefs(createGitClient(tmpdir(), { env, remote }), remote.url);
  const existingRefs = [...remoteRefs.keys()];
  const conflict = explainRefConflict(remoteRefs, [
    `refs/heads/${AGENT_BRANCH_PREFIX}N-title`,
    `refs/heads/${STATE_BRANCH}`,
    ...existingRefs.flatMap((ref) => TASK_BRANCH_DIRECTORY.exec(ref) ?? []),
    ...existingRefs.filter((ref) => CHECKPOINT_DIRECTORY.test(ref)).map((ref) => `${ref}/COMMIT`),
  ]);
  return conflict ? toFailedCheck(name, conflict) : createPassedCheck(name, "No ref conflicts with the agent's refs.");
}
