import * as z from 'zod';
import { takeFirstChars } from '../../../text/truncate.js';
import { ignoreClientErrors } from '../../client-error.js';
import type { IssueWrites, LabelDefinition } from '../../forge.js';
import type { GiteaContext } from '../context.js';
import { replyInThread } from '../pull-requests/reviews.js';
import { Comment, Issue, Label } from '../schemas.js';

const MAX_TITLE_CHARS = 255;
const DEFAULT_LABEL = { color: 'ededed', description: '' };

export function truncateTitle(title: string): string {
  return takeFirstChars(title, MAX_TITLE_CHARS);
}

/** The labels of the repository, and of its organization if it has one. Names are not unique. */
export async function listLabels({ api, getRepository }: GiteaContext): Promise<{ own: Label[]; inherited: Label[] }> {
  const { owner } = await getRepository();
  const [own, inherited] = await Promise.all([
    api.list('labels', Label),
    api.list(`/orgs/${owner.login}/labels`, Label).catch(ignoreClientErrors(404)),
  ]);
  return { own, inherited: inherited ?? [] };
}

export function createIssueWrites(context: GiteaContext): IssueWrites {
  const { api } = context;
  const labelIds = new Map<string, number>();

  /** Returns ids, because Gitea silently drops a name that does not match exactly. Creates the missing labels. */
  async function resolveLabels(labels: LabelDefinition[]): Promise<number[]> {
    if (labels.some(({ name }) => !labelIds.has(name.toLowerCase()))) {
      const { own, inherited } = await listLabels(context);
      for (const { name, id } of [...inherited, ...own]) labelIds.set(name.toLowerCase(), id);
    }
    const ids = [];
    for (const label of labels) {
      const key = label.name.toLowerCase();
      const id = labelIds.get(key) ?? (await api.write('POST', 'labels', label, Label)).id;
      labelIds.set(key, id);
      ids.push(id);
    }
    return ids;
  }
  const resolveNames = (names: string[]): Promise<number[]> =>
    resolveLabels(names.map((name) => ({ name, ...DEFAULT_LABEL })));

  return {
    async createIssue({ title, body, labels }) {
      const fields = { title: truncateTitle(title), body, labels: await resolveNames(labels) };
      const { number, html_url } = await api.write('POST', 'issues', fields, Issue);
      return { number, url: html_url };
    },
    closeIssue: async (issue) => void (await api.write('PATCH', `issues/${issue}`, { state: 'closed' })),
    ensureLabels: async (labels) => void (await resolveLabels(labels)),
    async updateLabels({ number }, { add, remove }) {
      if (add.length + remove.length === 0) return;
      const path = `issues/${number}/labels`;
      const current = await (add.length > 0
        ? api.write('POST', path, { labels: await resolveNames(add) }, z.array(Label))
        : api.get(path, z.array(Label)));
      const removedNames = remove.map((name) => name.toLowerCase());
      for (const { id } of current.filter(({ name }) => removedNames.includes(name.toLowerCase())))
        await api.write('DELETE', `${path}/${id}`);
    },

    async createComment({ number }, body, thread) {
      if (thread) return replyInThread(api, number, thread, body);
      return String((await api.write('POST', `issues/${number}/comments`, { body }, Comment)).id);
    },
    editComment: (_, id, body) =>
      api.write('PATCH', `issues/comments/${id}`, { body }).then(
        () => true,
        (error: unknown) => ignoreClientErrors(404)(error) ?? false,
      ),
    deleteComment: async (_, id) =>
      void (await api.write('DELETE', `issues/comments/${id}`).catch(ignoreClientErrors(404))),
    async acknowledgeComment(_, { id }) {
      await api.write('POST', `issues/comments/${id}/reactions`, { content: 'eyes' }).catch(ignoreClientErrors(404));
      context.acknowledgements.set(Number(id), true);
    },
  };
}
