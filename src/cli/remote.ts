import { InputError, SetupError } from '../domain/errors.js';
import { connectForge } from '../forge/connect.js';
import type { Forge, RepositoryInfo } from '../forge/forge.js';
import { getRedactor } from '../text/redact.js';

export function connectCliForge(repoDir: string): Promise<Forge> {
  return connectForge({ env: process.env, repoDir });
}

/** The agent silently ignores labels and comments from an account without write access. */
export async function assertWriteAccess(forge: Forge, { self, repository }: RepositoryInfo): Promise<void> {
  if (await forge.canWrite(self)) return;
  throw new SetupError(
    `The account ${self} has no write access to ${repository}, so the agent would ignore it.`,
    'Sign in with the token of a user who has write access.',
  );
}

export function assertNoSecret(text: string): void {
  if (getRedactor().containsKnownSecret(text))
    throw new InputError('The text contains one of your keys or tokens. Remove it.');
}
