import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../domain/errors.js';
import type { Issue } from '../../domain/forge-entities.js';
import type { TaskRequest } from '../../domain/request.js';
import type { EngineOptions } from '../../engine/types.js';
import type { Forge, RepositoryInfo } from '../../forge/forge.js';
import { parseRequest } from '../../request/parser.js';
import { getRedactor, MASK } from '../../text/redact.js';
import { readTextFile } from '../local-files.js';

const SHORT_REFERENCE = /^(?<repository>[\w.-]+(?:\/[\w.-]+)+)?#(?<number>\d{1,9})$/;
const ISSUE_URL =
  /^https?:\/\/(?<host>[^/\s]+)\/(?<repository>\S+?)(?:\/-)?\/issues\/(?<number>\d{1,9})\/?(?:[#?]\S*)?$/;

/** The origin of a local run's request, and its text when it was last read. */
export const requestSourceSchema = z.object({
  /** An absolute path or an issue reference; empty for text that was passed in. */
  origin: z.string(),
  markdown: z.string(),
  issue: z.object({ number: z.int(), title: z.string(), labels: z.array(z.string()), trusted: z.boolean() }).optional(),
});

export type RequestSource = z.output<typeof requestSourceSchema>;

export function resolveOrigin(argument: string): string {
  return !existsSync(argument) && matchIssueReference(argument) ? argument : resolve(argument);
}

/** Reads a request file, or the issue that the argument or the file's entire content references. */
export async function readRequestSource(origin: string, repoDir: string): Promise<RequestSource> {
  const markdown = matchIssueReference(origin) ? origin : await readTextFile(origin);
  if (!markdown.trim()) throw new InputError(`${origin} is empty. Describe the change that you want in it.`);
  if (!matchIssueReference(markdown)) return { origin, markdown };
  const [{ forge, issue }, { isAuthorizedUser }] = await Promise.all([
    fetchIssue(markdown, repoDir),
    import('../../lifecycle/observe/authorization.js'),
  ]);
  const { number, title, labels, author, edits } = issue;
  const authorizations = await Promise.all(
    [author, ...edits.map(({ by }) => by)].map((actor) => isAuthorizedUser(forge, actor)),
  );
  const trusted = authorizations.every(Boolean);
  return { origin: markdown.trim(), markdown: issue.body, issue: { number, title, labels, trusted } };
}

/** A stored source is redacted, which breaks a command that contains a password. Reads it again if it is unchanged. */
export async function restoreSource(stored: RequestSource, repoDir: string): Promise<RequestSource> {
  if (!stored.origin || !stored.markdown.includes(MASK)) return stored;
  // A resume needs neither the request file nor the forge.
  const current = await readRequestSource(stored.origin, repoDir).catch(() => stored);
  return getRedactor().redactAll(current.markdown) === stored.markdown ? current : stored;
}

export function parseSourceRequest({ markdown, issue }: RequestSource): TaskRequest {
  const request = parseRequest(markdown, issue);
  // A command is executed, so only users with write access may specify one.
  return issue && !issue.trusted ? { ...request, commands: {} } : request;
}

export async function fetchIssueFacts(source: RequestSource, repoDir: string): ReturnType<EngineOptions['loadIssue']> {
  if (!source.issue) return null;
  const [{ forge, repositoryInfo, issue }, { collectIssueFacts }] = await Promise.all([
    fetchIssue(source.origin, repoDir),
    import('../../lifecycle/observe/issue-facts.js'),
  ]);
  return collectIssueFacts(forge, repositoryInfo, issue);
}

function matchIssueReference(text: string): { host?: string; repository?: string; number?: string } | undefined {
  return (SHORT_REFERENCE.exec(text.trim()) ?? ISSUE_URL.exec(text.trim()))?.groups;
}

interface FetchedIssue {
  forge: Forge;
  repositoryInfo: RepositoryInfo;
  issue: Issue;
}

/** `reference` may select the repository but never the server, because the server receives the token. */
async function fetchIssue(reference: string, repoDir: string): Promise<FetchedIssue> {
  const { connectForge } = await import('../../forge/connect.js');
  const { host, repository, number } = matchIssueReference(reference) ?? {};
  const connectRepository = async (env: NodeJS.ProcessEnv): Promise<Omit<FetchedIssue, 'issue'>> => {
    const forge = await connectForge({ env: { ...process.env, ...env }, repoDir });
    return { forge, repositoryInfo: await forge.getRepositoryInfo() };
  };
  let { forge, repositoryInfo } = await connectRepository({}).catch((error: unknown) => {
    if (error instanceof InputError && repository) return connectRepository({ GITHUB_REPOSITORY: repository });
    throw error;
  });
  const server = new URL(repositoryInfo.url);
  if (host && host.toLowerCase() !== server.host) {
    throw new InputError(`${reference.trim()} is not on ${server.host}. Run this in a clone of its repository.`);
  }
  if (repository && repository.toLowerCase() !== repositoryInfo.repository.toLowerCase()) {
    ({ forge, repositoryInfo } = await connectRepository({
      GITHUB_REPOSITORY: repository,
      GITHUB_SERVER_URL: server.origin,
    }));
  }
  const { issue } = await forge.readTaskView(Number(number), null);
  if (!issue) throw new InputError(`${repositoryInfo.repository} has no issue ${number}.`);
  if (issue.confidential)
    throw new InputError(`Issue ${number} is confidential. Save its text as a file, and run that.`);
  return { forge, repositoryInfo, issue };
}
