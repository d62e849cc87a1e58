import * as z from 'zod';
import { TASK_TYPES } from '../../domain/request.js';
import type { Role } from './role.js';
import { buildPrompts, LANGUAGE_PROMPT, TRUST_PROMPT } from './shared-prompts.js';

/** Read-only roles that generate text for the user to review. */

const MAX_GUIDES = 6;
const MAX_GUIDE_CHARS = 6000;
const lineSchema = z.string().trim().min(1).max(500);
const linesSchema = z.array(lineSchema).max(20);

/** Omits commands and allowed changes, which only a user may grant. */
const draftSchema = z.object({
  title: lineSchema.max(100),
  goal: z.string().trim().min(1).max(4000).describe('What should change and where, naming real files'),
  task_type: z.enum(TASK_TYPES).default('feature'),
  success_criteria: linesSchema.min(1).describe('Each one checkable by a test or a person'),
  constraints: linesSchema.default([]),
  forbidden_changes: linesSchema.default([]).describe('Paths or globs, only those that the person ruled out'),
  bug_repro: z.string().max(4000).default('').describe('For a bug, if the steps are known'),
  stories: linesSchema.default([]).describe('Only for work with several separate parts'),
  assumptions: linesSchema.default([]).describe('What you had to guess'),
});

type RequestDraft = z.output<typeof draftSchema>;

export const requestRole: Role<RequestDraft> = {
  name: 'request',
  prompts: buildPrompts({
    job: `You turn a person's loose wish into a request that a developer can act on without asking. Ground it in the \
repository: read the files that it concerns, then call finish. Keep to what they asked for, and do not design the solution.`,
    rules: [`${TRUST_PROMPT} ${LANGUAGE_PROMPT}`],
  }),
  tools: ['read'],
  result: draftSchema,
};

const guideSchema = z.object({
  name: z
    .string()
    .regex(/^[a-z0-9][a-z0-9-]{0,59}$/, { error: 'use lower-case letters, digits and hyphens' })
    .refine((name) => name !== 'readme', { error: 'name it after its topic' }),
  paths: z.array(lineSchema).min(1).max(10).describe('Globs of the files that it applies to'),
  body: z.string().trim().min(1).max(MAX_GUIDE_CHARS).describe('Markdown, starting with a heading'),
});

export type GuideDraft = z.output<typeof guideSchema>;

/** `validateGuide` returns an error message if a guide does not match the repository, or null. */
export function createGuideRole(validateGuide: (guide: GuideDraft) => string | null): Role<{ guides: GuideDraft[] }> {
  const validatedGuideSchema = guideSchema.superRefine((guide, context) => {
    const message = validateGuide(guide);
    if (message) context.addIssue({ code: 'custom', message });
  });
  const hasUniqueNames = (guides: GuideDraft[]): boolean =>
    new Set(guides.map(({ name }) => name)).size === guides.length;
  return {
    name: 'guides',
    prompts: buildPrompts({
      job: `You write guides that a coding agent is shown when it touches matching files. Find the kinds of change that \
recur in this repository, and read two or more examples of each. A guide gives the file layout, a template cut down from \
real code, the internal APIs to call, and do and don't lines, all with real paths in backticks. Leave out whatever would be \
true of other projects, what a linter enforces, and what the repository's instructions already say. Fewer guides, or none, \
are better than vague ones.`,
      rules: [TRUST_PROMPT],
    }),
    tools: ['read'],
    result: z.object({
      guides: z.array(validatedGuideSchema).max(MAX_GUIDES).refine(hasUniqueNames, { error: 'names must differ' }),
    }),
  };
}
