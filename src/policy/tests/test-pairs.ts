import { computeOverlapRatio } from '../compare.js';
import { listIdentifiers, listLiterals, listSubjects, type TestUnit } from './test-files.js';

const MAX_COMPARISONS = 250_000;
const MAX_REPLACEMENTS = 50;
const STOP_WORD = /^(?:test|tests|it|should|is|a|an|the|when|for|with|and|of|to|returns?)$/;

type Features = Record<'name' | 'subjects' | 'literals' | 'identifiers', Set<string>>;

function extractFeatures({ name, nodes }: TestUnit, removedNames: Set<string>): Features {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u);
  return {
    name: new Set(words.filter((word) => word && !STOP_WORD.test(word))),
    subjects: new Set(listSubjects(nodes).filter((subject) => !removedNames.has(subject))),
    literals: new Set(listLiterals(nodes).filter((literal) => literal !== name)),
    identifiers: new Set(listIdentifiers(nodes)),
  };
}

/** Greater than 0 if `next` is probably `old` renamed and edited: it calls the same code, with a like name or values. */
function computeSimilarity(old: Features, next: Features): number {
  const getOverlap = (feature: keyof Features): number => computeOverlapRatio(old[feature], next[feature]);
  const isSimilar =
    (old.subjects.size === 0 || getOverlap('subjects') >= 0.5) &&
    (getOverlap('name') > 0.5 || getOverlap(old.literals.size > 0 ? 'literals' : 'identifiers') >= 0.5);
  return isSimilar ? getOverlap('name') + getOverlap('literals') + getOverlap('identifiers') : 0;
}

/** Whether one of the `added` tests calls the same code as `removed`, and its name describes a related behavior. */
export function hasReplacement(removed: TestUnit, added: TestUnit[]): boolean {
  const { name, subjects } = extractFeatures(removed, new Set());
  const subjectText = [...subjects].join().toLowerCase();
  const words = [...name].filter((word) => !subjectText.includes(word));
  return added.slice(0, MAX_REPLACEMENTS).some((test) => {
    const next = extractFeatures(test, new Set());
    return computeOverlapRatio(subjects, next.subjects) >= 0.5 && computeOverlapRatio(words, next.name) > 1 / 3;
  });
}

/** Pairs each test in `before` with its counterpart in `after`. `removedNames` may have been renamed. */
export function pairTests(before: TestUnit[], after: TestUnit[], removedNames: Set<string>): Map<TestUnit, TestUnit> {
  const pairs = new Map<TestUnit, TestUnit>();
  const unmatched = new Set(after);
  const addPair = (old: TestUnit, next: TestUnit | undefined): void => {
    if (next && !pairs.has(old) && unmatched.delete(next)) pairs.set(old, next);
  };
  const listUnpaired = (): TestUnit[] => before.filter((unit) => !pairs.has(unit));
  const keyFunctions: ((unit: TestUnit) => string)[] = [
    ({ path, code }) => `${path}\0${code}`,
    ({ name, body }) => `${name}\0${body}`,
    ({ body }) => body,
    ({ path, name }) => `${path}\0${name}`,
    ({ name }) => name,
  ];
  for (const getKey of keyFunctions) {
    const candidates = new Map<string, TestUnit[]>();
    for (const unit of [...unmatched].reverse()) {
      if (!candidates.get(getKey(unit))?.push(unit)) candidates.set(getKey(unit), [unit]);
    }
    for (const unit of listUnpaired()) addPair(unit, candidates.get(getKey(unit))?.pop());
  }
  if (listUnpaired().length * unmatched.size > MAX_COMPARISONS) return pairs;
  const candidates = [...unmatched].map((next) => ({ next, features: extractFeatures(next, removedNames) }));
  const scored = listUnpaired().flatMap((old) => {
    const oldFeatures = extractFeatures(old, removedNames);
    return candidates.map(({ next, features }) => ({ old, next, score: computeSimilarity(oldFeatures, features) }));
  });
  for (const { old, next, score } of scored.sort((a, b) => b.score - a.score)) if (score > 0) addPair(old, next);
  return pairs;
}
