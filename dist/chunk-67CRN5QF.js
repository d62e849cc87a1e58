import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{MAX_READ_BYTES,loadCommitFiles}from"./chunk-UBY4AIB2.js";import{require_picomatch}from"./chunk-MPJCTCJX.js";import{truncateBytes,truncateLine}from"./chunk-DRGK5ECG.js";import{
array,string,union}from"./chunk-VT6XUJKN.js";import{getErrorMessage}from"./chunk-Z4KAU2BA.js";import{t}from"./chunk-ANPWJRMO.js";import{memoizeOnce}from"./chunk-GFCGKLFO.js";import{
__toESM}from"./chunk-KNROQNPS.js";var import_picomatch=__toESM(require_picomatch(),1);import{posix}from"node:path";var ROUTE_SEGMENT=/(?<=^|\/)(?:\([^|/]*\)|\[[^/]*\])(?=[/.]|$)/g;async function readMatchingGuides(guides,paths){let matchingGuides=guides.
filter(guide=>paths.some(path=>guide.appliesTo(posix.normalize(path))));return(await Promise.all(matchingGuides.map(guide=>guide.readText()))).filter(Boolean)}function listGlobVariants(glob){let normalized=glob.
replace(/\{([\w-]+)\}/g,"$1").replace(/, +/g,",").replace(/\*\*(?=\.)/g,"**/*"),escaped=normalized.replace(ROUTE_SEGMENT,segment=>segment.replace(/[()[\].]/g,"\\$&"));return[...new Set([glob,normalized,
escaped])]}function createPathMatcher(globs){let expandGlob=glob=>{let trimmed=glob.replace(/\/+$/,""),rooted=trimmed.includes("/")?trimmed.replace(/^\.?\//,""):`**/${trimmed}`;return listGlobVariants(
rooted).flatMap(variant=>[variant,`${variant}/**`])},included=globs.filter(glob=>!glob.startsWith("!")).flatMap(expandGlob),ignore=globs.filter(glob=>glob.startsWith("!")).flatMap(glob=>expandGlob(glob.
slice(1))),matches=(0,import_picomatch.default)(included.length>0?included:"**",{dot:!0,ignore});return path=>matches(path)}import{posix as posix3}from"node:path";import{posix as posix2}from"node:path";var FRONT_MATTER=/^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/,BARE_GLOB=/(?<![^\n])([ \t]*(?:-|\w+:)[ \t]+)(?:\[([^'"\n]*)\]|([*{!@][^#\n]*))/g,BARE_TEXT=/^(description|argument-hint|name|title):[ \t]+(?![\s|>]|(?:".*"|'.*')[ \t]*$)(.+)$(?!\n[ \t]+\S)/gm,
BARE_LIST=/^(\w+:[ \t]+)((?:(?:"[^"\n]*"|'[^'\n]*'),[ \t]*)+(?:"[^"\n]*"|'[^'\n]*'))[ \t]*$/gm;async function parseFrontMatter(content){let[header="",frontMatter=""]=FRONT_MATTER.exec(content)??[],body=content.
slice(header.length).trim();if(!frontMatter)return{fields:{},body};let{parse}=await import("./yaml-SJQDYI7B.js"),quoted=frontMatter.replace(/^\t+/gm,tabs=>"  ".repeat(tabs.length)).replace(BARE_TEXT,
(_,key,text)=>`${key}: ${JSON.stringify(text.trim())}`).replace(BARE_GLOB,(_,key,list,glob)=>`${key}${JSON.stringify(list??glob)} `).replace(BARE_LIST,"$1[$2]");return{fields:{...parse(quoted,{logLevel:"\
error"})},body}}var THIRD_PARTY=/(^|\/)(node_modules|vendor|third[_-]party|fixtures|__fixtures__|testdata)\//,RULE_PATTERNS=[["claude",/^(.*\/|)\.claude\/rules\/.+\.md$/],["copilot",/^(.*\/|)\.github\/instructions\/.+\.instructions\.md$/],
["cursor",/^(.*\/|)\.cursor\/rules\/.+\.mdc?$/],["skill",/^(.*\/|)\.(?:agents|claude|codex|cursor|gemini|github)\/skills\/.+\/SKILL\.md$/]],RULE_DIRECTORY=/(?:^|\/)\.(?:agents|claude|codex|cursor|gemini|github)(?:$|\/(?:rules|instructions|skills)\b)/,
MARKDOWN=/\.(md|mdc|markdown)$/i,README=/(^|\/)readme\.md$/i,COMMA_OUTSIDE_BRACES=/,(?![^{},]*(?:,[^{},]*){0,20}\})/,PATHS_KEY=/^(paths?|globs?|applyTo)$/i,EVERY_PATH=/^\*\*(?:\/\*)?$/,globListSchema=union(
[string().transform(text=>text.split(COMMA_OUTSIDE_BRACES)),array(string().nullable())]);async function readRuleFiles(files,guideDirectory,warn){let guidePrefix=posix2.join("/",guideDirectory,"/").slice(
1),sources=[];for(let[path,targetPath]of await listPathsThroughLinks(files,warn)){let source=classifyPath(path,guidePrefix);if(!source)continue;let entry=await files.resolvePath(targetPath);entry?entry.
bytes>MAX_READ_BYTES?warn(describeSkip(source.kind,path,t`it is too large.`)):sources.some(other=>other.entry===entry&&other.directory===source.directory)||sources.push({entry,...source}):warn(describeSkip(
source.kind,path,t`it links to no file of the repository.`))}let contents=await files.readText([...new Set(sources.map(({entry})=>entry))]),rules=[];for(let{entry,kind,directory}of sources)try{let rule=await parseRule(
kind,entry.path,contents.get(entry)??"");rule&&rules.push({...rule,directory})}catch(error){warn(describeSkip(kind,entry.path,getErrorMessage(error).split(`
`,1).join("")))}return rules}function describeSkip(kind,path,reason){return kind==="guide"?t`Skipped the guide ${path}: ${reason}`:kind==="skill"?t`Skipped the skill ${path}: ${reason}`:t`Skipped the rule file ${path}: ${reason}`}
function classifyPath(path,guidePrefix){if(!MARKDOWN.test(path)||README.test(path))return null;for(let[kind,pattern]of RULE_PATTERNS){let directory=pattern.exec(path)?.[1];if(directory!==void 0)return THIRD_PARTY.
test(directory)?null:{kind,directory}}return path.startsWith(guidePrefix)?{kind:"guide",directory:""}:null}async function listPathsThroughLinks(files,warn){let paths=files.entries.map(({path})=>[path,
path]),links=files.entries.filter(({path,link})=>link&&!MARKDOWN.test(path)&&RULE_DIRECTORY.test(path));for(let[{path:linkPath},target]of await files.readText(links)){let prefix=posix2.join(posix2.dirname(
linkPath),target,"/"),entries=files.entries.filter(({path})=>`${path}/`.startsWith(prefix));entries.length===0&&warn(t`Skipped ${linkPath}: it links to no file of the repository.`);for(let{path}of entries)
paths.push([`${linkPath}/${path.slice(prefix.length)}`,path])}return paths}async function parseRule(kind,path,content){let{fields,body}=await parseFrontMatter(content);if(fields["disable-model-invocat\
ion"]===!0||/(?:coding|cloud)-agent/.test(String(fields.excludeAgent)))return null;let description=typeof fields.description=="string"?fields.description.trim():"";if(kind==="skill"){if(!description)throw new Error(
"its front matter has no `description`.");let name=typeof fields.name=="string"?fields.name:posix2.basename(posix2.dirname(path));return{path,activation:"on_request",globs:[],name,description,body}}let globList=globListSchema.
safeParse(Object.entries(fields).find(([key])=>PATHS_KEY.test(key))?.[1]??[]);if(!globList.success)throw new Error("`paths` must be a glob or a list of globs");let globs=globList.data.map(glob=>glob?.
trim()??"").filter(Boolean),rule={path,globs,name:posix2.basename(path).replace(/\..*/,""),description,body};return String(fields.alwaysApply)==="true"?{...rule,activation:"always"}:globs.length>0?{...rule,
activation:globs.every(glob=>EVERY_PATH.test(glob))?"always":"globs"}:{...rule,activation:kind==="copilot"||kind==="cursor"?"on_request":"always"}}var FILE_NAME=String.raw`(?:(?:AGENTS|(?:\.claude/)?CLAUDE|GEMINI|\.github/copilot-instructions)\.md|\.cursorrules)`,ROOT_FILE=new RegExp(`^${FILE_NAME}$`,"i"),NESTED_FILE=new RegExp(`^(.+?/)${FILE_NAME}\
$`),MAX_FILE_BYTES=32e3,MAX_RULE_BYTES=16e3,MAX_GLOBAL_RULE_BYTES=64e3,MAX_DESCRIPTION_CHARS=1024,MAX_IMPORT_DEPTH=5,MAX_IMPORTS=20,CODE=/^ {0,3}(```|~~~)[\s\S]*?(?:^ {0,3}\1|$(?![\s\S]))|`[^`\n]*`/gm,
IMPORT=/(?<=^|\s)@((?:[\p{L}\p{N}_./~-]|\\ )*[\p{L}\p{N}_])/gu,DOCUMENT=/\.(md|mdc|mdx|txt|rst)$/i;async function loadConventions(options){let files=await loadCommitFiles(options.git,options.commit),warn=options.
onWarning??(()=>{}),directories=new Map;for(let{path}of files.entries){let directory=ROOT_FILE.test(path)?"":NESTED_FILE.exec(path)?.[1];directory!==void 0&&!THIRD_PARTY.test(path)&&directories.set(directory,
[...directories.get(directory)??[],path])}let rules=await readRuleFiles(files,options.guides,warn);!directories.has("")&&rules.length===0&&warn(t`Found no CLAUDE.md, GEMINI.md or AGENTS.md at the top of the repository.`);
let rootText=await readWithImports(files,directories.get("")??[],warn);directories.delete("");let nested=[...directories.keys()].sort().map(directory=>({appliesTo:path=>path.startsWith(directory),readText:memoizeOnce(
()=>readWithImports(files,directories.get(directory)??[],warn,rootText))})),isGlobal=({directory,activation})=>!directory&&activation!=="globs",scopedRules=rules.filter(rule=>!isGlobal(rule)).map(rule=>toGuide(
files,rule,warn,rootText));return{base:await appendGlobalRules(files,rootText,rules.filter(isGlobal),warn),guides:[...nested,...scopedRules]}}function formatIndex(rules){let lines=rules.map(({name,path,
description})=>truncateLine(`- ${name} (${path})${description&&`: ${description}`}`,MAX_DESCRIPTION_CHARS));return lines.length>0?`Skills and rules. Read and follow one when it fits the work:
${lines.join(`
`)}`:""}function toGuide(files,rule,warn,rootText){let{directory,activation,globs}=rule,matchesGlobs=activation==="globs"?createPathMatcher(globs):()=>!0;return{appliesTo:path=>path.startsWith(directory)&&
(matchesGlobs(path.slice(directory.length))||matchesGlobs(path)),readText:memoizeOnce(async()=>activation==="on_request"?formatIndex([rule]):readWithImports(files,[rule],warn,rootText))}}async function appendGlobalRules(files,rootText,rules,warn){
let sections=[rootText],listedRules=[],byteCount=0;for(let rule of rules)if(rule.activation==="on_request")listedRules.push(rule);else if(byteCount<MAX_GLOBAL_RULE_BYTES){let text=await readWithImports(
files,[rule],warn,sections.join(`

`));byteCount+=Buffer.byteLength(text),sections.push(text)}else warn(t`${rule.path} is only listed: the rules for every task exceed ${MAX_GLOBAL_RULE_BYTES} bytes.`),listedRules.push(rule);return[...sections,
formatIndex(listedRules)].filter(Boolean).join(`

`)}async function readWithImports(files,sources,warn,includedText=""){let seen=new Set,sections=[];async function addText(path,text,depth){if(text.includes("\0"))return warn(t`Skipped ${path}: it is not a text file.`);
text.includes("\uFFFD")&&warn(t`${path} is not valid UTF-8, so the model cannot read all of it.`);let onlyImports=text.replace(IMPORT,"").trim()==="",isDuplicate=[includedText,...sections].some(section=>`${section}\

`.includes(`:
${text}
`));if(!onlyImports&&!isDuplicate&&sections.push(`From ${path}:
${text}`),depth!==MAX_IMPORT_DEPTH)for(let[,escapedTarget=""]of text.replace(CODE,"").matchAll(IMPORT)){let target=escapedTarget.replaceAll("\\ "," "),imported=await files.resolvePath(posix3.join(posix3.
dirname(path),target))??(/^\.(?:cursor|github)\//.test(path)?await files.resolvePath(target):null);imported?await addEntry(imported,depth+1):DOCUMENT.test(target)&&warn(t`${path} imports ${target}, which is not in the repository.`)}}
async function addEntry(entry,depth){if(seen.has(entry.id))return;if(seen.add(entry.id),entry.bytes>MAX_READ_BYTES||seen.size>sources.length+MAX_IMPORTS){warn(t`${entry.path} is only named to the model: it is too large, or past ${MAX_IMPORTS} imports.`),
sections.push(`Also follow ${entry.path}.`);return}let[content=""]=(await files.readText([entry])).values();await addText(entry.path,truncateBytes(content.trim(),MAX_FILE_BYTES,entry.path),depth)}for(let source of sources){
if(typeof source!="string"){await addText(source.path,truncateBytes(source.body,MAX_RULE_BYTES,source.path),0);continue}let entry=await files.resolvePath(source);entry?await addEntry(entry,0):warn(t`${source} links to a file that is not in the repository.`)}
return sections.join(`

`)}export{readMatchingGuides,createPathMatcher,loadConventions};
