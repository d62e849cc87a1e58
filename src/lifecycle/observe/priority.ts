import { memoizeText } from '../../async/memoize.js';
import type { Config } from '../../domain/config.js';
import type { RankFunction } from '../../forge/forge.js';
import { hasPhaseLabel } from '../publish/labels.js';
import type { RepositoryState } from '../state/schema.js';

/** Ignores case, spacing, punctuation and emoji, so `priority: high` matches `Priority::High` and `priority/high`. */
const normalizeLabel = memoizeText((label): string => {
  return label.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') || label;
});

/**
 * Ranks first the tasks that were open when the state was lost, then the items of `/agent next`, then by
 * `priority_labels`. A Project view has its own order, so the labels do not apply to it.
 */
export function createRankFunction({ priority_labels, project }: Config, { promoted }: RepositoryState): RankFunction {
  const tiers = project.url ? [] : priority_labels.map((labels) => labels.map(normalizeLabel));
  return (item) => {
    if (hasPhaseLabel(item)) return -promoted.length - 1;
    const promotedIndex = promoted.findIndex(({ on, number }) => on === item.on && number === item.number);
    if (promotedIndex >= 0) return promotedIndex - promoted.length;
    const labels = item.labels.map(normalizeLabel);
    const tierIndex = tiers.findIndex((tier) => tier.some((label) => labels.includes(label)));
    return tierIndex < 0 ? tiers.length : tierIndex;
  };
}
