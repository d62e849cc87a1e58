import { beforeAll, describe, expect, test } from '@jest/globals';
import { parseConfig } from '../../../src/domain/config-parser.js';
import { InputError } from '../../../src/domain/errors.js';
import {
  collectTranslations,
  joinText,
  mapText,
  markVerbatim,
  t,
  translateText,
} from '../../../src/domain/fixed-text.js';
import { loadTranslator } from '../../../src/lifecycle/locale.js';
import { toChatMessage } from '../../../src/notify/message.js';
import { toHistoryEntry } from '../../../src/render/history.js';
import { detectLocale } from '../../../src/render/locale/detect.js';
import { TEMPLATES as JAPANESE } from '../../../src/render/locale/ja.js';
import { createTranslator, loadCatalog, renderWithTranslator, tr } from '../../../src/render/locale/translation.js';
import { TEMPLATES as CHINESE } from '../../../src/render/locale/zh.js';
import { translateNotice } from '../../../src/render/notice.js';
import { scanFixedText } from '../../support/fixed-text-templates.js';

const { templates, untaggedTexts } = scanFixedText();

test('every sentence that is passed to a block, a finding or a set-up error is tagged', () => {
  expect(untaggedTexts).toEqual([]);
});

describe.each([
  ['ja', JAPANESE],
  ['zh', CHINESE],
])('the %s catalog', (_locale, catalog) => {
  const listLiterals = (text) => [...new Set(text.match(/\{\d+\}|`[^`]*`|\b[A-Za-z]+(?:_[A-Za-z]+)+\b/g))].sort();

  test('has every template of the source', () => {
    expect(templates.length).toBeGreaterThan(0);
    expect(templates.filter((template) => !Object.hasOwn(catalog, template))).toEqual([]);
  });

  test('has no stale entry', () => {
    expect(Object.keys(catalog).filter((template) => !templates.includes(template))).toEqual([]);
  });

  test('keeps the placeholders, commands and setting names of each template', () => {
    const mismatches = Object.entries(catalog).filter(
      ([template, translation]) =>
        translation === template || listLiterals(template).join() !== listLiterals(translation).join(),
    );
    expect(mismatches).toEqual([]);
  });
});

describe('translation', () => {
  let translator;
  const translate = (text) => translateText(translator, text);
  beforeAll(async () => {
    await loadCatalog('ja');
    translator = createTranslator('ja');
  });

  test('a tag returns English, and nested, joined and transformed text is translated later', () => {
    const text = joinText([t`Passed over: ${t`it depends on ${'#4'}`}.`, t`Fixed in ${'token-1'}.`], ' ');
    expect(text).toBe('Passed over: it depends on #4. Fixed in token-1.');
    expect(translate(mapText(text, (value) => value.replace('token-1', '***')))).toBe(
      '着手を見送りました: #4 に依存しています。*** で修正しました。',
    );
  });

  test.each([
    ['fits a template', () => 'Fixed in the parser.'],
    ['quotes a fixed sentence', () => `The log says: ${t`No tests ran.`}`],
    ['equals a fixed sentence', () => markVerbatim({ reply: t`Resumed.` }).reply],
    ['names a property of objects', () => 'constructor'],
  ])("a model's text that %s is unchanged", (_case, getText) => {
    const text = getText();
    expect(translate(text)).toBe(text);
  });

  test('a value is inserted literally, and a quoted one is never translated', () => {
    expect(translate(t`The request was: ${'{0} $& $1'}`)).toBe('依頼内容: {0} $& $1');
    expect(translate(t`The test "${t`was removed`}" was removed.`)).toBe('テスト「was removed」が削除されました。');
  });

  test('a transform whose result is one of its own values terminates', () => {
    const text = mapText(t`Blocked: ${'disk full'}`, (value) => value.split(': ')[1]);
    expect(translate(text)).toBe('disk full');
  });

  test('a later run translates stored text, and drops the translations that the task no longer uses', () => {
    const laterTranslator = createTranslator('ja', [
      ['Fixed in 1111111.', '1111111 で修正しました。'],
      ['Fixed in 2222222.', '2222222 で修正しました。'],
    ]);
    expect(collectTranslations(laterTranslator, { lines: ['Fixed in 1111111.', 'free text'] })).toEqual([
      ['Fixed in 1111111.', '1111111 で修正しました。'],
    ]);
  });

  test('a history entry is stored in English, and truncated after translation', () => {
    const { title } = toHistoryEntry({ at: '', type: 'note', message: t`Blocked: ${'x'.repeat(200)}` });
    expect([title, translate(title)]).toEqual([`Blocked: ${'x'.repeat(130)}…`, `ブロック: ${'x'.repeat(133)}…`]);
  });

  test('`tr` is English outside `renderWithTranslator`, even after an error', () => {
    expect(renderWithTranslator(translator, () => tr`Checklist`)).toBe('チェックリスト');
    expect(() => renderWithTranslator(translator, () => JSON.parse('{'))).toThrow();
    expect(tr`Checklist`).toBe('Checklist');
  });

  test('the `locale` setting overrides the issue, also in chat', async () => {
    const request = { title: '挨拶を追加する', body: '' };
    const notice = { kind: 'merged', title: 'No tests ran.', lines: [t`No tests ran.`] };
    const toMessage = async (settings) =>
      toChatMessage(translateNotice(await loadTranslator(parseConfig(settings), { request }), notice));
    expect(await toMessage('locale: zh')).toEqual({ heading: '🎉 已合并: No tests ran.', body: '没有运行任何测试。' });
    expect(await toMessage('locale: en')).toEqual({ heading: '🎉 Merged: No tests ran.', body: 'No tests ran.' });
    expect(() => parseConfig('locale: jp')).toThrow(InputError);
  });
});

const STACK_TRACE = Array.from({ length: 40 }, (_, index) => `    at run (src/the-job-${index}.ts:1:2)`).join('\n');
const LOG = `TypeError: Cannot read properties of undefined\n${STACK_TRACE}\nnpm ERR! This is probably not a problem with npm.`;
const toForm = (description, steps) =>
  `### What happened, and what did you expect to happen?\n\n${description}\n\n### Steps to reproduce the problem\n\n${steps}\n\n### Anything else?\n\n_No response_\n\n- [x] I have searched the existing issues and this is not a duplicate`;

test.each([
  ['en', 'Add a greeting', 'Greet people.'],
  ['en', '', ''],
  ['en', 'Wrong toast message', 'Expected:\n保存しました\nActual:\n保存\nIt should match the design.'],
  ['en', 'Rename 「保存しました」 to 「完了」', ''],
  ['en', 'The button shows 保存しました instead of Saved', ''],
  ['en', 'Parser fails on 日本語のファイル名', 'It throws when the name is ファイル一覧.txt.'],
  ['en', 'Translate the footer', `Use this text:\n\n> ${'すべての権利を保有しています。'.repeat(9)}`],
  ['en', 'Fix sorting', `The order is wrong.\n\`\`\`\n${'名前の並び順がおかしい\n'.repeat(9)}\`\`\``],
  ['en', 'Add a greeting', '<!-- 変更したい内容をできるだけ詳しく書いてください -->\nGreet people.'],
  ['en', '로그인 버튼이 작동하지 않습니다', '버튼을 누르면 오류가 발생합니다.'],
  ['ja', '挨拶を追加する', ''],
  ['ja', '画面表示不具合', ''],
  ['ja', 'parseConfig が undefined を返す', `\`\`\`\n${LOG}\n\`\`\``],
  ['ja', 'ログインできない', `次のエラーが出ます。\n${LOG}`],
  ['ja', 'Cannot read properties of undefined が出る', ''],
  ['ja', '[Bug]: 保存できない', toForm('保存ボタンを押すと落ちます。', '1. 設定を開く\n2. 保存する')],
  ['ja', 'fix: login crash', toForm('パスワードを空のまま送信すると、画面が真っ白になります。', '`npm start`')],
  ['zh', '添加问候语', ''],
  ['zh', '调用 parseConfig 时返回 undefined', `运行后出现以下错误：\n${LOG}`],
  ['zh', '修复日文翻译', '按钮显示为「ほぞんしました」，应该改成正确的写法。'],
  ['zh', '[Bug]: 无法保存', toForm('点击保存按钮后页面崩溃。', '1. 打开设置')],
])('detects %s in %j', (expectedLocale, title, body) => {
  expect(detectLocale({ title, body })).toBe(expectedLocale);
});
