import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{extractCode}from"./chunk-C77OJBD6.js";var SMUGGLING_CHARACTER=/[\u{E0000}-\u{E0FFF}\u202A-\u202E\u2066-\u2069\uE000\uE001]|[^\P{Cc}\t\n]|^\uFEFF/gu,COLOR_CODE=new RegExp("\\p{Cc}(?<![\\t\\n])\\[[\\d;]{1,20}m","gu"),INVISIBLE=new RegExp("\\\
p{Default_Ignorable_Code_Point}+","gu"),NO_BREAK_SPACES=/\u00A0+/g,ORTHOGRAPHIC_SEQUENCE=/^(?:[\u200C\u200D]|[\uFE0E\uFE0F]\u200D?)$/u,HIDDEN_MARKUP_START=/<!--|^ {0,3}\[(?=[^\]\n]{1,200}\]:)|!\[|\]\(|<[a-z][a-z\d]{0,20}(?=\s)/gim,
DEFINITION=/( {0,3}\[[^\]\n]+\]:[ \t]*(\S+))(?:[ \t]+["'(].*["')])?[ \t]*$/my,IMAGE_TEXT=/!\[[^\]]{0,2000}(?=\][([])/y,LINK_TITLE=/(\]\([^\s()]{0,2000})\s+(?:"[^"]{0,2000}"|'[^']{0,2000}')\s*(?=\))/y,
TAG=/<[^<>]{1,4000}>/y,TEXT_ATTRIBUTE=/\s(?:alt|title|placeholder|aria-[a-z]+|data-[a-z-]+)=(?:"[^"]*"|'[^']*')/gi,POSITION=/\uE000(\d+)\uE001/g;function getVisibleText(markdown){let text=markdown.replace(
/\r\n?/g,`
`).replace(COLOR_CODE,"").replace(SMUGGLING_CHARACTER,""),visibleText=replaceOutsideCode(replaceOutsideCode(text,HIDDEN_MARKUP_START,matchHiddenMarkup),INVISIBLE,matchHiddenCharacters);return replaceOutsideCode(
visibleText,NO_BREAK_SPACES,(_,__,{length})=>({length,replacement:" ".repeat(length)}))}function replaceOutsideCode(text,pattern,matchHiddenSpan){let matches=[...text.matchAll(pattern)];if(matches.length===
0)return text;let tagged=text.replace(pattern,(match,index)=>`${match}\uE000${index}\uE001`),offsetsInCode=new Set([...extractCode(tagged).join("").matchAll(POSITION)].map(tag=>Number(tag[1]))),visible="",
position=0;for(let{index,0:match}of matches){let span=index<position||offsetsInCode.has(index)?null:matchHiddenSpan(text,index,match);span&&(visible+=text.slice(position,index)+span.replacement,position=
index+span.length)}return visible+text.slice(position)}function matchHiddenCharacters(text,index,run){return ORTHOGRAPHIC_SEQUENCE.test(run)&&text.charCodeAt(index-1)>127?null:{length:run.length,replacement:""}}
function matchHiddenMarkup(text,index,opener){let matchPattern=(pattern,getReplacement)=>{pattern.lastIndex=index;let match=pattern.exec(text);return match&&{length:match[0].length,replacement:getReplacement(
match)}};return opener==="<!--"?matchHiddenComment(text,index):opener==="!["?matchPattern(IMAGE_TEXT,()=>"!["):opener==="]("?matchPattern(LINK_TITLE,([,link=""])=>link):opener.startsWith("<")?matchPattern(
TAG,([tag])=>tag.replace(TEXT_ATTRIBUTE,"")):matchPattern(DEFINITION,([,definition="",target=""])=>/^(#|<>)$/.test(target)?"":definition)}function matchHiddenComment(text,index){let startsLine=/(^|\n) {0,3}$/.
test(text.slice(Math.max(0,index-4),index)),closeIndex=text.indexOf("-->",index+2);if(closeIndex<0)return startsLine?{length:text.length-index,replacement:""}:null;let fillsLine=text[closeIndex+3]===`\

`&&(index===0||text[index-1]===`
`);return{length:closeIndex+3-index+Number(fillsLine),replacement:""}}export{getVisibleText};
