import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createChannels}from"./chunk-6E4D6EWA.js";import"./chunk-ETH4T6QU.js";import"./chunk-VZCB7TBR.js";import"./chunk-KNROQNPS.js";export{createChannels};
