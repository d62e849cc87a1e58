import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createMessagesSender}from"./chunk-SBMP7AFB.js";import"./chunk-ACLL3MFX.js";import"./chunk-ODUFFR74.js";import{Anthropic}from"./chunk-4BU43DLT.js";import"./chunk-JZGLIXJ3.js";
import"./chunk-WPOVRQMS.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import"./chunk-5KUEKAKW.js";import"./chunk-VT6XUJKN.js";import"./chunk-36EPC5DK.js";
import"./chunk-ANPWJRMO.js";import"./chunk-KNROQNPS.js";function createSender(endpoint){let{baseUrl}=endpoint;return createMessagesSender(endpoint,(options,{type,secret})=>new Anthropic({...options,apiKey:secret,baseURL:baseUrl??"https://api.anthropic.com",
defaultHeaders:{authorization:`Bearer ${secret}`,"x-api-key":baseUrl&&type==="key"?secret:null,...type==="token"&&{"anthropic-beta":"oauth-2025-04-20"}}}))}export{createSender};
