import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{Command,defineEvalCommand}from"./chunk-YFGCZNGS.js";import{runEvalCommand}from"./chunk-JQCFBRGX.js";import{createRunnerHooks}from"./chunk-PQXKZY33.js";import"./chunk-T6BXF4S4.js";
import"./chunk-I2IKYFC7.js";import"./chunk-VQ7Z6LYR.js";import"./chunk-YED7GV2B.js";import"./chunk-5XWIJVKO.js";import{getInput}from"./chunk-ZJH3FMEN.js";import"./chunk-B4F4SHOC.js";
import"./chunk-4KU4U5GZ.js";import"./chunk-TTHW2GCH.js";import"./chunk-ZA2AWUWQ.js";import"./chunk-6E4D6EWA.js";import"./chunk-GLEGEVSC.js";import"./chunk-ETH4T6QU.js";
import"./chunk-BPT7QCLT.js";import"./chunk-63DMNUXY.js";import"./chunk-67CRN5QF.js";import"./chunk-RUYM5XQS.js";import"./chunk-UBY4AIB2.js";import"./chunk-CRH5HQQF.js";
import"./chunk-WCZBYI3A.js";import"./chunk-7Z334SIW.js";import"./chunk-FNNVNUAK.js";import"./chunk-GG3J4X7C.js";import"./chunk-FHBNO45K.js";import"./chunk-OB57NWOT.js";
import"./chunk-6ECBLXNI.js";import"./chunk-726RVX46.js";import"./chunk-5UFVEOKQ.js";import"./chunk-HI22ZCLF.js";import"./chunk-OBEVJZ7L.js";import"./chunk-NQFGY4EO.js";
import"./chunk-54OC6L3Z.js";import"./chunk-G5UG4APP.js";import"./chunk-ODUFFR74.js";import"./chunk-GA4XDDXB.js";import"./chunk-QOZ2XV6W.js";import"./chunk-DUSKS55M.js";
import"./chunk-WVX3NTRH.js";import"./chunk-I3AEXJAM.js";import"./chunk-YZMRFWIP.js";import"./chunk-UMQN3OJ3.js";import"./chunk-WGY5IF5P.js";import"./chunk-7LLKTU2D.js";
import"./chunk-URZXVSCC.js";import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";import"./chunk-3QETNZA4.js";import"./chunk-KYFL3CKE.js";import"./chunk-AT7CZC6D.js";
import"./chunk-S5MQHB4K.js";import"./chunk-5YQIOBHW.js";import"./chunk-LJABZTET.js";import"./chunk-MPJCTCJX.js";import"./chunk-4YWSOQYO.js";import"./chunk-VZCB7TBR.js";
import"./chunk-WX5IT5UE.js";import"./chunk-J3LZ5KV2.js";import"./chunk-DYAHBUG6.js";import"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";import"./chunk-4G7YSUUD.js";
import"./chunk-U6PIIV6Y.js";import"./chunk-6C3KUEIF.js";import"./chunk-PA5C32RG.js";import"./chunk-RWVKKFJB.js";import"./chunk-EB3CR2PG.js";import"./chunk-K7W5HL36.js";
import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-PZXBVSZX.js";import"./chunk-5KUEKAKW.js";import"./chunk-UICA6FOI.js";import"./chunk-KYTBISLD.js";
import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-WX4L7K77.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import"./chunk-32XTSW6B.js";
import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";import"./chunk-36EPC5DK.js";import{InputError}from"./chunk-Z4KAU2BA.js";
import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";import{resolve}from"node:path";async function runEvalMode({overrides}){let{env}=process,command=defineEvalCommand(new Command().exitOverride().configureOutput({outputError(){}})),{operands,unknown}=command.parseOptions(getInput("ev\
al-args").split(/\s+/).filter(Boolean));if(unknown.length>0)throw new InputError(`The input eval-args has an unknown option: ${unknown[0]}.`);let options=command.opts(),{text}=await runEvalCommand(operands,
{...options,repo:resolve(env.GITHUB_WORKSPACE??".",options.repo),markdown:!0,overrides,createInstallHooks:build=>({...createRunnerHooks(env)(build),afterBaseInstall:void 0})});return text}export{runEvalMode};
