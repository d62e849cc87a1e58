import { parseDocument } from 'yaml';
import { isMapping } from '../domain/json.js';
import { BULLET, isEmptyAnswer, normalizeBullets, parseBlocks, removeIndent, unwrapFence } from '../text/markdown.js';
import { type FieldMatch, findGateByLabel, type RequestField } from './field-names.js';
import { findField } from './heading-patterns.js';

/** A part of a request. `name` is absent where the label, if any, is not a known field. */
export interface RequestSection {
  name?: FieldMatch;
  label: string;
  body: string;
  /** For a `Key: value` line, the label of the section that contains it. */
  parentLabel?: string;
}

export type LabelValuePair = { label: string; value: string };

type SectionLine = LabelValuePair & { text: string; level: number };
type OpenSection = Omit<RequestSection, 'body'> & { level: number; lines: string[]; subLevel?: number };

/** Ways to write a label, ranked below Markdown's six heading levels. */
const LEVEL = { bold: 7, key: 8, bullet: 9, text: 10 };
const PROSE_FIELDS: RequestField[] = [
  'goal',
  'success_criteria',
  'constraints',
  'forbidden_changes',
  'allowed_changes',
  'bug_repro',
  'stories',
];
const GROUP_FIELDS: RequestField[] = ['commands', 'weights', 'settings'];

const FRONT_MATTER = /^---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)/s;
const KEY_VALUE = /^([^:：]{1,80})[:：](?:(?:\*\*|__)(?=\s|$|\P{ASCII}))?(.*)$/su;
const BOLD_LINE = /^(?:[^\p{L}*_`-]{0,8})(?:\*\*|__|<b>|【)([^*]{1,80}?)(?:\*\*|__|<\/b>|】)[:：]?$/u;
/** Japanese plain text marks a heading with one of these. */
const HEADING_MARK = /^[■◆]/;
const TIGHT_HEADING = /^(#{1,6})\s*(\S.*)$/s;

export function splitPair(text: string): LabelValuePair | null {
  const [, label, value = ''] = KEY_VALUE.exec(text) ?? [];
  return label ? { label: label.trim(), value: value.trim() } : null;
}

export function splitSections(text: string): RequestSection[] {
  const frontMatter = FRONT_MATTER.exec(text);
  const frontMatterSections = frontMatter && parseYamlSections(frontMatter[1] ?? '');
  const body = frontMatterSections ? text.slice(frontMatter[0].length) : text;
  return [...(frontMatterSections ?? []), ...groupLines(parseLines(removeIndent(body))).flatMap(expandSettingsBlock)];
}

/** Settings may also come as a block of YAML or JSON. */
function expandSettingsBlock(section: RequestSection): RequestSection[] {
  const code = section.name?.field === 'settings' ? unwrapFence(section.body) : section.body;
  return (code !== section.body && parseYamlSections(code)) || [section];
}

function parseYamlSections(source: string): RequestSection[] | null {
  const document = parseDocument(source, { schema: 'failsafe', uniqueKeys: false, logLevel: 'silent' });
  if (document.errors.length > 0 || /[:-] +\*\w/.test(source)) return null;
  const data: unknown = document.toJS();
  return isMapping(data) ? convertMappingToSections(data) : null;
}

function convertMappingToSections(data: Record<string, unknown>, parent = ''): RequestSection[] {
  return Object.entries(data).flatMap(([label, value]): RequestSection[] => {
    const name = findField(`${parent} ${label}`) ?? (parent === 'commands' ? undefined : findField(label));
    if (isMapping(value) && name?.field === 'settings') return convertMappingToSections(value, label);
    return name ? [{ name, label, body: toMarkdown(value) }] : [];
  });
}

function toMarkdown(value: unknown): string {
  const toIndentedMarkdown = (item: unknown): string => toMarkdown(item).replaceAll('\n', '\n  ');
  if (Array.isArray(value)) return value.map((item) => `- ${toIndentedMarkdown(item)}`).join('\n');
  if (!isMapping(value)) return String(value ?? '').trim();
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${toIndentedMarkdown(item)}`)
    .join('\n');
}

function parseLines(markdown: string): SectionLine[] {
  return parseBlocks(markdown).flatMap((block, index, blocks): SectionLine[] => {
    // A block's source may start with the line end of the block before it.
    const continues = blocks[index - 1]?.raw.endsWith('\n') === false;
    const lines = block.raw
      .replace(/\n$/, '')
      .split('\n')
      .slice(continues && /^[ \t]*\n/.test(block.raw) ? 1 : 0);
    if (block.raw === '\n' && continues) return [];
    if (block.type === 'heading') {
      // A setext heading includes the whole paragraph above its underline.
      const precedingLines = block.text.split('\n');
      const label = precedingLines.pop() ?? '';
      return [
        ...precedingLines.map(parseLine),
        createLabeledLine(`${'#'.repeat(block.depth)} ${label}`, block.depth, label),
      ];
    }
    return lines.map(block.type === 'code' ? createPlainLine : parseLine);
  });
}

function createPlainLine(text: string): SectionLine {
  return { text, level: LEVEL.text, label: '', value: '' };
}

function createLabeledLine(text: string, level: number, label: string): SectionLine {
  const pair = findField(label) && !/[:：]./.test(label) ? null : splitPair(label);
  return pair && findField(pair.label) ? { text, level, ...pair } : { text, level, label, value: '' };
}

function parseLine(text: string): SectionLine {
  if (/^( {2}|\t|>)/.test(text)) return createPlainLine(text);
  const trimmed = text.trim();
  const [, hashes, heading = ''] = TIGHT_HEADING.exec(trimmed) ?? [];
  if (hashes && findField(heading)) return createLabeledLine(text, hashes.length, heading);
  const bold = BOLD_LINE.exec(trimmed)?.[1];
  if (bold && (findField(bold) || !BULLET.test(trimmed))) return createLabeledLine(text, LEVEL.bold, bold);
  const item = normalizeBullets(trimmed);
  const pair = splitPair(item.replace(BULLET, ''));
  if (pair) return { text, level: BULLET.test(item) ? LEVEL.bullet : LEVEL.key, ...pair };
  const name = findField(trimmed);
  const standsAlone = name && (HEADING_MARK.test(trimmed) || (!name.common && !/^[-*+] |[.。`]$/.test(item)));
  return standsAlone ? { text, level: LEVEL.bold, label: trimmed, value: '' } : createPlainLine(text);
}

function isFieldSection(open: OpenSection, fields: RequestField[]): boolean {
  return open.name !== undefined && fields.includes(open.name.field);
}

/** Whether `line`, whose label is the known field `name`, is content of `open` rather than a new section. */
function belongsToSection(open: OpenSection, line: SectionLine, name: FieldMatch): boolean {
  const deeper = line.level > open.level || line.level >= LEVEL.key;
  if (isFieldSection(open, ['stories']) && line.level > (open.subLevel ?? LEVEL.text)) return true;
  if (isFieldSection(open, ['commands', 'weights']) && deeper && findGateByLabel(line.label)) return true;
  if (line.level < LEVEL.key || !isFieldSection(open, PROSE_FIELDS)) return false;
  if (line.level === LEVEL.bullet && open.level < LEVEL.bullet)
    return !(isFieldSection(open, ['goal']) && !name.common);
  return name.common && !GROUP_FIELDS.includes(name.field) && !/^\S+$/.test(line.value);
}

/** Whether `line`, which has no known field label, ends `open`. */
function endsSection(open: OpenSection, line: SectionLine): boolean {
  if (line.level <= LEVEL.bold) {
    const takesSubheadings =
      !isFieldSection(open, ['goal']) && isFieldSection(open, [...PROSE_FIELDS, 'commands', 'weights']);
    if (isFieldSection(open, ['commands']) && findGateByLabel(line.label) && line.level >= open.level) return false;
    return line.level <= open.level || (line.level < LEVEL.bold && !takesSubheadings);
  }
  if (open.level < LEVEL.key || !open.lines.some(Boolean)) return false;
  if (open.level === LEVEL.bullet) return /^\S/.test(line.text);
  const startsParagraph = open.lines.at(-1) === '' && /^[\p{L}]/u.test(line.text);
  return startsParagraph && !isFieldSection(open, ['bug_repro', 'commands']);
}

function groupLines(lines: SectionLine[]): RequestSection[] {
  let open: OpenSection = { label: '', level: 0, lines: [] };
  const sections = [open];
  for (const line of lines) {
    const inSkill = /skill|スキル|技能/i.test(open.label) && /^\W*path\W*$/i.test(line.label);
    const name = line.label ? findField(inSkill ? 'skill path' : line.label) : undefined;
    if (name && !belongsToSection(open, line, name)) {
      const next = { name, label: line.label, level: line.level, lines: line.value ? [line.value] : [] };
      const complete =
        line.value && line.level >= LEVEL.key && !isFieldSection(next, [...PROSE_FIELDS, ...GROUP_FIELDS]);
      sections.push(complete ? { ...next, parentLabel: open.label } : next);
      if (!complete) open = next;
    } else if (!name && (open.name ? endsSection(open, line) : line.level < LEVEL.bold)) {
      const isLabel = line.level <= LEVEL.bold;
      open = { label: isLabel ? line.label : '', level: isLabel ? line.level : 0, lines: isLabel ? [] : [line.text] };
      sections.push(open);
    } else {
      if (line.level < LEVEL.bold) open.subLevel ??= line.level;
      open.lines.push(line.text);
    }
  }
  return sections.map(({ name, label, parentLabel, lines: sectionLines }) => {
    const body = removeIndent(sectionLines.join('\n'))
      .replace(/^\s*\n/, '')
      .trimEnd()
      .replace(/\n{1,3}[-*_]{3,}$/, '');
    return { name, label, parentLabel, body: isEmptyAnswer(unwrapFence(body)) ? '' : body };
  });
}
