import { expect } from '@jest/globals';
import { BUNDLE, startProcess } from '../../support/cli.js';
import { findGitea } from '../../support/gitea/server.js';
import { describeExtended } from '../../support/gitea/suite.js';
import { requirePrograms } from '../../support/programs.js';
import { createTempDirectory } from '../../support/scratch.js';

const test = requirePrograms('act', 'unshare', 'ip', findGitea() ?? 'gitea');

describeExtended('Gitea under act', () => {
  test("act runs Gitea's example workflow and action.yml on a real event, from label to hand-off", async () => {
    const namespaceScript = 'ip link set lo up && exec "$0" --import tsx __tests__/support/gitea/run-under-act.ts';
    // Gitea refuses to run as root, so the user is not mapped to root.
    const userArgs = process.getuid() === 0 ? [] : ['--map-current-user', '--keep-caps'];
    const env = { AGENT_ACTION_BUNDLE: BUNDLE, AGENT_ACTION_SCRATCH: createTempDirectory() };
    const args = ['--net', ...userArgs, 'sh', '-c', namespaceScript, process.execPath];
    const { code, stdout, stderr } = await startProcess('unshare', args, {
      env: { ...env, AGENT_ACTION_CI_TOOLS: process.env.AGENT_ACTION_CI_TOOLS },
    }).done;
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(JSON.parse(stdout)).toEqual({ code: 0, log: expect.stringContaining('OUTPUTS awaiting-human 1 2') });
  });
});
