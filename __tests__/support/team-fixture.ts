import { callFinish, callTool, callWrite, combineCalls } from '../fakes/model/server.js';
import { DOUBLE } from './local-run-fixture.js';

export const TRIPLE = 'export const triple = (a) => a * 3;\n';
const PLAN = callTool('plan', {
  goal: 'More helpers',
  areas: [
    { name: 'API', jobs: ['Add double', 'Add triple'] },
    { name: 'Docs', jobs: ['Write the guide'] },
  ],
});

function getRole({ system, initialPrompt }) {
  if (system.includes('one worker')) return /Your job:\nS\d+: (.*)/.exec(initialPrompt)[1];
  if (system.includes('You manage')) return 'manager';
  return system.includes('conflicts of a git merge') ? 'conflict' : 'coordinator';
}

/** `roles` maps a role, or the title of a worker's job, to a script that overrides its default turn. */
export const createTeamScript = (roles) => (request) => {
  const defaultTurns = {
    coordinator: PLAN,
    manager: callFinish('Fine.'),
    'Add double': combineCalls(callWrite('lib.mjs', DOUBLE), callFinish('Added double.')),
    'Add triple': combineCalls(callWrite('triple.mjs', TRIPLE), callFinish('Added triple.')),
    'Write the guide': combineCalls(callWrite('GUIDE.md', 'Helpers.\n'), callFinish('Wrote the guide.')),
  };
  return roles[getRole(request)]?.(request) ?? defaultTurns[getRole(request)];
};
export const countRequests = (task, role) => task.model.requests.filter((request) => getRole(request) === role).length;
