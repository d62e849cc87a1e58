import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{startRun,summarizeRun}from"./chunk-4VTP26JB.js";import"./chunk-SVZUGB34.js";import{formatLogLine}from"./chunk-I2IKYFC7.js";import{toStepJson}from"./chunk-OASXIAEE.js";import{
EXIT_CODES,printNote}from"./chunk-YED7GV2B.js";import"./chunk-RHAUSYQM.js";import"./chunk-5XWIJVKO.js";import"./chunk-ZA2AWUWQ.js";import{getTrustedCacheDirectory}from"./chunk-HI22ZCLF.js";
import"./chunk-54OC6L3Z.js";import"./chunk-CSX7NUUJ.js";import"./chunk-GA4XDDXB.js";import"./chunk-QOZ2XV6W.js";import"./chunk-WSIPBER3.js";import"./chunk-DWQWGDJC.js";
import"./chunk-WVX3NTRH.js";import"./chunk-4MMO4HRS.js";import"./chunk-YZMRFWIP.js";import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";import"./chunk-VZCB7TBR.js";
import"./chunk-PZXNJTKJ.js";import"./chunk-WO6A4WUV.js";import"./chunk-36WVZVKO.js";import"./chunk-T4WR3XXN.js";import"./chunk-MEW5R7B3.js";import"./chunk-J3LZ5KV2.js";
import"./chunk-DYAHBUG6.js";import"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";import"./chunk-V76SLNCC.js";import"./chunk-DMOLZZ3B.js";import"./chunk-6C3KUEIF.js";
import"./chunk-5IEBXYH2.js";import"./chunk-PA5C32RG.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-XR3QNFHC.js";
import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-CP7KS3B6.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";
import"./chunk-GS7WYGTY.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-CQFQ76Q4.js";import"./chunk-VT6XUJKN.js";
import{sanitizeTerminalText}from"./chunk-2CETZWFS.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";import{cp,rm}from"node:fs/promises";import{tmpdir}from"node:os";import{join}from"node:path";async function runStepCommand({repo,dryRun}){let{env}=process,result=await startRun({env,dryRun,repoDir:repo,cacheDir:join(tmpdir(),`agent-action-cache${env.CI_PROJECT_ID??""}`),createInstallHooks:env.
AGENT_CACHE_DIR?createCacheCopyHooks(env.AGENT_CACHE_DIR):void 0,runInfo:{runUrl:env.CI_JOB_URL??null,workflow:null},onEvent(event){let line=formatLogLine(event);line&&printNote(line)}}),{outputs,text}=summarizeRun(
result,dryRun);return{json:toStepJson(outputs),text:sanitizeTerminalText(text),exitCode:result.exitReason==="failed"?EXIT_CODES.failed:EXIT_CODES.done}}var COPY_OPTIONS={recursive:!0,verbatimSymlinks:!0};
function createCacheCopyHooks(persistentDir){let isRestored=!1;return({cacheDir})=>{let isUnmodified=!1;return{async beforeInstall(){isRestored||(isRestored=isUnmodified=!0,await rm(cacheDir,{recursive:!0,
force:!0}),await copyCache(persistentDir,getTrustedCacheDirectory(cacheDir)))},async afterBaseInstall(){isUnmodified&&await copyCache(getTrustedCacheDirectory(cacheDir),persistentDir),isUnmodified=!1}}}}
function copyCache(sourceDir,targetDir){return cp(sourceDir,targetDir,COPY_OPTIONS).catch(()=>{})}export{runStepCommand};
