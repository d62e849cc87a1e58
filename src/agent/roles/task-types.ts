import type { TaskType } from '../../domain/request.js';
import { EVAL_SUITE_FORMAT } from '../../gates/skills/eval-suite.js';

const SKILL_FORMAT = `A skill is a folder with a SKILL.md: YAML front matter with \`name\` (the folder's name; lower case, \
digits and hyphens) and \`description\` (what it does and when to use it), then concise instructions. Put long material \
in files that it links to.`;

/** The text that each task type adds to the initial prompt. */
export const TASK_TYPE_ADVICE: Record<TaskType, string> = {
  feature: '',
  bugfix: 'This is a bug fix. Reproduce it first, and add a test that fails without the fix; the harness checks that.',
  refactor:
    'This is a refactoring. Keep behaviour and public interfaces as they are; existing assertions must still hold.',
  skill_creation: `Create an agent skill. ${SKILL_FORMAT}\n${EVAL_SUITE_FORMAT}`,
  skill_optimize: `Improve an agent skill until its eval cases pass. The eval suite is frozen by its hash: never change \
it, and do not copy its answers into the skill. ${SKILL_FORMAT}`,
};
