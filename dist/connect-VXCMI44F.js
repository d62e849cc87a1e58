import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{connectForge,resolveForgeLocation}from"./chunk-CSX7NUUJ.js";import"./chunk-GA4XDDXB.js";import"./chunk-VZCB7TBR.js";import"./chunk-WPOVRQMS.js";import"./chunk-KYTBISLD.js";
import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-CP7KS3B6.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";
import"./chunk-KNROQNPS.js";export{connectForge,resolveForgeLocation};
