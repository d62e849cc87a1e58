import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{assertTaskNotRunning,createLocalTask,createProgressReporter,findLocalTask,listenForStopSignals,parseSourceRequest,readRequestSource,resolveOrigin,restoreSource,runLocalBuild,writeTaskFile}from"./chunk-T6BXF4S4.js";
import"./chunk-I2IKYFC7.js";import{findCheckout,loadLocalConfig}from"./chunk-VQ7Z6LYR.js";import{toRunJson}from"./chunk-OASXIAEE.js";import{EXIT_CODES,printNote,promptForLine}from"./chunk-YED7GV2B.js";
import"./chunk-5XWIJVKO.js";import"./chunk-4KU4U5GZ.js";import"./chunk-TTHW2GCH.js";import"./chunk-ZA2AWUWQ.js";import"./chunk-6E4D6EWA.js";import"./chunk-GLEGEVSC.js";
import"./chunk-ETH4T6QU.js";import"./chunk-BPT7QCLT.js";import"./chunk-63DMNUXY.js";import"./chunk-67CRN5QF.js";import"./chunk-RUYM5XQS.js";import"./chunk-UBY4AIB2.js";
import"./chunk-CRH5HQQF.js";import"./chunk-WCZBYI3A.js";import"./chunk-7Z334SIW.js";import{createModelChains}from"./chunk-FNNVNUAK.js";import"./chunk-GG3J4X7C.js";import"./chunk-FHBNO45K.js";
import"./chunk-OB57NWOT.js";import"./chunk-6ECBLXNI.js";import"./chunk-726RVX46.js";import"./chunk-5UFVEOKQ.js";import"./chunk-HI22ZCLF.js";import"./chunk-OBEVJZ7L.js";
import"./chunk-NQFGY4EO.js";import"./chunk-54OC6L3Z.js";import"./chunk-G5UG4APP.js";import"./chunk-ODUFFR74.js";import"./chunk-GA4XDDXB.js";import"./chunk-QOZ2XV6W.js";
import{excerptPatch}from"./chunk-C2JV3JD7.js";import"./chunk-DUSKS55M.js";import{renderFinalReport}from"./chunk-WSIPBER3.js";import{getEvidence}from"./chunk-WVX3NTRH.js";import"./chunk-I3AEXJAM.js";
import"./chunk-YZMRFWIP.js";import{applyUserResponse,decodePatch,isApprovalPhrase}from"./chunk-UMQN3OJ3.js";import"./chunk-WGY5IF5P.js";import"./chunk-7LLKTU2D.js";import"./chunk-URZXVSCC.js";
import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";import"./chunk-3QETNZA4.js";import"./chunk-KYFL3CKE.js";import"./chunk-AT7CZC6D.js";import"./chunk-S5MQHB4K.js";
import"./chunk-5YQIOBHW.js";import"./chunk-LJABZTET.js";import"./chunk-MPJCTCJX.js";import"./chunk-4YWSOQYO.js";import{createRedactor,getRedactor}from"./chunk-VZCB7TBR.js";
import"./chunk-WX5IT5UE.js";import"./chunk-J3LZ5KV2.js";import{getTaskSpendLimit,reachesLimit}from"./chunk-DYAHBUG6.js";import{formatCost}from"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";
import"./chunk-4G7YSUUD.js";import"./chunk-U6PIIV6Y.js";import"./chunk-6C3KUEIF.js";import"./chunk-PA5C32RG.js";import"./chunk-RWVKKFJB.js";import"./chunk-EB3CR2PG.js";
import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-UICA6FOI.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";
import"./chunk-QFO4SWH6.js";import"./chunk-WX4L7K77.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";
import"./chunk-OQEZISKL.js";import"./chunk-VT6XUJKN.js";import{sanitizeTerminalText}from"./chunk-2CETZWFS.js";import"./chunk-36EPC5DK.js";import{InputError,describeError}from"./chunk-Z4KAU2BA.js";
import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";import{join as join2}from"node:path";import{existsSync,readFileSync}from"node:fs";import{join}from"node:path";var YES=/^(?:y|yes|approve)$/i,RETRY=/^(?:\/agent )?retry$/i;function isApprovable({run,work}){return run.block?.kind==="confirmation"||work.pendingChange.status==="awaiting_approval"}function applyTerminalReply(task,reply,config){
let{run,work}=task,text=createRedactor(process.env).redactAll(reply.answer?.trim()??"");if(reply.approve&&!run.block)throw new InputError("--approve requires a blocked task. Resume without --approve.");
if(work.pendingChange.status==="awaiting_approval"&&isApprovalPhrase(text)){printNote('To approve the held patch, type "y" at the prompt, or run: agent-action run --resume --approve');return}if((isApprovable(
task)||run.block?.kind==="question")&&!text&&!reply.approve&&!reply.retry)return;run.block?.kind==="budget"&&!text&&reachesLimit(work.usage,getTaskSpendLimit(config,run.budgetBaseline))&&(run.budgetBaseline=
work.usage);let response=reply.approve?{kind:"approve"}:{kind:reply.retry?"retry":"answer",text};task.work=applyUserResponse(work,run.block,response),run.block=null}function readHeldDiff({directory,work}){
let path=join(directory,"held.patch");if(work.pendingChange.status!=="awaiting_approval"||!existsSync(path))return null;let patch=createRedactor(process.env).redactAll(decodePatch(readFileSync(path,"u\
tf8")).toString()),{text,isTruncated}=excerptPatch(patch,work.pendingChange.storage.violationPaths);return isTruncated?`${text}
[The diff is incomplete. An approval covers the whole patch.]
`:text}function describeBlock(task,block){let diff=readHeldDiff(task),patch=diff===null?"":`

${diff}
The patch: ${task.directory}/held.patch`;return sanitizeTerminalText(`${block.message}${patch}
${block.fix}`.trim())}async function promptForReply(task,block,signal){if(!process.stdin.isTTY||!process.stderr.isTTY)return null;let choice=block.kind==="question"?"":`"y" to ${isApprovable(task)?"ap\
prove":"retry"}, `,prompt=`
${describeBlock(task,block)}
Type ${choice}an answer, or nothing to stop here: `,input=(await promptForLine(prompt,signal))?.trim();return input?parseReply(input,block):null}function parseReply(input,block){return RETRY.test(input)?
{retry:!0}:block.kind!=="question"&&YES.test(input)?{approve:!0}:{answer:input}}async function runLocalCommand(argument,options){let origin=argument===void 0?void 0:resolveOrigin(argument);if(options.resume)return resumeLocalRun(origin,options);if(options.answer!==void 0||options.
approve)throw new InputError("--answer and --approve need --resume.");if(!origin)throw new InputError("Name a request file or an issue, or pass --resume.");return startLocalRun(await readRequestSource(
origin,options.repo),options)}function runRequestText(markdown,options){return startLocalRun({origin:"",markdown},options)}async function startLocalRun(source,options){let request=parseSourceRequest(source),
{git,head}=await findCheckout(options.repo),[config,changes]=await Promise.all([loadRunConfig(git.dir,options),git.readLine(["status","--porcelain"])]);changes&&printNote("Note: the run starts from HE\
AD, without your uncommitted changes.");let task=await createLocalTask(git,head,source,getRedactor().redactAll(request.title));return executeLocalRun(task,request,config)}async function resumeLocalRun(origin,options){
if(options.approve&&options.answer!==void 0)throw new InputError("Pass --answer or --approve, not both.");if(options.answer?.trim()==="")throw new InputError("--answer needs some text.");let{git}=await findCheckout(
options.repo),[config,task]=await Promise.all([loadRunConfig(git.dir,options),findLocalTask(git,origin)]);assertTaskNotRunning(task);let source=await(origin?readRequestSource(origin,options.repo):restoreSource(
task.run.source,options.repo)),request=parseSourceRequest(source);return task.run.source=source,applyTerminalReply(task,options,config),executeLocalRun(task,request,config)}async function loadRunConfig(root,{
model,sandbox}){let config=await loadLocalConfig(root,{model,sandbox:sandbox===!1?{enabled:!1}:void 0});return createModelChains({config,env:process.env}),config}async function executeLocalRun(task,request,config){
let{signal,removeListeners}=listenForStopSignals(),progress=createProgressReporter(task,request,config),context={task,request,config,progress,signal};try{for(task.run.block||await runLocalBuild(context);task.
run.block;){let reply=await promptForReply(task,task.run.block,context.signal);if(!reply)break;applyTerminalReply(task,reply,config),await runLocalBuild(context)}return await reportResult(context,null)}catch(error){
if(error instanceof InputError)throw error;return await reportResult(context,getRedactor().redactAll(describeError(error)))}finally{await progress.flush(),removeListeners()}}async function reportResult({
task,request},error){let{work,branch,directory}=task,{block}=task.run,finishedStatus=work.needsNoChange?"no_change":"passed",status=error?"failed":block?"blocked":finishedStatus,{redactAll}=getRedactor(),
outcome=redactAll([status,error??block?.message].filter(Boolean).join(": ")),title=redactAll(request.title);await writeTaskFile(task,"final-report.md",renderFinalReport({title,outcome,work,branch}));let reportPath=join2(
directory,"final-report.md"),unverified=status==="passed"?getEvidence(work)?.unverified??[]:[],lines={passed:[`Passed on the branch ${branch}.`,...unverified.map(reason=>`Unverified: ${reason}`),work.
summary],no_change:["No change is needed.",work.summary],blocked:[`Blocked on the branch ${branch}.`,block&&describeBlock(task,block),"Go on with: agent-action run --resume [--answer TEXT | --approve]"],
failed:[`Failed on the branch ${branch}: ${error}`,"Go on with: agent-action run --resume"]}[status];return{json:toRunJson({status,branch,block,heldDiff:readHeldDiff(task),error,work,directory,reportPath}),
text:sanitizeTerminalText([...lines,`Cost: ${formatCost(work.usage)}. Report: ${reportPath}`].filter(Boolean).join(`
`)),exitCode:{passed:EXIT_CODES.done,no_change:EXIT_CODES.done,blocked:EXIT_CODES.question,failed:EXIT_CODES.failed}[status]}}export{runLocalCommand,runRequestText};
