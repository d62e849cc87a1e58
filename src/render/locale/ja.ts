/** Japanese translations by English template, grouped by the directory that first uses each. */
export const TEMPLATES: Record<string, string> = {
  // agent
  'Trying again in {0} s.': '{0}秒後に再試行します。',
  'Restarting the conversation from a note.': 'メモをもとに会話を再開します。',
  'Trying without the screenshots.': 'スクリーンショットなしで再試行します。',
  'Trying with a shorter note.': 'メモを短くして再試行します。',
  'Moving to the next model.': '次のモデルに切り替えます。',
  'The run was interrupted.': '実行が中断されました。',
  'The budget is spent.': '予算を使い切りました。',
  'The model used all its turns without finishing.': 'モデルは完了しないままターン数の上限に達しました。',
  'The model made invalid tool calls three times in a row.': 'モデルが無効なツール呼び出しを3回続けました。',
  'The model kept repeating itself without progress.': 'モデルが同じ操作を繰り返し、進展がありませんでした。',
  'The model stopped working without calling finish.': 'モデルが finish を呼び出さずに作業を止めました。',
  'The model refused the task.': 'モデルがタスクを拒否しました。',
  "The task does not fit in the model's context.": 'タスクがモデルのコンテキストに収まりません。',
  'The context is nearly full. Restarting the conversation from a note.':
    'コンテキストが上限に近いため、メモをもとに会話を再開します。',
  'mcp_servers.{0} needs {1}, which is not set.': 'mcp_servers.{0} に必要な {1} が設定されていません。',
  "Set {0} in the job's env.": 'ジョブの env に {0} を設定してください。',
  'mcp_servers.{0}.url is not an http or https URL.':
    'mcp_servers.{0}.url が http または https の URL ではありません。',
  'Correct it in the settings.': '設定を修正してください。',
  'The MCP server {0} has no tool {1}.': 'MCP サーバー {0} にツール {1} はありません。',
  'Set mcp_servers.{0}.tools from: {1}.': 'mcp_servers.{0}.tools は次の中から指定してください: {1}',
  'The MCP server {0} is unavailable: {1}': 'MCP サーバー {0} を利用できません: {1}',
  'Correct or remove mcp_servers.{0} in the settings.': '設定の mcp_servers.{0} を修正するか削除してください。',

  // cli
  "The task's budget is spent. The work so far is kept.":
    'タスクの予算を使い切りました。ここまでの作業は保存されています。',
  'Resume without --answer to allow the same amount again, or raise `budget` in the settings.':
    '--answer を付けずに再開して同額を追加するか、設定の `budget` を増やしてください。',
  'The gates pass on {0}.': '{0} はゲートを通過しています。',
  '{0}, {1} times running.': '{0} が{1}回続いています。',

  // context
  'Found no CLAUDE.md, GEMINI.md or AGENTS.md at the top of the repository.':
    'リポジトリの最上位に CLAUDE.md、GEMINI.md、AGENTS.md のいずれもありません。',
  '{0} is only listed: the rules for every task exceed {1} bytes.':
    '全タスク共通のルールが {1} バイトを超えるため、{0} は一覧に載せるだけにしました。',
  'Skipped {0}: it is not a text file.': '{0} はテキストファイルではないため、スキップしました。',
  '{0} is not valid UTF-8, so the model cannot read all of it.':
    '{0} は有効な UTF-8 ではないため、モデルは一部を読めません。',
  '{0} imports {1}, which is not in the repository.': '{0} がインポートしている {1} はリポジトリにありません。',
  '{0} is only named to the model: it is too large, or past {1} imports.':
    '{0} は大きすぎるか、インポート数の上限（{1}件）を超えているため、モデルには名前だけを伝えます。',
  '{0} links to a file that is not in the repository.': '{0} のリンク先のファイルがリポジトリにありません。',
  'it links to no file of the repository.': 'リンク先がリポジトリ内のファイルではありません。',
  'it is too large.': '大きすぎます。',
  'Skipped the guide {0}: {1}': 'ガイド {0} をスキップしました: {1}',
  'Skipped the skill {0}: {1}': 'スキル {0} をスキップしました: {1}',
  'Skipped the rule file {0}: {1}': 'ルールファイル {0} をスキップしました: {1}',
  'Skipped {0}: it links to no file of the repository.':
    '{0} はリンク先がリポジトリ内のファイルではないため、スキップしました。',

  // domain
  'Fix these settings in {0}, or in the input or flag that sets them:{1}':
    '{0}、またはその値を指定している入力やフラグで、次の設定を修正してください:{1}',
  '{0} is over the limit of 64 KB.': '{0} が上限の 64 KB を超えています。',
  '{0} is not valid YAML: {1}': '{0} は有効な YAML ではありません: {1}',
  '{0} must hold lines of the form "setting: value".': '{0} は「設定名: 値」の形式で記述してください。',
  '{0}: there is no such setting. {1}': '{0}: この設定は存在しません。{1}',
  'Did you mean {0}?': '{0} の誤りではありませんか？',
  'Remove it.': '削除してください。',
  'write it as PROVIDER:ID, where PROVIDER is one of {0}':
    'PROVIDER:ID の形式で指定してください。PROVIDER は {0} のいずれかです',
  'must be a relative path inside the repository': 'リポジトリ内の相対パスを指定してください',
  'must be the name of a branch': 'ブランチ名を指定してください',
  'needs a name, a login or a workflow': 'name、login、workflow のいずれかが必要です',
  'must be the name of a workflow file, such as ci.yml': 'ci.yml のようなワークフローファイル名を指定してください',
  'The author reports a success criterion as not met: {0}':
    '実装したモデルが、成功基準を満たしていないと報告しています: {0}',
  'The author does not address a success criterion: {0}': '実装したモデルが、次の成功基準に言及していません: {0}',
  'The acceptance check has not concluded.': '受け入れチェックがまだ終わっていません。',
  'The acceptance check gave no valid verdict.': '受け入れチェックから有効な判定が得られませんでした。',
  'The acceptance check rejected the change: {0}': '受け入れチェックで却下されました: {0}',
  'The acceptance check did not see {0} of the changed files, such as: {1}':
    '受け入れチェックは変更ファイルのうち{0}件を確認していません。例: {1}',
  'needs either command or url': 'command か url のどちらかが必要です',
  'needs tools, the names of the tools that the model may call, or "*"':
    'tools に、モデルが呼び出せるツールの名前か "*" を指定してください',
  'args, env and hosts need command, not url': 'args、env、hosts には url ではなく command が必要です',
  'headers need url, not command': 'headers には command ではなく url が必要です',
  'command and args are visible to other processes, so pass variables in env':
    'command と args はほかのプロセスから見えるため、変数は env で渡してください',
  "a server that reads {0} may run the model's code, so env cannot reference a variable":
    '{0} を読むサーバーはモデルのコードを実行する可能性があるため、env で変数を参照できません',
  'a server name is a letter followed by at most 23 letters, digits, - or _':
    'サーバー名は英字で始め、続けて英数字、-、_ を23文字まで使えます',
  'The plan for:': '計画の対象:',
  'The change to {0} was not saved and is in no commit. {1}':
    '{0} の変更は保存されず、どのコミットにも含まれていません。{1}',
  'Plan the remaining work again': '残りの作業を計画し直す',

  // engine
  'The commit hook "{0}" {1}': 'コミットフック「{0}」{1}',
  'did not run: {0}.': 'は実行されませんでした: {0}。',
  'did not run: it needs {0} in sandbox.hosts.': 'は実行されませんでした。sandbox.hosts に {0} が必要です。',
  'fails in the same way without the change.': 'は、この変更がなくても同じように失敗します。',
  'Resolve the conflict yourself and push, or answer with how to resolve it.':
    'コンフリクトを解消してプッシュするか、解消方法を返信してください。',
  'Conflict markers remain in {0}.': '{0} にコンフリクトマーカーが残っています。',
  'The resolution crosses a red line:\n{0}': 'コンフリクトの解消内容がレッドラインに抵触します:\n{0}',
  'The state of the worktree {0} could not be recorded: {1}': 'ワークツリー {0} の状態を記録できませんでした: {1}',
  'The disk is full. {0}': 'ディスクの空き容量がありません。{0}',
  'Free disk space, then retry.': 'ディスクの空きを確保してから再試行してください。',
  'Its Git LFS object was not uploaded, or cannot be downloaded.':
    'Git LFS オブジェクトがアップロードされていないか、ダウンロードできません。',
  "The patch's Git LFS objects were not uploaded: {0}":
    'パッチの Git LFS オブジェクトをアップロードできませんでした: {0}',
  'These files cannot be committed. The rest of the work is kept.\n{0}':
    '次のファイルはコミットできません。それ以外の作業は保存されています。\n{0}',
  'Fix the cause or commit those files yourself, then retry. Work that lacks them ends as unverified.':
    '原因を取り除くか、これらのファイルを手動でコミットしてから再試行してください。欠けたままの場合は未検証として終了します。',
  'The change is too large to hold as a patch: {0} MB, and the limit is {1} MB.':
    '変更が大きすぎてパッチとして保留できません（{0} MB、上限は {1} MB）。',
  '{0} is missing or no longer has the SHA-256 {1}, so it was not applied.':
    '{0} が見つからないか、SHA-256 が {1} と一致しないため、適用しませんでした。',
  'Retry to have that work done again.': '再試行すると、その作業をやり直します。',
  'The checkpoint {0} is no longer in the repository; that work starts again.':
    'チェックポイント {0} がリポジトリにないため、その作業をやり直します。',
  'Answer with where the value should come from, or make that part of the change yourself.':
    '値の取得元を返信するか、その部分を手動で変更してください。',
  'The message of commit {0} contains a secret, so it was not pushed.':
    'コミット {0} のメッセージにシークレットが含まれるため、プッシュしませんでした。',
  'The change contains a secret, so it was neither pushed nor stored.\n{0}':
    '変更にシークレットが含まれるため、プッシュも保存もしていません。\n{0}',
  '{0}: {1} The request or a maintainer allows it.': '{0}: {1} 依頼内容またはメンテナーが許可しています。',
  'And {0} more.': 'ほか{0}件。',
  'The change crosses a red line, so it is held in held.patch (SHA-256 {0}):\n{1}':
    '変更がレッドラインに抵触するため、held.patch（SHA-256 {0}）として保留しています:\n{1}',
  'Approve to commit exactly that patch, or answer with what to do instead.':
    '承認すると、このパッチをそのままコミットします。別の対応が必要なら返信してください。',
  'The change held a secret, so these files were undone. The rest of the work is kept.\n{0}':
    '変更にシークレットが含まれていたため、次のファイルを元に戻しました。それ以外の作業は保存されています。\n{0}',
  'The model stopped without a result.': 'モデルが結果を返さずに停止しました。',
  '\nIts last words: {0}': '\nモデルの最後の発言: {0}',
  'Answer with a hint, or retry as it is.': 'ヒントを返信するか、このまま再試行してください。',
  'Answer the question, and the work goes on.': '質問に回答すると作業を再開します。',
  'The acceptance check rejected the change:\n{0}': '受け入れチェックで却下されました:\n{0}',
  'Approve to have it repaired, or answer with how.': '承認すると修正します。修正方法を返信することもできます。',
  'Apply the suggested change to {0}.': '提案された変更を {0} に適用します。',
  'The task outgrew the fast path.': 'タスクが簡易処理の範囲を超えました。',
  '- Assumed, {0}: {1}': '- 仮定（{0}）: {1}',
  'Approve to start the work, or answer with what to change.':
    '承認すると作業を開始します。変更したい点があれば返信してください。',
  'Reported as met. The explanation was lost with an interrupted run.':
    '達成済みと報告されています。説明は実行の中断により失われました。',
  'Recovered iteration {0} from its commit.': 'イテレーション {0} をコミットから復元しました。',
  'Answer, or retry as it is.': '返信するか、このまま再試行してください。',
  'The limit of {0} iterations is reached': 'イテレーションが上限の{0}回に達しました',
  'The gates fail in a way that needs a decision': 'ゲートが失敗しており、判断が必要です',
  'The gates fail ({0}): {1}': 'ゲートが失敗しています（{0}）: {1}',
  'The work ended with no change to the repository. {0}': 'リポジトリを変更しないまま作業が終わりました。{0}',
  'Answer with what should change, or drop the task if nothing needs to.':
    '変更すべき点を返信してください。変更が不要ならタスクを取り下げてください。',
  'Large files and crowded folders were not kept. Make that part yourself.':
    '大きなファイルとファイル数の多いディレクトリは保存していません。その部分は手動で変更してください。',
  'The change crosses a red line:\n{0}': '変更がレッドラインに抵触します:\n{0}',
  'It gave no reason.': '理由は示されませんでした。',
  'Accepted {0}: {1}': '{0} の作業を受理しました: {1}',
  'Sent back {0}: {1}': '{0} の作業を差し戻しました: {1}',
  'Your manager sent the work back: {0}': 'マネージャーが作業を差し戻しました: {0}',
  '{0} sent "{1}" back {2} times. {3}': '{0} が「{1}」を{2}回差し戻しました。{3}',
  'Answer with how to do that job, or have the work planned again.':
    'その作業の進め方を返信するか、計画し直すよう指示してください。',
  'Merging {0} conflicts in {1}.': '{0} のマージで {1} がコンフリクトしました。',
  'Resolved the conflict: {0}': 'コンフリクトを解消しました: {0}',
  'The change is too large.': '変更が大きすぎます。',
  'The feedback could not be judged. {0}': 'フィードバックを判定できませんでした。{0}',
  'Retry, or name another model.': '再試行するか、別のモデルを指定してください。',
  'Address the feedback from {0}': '{0} のフィードバックに対応する',

  // forge
  'its branch is in a fork': 'ブランチがフォーク側にあります',
  "Set AGENT_APP_ID to the App's ID and AGENT_APP_PRIVATE_KEY to the whole .pem file from its settings.":
    'AGENT_APP_ID に App の ID を、AGENT_APP_PRIVATE_KEY に App の設定から取得した .pem ファイル全体を設定してください。',
  'AGENT_APP_PRIVATE_KEY is set, but AGENT_APP_ID is empty.':
    'AGENT_APP_PRIVATE_KEY は設定されていますが、AGENT_APP_ID が空です。',
  'The GitHub App is not installed on {0}.': 'GitHub App が {0} にインストールされていません。',
  "Install it from the App's settings page.": 'App の設定ページからインストールしてください。',
  'GitHub rejected AGENT_APP_ID={0} with its AGENT_APP_PRIVATE_KEY.':
    'GitHub が AGENT_APP_ID={0} と AGENT_APP_PRIVATE_KEY の組み合わせを拒否しました。',
  'AGENT_APP_PRIVATE_KEY is empty or is not a PEM private key.':
    'AGENT_APP_PRIVATE_KEY が空か、PEM 形式の秘密鍵ではありません。',
  'an item in another repository': '別のリポジトリの項目',
  'in another repository': '別のリポジトリにあります',
  'blocked by {0}': '{0} にブロックされています',
  'blocked by an item in another repository': '別のリポジトリの項目にブロックされています',
  'being fixed by {0}': '{0} で修正中です',
  'project.url: the Project has no view {0}. Copy the address of the view again.':
    'project.url: Project にビュー {0} がありません。ビューの URL をコピーし直してください。',
  "This GitHub Enterprise Server cannot apply a view's filter through its API.":
    'この GitHub Enterprise Server では、API からビューのフィルターを適用できません。',
  'Upgrade it, or remove `project.url` to take {0} issues oldest first.':
    'アップグレードするか、`project.url` を削除して {0} の Issue を古い順に処理させてください。',
  'project.url: the Project has no field {0}. Save the view and copy its address again.':
    'project.url: Project にフィールド {0} がありません。ビューを保存してから URL をコピーし直してください。',
  'project.url: the address does not say which field has the slice "{0}". Put it in the view\'s filter instead, and copy the address again.':
    'project.url: スライス「{0}」がどのフィールドのものか、URL からは分かりません。ビューのフィルターに指定してから URL をコピーし直してください。',
  'project.url: {0} is not a Project. Copy its address, such as {1}/orgs/ORG/projects/1/views/2.':
    'project.url: {0} は Project ではありません。{1}/orgs/ORG/projects/1/views/2 のような URL をコピーしてください。',
  'There is no token for {0}.': '{0} のトークンがありません。',
  'Set {0}, or run `gh auth login --hostname {1}`.':
    '{0} を設定するか、`gh auth login --hostname {1}` を実行してください。',
  'GitHub does not accept the token.': 'GitHub がトークンを受け付けません。',
  'It is mistyped, expired or revoked. Replace it.':
    '入力ミス、期限切れ、または失効が原因です。トークンを差し替えてください。',
  'The token lacks the permission `{0}`.': 'トークンに `{0}` 権限がありません。',
  'Grant it under `permissions:` in the workflow, or in the settings of the App or token.':
    'ワークフローの `permissions:`、または App やトークンの設定で権限を付与してください。',
  'The Project does not exist, or the token cannot use it.': 'Project が存在しないか、このトークンでは利用できません。',
  "Check `project.url`. The workflow's own token cannot reach Projects: use a GitHub App with the organisation permission Projects, or set AGENT_PROJECT_TOKEN to a classic token with the `project` and `repo` scopes.":
    '`project.url` を確認してください。ワークフロー自身のトークンでは Projects にアクセスできません。Organization の Projects 権限を持つ GitHub App を使うか、`project` と `repo` スコープを持つ classic トークンを AGENT_PROJECT_TOKEN に設定してください。',
  "GitHub's rate limit is exceeded. It resets in {0} min.": 'GitHub のレート制限を超えました。{0}分後に解除されます。',
  'GitHub rejects the update of {0} with "Reference update failed". The usual cause is a branch protection rule or a ruleset.':
    'GitHub が {0} の更新を「Reference update failed」で拒否しました。多くの場合、ブランチ保護ルールかルールセットが原因です。',
  'Exclude `{0}` from the rule, or let the GitHub App of the agent bypass it. If a branch name starts with `{1}/`, rename that branch.':
    '`{0}` をルールの対象から外すか、エージェントの GitHub App にバイパスを許可してください。`{1}/` で始まるブランチがあれば、名前を変更してください。',
  'Issues are disabled in this repository (HTTP 410).': 'このリポジトリでは Issue が無効です（HTTP 410）。',
  'Switch them on under Settings, General, Features.': 'Settings > General > Features で有効にしてください。',
  'The checks could not be read, because the token lacks {0}. The agent will neither fix a failure nor merge, so look at them yourself.':
    'トークンに {0} がないため、チェックを読み取れませんでした。エージェントは失敗の修正もマージも行わないので、ご自身で確認してください。',
  'The workflow run is {0}.': 'ワークフローの実行状態は {0} です。',
  'GitHub holds runs that GITHUB_TOKEN causes. Approve this one, or sign the agent in as a GitHub App so that CI starts by itself.':
    'GitHub は GITHUB_TOKEN による実行を保留します。この実行を承認するか、CI が自動で起動するようにエージェントを GitHub App として認証してください。',
  'push a commit to the branch yourself (`git commit --allow-empty` makes one)':
    'ブランチに手動でコミットをプッシュする（`git commit --allow-empty` で作成できます）',
  'It was cancelled or timed out. Run it again from its page.':
    'キャンセルされたか、タイムアウトしました。該当ページから再実行してください。',
  'Every job of its run was skipped. {0}': '実行内のすべてのジョブがスキップされました。{0}',
  'marking it ready with GITHUB_TOKEN starts no workflow':
    'GITHUB_TOKEN でレビュー可能にしてもワークフローは起動しません',
  'the workflow does not run on `ready_for_review`': 'このワークフローは `ready_for_review` では起動しません',
  'It skips drafts, and {0}.': 'ドラフトではスキップされ、{0}。',
  'It skips drafts.': 'ドラフトではスキップされます。',
  "It runs on `{0}`, which the agent's GITHUB_TOKEN does not trigger.":
    '`{0}` で起動しますが、エージェントの GITHUB_TOKEN ではこのイベントが発生しません。',
  'GitHub has created no run. For GITHUB_TOKEN it creates none on Enterprise Server, and elsewhere one that you must approve when it appears.':
    'GitHub は実行を作成していません。GITHUB_TOKEN の場合、Enterprise Server では作成されず、それ以外では作成後に承認が必要です。',
  'GitHub has created no run for this commit.': 'GitHub はこのコミットの実行を作成していません。',
  'convert the pull request to a draft and mark it ready yourself':
    'プルリクエストをドラフトに戻してから手動でレビュー可能にする',
  'run `gh workflow run {0} --ref {1}`': '`gh workflow run {0} --ref {1}` を実行する',
  ' CI starts by itself if the agent signs in as a GitHub App.':
    'エージェントが GitHub App として認証すれば、CI は自動で起動します。',
  'To start it, {0}.{1}': '起動方法: {0}。{1}',
  '{0}, or {1}': '{0}、または{1}',
  'It is required and has not reported, and a dispatched run does not count for it.':
    '必須チェックですが結果が未報告です。dispatch による実行は対象になりません。',
  'It is required and has not reported.': '必須チェックですが結果が未報告です。',
  '{0} To start it, approve any run that is held, or {1}.': '{0} 起動方法: 保留中の実行を承認する、または{1}。',
  'The base branch has a merge queue, and GITHUB_TOKEN cannot add a pull request to it.':
    'ベースブランチにマージキューがあり、GITHUB_TOKEN ではプルリクエストを追加できません。',
  'Select "Merge when ready" on {0}. For `auto_merge` to do that, pass a GitHub App as `app-id` and `app-private-key`, or a personal access token as `github-token`.':
    '{0} で「Merge when ready」を選択してください。`auto_merge` で自動化するには、GitHub App を `app-id` と `app-private-key` に指定するか、個人用アクセストークンを `github-token` に指定してください。',
  'The repository does not allow the merge method "{0}".': 'このリポジトリではマージ方法「{0}」が許可されていません。',
  'Set `merge_method` to one that it allows.': '`merge_method` を許可されている方法に設定してください。',
  'This repository does not let GitHub Actions open pull requests.':
    'このリポジトリでは GitHub Actions によるプルリクエストの作成が許可されていません。',
  'Under Settings, Actions, General, switch on "Allow GitHub Actions to create and approve pull requests". The work is pushed, so you can also open it yourself: {0}/{1}/compare/{2}?expand=1':
    'Settings > Actions > General で「Allow GitHub Actions to create and approve pull requests」を有効にしてください。作業はプッシュ済みなので、手動で作成することもできます: {0}/{1}/compare/{2}?expand=1',
  'The review request for {0} was rejected. {1}': '{0} へのレビュー依頼が拒否されました。{1}',
  'Give that reviewer access to the repository, or take it out of `reviewers`.':
    'そのレビュアーにリポジトリへのアクセス権を付与するか、`reviewers` から外してください。',
  'GitHub accepted the review request for Copilot but did not record it.':
    'GitHub は Copilot へのレビュー依頼を受け付けましたが、記録しませんでした。',
  "Enable Copilot code review for the agent's account in the organization's Copilot policies, or take it out of `reviewers`.":
    'Organization の Copilot ポリシーでエージェントのアカウントに Copilot code review を有効にするか、`reviewers` から外してください。',
  'The repository {0} does not exist, or the token cannot see it.':
    'リポジトリ {0} が存在しないか、このトークンでは参照できません。',
  'Check the name, and give the token access to the repository.':
    '名前を確認し、トークンにリポジトリへのアクセス権を付与してください。',
  'GitHub does not sign commits that are made with a personal access token.':
    'GitHub は個人用アクセストークンで作成したコミットに署名しません。',
  'Sign in with the workflow token or a GitHub App, or set `signed_commits: false`.':
    'ワークフローのトークンか GitHub App で認証するか、`signed_commits: false` を設定してください。',
  'A rule of the repository blocks the branch {0}. {1}':
    'リポジトリのルールがブランチ {0} への書き込みを拒否しています。{1}',
  'Exclude `{0}` from the rule, or let the GitHub App of the agent bypass it. If the rule only asks for signatures, sign in with the workflow token or an App instead of a personal access token.':
    '`{0}` をルールの対象から外すか、エージェントの GitHub App にバイパスを許可してください。署名だけを求めるルールなら、個人用アクセストークンではなくワークフローのトークンか App で認証してください。',
  ' with the inputs {0}': '（入力: {0}）',
  'The workflow {0} cannot be started. {1}': 'ワークフロー {0} を起動できません。{1}',
  'Make sure that .github/workflows/{0} is on {1}, is enabled, and has a `workflow_dispatch` trigger{2}.':
    '.github/workflows/{0} が {1} にあり、有効で、`workflow_dispatch` トリガー{2}を持つことを確認してください。',
  '{0} request {1} failed: {2}': '{0} へのリクエスト {1} が失敗しました: {2}',
  'Set GITLAB_TOKEN to an access token with the `api` scope and the Maintainer role on the project.':
    '`api` スコープとプロジェクトの Maintainer ロールを持つアクセストークンを GITLAB_TOKEN に設定してください。',
  'The job has no GITLAB_TOKEN of its own, and CI_JOB_TOKEN cannot write issues or merge requests.':
    'ジョブに GITLAB_TOKEN がなく、CI_JOB_TOKEN では Issue やマージリクエストに書き込めません。',
  '{0} A protected variable reaches only pipelines of a protected branch.':
    '{0} 保護された変数は、保護ブランチのパイプラインにしか渡されません。',
  'GITLAB_HOST={0} and GITLAB_TOKEN': 'GITLAB_HOST={0} と GITLAB_TOKEN',
  'Set {0}, or run `glab auth login --hostname {1}`.':
    '{0} を設定するか、`glab auth login --hostname {1}` を実行してください。',
  '{0} request {1} returned status {2}: {3}.': '{0} へのリクエスト {1} がステータス {2} を返しました: {3}。',
  '{0} Check that it has not expired.': '{0} 期限が切れていないかも確認してください。',
  'Check the path of the project, and give the token access to it.':
    'プロジェクトのパスを確認し、トークンにアクセス権を付与してください。',
  '{0} cannot run the GitHub workflow {1}.': '{0} では GitHub のワークフロー {1} を実行できません。',
  'Remove `dispatch_workflows`.': '`dispatch_workflows` を削除してください。',
  'The agent cannot start its next pipeline. {0}': 'エージェントが次のパイプラインを起動できません。{0}',
  'Allow its account to merge into {0}, and let the agent\'s job run when the pipeline source is "api".':
    'エージェントのアカウントに {0} へのマージを許可し、パイプラインのソースが「api」のときにもジョブが実行されるようにしてください。',
  'only members can read it, and working on it would show its text to everyone who can read the code':
    'メンバーだけが閲覧できる内容で、作業するとコードを読める全員に本文が公開されてしまいます',
  'an item in another project': '別のプロジェクトの項目',
  'A manual job has to be started.': '手動ジョブを開始する必要があります。',
  'It was cancelled. Retry it from its page.': 'キャンセルされました。該当ページから再試行してください。',
  'The pipeline ran no job. Start its manual jobs, or run a new pipeline for the branch.':
    'パイプラインでジョブが実行されませんでした。手動ジョブを開始するか、このブランチで新しいパイプラインを実行してください。',
  'GitLab has created no pipeline for this commit. Check the `rules` of the CI configuration, then select "Run pipeline" on the Pipelines tab.':
    'GitLab はこのコミットのパイプラインを作成していません。CI 設定の `rules` を確認し、Pipelines タブで「Run pipeline」を選択してください。',
  'The reviewer {0} is a GitHub workflow, which {1} cannot start.':
    'レビュアー {0} は GitHub のワークフローなので、{1} からは起動できません。',
  'Name the reviewer by its `login` under `reviewers`, with a `comment` if that is what starts it.':
    '`reviewers` でレビュアーを `login` で指定してください。コメントで起動する場合は `comment` も指定します。',
  'GitLab did not add {0} as a reviewer.': 'GitLab は {0} をレビュアーに追加しませんでした。',
  'A reviewer needs access to the project, and GitLab Free allows only one.':
    'レビュアーにはプロジェクトへのアクセス権が必要です。また、GitLab Free ではレビュアーは 1 人までです。',
  'GitLab has no user {0}.': 'GitLab にユーザー {0} は存在しません。',
  'Correct the name under `reviewers`.': '`reviewers` の名前を修正してください。',
  "The agent's account may not merge into the target branch.":
    'エージェントのアカウントには、ターゲットブランチへのマージ権限がありません。',
  'Merge it yourself, or add the account to "Allowed to merge" for that protected branch.':
    '手動でマージするか、その保護ブランチの「Allowed to merge」にアカウントを追加してください。',
  'GitLab does not allow the merge yet: {0}.': 'GitLab がまだマージを許可していません: {0}。',
  'Meet the merge checks that the merge request lists, or merge it yourself.':
    'マージリクエストに表示されているマージ条件を満たすか、手動でマージしてください。',
  'The setting `project.url` names a GitHub Project, which {0} does not have.':
    '`project.url` は GitHub Project を指す設定で、{0} では使えません。',
  'Remove `project.url`.': '`project.url` を削除してください。',
  'Under Settings > Branches, narrow the rule so that it leaves out `agent/*` and `agent-state`.':
    'Settings > Branches で、`agent/*` と `agent-state` が対象外になるようにルールを絞ってください。',
  'Use an access token of an account that administers the repository, with the scopes `write:repository`, `write:issue`, `read:user` and `read:organization`.':
    'リポジトリの管理者権限を持つアカウントのアクセストークンを使用してください。必要なスコープは `write:repository`、`write:issue`、`read:user`、`read:organization` です。',
  'Set {0}. {1}': '{0} を設定してください。{1}',
  'Use the current address of the server and the repository.':
    'サーバーとリポジトリの現在のアドレスを使用してください。',
  "The job's own token cannot read who has write access, and its pushes start no CI.":
    'ジョブ自身のトークンでは書き込み権限の有無を確認できず、プッシュしても CI が起動しません。',
  '{0} Store it as the secret AGENT_TOKEN, and pass that as `github-token`.':
    '{0} シークレット AGENT_TOKEN として保存し、`github-token` に渡してください。',
  'A rule of the base branch requires it, and nothing has reported it.':
    'ベースブランチのルールで必須ですが、まだ結果が報告されていません。',
  'Meet the rules of the base branch, or merge it yourself.':
    'ベースブランチのルールを満たすか、手動でマージしてください。',
  'it was updated after it was labelled, and its author, who has no write access, may have edited it; apply {0} again':
    'ラベルを付けた後に更新されており、書き込み権限のない作成者が編集した可能性があります。{0} を付け直してください',
  '{0} cannot sign the commits that the agent pushes.': '{0} ではエージェントがプッシュするコミットに署名できません。',
  'Set `signed_commits: false`, and turn off the push rule that rejects unsigned commits.':
    '`signed_commits: false` を設定し、署名のないコミットを拒否するプッシュルールを無効にしてください。',
  'A protected branch rule covers the branch.': 'このブランチは保護ブランチのルールの対象です。',
  'Under Settings > Repository, narrow the rule so that it leaves out `agent/*` and `agent-state`, or allow the account of the agent to push.':
    'Settings > Repository でルールの対象から `agent/*` と `agent-state` を外すか、エージェントのアカウントにプッシュを許可してください。',
  'The project accepts only signed commits, and the agent cannot sign on GitLab.':
    'このプロジェクトは署名付きコミットしか受け付けませんが、GitLab ではエージェントが署名できません。',
  'Turn off the push rule "Reject unsigned commits".':
    'プッシュルール「Reject unsigned commits」を無効にしてください。',
  'Secret push protection found a secret in the commits.':
    'シークレットプッシュ保護がコミット内にシークレットを検出しました。',
  'If it is no secret, add an exclusion for it in the security settings of the project.':
    'シークレットでなければ、プロジェクトのセキュリティ設定で除外を追加してください。',
  'A push rule of the project rejects the change.': 'プロジェクトのプッシュルールが変更を拒否しました。',
  'Let the rule accept `agent/*`, `agent-state` and their commits. For a rule on e-mail addresses, set GIT_AUTHOR_EMAIL and GIT_COMMITTER_EMAIL in the job.':
    '`agent/*`、`agent-state` とそのコミットをルールで許可してください。メールアドレスのルールであれば、ジョブに GIT_AUTHOR_EMAIL と GIT_COMMITTER_EMAIL を設定してください。',
  'The token may not push to this project.': 'このトークンには、プロジェクトへのプッシュ権限がありません。',
  'Give it the `api` scope and at least the Developer role, and check that it has not expired.':
    '`api` スコープと Developer 以上のロールを付与し、期限が切れていないことを確認してください。',
  'The push changes a workflow file, which this token may not do.':
    'プッシュにワークフローファイルの変更が含まれますが、このトークンには権限がありません。',
  'Apply that change yourself, or use a GitHub App with the Workflows permission or a personal access token with the `workflow` scope.':
    'その変更を手動で適用するか、Workflows 権限を持つ GitHub App、または `workflow` スコープを持つ個人用アクセストークンを使ってください。',
  'The branch cannot change while its pull request is in the merge queue.':
    'プルリクエストがマージキューにある間は、ブランチを変更できません。',
  'Take the pull request out of the queue, or let it merge.':
    'プルリクエストをマージキューから外すか、マージされるまで待ってください。',
  'The repository accepts only signed commits.': 'このリポジトリは署名付きコミットしか受け付けません。',
  'Set `signed_commits: true`, and sign in with the workflow token or a GitHub App.':
    '`signed_commits: true` を設定し、ワークフローのトークンか GitHub App で認証してください。',
  'Push protection found a secret in the commits.': 'プッシュ保護がコミット内にシークレットを検出しました。',
  'Check the alert in the security settings of the repository, and allow it there if it is no secret.':
    'リポジトリのセキュリティ設定でアラートを確認し、シークレットでなければそこで許可してください。',
  'A rule of the repository rejects the change.': 'リポジトリのルールが変更を拒否しました。',
  'Exclude the branches `agent/**` and `agent-state` from the rule, or let the GitHub App of the agent bypass it.':
    'ブランチ `agent/**` と `agent-state` をルールの対象から外すか、エージェントの GitHub App にバイパスを許可してください。',
  'The token may not push to this repository.': 'このトークンには、リポジトリへのプッシュ権限がありません。',
  'Grant `contents: write` under `permissions:` in the workflow, or to the App or token.':
    'ワークフローの `permissions:`、または App やトークンに `contents: write` を付与してください。',
  'Git cannot create {0} while {1} exists: a ref name cannot be a directory of another.':
    '{1} が存在するため、Git は{0} を作成できません。ref 名を別の ref のディレクトリにすることはできません。',
  'Rename or delete {0}{1}.': '{0}{1} の名前を変更するか、削除してください。',
  ' and {0} more': ' ほか{0}件',
  'the branch `{0}`': 'ブランチ `{0}`',
  'the ref `{0}`': '参照 `{0}`',
  "Change the server's hook or rule that this output names, so that it accepts the push.":
    'この出力に示されたサーバーのフックやルールを、プッシュを受け付けるように変更してください。',

  // gates
  'the command': 'そのコマンド',
  'it rewrites files': 'ファイルを書き換えるため',
  '{0} prohibits it': '{0} で禁止されているため',
  'it needs an install of its own': '専用のインストールが必要なため',
  'another gate runs the same tests': '別のゲートが同じテストを実行するため',
  'it is another configuration of a gate': '既存のゲートの別構成であるため',
  'its directory is not in the repository': 'ディレクトリがリポジトリにないため',
  'it needs a service that is not in `sandbox.ports`': '`sandbox.ports` にないサービスが必要なため',
  'it deploys or publishes': 'デプロイや公開を行うため',
  'its job deploys': 'ジョブがデプロイを行うため',
  'its job is not a check of the code': 'ジョブがコードのチェックではないため',
  'it needs another toolchain or target': '別のツールチェーンやターゲットが必要なため',
  'it needs a secret': 'シークレットが必要なため',
  'it needs the pull request or the CI runner': 'プルリクエストか CI ランナーが必要なため',
  'it runs only one shard': '1つのシャードしか実行しないため',
  'it needs Docker': 'Docker が必要なため',
  'it needs root access': 'root 権限が必要なため',
  'it needs a network service': 'ネットワークサービスが必要なため',
  'it downloads its hooks from other repositories': 'ほかのリポジトリからフックをダウンロードするため',
  'it measures and does not check': '計測のみでチェックではないため',
  'it does not terminate': '終了しないため',
  'it uploads coverage': 'カバレッジをアップロードするため',
  'language default': '言語のデフォルト',
  'proposed by the model': 'モデルの提案',
  'No working test command was found, so the model proposed one: {0}':
    '動作するテストコマンドが見つからなかったため、モデルが提案したものを使いました: {0}',
  'CI does not run it': 'CI で実行されていないため',
  'Cannot read {0}: {1}': '{0} を読み取れません: {1}',
  'No test gate covers these changed files: {0}.': '次の変更ファイルは、どのテストゲートの対象でもありません: {0}。',
  'Only documents changed and no code refers to them, so the tests did not run.':
    '変更はドキュメントのみで、参照するコードもないため、テストは実行していません。',
  'These checks of the repository did not run: {0}.': 'リポジトリの次のチェックは実行していません: {0}。',
  '{0}: This submodule has not been fetched, so the gates ran without it.':
    '{0}: このサブモジュールは未取得のため、含めずにゲートを実行しました。',
  'The test command ({0}) ran no tests.': 'テストコマンド（{0}）はテストを1件も実行しませんでした。',
  'Every gate was skipped: no command was found.': 'コマンドが見つからないため、すべてのゲートをスキップしました。',
  'No test command was found.': 'テストコマンドが見つかりませんでした。',
  'Which approach should I take: may I restructure the code involved, or should the request be narrowed?':
    'どの方針で進めますか？関連するコードの構成を変えてよいですか、それとも依頼の範囲を狭めますか？',
  'Which behaviour do you want?': 'どの動作が期待されていますか？',
  'Is a dependency, service or setting missing that you can provide, or should I do without it?':
    '不足している依存関係、サービス、設定を用意できますか？それとも使わずに進めますか？',
  'Is the slower behaviour acceptable, or must the present limit hold?':
    '遅くなっても問題ありませんか？それとも現在の制限を守る必要がありますか？',
  'Should I keep adding tests, and for which code, or will you lower the target?':
    'テストの追加を続ける場合、どのコードを対象にしますか？それとも目標値を下げますか？',
  'Are these tests right about the expected behaviour? If so, where should I look for the cause?':
    'これらのテストが期待する動作は正しいですか？正しい場合、原因はどこを調べればよいですか？',
  '{0} {1} times in a row without progress. {2}': '{0} が進展のないまま{1}回続いています。{2}',
  'How should I resolve this, or would you rather fix it on the branch yourself?':
    'どのように解決すればよいですか？ブランチ上で直接修正していただいても構いません。',
  'The {0} gate failed: {1}': '{0} ゲートが失敗しました: {1}',
  'The {0} gate failed.': '{0} ゲートが失敗しました。',
  'Install {0} before the agent starts (in a workflow, with a set-up step), or make `commands.install` install it.':
    'エージェントの起動前に（ワークフローではセットアップ用のステップで）{0} をインストールするか、`commands.install` でインストールしてください。',
  '{0} is not installed': '{0} がインストールされていません',
  'Check that its program exists and may be run, or correct `commands.{0}`.':
    'プログラムが存在し実行可能であることを確認するか、`commands.{0}` を修正してください。',
  'the shell cannot start its program': 'シェルがプログラムを起動できません',
  'its browser is not installed': 'ブラウザーがインストールされていません',
  'Make `commands.install` install the browser.': '`commands.install` でブラウザーをインストールしてください。',
  'the sandbox refused {0}': 'サンドボックスが {0} への接続を拒否しました',
  'Add {0} to `sandbox.hosts`.': '{0} を `sandbox.hosts` に追加してください。',
  'Start the containers before the agent and list their ports in `sandbox.ports`, or set a `commands.{0}` that needs none.':
    'エージェントより先にコンテナーを起動してポートを `sandbox.ports` に指定するか、コンテナーが不要な `commands.{0}` を設定してください。',
  'it needs Docker, which the sandbox hides': 'Docker が必要ですが、サンドボックスからは利用できません',
  'Start the service before the agent and add {0} to `sandbox.ports`.':
    'エージェントより先にサービスを起動し、{0} を `sandbox.ports` に追加してください。',
  'its port': 'そのポート',
  'a service on port {0} cannot be reached': 'ポート {0} のサービスに接続できません',
  'a service cannot be reached': 'サービスに接続できません',
  '{0} cannot be reached': '{0} に接続できません',
  'a host': 'ホスト',
  'If the program uses `HTTPS_PROXY`, add {0} to `sandbox.hosts`. Otherwise set `sandbox.network: open`.':
    'プログラムが `HTTPS_PROXY` を使う場合は、{0} を `sandbox.hosts` に追加してください。使わない場合は `sandbox.network: open` を設定してください。',
  'the host': 'そのホスト',
  'The {0} gate ({1}) cannot run: {2}': '{0} ゲート（{1}）を実行できません: {2}',
  '{0} To go without this gate, set `commands.{1}: skip` in the settings file, agent.yml.':
    '{0} このゲートを使わない場合は、設定ファイル agent.yml に `commands.{1}: skip` を設定してください。',
  'The {0} gate ({1}) was dropped: the repository does not require it, and it fails on the base commit.':
    '{0} ゲート（{1}）は除外しました。リポジトリで必須とされておらず、ベースコミットでも失敗するためです。',
  'The {0} gate is flaky: it failed once, then passed unchanged{1}.':
    '{0} ゲートは不安定です。一度失敗した後、変更なしで成功しました{1}。',
  'the tests of {0}': '{0} のテスト',
  'the tests after {0}': '{0} より後のテスト',
  'the first failure': '最初の失敗',
  'any command after the failing one in {0}': '{0} 内で失敗したコマンドより後のコマンド',
  'The {0} gate fails in the same way on the base commit{1}.':
    '{0} ゲートはベースコミットでも同じように失敗します{1}。',
  'That failure kept these from running: {0}.': 'その失敗により、次は実行されませんでした: {0}。',
  'the step {0}': 'ステップ {0}',
  '; and more': ' ほか',
  'Formatted {0}': '{0} をフォーマットしました',
  '{0}: A change inside a submodule was undone before the gates ran.':
    '{0}: サブモジュール内の変更は、ゲートの実行前に元に戻しました。',
  'The test "{0}" was skipped.': 'テスト「{0}」がスキップされました。',
  'The test "{0}" was removed.': 'テスト「{0}」が削除されました。',
  '{0} of {1} tests': 'テスト{1}件中{0}件',
  '{0} fewer tests run.': '実行されるテストが{0}件減りました。',
  'the test command': 'テストコマンド',
  '; and {0} more': ' ほか{0}件',
  'These tests run on the base commit and no longer run':
    '次のテストはベースコミットでは実行されますが、変更後は実行されません',
  'These added tests never ran': '追加された次のテストは一度も実行されていません',
  'These tests would fail without their edits, and now accept both the old and the new behavior':
    '次のテストは編集しなければ失敗しますが、編集後は新旧どちらの動作でも成功します',
  'The base version of these tests does not load with the new source':
    '次のテストのベース版は、新しいソースでは読み込めません',
  'These fail on the base source and pass with the change: {0}.':
    '次のテストはベースのソースで失敗し、変更後は成功します: {0}。',
  'No tests ran.': 'テストは実行されませんでした。',
  'No test was added or changed.': '追加または変更されたテストはありません。',
  'The new tests cannot load without the fix, which shows only that they use new code.':
    '新しいテストは修正なしでは読み込めないため、新しいコードを使っていることしか確認できません。',
  'No new or changed test was seen failing without the fix.':
    '追加または変更されたテストが修正なしで失敗することは、確認できませんでした。',
  'no source code changed': 'ソースコードは変更されていません',
  'a refactor must not change behavior': 'リファクタリングで動作を変えることはできません',
  'the edit alone makes it pass on the base source': 'その編集だけでベースのソースでも成功します',
  'The test "{0}"': 'テスト「{0}」',
  'The test command': 'テストコマンド',
  '{0} passes only because the tests changed, and {1}.': '{0}が成功するのは、テストが変更されたためです。また、{1}。',
  '{0} The base version fails on the new source.': '{0} ベース版は新しいソースで失敗します。',
  'The results of the {0} gate could not be read, so its tests were not counted.':
    '{0} ゲートの結果を読み取れなかったため、そのテストは集計していません。',
  'The results of the {0} gate could not be read, and these scripts were not seen running to their end: {1}.':
    '{0} ゲートの結果を読み取れず、次のスクリプトが最後まで実行されたことも確認できませんでした: {1}。',
  'The results of the {0} gate could not be read, and nothing else shows that a test ran. Make its command print TAP or write JUnit XML.':
    '{0} ゲートの結果を読み取れず、テストが実行された証拠もほかにありません。コマンドが TAP か JUnit XML を出力するようにしてください。',
  'The {0} gate ({1}) timed out {2} times. Its last output:\n{3}':
    '{0} ゲート（{1}）が{2}回タイムアウトしました。最後の出力:\n{3}',
  'If it is only slow, raise `timeout_minutes` or set a quicker `commands.{0}`. If it hangs, say what to change.':
    '遅いだけなら、`timeout_minutes` を増やすか、より速い `commands.{0}` を設定してください。ハングしている場合は、変更すべき点を返信してください。',
  'checks nothing: give it command, contains, not_contains, assertions, expectations or expected_output':
    '何も検証していません。command、contains、not_contains、assertions、expectations、expected_output のいずれかを指定してください',
  'its command exited with {0}: {1}': 'コマンドが終了コード {0} で終了しました: {1}',
  'the judge gave no verdict': '判定モデルから判定が得られませんでした',
  '{0}: Removed front matter keys: {1}.': '{0}: フロントマターのキーが削除されました: {1}。',
  'it is missing': '見つかりません',
  'The change adds or modifies no directory with a SKILL.md.':
    'この変更では、SKILL.md のあるディレクトリが追加も変更もされていません。',
  'The eval suite {0} is frozen at SHA-256 {1} and was changed. Restore it.':
    '評価スイート {0} は SHA-256 {1} で固定されていますが、変更されました。元に戻してください。',
  'The skill has no eval suite at {0}, so only its format was checked.':
    'スキルの評価スイートが {0} にないため、形式のみをチェックしました。',
  'The frozen eval suite {0} is not valid: {1}': '固定された評価スイート {0} が無効です: {1}',
  '{0} is not valid: {1}': '{0} が無効です: {1}',
  '{0} of the cases in {1} need a model and did not run.':
    '{1} のケースのうち{0}件はモデルが必要なため、実行していません。',
  'Case {0} passes on the base commit, but now: {1}':
    'ケース {0} はベースコミットでは成功しますが、変更後は失敗します: {1}',
  '{0} of {1} cases of {2} passed': '{2} のケース{1}件中{0}件が成功しました',
  '{0}. The suite is unchanged, at SHA-256 {1}.': '{0}。スイートは変更されていません（SHA-256 {1}）。',
  '{0}, but this change wrote them.': '{0}。ただし、これらのケースはこの変更で作成されたものです。',
  'use lower-case letters and digits, joined by single hyphens': '英小文字と数字を、ハイフン1つでつないでください',
  'it must start with YAML front matter between two --- lines':
    '2つの --- 行で囲んだ YAML フロントマターで始めてください',
  'its front matter is not YAML: {0}': 'フロントマターが YAML ではありません: {0}',
  '{0}: unknown key': '{0}: 不明なキーです',
  'name: must match its directory name, {0}': 'name: ディレクトリ名 {0} と一致させてください',
  'it has no instructions after the front matter': 'フロントマターの後に手順がありません',
  'it links to {0}, which is missing': 'リンク先の {0} が見つかりません',
  'The coverage target of {0} was not checked: set `commands.coverage` to a command that writes a report.':
    'カバレッジ目標 {0} は確認していません。レポートを出力するコマンドを `commands.coverage` に設定してください。',
  'Coverage is {0}, below the target of {1}': 'カバレッジは {0} で、目標の {1} を下回っています',
  '{0}; the base commit has {1}.': '{0}。ベースコミットでは {1} です。',
  'The gates ran with {0} {1}, because {2}, which {3} pins, is not installed.':
    '{3} が指定する {2} がインストールされていないため、{0} {1} でゲートを実行しました。',
  '{0} is not installed, so the checks that need it did not run.':
    '{0} がインストールされていないため、これを必要とするチェックは実行していません。',
  'The gates need {0} (from {1}), which is not installed.':
    'ゲートに必要な {0}（{1} による）がインストールされていません。',
  'Install {0} before the agent starts (in a workflow, with a set-up step), or set `commands.install` and `commands.test` to commands that do not need it.':
    'エージェントの起動前に（ワークフローではセットアップ用のステップで）{0} をインストールするか、これを必要としないコマンドを `commands.install` と `commands.test` に設定してください。',
  'The sandbox does not restrict this install: the machine itself cannot connect. Check its network, or set `HTTPS_PROXY` or a registry mirror such as `npm_config_registry`, `PIP_INDEX_URL` or `GOPROXY`. If the download is not needed, set a `commands.install` that omits it, for example with `--ignore-scripts`.':
    'このインストールはサンドボックスの制限を受けておらず、マシン自体が接続できていません。ネットワークを確認するか、`HTTPS_PROXY`、または `npm_config_registry`、`PIP_INDEX_URL`、`GOPROXY` などのミラーを設定してください。ダウンロードが不要なら、`--ignore-scripts` などで省略する `commands.install` を設定してください。',
  "The gates used the base commit's install, although it reads {0}. {1}":
    'インストール処理は {0} を読み込みますが、ゲートではベースコミットのインストール結果を使いました。{1}',
  'it fails on the base commit': 'ベースコミットで失敗します',
  "Fix it, or set `commands.install`. A private registry's token must be named in `sandbox.install_env`.":
    '原因を修正するか、`commands.install` を設定してください。プライベートレジストリのトークンは `sandbox.install_env` に指定する必要があります。',
  'The optional install ({0}) failed.': '任意のインストール（{0}）が失敗しました。',

  // git
  'The submodule {0} holds a git directory of its own, whose settings could run programs outside the sandbox.':
    'サブモジュール {0} に独自の git ディレクトリがあり、その設定でサンドボックス外のプログラムが実行されるおそれがあります。',
  'Remove {0}, then try again.': '{0} を削除してから再試行してください。',
  'It belongs in Git LFS, and git-lfs is not installed.':
    'Git LFS の対象ですが、git-lfs がインストールされていません。',
  'It needs the git filter "{0}", which the agent does not run.':
    'git フィルター「{0}」が必要ですが、エージェントは実行しません。',
  'Git cannot add it: {0}': 'Git で追加できません: {0}',
  '{0} requires a Signed-off-by trailer in each commit.':
    '{0} により、各コミットに Signed-off-by トレーラーが必要です。',
  "Set `sign_off: true` in the settings file, agent.yml, to sign off as the commits' author, or `sign_off: false` if none is required.":
    'コミットの作成者としてサインオフするには、設定ファイル agent.yml に `sign_off: true` を設定してください。不要なら `sign_off: false` を設定してください。',
  'The CI check "{0}"': 'CI チェック「{0}」',
  '{0} Sign off the existing commits with `git rebase --signoff`.':
    '{0} 既存のコミットには `git rebase --signoff` でサインオフしてください。',
  'This version of git cannot merge outside a work tree.':
    'このバージョンの git は、ワークツリーの外でマージできません。',
  'Install git 2.38 or newer.': 'git 2.38 以降をインストールしてください。',
  'Git cannot list it: {0}': 'Git で一覧を取得できません: {0}',

  // lifecycle
  'It is in `dispatch_workflows` and has no run. To start it, run `gh workflow run {0} --ref {1}`.':
    '`dispatch_workflows` に指定されていますが、実行がありません。`gh workflow run {0} --ref {1}` で起動してください。',
  'It ran on the base commit and has not reported on this one. Start it in the service that runs it.':
    'ベースコミットでは実行されましたが、このコミットでは結果が未報告です。実行元のサービスで起動してください。',
  'it does not have the {0} label': '{0} ラベルが付いていません',
  '{0} was applied by someone without write access': '{0} を付けたユーザーに書き込み権限がありません',
  'its author has no write access, so it needs the {0} label': '作成者に書き込み権限がないため、{0} ラベルが必要です',
  'someone without write access edited it; apply {0} again':
    '書き込み権限のないユーザーが編集しました。{0} を付け直してください',
  'pull request {0}': 'プルリクエスト {0}',
  'its dependencies form a cycle ({0}); remove one of them':
    '依存関係が循環しています（{0}）。いずれかを解除してください',
  'it depends on {0}': '{0} に依存しています',
  'it depends on an item in {0}, which the agent cannot read': 'エージェントが参照できない {0} の項目に依存しています',
  'it is closed': 'クローズされています',
  'it is confidential': '非公開に設定されています',
  'it is an epic with 1 open sub-issue': '未完了のサブ Issue が1件あるエピックです',
  'it is an epic with {0} open sub-issues': '未完了のサブ Issue が{0}件あるエピックです',
  'its sub-issues are done; close it, or apply {0} again for a task of its own':
    'サブ Issue はすべて完了しています。クローズするか、単独のタスクにする場合は {0} を付け直してください',
  'someone without write access added it to its epic; apply {0} to it':
    '書き込み権限のないユーザーがエピックに追加しました。この Issue に {0} を付けてください',
  'the agent would have to push to {0}': 'エージェントが {0} にプッシュすることになります',
  'its branch belongs to an open task': 'ブランチが進行中のタスクで使われています',
  'it has the {0} label': '{0} ラベルが付いています',
  'it was finished before; apply {0} again': 'すでに終了しています。{0} を付け直してください',
  'it is a draft, which cannot have the {0} label': 'ドラフトには {0} ラベルを付けられません',
  'it is a draft by someone without write access': '書き込み権限のないユーザーのドラフトです',
  "Check the service's status page, and the base URL, proxy and network access of the runner. For a model, name another provider in fallback_models.":
    'サービスのステータスページと、ランナーのベース URL、プロキシ、ネットワークを確認してください。モデルの障害なら、fallback_models に別のプロバイダーを指定してください。',
  'A service has failed {0} times since {1}. {2}': '{1} 以降、サービスが{0}回失敗しています。{2}',
  'No reply is needed. The work is saved, and later runs retry for up to {0} hours.':
    '返信は不要です。作業は保存されており、最長{0}時間、自動で再試行します。',
  'The whole patch: {0}/{1}/{2}/{3}': 'パッチ全体: {0}/{1}/{2}/{3}',
  'Could not update the description: {0}': '説明を更新できませんでした: {0}',
  'The request was: {0}': '依頼内容: {0}',
  'Fixed in {0}.': '{0} で修正しました。',
  'This led to no change.': 'この件による変更はありません。',
  'Please check {0}: it does not change {1}, so this stays open.':
    '{0} を確認してください。{1} は変更されていないため、未解決のままにしています。',
  'Please check {0}: nothing confirms that it addresses this, so this stays open.':
    '{0} を確認してください。この件への対応を確認できないため、未解決のままにしています。',
  'In reply': 'コメントへの返信',
  'Fix the set-up fault below, then run the workflow by hand or wait for its schedule.':
    '下記のセットアップの問題を修正してから、ワークフローを手動で実行するか、次のスケジュール実行を待ってください。',
  'If later runs fail too, read the log of the run and the report of `agent-action doctor`.':
    '以降の実行も失敗する場合は、実行ログと `agent-action doctor` のレポートを確認してください。',
  'No reply is needed: later runs retry.': '返信は不要です。以降の実行で再試行します。',
  'If it lasts: {0}': '続く場合: {0}',
  'Remove the {0} label and the unneeded refs under refs/agent/{1}/ by hand. If the pull request was merged, close the issue.':
    '{0} ラベルと、refs/agent/{1}/ 以下の不要な ref を手動で削除してください。プルリクエストがマージ済みなら、Issue をクローズしてください。',
  'The task has ended, but its cleanup failed. {0}': 'タスクは終了しましたが、後処理に失敗しました。{0}',
  'Could not report the failed cleanup: {0}': '後処理の失敗を報告できませんでした: {0}',
  'To queue this, someone with write access must remove the {0} label and apply it again.':
    'キューに入れるには、書き込み権限のあるユーザーが {0} ラベルを一度外して付け直してください。',
  'Work that was not pushed to the branch is kept. To get it: `git fetch origin {0}`':
    'ブランチにプッシュしていない作業は保存されています。取得方法: `git fetch origin {0}`',
  "A patch that was not pushed is kept as held.patch in the task's directory on the state branch.":
    'プッシュしていないパッチは、状態ブランチのタスクのディレクトリに held.patch として保存されています。',
  "The team's work is kept under `{0}`, and any part that was not pushed as held-WORKER.patch in the task's directory on the state branch.":
    'チームの作業は `{0}` に保存されています。プッシュしていない部分は、状態ブランチのタスクのディレクトリに held-WORKER.patch として保存されています。',
  'These comments were not acted on: {0}': '次のコメントには対応していません: {0}',
  'The forge reports {0} at {1}, but git does not serve that commit.':
    'API では {0} が {1} を指していますが、git からそのコミットを取得できません。',
  'The branch {0} was deleted.': 'ブランチ {0} が削除されました。',
  'Restore it from the pull request, or skip the task.': 'プルリクエストから復元するか、タスクをスキップしてください。',
  'The branch shares no history with {0}.': 'このブランチは {0} と共通の履歴がありません。',
  'Rebase it, or skip the task.': 'リベースするか、タスクをスキップしてください。',
  '{0} moved to {1} during the run.': '実行中に {0} が {1} に移動しました。',
  'The repository has no commit to start a branch from.': 'リポジトリに、ブランチの起点となるコミットがありません。',
  'Push a first commit.': '最初のコミットをプッシュしてください。',
  'The spend that the interrupted run had reserved counts against the budget':
    '中断された実行が確保していた費用は、予算の消費として計上します',
  'The forge rejected {0} writes to the branch {1} as conflicts, although no other run updated it. If this repeats, check the rules and hooks on that branch.':
    'ほかの実行が更新していないのに、ブランチ {1} への書き込みが競合として{0}回拒否されました。繰り返す場合は、そのブランチのルールとフックを確認してください。',
  'The state branch has format {0}, and this release reads formats up to {1}.':
    '状態ブランチの形式は {0} ですが、このリリースが読めるのは形式 {1} までです。',
  'Use the newer release of agent-action that wrote it.':
    'それを書き込んだ新しいリリースの agent-action を使ってください。',
  'Make the existing pull request ready to merge': '既存のプルリクエストをマージできる状態にする',
  'Fix the cause below, then say `/agent retry` or reply here.':
    '下記の原因を解消してから、`/agent retry` とコメントするか、ここに返信してください。',
  "Answer in a comment. An outside reporter's answer counts once a maintainer says `/agent retry`.":
    'コメントで回答してください。外部の報告者の回答は、メンテナーが `/agent retry` とコメントすると有効になります。',
  'Say `/agent approve` to go ahead, or reply with what to change.':
    'このまま進めるには `/agent approve` とコメントしてください。変更したい点があれば返信してください。',
  'Say `/agent approve` to push exactly this patch, or reply with what to do instead.':
    'このパッチをそのままプッシュするには `/agent approve` とコメントしてください。別の対応が必要なら返信してください。',
  'Reply with how to go on, or say `/agent replan`.': '進め方を返信するか、`/agent replan` とコメントしてください。',
  'Read the findings below, then reply with what to do, or say `/agent retry` for more rounds.':
    '下記の指摘を確認して対応を返信してください。修正を続けるには `/agent retry` とコメントしてください。',
  'Look at the failing checks below, then reply with what to do, or say `/agent retry` for more rounds.':
    '下記の失敗しているチェックを確認して対応を返信してください。修正を続けるには `/agent retry` とコメントしてください。',
  'Check the progress so far, then say `/agent retry` to go on.':
    'これまでの進捗を確認し、続けるには `/agent retry` とコメントしてください。',
  'Check the branch, then say `/agent retry` to go on.':
    'ブランチを確認し、続けるには `/agent retry` とコメントしてください。',
  'Say `/agent sync` to have the base branch merged in, or resolve the conflict yourself.':
    '`/agent sync` とコメントしてベースブランチを取り込むか、手動でコンフリクトを解消してください。',
  'Say `/agent retry` to grant the same budget again, or raise it in the settings.':
    '`/agent retry` とコメントして同額の予算を追加するか、設定で予算を増やしてください。',
  'Say `/agent retry` to go on now. Otherwise work goes on after midnight UTC.':
    'すぐに続けるには `/agent retry` とコメントしてください。何もしなければ UTC の午前0時以降に再開します。',
  'The same step failed {0} times. {1}': '同じステップが{0}回失敗しました。{1}',
  'The last run was stopped before it ended.': '前回の実行は途中で停止されました。',
  'The branch conflicts with its base branch.': 'ブランチがベースブランチとコンフリクトしています。',
  'This task has taken {0} rounds of work since a person last stepped in.':
    '最後に人が対応してから、このタスクの作業は{0}ラウンドに達しました。',
  'This task has reached its budget, at ${0}. The work so far is kept.':
    'このタスクは予算の上限に達しました（${0}）。ここまでの作業は保存されています。',
  "Today's budget is spent. The work so far is kept.": '本日の予算を使い切りました。ここまでの作業は保存されています。',
  'Remove the cause of that error; `agent-action doctor` checks permissions, branch rules and models.':
    'エラーの原因を取り除いてください。`agent-action doctor` で権限、ブランチのルール、モデルを確認できます。',
  "Check that the job's timeout exceeds run_minutes, and that the runner has enough memory and disk.":
    'ジョブのタイムアウトが run_minutes より長いこと、ランナーのメモリとディスクが十分であることを確認してください。',
  '{0} The last run: {1}': '{0} 前回の実行: {1}',
  'Blocked: {0}': 'ブロック: {0}',
  'The backlog could not be read: {0}': 'バックログを読み取れませんでした: {0}',
  'A blocking finding led to no change: {0}': '要修正の指摘に対して変更がありませんでした: {0}',
  'A blocking finding may not be fixed: {0}': '要修正の指摘が未修正の可能性があります: {0}',
  'Edit the issue to correct it.': 'Issue を編集して修正してください。',
  'The last run stopped in the middle of its {0} step. This one goes on from what was saved.':
    '前回の実行は {0} ステップの途中で停止しました。保存された状態から再開します。',
  'The branch was rewritten and no longer holds the commits that the agent knew.':
    'ブランチの履歴が書き換えられ、エージェントが把握していたコミットがなくなりました。',
  'The agent overwrites nothing. Going on takes the branch as it is now and runs the gates on it.':
    'エージェントは何も上書きしません。続行すると、現在のブランチをそのまま引き継いでゲートを実行します。',
  '{0} Its head was {1}.': '{0} 以前の先頭コミットは {1} です。',
  'The last {0} iterations failed in the same way: {1}.': '直近{0}回のイテレーションが同じ理由で失敗しました: {1}。',
  'Pull request {0} was merged during the run.': '実行中にプルリクエスト {0} がマージされました。',
  'Pull request {0} was closed during the run.': '実行中にプルリクエスト {0} がクローズされました。',
  'Issue {0} became confidential during the run.': '実行中に Issue {0} が非公開になりました。',
  '{0} is unverified.\n{1}': '{0} は未検証です。\n{1}',
  'Handed {0} over for testing': '{0} の動作確認を依頼しました',
  'Please look at CI first: {0} cannot be merged while a required check fails ({1}).':
    '先に CI を確認してください。必須チェック（{1}）が失敗している間は、{0} をマージできません。',
  'Please start the checks below and test {0}, then merge or comment with what to change.':
    '下記のチェックを起動して {0} の動作を確認し、マージするか、修正してほしい点をコメントしてください。',
  'Please test {0}, then merge or comment with what to change.':
    '{0} の動作を確認し、マージするか、修正してほしい点をコメントしてください。',
  'Please test {0} with care, then merge or comment with what to change.':
    '{0} の動作を念入りに確認し、マージするか、修正してほしい点をコメントしてください。',
  'CI did not run in full on {0}.{1}': '{0} では CI の一部が実行されていません。{1}',
  ' Auto-merge waits until it has passed.': '自動マージは CI が成功するまで待機します。',
  'The check {0} waits for a person.': 'チェック {0} は人の操作を待っています。',
  'The checks {0} wait for a person.': 'チェック {0} は人の操作を待っています。',
  'The check {0} has no result.': 'チェック {0} の結果がありません。',
  'The checks {0} have no result.': 'チェック {0} の結果がありません。',
  'No CI applies to this commit, so auto-merge relies on the gates and your approval.':
    'このコミットに適用される CI がないため、自動マージはゲートと承認だけを根拠に行います。',
  'No AI review ran, because no reviewer is configured.':
    'レビュアーが設定されていないため、AI レビューは実行していません。',
  '{0} found nothing blocking.': '{0} から要修正の指摘はありませんでした。',
  '{0} has findings. {1} {2}': '{0} から指摘があります。{1} {2}',
  '{0} has findings, each answered on the pull request.':
    '{0} から指摘があり、それぞれプルリクエスト上で回答済みです。',
  'Two deadlines have passed. {0}': '待機期限を2回過ぎました。{0}',
  'No review by {0} ran on this commit.': 'このコミットでは {0} のレビューが実行されていません。',
  'The check "{0}"': 'チェック「{0}」',
  '{0} had not finished.': '{0}は完了していません。',
  '{0} fails, and fails on the base branch too. Once it is fixed there, say `/agent sync`.':
    '{0}は失敗しており、ベースブランチでも失敗します。そちらで修正されたら `/agent sync` とコメントしてください。',
  '{0} fails, and the agent found nothing to change for it: {1}':
    '{0}は失敗していますが、エージェントは修正すべき点を見つけられませんでした: {1}',
  'The pull request targets {0}': 'プルリクエストのマージ先は {0} です',
  'The issue now names the base branch {0}. Retarget the pull request to use it.':
    'Issue のベースブランチが {0} に変わりました。使用するには、プルリクエストのマージ先を変更してください。',
  'The issue was edited': 'Issue が編集されました',
  'Bring the work in line with the edited issue': '編集後の Issue に合わせて作業を更新する',
  '{0}: answered': '{0} が回答しました',
  'The command failed. {0} Send it again once that is fixed.':
    'コマンドが失敗しました。{0} 解消後にもう一度送信してください。',
  'To approve the held patch, say `/agent approve`. Nothing has been pushed yet.':
    '保留中のパッチを承認するには `/agent approve` とコメントしてください。まだ何もプッシュしていません。',
  'Nothing was waiting for approval when this was written.':
    'このコメントの時点では、承認待ちのものはありませんでした。',
  'Nothing is blocked. {0}': 'ブロックされているものはありません。{0}',
  'The task was blocked after this was written. Read why, then say it again to go on.':
    'このコメントの後にタスクがブロックされました。理由を確認してから、もう一度コメントしてください。',
  'Changes are requested by {0}.': '{0} が変更をリクエストしています。',
  'Could not rerun {0}: {1}': '{0} を再実行できませんでした: {1}',
  'Reran after a failure: {0}': '失敗したため再実行しました: {0}',
  'The base branch requires an up-to-date branch': 'ベースブランチの設定により、ブランチを最新にする必要があります',
  'Could not request a review from {0}: {1}': '{0} にレビューを依頼できませんでした: {1}',
  'The pull request from {0} was opened, but the forge does not show it. If it was deleted, skip the task.':
    '{0} のプルリクエストは作成済みですが、見つかりません。削除された場合は、タスクをスキップしてください。',
  'There is no branch {0} to start from.': '起点となるブランチ {0} がありません。',
  'Edit the base branch in the issue, or create the branch.':
    'Issue のベースブランチを修正するか、そのブランチを作成してください。',
  'Correct the `base_branch` setting, or create the branch.':
    '`base_branch` の設定を修正するか、そのブランチを作成してください。',
  'Asked for the review again': 'レビューを再依頼しました',
  'Submitted {0}': '{0} をレビューに提出しました',
  'The agent merges with GITHUB_TOKEN, which starts no workflow, so its merge does not run {0}. Start any deployment yourself. A merge by a person or a GitHub App runs them.':
    'エージェントは GITHUB_TOKEN でマージするため、マージ時に {0} は起動しません。デプロイは手動で開始してください。人や GitHub App がマージすれば起動します。',
  'Sent a reminder': 'リマインダーを送信しました',
  'Took the pull request, on branch {0}': 'プルリクエストを引き継ぎました（ブランチ {0}）',
  'Took the issue, on branch {0}': 'Issue に着手しました（ブランチ {0}）',
  'The state branch had no record of this task, so it was rebuilt from the pull request. Earlier approvals are gone.':
    '状態ブランチにこのタスクの記録がないため、プルリクエストから再構築しました。以前の承認は失われています。',
  'Adopted the suggestion.': '提案を採用しました。',
  'Reimplemented the suggestion.': '提案を別の方法で実装しました。',
  'Did not take the suggestion.': '提案は採用しませんでした。',
  'The agent disputes a finding, so please judge it: {0}':
    'エージェントが指摘に異議を唱えています。判断をお願いします: {0}',
  'Make the CI check "{0}" pass': 'CI チェック「{0}」を成功させる',
  'CI still fails after {0} rounds of fixes:\n{1}': '{0}ラウンド修正しても CI が失敗しています:\n{1}',
  'The review still has blocking findings after {0} rounds of fixes:\n{1}':
    '{0}ラウンド修正しても、レビューに要修正の指摘が残っています:\n{1}',
  'No issue is ready. Label one {0}.': '着手できる Issue がありません。{0} ラベルを付けてください。',
  'Paused until the {0} label is removed.': '{0} ラベルが外されるまで一時停止します。',
  'Blocked until someone with write access answers.': '書き込み権限のあるユーザーの回答を待っています。',
  'In the merge queue or set to merge. Comments and failed checks wait until it is taken out.':
    'マージキューに入っているか、マージが予約されています。解除されるまで、コメントや失敗したチェックには対応しません。',
  'Waiting for the review.': 'レビューを待っています。',
  'Waiting for required checks.': '必須チェックを待っています。',
  'A service is unavailable. A later run retries, and no reply is needed.':
    'サービスを利用できません。以降の実行で再試行するため、返信は不要です。',
  'Waiting for a person to test and merge.': '動作確認とマージを待っています。',
  'The agent deleted nothing. To start afresh, apply {0} to the open issue again.':
    'エージェントは何も削除していません。最初からやり直すには、オープンな Issue に {0} を付け直してください。',
  'The pull request was merged.': 'プルリクエストがマージされました。',
  'The pull request was closed without merging. {0}': 'プルリクエストはマージされずにクローズされました。{0}',
  'The issue was closed. {0}': 'Issue がクローズされました。{0}',
  'The issue became confidential, so the agent stopped. What it had pushed before is still in the repository.':
    'Issue が非公開になったため、エージェントは停止しました。それまでにプッシュした内容はリポジトリに残っています。',
  'The {0} label was removed. {1}': '{0} ラベルが外されました。{1}',
  'Close the issue if you agree that no change is needed. If not, say what is missing and apply {0} again.':
    '変更不要で問題なければ Issue をクローズしてください。そうでなければ、不足している点を書いて {0} を付け直してください。',
  'The task was skipped. {0}': 'タスクはスキップされました。{0}',
  'Starting the top issue.': '先頭の Issue に着手しています。',
  'Opening the draft pull request.': 'ドラフトのプルリクエストを作成しています。',
  'Following an instruction.': '指示に対応しています。',
  'Merging the base branch in.': 'ベースブランチを取り込んでいます。',
  'Reading feedback.': 'フィードバックを確認しています。',
  'Working until the gates pass.': 'ゲートを通過するまで作業しています。',
  'Running a failed check again.': '失敗したチェックを再実行しています。',
  'Bringing the branch up to date.': 'ブランチを最新にしています。',
  'Asking for the review.': 'レビューを依頼しています。',
  'Asking a person to test.': '動作確認を依頼しています。',
  'Merging the approved pull request.': '承認されたプルリクエストをマージしています。',
  'Reminding people that the task waits.': 'タスクが対応待ちであることを通知しています。',
  'Stopping to ask a person.': '確認のため停止します。',

  // llm
  "No model key is set. Set one of ANTHROPIC_API_KEY, GEMINI_API_KEY, OPENAI_API_KEY, or name a cloud's model in `model`, such as bedrock:{0}.":
    'モデルのキーが設定されていません。ANTHROPIC_API_KEY、GEMINI_API_KEY、OPENAI_API_KEY のいずれかを設定するか、bedrock:{0} のようなクラウドのモデルを `model` に指定してください。',
  'No model could answer. {0}': '応答できるモデルがありませんでした。{0}',
  'The credential_source in GOOGLE_APPLICATION_CREDENTIALS gave no token.':
    'GOOGLE_APPLICATION_CREDENTIALS の credential_source からトークンを取得できませんでした。',
  'The private_key in GOOGLE_APPLICATION_CREDENTIALS is invalid: {0}':
    'GOOGLE_APPLICATION_CREDENTIALS の private_key が無効です: {0}',
  'GOOGLE_APPLICATION_CREDENTIALS must name a JSON file of type service_account, authorized_user, or external_account with a file or URL source.':
    'GOOGLE_APPLICATION_CREDENTIALS には、種類が service_account、authorized_user、またはファイルか URL をソースとする external_account の JSON ファイルを指定してください。',
  'The credential file cannot be read: {0}': '認証情報ファイルを読み取れません: {0}',
  'Keyless sign-in to {0} needs an OIDC token. Give the job the permission `id-token: write`, or on GitLab declare AGENT_ID_TOKEN under `id_tokens`.':
    '{0} へのキーレス認証には OIDC トークンが必要です。ジョブに `id-token: write` 権限を付与するか、GitLab では `id_tokens` に AGENT_ID_TOKEN を宣言してください。',
  'Sign-in at {0} failed with status {1}: {2}': '{0} での認証がステータス {1} で失敗しました: {2}',
  'Sign-in at {0} failed: {1}': '{0} での認証に失敗しました: {1}',
  'the response holds no valid token': 'レスポンスに有効なトークンがありません',
  '{0} holds a space or a character that no key has. Copy the key again.':
    '{0} に、空白などキーに使われない文字が含まれています。キーをコピーし直してください。',
  ' For keyless sign-in, set {0}.': 'キーレス認証には {0} を設定してください。',
  '{0} or AWS_ACCESS_KEY_ID': '{0} または AWS_ACCESS_KEY_ID',
  'The model {0} needs {1}, which is not set.{2}': 'モデル {0} に必要な {1} が設定されていません。{2}',
  '{0} must be a URL that starts with https:// or http://.':
    '{0} には https:// または http:// で始まる URL を指定してください。',
  '{0} must hold only letters, digits and hyphens, but is "{1}".':
    '{0} に使えるのは英数字とハイフンだけですが、「{1}」が指定されています。',
  'The model {0} needs {1}, which is not set.': 'モデル {0} に必要な {1} が設定されていません。',
  'Images are left out, because the model reads none: {0}': 'モデルが画像を読めないため、画像を除外します: {0}',
  'Check that the identity in {0} trusts this job and may use {1}.':
    '{0} の ID がこのジョブを信頼しており、{1} を利用できることを確認してください。',
  'Set {0} to a valid key that may use {1}.': '{1} を利用できる有効なキーを {0} に設定してください。',
  'Add credit or quota to the account of {0}, or name another provider in fallback_models.':
    '{0} のアカウントにクレジットかクォータを追加するか、fallback_models に別のプロバイダーを指定してください。',
  'Check the name {0}, and {1}.': 'モデル名 {0} と {1} を確認してください。',
  '{0} if it is set': '{0}（設定している場合）',
  "Change the setting that the error names in the provider's account, or use another model than {0}.":
    'エラーに示された設定をプロバイダーのアカウントで変更するか、{0} 以外のモデルを使ってください。',
  'timed out after {0} minutes': '{0}分でタイムアウトしました',

  // policy
  'went from {0} to {1}': 'が {0} から {1} に変更されました',
  'was removed': 'が削除されました',
  'no longer has {0}': 'から {0} がなくなりました',
  'was turned on': 'が有効になりました',
  'was turned off': 'が無効になりました',
  'is now 0': 'が 0 になりました',
  'now leaves out {0}': 'が {0} を除外するようになりました',
  'the tests': 'テスト',
  'the linter': 'リンター',
  'the type checker': '型チェック',
  'now ignores failure': 'が失敗を無視するようになりました',
  'no longer runs {0}': 'が{0}を実行しなくなりました',
  'no longer does anything': 'が何も実行しなくなりました',
  'now passes {0}': 'が {0} を渡すようになりました',
  'now covers fewer files': 'の対象ファイルが減りました',
  'The list of presets': 'プリセットの一覧',
  'no longer covers {0}': 'の対象から {0} が外れました',
  'The "{0}" script was removed.': 'スクリプト「{0}」が削除されました。',
  'The "{0}" script {1}.': 'スクリプト「{0}」{1}。',
  '{0} The request or a maintainer allows it.': '{0} 依頼内容またはメンテナーが許可しています。',
  'This file grew too large to check.': 'このファイルは大きくなりすぎたため、チェックできません。',
  "The agent's own settings changed.": 'エージェント自身の設定が変更されました。',
  'CI configuration changed.': 'CI の設定が変更されました。',
  'The change is too large to check for red lines: {0}, and the limit is {1}. Add generated files to .gitignore, or split the task.':
    '変更が大きすぎてレッドラインをチェックできません（{0}、上限は {1}）。生成ファイルを .gitignore に追加するか、タスクを分割してください。',
  'a file of {0} MB': '{0} MB のファイル',
  'Its content moved to other files.': '内容はほかのファイルに移動しました。',
  'This file exists at the base commit and was deleted.': 'ベースコミットに存在するこのファイルが削除されました。',
  'This file exists at the base commit and was emptied.': 'ベースコミットに存在するこのファイルが空になりました。',
  'The change removes {0} more lines than it adds, most of all here; the limit is {1}.':
    '削除行数が追加行数を{0}行上回り、このファイルで最も多く削除されています。上限は{1}行です。',
  'A fixture changed along with the source.': 'ソースとともにフィクスチャが変更されました。',
  'A fixture changed, but no source code did.': 'ソースコードは変更されずに、フィクスチャが変更されました。',
  'A database schema or migration changed.': 'データベースのスキーマまたはマイグレーションが変更されました。',
  'The definition of a database table changed.': 'データベースのテーブル定義が変更されました。',
  'The request lists this file under "{0}".': 'このファイルは依頼の「{0}」に記載されています。',
  'The request forbids changes to {0}.': '依頼で {0} の変更が禁止されています。',
  'Files of this kind hold secrets and are never changed.':
    'この種類のファイルはシークレットを含むため、変更しません。',
  'The name of this file holds a secret.': 'このファイルの名前にシークレットが含まれています。',
  "This file holds one of the run's own secrets.": 'このファイルに、実行中のジョブのシークレットが含まれています。',
  'Line {0} holds what looks like a secret ({1}).': '{0}行目にシークレットらしき値があります（{1}）。',
  "This file's Git LFS object holds one of the run's own secrets.":
    'このファイルの Git LFS オブジェクトに、実行中のジョブのシークレットが含まれています。',
  "This file's Git LFS object holds what looks like a secret ({0}).":
    'このファイルの Git LFS オブジェクトにシークレットらしき値があります（{0}）。',
  '"{0}" was added, which turns checks off.': 'チェックを無効にする「{0}」が追加されました。',
  'A lint that the whole crate denied is no longer an error.':
    'クレート全体で deny されていた lint が、エラーではなくなりました。',
  'has an assertion that can no longer fail': 'に、失敗しなくなったアサーションがあります',
  'can now pass without running its assertions': 'が、アサーションを実行せずに成功できるようになりました',
  'accepts values that are further off than before': 'の許容誤差が以前より大きくなりました',
  'has a looser assertion than before': 'のアサーションが以前より緩くなりました',
  'lost an assertion': 'のアサーションが減りました',
  'lost a case from its table': 'のテーブルからケースが減りました',
  'no longer calls the code that it tested': 'が、テスト対象のコードを呼び出さなくなりました',
  'with the code that it tested': 'テスト対象のコードとともに削除',
  'and folded into other tests': 'ほかのテストに統合',
  skipped: 'スキップ',
  'focused, so that no other test runs': '限定実行で、ほかのテストは実行されない',
  'marked as expected to fail': '失敗を想定',
  'cut short by an exit that reports success': '成功扱いの終了処理で途中終了',
  'left out of the run': '実行対象外',
  'run with the assertion function replaced': 'アサーション関数を置き換えて実行',
  'This file was renamed to {0}, which the test runner does not collect.':
    'このファイルは {0} に名前が変更され、テストランナーの対象から外れました。',
  'A build constraint now keeps these tests from running.':
    'ビルド制約により、これらのテストが実行されなくなりました。',
  'These tests now check a mock or a copy of {0}.':
    'これらのテストは、{0} のモックかコピーを検証するようになりました。',
  'A test was removed.': 'テストが削除されました。',
  'A test is now skipped.': 'テストがスキップされるようになりました。',
  'The tests changed.': 'テストが変更されました。',
  'Shared test code': '共通のテストコード',
  '{0} in some places': '一部の条件で{0}',
  'was removed; it was already skipped': 'が削除されました（以前からスキップされていました）',
  'was removed and replaced by a related test': 'が削除され、関連するテストに置き換えられました',
  'was removed {0}': 'が削除されました（{0}）',
  'was removed or no longer counts as a test': 'が削除されたか、テストとして扱われなくなりました',
  'is now {0}': 'が「{0}」になりました',
  'expects another value, but no source code changed': 'の期待値が変わりましたが、ソースコードは変更されていません',
  changed: 'が変更されました',
  'Tests are now {0}.': 'テストが「{0}」になりました。',
  'The new test "{0}" is {1}.': '新しいテスト「{0}」は「{1}」になっています。',
  'Tests are {0}.': 'テストは「{0}」になっています。',

  // render
  '_Shortened to fit._': '_長さの上限により省略しました。_',
  passed: '成功',
  failed: '失敗',
  'fails on the base commit too': 'ベースコミットでも失敗',
  'passed on a second try': '再試行で成功',
  '{0} s': '{0}秒',
  '{0} min {1} s': '{0}分{1}秒',
  'under $0.01': '$0.01 未満',
  '1 token of unknown price': '価格不明の 1 トークン',
  '{0} tokens of unknown price': '価格不明の {0} トークン',
  '{0}, plus {1}': '{0} と{1}',
  'and {0} more': 'ほか{0}件',
  '⏳ **Not verified yet:** the gates have not run on the latest commit.':
    '⏳ **検証待ち:** 最新のコミットではまだゲートを実行していません。',
  '❌ **The gates fail** on {0}.': '❌ **ゲート失敗**（{0}）',
  '✅ **The gates pass** on {0}.': '✅ **ゲート通過**（{0}）',
  '⚠️ **Unverified** on {0}:': '⚠️ **未検証**（{0}）:',
  '{0} in {1}': '{0}（{1}）',
  Tests: 'テスト',
  'New dependencies': '新しい依存関係',
  'Approved by a person': '承認済みの変更',
  'Worth a look': '確認してほしい点',
  Gates: 'ゲート',
  'The acceptance check, a second model conversation, found no fault.':
    '別のモデル会話による受け入れチェックで、問題は見つかりませんでした。',
  '_This was written for {0} and does not describe the later commits._':
    '_この説明は {0} 時点のもので、それ以降のコミットは含みません。_',
  '{0}: {1} (confidence {2}%). {3}': '{0}: {1}（確信度 {2}%）。{3}',
  'Success criteria': '成功基準',
  Assumed: '仮定',
  'Left out of scope': '対象外としたもの',
  '{0} approved the patch in {1}:': '{0} が {1} のパッチを承認しました:',
  'The patch in {0} was approved:': '{0} のパッチは承認済みです:',
  Gate: 'ゲート',
  Result: '結果',
  Command: 'コマンド',
  Time: '所要時間',
  '⚠️ Not addressed': '⚠️ 言及なし',
  Criterion: '基準',
  "How it is met, in the model's words": '達成方法（モデルの説明）',
  '**The diff below is incomplete.** An approval covers the whole linked patch.':
    '**下の差分は一部のみです。** 承認はリンク先のパッチ全体に適用されます。',
  'The diff': '差分',
  '{0} tool calls': 'ツール呼び出し {0}回',
  '{0} failed {1}': '{0} が失敗 {1}',
  'Collected 1 item, assumed {0}': '情報を1件収集、{0}件を仮定',
  'Collected {0} items, assumed {1}': '情報を{0}件収集、{1}件を仮定',
  Collected: '収集',
  'The same failure {0} times running: {1}': '同じ失敗が{0}回続いています: {1}',
  Warning: '警告',
  Error: 'エラー',
  'Pre-planning': '事前調査',
  Planning: '計画',
  Execution: '実装',
  Install: 'インストール',
  Triage: 'フィードバックの判定',
  Sync: '同期',
  '{0} started': '{0}を開始',
  '{0} completed': '{0}が完了',
  '{0} paused': '{0}を一時停止',
  '{0} failed': '{0}が失敗',
  'Understood the request ({0}, confidence {1}%)': '依頼を把握しました（{0}、確信度 {1}%）',
  'Goal: {0}': '目標: {0}',
  Deliverables: '成果物',
  'In scope': '対象範囲',
  'Out of scope': '対象外',
  'Assumed (confidence {0}%): {1}': '仮定（確信度 {0}%）: {1}',
  'Value: {0}': '内容: {0}',
  'Reasoning: {0}': '根拠: {0}',
  'Gate {0} {1}': 'ゲート {0}: {1}',
  'Gate {0} {1} ({2})': 'ゲート {0}: {1}（{2}）',
  Failing: '失敗',
  'Iteration {0} {1} at {2}': 'イテレーション {0}: {1}（{2}）',
  'Iteration {0} {1}': 'イテレーション {0}: {1}',
  '🚀 Started': '🚀 開始しました',
  '👀 Ready for review': '👀 レビューをお願いします',
  '🧪 Please test': '🧪 動作確認をお願いします',
  '🛑 Blocked': '🛑 対応が必要です',
  '⏰ Still waiting': '⏰ 対応をお待ちしています',
  '🎉 Merged': '🎉 マージされました',
  '🚪 Closed': '🚪 終了しました',
  '🤔 No change needed': '🤔 変更は不要です',
  '♻️ Recovered': '♻️ 復旧しました',
  '⏳ Waiting for a service': '⏳ サービスの復旧待ち',
  '🔁 Failing repeatedly': '🔁 失敗が続いています',
  '✅ Completed': '✅ 完了しました',
  'Started {0} · Last updated {1}': '開始 {0} · 最終更新 {1}',
  'Agent progress': 'エージェントの進捗',
  'Waiting for you': '対応のお願い',
  Summary: '概要',
  'Read from the request': '依頼から読み取った内容',
  Checklist: 'チェックリスト',
  '- **Status:** {0} {1} · **Phase:** {2}': '### 実行状態\n\n- **状態:** {0} {1} · **フェーズ:** {2}',
  '- **Latest comment:** {0}': '- **最新のコメント:** {0}',
  none: 'なし',
  '- **Actions:** {0}/{1}': '- **完了項目:** {0}/{1}',
  ' · **Model calls:** {0} · **Cost so far:** {1}': ' · **モデル呼び出し:** {0}回 · **累計コスト:** {1}',
  '- **Started:** {0} · **Last update:** {1}': '- **開始:** {0} · **最終更新:** {1}',
  running: '実行中',
  waiting: '待機中',
  paused: '一時停止中',
  blocked: 'ブロック中',
  completed: '完了',
  closed: 'クローズ',
  idle: 'タスクなし',
  implementing: '実装中',
  'in-review': 'レビュー中',
  'awaiting-human': '確認待ち',
  finished: '終了',
  'Pull request': 'プルリクエスト',
  Run: '実行ジョブ',
  'Full log': '詳細ログ',
  'the last {0}': '直近{0}件',
  'History ({0})': '実行履歴（{0}）',
  '1 event': '1件',
  '{0} events': '{0}件',
  'at an unknown time': '日時不明',
  'The agent found that no change is needed. Its reasons are on {0}.':
    'エージェントは変更不要と判断しました。理由は {0} を参照してください。',
  'What changed and why': '変更内容と理由',
  'Still to do': '残りの作業',
  'Any comment from someone with write access is read as feedback. The commands are:':
    '書き込み権限のあるユーザーのコメントは、すべてフィードバックとして扱います。コマンドは次のとおりです:',
  '- `/agent status`: say where the task stands': '- `/agent status`: タスクの状況を表示する',
  '- `/agent approve`: accept the held patch, plan or repair':
    '- `/agent approve`: 保留中のパッチ、計画、修正を承認する',
  '- `/agent retry`: lift a block and go on': '- `/agent retry`: ブロックを解除して続行する',
  '- `/agent replan`: plan the remaining work again': '- `/agent replan`: 残りの作業を計画し直す',
  '- `/agent sync`: merge the base branch in': '- `/agent sync`: ベースブランチを取り込む',
  '- `/agent next`: put this first in the queue': '- `/agent next`: キューの先頭に移動する',
  '- `/agent park`: let the queue go on while this waits': '- `/agent park`: このタスクを待機させたままキューを進める',
  '- `/agent pause` and `/agent resume`: stop and go on': '- `/agent pause` と `/agent resume`: 一時停止と再開',
  '- `/agent skip`: give this task up and take the next': '- `/agent skip`: このタスクを中止して次に進む',
  'Paused. Say `/agent resume` to go on.': '一時停止しました。再開するには `/agent resume` とコメントしてください。',
  'Resumed.': '再開しました。',
  'Parked. The queue goes on while this waits, and the agent still acts on feedback here.':
    '待機させました。その間もキューは進み、ここでのフィードバックには引き続き対応します。',
  'Skipped. To start afresh, apply {0} again.': 'スキップしました。最初からやり直すには {0} を付け直してください。',
  'Taken out of the queue. To put it back, apply {0} again.':
    'キューから外しました。戻すには {0} を付け直してください。',
  'The agent passes this over while it has the {0} label. Say `/agent resume` to queue it again.':
    '{0} ラベルが付いている間は着手しません。キューに戻すには `/agent resume` とコメントしてください。',
  'This task has already started, and open tasks go before the queue.':
    'このタスクはすでに開始しています。進行中のタスクはキューより優先されます。',
  'This has not started, so the command does not apply.': 'まだ開始していないため、このコマンドは使えません。',
  'The queue goes on meanwhile. Say `/agent skip` to give this task up.':
    'その間もキューは進みます。このタスクを中止するには `/agent skip` とコメントしてください。',
  'Say `/agent park` to let the queue go on, or `/agent skip` to give this task up.':
    'キューを先に進めるには `/agent park`、このタスクを中止するには `/agent skip` とコメントしてください。',
  'the draft "{0}"': 'ドラフト「{0}」',
  'Nothing is waiting behind this one.': '後続で待っているものはありません。',
  'At least {0} issues are waiting behind this one.': '後続の Issue が{0}件以上待っています。',
  '1 issue is waiting behind this one.': '後続の Issue が1件待っています。',
  '{0} issues are waiting behind this one.': '後続の Issue が{0}件待っています。',
  'Please answer this block. It has waited for two days.':
    'このブロックへの対応をお願いします。2日間、回答を待っています。',
  'Please test and merge this, or comment with what to change. It has waited for two days.':
    '動作を確認してマージするか、修正してほしい点をコメントしてください。2日間、対応を待っています。',
  'Please check what keeps this from merging. It is set to merge, so the agent leaves comments and failed checks alone until you cancel that.':
    'マージされない原因を確認してください。自動マージが設定されているため、解除されるまでエージェントはコメントや失敗したチェックに対応しません。',
  'The pull request was retargeted to {0}. Check its diff again: commits of the old base that the new one lacks stay in the branch.':
    'プルリクエストのベースブランチが {0} に変更されました。差分を確認し直してください。以前のベースにしかないコミットはブランチに残ります。',
  'This is first in the queue.': 'キューの先頭です。',
  'This is far down the queue.': 'キューのかなり後方です。',
  'This is number {0} in the queue, after {1}.': 'キューの{0}番目です（{1} の後）。',
  'At least {0} items are ahead of this in the queue: {1}.': 'キューの前方に{0}件以上あります: {1}。',
  '{0} The order is by priority, then age. Say `/agent next` to put this first.':
    '{0} 順序は優先度が高い順、同じなら古い順です。先頭に移動するには `/agent next` とコメントしてください。',
  '{0} (blocked)': '{0}（ブロック中）',
  'The queue waits for {0}. A merge or `/agent park` there lets it go on, as does a higher `max_open_pulls`.':
    'キューは {0} を待っています。そちらでマージするか `/agent park` とコメントする、または `max_open_pulls` を増やすと先に進みます。',
  'Passed over: {0}.': '着手を見送りました: {0}。',
  'This is not in the queue. Apply {0} to add it.': 'キューに入っていません。追加するには {0} を付けてください。',
  'This is not in the queue, because the Project view does not show it.':
    'Project のビューに表示されていないため、キューに入っていません。',
  'Forbidden changes': '変更禁止',
  'Allowed changes': '許可された変更',
  Constraints: '制約',
  Commands: 'コマンド',
  'Commands that are not run, because the author has no write access':
    '作成者に書き込み権限がないため実行しないコマンド',
  'Commands that are not run as gates': 'ゲートとしては実行しないコマンド',
  'The {0} gate failed twice in a clean checkout, and passed only when repeated in the same one.':
    '{0} ゲートはクリーンなチェックアウトで 2 回失敗し、同じチェックアウトで繰り返したときにだけ成功しました。',
  'The {0} gate still reports these tests after they are renamed, so they do not run: {1}.':
    '{0} ゲートは名前を変更した後もこれらのテストを報告するため、実際には実行されていません: {1}。',
  'Sections that only the model and the acceptance check read': 'モデルと受け入れチェックだけが読むセクション',
  '⚠️ **Never ran**': '⚠️ **未実行**',
  '⚠️ **Removed or skipped**': '⚠️ **削除またはスキップ**',
  '⚠️ **Expectation changed**': '⚠️ **期待値を変更**',
  '✅ **Fail before the change, pass after**': '✅ **変更前は失敗、変更後は成功**',
  '**Added**': '**追加**',
  '**Edited, and the old version still passes**': '**編集あり、旧版も成功**',
  '✅ **Regression proof:**': '✅ **回帰テストによる証明:**',
  '⚠️ **No regression proof:**': '⚠️ **回帰テストによる証明なし:**',
  '{0} passed, {1} failed, {2} skipped': '成功 {0}件、失敗 {1}件、スキップ {2}件',
  'No test was added.': '追加されたテストはありません。',
  'Coverage {0}': 'カバレッジ {0}',

  // request
  'the {0} command': '{0} コマンド',
  'it only once': '1回だけ',
  'the command alone, in backticks': 'バッククォートで囲んだコマンドのみ',
  'the name of this command': 'このコマンドの名前',
  'one of {0}': '{0} のいずれか',
  'the name of this weight': 'この重みの名前',
  'the {0} weight': '{0} の重み',
  'at least one above 0': '少なくとも1つは 0 より大きい値',
  'Can you shorten the request? It has {0} characters and the limit is {1}. Put long logs in a file in the repository.':
    '依頼を短くしていただけますか？現在{0}文字で、上限は{1}文字です。長いログはリポジトリ内のファイルに置いてください。',
  'Can you save the request as UTF-8? It is UTF-16, or not text.':
    '依頼を UTF-8 で保存していただけますか？UTF-16 か、テキスト以外の形式になっています。',
  'only one of them': 'いずれか1つだけ',
  'What is the goal? The request names none; describe the change in a sentence or two.':
    '目標は何ですか？依頼に記載がありません。変更内容を1〜2文で説明してください。',
  'How can the bug be reproduced? A bugfix needs bug_repro; add a "Bug reproduction" section.':
    'バグはどうすれば再現できますか？バグ修正には bug_repro が必要です。「再現手順」のセクションを追加してください。',
  'the name of a branch': 'ブランチ名',
  'PROVIDER:ID, as in the `model` setting': '`model` 設定と同じ PROVIDER:ID の形式',
  'an amount of US dollars above 0, such as $5': '$5 のような、0 より大きい米ドルの金額',
  "The issue's {0} was ignored, because it is not {1}.": 'Issue の {0} は無視しました。有効な値: {1}。',
  "The issue's {0} was ignored, because it is in a section that describes the bug.":
    '不具合を説明するセクションにあるため、Issue の {0} は無視しました。',
  "The issue's {0} was ignored, because its author has no write access.":
    '作成者に書き込み権限がないため、Issue の {0} は無視しました。',
  'What should {0} be? The request says {1}; write {2}.':
    '{0} には何を指定しますか？依頼には {1} と書かれています。有効な書き方: {2}。',
  'a programming language, such as typescript, javascript, python, go, rust or java':
    'typescript、javascript、python、go、rust、java などのプログラミング言語',
  'a share from 0 to 1 or a percentage, such as 0.8 or 80%': '0.8 や 80% のような、0〜1 の割合またはパーセント',
  'a number that is not negative, such as 0.4 or 40%': '0.4 や 40% のような、0 以上の数',
  'a whole number from 1 to 10': '1〜10 の整数',
  'a relative path inside the repository, such as packages/api': 'packages/api のような、リポジトリ内の相対パス',

  // review
  'The change is too large for it.': '変更が大きすぎてレビューできません。',
  'Split the issue into smaller ones.': 'Issue を小さく分割してください。',
  'It could not run.': '実行できませんでした。',
  'Check its usage limit and settings in the Cursor dashboard.':
    'Cursor のダッシュボードで利用上限と設定を確認してください。',
  'Its run failed.': '実行が失敗しました。',
  "See the job's log, which its comment links to.": 'コメントからリンクされているジョブのログを確認してください。',
  'It did not review this pull request.': 'このプルリクエストはレビューされませんでした。',
  "Check Code Review's spending limit and settings for this repository.":
    'このリポジトリでの Code Review の支出上限と設定を確認してください。',
  'Its reviews are paused.': 'レビューが一時停止されています。',
  'Resume them from its summary comment.': 'サマリーコメントから再開してください。',
  'It reviews once the pull request is ready.': 'プルリクエストがレビュー可能になるとレビューされます。',
  'It skipped this pull request.': 'このプルリクエストはスキップされました。',
  "Give the agent's account a CodeRabbit seat, and check `reviews.auto_review` in .coderabbit.yaml.":
    'エージェントのアカウントに CodeRabbit のシートを割り当て、.coderabbit.yaml の `reviews.auto_review` を確認してください。',
  'It reached its rate limit.': 'レート制限に達しました。',
  'Ask it again once the limit has reset.': '制限の解除後に再依頼してください。',
  'Its review failed.': 'レビューが失敗しました。',
  'See its comment, then ask it again.': 'レビュアーのコメントを確認してから再依頼してください。',
  'Ask it again.': '再依頼してください。',
  'It reached its usage limit.': '利用上限に達しました。',
  'Add credits, or ask it again later.': 'クレジットを追加するか、後で再依頼してください。',
  'It takes requests only from an account linked to Codex.': 'Codex と連携したアカウントからの依頼しか受け付けません。',
  "Turn on automatic reviews in Codex, or give the agent a linked account's token.":
    'Codex で自動レビューを有効にするか、連携済みアカウントのトークンをエージェントに渡してください。',
  'It could not review this pull request.': 'このプルリクエストをレビューできませんでした。',
  "Check its quota and size limits, and the organisation's policy for pull requests from bots.":
    'クォータとサイズの上限、およびボットのプルリクエストに関する Organization のポリシーを確認してください。',
  'It reached its quota.': 'クォータに達しました。',
  'Ask it again once the quota has reset.': 'クォータのリセット後に再依頼してください。',
  'This edition of Gemini Code Assist is retired.': 'このエディションの Gemini Code Assist は提供を終了しています。',
  'Move to the enterprise edition, or remove it from `reviewers`.':
    'Enterprise エディションに移行するか、`reviewers` から外してください。',
  'Check its plan and the filters in greptile.json.': 'プランと greptile.json のフィルターを確認してください。',
  "See the job's log.": 'ジョブのログを確認してください。',
  'Check its plan and limits, then ask it again.': 'プランと上限を確認してから再依頼してください。',
  'It says that the review did not run.': 'レビューは実行されなかったと報告されています。',
  'It is still reviewing.': 'まだレビュー中です。',
  'Its check is running.': 'チェックを実行中です。',
  'It has findings to be read.': '未確認の指摘があります。',
  'Its findings are being fixed.': '指摘を修正中です。',
  'The agent disputes its findings.': 'エージェントが指摘に異議を唱えています。',
  'Its check lists findings that it did not post.': '投稿されていない指摘がチェックに記載されています。',
  'Read them at {0}': '指摘はこちらで確認してください: {0}',
  'Approve it at {0}, or sign the agent in as a GitHub App so that its runs are not held.':
    '{0} で承認するか、実行が保留されないようにエージェントを GitHub App として認証してください。',
  'Its run is held until someone approves it.': '承認されるまで実行が保留されています。',
  "See {0}. A reviewer that refuses bots must allow the agent's account by name.":
    '{0} を確認してください。ボットを拒否するレビュアーでは、エージェントのアカウントを名前で許可する必要があります。',
  'Its check failed without a review.': 'レビューを行わないままチェックが失敗しました。',
  'It has not reviewed this commit.': 'このコミットはまだレビューされていません。',
  "Check that it is installed and reviews a bot's pull requests.":
    'インストール済みで、ボットのプルリクエストもレビュー対象であることを確認してください。',
  'List it under `reviewers` to have it asked and waited for.':
    '`reviewers` に指定すると、レビューを依頼して完了を待ちます。',

  // sandbox
  'Or accept that commands can reach your keys and files: `sandbox: off`, or `--no-sandbox`.':
    'または、コマンドがキーやファイルにアクセスできることを承知のうえで、`sandbox: off` か `--no-sandbox` を指定してください。',
  'Allow user namespaces. On Ubuntu: `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`. In a container: run it privileged, or with seccomp, AppArmor and system paths unconfined.':
    'ユーザー名前空間を許可してください。Ubuntu では `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0` を実行します。コンテナーでは、特権モードで実行するか、seccomp、AppArmor、システムパスの制限を解除してください。',
  "Give the job the tag of a runner that allows namespaces: one of GitLab.com's `saas-linux-*`, or your own with `privileged = true` under `[runners.docker]` or `[runners.kubernetes]`. A shell executor needs only user namespaces.":
    '名前空間を許可するランナーのタグをジョブに指定してください。GitLab.com の `saas-linux-*`、または `[runners.docker]` か `[runners.kubernetes]` に `privileged = true` を設定した独自のランナーが使えます。shell エグゼキューターではユーザー名前空間だけが必要です。',
  'The sandbox needs Linux or macOS, but the platform is {0}.':
    'サンドボックスには Linux か macOS が必要ですが、現在のプラットフォームは {0} です。',
  'Use a Linux runner, or WSL 2. {0}': 'Linux のランナーか WSL 2 を使ってください。{0}',
  'The sandbox cannot start: {0} not found.': 'サンドボックスを起動できません: {0} が見つかりません。',
  'Install them: `sudo apt-get install bubblewrap socat`. {0}':
    '`sudo apt-get install bubblewrap socat` でインストールしてください。{0}',
  'The sandbox cannot start: {0}': 'サンドボックスを起動できません: {0}',
  'a file outside the work tree is writable': 'ワークツリー外のファイルに書き込めます',
  'The sandbox failed its own test: {0}.': 'サンドボックスのセルフテストに失敗しました: {0}。',
};
