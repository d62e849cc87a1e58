import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createRunnerHooks}from"./chunk-PQXKZY33.js";import{startRun,summarizeRun}from"./chunk-4VTP26JB.js";import"./chunk-SVZUGB34.js";import{formatLogLine}from"./chunk-I2IKYFC7.js";
import{logInfo,setFailed,setOutputs,writeSummary}from"./chunk-BEOLLTYY.js";import"./chunk-RHAUSYQM.js";import"./chunk-5XWIJVKO.js";import{getInput,setSecret}from"./chunk-ZJH3FMEN.js";
import"./chunk-B4F4SHOC.js";import"./chunk-ZA2AWUWQ.js";import"./chunk-HI22ZCLF.js";import"./chunk-54OC6L3Z.js";import"./chunk-CSX7NUUJ.js";import"./chunk-GA4XDDXB.js";
import{parseSettings}from"./chunk-QOZ2XV6W.js";import"./chunk-WSIPBER3.js";import"./chunk-DWQWGDJC.js";import"./chunk-WVX3NTRH.js";import"./chunk-4MMO4HRS.js";import"./chunk-YZMRFWIP.js";
import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";import{getRedactor}from"./chunk-VZCB7TBR.js";import"./chunk-PZXNJTKJ.js";import"./chunk-WO6A4WUV.js";import"./chunk-36WVZVKO.js";
import"./chunk-T4WR3XXN.js";import"./chunk-MEW5R7B3.js";import"./chunk-J3LZ5KV2.js";import"./chunk-DYAHBUG6.js";import{escapeProse}from"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";
import"./chunk-V76SLNCC.js";import"./chunk-DMOLZZ3B.js";import"./chunk-6C3KUEIF.js";import"./chunk-5IEBXYH2.js";import"./chunk-PA5C32RG.js";import{expandSandboxShorthand}from"./chunk-K7W5HL36.js";
import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-PZXBVSZX.js";import"./chunk-XR3QNFHC.js";import"./chunk-5KUEKAKW.js";import"./chunk-KYTBISLD.js";
import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-CP7KS3B6.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import"./chunk-GS7WYGTY.js";
import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-CQFQ76Q4.js";import{_enum,object,stringbool}from"./chunk-VT6XUJKN.js";import{
sanitizeTerminalText}from"./chunk-2CETZWFS.js";import{InputError,describeError}from"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";import{tmpdir}from"node:os";import{join}from"node:path";var inputsSchema=object({mode:_enum(["step","doctor","eval","report"],{error:"The input mode must be step, doctor, eval or report."}),dryRun:stringbool({error:"The input dry-run must be true or false."})});
function readInputs(){let parsed=inputsSchema.safeParse({mode:process.env.AGENT_ACTION_MODE,dryRun:getInput("dry-run")||"false"});if(!parsed.success)throw new InputError(parsed.error.issues.map(issue=>issue.
message).join(" "));let[model,project,reviewers,sandbox]=["model","project","reviewers","sandbox"].map(name=>getInput(name)||void 0),namedOverrides={model,sandbox:expandSandboxShorthand(sandbox),project:project&&
{url:project},reviewers:reviewers?.split(/[\s,]+/).filter(Boolean).map(toReviewerSetting)};return{...parsed.data,overrides:[parseSettings(getInput("settings"),"The input settings"),namedOverrides]}}function toReviewerSetting(entry){
return/\.ya?ml$/.test(entry)?{workflow:entry}:entry.endsWith("[bot]")?{login:entry}:entry}async function runAction(){try{let inputs=readInputs();await{step:runStep,doctor:runDoctor,eval:runEval,report:runReport}[inputs.mode](inputs)}catch(error){let message=getRedactor().redactAll(describeError(
error));setFailed(sanitizeTerminalText(message)),await writeSummary(`## agent-action stopped

${escapeProse(message)}`)}}async function runStep({dryRun,overrides}){let{env}=process,runPage=env.GITEA_ACTIONS?`${env.GITHUB_RUN_NUMBER}?by_index=1`:env.GITHUB_RUN_ID,result=await startRun({env,dryRun,
overrides,onSecret:setSecret,cacheDir:join(env.RUNNER_TEMP??tmpdir(),"agent-action-cache"),createInstallHooks:createRunnerHooks(env),runInfo:{runUrl:`${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/\
actions/runs/${runPage}`,workflow:/([^/]+)@refs\//.exec(env.GITHUB_WORKFLOW_REF??"")?.[1]??null},onEvent(event){let line=formatLogLine(event);line&&logInfo(line)}}),{outputs,text,markdown}=summarizeRun(
result,dryRun);setOutputs(outputs),await writeSummary(markdown),(result.exitReason==="failed"?setFailed:logInfo)(sanitizeTerminalText(text))}async function runDoctor(inputs){let doctor=await import("./doctor-T2R33LFA.js");
await writeSummary(await doctor.runDoctorMode(inputs))}async function runEval(inputs){let{runEvalMode}=await import("./eval-Z3KPUFLF.js");await writeSummary(await runEvalMode(inputs))}async function runReport(inputs){
let{runReportMode}=await import("./report-FSPYE5BM.js");await writeSummary(await runReportMode(inputs))}export{runAction};
