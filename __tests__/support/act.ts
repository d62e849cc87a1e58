import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUNDLE, startProcess } from './cli.js';
import { createRepo, createTempDirectory, writeFiles } from './scratch.js';

/** act is offline, so this is a fake of actions/github-script: a Node action that runs its `script` input. */
const SCRIPT_ACTION = {
  'action.yml': 'name: script\ninputs:\n  script: {}\nruns:\n  using: node24\n  main: index.js\n',
  'index.js': "new (async () => {}).constructor('require', process.env.INPUT_SCRIPT)(require);\n",
};
const SHOW_OUTPUTS = `        id: agent
      - run: echo "OUTPUTS \${{ steps.agent.outputs.state }} \${{ steps.agent.outputs.issue }} \${{ steps.agent.outputs.pr }}"
`;

/** Returns a function that runs `workflow` and this action under act. Call it only in a network namespace. */
export function createActRunner(workflow, runnerLabel) {
  const [action, scriptAction, home] = [createTempDirectory(), createTempDirectory(), createTempDirectory()];
  cpSync('action.yml', join(action, 'action.yml'));
  cpSync(dirname(BUNDLE), join(action, 'dist'), { recursive: true });
  writeFiles(scriptAction, SCRIPT_ACTION);
  const workspace = createRepo({ '.github/workflows/agent.yml': workflow + SHOW_OUTPUTS });
  const toFlagArgs = (flag, values) => Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);

  return async ({ eventName, eventPath, secrets, env }) => {
    const args = [
      ...[eventName, '--eventpath', eventPath, '-P', `${runnerLabel}=-self-hosted`, '--action-offline-mode'],
      ...['--cache-server-addr', '127.0.0.1', '--artifact-server-addr', '127.0.0.1'],
      ...toFlagArgs('--secret', secrets),
      ...toFlagArgs('--env', env),
      ...toFlagArgs('--local-repository', {
        'org/agent-action@v1': action,
        'actions/github-script@ed597411d8f924073f98dfc5c65a23a2325f34cd': scriptAction,
      }),
    ];
    const { code, stdout, stderr } = await startProcess('act', args, {
      cwd: workspace,
      env: { HOME: home, ACT_DISABLE_VERSION_CHECK: '1' },
    }).done;
    return { code, log: stdout + stderr };
  };
}
