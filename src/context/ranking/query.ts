import { extractNonAsciiWords, isSignificantToken, splitIdentifierTokens, stemWord } from '../tokenize.js';

export interface Term {
  /** A stem, two adjacent words joined by a space, or a non-ASCII word. */
  text: string;
  kind: 'word' | 'pair' | 'nonAscii';
  weight: number;
  inTitle: boolean;
}

/** The search terms and code references of a request. */
export interface SearchQuery {
  title: string;
  terms: Term[];
  /** Maps each lowercase word to a weight for how likely it is an identifier rather than prose. */
  names: Map<string, number>;
  /** Paths, links and dotted module names outside stack traces. */
  references: string[];
  /** The files of stack traces, innermost first. */
  frames: string[];
}

const MAX_CHARACTERS = 60_000;
const MAX_LINE_CHARACTERS = 2000;
const MAX_TERMS = { word: 300, pair: 600, nonAscii: 60 };
const MAX_REFERENCES = 300;
const WEIGHT = { title: 3, prose: 1, code: 0.6, frame: 0.3 };
/** The words of a pair are also counted individually. */
const PAIR_FACTOR = 0.4;
const COMMON_WORD_FACTOR = 0.25;
const NOISE_FACTOR = 0.1;

/** Common bug report words. They are rare in code, so IDF would overrate them. */
const BUG_REPORT_WORDS = new Set(
  `actual add additional already anything appear appreciate behavior behaviour believe better broken bug cause chrome
  correct correctly current currently describe description detail edit environment even example expected fail feature
  fine firefox fix following get give good great guess happen hello help hi idea improve incorrect incorrectly
  information instead issue know library linux look mac make maybe minimal need nice notice npm occur os pip possible
  probably problem project properly really regression repro reproduce reproduction request result run screenshot see
  seem snippet solution something step still suggest summary support sure thing think try ubuntu unexpected use using
  version want way work workaround wrong`
    .split(/\s+/)
    .map(stemWord),
);
const SMALL_NUMBER = /^\d\d?$/;
const FENCE = /^\s*(```|~~~)/;
/** Boilerplate lines from issue templates. */
const BOILERPLATE = /^\s*(#{1,6} |\*\*[^*]+\*\*:?\s*$|[-*] \[[ x]\] (I|This)\b)/i;
const VERSION_LINE = /^\W{0,8}[\w .-]{1,40}[\s:=*`]{1,20}(v?\d+\.\d+|None\s*$)/;
const LINK = /https?:\/\/[^\s)>]+/g;
const OUTERMOST_FIRST_FRAME = /^\s*File "?([^\s",]+\.\w+)|^(\S+\.py)(?::\d+:)? in /;
const INNERMOST_FIRST_FRAME = /^\s*(?:at |--> |from |#\d+ |[^\s@]+@)(?:.*?[ (])?([^\s():]+\.\w+):\d|^\s+(\S+\.go):\d/;
const REFERENCE = /[\p{sc=Latin}\d_@.:/\\-]+/gu;
const HAS_SEPARATOR = /\w(?:[./\\]|::)[\w.]|^\.\w|^[A-Z]\w*file$|^[A-Z]{6,}$/;
const NAME = /([.`]?)([A-Za-z_]\w+)([(`]?)/g;
const COMPOUND = /_|[a-z\d][A-Z]|[A-Z]{2}[a-z]/;

export function parseSearchQuery(text: string): SearchQuery {
  const lines = text.trim().slice(0, MAX_CHARACTERS).normalize('NFKC').split(/\r?\n/);
  const terms = new Map<string, Term>();
  const names = new Map<string, number>();
  const references = new Set<string>();
  const frames: string[] = [];
  let isFenced = false;
  for (const [index, rawLine] of lines.entries()) {
    const line = rawLine.slice(0, MAX_LINE_CHARACTERS);
    if (FENCE.test(line)) isFenced = !isFenced;
    const outer = OUTERMOST_FIRST_FRAME.exec(line)?.slice(1).join('');
    const inner = INNERMOST_FIRST_FRAME.exec(line)?.slice(1).join('');
    if (outer) frames.unshift(outer);
    else if (inner) frames.push(inner);
    else for (const token of line.match(REFERENCE) ?? []) if (HAS_SEPARATOR.test(token)) references.add(token);

    const lineKind = index === 0 ? 'title' : (outer ?? inner) ? 'frame' : isFenced ? 'code' : 'prose';
    const isNoise = index > 0 && ((!isFenced && BOILERPLATE.test(line)) || VERSION_LINE.test(line));
    const weight = WEIGHT[lineKind] * (isNoise ? NOISE_FACTOR : 1);
    const lineWithoutLinks = line.replace(LINK, ' ');
    for (const [kind, term] of generateTerms(lineWithoutLinks)) {
      const existingTerm = terms.get(term);
      if (existingTerm) existingTerm.weight += weight;
      else terms.set(term, { text: term, kind, weight, inTitle: index === 0 });
    }
    for (const [, before, name = '', after] of lineWithoutLinks.matchAll(NAME)) {
      const key = name.toLowerCase();
      const identifierScore = COMPOUND.test(name) || before || after ? 1 : /^[A-Z]/.test(name) || isFenced ? 0.5 : 0.2;
      if (isSignificantToken(key)) names.set(key, Math.max(names.get(key) ?? 0, identifierScore * Math.sqrt(weight)));
    }
  }
  return {
    title: lines[0] ?? '',
    terms: selectTopTerms([...terms.values()]),
    names,
    references: [...references].slice(0, MAX_REFERENCES),
    frames: [...new Set(frames)].slice(0, MAX_REFERENCES),
  };
}

function* generateTerms(line: string): Generator<[Term['kind'], string]> {
  const parts = splitIdentifierTokens(line);
  for (const [index, part] of parts.entries()) {
    const previous = parts[index - 1];
    if (isSignificantToken(part)) yield ['word', stemWord(part)];
    if (previous && [previous, part].some(isSignificantToken)) yield ['pair', `${previous} ${part}`];
  }
  for (const word of extractNonAsciiWords(line)) yield ['nonAscii', word];
}

function getTermFactor({ text, kind }: Term): number {
  const commonWords = text
    .split(' ')
    .filter((word) => BUG_REPORT_WORDS.has(kind === 'pair' ? stemWord(word) : word) || SMALL_NUMBER.test(word));
  return (kind === 'pair' ? PAIR_FACTOR : 1) * (commonWords.length > 0 ? COMMON_WORD_FACTOR : 1);
}

/** Selects the highest-weighted terms of each kind and dampens repetition logarithmically. */
function selectTopTerms(terms: Term[]): Term[] {
  const sorted = terms.sort((left, right) => right.weight - left.weight);
  return Object.entries(MAX_TERMS)
    .flatMap(([kind, limit]) => sorted.filter((term) => term.kind === kind).slice(0, limit))
    .map((term) => ({ ...term, weight: Math.log1p(term.weight) * getTermFactor(term) }));
}
