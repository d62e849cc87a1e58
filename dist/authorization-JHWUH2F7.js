import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{getUnapprovedReason,isAuthorizedUser,requiresReadyLabel}from"./chunk-5IEBXYH2.js";import"./chunk-CQFQ76Q4.js";import"./chunk-ANPWJRMO.js";import"./chunk-KNROQNPS.js";export{getUnapprovedReason,isAuthorizedUser,requiresReadyLabel};
