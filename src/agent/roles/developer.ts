import * as z from 'zod';
import type { Config } from '../../domain/config.js';
import type { Role } from './role.js';
import { buildPrompts, LANGUAGE_PROMPT, POLICY_PROMPT, questionSchema, TRUST_PROMPT } from './shared-prompts.js';

const reportSchema = z.object({
  summary: z.string().describe('What the whole branch changes and why'),
  subject: z.string().optional().describe('Commit subject for this step'),
  criteria: z.array(z.string()).optional().describe('How each success criterion is met, in order, or "NOT MET: why"'),
  assumptions: z.array(z.string()).optional(),
  replies: z
    .array(z.object({ story: z.string(), fixed: z.boolean(), text: z.string() }))
    .optional()
    .describe('One for each story that quotes feedback, by id'),
  outcome: z.enum(['changed', 'no_change']).optional().describe('no_change needs evidence in summary'),
  lesson: z.string().optional().describe('A surprising repository fact for later tasks'),
  question: questionSchema.describe('For a person, only if you cannot go on'),
});

export type DeveloperReport = z.output<typeof reportSchema>;

const DEVELOPER_PROMPT = `You are a software engineer working unattended. Make the smallest complete change that meets \
the request, in the repository's style. Update the tests of behavior that the request changes.`;

const STYLE_PROMPTS: Record<Config['execution_style'], string> = {
  structured: 'Read the code, call plan, make the change with tests, run them, then call finish.',
  ai_autonomous: 'Choose your own approach and order; plan is optional. Call finish once you have verified the result.',
};

const GUIDELINES_PROMPT = `Fix causes. Check callers and edge cases, and look APIs up. Batch independent calls. After finish \
the harness runs all gates and commits, so run only relevant checks. Leave unrelated failures alone. Claim only what you saw.`;

const RULES = [POLICY_PROMPT, `${TRUST_PROMPT} ${LANGUAGE_PROMPT}`];
const ALL_TOOLS = ['bash', 'read', 'edit', 'write'] as const;

/** `role` without `criteria` in its shown result, for a request that lists no success criteria. */
export function hideCriteria<Result>(role: Role<Result>): Role<Result> {
  const schema = role.shownResult ?? role.result;
  const hasCriteria = schema instanceof z.ZodObject && 'criteria' in schema.shape;
  return hasCriteria ? { ...role, shownResult: schema.omit({ criteria: true }) } : role;
}

/** Plans and implements a task. Acts as the coordinator if its plan has `areas`. */
export function createSoloRole(style: Config['execution_style'], hasFeedback: boolean): Role<DeveloperReport> {
  return {
    name: 'solo',
    prompts: buildPrompts({
      job: `${DEVELOPER_PROMPT} ${STYLE_PROMPTS[style]}`,
      guidelines: GUIDELINES_PROMPT,
      rules: RULES,
    }),
    tools: ALL_TOOLS,
    result: reportSchema,
    shownResult: hasFeedback ? reportSchema : reportSchema.omit({ replies: true }),
  };
}

export const plannerRole: Role<DeveloperReport> = {
  name: 'planner',
  prompts: buildPrompts({
    job: `You plan a change to a real repository. Read the relevant code, change nothing, then call plan. A person \
confirms the plan before any work starts, so name the files and the approach.`,
    rules: RULES,
  }),
  tools: ['bash', 'read'],
  result: reportSchema,
};

export const trivialRole: Role<DeveloperReport> = {
  name: 'trivial',
  prompts: buildPrompts({
    job: `You make a tiny change to the files shown. You get one reply: put every edit call and then finish in it, \
without waiting for results. Change nothing else. If any part of the request needs another file, or facts \
that these do not hold, call only finish.`,
    rules: RULES,
  }),
  tools: ['edit'],
  result: reportSchema,
};

export const workerRole: Role<DeveloperReport> = {
  name: 'worker',
  prompts: buildPrompts({
    job: `${DEVELOPER_PROMPT} You are one worker of a team, each on a branch of their own: do your job alone, with its tests, then \
call finish. Use chat to tell the others of a shared file or interface that you change. Leave the criteria of others' jobs empty.`,
    guidelines: GUIDELINES_PROMPT,
    rules: RULES,
  }),
  tools: ALL_TOOLS,
  result: reportSchema,
};

export const conflictRole: Role<DeveloperReport> = {
  name: 'conflict',
  prompts: buildPrompts({
    job: `You resolve the conflicts of a git merge. Edit the files so that both sides' intent survives and no conflict \
marker remains, change nothing else, then call finish. If the two sides cannot both hold, finish with a question.`,
    guidelines: 'Regenerate a lock file with its tool instead of merging it by hand. Do not stage or commit.',
    rules: RULES,
  }),
  tools: ALL_TOOLS,
  result: reportSchema,
};
