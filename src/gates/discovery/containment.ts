import { type Candidate, isContainedIn, listCheckKeys } from './candidate.js';
import { classifyCommand } from './commands/classify.js';
import { type CommandNode, splitWords } from './commands/expand.js';

/**
 * Makes each check run once. A gate that calls other gates is split into its remaining steps if that is safe, so that
 * failures stay independent. Otherwise the gates that it calls are dropped.
 */
export function removeContainedGates(candidates: Candidate[]): Candidate[] {
  let gates = [...candidates];
  // Smaller gates first, so that `check` is compared with what remains of `test`.
  for (const gate of candidates.toSorted((a, b) => listCheckKeys(a.node).length - listCheckKeys(b.node).length)) {
    if (!gates.includes(gate) || gate.kind === 'coverage') continue;
    const others = gates.filter((other) => other !== gate && other.kind !== 'coverage');
    const contained = others.filter(
      (other) =>
        isContainedIn(other.node, [gate.node]) &&
        (other.origin !== 'configured' || gate.origin === 'configured') &&
        // Otherwise a change to `other.project` alone would run neither.
        (other.project === gate.project || !gate.project.family) &&
        !gate.pathFilter,
    );
    if (contained.length === 0) continue;
    if (
      !gate.isRequired &&
      contained.some(({ isRequired }) => isRequired) &&
      !isContainedIn(
        gate.node,
        contained.map(({ node }) => node),
      )
    )
      continue;
    const parts = gate.origin === 'configured' ? null : splitGate(gate, contained);
    if (parts) {
      // `gate` has no path filter, so what it called must run for every change.
      for (const other of contained)
        Object.assign(other, { isRequired: other.isRequired || gate.isRequired, pathFilter: undefined });
      gates = gates.flatMap((other) => (other === gate ? parts : other));
      continue;
    }
    // The gates that run between a build and `gate` may need the build's output.
    const needsBuild = others.some((other) => !contained.includes(other) && other.kind !== 'build');
    const dropped = contained.filter(
      (other) => other.project === gate.project && (other.kind !== 'build' || gate.kind === 'build' || !needsBuild),
    );
    const droppedTest = dropped.find(({ kind }) => kind === 'test');
    if (droppedTest && gate.kind !== 'test') gate.kind = 'test';
    gate.isPrimary ||= dropped.some(({ kind, isPrimary }) => kind === gate.kind && isPrimary);
    gate.isRequired ||= dropped.some(({ isRequired }) => isRequired);
    gate.containsGates ||= dropped.length > 0;
    gates = gates.filter((other) => !dropped.includes(other));
  }
  return gates;
}

/** The gates that replace `gate`, or null if it cannot be split. */
function splitGate(gate: Candidate, contained: Candidate[]): Candidate[] | null {
  const containedNodes = contained.map(({ node }) => node);
  const steps = listRemainingSteps(gate.node, containedNodes);
  if (steps?.length === 0 && (gate.kind !== 'test' || contained.some(({ kind }) => kind === 'test'))) return [];
  const makeCommand = skipMakePrerequisites(gate.node, containedNodes);
  const nodes = steps ?? (makeCommand && [makeCommand]);
  if (!nodes || nodes.length === 0 || gate.kind === 'build') return null;
  const parts = nodes.map((node) => ({ ...gate, node, kind: classifyCommand(node) ?? 'check', isPrimary: false }));
  const testPart = parts.find(({ kind }) => kind === 'test');
  // A step that prepares the next one cannot run alone, since what a gate writes is undone.
  const hasPreparation = parts.slice(0, -1).some(({ node }) => (classifyCommand(node) ?? 'build') === 'build');
  // A test script must be called by name: the change may add a test file to it.
  const isTestLost =
    gate.kind === 'test' &&
    gate.isPrimary &&
    !(testPart && parts.every(({ node }) => node.children.length > 0 && node.task));
  if (hasPreparation || isTestLost) return null;
  if (testPart) testPart.isPrimary = gate.isPrimary && gate.kind === 'test';
  return parts.map((part) => (part.kind === 'build' ? { ...part, kind: 'check' } : part));
}

function listRemainingSteps(node: CommandNode, contained: CommandNode[]): CommandNode[] | null {
  if (isContainedIn(node, contained)) return [];
  const keys = listCheckKeys(node, true);
  if (keys.length === 0) return [];
  if (!contained.some((other) => listCheckKeys(other, true).some((key) => keys.includes(key)))) return [node];
  if (!node.isSeparable) return null;
  const steps = node.children.map((child) => listRemainingSteps(child, contained));
  return steps.every((step) => step !== null) ? steps.flat() : null;
}

/** `make -o TARGET` treats a prerequisite as up to date. */
function skipMakePrerequisites(node: CommandNode, contained: CommandNode[]): CommandNode | null {
  if (!/^make [\w.-]+$/.test(node.command)) return null;
  const skipped = node.children.filter(
    (child) => child.isPrerequisite && classifyCommand(child) !== 'build' && isContainedIn(child, contained),
  );
  if (skipped.length === 0) return null;
  const flags = skipped.map(({ command }) => `-o ${splitWords(command)[1]}`).join(' ');
  return {
    ...node,
    command: `make ${flags} ${node.task}`,
    children: node.children.filter((child) => !skipped.includes(child)),
  };
}
