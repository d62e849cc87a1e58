import type { Comment, PullRequest } from '../../domain/forge-entities.js';
import type { Forge } from '../../forge/forge.js';
import { isAuthorizedUser } from './authorization.js';

/** The latest verdict of each user with write access. */
export async function listHumanVerdicts(forge: Forge, pull: PullRequest): Promise<Comment[]> {
  const verdicts = pull.comments.filter(({ reviewState }) => reviewState && reviewState !== 'COMMENTED');
  const latestReviews = [...new Map(verdicts.map((review) => [review.author?.login, review])).values()];
  const trusted = await Promise.all(latestReviews.map((review) => isAuthorizedUser(forge, review.author)));
  return latestReviews.filter((_, index) => trusted[index]);
}

/** The logins whose latest verdict requests changes. */
export async function listChangeRequesters(forge: Forge, pull: PullRequest): Promise<string[]> {
  return (await listHumanVerdicts(forge, pull)).flatMap(({ reviewState, author }) =>
    reviewState === 'CHANGES_REQUESTED' && author ? author.login : [],
  );
}
