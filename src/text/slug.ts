import { createHash } from 'node:crypto';

const MAX_SLUG_LENGTH = 40;

/** Common words of Japanese and Chinese titles. Branch names stay ASCII, since CI derives hosts and tags from them. */
const GLOSSARY = Object.entries({
  add: '追加|添加|新增|增加',
  fix: '修正|修复|修復|直す',
  remove: '削除|删除|刪除|移除',
  update: '更新',
  change: '変更|修改|更改',
  implement: '実装|实现|實現',
  support: '対応|支持',
  improve: '改善|改进|优化|最適化',
  refactor: 'リファクタリング|重构',
  create: '作成|创建',
  show: '表示|显示',
  search: '検索|搜索',
  save: '保存',
  export: 'エクスポート|导出',
  import: 'インポート|导入',
  login: 'ログイン|登录|登入',
  logout: 'ログアウト|登出',
  log: 'ログ|日志',
  auth: '認証|认证',
  user: 'ユーザー?|用户',
  password: 'パスワード|密码',
  page: '画面|ページ|页面',
  button: 'ボタン|按钮',
  form: 'フォーム|表单',
  list: '一覧|リスト|列表',
  file: 'ファイル|文件',
  image: '画像|图片',
  email: 'メール|邮件',
  notification: '通知',
  settings: '設定|设置|配置',
  error: 'エラー|错误',
  bug: 'バグ|不具合|缺陷',
  test: 'テスト|测试',
  docs: 'ドキュメント|文档',
  typo: '誤字|タイポ|错别字',
  function: '関数|函数',
  feature: '機能|功能',
  data: 'データ|数据',
  date: '日付|日期',
  cache: 'キャッシュ|缓存',
}).map(([word, terms]) => [new RegExp(terms, 'g'), ` ${word} `] as const);

function hashTitle(title: string): string {
  return createHash('sha256').update(title).digest('hex').slice(0, 6);
}

/** ASCII only and never `--`, which marks a generation or a team branch. */
export function toSlug(title: string): string {
  const glossedTitle = GLOSSARY.reduce((text, [terms, word]) => text.replace(terms, word), title.normalize('NFKC'));
  const unaccented = glossedTitle.normalize('NFKD').replace(/\p{M}/gu, '');
  const words = unaccented.toLowerCase().match(/[a-z0-9]+/g) ?? ['change', hashTitle(title)];
  return words.join('-').slice(0, MAX_SLUG_LENGTH).replace(/-$/, '');
}
