import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { SetupError, TransientError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import { parseJson } from '../../domain/json.js';
import { type Forge, type RepositoryInfo, STATE_BRANCH, STATE_FILE, StateConflictError } from '../../forge/forge.js';
import { migrateRepositoryState } from './migration.js';
import { activateTask, type TaskSubject } from './open-tasks.js';
import { EMPTY_STATE, type RepositoryState, repositoryStateSchema, STATE_VERSION } from './schema.js';

const MAX_WRITE_ATTEMPTS = 3;

const headerSchema = z.object({ version: z.int() });

/** The state branch. Every write is a compare-and-swap against the revision that this run last saw. */
export interface StateStore {
  readonly state: RepositoryState;
  /** Whether the branch is missing or unreadable, in which case an active task is found by its labels. */
  readonly lost: boolean;
  /** Makes the open task of `subject` the active one, or none if it is null. The next write saves the change. */
  activate(subject: TaskSubject | null): void;
  read(path: string): Promise<string | null>;
  write(state: RepositoryState, message: string, files?: Record<string, string>): Promise<void>;
}

export async function loadStateStore(forge: Forge, stored: RepositoryInfo['state']): Promise<StateStore> {
  let revision = stored?.revision ?? null;
  let state = stored && (parseState(stored.text) ?? (await findLastValidState(forge)));

  async function commitFiles(files: Record<string, string>, message: string, writeId: string): Promise<string> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await forge.writeState(revision, files, message);
      } catch (error) {
        // The write may have been applied even though its response was lost.
        const { state: current } = await forge.getRepositoryInfo();
        if (current && parseState(current.text)?.writeId === writeId) return current.revision;
        // A conflict is a lost race only if the branch is at another revision.
        if (!(error instanceof StateConflictError) || (current?.revision ?? null) !== revision) throw error;
        if (attempt < MAX_WRITE_ATTEMPTS) continue;
        throw new TransientError(
          t`The forge rejected ${attempt} writes to the branch ${STATE_BRANCH} as conflicts, although no other run updated it. If this repeats, check the rules and hooks on that branch.`,
        );
      }
    }
  }

  return {
    get state() {
      return state ?? EMPTY_STATE;
    },
    get lost() {
      return state === null;
    },
    activate(subject) {
      state &&= activateTask(state, subject);
    },
    async read(path) {
      return revision === null ? null : ((await forge.readState(revision, [path]))[path] ?? null);
    },
    async write(nextState, message, files) {
      const stampedState = { ...nextState, writeId: randomUUID() };
      revision = await commitFiles(
        { ...files, [STATE_FILE]: `${JSON.stringify(stampedState)}\n` },
        message,
        stampedState.writeId,
      );
      state = stampedState;
    },
  };
}

/** Returns null for a corrupt file. Throws for a newer format, so that the run does not overwrite it. */
export function parseState(text: string | null): RepositoryState | null {
  const stored = parseJson(text ?? '');
  const { data: header } = headerSchema.safeParse(stored);
  if (header && header.version > STATE_VERSION) {
    throw new SetupError(
      t`The state branch has format ${header.version}, and this release reads formats up to ${STATE_VERSION}.`,
      t`Use the newer release of agent-action that wrote it.`,
    );
  }
  try {
    return repositoryStateSchema.parse(migrateRepositoryState(stored));
  } catch (error) {
    if (error instanceof z.ZodError) return null;
    throw error;
  }
}

async function findLastValidState(forge: Forge): Promise<RepositoryState | null> {
  for (const revision of await forge.listStateRevisions()) {
    const files = await forge.readState(revision, [STATE_FILE]);
    const state = parseState(files[STATE_FILE] ?? null);
    if (state) return state;
  }
  return null;
}
