import type { Comment, PullRequest } from '../domain/forge-entities.js';
import type { Reviewer } from './reviewers.js';

const AGENT_MARKER = '<!-- agent-action:';
/** A part of a description has no timestamp, so it applies only to the commit that it names. */
const UNDATED = new Date(0).toISOString();

/** Converts the summaries that `reviewers` wrote into the description of `pull` to comments by those reviewers. */
export function extractDescriptionSummaries(pull: PullRequest, reviewers: Reviewer[]): Comment[] {
  // The agent's own part quotes the model, which must not be able to write its own review.
  const parts = pull.body.split(AGENT_MARKER);
  const externalText = parts.length > 1 ? `${parts[0]}\n${parts.slice(2).at(-1) ?? ''}` : pull.body;

  return [...new Set(reviewers.map(({ reader }) => reader))].flatMap((reader): Comment | [] => {
    const start = reader?.inDescription ? externalText.indexOf(reader.inDescription.start) : -1;
    if (!reader?.inDescription || start < 0) return [];
    return {
      id: `${pull.id}:${reader.name}`,
      kind: 'issue_comment',
      on: 'pull',
      author: { login: `${reader.apps[0]}[bot]`, bot: true },
      editor: null,
      body: externalText.slice(start).split(reader.inDescription.end, 1).join(''),
      url: pull.url,
      createdAt: UNDATED,
      updatedAt: UNDATED,
      acknowledged: true,
    };
  });
}
