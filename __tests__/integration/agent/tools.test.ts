import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { BUILT_IN_TOOLS } from '../../../src/agent/tools/built-in.js';
import { ToolError } from '../../../src/agent/tools/tool.js';
import { createRedactor } from '../../../src/text/redact.js';
import { createPlainShell, SECRET } from '../../support/agent-fixture.js';
import { createRepo, createTempDirectory, writeFiles } from '../../support/scratch.js';

function createToolFixture(files = {}, overrides = {}) {
  const dir = createTempDirectory();
  writeFiles(dir, files);
  const context = { dir, redactor: createRedactor({ DEPLOY_TOKEN: SECRET }), ...overrides };
  const runTool = (name, input) =>
    BUILT_IN_TOOLS[name](context)
      .run(input)
      .catch((error) => {
        if (error instanceof ToolError) return { ok: false, text: error.message };
        throw error;
      });
  const read = async (path, range = {}) => (await runTool('read', { path, ...range })).text;
  return { dir, runTool, read, readContent: (path) => readFileSync(join(dir, path), 'utf8') };
}

const FILE_TOOLS = [
  ['read', {}],
  ['edit', { old_string: 'private', new_string: 'changed' }],
  ['write', { content: 'changed' }],
];

describe.each(FILE_TOOLS)('%s', (name, input) => {
  test('stays inside the work tree', async () => {
    const outside = createTempDirectory();
    writeFiles(outside, { file: 'private' });
    const { dir, runTool } = createToolFixture();
    symlinkSync(outside, join(dir, 'directory-link'));
    symlinkSync(join(outside, 'file'), join(dir, 'file-link'));
    symlinkSync(join(outside, 'new'), join(dir, 'dangling'));
    const paths = [join(outside, 'file'), `../${outside.split('/').at(-1)}/file`, `${dir}-sibling/file`];
    for (const path of [...paths, 'file-link', 'directory-link/file', 'directory-link/a/b', 'dangling', 'dangling/a']) {
      expect(await runTool(name, { path, ...input })).toEqual({
        ok: false,
        text: expect.not.stringContaining('private'),
      });
    }
    expect([readdirSync(outside), readFileSync(join(outside, 'file'), 'utf8')]).toEqual([['file'], 'private']);
  });

  test('never touches .git', async () => {
    const { dir, runTool } = createToolFixture({ '.git/config': 'private', 'module/.git': 'private' });
    symlinkSync('.git', join(dir, 'link'));
    for (const path of [
      '.git/config',
      'module/.git',
      'link/config',
      '.GIT/config',
      'a/../.git/hooks/x',
      '.g\u200cit/x',
    ]) {
      expect(await runTool(name, { path, ...input })).toEqual({ ok: false, text: 'path must not be inside .git.' });
    }
  });

  test('rejects a FIFO, a directory, an oversized file and an invalid path', async () => {
    const { dir, runTool } = createToolFixture({ 'directory/file': '', huge: '' });
    execFileSync('mkfifo', [join(dir, 'fifo')]);
    truncateSync(join(dir, 'huge'), 21 * 2 ** 20);
    const expectedErrors = {
      fifo: /regular/,
      directory: /directory/,
      '': /directory/,
      huge: /limit/,
      'huge/a': /directory/,
      'a\0': /valid/,
    };
    for (const [path, expectedError] of Object.entries(expectedErrors)) {
      expect(await runTool(name, { path, ...input })).toEqual({
        ok: false,
        text: expect.stringMatching(expectedError),
      });
    }
  });

  test('follows a link that stays inside, and accepts names that only look special', async () => {
    const { dir, runTool } = createToolFixture({ '..real/.gitignore': 'private' });
    symlinkSync('..real/.gitignore', join(dir, 'link'));
    expect(await runTool(name, { path: join(dir, 'link'), ...input })).toMatchObject({
      ok: true,
      path: '..real/.gitignore',
    });
  });
});

describe('read', () => {
  const rows = Array.from({ length: 3000 }, (_, index) => `row ${index + 1} of the table, with some padding`);

  test('pages a long file, and its notices cover every line', async () => {
    const { read } = createToolFixture({ table: `${rows.join('\n')}\n` });
    const pages = [await read('table')];
    expect(pages[0].replace(/^\d+\t/gm, '').length).toBeGreaterThan(16_000);
    while (/offset=/.test(pages.at(-1))) {
      pages.push(await read('table', { offset: Number(/offset=(\d+)/.exec(pages.at(-1))[1]) }));
    }
    expect(pages.flatMap((page) => page.split('\n').slice(0, -1))).toEqual(
      rows.map((row, index) => `${index + 1}\t${row}`),
    );
    expect(await read('table', { offset: 7, limit: 1 })).toMatch(/^7\trow 7 .*\n\[Lines 7-7 of 3000/);
    expect(await read('table', { offset: 3001 })).toBe('The file has only 3000 lines.');
  });

  test('truncates a long line, but never inside a secret', async () => {
    const { read } = createToolFixture({ bundle: `${'x'.repeat(19_988)}${SECRET}${'x'.repeat(50_000)}` });
    const text = await read('bundle');
    expect(text).toMatch(/Line 1 is cut.*cut -b 20001-/);
    expect(text).not.toContain(SECRET.slice(0, 8));
  });

  test('reports a file that is empty, binary or not UTF-8', async () => {
    const files = {
      empty: '',
      binary: Buffer.from([1, 0, 2]),
      latin: Buffer.from([0x61, 0xe9]),
      dos: '\ufeffa\r\nb\r\n',
    };
    const { read } = createToolFixture(files);
    expect(await Promise.all(Object.keys(files).map((path) => read(path)))).toEqual([
      '[The file is empty.]',
      '[A binary file of 3 bytes.]',
      expect.stringContaining('Not UTF-8'),
      '1\ta\n2\tb',
    ]);
  });

  test('returns a 529-line source file whole', async () => {
    const { read } = createToolFixture({ a: 'const value = compute(input, other);\n'.repeat(529) });
    expect(await read('a')).toMatch(/\n529\tconst value = compute\(input, other\);$/);
  });

  test('opens readableDirectories, which are not writable', async () => {
    const extraDirectory = createTempDirectory();
    writeFiles(extraDirectory, { 'notes.txt': 'text' });
    const { read, runTool } = createToolFixture({}, { readableDirectories: [extraDirectory] });
    expect(await read(join(extraDirectory, 'notes.txt'))).toBe('1\ttext');
    expect((await runTool('write', { path: join(extraDirectory, 'notes.txt'), content: '' })).ok).toBe(false);
  });
});

describe('edit and write', () => {
  test('preserve the mode, the BOM and CRLF', async () => {
    const { dir, runTool, readContent } = createToolFixture({ script: '\ufeffa long first line\r\nb\r\n' });
    chmodSync(join(dir, 'script'), 0o755);
    await runTool('edit', { path: 'script', old_string: 'line\nb', new_string: 'line\nc' });
    expect(readContent('script')).toBe('\ufeffa long first line\r\nc\r\n');
    await runTool('write', { path: 'script', content: 'x\ny\n' });
    expect(readContent('script')).toBe('\ufeffx\r\ny\r\n');
    expect(statSync(join(dir, 'script')).mode & 0o777).toBe(0o755);
  });

  test('write does not replace content that read redacts or cannot decode', async () => {
    const { runTool, read, readContent } = createToolFixture({
      env: `token=${SECRET}`,
      latin: Buffer.from([0x61, 0xe9]),
    });
    expect((await runTool('write', { path: 'env', content: await read('env') })).ok).toBe(false);
    expect((await runTool('write', { path: 'latin', content: readContent('latin') })).ok).toBe(false);
    expect(readContent('env')).toBe(`token=${SECRET}`);
  });

  test('write refuses a Shift_JIS or ISO-2022-JP file, and edit preserves its bytes', async () => {
    const files = { sjis: Buffer.from('93fa967b0a610a', 'hex'), jis: Buffer.from('1b2442467c1b28420a610a', 'hex') };
    const { dir, runTool } = createToolFixture(files);
    for (const [path, bytes] of Object.entries(files)) {
      expect((await runTool('write', { path, content: '日本\nb\n' })).ok).toBe(false);
      expect((await runTool('edit', { path, old_string: 'a', new_string: '語' })).ok).toBe(false);
      await runTool('edit', { path, old_string: 'a', new_string: 'b' });
      expect(readFileSync(join(dir, path), 'hex')).toBe(bytes.toString('hex').replace(/610a$/, '620a'));
    }
  });

  test.each([
    ['UTF-16LE', 'fffee9000d000a00', 'fffee8000d000a00', 'fffee0000d000a00'],
    ['UTF-16BE', 'feff00e9000a', 'feff00e8000a', 'feff00e0000a'],
    ['latin1, if .editorconfig declares it', 'e90a', 'e80a', 'e00a'],
  ])('preserve %s', async (_, initialHex, editedHex, writtenHex) => {
    const files = { a: Buffer.from(initialHex, 'hex'), '.editorconfig': '[*]\ncharset = latin1\n' };
    const { dir, runTool, read } = createToolFixture(files);
    expect(await read('a')).toBe('1\té');
    await runTool('edit', { path: 'a', old_string: 'é', new_string: 'è' });
    expect(readFileSync(join(dir, 'a'), 'hex')).toBe(editedHex);
    await runTool('write', { path: 'a', content: 'à\n' });
    expect(readFileSync(join(dir, 'a'), 'hex')).toBe(writtenHex);
  });

  test('a new file follows the nearest .editorconfig, and an existing one keeps its style', async () => {
    const { dir, runTool, readContent } = createToolFixture({
      '.editorconfig': '[*]\nend_of_line = crlf\ninsert_final_newline = true\n[*.{cs,vb}]\ncharset = utf-8-bom\n',
      'unix/.editorconfig':
        'root = true\n[*]\ntrim_trailing_whitespace = true\nindent_style = tab\n[*.ini]\ncharset = latin1\n',
      'old.txt': 'old\n',
    });
    const expectedContents = {
      'a/b.cs': '\ufeffa \r\nb\r\n',
      'c.txt': 'a \r\nb\r\n',
      'unix/d': 'a\nb',
      'old.txt': 'a \nb',
    };
    for (const [path, expected] of Object.entries(expectedContents)) {
      await runTool('write', { path, content: 'a \nb' });
      expect(readContent(path)).toBe(expected);
    }
    expect((await runTool('write', { path: 'unix/e', content: 'a\n  b' })).text).toContain('indent_style = tab');
    expect((await runTool('write', { path: 'unix/f.ini', content: '語' })).ok).toBe(false);
    expect(readdirSync(join(dir, 'unix'))).not.toContain('f.ini');
  });

  test.each([
    ['Latin-1', Buffer.from('# \xa9 Acme\n[*]\nend_of_line = crlf', 'latin1')],
    ['UTF-16', Buffer.from('\ufeff[*]\r\nend_of_line = crlf', 'utf16le')],
  ])('write follows an .editorconfig in %s', async (_, content) => {
    const { runTool, readContent } = createToolFixture({ '.editorconfig': content });
    await runTool('write', { path: 'a', content: 'a\n' });
    expect(readContent('a')).toBe('a\r\n');
  });

  test('write does not convert UTF-16 that has no byte order mark', async () => {
    const { runTool, readContent } = createToolFixture({ a: Buffer.from('ab', 'utf16le') });
    expect([(await runTool('write', { path: 'a', content: 'c' })).ok, readContent('a')]).toEqual([false, 'a\0b\0']);
  });

  test('edit does not replace the second byte of a Shift_JIS character', async () => {
    // 0x95 0x5c is one character, and 0x5c alone is a backslash.
    const { dir, runTool } = createToolFixture({ a: Buffer.from('dir\\file // \x95\x5c\n', 'latin1') });
    const replaceAll = (old_string, new_string) =>
      runTool('edit', { path: 'a', old_string, new_string, replace_all: true });
    expect([(await replaceAll('\\', '/')).ok, (await replaceAll('r\\', 'r/')).ok]).toEqual([false, true]);
    expect(readFileSync(join(dir, 'a'), 'latin1')).toBe('dir/file // \x95\x5c\n');
  });

  test('replace_all replaces every match and reports the count', async () => {
    const { runTool, readContent } = createToolFixture({ a: 'x x' });
    const { text } = await runTool('edit', { path: 'a', old_string: 'x', new_string: 'y', replace_all: true });
    expect([readContent('a'), text]).toEqual(['y y', expect.stringContaining('2')]);
  });

  test('share $TMPDIR with read and bash, and create nothing in the work tree', async () => {
    const shell = createPlainShell();
    const { dir, runTool, read } = createToolFixture({}, { shell });
    await runTool('write', { path: '$TMPDIR/a/x', content: 'one' });
    await runTool('edit', { path: join((await shell).tempDir, 'a/x'), old_string: 'one', new_string: 'two' });
    expect([await read('$TMPDIR/a/x'), (await runTool('bash', { command: 'cat $TMPDIR/a/x' })).text]).toEqual([
      '1\ttwo',
      'two',
    ]);
    for (const path of ['$TMPDIR/../logs/x', '$HOME/x', '~/x', join(createTempDirectory(), 'x')]) {
      expect(await runTool('write', { path, content: '' })).toEqual({
        ok: false,
        text: expect.stringContaining('$TMPDIR'),
      });
    }
    expect(readdirSync(dir)).toEqual([]);
  });

  test('write creates parent directories, and edit does not', async () => {
    const { dir, runTool, readContent } = createToolFixture();
    await runTool('write', { path: 'a/b/c', content: 'new' });
    await runTool('edit', { path: 'x/y', old_string: 'a', new_string: 'b' });
    expect([readContent('a/b/c'), readdirSync(dir)]).toEqual(['new', ['a']]);
  });

  test('a failed edit reports line numbers', async () => {
    const { runTool } = createToolFixture({ a: 'let total = 2;\nx\nx\n' });
    const runEdit = async (old_string, new_string) =>
      (await runTool('edit', { path: 'a', old_string, new_string })).text;
    expect(await runEdit('x', 'y')).toContain('lines 2, 3');
    expect(await runEdit('let total = 1;', 'let total = 2;')).toMatch(
      /already holds new_string.*line 1:\nlet total = 2;/,
    );
  });
});

describe('bash', () => {
  test('reports output, empty output, failure and a timeout', async () => {
    const { runTool } = createToolFixture({ a: 'text\n' }, { shell: createPlainShell() });
    expect(await runTool('bash', { command: 'cat a' })).toMatchObject({ ok: true, text: 'text' });
    expect(await runTool('bash', { command: 'true' })).toMatchObject({ ok: true, text: '[No output]' });
    expect(await runTool('bash', { command: 'echo no >&2; exit 3' })).toMatchObject({
      ok: false,
      text: 'no\n[Exit code 3]',
    });
    expect((await runTool('bash', { command: 'sleep 50', timeout_seconds: 0.1 })).text).toContain('Timed out');
  });

  test('timeout_seconds cannot exceed the limit, and the result says so', async () => {
    const { runTool } = createToolFixture({}, { shell: createPlainShell(), maxTimeoutMs: 100 });
    expect(await runTool('bash', { command: 'sleep 50', timeout_seconds: 3600 })).toMatchObject({
      ok: false,
      text: expect.stringMatching(/Timed out.*cannot exceed 0.1/s),
    });
  });

  test.each(['cat a.js', 'echo; cat a.js', 'tail -n 500 a.js', 'cat a.js; exit 2'])(
    'does not truncate 12 KB from %s',
    async (command) => {
      const code = 'const value = compute();\n'.repeat(500);
      const { runTool } = createToolFixture({ 'a.js': code }, { shell: createPlainShell() });
      expect((await runTool('bash', { command })).text).toContain(code.trimEnd());
    },
  );

  test.each([
    ['grep -n absent a', true],
    ['cat a && grep absent a', true],
    ['sh -c "echo 5 passed" | grep FAIL', true],
    ['grep absent no-such-file', false],
    ['sh -c "echo 1 failed; exit 1" && grep text a', false],
    ['grep text a; false', false],
  ])('tells an empty search from a failure: %s', async (command, expected) => {
    const { runTool } = createToolFixture({ a: 'text' }, { shell: createPlainShell() });
    expect((await runTool('bash', { command })).ok).toBe(expected);
  });

  test.each(['git stash; echo ran; git stash pop', 'git -C . stash push -q 2>/dev/null && echo ran'])(
    'stops at the git stash in %s',
    async (command) => {
      const dir = createRepo({ a: 'old' });
      writeFiles(dir, { a: 'new' });
      const { runTool } = createToolFixture({}, { dir, shell: createPlainShell() });
      const { ok, text } = await runTool('bash', { command });
      expect([ok, readFileSync(join(dir, 'a'), 'utf8')]).toEqual([false, 'new']);
      expect(text).toMatch(/^git stash is unavailable.*on_base.*\n\[Exit code 1\]$/);
      expect((await runTool('bash', { command: 'git stash list; echo "git stash"' })).text).toBe('git stash');
    },
  );

  test('only a command that reads the source runs during the install', async () => {
    const readOnlyShell = createPlainShell();
    const shell = Promise.reject(new Error('waited for the install'));
    const { runTool } = createToolFixture({}, { dir: createRepo({ a: 'text' }), shell, readOnlyShell });
    for (const command of ['git grep -n text', 'ls; cat a 2>/dev/null | head', "cd . && sed -n '1,9p' a"]) {
      expect((await runTool('bash', { command })).text).toContain('text');
    }
    for (const command of ['npm test', 'cat a > b', 'find . -delete', 'sed -i 1d a', 'ls node_modules', 'cat dist/a']) {
      await expect(runTool('bash', { command })).rejects.toThrow('waited for the install');
    }
  });

  test('shows the failure in a huge log within 16 KB, and read opens the complete log', async () => {
    const lines = Array.from({ length: 5000 }, (_, index) => `ok ${index + 1} - case ${index + 1}`);
    lines[2500] = 'not ok 2501 - the needle';
    const { runTool, read } = createToolFixture({ log: lines.join('\n') }, { shell: createPlainShell() });
    const { text } = await runTool('bash', { command: 'cat log; exit 1' });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(16_100);
    expect(text).toMatch(/^Failing tests \(1\):\n- the needle\n/);
    expect(await read(/is in (\S+)\]/.exec(text)[1], { offset: 1234, limit: 1 })).toContain('case 1234');
  });
});
