import * as z from 'zod';
import { type Comment, isSameLogin, type ReviewThread } from '../../../domain/forge-entities.js';
import { type GitLabApi, parseResponse } from '../api.js';
import type { GitLabNotes, NotePosition } from '../notes.js';
import { actorSchema, createTimeComparator, type MergeRequestItem } from '../schemas.js';

const REVIEW_STATES = new Map<string, Comment['reviewState']>([
  ['approved this merge request', 'APPROVED'],
  ['requested changes', 'CHANGES_REQUESTED'],
]);
const SUGGESTION = /^( {0,3}(?:`{3,}|~{3,})suggestion)(?::-(\d+)\+(\d+))?[ \t]*$/gm;
/** GitLab's limit on the line offset of a suggestion, in each direction. */
const MAX_SUGGESTION_OFFSET = 100;

const versionsSchema = z.array(z.object({ head_commit_sha: z.string().nullable(), created_at: z.string() }));
type DiffVersions = z.output<typeof versionsSchema>;
const approvalsSchema = z.object({
  approved_by: z.array(z.object({ user: actorSchema, approved_at: z.string().nullish() })),
});

/** Returns comments, diff comments and reviews, oldest first. */
export async function readFeedback(
  api: GitLabApi,
  pull: MergeRequestItem,
  head: string,
  notes: GitLabNotes,
): Promise<Comment[]> {
  const reviewNotes = notes.systemNotes.filter(({ text }) => REVIEW_STATES.has(text));
  const needsVersions = reviewNotes.length > 0 || notes.comments.some(({ position }) => position);
  const versions = needsVersions
    ? await parseResponse(versionsSchema, api.rest.MergeRequests.allDiffVersions(api.id, pull.iid))
    : [];
  versions.sort(createTimeComparator((version) => version.created_at));

  const comments = notes.comments.map(({ comment, position }) =>
    position ? toReviewComment(comment, position, head, versions) : comment,
  );
  const reviews = reviewNotes.length > 0 ? await readReviews(api, pull, reviewNotes, versions) : [];
  return [...comments, ...reviews].sort(createTimeComparator((comment) => comment.createdAt));
}

/** Returns the head commit just before `time`. GitLab does not record the commit of a review. */
function getHeadAtTime(versions: DiffVersions, time: string): string | undefined {
  return versions.findLast(({ created_at }) => Date.parse(created_at) < Date.parse(time))?.head_commit_sha ?? undefined;
}

async function readReviews(
  api: GitLabApi,
  pull: MergeRequestItem,
  reviewNotes: GitLabNotes['systemNotes'],
  versions: DiffVersions,
): Promise<Comment[]> {
  const options = { mergerequestIId: pull.iid };
  const currentApprovals = await parseResponse(
    approvalsSchema,
    api.rest.MergeRequestApprovals.showConfiguration(api.id, options),
  );
  return reviewNotes.map(({ id, text, by, at }) => {
    const approval = currentApprovals.approved_by.find(({ user }) => by && isSameLogin(user?.login, by.login));
    const state = REVIEW_STATES.get(text);
    // The system note is created asynchronously, so a push can occur between an approval and its note.
    const approvedAt = state === 'APPROVED' ? approval?.approved_at : null;
    const submittedAt = approvedAt && Date.parse(approvedAt) < Date.parse(at) ? approvedAt : at;
    return {
      id,
      kind: 'review',
      on: 'pull',
      author: by,
      editor: null,
      body: '',
      url: `${pull.web_url}#note_${id}`,
      createdAt: at,
      updatedAt: at,
      reviewState: state === 'APPROVED' && !approval ? 'DISMISSED' : state,
      commit: getHeadAtTime(versions, submittedAt),
      acknowledged: true,
    };
  });
}

function toReviewComment(comment: Comment, position: NotePosition, head: string, versions: DiffVersions): Comment {
  // GitLab updates `head_sha` on each push until the commented line changes.
  const outdated = position.head_sha !== head;
  const { body, lines } = normalizeSuggestion(comment.body, position);
  const candidates = [position.head_sha, getHeadAtTime(versions, comment.createdAt)];
  const oldestVersion = versions.find((version) => candidates.includes(version.head_commit_sha));
  return {
    ...comment,
    kind: 'review_comment',
    body,
    commit: oldestVersion?.head_commit_sha ?? position.head_sha ?? undefined,
    thread: comment.thread && {
      ...comment.thread,
      outdated,
      path: position.new_path ?? null,
      lines: outdated ? null : lines,
    },
  };
}

/**
 * Converts `suggestion:-1+2` to a plain suggestion and a line range. Its offsets are relative to the comment's last
 * line, regardless of the selected range.
 */
function normalizeSuggestion(body: string, position: NotePosition): { body: string; lines: ReviewThread['lines'] } {
  const { new_line: line, line_range: range } = position;
  if (!line) return { body, lines: null };
  const [suggestion, ...otherSuggestions] = body.matchAll(SUGGESTION);
  if (!suggestion || otherSuggestions.length > 0) {
    const length = range?.start.new_line && range.end.new_line ? range.end.new_line - range.start.new_line : 0;
    return { body, lines: { start: Math.max(1, line - Math.max(0, length)), end: line } };
  }
  const clampOffset = (count = '0'): number => Math.min(Number(count), MAX_SUGGESTION_OFFSET);
  const lines = { start: Math.max(1, line - clampOffset(suggestion[2])), end: line + clampOffset(suggestion[3]) };
  return { body: body.replace(SUGGESTION, '$1'), lines };
}
