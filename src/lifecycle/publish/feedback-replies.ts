import { t } from '../../domain/fixed-text.js';
import type { Story, WorkState } from '../../domain/work-state.js';
import { joinTextParagraphs } from '../../render/format.js';

type FeedbackStatus = 'fixed' | 'unchanged' | 'elsewhere' | 'unconfirmed';

/**
 * `fixed` needs the diff to reach the commented lines, or the model to say so and the diff to reach the commented
 * file. For a reviewer's finding the model's statement suffices, because the reviewer judges the new commit.
 */
export function getFeedbackStatus(story: Story | undefined, { acceptance }: WorkState): FeedbackStatus {
  if (!story?.changed || story.reportedFixed === false) return 'unchanged';
  const { source, reportedFixed, location, changeScope } = story;
  if (source === 'review' && reportedFixed) return 'fixed';
  if (location && changeScope === 'none') return 'elsewhere';
  // The acceptance check reads maintainers' comments, and its rejection may concern this one.
  if (source === 'human' && acceptance?.reasons.length && !story.suggestion) return 'unconfirmed';
  return reportedFixed || changeScope === 'lines' ? 'fixed' : 'unconfirmed';
}

/** The reply to the feedback of `story`, as plain text. `triageReply` was written before the change. */
export function describeFeedbackStatus(
  status: FeedbackStatus,
  story: Story | undefined,
  head: string,
  triageReply: string,
): string {
  const explanation = story?.result ?? (story && t`The request was: ${story.title}`);
  switch (status) {
    case 'fixed':
      return joinTextParagraphs(t`Fixed in ${head}.`, triageReply, explanation);
    case 'unchanged':
      return joinTextParagraphs(t`This led to no change.`, explanation);
    case 'elsewhere':
      return joinTextParagraphs(
        t`Please check ${head}: it does not change ${story?.location?.path}, so this stays open.`,
        explanation,
      );
    case 'unconfirmed':
      return joinTextParagraphs(
        t`Please check ${head}: nothing confirms that it addresses this, so this stays open.`,
        explanation,
      );
  }
}
