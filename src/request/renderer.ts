import { DEFAULT_WEIGHTS, type ScoreWeights, type TaskRequest } from '../domain/request.js';
import { parseBlocks } from '../text/markdown.js';
import { splitSections } from './sections.js';

type StoryFields = { title: string; detail?: string };
type RequestFields = Partial<Omit<TaskRequest, 'text' | 'stories' | 'weights'>> & {
  goal: string;
  stories?: StoryFields[];
  weights?: Partial<ScoreWeights>;
};

/** Renders `fields` as Markdown that `parseRequest` parses back to the same values. */
export function renderRequest(fields: RequestFields): string {
  const weights = Object.entries(fields.weights ?? {}) as [keyof ScoreWeights, number][];
  const changedWeights = weights.filter(([name, weight]) => weight !== DEFAULT_WEIGHTS[name]);
  const sections: Record<string, string | number | null | undefined> = {
    Goal: renderProse(fields.goal),
    'Success criteria': renderList(fields.success_criteria),
    Constraints: renderList(fields.constraints),
    'Forbidden changes': renderList(fields.forbidden_changes?.map(renderPath)),
    'Allowed changes': renderList(fields.allowed_changes?.map(renderPath)),
    'Task type': fields.task_type,
    'Bug reproduction': renderProse(fields.bug_repro ?? ''),
    Stories: fields.stories?.map(renderStory).join('\n'),
    'Project root': fields.project_root && renderCodeSpan(fields.project_root),
    Language: fields.language,
    Commands: Object.entries(fields.commands ?? {})
      .map(renderCommand)
      .join('\n'),
    'Coverage target': fields.coverage_target,
    Weights: renderList(changedWeights.map((pair) => pair.join(': '))),
    'Loop settings': renderList(
      Object.entries(fields.loop_config ?? {}).map(([name, value]) => `${name}: ${value ?? ''}`),
    ),
    'Skill path': fields.skill?.path && renderCodeSpan(fields.skill.path),
    'Eval suite': fields.skill?.eval_suite && renderCodeSpan(fields.skill.eval_suite),
  };
  const parts = Object.entries(sections).flatMap(([name, body]) =>
    body || body === 0 ? [`## ${name}\n\n${body}`] : [],
  );
  return `${[...renderTitle(fields.title), ...parts].join('\n\n')}\n`;
}

function renderTitle(title = ''): string[] {
  const line = joinLines(title);
  if (!line) return [];
  const readsAsSection = splitSections(`# ${line}`).some((section) => section.name);
  return [readsAsSection ? `---\ntitle: ${JSON.stringify(line)}\n---` : `# ${line}`];
}

function joinLines(text: string): string {
  return text.trim().replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space));
}

function renderList(items: string[] = []): string {
  return items.map((item) => `- ${joinLines(item)}`).join('\n');
}

function renderPath(entry: string): string {
  return /[\s`]/.test(entry) ? entry : renderCodeSpan(entry);
}

function createBacktickFence(text: string, minLength: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((maxLength, run) => Math.max(maxLength, run.length), 0);
  return '`'.repeat(Math.max(minLength, longest + 1));
}

function renderCodeSpan(text: string): string {
  const padding = text.includes('`') ? ' ' : '';
  return [createBacktickFence(text, 1), text, createBacktickFence(text, 1)].join(padding);
}

function indentLines(text: string): string {
  return text.replace(/^(?=.)/gm, '  ');
}

function renderCommand([gate, command]: [string, string]): string {
  if (!command.includes('\n')) return `- ${gate}: ${renderCodeSpan(command)}`;
  return `- ${gate}:\n${indentLines([createBacktickFence(command, 3), command, createBacktickFence(command, 3)].join('\n'))}`;
}

function renderStory({ title, detail }: StoryFields, index: number): string {
  return [`- S${index + 1}: ${joinLines(title)}`, ...(detail ? [indentLines(detail.trim())] : [])].join('\n');
}

/** Text that would start a section of its own, or absorb the next one, becomes a blockquote. */
function renderProse(text: string): string {
  const body = text.trim();
  const probe = `## Goal\n\n${body}\n\n## End`;
  const isSafe = splitSections(probe)[1]?.body === body && parseBlocks(probe).at(-1)?.type === 'heading';
  return isSafe ? body : body.replace(/^/gm, '> ');
}
