import { createBareRepository } from '../git-http.js';
import { GitHubHttpError } from './errors.js';
import { createTokenStore } from './tokens.js';

const AGENT_WORKFLOW = 'name: Agent\non:\n  workflow_dispatch:\njobs: {}\n';
const RECORD_LISTS = ['items', 'labels', 'suites', 'statuses', 'events'];

/** The fake's state. `issues.ts`, `pulls.ts` and `checks.ts` mutate it, for user clients and the API. */
export function createServerState(options) {
  const { defaultBranch = 'main', files = { 'README.md': '# Widgets\n' }, now = Date.now } = options;
  const repo = createBareRepository(defaultBranch);
  if (files) {
    const content = { '.github/workflows/agent.yml': AGENT_WORKFLOW, ...files };
    repo.commit(`refs/heads/${defaultBranch}`, null, content, 'Initial commit', 'maintainer');
  }
  let lastSecond = 0;
  let lastId = 1000;

  const serverState = {
    repository: options.repository ?? 'acme/widgets',
    private: options.private ?? false,
    defaultBranch,
    repo,
    tokens: createTokenStore(),
    roles: { maintainer: 'admin', developer: 'write', triager: 'triage', ...options.roles },
    settings: {
      actionsMayOpenPulls: true,
      drafts: true,
      autoClose: true,
      deleteBranchOnMerge: false,
      mergeQueue: false,
      mergeMethods: ['merge', 'squash', 'rebase'],
      /** Required by a ruleset, and by classic protection. */
      requiredChecks: [],
      classicRequiredChecks: [],
      protectionHidden: false,
      /** `{branches: RegExp, type: 'locked' | 'signatures', classic?}` */
      rules: [],
      /** Classic protection as its settings page has it: `{pattern, ...}` with the fields of BranchProtectionRule. */
      protectionRules: [],
      /** Disabled for inactivity, and manually. */
      disabledWorkflows: [],
      manuallyDisabledWorkflows: [],
      /** If false, a review request for Copilot answers 201 and has no effect. */
      copilotAvailable: true,
      /** The GraphQL error type of `Ref.rules` and of `WorkflowRun.file`, or null if the field resolves. */
      rulesErrorType: null,
      workflowFileErrorType: null,
      /** If false, as on Enterprise Server, GITHUB_TOKEN creates no `pull_request` run instead of a held one. */
      holdsRuns: true,
      /** How many queries for a commit's checks omit a new run. */
      runRegistrationQueries: 0,
      issues: true,
      /** Numbers of issues that listings do not show yet. */
      unlisted: [],
      appInstalled: true,
      appTokenSeconds: 3600,
      /** Names of fields and types that an older server lacks. */
      missingFromSchema: [],
      ...options.settings,
    },
    /** Issues and pull requests share one number sequence. */
    items: [],
    /** Issues of other repositories. */
    elsewhere: [],
    labels: [],
    suites: [],
    statuses: [],
    projects: [],
    uploads: new Map(),
    events: [],
    nodes: new Map(),

    /** GitHub's timestamps have one-second resolution. Each change gets its own second, to preserve order. */
    tick() {
      lastSecond = Math.max(lastSecond + 1, Math.floor(now() / 1000));
      return new Date(lastSecond * 1000).toISOString().replace('.000', '');
    },
    addNode(type, record) {
      lastId += 1;
      Object.assign(record, { type, id: `${type}_${lastId}`, databaseId: lastId });
      serverState.nodes.set(record.id, record);
      return record;
    },
    node(id, ...types) {
      const record = serverState.nodes.get(id);
      if (record && (types.length === 0 || types.includes(record.type))) return record;
      throw new GitHubHttpError(404, `Could not resolve to a node with the global id of '${id}'`);
    },
    /** Takes a number, or anything that has one. */
    item(target) {
      const item = serverState.items[(target.number ?? target) - 1];
      if (!item) throw new GitHubHttpError(404, 'Not Found');
      if (item.deleted) throw new GitHubHttpError(410, 'This issue was deleted');
      return item;
    },
    /** What users and API requests have created, for `importRecords` of a new fake with the same options. */
    exportRecords() {
      const lists = RECORD_LISTS.map((name) => [name, serverState[name]]);
      return { lists, nodes: serverState.nodes, lastSecond, lastId };
    },
    importRecords(records) {
      for (const [name, list] of records.lists) serverState[name].splice(0, Infinity, ...list);
      serverState.nodes = records.nodes;
      // Serialization drops the non-enumerable `item` of a comment.
      for (const item of serverState.items) {
        for (const comment of item.comments) Object.defineProperty(comment, 'item', { value: item });
      }
      ({ lastSecond, lastId } = records);
    },
    issues: () => serverState.items.filter((item) => item.on === 'issue' && !item.deleted),
    pulls: () => serverState.items.filter((item) => item.on === 'pull'),
    conflicted: (pull) => !repo.mergedTree(repo.head(pull.base), pull.head),
  };
  return serverState;
}
