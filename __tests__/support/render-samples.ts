import { marked } from 'marked';
import { NO_USAGE } from '../../src/domain/usage.js';
import { workStateSchema } from '../../src/domain/work-state.js';
import { appendHistoryEvent } from '../../src/render/history.js';

export const HEAD = '3f9c2ab'.padEnd(40, '0');

export const renderHtml = (markdown) => marked.parse(markdown, { async: false });

export function createGateResult(name, status, overrides = {}) {
  const skipped = status === 'skipped';
  return {
    name,
    status,
    command: skipped ? null : `npm run ${name}`,
    exit_code: skipped ? null : Number(status === 'failed'),
    passed: status === 'passed',
    duration_ms: 2400,
    parsed_failures: [],
    ...overrides,
  };
}

export function createIteration(number, status, overrides = {}) {
  const passed = status === 'passed';
  return {
    number,
    status,
    gates: [createGateResult('test', status)],
    all_passed: passed,
    score: passed ? 0.9 : 0,
    diagnosis: passed ? null : { category: 'test_failure', reason: 'A total is one cent short', evidence: [] },
    changed_files: ['src/invoice.ts'],
    commit: HEAD,
    next_action: passed ? 'done' : 'repair',
    ...overrides,
  };
}

export const assumption = {
  item: 'Rounding mode',
  value: 'half up',
  reasoning: 'The tax code uses it',
  confidence: 80,
};

export const understanding = {
  taskType: 'bugfix',
  goal: 'Round each invoice once, at the end',
  deliverables: ['a fix', 'a regression test'],
  inScope: ['invoices'],
  outOfScope: ['credit notes'],
  confidence: 90,
  found: ['src/invoice.ts'],
  assumptions: [assumption],
};

export const gateReport = {
  commit: HEAD,
  passed: true,
  unverified: [],
  gates: [
    createGateResult('lint', 'passed'),
    createGateResult('typecheck', 'skipped'),
    createGateResult('test', 'passed'),
  ],
  score: 0.9,
  coverage: 0.875,
  regression: { proven: true, detail: 'The new test fails on the base commit and passes here.' },
  mentions: ['A snapshot changed with the source.'],
};

export function createSampleWork(overrides = {}) {
  return workStateSchema.parse({
    version: 2,
    base: 'b'.repeat(40),
    understanding,
    stories: [
      { id: 'S1', title: 'Reproduce the missing cent in a test', source: 'plan', done: true },
      { id: 'S2', title: 'Round once in `invoiceTotal`', source: 'plan', done: true },
      { id: 'S3', title: 'Note the change in the changelog', source: 'plan' },
    ],
    iterations: [createIteration(1, 'failed'), createIteration(2, 'passed')],
    gateReport,
    summary: 'Each line was rounded on its own.\n\n- `invoiceTotal` now rounds the sum.',
    criteria: [{ criterion: 'Totals match the ledger', how: 'Covered by the new test' }],
    usage: { calls: 7, inputTokens: 4200, cacheReadTokens: 61_000, outputTokens: 1800, usd: 0.14, latencyMs: 72_000 },
    ...overrides,
  });
}

export const createModelCallEvent = (comment) => ({
  type: 'llm_call',
  role: 'solo',
  model: 'anthropic:claude-sonnet-5-6',
  comment,
  usage: NO_USAGE,
  fallbackChain: [],
});

/** Events nine seconds apart, from 09:30:00. */
export function buildHistory(events, maxEntries = 100) {
  const getTimestamp = (index) => new Date(Date.UTC(2027, 0, 4, 9, 30, 9 * index)).toISOString();
  return events.reduce(
    (history, event, index) => appendHistoryEvent(history, { ...event, at: getTimestamp(index) }, maxEntries),
    [],
  );
}

export function createProgressView(overrides = {}) {
  return {
    key: 'progress:42-1',
    title: 'Invoice totals are a cent short',
    phase: 'implementing',
    status: 'running',
    work: createSampleWork(),
    history: buildHistory([
      { type: 'phase', phase: 'pre-planning', status: 'started' },
      { type: 'assumption', assumption },
      { type: 'tool_call', name: 'edit', args: 'src/invoice.ts' },
      { type: 'gate', result: createGateResult('test', 'passed') },
      createModelCallEvent('The new test passes now. Only the changelog is left.'),
    ]),
    startedAt: '2027-01-04T09:30:00Z',
    updatedAt: '2027-01-04T09:30:36Z',
    links: {
      pull: 'https://github.com/acme/shop/pull/43',
      run: 'https://github.com/acme/shop/actions/runs/1',
      log: 'https://github.com/acme/shop/tree/agent-state/tasks/42-1',
    },
    ...overrides,
  };
}
