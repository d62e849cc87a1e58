import { describe, expect, test } from '@jest/globals';
import { renderFinalReport } from '../../../src/render/final-report.js';
import { noticeSchema, renderNotice } from '../../../src/render/notice.js';
import { renderPullRequestBody } from '../../../src/render/pull-request-body.js';
import { parseMarkerKey } from '../../../src/text/markers.js';
import { createGateResult, createIteration, createSampleWork, gateReport, HEAD } from '../../support/render-samples.js';

const renderBody = (work, head = HEAD) =>
  renderPullRequestBody({ key: 'pull:42-1', repository: 'acme/shop', issue: 42, work, head });

describe('the pull request body', () => {
  test('gives the evidence at a glance', () => {
    expect(renderBody(createSampleWork())).toMatchSnapshot();
  });

  test.each([
    ['names another commit', createSampleWork(), 'c'.repeat(40)],
    ['is missing', createSampleWork({ gateReport: null }), HEAD],
    ['has no work state', null, null],
  ])('reports no verification when the gate report %s', (_, work, head) => {
    const body = renderBody(work, head);
    expect(body).toContain('Not verified yet');
    expect(body).not.toMatch(/✅|Regression|Coverage/);
  });

  test('never calls unverified work a pass', () => {
    const gates = [createGateResult('test', 'excused', { parsed_failures: ['old test'] })];
    const regression = { proven: false, detail: 'The new test also passes without the fix.' };
    const body = renderBody(
      createSampleWork({ gateReport: { ...gateReport, gates, regression, unverified: ['test fails already'] } }),
    );
    expect(body).toContain('⚠️ **Unverified** on 3f9c2ab:\n\n- test fails already');
    expect(body).toContain('fails on the base commit too');
    expect(body).toContain('**No regression proof:** The new test also passes without the fix.');
    expect(body).not.toContain('✅');
  });

  test('reports failing gates', () => {
    expect(renderBody(createSampleWork({ gateReport: { ...gateReport, passed: false } }))).toContain(
      '❌ **The gates fail**',
    );
  });

  test('preserves its marker, its gates and its one closing keyword at any size', () => {
    const text = `Closes #7 ${'<'.repeat(100_000)}`;
    const criteria = Array.from({ length: 300 }, () => ({ criterion: text.slice(0, 2000), how: text.slice(0, 2000) }));
    const body = renderBody(createSampleWork({ summary: text, criteria }));
    expect(body.length).toBeLessThanOrEqual(65_536);
    expect(parseMarkerKey(body)).toBe('pull:42-1');
    expect(body.match(/(?:Fixes|Closes) \S*?(?<!\()#\d+/g)).toEqual(['Fixes acme/shop#42']);
    expect(body).toContain('| test | ✅ passed |');
  });
});

test('the final report has the outcome, the best iteration, the artifacts and the usage', () => {
  const iterations = [
    createIteration(1, 'passed', { score: 0.95 }),
    createIteration(2, 'passed'),
    createIteration(3, 'failed'),
  ];
  const view = { title: 'Totals', outcome: 'merged', branch: 'agent/issue-42', pullUrl: 'https://a.example/43' };
  const report = renderFinalReport({ ...view, work: createSampleWork({ iterations }) });
  expect(report).toMatch(/^# Totals\n\n\*\*Outcome:\*\* merged/);
  expect(report).toContain('Best iteration: 1 (passed, score 0.95)');
  expect(report).toContain(
    '- Branch: `agent/issue-42`\n- [Pull request](https://a.example/43)\n- 1 changed file: `src/invoice.ts`',
  );
  expect(report).toContain('| Cost | $0.14 |');
  expect(report).toContain('| Cache read tokens | 61,000 |');
  expect(report).toContain('| Model time | 1 min 12 s |');
});

test('a notice mentions only the users in `mention`', () => {
  const notice = noticeSchema.parse({
    key: 'blocked:1',
    kind: 'blocked',
    title: 'Totals] @outsider',
    url: 'https://a.example/42',
    lines: ['Ask @outsider.', '/close'],
    mention: ['maintainer', '@maintainer', '@acme/team', 'triage[bot]', 'a @outsider'],
  });
  expect(renderNotice(notice).replaceAll('\u200b', '·').split('\n\n')).toEqual([
    '<!-- agent-action:blocked:1 -->\n**🛑 Blocked:** [Totals\\] @·outsider](https://a.example/42)',
    '@maintainer @acme/team',
    'Ask @·outsider.',
    '\\/close',
  ]);
});
