import { posix } from 'node:path';
import { t } from '../../domain/fixed-text.js';
import type { GateKind } from '../plan.js';
import {
  classifyCommand,
  findOmissionReason,
  getToolKind,
  isRewriteOnlyCommand,
  rewritesFiles,
} from './commands/classify.js';
import { type CommandNode, expandCommand } from './commands/expand.js';
import type { RepositoryFiles } from './repository.js';

/** A command that a convention file names. `documented` is neither demanded nor prohibited. */
export interface ConventionCommand {
  node: CommandNode;
  kind: GateKind;
  source: string;
  stance: 'required' | 'forbidden' | 'documented';
  /** Why a required command cannot be a gate. */
  omissionReason: string | undefined;
}

const CONVENTION_FILES = [
  'AGENTS.md',
  'CLAUDE.md',
  'GEMINI.md',
  '.claude/CLAUDE.md',
  '.github/copilot-instructions.md',
  '.cursorrules',
];
const REQUIREMENT =
  /\b(?:must|always|required?|mandatory|make sure|ensure|(?:has|have|needs?) to pass|before (?:you |each |every |any |a |an )?(?:commit|push|submit|open|finish|creat|merg|hand|complet|send|PR|pull)\w*|after (?:any |every |each |making |all |code |your )*(?:change|edit)\w*)\b/i;
const CONDITION =
  /\b(?:only (?:if|when)|if (?:you|the|a|needed|necessary)|when (?:you )?(?:chang|touch|modif|add|updat|edit)\w*|optional(?:ly)?|for example|e\.g\.)/i;
const PROHIBITION = /\b(?:never|not|don['’]t|avoid|instead of|rather than|forbidden)\b/gi;
/** What may separate a prohibition from its command: a verb, and the commands before it in a list. */
const PROHIBITED_LIST =
  /^\W*(?:(?:\w+ )?(?:use|run|call|invoke|execute)\w*(?: (?:the|plain|bare|these|commands?))*)?(?:[^a-z]|\b(?:n?or|and)\b)*$/i;
/** A prohibition such as "never commit without" demands the command. */
const DOUBLE_NEGATION = /\b(?:never|not|don['’]t)\b.*\b(?:without|until|unless|skip|forget)\b/i;
const PLACEHOLDER = /[<>[\]{}$…]|\.\.\.(?<!\/\.\.\.)|path\/to|\b(?:foo|my|your|some|specific)[\w-]*/i;
const MAX_LINE_CHARS = 1000;

/** Reads the convention files of `directories`. A file's commands run in its directory. */
export function readConventionCommands(repository: RepositoryFiles, directories: string[]): ConventionCommand[] {
  return [...new Set(directories)].flatMap((directory) =>
    CONVENTION_FILES.map((name) => posix.join(directory, name)).flatMap((source) =>
      listMentions(repository.readText(source)).flatMap(({ command, stance }) => {
        const node = expandCommand(repository, directory, command);
        const kind = classifyCommand(node);
        // A bare tool name in prose, such as `eslint`, is no command.
        const isCommand =
          node.children.length > 0 ||
          (node.task ? /^\.\/|\s/.test(command) : /\s/.test(command) || getToolKind(node) === 'test');
        if (!kind || !isCommand || PLACEHOLDER.test(command)) return [];
        const omissionReason =
          findOmissionReason(node) ?? (isRewriteOnlyCommand(node) ? t`it rewrites files` : undefined);
        return {
          node,
          kind: (kind === 'lint' || kind === 'typecheck') && rewritesFiles(node) ? 'check' : kind,
          source,
          stance,
          omissionReason,
        };
      }),
    ),
  );
}

type Mention = Pick<ConventionCommand, 'stance'> & { command: string };

/** A list item or a code block takes the stance of the line that introduces it, or else of its heading. */
function listMentions(markdown: string): Mention[] {
  const mentions: Mention[] = [];
  let heading = '';
  let introduction = '';
  let isInFence = false;
  for (const line of markdown
    .replace(/<!--[\s\S]*?-->/g, '')
    .split('\n')
    .map((text) => text.slice(0, MAX_LINE_CHARS))) {
    if (/^\s*(?:```|~~~)/.test(line)) isInFence = !isInFence;
    else if (isInFence) {
      const [command = '', comment = ''] = line.replace(/^\s*(?:\$ )?/, '').split(/(?:^|\s+)# /);
      const context = `${introduction || heading} `;
      if (command.trim())
        mentions.push({ command: command.trim(), stance: getStance(context, `${context}${comment}`) });
    } else if (line.startsWith('#')) [heading, introduction] = [line, ''];
    else if (line.trim() !== '') {
      const isListItem = /^\s*(?:[-*+]|\d+[.)])\s/.test(line);
      mentions.push(...listInlineMentions(line, isListItem ? introduction || heading : ''));
      if (/:\W*$/.test(line)) introduction = REQUIREMENT.test(heading) ? `${heading}. ${line}` : line;
      else if (!isListItem) introduction = '';
    }
  }
  return mentions;
}

function listInlineMentions(line: string, context: string): Mention[] {
  const commands: string[] = [];
  const prose = line.replace(/`([^`]+)`/g, (_, command) => `\0${commands.push(command.trim()) - 1}\0`);
  return prose.split(/(?<=[.!?;])\s+/).flatMap((sentence) =>
    [...sentence.matchAll(/\0(\d+)\0/g)].map(({ 1: number, index }) => ({
      command: commands[Number(number)] ?? '',
      stance: getStance(
        `${/:\W*$/.test(context) ? context : ''} ${sentence.slice(0, index)}`,
        `${context} ${sentence}`,
      ),
    })),
  );
}

/** `prefix` is the text before the command. Only a negation directly before it counts, as in "never run A, use B". */
function getStance(prefix: string, sentence: string): Mention['stance'] {
  if (DOUBLE_NEGATION.test(prefix)) return 'required';
  const prohibition = [...prefix.matchAll(PROHIBITION)].at(-1);
  if (prohibition && PROHIBITED_LIST.test(prefix.slice(prohibition.index + prohibition[0].length))) return 'forbidden';
  return REQUIREMENT.test(sentence) && !CONDITION.test(sentence) ? 'required' : 'documented';
}
