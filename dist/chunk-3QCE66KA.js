import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{truncateChars,truncateLine}from"./chunk-DRGK5ECG.js";import{_enum,array,object,string,tuple}from"./chunk-VT6XUJKN.js";import{collapseWhitespace,escapeCodeTriggers,escapeMentions,escapeTriggers}from"./chunk-2CETZWFS.js";
import{LOCALES,fillTemplate,interpolateTemplate,joinText,t,toTemplate,translateText}from"./chunk-ANPWJRMO.js";import{memoizeText}from"./chunk-GFCGKLFO.js";var storedTranslationsSchema=object({locale:_enum(LOCALES),texts:array(tuple([string(),string()]))}),CATALOG_IMPORTS={ja:()=>import("./ja-M3QF4GMH.js"),zh:()=>import("./zh-W7IBWTBY.js")},
loadedCatalogs=new Map,currentTranslator=null;async function loadCatalog(locale){locale!=="en"&&loadedCatalogs.set(locale,(await CATALOG_IMPORTS[locale]()).TEMPLATES)}function createTranslator(locale,storedTexts=[]){
let templates=loadedCatalogs.get(locale);return templates?{templates,storedTexts:new Map(storedTexts)}:null}function renderWithTranslator(translator,render){let outerTranslator=currentTranslator;currentTranslator=
translator;try{return render()}finally{currentTranslator=outerTranslator}}function tr(strings,...values){let template=currentTranslator?.templates[toTemplate(strings)];return template===void 0?interpolateTemplate(
strings,values):fillTemplate(template,values.map(String))}function localizeText(text){return currentTranslator?translateText(currentTranslator,text):text}var MAX_BODY_CHARS=65536,CODE_SPAN=/(?<!`)`(?<code>[^`]+)`(?!`)/,WEB_URL=/(?<url>https?:\/\/[\w.~:/?#&+,;=%-]{0,2000}[\w/=])/,BOLD=/(?<!\S)\*\*(?<bold>[\p{L}\p{N}](?:[^*`]{0,200}[^*`\s\\])?)\*\*(?![\w*])/u,
ALLOWED_MARKUP=new RegExp([CODE_SPAN,WEB_URL,BOLD].map(part=>part.source).join("|"),"gu"),INLINE_MARKUP=/[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu,BLOCK_OPENER=/^(\d{1,9}(?=[.)](?: |$))|(?=[-+=#:/]))/,
LIST_MARKER=/^ {0,8}(?:[-*+]|\d{1,9}[.)]) +(?=\S)/,HEADING_MARKER=/^#{1,6} +/,FENCE=/^[ >]*(`{3,}|~{3,}(?!~))([^`]*)$/,BUILD_SERVICE="(?:ci|actions|netlify|vercel|cf-pages|azp|azurepipelines|travis(?:\
[ -]?ci)?|appveyor|render|cd)",BRACKETED_CI_SKIP=new RegExp(String.raw`\[((?:skip|no)[ _-]${BUILD_SERVICE}|${BUILD_SERVICE}[ _-]skip)\]`,"gi"),UNBRACKETED_CI_SKIP=/\*{3}(NO_CI)\*{3}|\b(skip-checks):(?= ?true)/gi;
function neutralizeCiSkips(text){return text.replace(BRACKETED_CI_SKIP,"($1)").replace(UNBRACKETED_CI_SKIP,"($1$2)")}function toSingleLine(text,maxChars=200){return truncateChars(neutralizeCiSkips(collapseWhitespace(
escapeTriggers(text))),maxChars)}function escapeInline(text,maxChars=MAX_BODY_CHARS){return escapeLine(truncateLine(text,maxChars))}var escapeLine=memoizeText(text=>{let line=collapseWhitespace(escapeCodeTriggers(
text)),markdown="",position=0;for(let match of line.matchAll(ALLOWED_MARKUP)){let{code,url,bold=""}=match.groups??{};markdown+=escapeMarkup(line.slice(position,match.index)),code?markdown+=wrapInCodeSpan(
code,markdown):markdown+=url?`<${url}>`:`**${escapeMarkup(bold)}**`,position=match.index+match[0].length}return(markdown+escapeMarkup(line.slice(position))).replace(BLOCK_OPENER,"$1\\")});function formatCodeSpan(text,maxChars=200){
return wrapInCodeSpan(truncateLine(escapeCodeTriggers(text),maxChars),"")}var escapeProse=memoizeText(text=>{let output=[],block=null;for(let line of escapeCodeTriggers(text).trim().split(`
`))if(block&&isClosingFence(line,block.fence))output.push(formatCodeBlock(block.lines.join(`
`))),block=null;else if(block)block.lines.push(line);else{let fence=FENCE.exec(line)?.[1];fence?block={fence,lines:[]}:output.push(escapeProseLine(line))}return block&&output.push(formatCodeBlock(block.
lines.join(`
`))),output.join(`
`)});function formatBlockquote(text){return escapeProse(text).replace(/^/gm,"> ")}function formatCodeBlock(text,language=""){let content=escapeCodeTriggers(text).trimEnd(),longestRun=(content.match(/`+/g)??
[]).reduce((longest,run)=>Math.max(longest,run.length),2),fence="`".repeat(longestRun+1),block=`${fence}${language}
${content}
${fence}`;return/^\//m.test(content)?block.replace(/^/gm," "):block}function truncateBody(body,maxChars=MAX_BODY_CHARS){if(body.length<=maxChars)return body;let notice=`

${tr`_Shortened to fit._`}`,availableLength=maxChars-notice.length;for(;availableLength>0;){let prefix=dropIncompleteSpan(body.slice(0,availableLength)),truncated=prefix+getClosingFence(prefix)+notice;
if(truncated.length<=maxChars)return truncated;availableLength=prefix.length-(truncated.length-maxChars)}return""}function escapeMarkup(text){return escapeMentions(text).replace(/&(?=[#\w])/g,"&amp;").
replaceAll("<","&lt;").replaceAll(">","&gt;").replace(INLINE_MARKUP,"\\$&")}function wrapInCodeSpan(text,precedingText){return/^[^`|<]+$/.test(text)&&(precedingText===""||precedingText.endsWith(" "))?
`\`${text}\``:`<code>${escapeMarkup(text)}</code>`}function escapeProseLine(line){if(HEADING_MARKER.test(line))return`<b>${escapeInline(line.replace(HEADING_MARKER,""))}</b>
`;let listMarker=LIST_MARKER.exec(line)?.[0]??"";return listMarker+escapeInline(line.slice(listMarker.length))}function isClosingFence(line,fence){let[,run,rest]=FENCE.exec(line)??[];return!!run?.startsWith(
fence)&&!rest?.trim()&&!line.includes(">")}function dropIncompleteSpan(text){let lineStart=text.lastIndexOf(`
`)+1,[safePart=""]=text.slice(lineStart).split(/[`<]|[\ud800-\udbff]$/,1);return text.slice(0,lineStart)+safePart}function getClosingFence(text){let openFence=null;for(let[line,run=""]of text.matchAll(
/^(?:> )? ?(`{3,})$/gm))openFence?run.length>=openFence.run.length&&(openFence=null):openFence={line,run};return openFence?`
${openFence.line}`:""}var MAX_ITEM_CHARS=400,GATE_STATUS={passed:{icon:"\u2705",get label(){return tr`passed`}},failed:{icon:"\u274C",get label(){return tr`failed`}},skipped:{icon:"\u23ED\uFE0F",get label(){return tr`skipped`}},
excused:{icon:"\u26A0\uFE0F",get label(){return tr`fails on the base commit too`}},flaky:{icon:"\u26A0\uFE0F",get label(){return tr`passed on a second try`}}};function formatCount(count,noun){return`${count.
toLocaleString("en-US")} ${noun}${count===1?"":"s"}`}function formatDuration(ms){let seconds=Math.round(ms/1e3);return seconds<60?tr`${(ms/1e3).toFixed(1)} s`:tr`${Math.floor(seconds/60)} min ${seconds%
60} s`}function formatPercent(ratio){return`${Number((ratio*100).toFixed(1))}%`}function formatCost({usd,unpricedTokens}){let dollars=usd>0&&usd<.005?tr`under $0.01`:`$${usd.toFixed(2)}`;if(unpricedTokens===
0)return dollars;let unpriced=unpricedTokens===1?tr`1 token of unknown price`:tr`${unpricedTokens.toLocaleString("en-US")} tokens of unknown price`;return usd>0?tr`${dollars}, plus ${unpriced}`:unpriced}
function abbreviateSha(commit){return commit.slice(0,7)}function formatLink(label,url){let target=url.replace(/[\s<>()\\]/g,character=>`%${Buffer.from(character).toString("hex")}`);return`[${label}](${target}\
)`}function joinParagraphs(...parts){return parts.filter(Boolean).join(`

`)}function joinTextParagraphs(...parts){return joinText(parts.flatMap(part=>part||[]),`

`)}function formatSection(title,content){return content&&`### ${title}

${content}`}function formatTable(header,rows){return rows.length===0?"":[header,header.map(()=>"---"),...rows].map(cells=>`| ${cells.join(" | ")} |`).join(`
`)}function formatOverflow(omittedCount){return localizeText(t`and ${omittedCount} more`)}function truncateList(items,maxItems){return items.length>maxItems?[...items.slice(0,maxItems),formatOverflow(
items.length-maxItems)]:[...items]}function formatBullets(items,maxItems=20){return truncateList(items,maxItems).map(item=>`- ${escapeInline(item,MAX_ITEM_CHARS)}`).join(`
`)}function formatChecklist(stories){let items=stories.map(({id,title,done})=>`[${done?"x":" "}] **${escapeInline(id)}** ${escapeInline(localizeText(title),160)}`);return truncateList(items,100).map(item=>`\
- ${item}`).join(`
`)}export{storedTranslationsSchema,loadCatalog,createTranslator,renderWithTranslator,tr,localizeText,MAX_BODY_CHARS,neutralizeCiSkips,toSingleLine,escapeInline,formatCodeSpan,escapeProse,formatBlockquote,
formatCodeBlock,truncateBody,GATE_STATUS,formatCount,formatDuration,formatPercent,formatCost,abbreviateSha,formatLink,joinParagraphs,joinTextParagraphs,formatSection,formatTable,formatOverflow,truncateList,
formatBullets,formatChecklist};
