import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{ENV_ACCOUNT_ID,ENV_CREDENTIAL_SCOPE,ENV_EXPIRATION,ENV_KEY,ENV_SECRET,ENV_SESSION,fromEnv}from"./chunk-ED5OZSAD.js";import"./chunk-2X7CC5DW.js";import"./chunk-SZ6YXBUF.js";import"./chunk-BL7S3DYQ.js";
import"./chunk-2M46L54E.js";import"./chunk-P2H72A3Z.js";import"./chunk-KNROQNPS.js";export{ENV_ACCOUNT_ID,ENV_CREDENTIAL_SCOPE,ENV_EXPIRATION,ENV_KEY,ENV_SECRET,ENV_SESSION,fromEnv};
