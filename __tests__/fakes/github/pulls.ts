import { hasCheckPassed } from './checks.js';
import { createValidationError, GitHubHttpError } from './errors.js';
import { emitEvent, emitItemEvent } from './events.js';
import { addComment, createItem, setState } from './issues.js';
import { ACTIONS_BOT } from './tokens.js';

const CLOSING_KEYWORD =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:([\w.-]+\/[\w.-]+)#|#|https?:\/\/[^/\s]+\/(\S+?)\/issues\/)(\d+)/gi;
const CODE = /```[\s\S]*?```|`[^`\n]*`/g;

function parseClosingReferences(serverState, text) {
  return [...text.matchAll(CLOSING_KEYWORD)]
    .filter(([, short, long]) => (short ?? long ?? serverState.repository) === serverState.repository)
    .map((match) => Number(match[3]));
}

export function listClosingIssues(serverState, pull) {
  return pull.base === serverState.defaultBranch
    ? parseClosingReferences(serverState, pull.body.replace(CODE, ''))
    : [];
}

function closeIssues(serverState, by, numbers) {
  if (!serverState.settings.autoClose) return;
  for (const issue of serverState.issues().filter(({ number }) => numbers.includes(number)))
    setState(serverState, by, issue, 'closed');
}

export function openPull(
  serverState,
  by,
  { branch, base = serverState.defaultBranch, draft = false, forkHead, ...text },
) {
  if (by === ACTIONS_BOT && !serverState.settings.actionsMayOpenPulls) {
    throw new GitHubHttpError(403, 'GitHub Actions is not permitted to create or approve pull requests.');
  }
  const head = forkHead ?? serverState.repo.head(branch);
  if (!head) throw createValidationError('PullRequest', 'head', undefined, 'invalid');
  if (!serverState.repo.head(base)) throw createValidationError('PullRequest', 'base', undefined, 'invalid');
  if (!forkHead && listOpenPulls(serverState, branch).some((pull) => pull.base === base)) {
    throw createValidationError(
      'PullRequest',
      undefined,
      `A pull request already exists for ${serverState.repository.split('/')[0]}:${branch}.`,
    );
  }
  if (serverState.repo.contains(serverState.repo.head(base), head))
    throw createValidationError('PullRequest', undefined, `No commits between ${base} and ${branch}`);
  if (draft && !serverState.settings.drafts)
    throw createValidationError('PullRequest', undefined, 'Draft pull requests are not supported in this repository.');
  const fields = {
    ...text,
    branch,
    base,
    draft,
    head,
    fork: Boolean(forkHead),
    queued: false,
    threads: [],
    requestedReviewers: [],
  };
  const pull = createItem(serverState, by, 'pull', fields);
  serverState.items.push(pull);
  serverState.repo.setRef(`refs/pull/${pull.number}/head`, head);
  emitItemEvent(serverState, by, pull, 'opened');
  return pull;
}

function listOpenPulls(serverState, branch) {
  return serverState.pulls().filter((pull) => pull.state === 'open' && !pull.fork && pull.branch === branch);
}

export function findRules(serverState, ref, type) {
  const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1];
  return serverState.settings.rules.find((rule) => branch && rule.type === type && rule.branches.test(branch));
}

export function describeRuleViolation(ref, reason, classic) {
  const heading = classic
    ? `GH006: Protected branch update failed for ${ref}.`
    : `GH013: Repository rule violations found for ${ref}.`;
  return `error: ${heading}\n\n- ${reason}`;
}

/** The reason why `ref` is locked, if it is. */
export function getLockReason(serverState, ref) {
  if (listOpenPulls(serverState, ref.replace('refs/heads/', '')).some((pull) => pull.queued)) {
    return {
      reason:
        'A pull request for this branch has been added to a merge queue. Branches that are queued for merging cannot be updated.',
      classic: true,
    };
  }
  const rule = findRules(serverState, ref, 'locked');
  return rule && { reason: 'Changes must be made through a pull request.', classic: rule.classic };
}

/** Applies the side effects of a ref update. `after` is null for a deletion. */
export function handleRefUpdate(serverState, by, ref, before, after) {
  const branch = /^refs\/heads\/(.+)/.exec(ref)?.[1];
  if (!branch) return;
  emitEvent(serverState, by, 'push', { ref, before, after, deleted: !after });
  for (const pull of listOpenPulls(serverState, branch)) {
    if (!after) {
      setState(serverState, by, pull, 'closed');
      continue;
    }
    pull.head = after;
    serverState.repo.setRef(`refs/pull/${pull.number}/head`, after);
    emitItemEvent(serverState, by, pull, 'synchronize', { before, after });
  }
  if (branch === serverState.defaultBranch && before && after) {
    closeIssues(
      serverState,
      by,
      parseClosingReferences(serverState, serverState.repo.git('log', '--format=%B', `${before}..${after}`)),
    );
  }
}

export function moveRef(serverState, by, ref, after) {
  const before = serverState.repo.ref(ref);
  serverState.repo.setRef(ref, after);
  handleRefUpdate(serverState, by, ref, before, after);
}

/** `settings.requiresUpToDate` is the rule "Require branches to be up to date before merging". */
export function isBehind({ settings, repo }, pull) {
  return settings.requiresUpToDate && pull.state === 'open' && !repo.contains(pull.head, repo.head(pull.base));
}

export function assertMergeable(serverState, pull, expectedHead = pull.head) {
  if (expectedHead !== pull.head)
    throw new GitHubHttpError(409, 'Head branch was modified. Review and try the merge again.');
  if (pull.draft) throw new GitHubHttpError(405, 'Pull Request is still a draft');
  if (pull.state !== 'open' || serverState.conflicted(pull))
    throw new GitHubHttpError(405, 'Pull Request is not mergeable');
  if (isBehind(serverState, pull)) throw new GitHubHttpError(405, 'Head branch is out of date');
  const { requiredChecks, classicRequiredChecks } = serverState.settings;
  const unmet = [...requiredChecks, ...classicRequiredChecks].find(
    (name) => !hasCheckPassed(serverState, pull.head, name),
  );
  if (unmet) throw new GitHubHttpError(405, `Required status check "${unmet}" is expected.`);
}

export function mergePull(serverState, by, pull, method = 'squash') {
  if (!serverState.settings.mergeMethods.includes(method)) {
    const kind = { merge: 'Merge commits', squash: 'Squash merges', rebase: 'Rebase merges' }[method];
    throw new GitHubHttpError(405, `${kind} are not allowed on this repository.`);
  }
  const { repo } = serverState;
  const base = repo.head(pull.base);
  const tree = repo.mergedTree(base, pull.head);
  if (pull.state !== 'open' || !tree) throw new GitHubHttpError(405, 'Pull Request is not mergeable');
  const message = `${pull.title} (#${pull.number})\n\n${repo.git('log', '--reverse', '--format=* %B', `${base}..${pull.head}`)}`;
  const parents = method === 'merge' ? [base, pull.head] : [base];
  const commit = repo.commitTree({ tree, parents, message, author: by, signed: true });
  Object.assign(pull, { state: 'merged', queued: false, mergedBy: by });
  moveRef(serverState, by, `refs/heads/${pull.base}`, commit);
  closeIssues(serverState, by, listClosingIssues(serverState, pull));
  emitItemEvent(serverState, by, pull, 'closed');
  if (serverState.settings.deleteBranchOnMerge && !pull.fork)
    moveRef(serverState, by, `refs/heads/${pull.branch}`, null);
  return commit;
}

/** Each of `comments` is `{path, body, line?, startLine?, side?, severity?}`. Without a line it is on the whole file. */
export function addReview(
  serverState,
  by,
  pull,
  { state = 'COMMENTED', body = '', comments = [], commit = pull.head },
) {
  if (by === pull.author && ['APPROVED', 'CHANGES_REQUESTED'].includes(state)) {
    throw new GitHubHttpError(422, 'Review Can not approve or request changes on your own pull request');
  }
  const pending = state === 'PENDING';
  if (!pending && !by.endsWith('[bot]'))
    pull.requestedReviewers = pull.requestedReviewers.filter((login) => login !== by);
  const submitted = addComment(serverState, by, pull, body, { kind: 'review', state, commit, pending });
  const inline = comments.map(({ body: text, severity, path, line = null, startLine = null, side = 'RIGHT' }) => {
    const thread = serverState.addNode('PullRequestReviewThread', {
      path,
      line,
      startLine,
      side,
      commit,
      resolved: false,
      pull: pull.number,
    });
    pull.threads.push(thread);
    return addComment(serverState, by, pull, text, { kind: 'review_comment', thread, commit, severity, pending });
  });
  return { ...submitted, comments: inline };
}

/** GitHub wraps every reply in a review of its own, with no text. */
export function addThreadReply(serverState, by, thread, body) {
  const pull = serverState.item(thread.pull);
  const comment = addComment(serverState, by, pull, body, { kind: 'review_comment', thread, commit: thread.commit });
  addComment(serverState, by, pull, '', { kind: 'review', state: 'COMMENTED', commit: pull.head });
  return comment;
}
