import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createIdempotencyKey,createLarkApi}from"./chunk-DM5SPVEI.js";import{hasLarkApp}from"./chunk-ETH4T6QU.js";import{getRedactor,redactDeep}from"./chunk-VZCB7TBR.js";import{GATE_STATUS,
abbreviateSha,truncateList}from"./chunk-3QCE66KA.js";import{truncateLine}from"./chunk-DRGK5ECG.js";import{array,looseObject,object,record,string,tuple,unknown}from"./chunk-VT6XUJKN.js";
import{stripControlCharacters}from"./chunk-2CETZWFS.js";import{InputError}from"./chunk-Z4KAU2BA.js";var MAX_BLOCKS=1e3,IMAGE_PREFIX=/(?<!\w)!(?=\[[^[\]\n]{0,500}\]\(https?:)/g,conversionSchema=object({first_level_block_ids:array(string()),blocks:array(looseObject({block_id:string(),table:looseObject(
{property:record(string(),unknown())}).optional()}))});async function convertMarkdown(api,markdown){let content=markdown.replace(/^\ufeff/,"").replace(/\r\n/g,`
`).replace(IMAGE_PREFIX,""),converted=await api("docx/v1/documents/blocks/convert",conversionSchema,{content_type:"markdown",content});if(converted.blocks.length>MAX_BLOCKS)throw new InputError(`The t\
ext makes ${converted.blocks.length} Lark blocks, and the limit is ${MAX_BLOCKS}. Shorten it.`);for(let block of converted.blocks)delete block.parent_id,delete block.table?.cells,delete block.table?.property.
merge_info;return{children_id:converted.first_level_block_ids,descendants:converted.blocks,index:-1}}function buildHeadedList(heading,items){let createTextBlock=content=>({elements:[{text_run:{content}}]}),
descendants=[{block_id:"heading",block_type:4,heading2:createTextBlock(heading)},...items.map((item,index)=>({block_id:`item${index}`,block_type:12,bullet:createTextBlock(item)}))];return{children_id:descendants.
map(block=>block.block_id),descendants,index:-1}}var DOCUMENT_LINK=/https:\/\/(?:[a-z\d-]{1,63}\.){0,3}(?:larksuite\.com|feishu\.cn|larkoffice\.com)\/(docx|wiki)\/([a-z\d]{20,40})\b/i,SOURCE_SECTION=/^#{1,6} Lark document[ \t]*\r?\n\s*(.*)/gim,ITERATION_TITLE="\
Agent iteration",ITERATION_SECTION=new RegExp(`^#+ ${ITERATION_TITLE} \\d+.*(?:\\n+[-*] (?:Gates|Score|Commit|Changed|Diagnosis|Summary|Next):.*)*`,"gm"),FENCED_CODE=/(^ *```.*\n[\s\S]*?^ *```)/m,ESCAPED_PUNCTUATION=/\\([!-/:-@[-`{-~])/g,
ENTITY=/&(amp|lt|gt|#34|#39);/g,ENTITIES={amp:"&",lt:"<",gt:">","#34":'"',"#39":"'"},MAX_ITEM_CHARS=1500,createResponseSchema=object({document:object({document_id:string()})}),metadataResponseSchema=object(
{metas:tuple([object({url:string()})])}),exportResponseSchema=object({content:string()}),wikiNodeSchema=object({node:object({obj_type:string(),obj_token:string()})});function findLarkDocument(text){return DOCUMENT_LINK.
exec(text)?.[0]??null}function appendSourceSection(request,url){return`${request}
## Lark document

${url}
`}function findIterationDocument(request){return[...request.matchAll(SOURCE_SECTION)].flatMap(([,line=""])=>findLarkDocument(line)??[]).at(-1)??findLarkDocument(request)}function createLarkDocuments(settings){
if(!hasLarkApp(settings.env))return null;let api=createLarkApi(settings),redactor=getRedactor(settings.env);return{create:(title,markdown)=>createDocument(api,settings.config.lark,redactor.redactAll(title),
redactor.redactAll(markdown)),async read(url){let query=`doc_token=${await resolveDocumentId(api,url)}&doc_type=docx&content_type=markdown`,{content}=await api(`docs/v1/content?${query}`,exportResponseSchema);
return`${unescapeExport(content).replace(ITERATION_SECTION,"").trim()}
`},async appendIteration(url,iteration,summary=""){let heading=`${ITERATION_TITLE} ${iteration.number}: ${iteration.status}`,fields=formatIterationFields(redactDeep(redactor,iteration),redactor.redactAll(
summary));await insertBlocks(api,await resolveDocumentId(api,url),buildHeadedList(heading,fields))}}}async function createDocument(api,{folder:folderToken,chat_id:chatId},title,markdown){if(!folderToken&&
!chatId)throw new InputError("Set lark.folder or lark.chat_id: without either, only the app could edit the document.");if(!markdown.trim())throw new InputError("The request is empty, so there is nothi\
ng to put in a Lark document.");let blocks=await convertMarkdown(api,markdown),{document}=await api("docx/v1/documents",createResponseSchema,{title:toPlainLine(title,200),folder_token:folderToken}),id=document.
document_id,[{metas}]=await Promise.all([api("drive/v1/metas/batch_query",metadataResponseSchema,{request_docs:[{doc_token:id,doc_type:"docx"}],with_url:!0}),insertBlocks(api,id,blocks),chatId&&api(`d\
rive/v1/permissions/${id}/members?type=docx`,unknown(),{member_type:"openchat",member_id:chatId,type:"chat",perm:"edit"})]);return metas[0].url}async function insertBlocks(api,id,blocks){let query=`do\
cument_revision_id=-1&client_token=${createIdempotencyKey(id,blocks)}`;await api(`docx/v1/documents/${id}/blocks/${id}/descendant?${query}`,unknown(),blocks)}async function resolveDocumentId(api,url){
let[,kind,token]=DOCUMENT_LINK.exec(url)??[];if(!token)throw new InputError(`${toPlainLine(url,200)} is not a link to a Lark or Feishu document.`);if(kind?.toLowerCase()==="docx")return token;let{node}=await api(
`wiki/v2/spaces/get_node?token=${token}`,wikiNodeSchema);if(node.obj_type!=="docx")throw new InputError(`That wiki page is a ${node.obj_type}, not a document.`);return node.obj_token}function unescapeExport(markdown){
let unescapeText=text=>text.replace(ESCAPED_PUNCTUATION,"$1").replace(ENTITY,(entity,name)=>ENTITIES[name]??entity);return markdown.split(FENCED_CODE).map((part,index)=>index%2===0?unescapeText(part):
part).join("")}function formatIterationFields(iteration,summary){let{gates,score,commit,changed_files,diagnosis,next_action}=iteration,fields={Summary:summary,Gates:gates.map(gate=>`${gate.name} ${GATE_STATUS[gate.
status].label}`).join(", "),Score:score.toFixed(2),Commit:commit&&abbreviateSha(commit),Changed:truncateList(changed_files,20).join(", "),Diagnosis:diagnosis&&`${diagnosis.category}: ${diagnosis.reason}`,
Next:next_action};return Object.entries(fields).flatMap(([name,value])=>value?toPlainLine(`${name}: ${value}`,MAX_ITEM_CHARS):[])}function toPlainLine(text,maxChars){return truncateLine(stripControlCharacters(
text),maxChars)}export{findLarkDocument,appendSourceSection,findIterationDocument,createLarkDocuments};
