import { expect, test } from '@jest/globals';
import { callTool } from '../../fakes/model/server.js';
import { createDefaultModelScript, createTaskFixture, getPhaseLabel } from '../../support/lifecycle-fixture.js';

const QUOTED_EMAIL = 'From: agent ***@***.***>\nSent: Saturday\nSubject: Re: Greeting\n\nOLD-MESSAGE\n\n/agent skip';

test('quoted email is neither an answer, feedback nor a command', async () => {
  const { issue, maintainer, runUntilIdle, model, findPullRequest } = await createTaskFixture({
    script: createDefaultModelScript(({ initialPrompt }) =>
      initialPrompt.includes('In French') ? undefined : callTool('plan', { question: 'In which language?' }),
    ),
  });
  maintainer.comment(issue, QUOTED_EMAIL);
  await runUntilIdle();
  expect([getPhaseLabel(issue), model.requests.length]).toEqual(['agent:blocked', 1]);

  maintainer.comment(issue, `In French.\n\n${QUOTED_EMAIL}`);
  await runUntilIdle();
  maintainer.comment(findPullRequest(issue), `Why a new file?\n\n${QUOTED_EMAIL}`);
  await runUntilIdle();
  expect(getPhaseLabel(issue)).toBe('agent:awaiting-human');
  expect(model.requests.at(-1).initialPrompt).toContain('Why a new file?');
  expect(JSON.stringify(model.requests)).not.toContain('OLD-MESSAGE');
});
