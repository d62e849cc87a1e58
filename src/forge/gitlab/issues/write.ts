import * as z from 'zod';
import { ignoreClientErrors } from '../../client-error.js';
import type { IssueWrites, ItemTarget } from '../../forge.js';
import { ALL_PAGES, type GitLabApi, parseResponse } from '../api.js';
import { idSchema } from '../schemas.js';
import { escapeNoteBody, escapeQuickActions, truncateTitle } from '../text.js';
import { labelNamesSchema } from './backlog.js';

/** Writes to issues, and to the labels and notes that merge requests have too. The two are numbered separately. */
export function createIssueWrites({ rest, id }: GitLabApi): IssueWrites {
  const getServices = ({ on }: ItemTarget) =>
    on === 'issue'
      ? { items: rest.Issues, notes: rest.IssueNotes, threads: rest.IssueDiscussions, emoji: rest.IssueNoteAwardEmojis }
      : {
          items: rest.MergeRequests,
          notes: rest.MergeRequestNotes,
          threads: rest.MergeRequestDiscussions,
          emoji: rest.MergeRequestNoteAwardEmojis,
        };

  return {
    async createIssue({ title, body, labels }) {
      const response = rest.Issues.create(id, truncateTitle(title), {
        description: escapeQuickActions(body),
        labels: labels.join(','),
      });
      const { iid, web_url } = await parseResponse(z.object({ iid: z.int(), web_url: z.string() }), response);
      return { number: iid, url: web_url };
    },
    async closeIssue(issue) {
      await rest.Issues.edit(id, issue, { stateEvent: 'close' });
    },
    async ensureLabels(labels) {
      const existingNames = await parseResponse(labelNamesSchema, rest.ProjectLabels.all(id, ALL_PAGES));
      const missing = labels.filter(
        ({ name }) => !existingNames.some((existingName) => existingName.toLowerCase() === name.toLowerCase()),
      );
      await Promise.all(
        missing.map(({ name, color, description }) =>
          rest.ProjectLabels.create(id, name, `#${color}`, { description }).catch(ignoreClientErrors(409)),
        ),
      );
    },
    async updateLabels(target, { add, remove }) {
      if (add.length + remove.length === 0) return;
      const change = { addLabels: add.join(','), removeLabels: remove.join(',') };
      await getServices(target).items.edit(id, target.number, change);
    },

    async createComment(target, body, thread) {
      const { notes, threads } = getServices(target);
      const createdNote = thread
        ? threads.addNote(id, target.number, thread, escapeNoteBody(body))
        : notes.create(id, target.number, escapeNoteBody(body));
      return String((await parseResponse(idSchema, createdNote)).id);
    },
    async editComment(target, note, body) {
      const edit = getServices(target).notes.edit(id, target.number, Number(note), { body: escapeQuickActions(body) });
      return (await edit.catch(ignoreClientErrors(404))) !== null;
    },
    async deleteComment(target, note) {
      await getServices(target).notes.remove(id, target.number, Number(note)).catch(ignoreClientErrors(404));
    },
    async acknowledgeComment(target, comment) {
      // GitLab also returns 404 if the reaction already exists.
      await getServices(target)
        .emoji.award(id, target.number, Number(comment.id), 'eyes')
        .catch(ignoreClientErrors(404));
    },
  };
}
