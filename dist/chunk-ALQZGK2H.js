import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{HEADLINES}from"./chunk-J3LZ5KV2.js";import{truncateChars,truncateLine}from"./chunk-DRGK5ECG.js";import{stripControlCharacters}from"./chunk-2CETZWFS.js";import{getBackoffMs,retryOperation}from"./chunk-36EPC5DK.js";
import{TransientError}from"./chunk-Z4KAU2BA.js";var TIMEOUT_MS=1e4,MAX_TITLE_CHARS=200,MAX_BODY_CHARS=3e3;function toChatMessage({kind,headline,title,lines}){return{heading:`${headline??HEADLINES[kind]}: ${truncateLine(stripControlCharacters(title),
MAX_TITLE_CHARS)}`,body:truncateChars(stripControlCharacters(lines.join(`
`)).trim(),MAX_BODY_CHARS)}}function describeNetworkError(error){let{code,cause}=error??{};return String(error).includes("TimeoutError")?"timed out":cause?describeNetworkError(cause):typeof code=="str\
ing"?code:"no response"}import{setTimeout}from"node:timers/promises";var BACKOFF={maxRetries:4,initialDelayMs:1e3,maxElapsedMs:9e4},CONNECT_ERROR_CODE=/^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/;function retryNotifyRequest(request,sleep=setTimeout){
return retryOperation(request,(error,state)=>error instanceof TransientError?getBackoffMs(BACKOFF,state,error.retryAfterMs):null,sleep)}function isConnectFailure(error){return CONNECT_ERROR_CODE.test(
describeNetworkError(error))}export{TIMEOUT_MS,toChatMessage,describeNetworkError,retryNotifyRequest,isConnectFailure};
