import { expect } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../fakes/model/server.js';
import { BUNDLE, startProcess } from '../support/cli.js';
import { createCliFixture } from '../support/cli-fixture.js';
import { createLocalRunFixture, DOUBLE } from '../support/local-run-fixture.js';
import { requirePrograms } from '../support/programs.js';

const DRAFT = {
  title: 'Greet people',
  goal: 'Add a greeting.',
  success_criteria: ['It greets'],
  assumptions: ['English only'],
};

requirePrograms('python3')('on a terminal, `run` prompts for the answer to a question', async () => {
  const task = await createLocalRunFixture([
    callTool('plan', { question: 'Double what?' }),
    combineCalls(callWrite('lib.mjs', DOUBLE), callFinish('Add double.')),
  ]);
  const spawnOnTerminal = 'import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))';
  const command = [process.execPath, BUNDLE, 'run', task.requestFile, ...task.flags];
  const result = await startProcess('python3', ['-c', spawnOnTerminal, ...command], {
    ...task.options,
    input: 'Numbers.\n',
  }).done;
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('Double what?') });
  expect(task.model.requests[1].initialPrompt).toContain('Numbers.');
});

const EDIT_THEN_CONFIRM = `
import os, pty, sys
answers, output = [b'e\\n', b'y\\n'], b''
pid, terminal = pty.fork()
if pid == 0: os.execv(sys.argv[1], sys.argv[1:])
try:
    while chunk := os.read(terminal, 4096):
        output += chunk
        if answers and output.count(b'not now: ') > 2 - len(answers): os.write(terminal, answers.pop(0))
except OSError: pass
sys.stdout.buffer.write(output)
`;

requirePrograms('python3')(
  'on a terminal, `new` offers the editor, then creates the issue from the displayed draft',
  async () => {
    const { dir, github, userEnv } = await createCliFixture({ script: () => callTool('finish', DRAFT) });
    const env = { ...userEnv, EDITOR: 'sed -i s/English/French/' };
    const args = ['-c', EDIT_THEN_CONFIRM, process.execPath, BUNDLE, 'new', 'say hello'];
    const { stdout } = await startProcess('python3', args, { cwd: dir, env }).done;
    expect(stdout).toMatch(/English only[\s\S]*French only[\s\S]*Filed #1/);
    expect(github.issues()[0].body).toContain('French only');
  },
);
