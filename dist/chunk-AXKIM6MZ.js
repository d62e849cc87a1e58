import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{TransientError}from"./chunk-Z4KAU2BA.js";var POLL_DELAYS_MS=[1e3,2e3,4e3,8e3];async function waitForForge(isCurrent,message,sleep){for(let delayMs of POLL_DELAYS_MS){if(await isCurrent())return;await sleep(delayMs)}if(!await isCurrent())throw new TransientError(
message)}export{waitForForge};
