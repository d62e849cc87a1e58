import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{AssumeRoleCommand,STSClient}from"./chunk-LMUGZIK4.js";import"./chunk-SQUKFVJV.js";import"./chunk-BMT4DBDI.js";import"./chunk-GSX3NTFZ.js";import"./chunk-AC4ISQ72.js";
import"./chunk-2X7CC5DW.js";import"./chunk-SZ6YXBUF.js";import"./chunk-BL7S3DYQ.js";import"./chunk-2M46L54E.js";import"./chunk-P2H72A3Z.js";import"./chunk-KNROQNPS.js";export{AssumeRoleCommand,STSClient};
