import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{retryOperation}from"./chunk-36EPC5DK.js";import{TransientError}from"./chunk-Z4KAU2BA.js";var BACKOFF_MS=[200,2e3,8e3],MAX_RETRY_AFTER_MS=12e4,ServiceUnavailableError=class extends TransientError{},RateLimitError=class extends TransientError{};function retryForgeRequest(operation,isIdempotent,sleep,delaysMs=BACKOFF_MS){
return retryOperation(operation,(error,{retryCount})=>{let backoffMs=delaysMs[retryCount];return backoffMs===void 0?null:error instanceof RateLimitError&&error.retryAfterMs<=MAX_RETRY_AFTER_MS?error.retryAfterMs:
error instanceof ServiceUnavailableError&&isIdempotent?backoffMs:null},sleep)}export{ServiceUnavailableError,RateLimitError,retryForgeRequest};
