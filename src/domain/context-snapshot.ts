import * as z from 'zod';

const commentSchema = z.object({ author: z.string(), trusted: z.boolean(), date: z.string(), body: z.string() });

const linkedItemSchema = z.object({
  repository: z.string(),
  number: z.int(),
  kind: z.enum(['issue', 'pull']),
  state: z.enum(['open', 'closed', 'merged']),
  url: z.string(),
  title: z.string(),
  body: z.string(),
  /** The changes of a pull request. */
  diff: z.string().optional(),
});

const screenshotSchema = z.object({
  filename: z.string(),
  url: z.string(),
  mediaType: z.enum(['image/png', 'image/jpeg', 'image/gif', 'image/webp']),
});

const issueFactsSchema = z.object({
  repository: z.string(),
  number: z.int(),
  url: z.string(),
  title: z.string(),
  body: z.string(),
  state: z.enum(['open', 'closed']),
  labels: z.array(z.string()),
  defaultBranch: z.string(),
  comments: z.array(commentSchema),
  linked: z.array(linkedItemSchema),
  screenshots: z.array(screenshotSchema),
  /** One note per omitted item, with the reason. */
  notes: z.array(z.string()),
});

/** The context collected before planning. Built once per task and immutable afterwards. */
export const contextSnapshotSchema = z.object({
  version: z.literal(1),
  github_context: issueFactsSchema.nullable(),
  tree: z.object({ files: z.array(z.string()), total: z.int(), layout: z.string() }),
  keyFiles: z.record(z.string(), z.string()),
  recentChanges: z.string(),
  relevantFiles: z.array(z.string()),
  /** The test files of those `relevantFiles` that have any. */
  relatedTests: z.record(z.string(), z.array(z.string())).optional(),
});

export type LinkedItem = z.output<typeof linkedItemSchema>;
export type IssueFacts = z.output<typeof issueFactsSchema>;
export type ContextSnapshot = z.output<typeof contextSnapshotSchema>;
/** A screenshot with its bytes in base64. The bytes are fetched for each run and never stored. */
export type Image = z.output<typeof screenshotSchema> & { data: string };
