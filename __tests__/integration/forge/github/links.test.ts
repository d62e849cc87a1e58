import { describe, expect, test } from '@jest/globals';
import { startGitHub } from '../../../fakes/github/server.js';
import { createForgeFactory } from '../../../support/forge-contract.js';

const openForge = createForgeFactory(startGitHub);
const readIssue = async (forge, issue) => (await forge.readTaskView(issue.number, null)).issue;

describe('linked items', () => {
  async function listSampleLinks(options) {
    const { host, forge } = await openForge(options);
    host.maintainer.close(host.maintainer.openIssue({ title: 'Earlier', body: 'Background' }));
    const library = host.addElsewhere({
      repository: 'acme/library',
      number: 7,
      title: 'Upstream',
      on: 'pull',
      state: 'merged',
    });
    host.addElsewhere({ repository: 'acme/internal', number: 3, title: 'Confidential', private: true });
    host.addElsewhere({
      repository: 'acme/internal',
      number: 4,
      title: 'Confidential fix',
      private: true,
      on: 'pull',
      body: 'acme/widgets#2',
    });
    const issue = host.maintainer.openIssue({
      title: 'Like #1',
      body: 'This is #2. See #1, acme/internal#3 and #999.',
    });
    host.outsider.comment(issue, `Fixed by ${library.url}/files?`);
    host.outsider.openForkPull({ branch: 'try', title: 'An attempt', body: 'Part of #2' });
    host.outsider.openIssue({ title: 'A mention', body: 'Like #2' });
    return forge.listLinkedItems(await readIssue(forge, issue));
  }

  test("a public repository gets no private repository's text", async () => {
    const { linked, notes } = await listSampleLinks();
    expect(linked).toMatchObject([
      { repository: 'acme/widgets', number: 1, kind: 'issue', state: 'closed', title: 'Earlier', body: 'Background' },
      { repository: 'acme/library', number: 7, kind: 'pull', state: 'merged' },
      { title: 'An attempt', kind: 'pull', state: 'open' },
    ]);
    expect(notes).toEqual(
      ['acme/internal#3', 'acme/widgets#999'].map((name) => `${name} was left out: it is private or does not exist.`),
    );
  });

  test("a private repository includes other private repositories' text", async () => {
    const { linked } = await listSampleLinks({ private: true });
    expect(linked.map(({ title }) => title)).toEqual([
      'Earlier',
      'Confidential',
      'Upstream',
      'An attempt',
      'Confidential fix',
    ]);
  });

  test('items beyond the limit of 20 are counted in a note', async () => {
    const { host, forge } = await openForge();
    const body = Array.from({ length: 25 }, () => `#${host.maintainer.openIssue({ title: 'Part' }).number}`).join(' ');
    const { linked, notes } = await forge.listLinkedItems(
      await readIssue(forge, host.maintainer.openIssue({ title: 'Epic', body })),
    );
    expect([linked.length, notes]).toEqual([20, ['5 more linked items were left out; the limit is 20.']]);
  });
});

describe('attachments', () => {
  test.each([true, false])('come from the body and comments, without the token (private: %s)', async (isPrivate) => {
    const { host, forge } = await openForge({ private: isPrivate });
    const [first, second] = ['first', 'second'].map((text) => host.upload(Buffer.from(text)));
    const issue = host.outsider.openIssue({ title: 'Broken', body: `![shot](${first}) and again ${first}` });
    host.outsider.comment(issue, `<img width="300" alt="Shot" src="${second}" />`);
    const { files, notes } = await forge.downloadAttachments(await readIssue(forge, issue));
    expect(files.map(({ url, bytes }) => [url, Buffer.from(bytes).toString()])).toEqual([
      [first, 'first'],
      [second, 'second'],
    ]);
    expect(notes).toEqual([]);
  });

  test('no other host or path is contacted, not even by redirect', async () => {
    const [{ host, forge }, { host: otherHost }] = [await openForge(), await openForge()];
    const foreignUrl = otherHost.upload(Buffer.from('foreign'));
    const body = `![a](${foreignUrl}) ![b](${host.url}/api/v3/user) ![c](${host.upload(Buffer.from('own'))})`;
    host.fail('before', 'download', { status: 302, headers: { location: foreignUrl } });
    const { files, notes } = await forge.downloadAttachments(
      await readIssue(forge, host.outsider.openIssue({ title: 'Look', body })),
    );
    expect([files, notes]).toEqual([[], [expect.stringContaining('leads away')]]);
    expect(otherHost.requests).toEqual([]);
    expect(host.requests.map(({ name }) => name)).toEqual(['query Observe', 'query Rendered', 'download']);
  });

  test('an oversized or missing attachment is omitted with a note', async () => {
    const { host, forge } = await openForge();
    const body = `${host.upload(Buffer.alloc(6 * 2 ** 20))}\n${host.url}/user-attachments/assets/gone`;
    const { files, notes } = await forge.downloadAttachments(
      await readIssue(forge, host.outsider.openIssue({ title: 'Look', body })),
    );
    expect([files, notes]).toEqual([[], [expect.stringContaining('over 5 MB'), expect.stringContaining('status 404')]]);
  });
});
