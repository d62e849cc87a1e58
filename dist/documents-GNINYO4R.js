import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{appendSourceSection,createLarkDocuments,findIterationDocument,findLarkDocument}from"./chunk-SX25RE4K.js";import"./chunk-DM5SPVEI.js";import"./chunk-ALQZGK2H.js";import"./chunk-ETH4T6QU.js";
import"./chunk-VZCB7TBR.js";import"./chunk-J3LZ5KV2.js";import"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";import"./chunk-PA5C32RG.js";import"./chunk-IFMLM4U3.js";
import"./chunk-DRGK5ECG.js";import"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";import"./chunk-36EPC5DK.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";
import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";export{appendSourceSection,createLarkDocuments,findIterationDocument,findLarkDocument};
