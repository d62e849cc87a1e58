import * as z from 'zod';
import type { Issue } from '../../../domain/forge-entities.js';
import { ignoreAccessError } from '../../client-error.js';
import { type GiteaContext, isPublicRepository } from '../context.js';

/**
 * The API does not report who edited a text, or when. The web pages load that from these routes, which accept no token,
 * so it is available only where anonymous users can read the issue.
 */

const overviewSchema = z.object({ editedHistoryCountMap: z.record(z.string(), z.int()) });
const revisionsSchema = z.object({ results: z.array(z.object({ name: z.string(), value: z.int() })).min(2) });
/** The displayed name may be a full name, which anyone can choose. The avatar's URL has the login. */
const EDITOR_LOGIN = /^(?:<s>)?<img [^>]*?src="[^"]*\/user\/avatar\/([\w.-]+)\//;
const EDIT_TIME = /<relative-time [^>]*?datetime="([^"]+)"/;

/** The id under which the history stores the issue's own body. */
export const BODY_ID = 0;

/** Returns the edits of a comment, oldest first, or null if they are unknown. */
export type EditReader = (commentId: number) => Promise<Issue['edits'] | null>;

export async function createEditReader({ api, getRepository }: GiteaContext, number: number): Promise<EditReader> {
  async function readRoute<T>(route: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const url = `${api.endpoint.serverUrl}/${api.endpoint.path}/issues/${number}/content-history/${route}`;
    // A server that requires sign-in redirects to its login page.
    const readBody = (response: Response): Promise<unknown> => response.json().catch(() => null);
    const body = await api.sendRequest(url, { headers: {} }, true, readBody).catch(ignoreAccessError);
    return schema.safeParse(body).data;
  }

  const overview = isPublicRepository(await getRepository()) ? await readRoute('overview', overviewSchema) : undefined;
  return async (commentId) => {
    if (!overview) return null;
    if (!(commentId in overview.editedHistoryCountMap)) return [];
    const revisions = (await readRoute(`list?comment_id=${commentId}`, revisionsSchema))?.results;
    // The oldest revision is the original text.
    const edits = revisions
      ?.sort((left, right) => left.value - right.value)
      .slice(1)
      .map(parseRevision);
    return edits?.every((edit) => edit !== null) ? edits : null;
  };
}

function parseRevision({ name: html }: { name: string }): Issue['edits'][number] | null {
  const timeMs = Date.parse(EDIT_TIME.exec(html)?.[1]?.replace('&#43;', '+') ?? '');
  const login = EDITOR_LOGIN.exec(html)?.[1];
  return Number.isNaN(timeMs) ? null : { by: login ? { login, bot: false } : null, at: new Date(timeMs).toISOString() };
}
