import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{parseConfig}from"./chunk-QOZ2XV6W.js";import{postSetupError}from"./chunk-AB7VULD4.js";import"./chunk-WX5IT5UE.js";import{readIdleSnapshot,readTaskSnapshot}from"./chunk-PZXNJTKJ.js";
import"./chunk-WO6A4WUV.js";import"./chunk-36WVZVKO.js";import"./chunk-T4WR3XXN.js";import{listOpenTasks}from"./chunk-MEW5R7B3.js";import"./chunk-J3LZ5KV2.js";import"./chunk-DYAHBUG6.js";
import"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";import"./chunk-V76SLNCC.js";import"./chunk-DMOLZZ3B.js";import"./chunk-6C3KUEIF.js";import"./chunk-5IEBXYH2.js";
import"./chunk-PA5C32RG.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-XR3QNFHC.js";import"./chunk-IFMLM4U3.js";
import"./chunk-DRGK5ECG.js";import"./chunk-GS7WYGTY.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-CQFQ76Q4.js";
import"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";async function postStartupError(connection,redactor,error){let context={...connection,config:parseConfig(null),recorder:{redact:redactor.redactAll}},[task]=listOpenTasks(context.stateStore.state),snapshot=task?
await readTaskSnapshot(context,task):await readIdleSnapshot(context);await postSetupError(context,snapshot,error)}export{postStartupError};
