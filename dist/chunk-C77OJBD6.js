import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{q,z}from"./chunk-OQEZISKL.js";var DEEP_NESTING=/^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){16,}/gm,PlainTokenizer=class extends z{emStrong=()=>{};del=()=>{}},CodeTokenizer=class extends PlainTokenizer{link=()=>{};reflink=()=>{};url=()=>{}};
function limitNesting(markdown){return markdown.replace(DEEP_NESTING,"> ")}function parseBlocks(markdown){return new q().blockTokens(limitNesting(markdown))}function parseTokens(markdown){return new q(
{gfm:!0,tokenizer:new PlainTokenizer}).lex(limitNesting(markdown))}function extractCode(markdown){let lexer=new q({gfm:!1,tokenizer:new CodeTokenizer});return collectCode(lexer.lex(limitNesting(markdown)))}
function collectCode(tokens){return tokens.flatMap(token=>token.type==="code"||token.type==="codespan"?[token.raw]:token.type==="list"?collectCode(token.items):"tokens"in token?collectCode(token.tokens??
[]):[])}function removeIndent(text){let lines=text.split(`
`),commonIndent=lines.map(line=>line.search(/[^ \t]/)).filter(indent=>indent>=0).reduce((minimum,indent)=>Math.min(minimum,indent),text.length);return lines.map(line=>line.slice(commonIndent)).join(`
`)}var LEADING_SPAN=/^(`+)(?!`)(.*?[^`])\1(?!`)/s;function splitLeadingCode(text){let span=LEADING_SPAN.exec(text);return span?.[2]?{code:span[2].trim(),rest:text.slice(span[0].length)}:null}function unwrapFence(text){
let[firstBlock,...otherBlocks]=parseBlocks(text.trim()).filter(block=>block.type!=="space");return firstBlock?.type==="code"&&otherBlocks.length===0?firstBlock.text:text}var NONSTANDARD_BULLET=/^([ \t]*)(?:[•・‣◦▪●○■◆·－＊][ \t　]*|[–—-][　\u00a0]|[–—] |[(（]\d{1,3}[)）][ 　]*|[\d０-９]{1,3}[、．）][ 　]*|[①-⑳][ 　]*|-(?=[^\s\d-])|(?=\[[ xX]\] ))/gm,
BULLET=/^(?:[-*+]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?/;function normalizeBullets(text){return text.replace(NONSTANDARD_BULLET,"$1- ")}var NO_ANSWER=/^[_*(（]*(no response|none|n\/a|null|nothing|tbd|auto|default|-+|—|なし|無し|特になし|无|無|暂无|没有)?[_*)）.。]*$/i;
function isEmptyAnswer(text){return text.length<40&&NO_ANSWER.test(text.trim())}function parseListItems(markdown){return flattenBlocks(parseBlocks(normalizeBullets(removeIndent(unwrapFence(markdown)))),
!1).map(item=>item.trim()).filter(item=>!isEmptyAnswer(item))}var CAPTION=/[:：]\**$|^\*\*[^*`/.]+\*\*$/;function flattenBlocks(blocks,insideItem){return blocks.flatMap(block=>{switch(block.type){case"\
list":return block.items.flatMap(item=>flattenBlocks(item.tokens,!0));case"blockquote":return flattenBlocks(block.tokens,insideItem);case"table":return block.rows.map(row=>row.map(cell=>cell.text).join(
": "));case"code":return block.text.split(`
`).map(line=>line.trim().replace(BULLET,""));case"paragraph":case"text":{let lines=block.text.split(`
`).map(line=>line.trim());return insideItem?[lines.join(" ")]:lines.filter(line=>!CAPTION.test(line))}default:return[]}})}export{parseBlocks,parseTokens,extractCode,removeIndent,splitLeadingCode,unwrapFence,BULLET,normalizeBullets,isEmptyAnswer,parseListItems};
