import { describe, expect, test } from '@jest/globals';
import { callFinish, callWrite, combineCalls } from '../../fakes/model/server.js';
import { registerDeployment } from '../../support/cleanup.js';
import { createDeployment, findAgentComments } from '../../support/deployment.js';
import { createGitLabDeployment } from '../../support/gitlab-deployment.js';

const TEMPLATE = `## Summary
<!-- Say what changed. -->

## Checklist
- [ ] New feature
- [ ] Documentation updated
- [x] I tested this by hand

/label ~needs-review
`;
const WRITE_MIGRATION = combineCalls(
  callWrite('migrations/001.sql', 'ALTER TABLE users ADD greeting text;\n'),
  callFinish('Stores a greeting.', { subject: 'feat: store a greeting' }),
);

describe.each([
  ['GitHub', createDeployment, '.github/PULL_REQUEST_TEMPLATE.md', '/blob/'],
  ['GitLab', createGitLabDeployment, '.gitlab/merge_request_templates/Default.md', '/-/blob/'],
])('on %s', (_name, createForgeDeployment, templatePath, blobPath) => {
  test('a task that needs no change ends, and the next one asks for approval with its diff', async () => {
    const deployment = registerDeployment(
      await createForgeDeployment({
        files: { [templatePath]: TEMPLATE },
        config: { commands: { test: 'true' } },
        script: [
          callFinish('It duplicates the trim option.', { outcome: 'no_change' }),
          WRITE_MIGRATION,
          WRITE_MIGRATION,
        ],
      }),
    );
    const { host, model } = deployment;
    const [duplicate, feature] = ['Trim names', 'ユーザーの挨拶を追加'].map((title) => {
      const issue = host.maintainer.openIssue({ title, body: 'As the title says.' });
      host.maintainer.label(issue, 'agent-ready');
      return issue;
    });
    await deployment.runUntilIdle();

    expect(duplicate).toMatchObject({ state: 'open', labels: [] });
    expect(findAgentComments(duplicate, 'end')[0].body).toContain('It duplicates the trim option.');
    expect(deployment.findPullRequest(duplicate).state).toBe('closed');
    expect(deployment.state().finished).toMatchObject([{ outcome: 'no_change', iterations: 0, diagnoses: [] }]);

    const pull = deployment.findPullRequest(feature);
    const draftHead = pull.head;
    const [{ body: notice }] = findAgentComments(pull, 'blocked');
    expect(pull.branch).toBe(`agent/issue-${feature.number}-user-add`);
    expect(notice).toMatch(/migrations\/001\.sql \(schema\).*<details>.*\+ALTER TABLE users ADD greeting text;/s);
    const patchPath = notice.split(`${blobPath}agent-state/`)[1].split('>')[0];
    expect(host.repo.read('agent-state', patchPath)).toContain('+ALTER TABLE');

    host.maintainer.comment(pull, 'LGTM, go ahead');
    host.maintainer.approve(pull);
    await deployment.runUntilIdle();
    expect(findAgentComments(pull, 'reply').map(({ body }) => body.includes('`/agent approve`'))).toEqual([true, true]);
    expect([pull.head, model.requests.length, findAgentComments(pull, 'blocked').length]).toEqual([draftHead, 3, 1]);

    host.maintainer.comment(pull, '/agent approve');
    await deployment.runUntilIdle();
    expect(pull).toMatchObject({ title: 'ユーザーの挨拶を追加', draft: false });
    expect(pull.body).toMatch(/承認済みの変更\n\n`\S+` が \w{7} のパッチを承認しました:\n\n- migrations\/001\.sql/);
    expect(pull.body).toContain(
      '## Summary\n\nStores a greeting.\n\n## Checklist\n- [x] New feature\n- [ ] Documentation updated\n- [ ] I tested this by hand',
    );
    expect(pull.body).not.toContain('needs-review');
    expect(host.repo.git('log', '-1', '--format=%s', pull.head)).toBe('agent(iter-1): store a greeting');
    expect([model.requests.length, model.acceptanceRequests.length]).toEqual([3, 1]);
  });
});
