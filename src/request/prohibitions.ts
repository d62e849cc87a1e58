// Finds prohibitions in prose. The patterns match a copy of the text in which every path is masked with `§`.

const WORD = /`[^`\n]{1,300}`|[\w./*@-]{0,300}[\w/*]/g;
const MAX_ITEM_CHARACTERS = 300;
const PATH = /^(?=.*\w)(?:`[^`\s()]*[/.*][^`\s()]*`$|[\w.*@-]*\/|\*?\.\w)|\w\.[a-z]\w*$/;
/** A code block, or a quotation that is no alert such as `> [!NOTE]`. */
const QUOTED_BLOCK = /^```[\s\S]*?^```|(?<!^>.*\n)^>(?! ?\[!).*(?:\n>.*)*/gm;
const SENTENCE_END = /(?<=[.!?;])\s+|[。！；\n]/;
const LINE_PREFIX = /^(?:[>#*+-] ?|\d{1,3}[.)] |\[[ x]\] | ){1,8}/i;

const NOUN = '(?:files?|folders?|director(?:y|ies))';
const FILLER = `(?:(?:the|any|all|anything|existing|code|${NOUN}|in|under|inside) ){0,5}`;
const PATHS = `(?<!§)(?<paths>§+(?: ${NOUN})?(?:(?: ?(?:[,、]|,? ?(?:and|n?or|und|oder|ou|et|ni|[oyeи]|или)|[とや和或]) ?)${FILLER}§+(?: ${NOUN})?){0,20})(?!§)`;
const VERB = '(?:touch|chang|edit|modif|alter|delet|remov|renam|updat)(?:e|y|y?ing)?';
/** The path is not the whole object, or the sentence describes how a program should behave. */
const NOT_QUALIFIED = `(?!'s| (?:${NOUN}|when|while|unless|if|by|on|during|behaviou?r|exports?|api|interface|output|format)\\b)`;
const OBJECT = `${FILLER}${PATHS}${NOT_QUALIFIED}`;
const CLAUSE_START = '(?:^|[:,(—–] ?| - |\\b(?:please|but|you|just|also) |, and )';
const NEGATION = "(?:do not|don'?t|never|(?:must|should|may) not|(?:must|should)n't|avoid)";
const NEGATED_EDIT = `${NEGATION} (?:${VERB}(?:,| or|, or) ){0,3}(?:touch|chang|edit|modif|alter|mak(?:e|ing) (?:any )?changes (?:to|in))(?:e|y|y?ing)?(?: or ${VERB})? `;
const UNCHANGED = '(?:alone|as[ -]is|as it is|untouched|unchanged)';

const PROHIBITIONS = [
  `${CLAUSE_START}(?:${NEGATED_EDIT}|no (?:changes|edits) (?:to|in) )${OBJECT}`,
  `(?:^(?:please )?(?:fix|do|implement|solve) .{0,200}without ${VERB}|without touching) ${OBJECT}`,
  `${CLAUSE_START}(?:leave|keep) ${FILLER}${PATHS} ${UNCHANGED}${NOT_QUALIFIED}`,
  `${CLAUSE_START}${FILLER}${PATHS} (?:(?:must|should|may)(?: not|n't| never) (?:change|be (?:touched|changed|modified|edited))|(?:must |should )?(?:stays?|remains?) ${UNCHANGED}|(?:is|are) off[ -]limits)(?:$|[.!,;(]| \\(| at all)`,
  `${PATHS} ?(?:ファイル|配下|以下)?(?:は|を|には)(?:絶対に?|一切)?(?:(?:変更|編集|修正)(?:しない(?:で|こと)|禁止|せず)|触らないで|触らず)`,
  `(?:不要|不得|请勿|禁止|别)(?:修改|改动|更改|改|动|碰) ?${PATHS}(?! ?[的中里])`,
  `${PATHS} ?(?:파일)?[은는을를]? (?:수정하|변경하|건드리)지 ?[마말]`,
  `${PATHS} (?:bitte |darf )?nicht (?:ändern|anfassen|bearbeiten|(?:ge|ver)ändert werden)`,
  `${CLAUSE_START}(?:merci de |por favor |пожалуйста )?(?:ne pas (?:modifier|toucher)|ne (?:modifiez?|touchez?) pas|n[oã]o? (?:toques?|tocar|modifiques?|modificar|cambies|alterar|altere|mexa)|non (?:modificare|toccare)|не (?:трога|меня|изменя)(?:й|йте|ть))(?: (?:à|a|le|el|o|il|em|fichier|archivo|arquivo|file|файл)){0,3} ${PATHS}`,
].map((source) => new RegExp(source, 'dgi'));
/** Under a heading of constraints, a sentence addresses the author whatever its subject. */
const CONSTRAINT = new RegExp(`\\b(?:${NEGATED_EDIT}|without ${VERB} )${OBJECT}`, 'dgi');
const EXCEPTION = /^,? (?:except|other than|apart from) .*/i;
const IMPERATIVE = new RegExp(
  `${CLAUSE_START}${NEGATED_EDIT}|(?:変更|編集|修正)しないで|(?:不要|请勿)(?:修改|改动)`,
  'i',
);

function maskPaths(sentence: string): string {
  return sentence.replace(WORD, (word) => (PATH.test(word) ? '§'.repeat(word.length) : word));
}

/** The paths that `text` contains, without backticks. */
export function listPaths(text: string): string[] {
  const words = text.slice(0, MAX_ITEM_CHARACTERS).match(WORD) ?? [];
  return words.filter((word) => PATH.test(word)).map((word) => word.replaceAll('`', ''));
}

function splitSentences(text: string): string[] {
  return text
    .replace(QUOTED_BLOCK, '')
    .replace(/(?<![\w/*])\*\*([^*/\n][^*\n]{0,200})\*\*/g, '$1')
    .replaceAll('’', "'")
    .split(SENTENCE_END)
    .map((sentence) => sentence.replace(LINE_PREFIX, '').trim())
    .filter((sentence) => sentence.length <= 2 * MAX_ITEM_CHARACTERS);
}

function findForbiddenPaths(sentence: string, patterns: RegExp[]): string[] {
  const masked = maskPaths(sentence);
  if (!masked.includes('§') || /\bunless\b/i.test(sentence)) return [];
  return patterns.flatMap((pattern) =>
    [...masked.matchAll(pattern)].map(({ indices }) => {
      const [start, end] = indices?.groups?.paths ?? [];
      return sentence.slice(start, end) + (EXCEPTION.exec(sentence.slice(end))?.[0] ?? '');
    }),
  );
}

/** `paths` are entries for `forbidden_changes`. `sentences` forbid something that is no path, which no rule can enforce. */
export function parseProhibitions(text: string, constraints: string[]): { paths: string[]; sentences: string[] } {
  const sentences = splitSentences(text);
  const paths = [
    ...sentences.flatMap((sentence) => findForbiddenPaths(sentence, PROHIBITIONS)),
    ...constraints.flatMap(splitSentences).flatMap((sentence) => findForbiddenPaths(sentence, [CONSTRAINT])),
  ];
  const isUnenforced = (sentence: string): boolean =>
    IMPERATIVE.test(sentence) &&
    !/[:：]$/.test(sentence) &&
    !constraints.some((constraint) => constraint.includes(sentence)) &&
    findForbiddenPaths(sentence, PROHIBITIONS).length === 0;
  return { paths, sentences: sentences.filter(isUnenforced) };
}
