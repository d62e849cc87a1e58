import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{memoizeText}from"./chunk-GFCGKLFO.js";var FROM_FIELD=/^(?:From|Von|De|Expéditeur|Da|Van|Od|От|差出人|送信者|送信元|发件人|寄件者|寄件人|보낸 사람) ?[:：|]/i,DATE_OR_SUBJECT_FIELD=/^(?:Sent|Date|Subject|Gesendet|Datum|Betreff|Envoyé|Objet|Sujet|Enviado(?: el)?|Fecha|Asunto|送信日時|日時|日付|件名|发送时间|发送日期|时间|日期|主题|寄件日期|主旨) ?[:：|]/i,
REPLY_SUBJECT=/[:：] ?(?:Re|Fwd?|AW|WG|回复|答复) ?[:：]|\([#!]\d+\)$/i,INLINE_ATTRIBUTION=/^-* ?On .*@[^\s<>]+> wrote(?::| ?-{2,})/,ANY_FIELD=new RegExp("^\\p{L}[\\p{L} -]{0,19}[:\uFF1A|]","u"),
FORGE_ADDRESS=/\*{3}@\*{3}|(?:notifications|noreply|reply\+\S+)@(?:reply\.)?github\.com|gitlab@/i,BRACKETED_ADDRESS=/[<[][^\s<>@]+@[^\s<>@]+[>\]]/,SEPARATOR=/-{2,} ?(?:Original(?: Message| Mail|nachricht)?|(?:Forwarded|Replied|Reply) message|(?:Ursprüngliche|Weitergeleitete|Original-) ?Nachricht|Message (?:d['’]origine|original|transféré)|Mensaje (?:original|reenviado)|Mensagem original|Messaggio originale|Oorspronkelijk bericht|Исходное сообщение|元のメッセージ|オリジナル ?メッセージ|転送メッセージ|原始[邮郵]件|回复的原邮件|邮件原件|转发的邮件) ?-{2,}|^Begin forwarded message:$/i,
UNDERSCORE_RULE=/^_{10,}$/,OUTLOOK_RULE=/^(?:_{32}|_{40})$/,ATTRIBUTIONS=[/^On .*(?<!\b(?:I|we|you)) wrote ?:$/i,/@[^\s<>]+> wrote ?:$/,/^Am .* schrieb\b.*:$|\bschrieb am .*:$/,/^Le .* a écrit ?:$/,/^El .* escribió ?:$/,
/(?:写道|寫道|のメール|のメッセージ|書きました) ?[:：]$/],TIMESTAMP=/(?<!\d)20\d\d(?!\d)|\d:\d\d|\d[/.]\d\d?[/.]\d|\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d/,HEADER_LINE_COUNT=6;
function hasAddress(line){return FORGE_ADDRESS.test(line)||BRACKETED_ADDRESS.test(line)}function findSeparatorColumn(line){let match=SEPARATOR.exec(line),suffix=match?line.slice(match.index+match[0].length).
trim():"";return match&&(!new RegExp("^\\p{L}","u").test(suffix)||ANY_FIELD.test(suffix))?match.index:-1}function startsHeaderBlock(lines,index){let line=lines[index]??"",nextLines=lines.slice(index+1,
index+1+2*HEADER_LINE_COUNT).filter(Boolean),[nextLine=""]=nextLines;return UNDERSCORE_RULE.test(line)?OUTLOOK_RULE.test(line)||FROM_FIELD.test(nextLine):ANY_FIELD.test(line)?FROM_FIELD.test(line)?FORGE_ADDRESS.
test(line)?!0:/[:：]$/.test(lines.slice(0,index).findLast(Boolean)??"")&&!nextLines.some(next=>REPLY_SUBJECT.test(next)||FORGE_ADDRESS.test(next))?!1:hasAddress(line)&&ANY_FIELD.test(nextLine)?!0:/[:：][\d\s./:-]*\d$/.
test(line)&&!hasAddress(line)?!1:nextLines.slice(0,HEADER_LINE_COUNT).some(next=>DATE_OR_SUBJECT_FIELD.test(next)):FORGE_ADDRESS.test(line)&&ANY_FIELD.test(nextLine)&&ANY_FIELD.test(nextLines[1]??""):
!1}function isAttribution(text){return INLINE_ATTRIBUTION.test(text)?!0:/[:：]$/.test(text)?[TIMESTAMP.test(text),hasAddress(text),ATTRIBUTIONS.some(pattern=>pattern.test(text))].filter(Boolean).length>=
2:!1}function countAttributionLines(lines,index){let[first="",second="",third=""]=lines.slice(index,index+3);if(isAttribution(first))return 1;if(!second||!(TIMESTAMP.test(first)||hasAddress(first)))return 0;
let startsWithPreposition=/^(?:On|Am|Le|El) /;return isAttribution(second)&&(startsWithPreposition.test(second)||!startsWithPreposition.test(first))?0:isAttribution(`${first} ${second}`)?2:startsWithPreposition.
test(first)&&isAttribution(`${first} ${second} ${third}`)?3:0}var FENCE=/^ {0,3}(`{3,}(?!.*`)|~{3,})/,INDENTED_CODE=/^(?: {4}|\t)/,CODE_SPAN=/`[^`\n]+`/g,TAG=/<(\/?)(blockquote|div|span)\b[^<>]{0,1000}>/gi,QUOTE_CONTAINER=/^<blockquote|email-(?:hidden-reply|hidden-toggle|quoted-reply)|(?:gmail|protonmail)_quote|yahoo_quoted/i,
OUTLOOK_HEADER=/divRplyFwdMsg/i,QUOTE_MARK=/^ {0,3}(?:>|&gt;)/,NOTIFICATION_FOOTER=/^(?:— ?)?(?:Reply to this email directly|You are receiving this because (?:you (?:were|are subscribed|authored|commented|modified)|your review))/,
MAX_HEADER_CHARS=400;function maskCode(text){let replaceWithFiller=code=>"#".repeat(code.length),openFence="";return text.split(`
`).map(line=>{let fence=FENCE.exec(line)?.[1]??"",isFenced=!!(openFence||fence);return openFence?fence.startsWith(openFence)&&(openFence=""):openFence=fence,isFenced?replaceWithFiller(line):line.replace(
CODE_SPAN,replaceWithFiller)}).join(`
`)}function stripQuoteElements(text){let result="",keepFromIndex=0,openName="",depth=0;for(let{0:tag,1:closing,2:name="",index}of maskCode(text).matchAll(TAG))if(depth>0)name.toLowerCase()===openName&&
(depth+=closing?-1:1),keepFromIndex=index+tag.length;else{if(OUTLOOK_HEADER.test(tag))return result+text.slice(keepFromIndex,index);QUOTE_CONTAINER.test(tag)&&(result+=text.slice(keepFromIndex,index),
openName=name.toLowerCase(),depth=1)}return depth>0?result:result+text.slice(keepFromIndex)}function normalizeLine(line){return INDENTED_CODE.test(line)&&!FORGE_ADDRESS.test(line.slice(0,MAX_HEADER_CHARS))||
QUOTE_MARK.test(line)?line.trim()&&"#":line.replace(/&nbsp;|\s/g," ").replace(/ {2,}/g," ").slice(0,MAX_HEADER_CHARS).replace(/<\/?(?:b|strong|p|div|span|br)(?: [^<>]*|\/)?>/gi,"").replace(/^[| ]*(?:\*{1,2}([^*@]{1,24})\*{1,2})?/,
"$1").replaceAll("&lt;","<").replaceAll("&gt;",">").trim()}function dropMarkedLines(lines){let isInQuote=!1;return lines.flatMap(line=>{let isMarked=QUOTE_MARK.test(line);return isInQuote=isMarked||isInQuote&&
line.trim()!=="",isMarked?[]:isInQuote?`> ${line}`:line})}function stripQuotedLines(text){let lines=text.split(`
`),normalized=maskCode(text).split(`
`).map(normalizeLine);for(let[index,line]of normalized.entries()){let separatorColumn=findSeparatorColumn(line);if(separatorColumn>=0){let lastLine=separatorColumn>0?lines[index]?.replace(/-{2,}[^-]{2,40}-{2,}.*/,
""):"";return[...lines.slice(0,index),lastLine].join(`
`)}if(startsHeaderBlock(normalized,index))return lines.slice(0,index).join(`
`);let attributionLineCount=countAttributionLines(normalized,index);if(attributionLineCount===0)continue;let remainder=lines.slice(index+attributionLineCount),isMarked=QUOTE_MARK.test(remainder.find(next=>next.
trim())??"");return[...lines.slice(0,index),...isMarked?dropMarkedLines(remainder):[]].join(`
`)}let footerIndex=normalized.findIndex(line=>NOTIFICATION_FOOTER.test(line));return footerIndex<0?text:lines.slice(0,footerIndex).join(`
`).trim().split(/\n\s*\n/)[0]??""}var MAX_PASS_COUNT=4,stripQuotedEmail=memoizeText(body=>{let original=body.replace(/\r\n?/g,`
`),text=stripQuoteElements(original);for(let passCount=0;passCount<MAX_PASS_COUNT;passCount++){let stripped=stripQuotedLines(text);if(stripped===text)break;text=stripped}return text===original?body:text.
trimEnd()});function getAuthorText({author,body}){return author?.bot?body:stripQuotedEmail(body)}export{stripQuotedEmail,getAuthorText};
