import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{findCheckout,readLocalSettings}from"./chunk-VQ7Z6LYR.js";import{toDoctorJson}from"./chunk-OASXIAEE.js";import{EXIT_CODES,colorizeText,formatHangingIndent,printNote}from"./chunk-YED7GV2B.js";
import{describeCheck,passesSetupChecks,runDoctorChecks,summarizeChecks}from"./chunk-MY57D6XK.js";import"./chunk-RHAUSYQM.js";import"./chunk-5XWIJVKO.js";import"./chunk-SZV225OQ.js";
import"./chunk-TTHW2GCH.js";import"./chunk-ZA2AWUWQ.js";import"./chunk-2KBUUNNU.js";import"./chunk-BPT7QCLT.js";import"./chunk-CRH5HQQF.js";import"./chunk-7Z334SIW.js";
import"./chunk-FNNVNUAK.js";import"./chunk-GG3J4X7C.js";import"./chunk-6ECBLXNI.js";import"./chunk-726RVX46.js";import"./chunk-5UFVEOKQ.js";import"./chunk-HI22ZCLF.js";
import"./chunk-OBEVJZ7L.js";import"./chunk-NQFGY4EO.js";import"./chunk-54OC6L3Z.js";import"./chunk-G5UG4APP.js";import"./chunk-ODUFFR74.js";import"./chunk-CSX7NUUJ.js";
import"./chunk-GA4XDDXB.js";import"./chunk-QOZ2XV6W.js";import"./chunk-WVX3NTRH.js";import"./chunk-I3AEXJAM.js";import"./chunk-4MMO4HRS.js";import"./chunk-YZMRFWIP.js";
import"./chunk-LIFU66JD.js";import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";import"./chunk-KYFL3CKE.js";import"./chunk-AT7CZC6D.js";import"./chunk-S5MQHB4K.js";
import"./chunk-5YQIOBHW.js";import"./chunk-LJABZTET.js";import"./chunk-MPJCTCJX.js";import"./chunk-4YWSOQYO.js";import{getRedactor}from"./chunk-VZCB7TBR.js";import"./chunk-MEW5R7B3.js";
import"./chunk-J3LZ5KV2.js";import"./chunk-DYAHBUG6.js";import"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";import"./chunk-4G7YSUUD.js";import"./chunk-7IEKCNJD.js";
import"./chunk-PA5C32RG.js";import"./chunk-RWVKKFJB.js";import"./chunk-EB3CR2PG.js";import"./chunk-4MBDRCI5.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";
import"./chunk-ZVOLDMWW.js";import"./chunk-XR3QNFHC.js";import"./chunk-UICA6FOI.js";import"./chunk-EBAGPBWL.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";
import"./chunk-QFO4SWH6.js";import"./chunk-CP7KS3B6.js";import"./chunk-WX4L7K77.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import"./chunk-32XTSW6B.js";
import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-CQFQ76Q4.js";import"./chunk-VT6XUJKN.js";import{sanitizeTerminalText}from"./chunk-2CETZWFS.js";import"./chunk-DX24EK7K.js";
import"./chunk-36EPC5DK.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";var STATUS_COLORS={ok:"green",warning:"yellow",failed:"red"},STATUS_WIDTH=9;async function runDoctorCommand(options){let checkout=await findCheckout(options.repo),abortController=new AbortController;process.
once("SIGINT",()=>abortController.abort(new Error("Interrupted by SIGINT.")));let checks=await runDoctorChecks({checkout,redactor:getRedactor(),env:{...process.env,GITHUB_WORKFLOW_REF:void 0},localSettings:await readLocalSettings(
checkout.git.dir),overrides:options.sandbox?[]:[{sandbox:{enabled:!1}}],runGates:options.gates,signal:abortController.signal,onProgress:line=>printNote(sanitizeTerminalText(line))}),lines=checks.map(check=>formatHangingIndent(
colorizeText(STATUS_COLORS[check.status],check.status.padEnd(STATUS_WIDTH)),STATUS_WIDTH,sanitizeTerminalText(describeCheck(check)))),ok=passesSetupChecks(checks);return{json:toDoctorJson(ok,checks),text:[
...lines,"",summarizeChecks(checks)].join(`
`),exitCode:ok?EXIT_CODES.done:EXIT_CODES.failed}}export{runDoctorCommand};
