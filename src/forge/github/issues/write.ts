import * as z from 'zod';
import { SetupError } from '../../../domain/errors.js';
import { t } from '../../../domain/fixed-text.js';
import { ignoreClientErrors, isClientError } from '../../client-error.js';
import type { IssueWrites, ItemTarget, LabelDefinition } from '../../forge.js';
import { type GitHubApi, type GitHubCallOptions, sendMutation } from '../api.js';
import { ACKNOWLEDGMENT_REACTION, buildRepositoryQuery } from '../schemas.js';

const WRITE_OPTIONS = { requiredPermission: 'issues: write', isIdempotent: true };
const ISSUE_ROUTE = '/repos/{owner}/{repo}/issues/{number}';

const REPLY_MUTATION = `mutation Reply($thread: ID!, $body: String!) {
  reply: addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: $thread, body: $body }) { comment { id } }
}`;

function getWriteOptions(target: ItemTarget, isIdempotent: boolean): GitHubCallOptions {
  return { requiredPermission: target.on === 'pull' ? 'pull-requests: write' : 'issues: write', isIdempotent };
}

/** Writes to issues, and to the labels and comments that pull requests share with them. */
export function createIssueWrites(api: GitHubApi): IssueWrites {
  return {
    async createIssue({ title, body, labels }) {
      const createdSchema = z.object({ number: z.int(), html_url: z.string() });
      const options = { ...WRITE_OPTIONS, isIdempotent: false };
      const issue = await api
        .rest('POST /repos/{owner}/{repo}/issues', { title, body, labels }, createdSchema, options)
        .catch(ignoreClientErrors(410));
      if (!issue)
        throw new SetupError(
          t`Issues are disabled in this repository (HTTP 410).`,
          t`Switch them on under Settings, General, Features.`,
        );
      return { number: issue.number, url: issue.html_url };
    },

    async closeIssue(number) {
      const change = { number, state: 'closed', state_reason: 'completed' };
      await api.rest(`PATCH ${ISSUE_ROUTE}`, change, z.unknown(), WRITE_OPTIONS).catch(ignoreClientErrors(410));
    },

    ensureLabels: (labels) => ensureLabels(api, labels),

    async updateLabels(target, { add, remove }) {
      const { number } = target;
      const options = getWriteOptions(target, true);
      if (add.length > 0) await api.rest(`POST ${ISSUE_ROUTE}/labels`, { number, labels: add }, z.unknown(), options);
      for (const label of remove) {
        await api
          .rest(`DELETE ${ISSUE_ROUTE}/labels/{label}`, { number, label }, z.unknown(), options)
          .catch(ignoreClientErrors(404));
      }
    },

    async createComment(target, body, thread) {
      const options = getWriteOptions(target, false);
      if (thread) {
        const replySchema = z.object({ reply: z.object({ comment: z.object({ id: z.string() }) }) });
        return (await api.graphql(REPLY_MUTATION, { thread, body }, replySchema, options)).reply.comment.id;
      }
      const createdSchema = z.object({ node_id: z.string() });
      return (await api.rest(`POST ${ISSUE_ROUTE}/comments`, { number: target.number, body }, createdSchema, options))
        .node_id;
    },

    async editComment(target, id, body) {
      const edit = sendMutation(api, 'updateIssueComment', { id, body }, getWriteOptions(target, true));
      return (await edit.catch(ignoreClientErrors('NOT_FOUND'))) !== null;
    },

    async deleteComment(target, id) {
      await sendMutation(api, 'deleteIssueComment', { id }, getWriteOptions(target, true)).catch(
        ignoreClientErrors('NOT_FOUND'),
      );
    },

    async acknowledgeComment(target, comment) {
      const reaction = { subjectId: comment.id, content: ACKNOWLEDGMENT_REACTION };
      await sendMutation(api, 'addReaction', reaction, getWriteOptions(target, true)).catch(
        ignoreClientErrors('NOT_FOUND'),
      );
    },
  };
}

async function ensureLabels(api: GitHubApi, labels: LabelDefinition[]): Promise<void> {
  if (labels.length === 0) return;
  const query = buildRepositoryQuery(
    'Labels',
    labels.map((_, index) => `$l${index}: String!`).join(', '),
    labels.map((_, index) => `l${index}: label(name: $l${index}) { name }`).join('\n'),
  );
  const names = Object.fromEntries(labels.map(({ name }, index) => [`l${index}`, name]));
  const responseSchema = z.object({ repository: z.record(z.string(), z.object({}).nullable()) });
  const { repository } = await api.graphql(query, names, responseSchema, WRITE_OPTIONS);
  for (const { name, color, description } of labels.filter((_, index) => !repository[`l${index}`])) {
    const label = { name, color: color.replace('#', ''), description };
    await api.rest('POST /repos/{owner}/{repo}/labels', label, z.unknown(), WRITE_OPTIONS).catch((error) => {
      if (!isClientError(error, 422) || !error.message.includes('already_exists')) throw error;
    });
  }
}
