import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
async function retryOperation(operation,getDelayMs,sleep){let elapsedMs=0;for(let retryCount=0;;retryCount++){let startedMs=Date.now();try{return await operation()}catch(error){retryCount>0&&(elapsedMs+=
Date.now()-startedMs);let delayMs=await getDelayMs(error,{retryCount,elapsedMs});if(delayMs===null)throw error;await sleep(delayMs),elapsedMs+=delayMs}}}function getBackoffMs(policy,state,retryAfterMs){
let remainingMs=policy.maxElapsedMs-state.elapsedMs,minimumMs=retryAfterMs??0;if(state.retryCount>=policy.maxRetries||remainingMs<=0||minimumMs>remainingMs)return null;let initialMs=Math.min(retryAfterMs??
1/0,policy.initialDelayMs),backoffMs=Math.max(minimumMs,Math.min(initialMs*2**state.retryCount,6e4));return Math.min(Math.ceil(backoffMs*(1+Math.random()*.25)),remainingMs)}function parseRetryAfterMs(headers){
let milliseconds=Number(headers?.get("retry-after-ms")||Number.NaN);if(milliseconds>=0)return milliseconds;let value=headers?.get("retry-after");if(!value)return;let delayMs=Number.isNaN(Number(value))?
Date.parse(value)-Date.now():Number(value)*1e3;return delayMs>=0?delayMs:void 0}export{retryOperation,getBackoffMs,parseRetryAfterMs};
