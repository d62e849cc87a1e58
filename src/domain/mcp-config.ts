import * as z from 'zod';
import { t } from './fixed-text.js';

export const VARIABLE_REFERENCE = /\$\{(\w+)\}/g;
/** In `args`, the task's worktree. The server can then read it. */
export const WORKTREE_REFERENCE = '${AGENT_WORKTREE}';

const textSchema = z.string().trim().min(1);
const scalarSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const namesSchema = z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(textSchema));

const serverSchema = z
  .strictObject({
    /** Accepted so that an entry can be copied from `.mcp.json`. */
    type: z.enum(['stdio', 'http']).optional(),
    command: textSchema.optional(),
    args: z.array(scalarSchema).default([]),
    env: z.record(z.string(), scalarSchema).default({}),
    hosts: namesSchema.default([]),
    url: textSchema.optional(),
    headers: z.record(z.string(), scalarSchema).default({}),
    tools: namesSchema.optional().transform((names) => names ?? []),
  })
  .superRefine(({ command, args, env, hosts, url, headers, tools }, context) => {
    const commandWords = [command ?? '', ...args];
    const hasReference = (text: string): boolean => text.search(VARIABLE_REFERENCE) >= 0;
    const problems = [
      !command === !url && t`needs either command or url`,
      tools.length === 0 && t`needs tools, the names of the tools that the model may call, or "*"`,
      url && args.length + hosts.length + Object.keys(env).length > 0 && t`args, env and hosts need command, not url`,
      command && Object.keys(headers).length > 0 && t`headers need url, not command`,
      commandWords.some((word) => hasReference(word.replaceAll(WORKTREE_REFERENCE, ''))) &&
        t`command and args are visible to other processes, so pass variables in env`,
      commandWords.some((word) => word.includes(WORKTREE_REFERENCE)) &&
        Object.values(env).some(hasReference) &&
        t`a server that reads ${WORKTREE_REFERENCE} may run the model's code, so env cannot reference a variable`,
    ];
    for (const problem of problems) if (problem) context.addIssue(problem);
  });

export const mcpServersSchema = z
  .record(z.string(), serverSchema)
  .refine((servers) => Object.keys(servers).every((name) => /^[A-Za-z][\w-]{0,23}$/.test(name)), {
    error: t`a server name is a letter followed by at most 23 letters, digits, - or _`,
  })
  .default({});

export type McpServerConfig = z.output<typeof serverSchema>;

/** The environment variables that `servers` reference. */
export function listMcpVariables(servers: Record<string, McpServerConfig>): string[] {
  return Object.values(servers)
    .flatMap(({ url = '', env, headers }) => [url, ...Object.values(env), ...Object.values(headers)])
    .flatMap((text) => Array.from(text.matchAll(VARIABLE_REFERENCE), ([, name = '']) => name));
}
