import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{parseTaskReference,toIssueReference}from"./chunk-3KG2XH26.js";import{readLastCreatedIssue}from"./chunk-UQX33JH7.js";import{describeSession,formatSessionId,loadCachedContext,lookUpSession}from"./chunk-LSFYWA7T.js";
import{toSessionJson}from"./chunk-OASXIAEE.js";import{connectCliForge}from"./chunk-4VU4NMLU.js";import{EXIT_CODES,printNote}from"./chunk-YED7GV2B.js";import"./chunk-RHAUSYQM.js";
import"./chunk-5XWIJVKO.js";import"./chunk-CSX7NUUJ.js";import"./chunk-GA4XDDXB.js";import"./chunk-QOZ2XV6W.js";import"./chunk-DWQWGDJC.js";import"./chunk-WVX3NTRH.js";
import"./chunk-4MMO4HRS.js";import"./chunk-YZMRFWIP.js";import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";import"./chunk-VZCB7TBR.js";import"./chunk-PZXNJTKJ.js";
import"./chunk-WO6A4WUV.js";import"./chunk-36WVZVKO.js";import"./chunk-T4WR3XXN.js";import"./chunk-MEW5R7B3.js";import"./chunk-J3LZ5KV2.js";import"./chunk-DYAHBUG6.js";
import"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";import"./chunk-V76SLNCC.js";import"./chunk-DMOLZZ3B.js";import"./chunk-6C3KUEIF.js";import"./chunk-5IEBXYH2.js";
import"./chunk-PA5C32RG.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-XR3QNFHC.js";import"./chunk-KYTBISLD.js";
import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-CP7KS3B6.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import"./chunk-GS7WYGTY.js";
import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-CQFQ76Q4.js";import"./chunk-VT6XUJKN.js";import{sanitizeTerminalText}from"./chunk-2CETZWFS.js";
import{RateLimitError,ServiceUnavailableError}from"./chunk-DX24EK7K.js";import"./chunk-36EPC5DK.js";import{InputError}from"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";
import"./chunk-KNROQNPS.js";import{setTimeout as sleep}from"node:timers/promises";var BACKOFF_FACTOR=1.5,MAX_BACKOFF_MULTIPLIER=12,FINAL_POLL_TIMEOUT_MS=3e3,OVERDUE_MS=5*6e4;async function runWaitCommand(argument,options){let{repo,interval,timeout=1/0,stallTimeout=1/0}=options,startedMs=Date.
now(),id=parseTaskReference(argument),[forge,lastCreatedIssue]=await Promise.all([connectCliForge(repo),id?null:readLastCreatedIssue(repo)]),previousResult=null,previousLine="",changedMs=startedMs,delayMs=interval*
1e3,getRemainingMs=()=>Math.min(startedMs+timeout*1e3,changedMs+stallTimeout*1e3)-Date.now();for(;;){let result=await raceWithTimeout(Math.max(0,getRemainingMs())+FINAL_POLL_TIMEOUT_MS,pollSession(forge,
id,lastCreatedIssue));if(result){let{session}=result,exitCode=getWaitExitCode(session),wasDequeued=previousResult!==null&&id!==null&&!session.isRunning;if(exitCode!==null)return{json:toSessionJson(session),
text:describeSession(session),exitCode:wasDequeued?EXIT_CODES.failed:exitCode};session.id!==null&&(id={...toIssueReference(session.id),isPull:session.on==="pull"}),result.activity!==previousResult?.activity&&
([changedMs,delayMs]=[Date.now(),interval*1e3]);let line=formatProgressLine(session,Date.now()-changedMs);line!==previousLine&&printNote(`[${formatElapsedTime(startedMs)}] ${line}`),previousLine=line,
previousResult=result}if(getRemainingMs()<=0){let isTotalTimeout=Date.now()-startedMs>=timeout*1e3;return reportTimeout(isTotalTimeout?`Timed out after ${timeout} s.`:`Nothing has changed for ${stallTimeout}\
 s.`,previousResult)}await sleep(Math.min(delayMs,getRemainingMs(),2147483647)),delayMs=Math.min(delayMs*BACKOFF_FACTOR,interval*1e3*MAX_BACKOFF_MULTIPLIER)}}async function pollSession(forge,id,lastCreatedIssue){
try{let context=await loadCachedContext(forge),{session,snapshot}=!id&&await findUnfinishedSession(context,lastCreatedIssue)||await lookUpSession(context,id),revision=context.repositoryInfo.state?.revision;
if(snapshot!==void 0&&getWaitExitCode(session)!==null&&(await forge.getRepositoryInfo()).state?.revision!==revision)return await pollSession(forge,id,lastCreatedIssue);let comments=snapshot?.agentComments.
map(({updatedAt})=>updatedAt);return{session,activity:JSON.stringify([session,revision,comments])}}catch(error){if(!(error instanceof ServiceUnavailableError||error instanceof RateLimitError))throw error;
return printNote(`Still waiting. ${sanitizeTerminalText(error.message)}`),null}}async function findUnfinishedSession(context,lastCreatedIssue){if(lastCreatedIssue===null)return null;let lookup=await lookUpSession(
context,toIssueReference(lastCreatedIssue)).catch(error=>{if(error instanceof InputError)return null;throw error});return lookup?.session.isRunning&&!lookup.finished?lookup:null}function raceWithTimeout(timeoutMs,promise){
return Promise.race([promise,sleep(Math.min(timeoutMs,2147483647),null,{ref:!1})])}function formatProgressLine({id,on,sessionStatus,sessionStatusReason,description},unchangedMs){let hint=sessionStatusReason===
"step_due"&&unchangedMs>OVERDUE_MS?" No run has taken it up. `agent-action doctor` may say why.":"";return sanitizeTerminalText(`${id===null?"":`${formatSessionId({id,on})} `}${sessionStatus}: ${description}${hint}`)}
function formatElapsedTime(startedMs){let seconds=Math.floor((Date.now()-startedMs)/1e3);return`${Math.floor(seconds/60)}:${String(seconds%60).padStart(2,"0")}`}function reportTimeout(reason,previousResult){
return printNote(`${reason} This does not stop the task: run \`agent-action wait\` again to keep following it.`),{json:{...previousResult&&toSessionJson(previousResult.session),timedOut:!0},text:previousResult?
describeSession(previousResult.session):"The status could not be read.",exitCode:EXIT_CODES.timeout}}function getWaitExitCode({isRunning,isPromptWaiting,promptData,sessionStatus,sessionStatusReason}){
return isPromptWaiting&&promptData?EXIT_CODES.question:isRunning&&sessionStatus!=="ready"?null:sessionStatusReason==="abandoned"?EXIT_CODES.failed:EXIT_CODES.done}export{getWaitExitCode,runWaitCommand};
