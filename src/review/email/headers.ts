// How mail clients introduce the previous message. Each function takes lines with their markup removed.

const FROM_FIELD =
  /^(?:From|Von|De|Expéditeur|Da|Van|Od|От|差出人|送信者|送信元|发件人|寄件者|寄件人|보낸 사람) ?[:：|]/i;
const DATE_OR_SUBJECT_FIELD =
  /^(?:Sent|Date|Subject|Gesendet|Datum|Betreff|Envoyé|Objet|Sujet|Enviado(?: el)?|Fecha|Asunto|送信日時|日時|日付|件名|发送时间|发送日期|时间|日期|主题|寄件日期|主旨) ?[:：|]/i;
const REPLY_SUBJECT = /[:：] ?(?:Re|Fwd?|AW|WG|回复|答复) ?[:：]|\([#!]\d+\)$/i;
/** Android's and Zoho's attributions do not end in a colon. */
const INLINE_ATTRIBUTION = /^-* ?On .*@[^\s<>]+> wrote(?::| ?-{2,})/;
const ANY_FIELD = /^\p{L}[\p{L} -]{0,19}[:：|]/u;
/** GitHub masks every address in an emailed comment. */
export const FORGE_ADDRESS = /\*{3}@\*{3}|(?:notifications|noreply|reply\+\S+)@(?:reply\.)?github\.com|gitlab@/i;
const BRACKETED_ADDRESS = /[<[][^\s<>@]+@[^\s<>@]+[>\]]/;
const SEPARATOR =
  /-{2,} ?(?:Original(?: Message| Mail|nachricht)?|(?:Forwarded|Replied|Reply) message|(?:Ursprüngliche|Weitergeleitete|Original-) ?Nachricht|Message (?:d['’]origine|original|transféré)|Mensaje (?:original|reenviado)|Mensagem original|Messaggio originale|Oorspronkelijk bericht|Исходное сообщение|元のメッセージ|オリジナル ?メッセージ|転送メッセージ|原始[邮郵]件|回复的原邮件|邮件原件|转发的邮件) ?-{2,}|^Begin forwarded message:$/i;
const UNDERSCORE_RULE = /^_{10,}$/;
/** Outlook's own rule. A Markdown rule of another length needs a header field after it. */
const OUTLOOK_RULE = /^(?:_{32}|_{40})$/;

const ATTRIBUTIONS = [
  /^On .*(?<!\b(?:I|we|you)) wrote ?:$/i,
  /@[^\s<>]+> wrote ?:$/,
  /^Am .* schrieb\b.*:$|\bschrieb am .*:$/,
  /^Le .* a écrit ?:$/,
  /^El .* escribió ?:$/,
  /(?:写道|寫道|のメール|のメッセージ|書きました) ?[:：]$/,
];
const TIMESTAMP =
  /(?<!\d)20\d\d(?!\d)|\d:\d\d|\d[/.]\d\d?[/.]\d|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d/;
const HEADER_LINE_COUNT = 6;

function hasAddress(line: string): boolean {
  return FORGE_ADDRESS.test(line) || BRACKETED_ADDRESS.test(line);
}

/** The column at which a line such as `-----Original Message-----` starts, or -1. */
export function findSeparatorColumn(line: string): number {
  const match = SEPARATOR.exec(line);
  // Clients put nothing but a header field after a separator. Any other text is prose that mentions one.
  const suffix = match ? line.slice(match.index + match[0].length).trim() : '';
  return match && (!/^\p{L}/u.test(suffix) || ANY_FIELD.test(suffix)) ? match.index : -1;
}

/** A `From:` field alone may be prose. It takes a date, a subject or a mailbox to make it a header block. */
export function startsHeaderBlock(lines: string[], index: number): boolean {
  const line = lines[index] ?? '';
  const nextLines = lines.slice(index + 1, index + 1 + 2 * HEADER_LINE_COUNT).filter(Boolean);
  const [nextLine = ''] = nextLines;
  if (UNDERSCORE_RULE.test(line)) return OUTLOOK_RULE.test(line) || FROM_FIELD.test(nextLine);
  if (!ANY_FIELD.test(line)) return false;
  if (!FROM_FIELD.test(line))
    return FORGE_ADDRESS.test(line) && ANY_FIELD.test(nextLine) && ANY_FIELD.test(nextLines[1] ?? '');
  if (FORGE_ADDRESS.test(line)) return true;
  // A header block that the author introduces with a colon is an example, unless it is part of a thread.
  const isIntroduced = /[:：]$/.test(lines.slice(0, index).findLast(Boolean) ?? '');
  if (isIntroduced && !nextLines.some((next) => REPLY_SUBJECT.test(next) || FORGE_ADDRESS.test(next))) return false;
  if (hasAddress(line) && ANY_FIELD.test(nextLine)) return true;
  // A sender has a letter in its name, unlike the start of a range.
  if (/[:：][\d\s./:-]*\d$/.test(line) && !hasAddress(line)) return false;
  return nextLines.slice(0, HEADER_LINE_COUNT).some((next) => DATE_OR_SUBJECT_FIELD.test(next));
}

/** A line such as "On DATE, NAME wrote:". In any language, that is a timestamp and an address before a final colon. */
function isAttribution(text: string): boolean {
  if (INLINE_ATTRIBUTION.test(text)) return true;
  if (!/[:：]$/.test(text)) return false;
  const evidence = [TIMESTAMP.test(text), hasAddress(text), ATTRIBUTIONS.some((pattern) => pattern.test(text))];
  return evidence.filter(Boolean).length >= 2;
}

/** How many lines the attribution at `index` spans, since clients wrap it. 0 if there is none. */
export function countAttributionLines(lines: string[], index: number): number {
  const [first = '', second = '', third = ''] = lines.slice(index, index + 3);
  if (isAttribution(first)) return 1;
  if (!second || !(TIMESTAMP.test(first) || hasAddress(first))) return 0;
  const startsWithPreposition = /^(?:On|Am|Le|El) /;
  // The author's last line may hold a date too, and be followed directly by a whole attribution.
  if (isAttribution(second) && (startsWithPreposition.test(second) || !startsWithPreposition.test(first))) return 0;
  if (isAttribution(`${first} ${second}`)) return 2;
  return startsWithPreposition.test(first) && isAttribution(`${first} ${second} ${third}`) ? 3 : 0;
}
