import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{InputError,SetupError,TransientError,describeError,describeZodIssue,getErrorMessage}from"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-KNROQNPS.js";export{InputError,SetupError,TransientError,describeError,describeZodIssue,getErrorMessage};
