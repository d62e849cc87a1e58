import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { contextSnapshotSchema } from '../../../src/domain/context-snapshot.js';
import { iterationSchema } from '../../../src/domain/gate-report.js';
import { workStateSchema } from '../../../src/domain/work-state.js';
import { migrateWorkState } from '../../../src/lifecycle/state/migration.js';
import { parseState } from '../../../src/lifecycle/state/store.js';
import { redactFile } from '../../../src/text/redact-file.js';

// Each state-N directory is a state branch in format N. Never edit one: add a directory, and a migration if needed.
const FIXTURES = '__tests__/fixtures';

const readFixture = (format, path) => readFileSync(join(FIXTURES, format, path), 'utf8');

function readRecord(format, name) {
  const [taskKey] = readdirSync(join(FIXTURES, format, 'tasks'));
  return readFixture(format, `tasks/${taskKey}/${name}`).trim();
}

const listLeafValues = (value) =>
  value !== null && typeof value === 'object' ? Object.values(value).flatMap(listLeafValues) : [value];

describe.each(readdirSync(FIXTURES).filter((name) => name.startsWith('state-')))('%s', (format) => {
  const stateText = readFixture(format, 'state.json');

  test('state.json retains every value', () => {
    const state = parseState(stateText);
    expect(state).toMatchObject({ version: 2, active: { work: { pendingChange: { status: 'awaiting_approval' } } } });
    expect(listLeafValues(state)).toEqual(expect.arrayContaining(listLeafValues(JSON.parse(stateText))));
  });

  test('task-state.json equals the work in state.json', () => {
    const { work, block } = parseState(stateText).active;
    const stored = JSON.parse(readRecord(format, 'task-state.json'));
    expect(workStateSchema.parse(migrateWorkState(stored, block))).toEqual(work);
  });

  test.each([
    ['passport.json', contextSnapshotSchema],
    ['iterations.jsonl', iterationSchema],
  ])('%s retains every key', (name, schema) => {
    const text = readRecord(format, name);
    for (const record of name.endsWith('.jsonl') ? text.split('\n') : [text]) {
      expect(schema.parse(JSON.parse(record))).toMatchObject(JSON.parse(record));
    }
  });
});

test('the current format retains every key', () => {
  const text = readFixture('state-2', 'state.json');
  expect(parseState(text)).toMatchObject(JSON.parse(text));
});

test('redaction leaves the identifiers of the current format intact', () => {
  const { active } = JSON.parse(readFixture('state-2', 'state.json'));
  const checkpoint = { kind: 'checkpoint', commit: active.head };
  const listIdentifiers = ({ branch, request, workflow, head, handoffHead, work }) => [
    ...[branch, request.key, workflow, head, handoffHead, work.base, work.gateReport.commit],
    ...[work.pendingChange.storage.hash, work.pendingChange.storage.parent],
  ];
  const redactor = { redactAll: () => 'masked' };
  const redacted = JSON.parse(redactFile(redactor, 'state.json', JSON.stringify({ active, checkpoint })));
  expect([redacted.active.request.title, redacted.checkpoint.commit]).toEqual(['masked', active.head]);
  expect(listIdentifiers(redacted.active)).toEqual(listIdentifiers(active).map(String));
});
