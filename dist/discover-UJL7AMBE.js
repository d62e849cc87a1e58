import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{LOCK_FILE,discoverGates,planGates}from"./chunk-G5UG4APP.js";import"./chunk-5YQIOBHW.js";import"./chunk-LJABZTET.js";import"./chunk-MPJCTCJX.js";import"./chunk-4YWSOQYO.js";
import"./chunk-WPOVRQMS.js";import"./chunk-4G7YSUUD.js";import"./chunk-RWVKKFJB.js";import"./chunk-EB3CR2PG.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";
import"./chunk-ZVOLDMWW.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-VT6XUJKN.js";import"./chunk-Z4KAU2BA.js";
import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";export{LOCK_FILE,discoverGates,planGates};
