import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createLarkRecorder}from"./chunk-GLEGEVSC.js";import"./chunk-ETH4T6QU.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-KNROQNPS.js";export{createLarkRecorder};
