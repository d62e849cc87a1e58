import { addSpend, NO_SPEND, type Spend, subtractSpend } from '../../domain/usage.js';
import type { ReportMetrics } from '../public-json.js';
import type { ReportedTask } from '../sessions/late-merges.js';

type TaskSpend = Pick<ReportedTask, 'spend' | 'modelSpend'>;

/** Absorbs floating-point error in a difference of sums. */
const USD_EPSILON = 1e-6;

export function computeMetrics(tasks: ReportedTask[], openSpends: TaskSpend[]): ReportMetrics {
  const mergedCount = tasks.filter(({ outcome }) => outcome === 'merged').length;
  const mergeableCount = tasks.filter(({ outcome }) => outcome !== 'no_change').length;
  const sumSpend = (field: keyof Spend, spends: TaskSpend[]): number =>
    spends.reduce((sum, { spend }) => sum + spend[field], 0);
  const minutes = tasks.flatMap(({ startedAt, readyAt }) =>
    readyAt ? (Date.parse(readyAt) - Date.parse(startedAt)) / 60_000 : [],
  );
  const minutesToMerge = tasks.flatMap(({ outcome, isMergedLater, startedAt, finishedAt }) =>
    outcome === 'merged' && !isMergedLater ? (Date.parse(finishedAt) - Date.parse(startedAt)) / 60_000 : [],
  );
  const allSpends = [...tasks, ...openSpends];
  const counts = new Map<string, number>();
  for (const category of tasks.flatMap((task) => task.diagnoses)) counts.set(category, (counts.get(category) ?? 0) + 1);
  return {
    taskCount: tasks.length,
    mergedCount,
    mergeableCount,
    mergeRate: mergeableCount > 0 ? mergedCount / mergeableCount : null,
    medianMinutesToPull: computeMedian(minutes),
    medianMinutesToMerge: computeMedian(minutesToMerge),
    medianRounds: computeMedian(tasks.map((task) => task.rounds)),
    medianIterations: computeMedian(tasks.map((task) => task.iterations)),
    spend: { usd: sumSpend('usd', allSpends), unpricedTokens: sumSpend('unpricedTokens', allSpends) },
    finishedSpend: { usd: sumSpend('usd', tasks), unpricedTokens: sumSpend('unpricedTokens', tasks) },
    models: sumSpendByModel(allSpends),
    usdPerMerge: mergedCount > 0 ? sumSpend('usd', tasks) / mergedCount : null,
    diagnoses: Array.from(counts, ([category, count]) => ({ category, count })).sort((a, b) => b.count - a.count),
  };
}

function computeMedian(values: number[]): number | null {
  const sorted = values.toSorted((left, right) => left - right);
  const [low, high] = [Math.floor, Math.ceil].map((round) => sorted[round((sorted.length - 1) / 2)]);
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

/** `model` is null for spend with no recorded call: a killed run's reservation, or a task of release 1. */
function sumSpendByModel(spends: TaskSpend[]): ReportMetrics['models'] {
  const totals = new Map<string | null, Spend>();
  for (const [model, spend] of spends.flatMap(({ modelSpend = {} }) => Object.entries(modelSpend)))
    totals.set(model, addSpend(totals.get(model) ?? NO_SPEND, spend));
  const remainder = [...totals.values()].reduce(
    subtractSpend,
    spends.map(({ spend }) => spend).reduce(addSpend, NO_SPEND),
  );
  if (remainder.usd > USD_EPSILON || remainder.unpricedTokens > 0) totals.set(null, remainder);
  return Array.from(totals, ([model, spend]) => ({ model, spend })).sort(
    (left, right) => right.spend.usd - left.spend.usd,
  );
}
