import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{connectMcpServer}from"./chunk-NPZQKQRH.js";import"./chunk-4F7IHX6X.js";import"./chunk-5UFVEOKQ.js";import"./chunk-HI22ZCLF.js";import"./chunk-OBEVJZ7L.js";import"./chunk-NQFGY4EO.js";
import"./chunk-54OC6L3Z.js";import"./chunk-MPJCTCJX.js";import"./chunk-4YWSOQYO.js";import"./chunk-VZCB7TBR.js";import"./chunk-PA5C32RG.js";import"./chunk-FRCWWPDN.js";
import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-DRGK5ECG.js";import"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";
import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";export{connectMcpServer};
