import { expect, test } from '@jest/globals';
import { callFinish, callTool, callWrite, combineCalls } from '../fakes/model/server.js';
import { registerDeployment } from '../support/cleanup.js';
import { createDeployment, findAgentComments } from '../support/deployment.js';
import { createGitLabDeployment } from '../support/gitlab-deployment.js';

const JAPANESE = {
  title: '挨拶を追加する',
  body: '利用者に挨拶を表示してください。\n\n## 成功基準\n\n- 挨拶が表示される',
  question: '挨拶は敬語にしますか？',
  answer: '敬語でお願いします。',
  summary: '挨拶と、その保存先のテーブルを追加しました。',
  feedback: '末尾に句点を付けてください。',
  storyTitle: '句点を付ける',
  headings: ['### 実行状態', '### チェックリスト', '<summary>実行履歴'],
  unverified: '未検証',
};
const CHINESE = {
  title: '添加问候语',
  body: '请向用户显示问候语。\n\n## 成功标准\n\n- 显示问候语',
  question: '问候语要用敬语吗？',
  answer: '请使用敬语。',
  summary: '添加了问候语及其数据表。',
  feedback: '请在末尾加上句号。',
  storyTitle: '加上句号',
  headings: ['### 执行状态', '### 检查清单', '<summary>执行历史'],
  unverified: '未验证',
};
/** The model's reply equals a fixed sentence, and must still be posted as written. */
const MODEL_REPLY = 'Resumed.';
/** Commands, the closing keyword, and the names of products, gates, tools, red-line kinds and users. */
const UNTRANSLATED_WORDS =
  /\b(?:Issue|AI|CI|UTC|SHA|TAP|JUnit|XML|Fixes|lint|typecheck|test|coverage|write|schema|maintainer)\b|\/agent \w+/g;

/** The words of `markdown` outside code, markers, links, paths, names and hashes. */
function listEnglishWords(markdown) {
  const prose = markdown
    .replace(/`[^`]*`|<code>.*?<\/code>|<[^>]*>|\]\([^)]*\)/gm, ' ')
    .replace(/@\w+|\w+(?:[-./:#]\w+)+|\b(?=[a-f]*\d)[\da-f]{7,}\b|\b[a-f]{7}\b/g, ' ')
    .replace(UNTRANSLATED_WORDS, ' ')
    .replace(MODEL_REPLY, ' ');
  return prose.match(/[A-Za-z]{2,}/g) ?? [];
}

function createScript({ question, summary, storyTitle }) {
  const responses = [
    callFinish(question, { question }),
    combineCalls(
      callWrite('greeting.txt', '1\n'),
      callWrite('migrations/001.sql', 'CREATE TABLE greetings (id int);\n'),
      callFinish(summary),
    ),
    callFinish(summary),
    combineCalls(callWrite('greeting.txt', '2\n'), callFinish(summary)),
  ];
  const judgements = [{ id: 'F1', action: 'fix', title: storyTitle, reply: MODEL_REPLY }];
  return ({ system }) => (system.includes('You triage') ? callTool('finish', { judgements }) : responses.shift());
}

test.each([
  ['Japanese', 'GitHub', JAPANESE, createDeployment],
  ['Japanese', 'GitLab', JAPANESE, createGitLabDeployment],
  ['Chinese', 'GitHub', CHINESE, createDeployment],
])('a %s task on %s posts no English fixed text', async (_language, _forge, texts, createForgeDeployment) => {
  const deployment = registerDeployment(
    await createForgeDeployment({
      files: {},
      config: { commands: { test: 'true' }, notify: { start: true, ready: true, merged: true } },
      script: createScript(texts),
      // Each run is a new process, which knows the earlier runs' fixed text only from the stored state.
      bundled: true,
    }),
  );
  const { maintainer } = deployment.host;
  const issue = maintainer.openIssue({ title: texts.title, body: texts.body });
  const postedTexts = new Set();
  async function runAndCollectTexts() {
    await deployment.runUntilIdle();
    const pull = deployment.findPullRequest(issue);
    const comments = [issue, pull, unqueuedIssue].flatMap((item) => item.comments);
    for (const { body } of [pull, ...comments]) if (body.includes('<!--')) postedTexts.add(body);
    return pull;
  }

  const unqueuedIssue = maintainer.openIssue({ title: texts.storyTitle, body: texts.feedback });
  maintainer.label(issue, 'agent-ready');
  const pull = await runAndCollectTexts();
  expect(findAgentComments(issue, 'blocked')[0].body).toContain(texts.question);

  maintainer.comment(issue, texts.answer);
  await runAndCollectTexts();
  expect(findAgentComments(pull, 'blocked')[0].body).toMatch(/\/agent approve.*CREATE TABLE/s);

  maintainer.comment(pull, '/agent status');
  maintainer.comment(pull, '/agent approve');
  await runAndCollectTexts();
  expect(findAgentComments(pull, 'test')[0].body).toContain(texts.unverified);

  maintainer.comment(pull, texts.feedback);
  await runAndCollectTexts();
  expect(findAgentComments(pull, 'reply').at(-1).body).toContain(MODEL_REPLY);
  expect(pull.body).toContain(texts.unverified);
  expect(pull.body).toContain(texts.summary);

  maintainer.merge(pull);
  maintainer.comment(unqueuedIssue, '/agent status');
  await runAndCollectTexts();
  expect(unqueuedIssue.comments).toHaveLength(2);
  for (const heading of texts.headings) expect(findAgentComments(issue, 'progress')[0].body).toContain(heading);
  const lines = new Set([...postedTexts].flatMap((text) => text.replace(/^ ?(`{3,})[\s\S]*?^ ?\1/gm, '').split('\n')));
  expect([...lines].filter((line) => listEnglishWords(line).length > 0)).toEqual([]);
});
