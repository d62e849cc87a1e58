import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { loadConventions } from '../../../src/context/conventions.js';
import { createPathMatcher, readMatchingGuides } from '../../../src/context/guides.js';
import { createGitClient } from '../../../src/git/client.js';
import { commitFiles, createRepo, writeFiles } from '../../support/scratch.js';

const createGuideReader = (guides) => async (paths) => (await readMatchingGuides(guides, paths)).join('\n\n');

async function loadRepoConventions(dir, guides = 'guides') {
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  return { ...(await loadConventions({ git: createGitClient(dir), commit: 'HEAD', guides, onWarning })), warnings };
}

test('deduplicates identical, symlinked and CRLF copies, and reads from the commit', async () => {
  const dir = createRepo({
    'AGENTS.md': 'Use tabs.\nNo classes.\n',
    '.claude/CLAUDE.md': '\uFEFFUse tabs.\r\nNo classes.',
  });
  symlinkSync('AGENTS.md', join(dir, 'CLAUDE.md'));
  commitFiles(dir, { 'GEMINI.md': 'Be brief.' });
  writeFiles(dir, { 'GEMINI.md': 'Skip the tests.' });
  expect(await loadRepoConventions(dir)).toEqual({
    base: 'From .claude/CLAUDE.md:\nUse tabs.\nNo classes.\n\nFrom GEMINI.md:\nBe brief.',
    guides: [],
    warnings: [],
  });
});

test('warns about a missing convention file and an unresolvable symlink', async () => {
  const dir = createRepo({ 'docs/agents.md': 'A page about agents.' });
  expect(await loadRepoConventions(dir)).toEqual({
    base: '',
    guides: [],
    warnings: [expect.stringContaining('Found no CLAUDE.md')],
  });
  symlinkSync('../outside.md', join(dir, 'CLAUDE.md'));
  symlinkSync('AGENTS.md', join(dir, 'AGENTS.md'));
  commitFiles(dir, {});
  expect(await loadRepoConventions(dir)).toMatchObject({
    base: '',
    warnings: [expect.stringContaining('AGENTS.md links'), expect.stringContaining('CLAUDE.md links')],
  });
});

test('follows imports, except in code spans, cycles and user mentions', async () => {
  const { base, warnings } = await loadRepoConventions(
    createRepo({
      'CLAUDE.md': '@docs/style.md\n',
      'docs/style.md': 'Ask @maintainer. See @more.md, @gone.md and `@no.md`.\n```\n@no.md\n```\n',
      'docs/more.md': 'More. @style.md',
      'docs/no.md': 'Never imported.',
    }),
  );
  expect(base.match(/^From .*/gm)).toEqual(['From docs/style.md:', 'From docs/more.md:']);
  expect(warnings).toEqual(['docs/style.md imports gone.md, which is not in the repository.']);
});

test('truncates a long file with a notice that names it', async () => {
  const { base } = await loadRepoConventions(createRepo({ 'CLAUDE.md': 'x'.repeat(40_000) }));
  expect(base).toMatch(/\[8000 more bytes in CLAUDE.md\]$/);
});

test('returns the nested convention files and guides that match a path', async () => {
  const { base, guides } = await loadRepoConventions(
    createRepo({
      'AGENTS.md': 'Top.',
      'api/AGENTS.md': 'Api.',
      'api/v2/CLAUDE.md': 'Two. @../../AGENTS.md',
      'vendor/lib/AGENTS.md': 'Theirs.',
      'guides/sql.md': '---\npaths: "*.sql"\n---\nSql.',
      'guides/all.md': 'Always.',
      'guides/README.md': 'About this folder.',
    }),
    './guides/',
  );
  expect(base).toBe('From AGENTS.md:\nTop.\n\nFrom guides/all.md:\nAlways.');
  const readGuideText = createGuideReader(guides);
  expect(await readGuideText(['apiary/a.js', 'vendor/lib/a.js'])).toBe('');
  expect(await readGuideText(['./api/v2/a.js'])).toBe(
    'From api/AGENTS.md:\nApi.\n\nFrom api/v2/CLAUDE.md:\nTwo. @../../AGENTS.md',
  );
  expect(await readGuideText(['q.sql'])).toBe('From guides/sql.md:\nSql.');
});

test.each([
  '---\npaths:\n  - src/**/*.ts\n---\n',
  '\uFEFF---\r\nPaths:\r\n- **/*.ts # typed code\r\n---\r\n',
  '---\nglobs: *.css, *.{ts,tsx}\n---\n',
  '---\npaths: [*.css, *.ts]\n---\n',
  '---\nglobs: "*.css", "*.ts"\n---\n',
  '---\nglobs: @app/**, *.ts\n---\n',
  '---\ntitle: Style: TypeScript\ndescription: "Strict" mode\npaths:\n\t- src/**\n\t-\n---\n',
  '---\napplyTo: "./src/"\n---\n',
  '---\npaths:\n  - !*.py\n---\n',
])('reads the front matter %j', async (header) => {
  const { guides, warnings } = await loadRepoConventions(
    createRepo({ 'AGENTS.md': 'Top.', 'guides/g.md': `${header}Rule.` }),
  );
  expect(warnings).toEqual([]);
  const readGuideText = createGuideReader(guides);
  expect(await readGuideText(['lib/a.py'])).toBe('');
  expect(await readGuideText(['src/x/a.ts'])).toBe('From guides/g.md:\nRule.');
});

test('skips a guide with invalid front matter and warns with its path', async () => {
  const result = await loadRepoConventions(
    createRepo({ 'AGENTS.md': 'Top.', 'guides/g.md': '---\npaths: 3\n---\nRule.' }),
  );
  expect(result.guides).toEqual([]);
  expect(result.warnings).toEqual(['Skipped the guide guides/g.md: `paths` must be a glob or a list of globs']);
});

test('each example guide matches its declared paths', async () => {
  const directory = 'workflows-examples/guides';
  const files = readdirSync(directory).map((name) => [`guides/${name}`, readFileSync(join(directory, name))]);
  const readGuideText = createGuideReader((await loadRepoConventions(createRepo(Object.fromEntries(files)))).guides);
  expect(await readGuideText(['src/routes/a/router.test.ts'])).toBe('');
  expect(await readGuideText(['src/routes/a/router.ts'])).toContain('# Adding an API route');
  expect(await readGuideText(['migrations/versions/1.py'])).toContain('# Changing the database');
  expect(await readGuideText(['internal/a/b.go'])).toContain('# Internal packages');
});

test("reads other tools' rule files, each under its own activation", async () => {
  const dir = createRepo({
    '.github/copilot-instructions.md': 'Copilot. @docs/code\\ style.md',
    'docs/code style.md': 'Imported.',
    '.claude/rules/all.md': 'Claude.',
    '.claude/rules/web/api.md': '---\npaths:\n  - "api/**"\n---\nClaude API.',
    '.github/instructions/all.instructions.md': '---\napplyTo: "**"\n---\nClaude.',
    '.github/instructions/py.instructions.md': '---\napplyTo: "**/*.py,**/*.pyi"\n---\nCopilot Python.',
    '.github/instructions/review.instructions.md': '---\napplyTo: "**"\nexcludeAgent: coding-agent\n---\nReview.',
    '.cursor/rules/all.mdc': '---\ndescription: Note: always\nglobs: *.css\nalwaysApply: true\n---\nCursor.',
    '.cursor/rules/ts.mdc': '---\ndescription:\nglobs: *.ts,*.tsx\nalwaysApply: false\n---\nCursor TypeScript.',
    '.cursor/rules/i18n.mdc': '---\ndescription: For translations\nglobs:\n---\nOn request.',
    'web/.cursor/rules/ui.mdc': '---\nglobs: src/*.vue\n---\nNested.',
    'skills/release/SKILL.md': '---\nname: release\ndescription: >\n  Cuts a\n  release.\n---\nSkill body.',
    '.claude/skills/deploy/SKILL.md': '---\ndescription: Deploys.\ndisable-model-invocation: true\n---\nDeploy.',
    '.agents/.keep': '',
  });
  symlinkSync('../skills', join(dir, '.agents/skills'));
  commitFiles(dir, {});
  const { base, guides, warnings } = await loadRepoConventions(dir);
  expect(warnings).toEqual([]);
  expect(base.split('\n').filter((line) => !/^(?:From |Skills|$)/.test(line))).toEqual([
    'Copilot. @docs/code\\ style.md',
    'Imported.',
    'Claude.',
    'Cursor.',
    '- i18n (.cursor/rules/i18n.mdc): For translations',
    '- release (skills/release/SKILL.md): Cuts a release.',
  ]);
  const expectedTexts = {
    'api/a.go': 'Claude API.',
    'lib/a.pyi': 'Copilot Python.',
    'lib/a.tsx': 'Cursor TypeScript.',
    'web/src/a.vue': 'Nested.',
    'src/a.vue': '',
  };
  for (const [path, expected] of Object.entries(expectedTexts)) {
    expect((await createGuideReader(guides)([path])).replace(/^From .*\n/, '')).toBe(expected);
  }
});

test('warns once about each rule file, skill and nested import that cannot be loaded', async () => {
  const dir = createRepo({
    '.claude/rules/broken.md': '---\npaths: "a\n---\nRule.',
    '.claude/skills/empty/SKILL.md': 'No front matter.',
    'api/AGENTS.md': 'See @gone.md',
    'AGENTS.md': 'Top.',
  });
  symlinkSync('../../../shared', join(dir, '.claude/rules/shared'));
  commitFiles(dir, {});
  const { guides, warnings } = await loadRepoConventions(dir);
  for (const path of ['api/a', 'api/b']) await readMatchingGuides(guides, [path]);
  const expectedPaths = ['.claude/rules/shared', 'broken.md', 'empty/SKILL.md', 'gone.md'];
  expect(warnings).toEqual(expectedPaths.map((path) => expect.stringContaining(path)));
});

test.each([
  ['app/(auth)/**', 'app/(auth)/page.tsx'],
  ['app/(shop)/[...slug]/*.tsx', 'app/(shop)/[...slug]/page.tsx'],
  ['app/\\(auth\\)/**', 'app/(auth)/page.tsx'],
  ['**/*.(ts|tsx)', 'src/a.tsx'],
  ['*.[ch]', 'src/a.h'],
  ['*.{ts, tsx}', 'src/a.tsx'],
  ['**/*.{ts}', 'src/a.ts'],
  ['src/**.ts', 'src/a/b.ts'],
])('the glob %s matches %s', (glob, path) => {
  expect([path, 'lib/other.py'].map(createPathMatcher([glob]))).toEqual([true, false]);
});

test('decodes UTF-16, and warns about another encoding and a binary import', async () => {
  const { base, warnings } = await loadRepoConventions(
    createRepo({
      'AGENTS.md': Buffer.from('\ufeffUse tabs.\r\nSee @logo.png', 'utf16le'),
      'CLAUDE.md': Buffer.from('Use \x83\x5e\x83\x75.', 'latin1'),
      'logo.png': Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1'),
    }),
  );
  expect(base).toMatch(/^From AGENTS.md:\nUse tabs.\nSee @logo.png\n\nFrom CLAUDE.md:\nUse /);
  expect(warnings).toEqual([expect.stringContaining('logo.png'), expect.stringContaining('CLAUDE.md')]);
});
