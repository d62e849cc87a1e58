import { expect } from '@jest/globals';
import { BUNDLE, startProcess } from '../support/cli.js';
import { requirePrograms } from '../support/programs.js';
import { createTempDirectory } from '../support/scratch.js';

requirePrograms(
  'act',
  'unshare',
  'ip',
  'bwrap',
  'socat',
)('act runs the example workflow and action.yml from label to hand-off', async () => {
  const namespaceScript = 'ip link set lo up && exec "$0" --import tsx __tests__/support/run-under-act.ts';
  const env = { AGENT_ACTION_BUNDLE: BUNDLE, AGENT_ACTION_SCRATCH: createTempDirectory() };
  const { code, stdout, stderr } = await startProcess(
    'unshare',
    ['--net', '--map-root-user', 'sh', '-c', namespaceScript, process.execPath],
    { env },
  ).done;
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });

  const { unrelated, labeled, reviewed } = JSON.parse(stdout);
  expect(unrelated).toEqual({ code: 0, log: expect.not.stringContaining('OUTPUTS') });
  expect(labeled).toEqual({ code: 0, log: expect.stringMatching(/Saved the package cache.*OUTPUTS in-review 1 2/s) });
  expect(reviewed).toEqual({ code: 0, log: expect.stringContaining('OUTPUTS awaiting-human 1 2') });
});

requirePrograms('zizmor')('action.yml and the example workflows pass zizmor', async () => {
  const files = [
    'action.yml',
    ...['agent', 'agent-full', 'agent-schedule', 'reviewer'].map((name) => `workflows-examples/${name}.yml`),
  ];
  expect(await startProcess('zizmor', ['--offline', ...files]).done).toMatchObject({ code: 0 });
});
