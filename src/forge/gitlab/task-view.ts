import * as z from 'zod';
import { type Issue, isSameLogin, type PullRequest } from '../../domain/forge-entities.js';
import { parseMarkerKey } from '../../text/markers.js';
import { ignoreClientErrors } from '../client-error.js';
import { type Forge, filterPullRequestsByPrefix, type TaskTarget, type TaskView, toPullIssue } from '../forge.js';
import { ALL_PAGES, type GitLabApi, parseResponse } from './api.js';
import { findLastLabeledEvent } from './issues/backlog.js';
import { listHeadChecks, pipelineSchema } from './merge-requests/checks.js';
import { readFeedback } from './merge-requests/feedback.js';
import { type GitLabNotes, type NotesTarget, readNotes } from './notes.js';
import { CONFIDENTIAL_TITLE, canDiscloseContent, type GitLabProject, getIssueVisibilityLevel } from './project.js';
import { getBranchHead } from './repository.js';
import {
  actorSchema,
  type IssueItem,
  idSchema,
  isFromFork,
  issueItemSchema,
  type MergeRequestItem,
  mergeRequestItemSchema,
} from './schemas.js';
import { stripDraftPrefix } from './text.js';

/** An edit that toggles a checkbox is recorded only as the toggle, even if it changed other text. A new child item counts too. */
const EDIT_SYSTEM_NOTE =
  /^(?:(?:<\w+>)*changed (?:the description|title from)|marked the (?:checklist item|task) |added \S+ as child )/;

const mergeRequestDetailsSchema = mergeRequestItemSchema.extend({
  sha: z.string().nullable(),
  target_branch: z.string(),
  draft: z.boolean(),
  has_conflicts: z.boolean(),
  detailed_merge_status: z.string(),
  merge_when_pipeline_succeeds: z.boolean(),
  upvotes: z.int(),
  reviewers: z.array(idSchema),
  head_pipeline: pipelineSchema.nullish(),
});
const awardsSchema = z.array(z.object({ name: z.string(), user: actorSchema, created_at: z.string() }));

export interface GitLabContext {
  api: GitLabApi;
  project: GitLabProject;
  self: string;
}

type MergeRequestDetails = z.output<typeof mergeRequestDetailsSchema>;

interface BranchItems {
  details: MergeRequestDetails | null;
  branchHead: string | null;
}

/**
 * The issues and the notes' metadata each take one request for all `targets`. The rest is read by REST for each task,
 * because GraphQL has no label events or line ranges, and rounds timestamps to seconds.
 */
export async function readTaskViews(context: GitLabContext, targets: TaskTarget[]): Promise<TaskView[]> {
  const { api, self } = context;
  const issueNumbers = targets.filter(({ on }) => on === 'issue').map(({ number }) => number);
  const [issues, branches] = await Promise.all([
    fetchIssues(api, issueNumbers),
    Promise.all(targets.map((target) => readBranch(api, target))),
  ]);
  // Read after the issues, so that every edit in their text has a system note.
  const notesTargets = [
    ...issues.map((issue) => toNotesTarget('issue', issue)),
    ...branches.flatMap(({ details }) => (details ? toNotesTarget('pull', details) : [])),
  ];
  const notes = await readNotes(api, notesTargets, self);
  const getNotes = ({ web_url }: { web_url: string }): GitLabNotes =>
    notes[notesTargets.findIndex(({ url }) => url === web_url)] as GitLabNotes;

  return Promise.all(
    targets.map(async ({ on, number }, index) => {
      const { details, branchHead } = branches[index] as BranchItems;
      const issue = on === 'issue' ? issues.find(({ iid }) => iid === number) : undefined;
      const adoptedPull = on === 'pull' ? details : null;
      const [pull, labeled] = await Promise.all([
        details && readPullRequest(context, details, branchHead, getNotes(details)),
        issue || adoptedPull ? findLastLabeledEvent(api, { on, number }) : null,
      ]);
      if (issue) return { issue: toIssue(context, issue, getNotes(issue), labeled), pull, branchHead };
      return {
        issue: adoptedPull && pull && toPullIssue(pull, { author: adoptedPull.author, labeled }),
        pull,
        branchHead,
      };
    }),
  );
}

function toNotesTarget(on: NotesTarget['on'], { iid, web_url }: { iid: number; web_url: string }): NotesTarget {
  return { on, number: iid, url: web_url };
}

/** Omits the issues that do not exist. Only a 404 proves that, so one that the listing lacks is requested alone. */
async function fetchIssues(api: GitLabApi, iids: number[]): Promise<IssueItem[]> {
  const listedIssues =
    iids.length > 1
      ? await parseResponse(z.array(issueItemSchema), api.rest.Issues.all({ projectId: api.id, iids, ...ALL_PAGES }))
      : [];
  const fetchIssue = (iid: number): Promise<IssueItem | null> =>
    parseResponse(issueItemSchema, api.rest.Issues.show(iid, { projectId: api.id })).catch(ignoreClientErrors(404));
  const issues = await Promise.all(iids.map((iid) => listedIssues.find((item) => item.iid === iid) ?? fetchIssue(iid)));
  return issues.filter((issue) => issue !== null);
}

function toIssue(
  { project, self }: GitLabContext,
  issue: IssueItem,
  notes: GitLabNotes,
  labeled: Issue['labeled'],
): Issue {
  const fullIssue: Issue = {
    id: String(issue.id),
    number: issue.iid,
    url: issue.web_url,
    title: issue.title,
    body: issue.description,
    open: issue.state === 'opened',
    labels: issue.labels,
    author: issue.author,
    labeled,
    edits: notes.systemNotes.filter(({ text }) => EDIT_SYSTEM_NOTE.test(text)).map(({ by, at }) => ({ by, at })),
    comments: notes.comments.map(({ comment }) => comment),
  };
  return canDiscloseContent(project, getIssueVisibilityLevel(project, issue))
    ? fullIssue
    : stripConfidentialContent(fullIssue, self);
}

/** Retains only the agent's marked comments, which it needs to avoid posting duplicates. */
function stripConfidentialContent(issue: Issue, self: string): Issue {
  const comments = issue.comments.filter(
    ({ author, body }) => isSameLogin(author?.login, self) && parseMarkerKey(body),
  );
  return { ...issue, confidential: true, title: CONFIDENTIAL_TITLE, body: '', edits: [], comments };
}

export function fetchMergeRequest(api: GitLabApi, number: number): Promise<MergeRequestDetails> {
  return parseResponse(mergeRequestDetailsSchema, api.rest.MergeRequests.show(api.id, number));
}

async function readBranch(api: GitLabApi, { on, number, branch }: TaskTarget): Promise<BranchItems> {
  if (on === 'pull') {
    const details = await fetchMergeRequest(api, number).catch(ignoreClientErrors(404));
    return { details, branchHead: details && (await getBranchHead(api, details.source_branch)) };
  }
  if (!branch) return { details: null, branchHead: null };
  const [branchHead, mergeRequest] = await Promise.all([
    getBranchHead(api, branch),
    findBranchMergeRequest(api, branch),
  ]);
  return { branchHead, details: mergeRequest ? await fetchMergeRequest(api, mergeRequest.iid) : null };
}

async function readPullRequest(
  { api, project }: GitLabContext,
  details: MergeRequestDetails,
  branchHead: string | null,
  notes: GitLabNotes,
): Promise<PullRequest> {
  // `details.sha` is updated asynchronously, some seconds after a push.
  const head = (details.state === 'open' ? branchHead : null) ?? details.sha ?? '';
  const behind = details.sha === head && details.detailed_merge_status === 'need_rebase';
  const [comments, checks, thumbsUp, baseHead] = await Promise.all([
    readFeedback(api, details, head, notes),
    listHeadChecks(api, project, {
      url: details.web_url,
      head,
      isOpen: details.state === 'open',
      pipeline: details.head_pipeline,
    }),
    details.upvotes > 0 ? readThumbsUp(api, details.iid) : [],
    details.has_conflicts || behind ? getBranchHead(api, details.target_branch) : null,
  ]);
  return {
    id: String(details.id),
    number: details.iid,
    url: details.web_url,
    title: stripDraftPrefix(details.title),
    body: details.description,
    state: details.state,
    draft: details.draft,
    head,
    base: details.target_branch,
    baseHead,
    // `has_conflicts` is also true while there is no commit to merge.
    conflicted: details.has_conflicts && details.sha === head && details.detailed_merge_status !== 'commits_status',
    behind,
    queued: details.merge_when_pipeline_succeeds,
    labels: details.labels,
    comments,
    checks,
    thumbsUp,
  };
}

async function readThumbsUp(api: GitLabApi, pull: number): Promise<PullRequest['thumbsUp']> {
  const awards = await parseResponse(awardsSchema, api.rest.MergeRequestAwardEmojis.all(api.id, pull, ALL_PAGES));
  return awards.flatMap(({ name, user, created_at }) =>
    name === 'thumbsup' && user ? { by: user, at: created_at } : [],
  );
}

/** Returns the open non-fork merge request of `sourceBranch`, else its newest. */
export async function findBranchMergeRequest(
  api: GitLabApi,
  sourceBranch: string,
): Promise<MergeRequestItem | undefined> {
  const pulls = (await listMergeRequests(api, { sourceBranch })).filter((pull) => !isFromFork(pull));
  return pulls.find(({ state }) => state === 'open') ?? pulls[0];
}

export async function listPullRequests(
  api: GitLabApi,
  project: GitLabProject,
  prefix: string,
  issue: number,
): ReturnType<Forge['listPullRequests']> {
  const listings = await Promise.all([listMergeRequests(api, { maxPages: 1 }), listRelatedMergeRequests(api, issue)]);
  const nonForkPulls = listings.flat().filter((pull) => pull.project_id === project.id && !isFromFork(pull));
  return filterPullRequestsByPrefix(
    nonForkPulls.map(({ iid, source_branch, state }) => ({ number: iid, branch: source_branch, state })),
    prefix,
  );
}

/** Lists the merge requests, in any project, that reference `issue`. */
export function listRelatedMergeRequests(api: GitLabApi, issue: number): Promise<MergeRequestItem[]> {
  return parseResponse(z.array(mergeRequestItemSchema), api.rest.Issues.allRelatedMergeRequests(api.id, issue));
}

function listMergeRequests(
  api: GitLabApi,
  filter: { sourceBranch?: string; maxPages?: number },
): Promise<MergeRequestItem[]> {
  return parseResponse(
    z.array(mergeRequestItemSchema),
    api.rest.MergeRequests.all({ projectId: api.id, ...ALL_PAGES, ...filter }),
  );
}
