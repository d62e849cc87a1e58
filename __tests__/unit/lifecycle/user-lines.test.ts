import { expect, test } from '@jest/globals';
import { findUserBlocks, formatChecksumMarker, insertUserBlocks } from '../../../src/lifecycle/publish/user-lines.js';
import { createScenario } from '../../tools/sim/scenario.js';

const renderText = (summary) => `## Summary\n\n${summary}\n\n## Screenshots\n\n## Checklist\n- [ ] CLA\n- [ ] Docs`;
const renderSection = (text, currentSection = '') =>
  `${insertUserBlocks(text, findUserBlocks(currentSection, text))}\n\n${formatChecksumMarker(text)}`;
const [OLD_TEXT, NEW_TEXT] = [renderText('Old.'), renderText('New.\n\nLonger.')];

test.each([
  [
    '## Screenshots',
    '## Screenshots\n![before](a.png)\n\n```\nlog\n```',
    '## Screenshots\n\n![before](a.png)\n\n```\nlog\n```\n',
  ],
  ['Old.', 'Old. Needs a flag.', '## Summary\n\nOld. Needs a flag.\n\nNew.'],
  ['- [ ] CLA', '- [x] CLA\n- [x] Deployed', '- [ ] CLA\n- [ ] Docs\n\n- [x] Deployed'],
  [' -->', ' -->\nA note.', '- [ ] Docs\n\nA note.'],
])('typing over %j as %j survives later versions, once', (original, typed, expected) => {
  const edited = renderSection(OLD_TEXT).replace(original, typed).replaceAll('\n', '\r\n');
  const section = renderSection(NEW_TEXT, edited);
  expect(section).toContain(expected);
  expect(renderSection(NEW_TEXT, section)).toBe(section);
});

test.each([
  ['unedited', renderSection(OLD_TEXT)],
  ['ticked', renderSection(OLD_TEXT).replace('[ ]', '[x]')],
  ['shortened', renderSection(OLD_TEXT).replace('## Screenshots', '')],
  ['without checksums', OLD_TEXT],
])('nothing stays of an old version that is %s', (_, currentSection) => {
  expect(renderSection(NEW_TEXT, currentSection)).toBe(renderSection(NEW_TEXT));
});

test("a line that a maintainer types inside the agent's section survives the next commit", async () => {
  const { serverState, maintainer, startRun } = createScenario();
  await startRun();
  const [pull] = serverState.pulls;
  const { head } = pull;
  pull.body = pull.body.replace(/^Fixes .*/m, '$&\n\nTested on a phone.');
  const editedBody = pull.body;
  maintainer.push(pull.branch, { 'notes.txt': 'A note' });
  await startRun();
  expect([pull.head === head, pull.body === editedBody]).toEqual([false, false]);
  expect(pull.body.match(/Tested on a phone/g)).toHaveLength(1);
});
