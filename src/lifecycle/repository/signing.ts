import type { Forge } from '../../forge/forge.js';
import type { TaskState } from '../state/schema.js';
import type { Clone } from './clone.js';

/** The forge signs only commits that it creates, so each new commit is recreated through its API with the same tree. */
export async function createSignedCopy(forge: Forge, clone: Clone, task: TaskState, commit: string): Promise<string> {
  const { git } = clone;
  const pushedRefArgs = [`--exclude=origin/${task.branch}--*`, '--remotes'];
  const unsignedCommits = await git.readLine([
    'rev-list',
    '--reverse',
    '--topo-order',
    commit,
    '--not',
    ...pushedRefArgs,
  ]);
  const signedCommits = new Map<string, string>();
  const temporaryRefs = [`refs/agent/signing/${commit}/original`];
  await clone.push(commit, `refs/agent/signing/${commit}/original`);
  for (const original of unsignedCommits.split('\n').filter(Boolean)) {
    const [tree = '', parents = '', message = ''] = (
      await git.run(['log', '-1', '--format=%T%x00%P%x00%B', original])
    ).split('\0');
    const ref = `refs/agent/signing/${commit}/${original}`;
    const commitFields = {
      tree,
      parents: parents.split(' ').map((parent) => signedCommits.get(parent) ?? parent),
      message: message.trim(),
    };
    signedCommits.set(original, await forge.signCommit(commitFields, ref));
    temporaryRefs.push(ref);
  }
  await clone.fetch([`refs/agent/signing/${commit}/*`]);
  await clone.deleteRefs(temporaryRefs);
  return signedCommits.get(commit) ?? commit;
}
