import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{decodeText,listFiles,listTreeEntries,readBlobs,readBlobsById,readTexts}from"./chunk-4G7YSUUD.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";
import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";export{decodeText,listFiles,listTreeEntries,readBlobs,readBlobsById,readTexts};
