import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import * as z from 'zod';
import { SetupError } from '../../../src/domain/errors.js';
import { openVolatileMeter } from '../../../src/domain/meter.js';
import { NO_SPEND } from '../../../src/domain/usage.js';
import { callBash, callFinish, callTool, combineCalls } from '../../fakes/model/server.js';
import { createAgentFixture, createPlainShell, ROLE, runScriptedAgent, SECRET } from '../../support/agent-fixture.js';
import { createRepo } from '../../support/scratch.js';

const callRead = (path) => callTool('read', { path });
const callWrite = (path, content = 'x') => callTool('write', { path, content });
const callEdit = (path, old_string, new_string) => callTool('edit', { path, old_string, new_string });
const createTool = (name, run) => ({ name, description: name, input: z.object({ text: z.string() }), run });
const writeEveryTurn = ({ turn }) => callWrite(`file-${turn}`);

describe('limits', () => {
  test('makes no call once aborted or over budget', async () => {
    const { run, requests } = await createAgentFixture(writeEveryTurn);
    expect(await run({ signal: AbortSignal.abort() })).toMatchObject({ kind: 'stopped', reason: 'aborted' });
    expect(await run({ meter: openVolatileMeter(NO_SPEND) })).toMatchObject({ kind: 'stopped', reason: 'budget' });
    expect(requests).toEqual([]);
  });

  test('stops when the budget is reached, with a note that a later run starts from', async () => {
    const { run, requests } = await createAgentFixture((request) => ({
      ...writeEveryTurn(request),
      usage: { output: 100_000 },
    }));
    const agentResult = await run({ meter: openVolatileMeter({ usd: 1.5, unpricedTokens: 1 }) });
    expect(agentResult).toMatchObject({ reason: 'budget', note: expect.stringContaining('file-1, file-2') });
    expect(await run({ note: agentResult.note, maxTurns: 1 })).toMatchObject({ reason: 'turns' });
    expect(requests.map(({ initialPrompt }) => initialPrompt.includes('file-1, file-2'))).toEqual([false, false, true]);
  });

  test('an abort during a command ends the loop and skips the later calls', async () => {
    const controller = new AbortController();
    const { run, dir } = await createAgentFixture([
      combineCalls(callBash('sleep 60'), callWrite('late'), callFinish()),
    ]);
    const emit = (event) => event.type === 'tool_call' && setTimeout(() => controller.abort(), 20);
    const { signal } = controller;
    expect(await run({ shell: createPlainShell({ signal }), signal, emit })).toMatchObject({ reason: 'aborted' });
    expect(existsSync(join(dir, 'late'))).toBe(false);
  });
});

describe('invalid model behavior', () => {
  test('gets validation errors, and is stopped after three consecutive invalid turns', async () => {
    const invalidCalls = [callTool('read', { file: 'a' }), callTool('search', {})];
    const { agentResult, requests, getEvents } = await runScriptedAgent([
      combineCalls(...invalidCalls, ...invalidCalls),
      callWrite('a'),
      ...invalidCalls,
      callTool('finish', {}),
    ]);
    expect(requests[1].results[0].text).toMatch(/^Invalid arguments. path: /);
    expect(requests[1].results[1].text).toContain('bash, read, edit, write, finish');
    expect(agentResult).toMatchObject({ kind: 'stopped', reason: 'bad_calls' });
    expect(getEvents('llm_call').map(({ usage }) => usage.validationRejections)).toEqual([4, 0, 1, 1, 1]);
  });

  test('is accepted when it quotes a number, sends null or writes its result as text', async () => {
    const script = [
      callTool('read', { path: '1', offset: '2', limit: null }),
      { text: '```json\n{"summary": "Hi"}\n```' },
    ];
    const { agentResult, requests, getEvents } = await runScriptedAgent(script, { files: { 1: 'one\ntwo\n' } });
    expect(requests[1].results[0].text).toBe('2\ttwo\n[Lines 2-2 of 2.]');
    expect(agentResult.result).toEqual({ summary: 'Hi' });
    expect(getEvents('llm_call').map(({ usage }) => usage.parseFallbacks)).toEqual([1, 1]);
  });

  test('is prompted twice to call finish', async () => {
    const { agentResult, requests } = await runScriptedAgent(() => ({ text: 'All done.' }));
    expect(agentResult).toMatchObject({ reason: 'no_finish', comment: 'All done.' });
    expect(requests.map(({ message }) => message.includes('finish'))).toEqual([false, true, true]);
  });

  test('is warned and then stopped when it repeats a cycle of calls', async () => {
    const cycle = [callEdit('a', 'one', 'two'), callBash('echo took $RANDOM.5 s'), callEdit('a', 'two', 'one')];
    const options = { files: { a: 'one' }, shell: createPlainShell() };
    const { agentResult, requests } = await runScriptedAgent(({ turn }) => cycle[(turn - 1) % 3], options);
    expect(agentResult.reason).toBe('repeating');
    expect(requests).toHaveLength(8);
    expect(requests[5].message).toContain('repeating');
  });

  test('may repeat a call as long as it changes something in between', async () => {
    const { agentResult } = await runScriptedAgent(
      ({ turn }) => (turn % 2 ? callRead('a') : callWrite(`file-${turn}`)),
      {
        maxTurns: 14,
      },
    );
    expect(agentResult.reason).toBe('turns');
  });
});

describe('the calls of one reply', () => {
  test('edits and finish take one request, at any position of finish', async () => {
    const { agentResult, dir, requests } = await runScriptedAgent(
      [combineCalls(callFinish(), callEdit('a', 'teh', 'the'))],
      {
        files: { a: 'teh' },
      },
    );
    expect([agentResult.kind, requests.length, readFileSync(join(dir, 'a'), 'utf8')]).toEqual(['finished', 1, 'the']);
  });

  test('finish is rejected if another call in the response failed', async () => {
    const script = [combineCalls(callFinish('Early'), callEdit('a', 'nope', 'the')), callFinish('Late')];
    const { agentResult, requests } = await runScriptedAgent(script, { files: { a: 'teh' } });
    expect(requests[1].results[0]).toMatchObject({ name: 'finish', ok: false });
    expect(agentResult.result.summary).toBe('Late');
  });

  test('finish is accepted beside a search that matches nothing', async () => {
    const script = [combineCalls(callBash('grep -rn TODO .'), callFinish())];
    const { agentResult, requests } = await runScriptedAgent(script, { shell: createPlainShell() });
    expect([agentResult.kind, requests.length]).toEqual(['finished', 1]);
  });

  test('read sends an image to the model, up to the limit of a request', async () => {
    const files = { 'a.gif': Buffer.from('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==', 'base64') };
    const script = [combineCalls(...Array(21).fill(callRead('a.gif'))), callFinish()];
    const { requests } = await runScriptedAgent(script, { files });
    expect(requests[1].images).toEqual(Array(20).fill('image/gif'));
    expect(requests[1].results[20].text).toContain('not shown');
  });

  test('read-only calls run concurrently, and writes sequentially', async () => {
    const readOnlyCalls = [callRead('a'), callBash("grep -E 'one|two' a | wc -l")];
    const script = [
      combineCalls(...readOnlyCalls, callBash('cat a > b'), callEdit('b', 'one', 'two'), callRead('b')),
      callFinish(),
    ];
    const { events, requests } = await runScriptedAgent(script, { files: { a: 'one' }, shell: createPlainShell() });
    const order = events.flatMap(({ type }) => ({ tool_call: '(', tool_result: ')' })[type] ?? []);
    expect(order.join('')).toBe('(())()()()()');
    expect(requests[1].results.at(-1).text).toBe('1\ttwo');
  });

  test("the caller's tool can pause the loop, and the answer continues it", async () => {
    const extraTools = [createTool('ask', async () => ({ ok: true, text: 'Asked.', pause: true }))];
    const script = [combineCalls(callTool('ask', { text: 'Which?' }), callWrite('a'), callFinish()), callFinish()];
    const { agentResult, dir, requests } = await runScriptedAgent(script, { extraTools });
    expect([agentResult.kind, existsSync(join(dir, 'a'))]).toEqual(['paused', false]);
    expect((await agentResult.resume('The first.')).kind).toBe('finished');
    expect(requests[1]).toMatchObject({ message: 'The first.', results: [{ ok: true }, { ok: false }, { ok: false }] });
  });

  test('a rich result schema reaches the model in keywords that every provider accepts', async () => {
    const item = z.object({ id: z.string().regex(/^a/), kind: z.literal('x'), line: z.int().nullable().default(null) });
    const result = z.object({ summary: z.string().describe('Why'), items: z.array(item).min(1) });
    const script = [callFinish('A', { items: [] }), callFinish('A', { items: [{ id: 'a', kind: 'x' }] })];
    const { agentResult, requests } = await runScriptedAgent(script, { role: { ...ROLE, tools: [], result } });
    expect(requests[0].body.tools[0].input_schema.properties.summary).toEqual({ type: 'string', description: 'Why' });
    expect(agentResult.result.items).toEqual([{ id: 'a', kind: 'x', line: null }]);
  });
});

describe('the shell', () => {
  test('is not waited for by the first request or a read, but is by a write', async () => {
    let release;
    const shell = new Promise((resolve) => {
      release = resolve;
    });
    const { run, dir, requests } = await createAgentFixture([callRead('a'), callWrite('b'), callFinish()], {
      files: { a: 'one' },
      shell,
    });
    let writtenEarly;
    const emit = ({ type, name }) => {
      if (type !== 'tool_call' || name !== 'write') return;
      setTimeout(() => {
        writtenEarly = existsSync(join(dir, 'b'));
        release({});
      }, 50);
    };
    await run({ emit });
    expect([requests[1].results[0].text, writtenEarly, existsSync(join(dir, 'b'))]).toEqual(['1\tone', false, true]);
  });

  test('ends the work if it cannot start, even when the model only reads', async () => {
    const { run, requests } = await createAgentFixture(({ turn }) => callRead(`file-${turn}`));
    await expect(run({ shell: Promise.reject(new SetupError('No sandbox.', 'Fix it.')) })).rejects.toThrow(
      'No sandbox',
    );
    expect(requests.length).toBeLessThanOrEqual(1);
  });
});

describe('caller hooks', () => {
  test('a guide is sent once per conversation', async () => {
    const script = [callRead('api/a'), callRead('./api/b'), { error: 'overflow' }, callRead('api/a'), callFinish()];
    const getGuides = (paths) => (paths.some((path) => path.startsWith('api/')) ? ['API guide'] : []);
    const { requests } = await runScriptedAgent(script, { files: { 'api/a': 'a', 'api/b': 'b' }, getGuides });
    expect([1, 2, 4].map((index) => requests[index].results[0].text)).toEqual([
      '1\ta\n\nAPI guide',
      '1\tb',
      '1\ta\n\nAPI guide',
    ]);
  });

  test('finish is refused once beside a change to a file whose guide the model has not seen', async () => {
    const getGuides = (paths) => (paths.some((path) => path.startsWith('api/')) ? ['API guide'] : []);
    const script = ['api/a', 'api/b'].map((path) => combineCalls(callWrite(path), callFinish()));
    const { agentResult, requests } = await runScriptedAgent(script, { getGuides });
    expect([agentResult.kind, requests.length]).toEqual(['finished', 2]);
    expect(requests[1].results).toMatchObject([
      { ok: true, text: expect.stringContaining('API guide') },
      { ok: false },
    ]);
  });

  test('a guide in the initial prompt does not delay finish', async () => {
    const options = { getGuides: () => ['API guide'], initialPrompt: 'Task.\n\nAPI guide' };
    const { agentResult, requests } = await runScriptedAgent([combineCalls(callWrite('api/a'), callFinish())], options);
    expect([agentResult.kind, requests.length]).toEqual(['finished', 1]);
  });

  test.each([
    'cat api/a',
    "cd api && sed -n '1,5p' a",
    'grep -rn text api',
    'head a*/a',
    'cat "$(echo ipa | rev)/a" > "$(echo ipa | rev)/b"',
  ])('a guide is sent after the command %s', async (command) => {
    const getGuides = (paths) => (paths.some((path) => path.startsWith('api/')) ? ['API guide'] : []);
    const options = { dir: createRepo({ 'api/a': 'text', b: 'api' }), shell: createPlainShell(), getGuides };
    const { requests } = await runScriptedAgent([callBash('cat b'), callBash(command), callFinish()], options);
    expect([1, 2].map((index) => requests[index].results[0].text.includes('API guide'))).toEqual([false, true]);
  });

  test('afterTurn receives a note and can send a message to the model', async () => {
    const notes = [];
    const afterTurn = async ({ note }) => `News ${notes.push(note())}`;
    const { requests } = await runScriptedAgent([callWrite('a.txt'), callFinish()], { afterTurn });
    expect(notes).toEqual([expect.stringContaining('write a.txt')]);
    expect(requests[1].message).toBe('News 1');
  });

  test('no known secret reaches a prompt, an event or the note', async () => {
    const leakingResponse = {
      ...combineCalls(callRead('a'), callEdit('a', 'token: nope', 'y'), callBash(`echo ${SECRET}`)),
      text: SECRET,
    };
    const { agentResult, requests, events } = await runScriptedAgent([leakingResponse, callFinish(), callFinish()], {
      files: { a: `token: ${SECRET}\n` },
      shell: createPlainShell(),
      initialPrompt: `Use ${SECRET}`,
      role: { ...ROLE, prompts: { full: SECRET, light: SECRET } },
      getGuides: () => [SECRET],
      afterTurn: async () => SECRET,
    });
    const { note } = await agentResult.resume(SECRET);
    const sent = requests.map(({ system, initialPrompt, message, results }) => [
      system,
      initialPrompt,
      message,
      results,
    ]);
    expect(JSON.stringify([sent, events, note, agentResult.comment])).not.toContain(SECRET);
  });
});

describe('context', () => {
  test("near the limit, the conversation restarts from the model's note and its last plan", async () => {
    const extraTools = [createTool('plan', async () => ({ ok: true, text: 'Noted.' }))];
    const largeResponse = { ...callWrite('a.txt'), usage: { input: 1000, cached: 100_000 } };
    const script = [
      callTool('plan', { text: 'Step one' }),
      largeResponse,
      { text: 'The cause is in parse().' },
      callFinish(),
    ];
    const { agentResult, requests } = await runScriptedAgent(script, { extraTools });
    expect(agentResult.kind).toBe('finished');
    expect(requests[2].message).toContain('nearly full');
    expect(requests[3].turn).toBe(1);
    expect(requests[3].initialPrompt).toMatch(/^Fix the bug.*a\.txt.*Step one.*The cause is in parse/s);
  });

  test('a history that the service rejects is replaced by a note, with the complete latest instruction', async () => {
    const { agentResult, requests } = await runScriptedAgent([callFinish(), { error: 'invalid' }, callFinish()]);
    const instruction = `${'A long failure. '.repeat(700)}The end.`;
    expect((await agentResult.resume(instruction)).kind).toBe('finished');
    expect(requests[2]).toMatchObject({ turn: 1, initialPrompt: expect.stringContaining(instruction) });
  });

  test('one turn of many large reads is truncated with a notice', async () => {
    const reads = combineCalls(...Array(12).fill(callRead('a')), callWrite('b'));
    const { requests } = await runScriptedAgent([reads, callFinish()], {
      files: { a: 'a line of thirty characters..\n'.repeat(500) },
    });
    const texts = requests[1].results.map(({ text }) => text);
    expect(texts.join('').length).toBeLessThan(140_000);
    expect(texts.slice(-2)).toEqual([expect.stringContaining('Ask for this one again'), 'Written.']);
  });

  test('reading the same files again after a restart does not count as repetition', async () => {
    const reads = [1, 2, 3, 4, 5, 6].map((number) => callRead(`file-${number}`));
    const { agentResult } = await runScriptedAgent([...reads, { error: 'overflow' }, ...reads, callFinish()]);
    expect(agentResult.kind).toBe('finished');
  });

  test('a large initial prompt does not restart the conversation on every turn', async () => {
    const { requests } = await runScriptedAgent(
      (request) => ({ ...writeEveryTurn(request), usage: { input: 150_000 } }),
      {
        maxTurns: 4,
      },
    );
    expect(requests.map(({ turn }) => turn)).toEqual([1, 2, 3, 4]);
  });

  test('restarts after an overflow shrink, and end', async () => {
    const { agentResult, requests } = await runScriptedAgent(() => ({ error: 'overflow' }), {
      note: 'word '.repeat(5000),
    });
    expect(agentResult).toMatchObject({ kind: 'stopped', reason: 'context' });
    const sizes = requests.map(({ initialPrompt }) => initialPrompt.length);
    expect(sizes).toHaveLength(3);
    expect(sizes[0] > sizes[1] && sizes[1] > sizes[2]).toBe(true);
  });

  test('a model that overflows after every restart is abandoned', async () => {
    const { agentResult, requests } = await runScriptedAgent(({ turn }) =>
      turn === 1 ? callRead('a') : { error: 'overflow' },
    );
    expect(agentResult.reason).toBe('context');
    expect(requests.length).toBeLessThanOrEqual(10);
  });
});
