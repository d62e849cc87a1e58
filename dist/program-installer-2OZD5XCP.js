import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createProgramInstaller}from"./chunk-WMETSJ6G.js";import"./chunk-DXSZXZMH.js";import"./chunk-B4F4SHOC.js";import"./chunk-54OC6L3Z.js";import"./chunk-VZCB7TBR.js";import"./chunk-VPDYXG46.js";
import"./chunk-DRGK5ECG.js";import"./chunk-2CETZWFS.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";export{createProgramInstaller};
