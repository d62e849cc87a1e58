import type { GateName } from '../domain/config.js';

/**
 * The headings and keys of a request, in English, Japanese and Chinese. The names after a `|` also occur in
 * third-party issue templates, so they match only if their value is valid.
 */
const FIELD_NAMES = {
  title: '| title, タイトル, 标题, 標題',
  goal: `goal, goals, objective, objectives, 目標, 目的, ゴール, 目标, 任务目标 |
    task, request, summary, description, overview, 概要, タスク, 説明, 描述, 任务, 需求`,
  success_criteria: `success criteria, success criterion, acceptance criteria, acceptance, done when, definition of done,
    criteria, 成功基準, 成功条件, 完了条件, 完了基準, 受け入れ条件, 受け入れ基準, 受入条件, 受入基準, 達成条件, 合格基準,
    成功标准, 验收标准, 验收条件, 完成标准, 完成条件, 成功標準, 驗收標準, 驗收條件`,
  constraints: `constraints, constraint, restrictions, 制約, 制約条件, 制約事項, 制限, 制限事項, 约束, 约束条件, 限制,
    限制条件, 約束, 約束條件`,
  forbidden_changes: `forbidden changes, forbidden change, forbidden, forbidden files, forbidden paths, do not change,
    do not touch, do not modify, do not edit, don't change, don't touch, don't modify, must not change, off limits,
    protected files, protected paths, prohibited changes, 変更禁止, 禁止事項, 禁止変更, 禁止する変更, 禁止された変更,
    禁止されている変更, 変更禁止ファイル, 変更禁止事項, 変更不可, 禁止, 禁止改动, 禁止修改, 禁止变更, 禁止更改,
    禁止的改动, 禁止的修改, 禁止的变更, 禁止的更改, 禁止修改的文件, 禁止事项, 不可修改, 禁止變更, 禁止改動`,
  allowed_changes: `allowed changes, allowed change, allowed files, allowed paths, permitted changes, may change,
    許可する変更, 許可された変更, 許可されている変更, 変更許可, 変更可能, 許可事項, 允许改动, 允许修改, 允许变更,
    允许更改, 允许的改动, 允许的修改, 允许的变更, 允许的更改, 允許變更, 允許修改`,
  task_type: `task type, type of task, タスク種別, タスクの種類, タスク種類, タスクタイプ, 任务类型, 任務類型 |
    type, kind, issue type, 種別, 種類, タイプ, 类型, 類型`,
  bug_repro: `bug repro, bug reproduction, bug reproduction steps, repro, repro steps, reproduction, reproduction steps,
    steps to reproduce, steps to reproduce the bug, how to reproduce, to reproduce, 再現手順, 再現方法, バグ再現,
    バグの再現, バグ再現手順, バグの再現手順, 复现步骤, 重现步骤, 复现, 复现方法, bug 复现, bug 复现步骤, 缺陷复现,
    问题复现, 重現步驟`,
  project_root: `project root, プロジェクトルート, プロジェクトのルート, 项目根目录, 专案根目录, 專案根目錄 |
    project directory, project folder, project path, ルートディレクトリ, 项目目录, 项目路径`,
  language:
    '| language, lang, programming language, 言語, 開発言語, プログラミング言語, 语言, 编程语言, 开发语言, 語言',
  commands: `gate commands, verification commands, 検証コマンド, 验证命令 | commands, コマンド, 命令, 指令`,
  coverage_target: `coverage target, target coverage, coverage goal, coverage threshold, minimum coverage, カバレッジ目標,
    目標カバレッジ, カバレッジの目標, 覆盖率目标, 目标覆盖率, 覆蓋率目標 | coverage, test coverage, カバレッジ, 覆盖率, 覆蓋率`,
  weights: `score weights, scoring weights, soft score weights, 評価の重み, スコアの重み, 评分权重 |
    weights, 重み, 重み付け, 权重, 權重`,
  stories: `stories, user stories, ストーリー, ユーザーストーリー, 故事, 用户故事, 使用者故事`,
  settings: `loop config, loop configuration, loop settings, ループ設定, 循环配置, 循环设置 |
    loop, settings, config, configuration, options, skill, 設定, スキル, 配置, 设置, 技能`,
  autonomy: 'autonomy, autonomy level, autonomy mode, 自律レベル, 自律性, 自律度, 自主级别, 自主等级, 自主模式, 自主性',
  execution_style: 'execution style, 実行スタイル, 执行风格, 執行風格 | 実行方式, 执行方式',
  max_iterations: `max iterations, maximum iterations, iteration limit, 最大反復回数, 最大イテレーション数,
    最大イテレーション, 最大迭代次数, 最大迭代轮数, 最大迭代次數`,
  base_branch: `base branch, target branch, ベースブランチ, ターゲットブランチ, 基础分支, 基准分支, 目标分支, 目標分支`,
  model: '| model, モデル, 模型',
  effort: 'reasoning effort | effort, エフォート, 推理强度',
  budget: '| budget, 予算, 预算, 預算',
  skill_path: 'skill path, skill folder, skill directory, スキルのパス, スキルパス, 技能路径',
  eval_suite: 'eval suite, evaluation suite, skill eval suite, 評価スイート, 评测集, 评估集, 评测套件',
};

const GATE_ALIASES: Record<GateName, string> = {
  install: 'install, setup, インストール, 安装, 安裝',
  build: 'build, ビルド, 构建, 建置',
  lint: 'lint, linter, linting, リント, 代码检查',
  typecheck: 'typecheck, typechecking, types, 型チェック, 型検査, 类型检查, 型別檢查',
  test: 'test, tests, unit test, unit tests, テスト, 测试, 单元测试, 測試',
  coverage: 'coverage, カバレッジ, 覆盖率, 覆蓋率',
  e2e: 'e2e, e2e test, e2e tests, end to end, end to end tests, e2eテスト, 端到端测试',
};

export type RequestField = keyof typeof FIELD_NAMES | `${GateName}_command`;
export type FieldMatch = { field: RequestField; common: boolean };

const PARENTHETICAL = /\([^()]*\)/g;
const DECORATION = /<\/?[a-z]+>|:[a-z_]+:/g;
const NUMBERING = /^[^\p{L}]*(?:[ivx]+[.)]|[a-z][.)]\s|[一二三四五六七八九十]+[、.])/u;

/** Reduces `name` to its letters, so that comparison ignores case, width, numbering, emoji and emphasis. */
export function normalizeLabel(name: string): string {
  const normalized = name.normalize('NFKC').toLowerCase().replace(DECORATION, '').replace(PARENTHETICAL, '');
  return normalized
    .replace(NUMBERING, '')
    .replace(/[^\p{L}\d]/gu, '')
    .replace(/^\d+/, '');
}

/** Maps each of the comma-separated aliases, normalized, to its value. */
export function buildAliasMap<T extends string>(aliases: Record<T, string>): Map<string, T> {
  const entries = Object.entries(aliases) as [T, string][];
  return new Map(
    entries.flatMap(([value, list]) => list.split(',').map((word) => [normalizeLabel(word), value] as const)),
  );
}

const GATES = buildAliasMap(GATE_ALIASES);
const COMMAND_AFFIX = /^commands?|(?:の?コマンド|命令|commands?|cmd)$/;

const NAMES = new Map(
  Object.entries(FIELD_NAMES).flatMap(([field, lists]) =>
    lists.split('|').flatMap((list, index) => {
      const name: FieldMatch = { field: field as RequestField, common: index > 0 };
      return list.split(',').map((word) => [normalizeLabel(word), name] as const);
    }),
  ),
);

export function findGateByLabel(label: string): GateName | undefined {
  return GATES.get(normalizeLabel(label).replace(COMMAND_AFFIX, ''));
}

/** A label in two languages, such as `目標 / Goal`, matches by either part. */
export function findFieldByLabel(label: string): FieldMatch | undefined {
  if (label.length > 80) return undefined;
  const parts = label.split(/[/|／]| - /);
  const spellings = [label, ...(parts.length === 2 && /\P{ASCII}/u.test(label) ? parts : [])].map(normalizeLabel);
  for (const word of spellings.filter(Boolean)) {
    const gate = COMMAND_AFFIX.test(word) && findGateByLabel(word);
    const name = gate
      ? { field: `${gate}_command` as const, common: false }
      : NAMES.get(word.replace(/^loopconfig(?=max|auto|exec)/, ''));
    if (name) return name;
  }
  return undefined;
}
