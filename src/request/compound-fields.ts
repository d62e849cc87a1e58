import { GATE_NAMES, type GateName } from '../domain/config.js';
import { t } from '../domain/fixed-text.js';
import { DEFAULT_WEIGHTS, type RequestStory, type ScoreWeights, type TaskRequest } from '../domain/request.js';
import {
  BULLET,
  extractCode,
  isEmptyAnswer,
  normalizeBullets,
  parseBlocks,
  parseListItems,
  removeIndent,
  splitLeadingCode,
  unwrapFence,
} from '../text/markdown.js';
import { buildAliasMap, findGateByLabel, normalizeLabel } from './field-names.js';
import { type LabelValuePair, type RequestSection, splitPair } from './sections.js';
import { createInvalidValueError, WEIGHT } from './values.js';

/** Parsers for the sections with several named entries: commands, weights and stories. */

const FENCE = /^\s*(?:```[^`]*|~~~.*)$/;
const SUBHEADING = /^(?:#{1,6}\s+(\S.*)|\*\*([^*:：]+)\*\*)$/;
const ASSIGNMENT = /^([\w.-]+)\s*=\s*(.*)$/s;

function parsePairLine(line: string): LabelValuePair | null {
  const item = normalizeBullets(line.trim()).replace(BULLET, '');
  const [, heading, bold] = SUBHEADING.exec(item) ?? [];
  if (heading ?? bold) return splitPair(heading ?? '') ?? { label: heading ?? bold ?? '', value: '' };
  const [, label, value = ''] = ASSIGNMENT.exec(item) ?? [];
  const pair = label ? { label, value } : splitPair(item);
  // The colon of `npm run test:unit` and the assignment of `CI=1 npm test` belong to a command.
  return pair && (findGateByLabel(pair.label) || !isBareCommand(item)) ? pair : null;
}

/** Reads `name: value` from lines, bullets, subheadings or a table. A value may follow on the lines below its name. */
function parsePairs(body: string): LabelValuePair[] {
  const source = unwrapFence(body);
  const table = parseBlocks(source).find((block) => block.type === 'table');
  if (table) return table.rows.map(([label, value]) => ({ label: label?.text ?? '', value: value?.text ?? '' }));
  const pairs: { label: string; lines: string[] }[] = [];
  let isInFence = false;
  let awaitsValue = false;
  for (const line of source.split('\n')) {
    if (source !== body && line.trimStart().startsWith('#')) continue;
    const last = pairs.at(-1);
    const isFence = FENCE.test(line);
    const pair: LabelValuePair | null = (isInFence && awaitsValue) || isFence ? null : parsePairLine(line);
    if (isFence) isInFence = !isInFence;
    if (pair && !(awaitsValue && !findGateByLabel(pair.label) && last && findGateByLabel(last.label))) {
      awaitsValue = /^(\|-?)?$/.test(pair.value);
      pairs.push({ label: pair.label, lines: awaitsValue ? [] : [pair.value] });
    } else if (awaitsValue || last?.lines.at(-1)?.endsWith('\\')) {
      last?.lines.push(line);
      awaitsValue &&= isInFence || (!isFence && (line.trim() !== '' || !last?.lines.some(Boolean)));
    }
  }
  return pairs.map(({ label, lines }) => ({ label, value: removeIndent(lines.join('\n')).trim() }));
}

const QUOTED = /"[^"]*"|'[^']*'/g;
const PROGRAM =
  /^(?:\w+=|[.~$(]|\S*\/|(?:npm|npx|pnpm|yarn|bunx?|node|deno|python[\d.]*|pytest|uvx?|poetry|tox|go|cargo|mvn|gradle|cd|echo|sh|bash|git|grep|make|just|task|dotnet|bundle|composer|mix|swift|ctest|pipenv|pdm|hatch|nox|ruff|mypy|tsc|eslint|jest|vitest|rspec|phpunit)(?:\s|$))/;
const SENTENCE =
  /^[A-Z][a-z]*\b|\s(?:the|an?|is|are|it|to|of|should|when|with|fails?|passes|works)(?:\s|$)|\w[.?!]$|^\P{ASCII}/u;

/** Extracts the command from `value` unchanged; null if the value is a sentence. */
function extractCommand(value: string): string | null {
  const blocks = parseBlocks(value).flatMap((block) => (block.type === 'code' ? block.text.trim() : []));
  const items = blocks.length > 0 ? [] : parseListItems(value).flatMap((item) => item.split(CONJUNCTION));
  const spans = items.map((item) => splitLeadingCode(item)?.code ?? '');
  // Later code can also be the expected output, or a file that a remark names.
  const laterCommands = [...blocks, ...spans]
    .slice(1)
    .filter((code) => PROGRAM.test(code) && /^\.\/|^\w+(?: |$)/.test(code));
  const command = extractFirstCommand(value);
  return command && [command, ...laterCommands].join('\n');
}

function extractFirstCommand(value: string): string | null {
  const codeBlock = parseBlocks(value).find((block) => block.type === 'code');
  const code = codeBlock?.text.trim() ?? splitLeadingCode(value.replace(BULLET, ''))?.code;
  const command = code ?? value.replace(BULLET, '').replace(/^"([^"\\]*)"$|^'([^']*)'$/, '$1$2');
  const isSentence = code === undefined && !PROGRAM.test(command) && SENTENCE.test(command.replace(QUOTED, '""'));
  return isSentence ? null : command.replace(/^\$ (?=.*$)/, '');
}

const GATE_PATTERNS: [GateName, RegExp][] = [
  ['e2e', /e2e|playwright|cypress/],
  ['test', /test|spec\b|\b(?:jest|mocha|tox|nox|phpunit)\b/],
  ['typecheck', /type-?check|\b(?:tsc|mypy|pyright|types)\b/],
  ['lint', /lint|\b(?:ruff|flake8|clippy|vet|biome|rubocop|prettier|fmt|format)\b/],
  ['install', /\b(?:install|npm ci|uv sync)\b/],
  ['build', /\b(?:build|compile)\b/],
];
const NEVER_EXITS =
  /(?<![\w/.[]|no-|--save-|--)(?:dev|start|serve|runserver)(?![\w/])|(?<![\w/]|no-)watch\b(?![=/ ]false|\/)/;
/** Between two code spans. */
const CONJUNCTION = /(?<=`)(?:,? (?:and then|and|then)|,) (?:run )?(?=`)/g;
const CONTROL_FLOW = /^\s*(?:for|while|until|if|case) |<</m;

function isBareCommand(item: string): boolean {
  const code = splitLeadingCode(item);
  return code ? !/^`+[^`]+`+\s*[:：]\s*`/.test(item) : PROGRAM.test(item) && !/^\S+[:：]\s/.test(item);
}

/** The commands of a section that have no gate's name before them: list items, and lines of a code block. */
function listBareCommands({ name, body }: RequestSection): string[] {
  const labeledText = parsePairs(body)
    .filter(({ label }) => findGateByLabel(label))
    .map(({ value }) => value);
  const labeledLines = new Set(labeledText.flatMap((value) => value.split('\n')).map((line) => line.trim()));
  const scripts = parseBlocks(body).flatMap((block) => (block.type === 'code' ? block.text : []));
  if (labeledText.length === 0 && scripts.some((script) => CONTROL_FLOW.test(script))) return [scripts.join('\n')];
  // A block without prompts has no output, so its lines are commands whatever the program.
  const isPlainScript = (script: string): boolean =>
    !name?.common && !/^\$ /m.test(script) && (script === scripts[0] || PROGRAM.test(script));
  const scriptLines = new Set(scripts.filter(isPlainScript).flatMap((script) => script.split('\n')));
  return normalizeBullets(body)
    .replace(CONJUNCTION, '\n')
    .split('\n')
    .filter((line) => !labeledLines.has(line.trim()))
    .join('\n')
    .replace(/\s*\\\n\s*/g, ' ')
    .split('\n')
    .flatMap((line) => {
      const item = line
        .trim()
        .replace(BULLET, '')
        .replace(/^\[[ x]\] |^Run (?=`)/i, '');
      const pair = parsePairLine(item);
      if (FENCE.test(line) || (pair && findGateByLabel(pair.label))) return [];
      const text = pair?.value ?? item;
      const isCommand = isBareCommand(text) || (scriptLines.has(line) && /^[a-z]/.test(text));
      return (isCommand && extractCommand(text.replace(/^([^`'"#]*\S) +# .*/, '$1'))) || [];
    });
}

/** Assigns each bare command to a gate by its words. Under a heading that may describe manual steps, only checks count. */
function assignBareCommands(sections: RequestSection[], commands: TaskRequest['commands']): void {
  for (const section of sections.filter(({ name }) => name?.field === 'commands')) {
    const { name } = section;
    const bareCommands = listBareCommands(section);
    // A script that changes its directory or environment only works whole.
    const isScript = bareCommands.some((command) => /^(?:cd|export|source) [^&;]*$/.test(command));
    for (const command of isScript ? [bareCommands.join(' && ')] : bareCommands) {
      const match = GATE_PATTERNS.find(([, pattern]) => pattern.test(command))?.[0];
      if (NEVER_EXITS.test(command) || (name?.common && (!match || match === 'install' || match === 'build'))) continue;
      const gate = match ?? 'test';
      const parts = [commands[gate], command].filter((part) => part !== undefined);
      // `&&` would apply to the last line only, or become part of a comment.
      const separator = parts.some((part) => /[\n#]/.test(part)) ? '\n' : ' && ';
      const needsSubshell = (part: string): boolean =>
        parts.length > 1 && !/[\n#]/.test(part) && /\bcd |[;|]/.test(part);
      commands[gate] = parts.map((part) => (needsSubshell(part) ? `(${part})` : part)).join(separator);
    }
  }
}

/** `strict` is true for a request in our format. Otherwise a value that is no gate command is treated as prose. */
export function parseCommands(sections: RequestSection[], strict: boolean): TaskRequest['commands'] {
  const pairs = sections.flatMap(({ name, body }) => {
    if (name?.field === 'commands') return parsePairs(body);
    return name?.field.endsWith('_command') ? [{ label: name.field, value: body }] : [];
  });
  const commands: TaskRequest['commands'] = {};
  for (const { label, value } of pairs.filter((pair) => !isEmptyAnswer(pair.value))) {
    const gate = findGateByLabel(label);
    const command = extractCommand(value);
    if (gate && command) {
      if ((commands[gate] ?? command) !== command)
        throw createInvalidValueError(t`the ${gate} command`, command, t`it only once`);
      commands[gate] = command;
    } else if (strict && gate) {
      throw createInvalidValueError(t`the ${gate} command`, value, t`the command alone, in backticks`);
    } else if (strict && command) {
      throw createInvalidValueError(t`the name of this command`, label, t`one of ${GATE_NAMES.join(', ')}`);
    }
  }
  assignBareCommands(sections, commands);
  return commands;
}

/** The commands of a section of commands, and the checks in any other code, that `commands` does not contain. */
export function listUnusedCommands(sections: RequestSection[], commands: TaskRequest['commands']): string[] {
  const isCheck = (line: string): boolean =>
    /^(?:[a-z]+ |\.\/|pytest$)/.test(line) &&
    PROGRAM.test(line) &&
    (/check|verify/.test(line) || GATE_PATTERNS.some(([gate, pattern]) => gate !== 'install' && pattern.test(line)));
  const namedCommands = sections.flatMap((section) => [
    ...(section.name?.field === 'commands' ? listBareCommands(section) : []),
    ...extractCode(section.body)
      .flatMap((code) => code.split('\n'))
      .map((line) => line.replace(/^[\s`$]+| # .*|`+$/g, '').trim())
      .filter(isCheck),
  ]);
  const commandText = Object.values(commands).join('\n');
  return [...new Set(namedCommands)].filter((command) => !commandText.includes(command.replace(/ *\\$/, '')));
}

const WEIGHT_NAMES = buildAliasMap<keyof ScoreWeights>({
  coverage: 'coverage, カバレッジ, 覆盖率, 覆蓋率',
  complexity: 'complexity, 複雑度, 複雑さ, 复杂度, 複雜度',
  smells: 'smells, smell, code smells, スメル, コードスメル, 异味, 代码异味, 坏味道',
  docs: 'docs, documentation, ドキュメント, 文档, 文件',
});

export function parseWeights(body: string, strict: boolean): ScoreWeights {
  const pairs = parsePairs(body.replace(/[,;、，]\s*(?=\p{L})/gu, '\n').replace(/[{}]/g, ''));
  const getWeightName = (pair: LabelValuePair): keyof ScoreWeights | undefined =>
    WEIGHT_NAMES.get(normalizeLabel(pair.label));
  if (!strict && !pairs.some(getWeightName)) return { ...DEFAULT_WEIGHTS };
  const input: Partial<ScoreWeights> = {};
  for (const pair of pairs.filter(({ value }) => !isEmptyAnswer(value))) {
    const name = getWeightName(pair);
    if (!name)
      throw createInvalidValueError(
        t`the name of this weight`,
        pair.label,
        t`one of ${Object.keys(DEFAULT_WEIGHTS).join(', ')}`,
      );
    input[name] = WEIGHT.read(splitLeadingCode(pair.value)?.code ?? pair.value);
    if (input[name] === undefined) throw createInvalidValueError(t`the ${name} weight`, pair.value, WEIGHT.expected);
  }
  const weights = { ...DEFAULT_WEIGHTS, ...input };
  if (Object.values(weights).every((weight) => weight === 0))
    throw createInvalidValueError('weights', body, t`at least one above 0`);
  return weights;
}

const STORY_NUMBER = /^(?:(?:user story|story|us|s|ストーリー|故事)[ -]?\d{1,3}\s*[:：.)–—-]|\d{1,3}[.)](?=\s))\s*/i;
const STORY_KEY = /^(?:id|title|detail|description)\s*[:：]\s*/i;

function parseStory(text: string): Omit<RequestStory, 'id'> {
  const lines = text.split('\n');
  if (STORY_KEY.test(text)) {
    const title = lines.find((line) => /^title/i.test(line)) ?? lines[0] ?? '';
    const rest = lines.filter((line) => line !== title && !/^id\b/i.test(line));
    const [name = '', ...detail] = [title, ...rest].map((line) => line.replace(STORY_KEY, ''));
    return { title: name.replace(/^(["'])(.*)\1$/, '$2'), detail: detail.join('\n').trim() };
  }
  const title = (lines[0] ?? '').replace(/^\*\*([^*]+)\*\*/, '$1').trim();
  return { title: title.replace(STORY_NUMBER, ''), detail: removeIndent(lines.slice(1).join('\n')).trim() };
}

/** Stories are subheadings, else list items, else lines. The text below one is its detail. */
export function parseStories(body: string): RequestStory[] {
  const source = unwrapFence(body);
  const blocks = parseBlocks(source);
  const depth = blocks.find((block) => block.type === 'heading')?.depth;
  let texts: string[] = [];
  if (depth) {
    for (const block of blocks) {
      if (block.type === 'heading' && block.depth <= depth) texts.push(`${block.text}\n`);
      else if (texts.length > 0) texts.push(texts.pop() + block.raw);
    }
  } else {
    const lists = parseBlocks(normalizeBullets(source)).filter((block) => block.type === 'list');
    texts = lists.length > 0 ? lists.flatMap((list) => list.items.map((item) => item.text)) : source.split('\n');
  }
  const stories = texts.map(parseStory).filter(({ title }) => !isEmptyAnswer(title));
  return stories.map((entry, index) => ({ id: `S${index + 1}`, ...entry }));
}
