import * as z from 'zod';
import { memoizeAsync } from '../../async/memoize.js';
import { isSameLogin } from '../../domain/forge-entities.js';
import { ignoreAccessError, ignoreClientErrors } from '../client-error.js';
import type { Forge } from '../forge.js';
import type { GiteaApi } from './api.js';
import type { GiteaContext } from './context.js';
import { RepoCollaboratorPermission, Team, User } from './schemas.js';

const WRITE_PERMISSIONS = ['write', 'admin', 'owner'];

/** The permission endpoint ignores a team's access to single units, which is how the team form grants write access. */
export function createWriteAccessCheck({ api, getRepository, getSelf }: GiteaContext): Forge['canWrite'] {
  const getTeamWriters = memoizeAsync<void, User[]>(async () => {
    const teams = await listWriterTeams(api);
    return (await Promise.all(teams.map((team) => listTeamMembers(api, team)))).flatMap((members) => members ?? []);
  });
  const canWrite = memoizeAsync(async (login: string) => {
    // Only an administrator of the repository may ask about another account.
    if (isSameLogin(login, (await getSelf()).login)) return (await getRepository()).permissions.push;
    const access = await api
      .get(`collaborators/${encodeURIComponent(login)}/permission`, RepoCollaboratorPermission)
      .catch(ignoreClientErrors(404));
    if (!access) return false;
    if (WRITE_PERMISSIONS.includes(access.permission)) return true;
    return (await getTeamWriters()).some((member) => isSameLogin(member.login, login));
  });
  return (login) => canWrite(login.toLowerCase());
}

/** The teams with write access to the code unit. The status is 405 if a user owns the repository. */
export async function listWriterTeams(api: GiteaApi): Promise<Team[]> {
  const teams = await api.get('teams', z.array(Team)).catch(ignoreClientErrors(405));
  return teams?.filter(({ units_map: units }) => units?.['repo.code'] === 'write') ?? [];
}

/** Null if the account may not read the members of `team`. */
export function listTeamMembers(api: GiteaApi, team: Team): Promise<User[] | null> {
  return api.list(`/teams/${team.id}/members`, User).catch(ignoreAccessError);
}
