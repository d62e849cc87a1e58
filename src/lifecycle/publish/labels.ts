import { hasLabel, PAUSED_LABEL, READY_LABEL } from '../../domain/forge-entities.js';
import type { LabelDefinition } from '../../forge/forge.js';

const PHASE_LABELS = {
  implementing: { name: 'agent:implementing', color: '1d76db', description: 'The agent is working on this' },
  'in-review': { name: 'agent:in-review', color: 'fbca04', description: 'The agent waits for a reviewer or for CI' },
  'awaiting-human': { name: 'agent:awaiting-human', color: '5319e7', description: 'Ready for a person to test' },
  blocked: { name: 'agent:blocked', color: 'b60205', description: 'The agent needs an answer' },
} satisfies Record<string, LabelDefinition>;

export type LabeledPhase = keyof typeof PHASE_LABELS;

export const LABELS: LabelDefinition[] = [
  { name: READY_LABEL, color: '0e8a16', description: 'The agent may take this issue' },
  { name: PAUSED_LABEL, color: 'cccccc', description: 'The agent leaves this alone for now' },
  ...Object.values(PHASE_LABELS),
];

export function hasPhaseLabel(item: { labels: string[] }): boolean {
  return Object.values(PHASE_LABELS).some(({ name }) => hasLabel(item, name));
}

/** The change that leaves `item` with only the label of `phase`, or with no phase label if `phase` is null. */
export function getLabelChange(
  item: { labels: string[] },
  phase: LabeledPhase | null,
): { add: string[]; remove: string[] } {
  const expected = phase && PHASE_LABELS[phase].name;
  const names = Object.values(PHASE_LABELS).map(({ name }) => name);
  return {
    add: names.filter((name) => name === expected && !hasLabel(item, name)),
    remove: names.filter((name) => name !== expected && hasLabel(item, name)),
  };
}
