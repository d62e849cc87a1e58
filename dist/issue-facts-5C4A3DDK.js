import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{collectIssueFacts}from"./chunk-PELBWFTZ.js";import"./chunk-U6PIIV6Y.js";import"./chunk-V76SLNCC.js";import"./chunk-DMOLZZ3B.js";import"./chunk-6C3KUEIF.js";import"./chunk-5IEBXYH2.js";
import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import"./chunk-GS7WYGTY.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";
import"./chunk-CQFQ76Q4.js";import"./chunk-2CETZWFS.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";export{collectIssueFacts};
