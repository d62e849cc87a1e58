import * as z from 'zod';
import { memoizeAsync } from '../../../async/memoize.js';
import type { Comment, ReviewThread } from '../../../domain/forge-entities.js';
import { parseMarkerKey } from '../../../text/markers.js';
import type { GiteaApi } from '../api.js';
import { type GiteaContext, getAuthor } from '../context.js';
import { toComment } from '../issues/comments.js';
import type { EditReader } from '../issues/edit-history.js';
import { readFile } from '../repository.js';
import { PullReview, PullReviewComment } from '../schemas.js';

/** The listing also has pending reviews and review requests. */
const REVIEW_STATES: Record<string, Comment['reviewState']> = {
  APPROVED: 'APPROVED',
  REQUEST_CHANGES: 'CHANGES_REQUESTED',
  COMMENT: 'COMMENTED',
};

type LineComment = PullReviewComment & { review: PullReview };

export function listReviews(api: GiteaApi, pull: number): Promise<PullReview[]> {
  return api.list(`pulls/${pull}/reviews`, PullReview);
}

async function listLineComments(api: GiteaApi, pull: number, reviews: PullReview[]): Promise<LineComment[]> {
  const lists = reviews
    .filter(({ state, comments_count }) => state in REVIEW_STATES && comments_count > 0)
    .map(async (review) => {
      const comments = await api.get(`pulls/${pull}/reviews/${review.id}/comments`, z.array(PullReviewComment));
      return comments.map((comment) => ({ ...comment, review }));
    });
  return (await Promise.all(lists)).flat().sort((left, right) => left.id - right.id);
}

/** The submitted reviews of `pull`, and their line comments. */
export async function readReviews(
  context: GiteaContext,
  pull: { number: number; head: string },
  readEdits: EditReader,
): Promise<Comment[]> {
  const { api } = context;
  const [repository, reviews] = await Promise.all([context.getRepository(), listReviews(api, pull.number)]);
  const summaries = reviews.flatMap((review): Comment[] => {
    const state = REVIEW_STATES[review.state];
    if (!state || (state === 'COMMENTED' && review.body === '')) return [];
    const { id, user, body, html_url: url, commit_id: commit, submitted_at: createdAt } = review;
    return [
      {
        id: `review-${id}`,
        kind: 'review',
        on: 'pull',
        author: getAuthor(repository, { user, created_at: createdAt }),
        editor: null,
        body,
        url,
        createdAt,
        // `updated_at` also changes when a push makes the review stale.
        updatedAt: createdAt,
        reviewState: review.dismissed && state !== 'COMMENTED' ? 'DISMISSED' : state,
        commit,
        // A review cannot have reactions.
        acknowledged: true,
      },
    ];
  });

  const readLines = memoizeAsync(async (key: string) => {
    const [commit = '', path = ''] = key.split('\0');
    return (await readFile(api, commit, path))?.split('\n');
  });
  const threads = groupThreads(await listLineComments(api, pull.number, reviews));
  const lineComments = threads.map(async (comments) => {
    const thread = await describeThread(comments, pull.head, (commit, path) => readLines(`${commit}\0${path}`));
    const toLineComment = async (comment: LineComment): Promise<Comment> => ({
      ...(await toComment(context, comment, 'pull', readEdits)),
      kind: 'review_comment',
      commit: comment.review.commit_id,
      thread,
    });
    return Promise.all(comments.map(toLineComment));
  });
  return [...(await Promise.all(lineComments)).flat(), ...summaries];
}

type Thread = [LineComment, ...LineComment[]];

/**
 * Gitea has no thread ids. A reply from the web page joins the review of the comment that it answers. The agent's reply
 * is a review of its own, and belongs to the latest thread on its line.
 */
function groupThreads(comments: LineComment[]): Thread[] {
  const threads: Thread[] = [];
  for (const comment of comments) {
    const isAgentReply = parseMarkerKey(comment.body) !== null;
    const isAnswered = (other: LineComment): boolean =>
      other.path === comment.path &&
      other.position === comment.position &&
      other.original_position === comment.original_position &&
      (isAgentReply || other.review === comment.review);
    const thread = threads.findLast((candidate) => candidate.some(isAnswered));
    if (thread) thread.push(comment);
    else threads.push([comment]);
  }
  return threads;
}

/** The API does not report whether a comment is outdated, so its line is compared between the two commits. */
async function describeThread(
  [{ id, path, position, resolver, review }]: Thread,
  head: string,
  readLines: (commit: string, path: string) => Promise<string[] | undefined>,
): Promise<ReviewThread> {
  let outdated = false;
  if (position > 0 && review.commit_id !== head) {
    const [before, after] = await Promise.all([readLines(review.commit_id, path), readLines(head, path)]);
    outdated = after?.[position - 1] === undefined || after[position - 1] !== before?.[position - 1];
  }
  const lines = position > 0 && !outdated ? { start: position, end: position } : null;
  return { id: String(id), resolved: Boolean(resolver), outdated, path, lines };
}

/** Gitea 1.25 has no endpoint for a reply, so this posts a review with one comment on the thread's line and commit. */
export async function replyInThread(api: GiteaApi, pull: number, thread: string, body: string): Promise<string> {
  const comments = await listLineComments(api, pull, await listReviews(api, pull));
  const first = comments.find(({ id }) => String(id) === thread);
  if (!first) throw new Error(`Pull request ${pull} has no review comment with id ${thread}.`);
  const reply = { path: first.path, new_position: first.position, old_position: first.original_position, body };
  const fields = { event: 'COMMENT', commit_id: first.review.commit_id, comments: [reply] };
  const review = await api.write('POST', `pulls/${pull}/reviews`, fields, PullReview);
  return String((await listLineComments(api, pull, [review])).at(-1)?.id);
}
