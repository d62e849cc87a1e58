import { posix } from 'node:path';
import { t } from '../../domain/fixed-text.js';
import { type Candidate, isContainedIn } from './candidate.js';
import { type CommandNode, splitWords } from './commands/expand.js';
import { callsTask, isImpliedBuild, sharesTool } from './commands/tools.js';
import type { ConventionCommand } from './conventions.js';
import { findOwner, type PlanDraft } from './draft.js';

/** Adds the commands that convention files require, and replaces a test command that they prohibit. */
export function applyConventions(draft: PlanDraft, commands: ConventionCommand[]): void {
  const isSameCommand = (a: CommandNode, b: CommandNode): boolean =>
    a.directory === b.directory &&
    a.task === b.task &&
    (a.task !== null ? splitWords(a.command).every((word) => !word.startsWith('-')) : a.command === b.command);
  const forbidden = commands.filter(({ stance }) => stance === 'forbidden');
  const allowed = commands.filter(
    ({ node, stance }) => stance !== 'forbidden' && !forbidden.some((other) => isSameCommand(other.node, node)),
  );
  for (const { node, kind, source, stance, omissionReason } of allowed.toSorted(
    (a, b) => Number(b.stance === 'required') - Number(a.stance === 'required'),
  )) {
    const project = findOwner(draft.projects, node);
    if (draft.isConfigured(project, kind) || isImpliedBuild(node)) continue;
    if (omissionReason) {
      if (stance === 'required')
        draft.omittedChecks.push({
          command: node.command,
          source,
          reason: omissionReason,
          isNotable: omissionReason !== t`it rewrites files`,
        });
      continue;
    }
    const primary = draft.gates.find((gate) => gate.project === project && gate.kind === kind && gate.isPrimary);
    const gate: Candidate = {
      kind,
      node,
      env: {},
      project,
      source,
      origin: 'convention',
      isRequired: true,
      isPrimary: kind !== 'check' && !primary,
    };
    const prohibition = primary && forbidden.find((other) => isSameCommand(other.node, primary.node));
    // With arguments, a documented test command is an example of how to run one file.
    const isWholeSuite = kind === 'test' && node.task !== null && node.command.endsWith(posix.basename(node.task));
    if (primary && prohibition && (isWholeSuite || stance === 'required' || !/[/.]/.test(node.command))) {
      draft.omittedChecks.push({
        command: primary.node.command,
        source: primary.source,
        reason: t`${prohibition.source} prohibits it`,
        isNotable: false,
      });
      draft.gates[draft.gates.indexOf(primary)] = { ...gate, env: primary.env, isPrimary: true };
    } else if (isWholeSuite && !primary) draft.gates.push(gate);
    else if (stance === 'required') {
      const sameGates = draft.gates.filter((other) => other.kind !== 'coverage' && isContainedIn(node, [other.node]));
      for (const other of sameGates)
        Object.assign(other, { isRequired: true }, other.kind === 'e2e' && { origin: 'convention' });
      if (sameGates.length > 0) continue;
      if (primary?.origin === 'default' && (isWholeSuite || sharesTool(primary.node, node)))
        draft.gates[draft.gates.indexOf(primary)] = { ...gate, isPrimary: true };
      else if (callsTask(node) || !primary)
        draft.gates.push(kind === 'build' && primary ? { ...gate, kind: 'check' } : gate);
    }
  }
}
