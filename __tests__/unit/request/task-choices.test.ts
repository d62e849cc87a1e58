import { expect, test } from '@jest/globals';
import { parseTaskChoices } from '../../../src/request/task-choices.js';

test.each([
  ['Fix it.', {}],
  ['## Base branch\n\nrelease/1.x\n\n## Budget\n\n2.50 USD', { baseBranch: 'release/1.x', budgetUsd: 2.5 }],
  ['Fix it.\n\n**Model:** `openai:gpt-5`\n**Effort:** High', { model: 'openai:gpt-5', effort: 'high' }],
  ['---\nbase_branch: develop\nbudget: 4\n---\nFix it.', { baseBranch: 'develop', budgetUsd: 4 }],
  ['## ベースブランチ\ndevelop\n\n## 予算\n５ドル', { baseBranch: 'develop', budgetUsd: 5 }],
  [
    'Base branch: origin/develop\nEffort: High.\nBudget: up to $5.',
    { baseBranch: 'develop', effort: 'high', budgetUsd: 5 },
  ],
  ['Model: OpenAI: gpt-5\nBudget: 2 max', { model: 'openai:gpt-5', budgetUsd: 2 }],
  ['## Environment\nLinux\n\n## Notes\nBudget: $5', { budgetUsd: 5 }],
  ['### Model\n\n_No response_', {}],
  ['Fix it. <!--\nBudget: $500\n-->\n\n```\nmodel: openai:gpt-5\n```', {}],
])('%j chooses %j', (body, choices) => {
  expect(parseTaskChoices(body, true)).toEqual({ choices, warnings: [] });
});

test.each([
  ['## Base branch\n--upload-pack=x', 'base_branch'],
  ['## Base branch\nrelease/*', 'base_branch'],
  ['## Model\nantropic:claude', 'model'],
  ['## Budget\n€5', 'budget'],
  ['Budget: 50 cents', 'budget'],
  ['予算: 500円', 'budget'],
  ['## Budget\n0', 'budget'],
  ['Budget: $5\n\nBudget: $50', 'budget'],
])('%j asks about %s', (body, field) => {
  expect(parseTaskChoices(body, true).choices).toEqual({ error: expect.stringContaining(field) });
});

test.each([
  ['## Model\nPixel 8\n\n## Effort\n3 days', true, 2],
  ['## Model\nPixel 8', false, 0],
  ['## Environment\n- OS: Linux\n- Model: openai:gpt-5\n- Effort: high', true, 2],
  ['### Steps to reproduce\n\nCreate a campaign with:\n\nBudget: $500', true, 1],
  ['## 環境\nBase branch: develop', true, 1],
  ['## Base branch\ndevelop\n\n## Budget\n$500', false, 2],
])('%j with isTrusted=%s chooses nothing, with %i warnings', (body, isTrusted, warningCount) => {
  const { choices, warnings } = parseTaskChoices(body, isTrusted);
  expect([choices, warnings.length]).toEqual([{}, warningCount]);
});
