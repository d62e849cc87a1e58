import * as z from 'zod';
import { isSameLogin } from '../../domain/forge-entities.js';
import { ALL_PAGES, type GitLabApi, parseResponse } from './api.js';

/** The lowest role that can push. Planners and Reporters below it can still apply labels. */
export const DEVELOPER = 30;
export const MAINTAINER = 40;

const membersSchema = z.array(
  z.object({
    username: z.string(),
    state: z.string(),
    access_level: z.int(),
    membership_state: z.string().default('active'),
  }),
);

const accountSchema = z.object({ username: z.string(), name: z.string(), commit_email: z.string() });
export type GitLabAccount = z.output<typeof accountSchema>;

export function readCurrentUser(api: GitLabApi): Promise<GitLabAccount> {
  return parseResponse(accountSchema, api.rest.Users.showCurrentUser());
}

/** Returns the highest direct or inherited access level of `login`, or 0 for a non-member. */
export async function getAccessLevel(api: GitLabApi, login: string): Promise<number> {
  const options = { ...ALL_PAGES, includeInherited: true, query: login };
  // `query` also matches substrings of user-chosen names, so the results are filtered by exact username.
  const members = await parseResponse(membersSchema, api.rest.ProjectMembers.all(api.id, options));
  const levels = members
    .filter((member) => isSameLogin(member.username, login))
    .filter((member) => member.state === 'active' && member.membership_state === 'active')
    .map((member) => member.access_level);
  return Math.max(0, ...levels);
}
