import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{CACHE_BREAKPOINT,convertSdkError,formatToolResult,getClientOptions}from"./chunk-ACLL3MFX.js";import{IncompleteResponseError,getClaudeVersion,getMaxOutputTokens,selectEffort}from"./chunk-ODUFFR74.js";
import{APIConnectionError,APIError}from"./chunk-4BU43DLT.js";var ADAPTIVE_THINKING_VERSION=4.6,STOP_REASONS={end_turn:"complete",tool_use:"complete",stop_sequence:"complete",pause_turn:"complete",max_tokens:"cut_off",model_context_window_exceeded:"overflow",refusal:"\
refused",schema_enforcement_failed:"malformed"};function toImageBlock({mediaType,data}){return{type:"image",source:{type:"base64",media_type:mediaType,data}}}function toUserBlocks({results,images,text}){
let blocks=results.map(result=>({type:"tool_result",tool_use_id:result.call.id,...result.images?.length?{content:[{type:"text",text:formatToolResult(result)},...result.images.map(toImageBlock)]}:{content:result.
text,...!result.ok&&{is_error:!0}}}));return blocks.push(...images.map(toImageBlock)),text&&blocks.push({type:"text",text}),blocks}function toMessages(messages){let cachedMessages=new Set(messages.filter(
message=>message.role==="user").slice(-2));return messages.map(message=>{if(message.role==="assistant")return{role:"assistant",content:message.native};let blocks=toUserBlocks(message),breakpointIndex=cachedMessages.
has(message)?blocks.length-1:-1;return{role:"user",content:blocks.map((block,index)=>index===breakpointIndex?{...block,...CACHE_BREAKPOINT}:block)}})}function selectReplayableBlocks(content){let blocks=content.
filter(block=>block.type==="text"?block.text.trim()!=="":block.type!=="thinking"||!!block.signature);return blocks.some(block=>block.type==="text"||block.type==="tool_use")?blocks:null}function extractText(content){
return content.flatMap(block=>block.type==="text"?[block.text]:[]).join(`
`)||(content.findLast(block=>block.type==="thinking")?.thinking??"")}async function streamResponse(client,endpoint,prompt,signal,onOutput){let effort=selectEffort(endpoint),isAdaptive=(getClaudeVersion(
endpoint.baseModel)??0)>=ADAPTIVE_THINKING_VERSION,stream=client.messages.stream({model:endpoint.model,max_tokens:getMaxOutputTokens(endpoint),system:[{type:"text",text:prompt.system,...CACHE_BREAKPOINT}],
tools:prompt.tools.map(({name,description,schema})=>({name,description,input_schema:schema})),messages:toMessages(prompt.messages),...isAdaptive&&{thinking:{type:"adaptive",display:"summarized"}},...effort&&
{output_config:{effort}}},{signal}),rawArguments=[];stream.on("streamEvent",event=>{event.type!=="content_block_delta"||event.delta.type!=="input_json_delta"||(onOutput(event.delta.partial_json),rawArguments[event.
index]=(rawArguments[event.index]??"")+event.delta.partial_json)}),stream.on("text",onOutput).on("thinking",onOutput);let{content,stop_reason,usage,model:servedModel}=await stream.finalMessage().catch(
error=>{throw error instanceof APIConnectionError&&stream.response?new IncompleteResponseError:error});if(!stop_reason)throw new IncompleteResponseError;return{stop:STOP_REASONS[stop_reason]??"cut_off",
text:extractText(content),calls:content.flatMap((block,index)=>block.type!=="tool_use"?[]:[{id:block.id,name:block.name,json:rawArguments[index]||JSON.stringify(block.input)}]),native:selectReplayableBlocks(
content),servedModel,tokens:{inputTokens:usage.input_tokens??0,cacheReadTokens:usage.cache_read_input_tokens??0,cacheWriteTokens:usage.cache_creation_input_tokens??0,outputTokens:usage.output_tokens??
0}}}function createMessagesSender(endpoint,createClient){let options={...getClientOptions(endpoint),openTelemetry:!1,streamIdleTimeout:null};return(prompt,credential,signal,onOutput)=>streamResponse(createClient(
options,credential),endpoint,prompt,signal,onOutput).catch(error=>{throw convertSdkError(error,{APIConnectionError,APIError})})}export{createMessagesSender};
