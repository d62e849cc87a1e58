import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{colorizeText}from"./chunk-YED7GV2B.js";import{loadStateStore}from"./chunk-RHAUSYQM.js";import{parseConfigFile}from"./chunk-QOZ2XV6W.js";import{callsModel,decideNextStep,getTaskStatus,
selectNextStep}from"./chunk-DWQWGDJC.js";import{findQueuePosition,listRankedBacklog,readQueue,readTaskSnapshot,readTaskSnapshots}from"./chunk-PZXNJTKJ.js";import{findFinishedTask,hasFreeSlot,
hasTarget,listOpenTasks}from"./chunk-MEW5R7B3.js";import{formatCost}from"./chunk-3QCE66KA.js";import{hasUnsentComments}from"./chunk-DMOLZZ3B.js";import{requiresReadyLabel}from"./chunk-5IEBXYH2.js";
import{PAUSED_LABEL,READY_LABEL,hasLabel}from"./chunk-CQFQ76Q4.js";import{collapseWhitespace,sanitizeTerminalText}from"./chunk-2CETZWFS.js";import{InputError}from"./chunk-Z4KAU2BA.js";var STATUS_BY_REASON={session_not_running:"idle",thinking_indicator:"running",step_running:"running",step_due:"running",input_prompt:"waiting",queued:"waiting",passed_over:"waiting",paused:"waiting",review:"\
waiting",checks:"waiting",handed_off:"ready",merge_queue:"ready",merged:"ready",no_change:"ready",abandoned:"ready"};function createSession(reason,description,details={}){return{...{id:null,title:"",url:null,
pullUrl:null,agent:null,outcome:null,spend:null},on:"issue",promptData:null,...details,description,isRunning:reason!=="session_not_running",isPromptWaiting:reason==="input_prompt",thinking:reason==="t\
hinking_indicator",sessionStatus:STATUS_BY_REASON[reason],sessionStatusReason:reason}}var STATUS_COLORS={idle:"dim",running:"cyan",waiting:"yellow",ready:"green"};function formatSessionId({id,on}){return`${on===
"pull"?"!":"#"}${id}`}function formatIdArgument({id,on}){return on==="pull"?`'!${id}'`:String(id)}function describeSession(session){let{id,title,url,pullUrl,spend,promptData,sessionStatus,description}=session,
color=session.sessionStatusReason==="abandoned"?"red":STATUS_COLORS[sessionStatus];return[title&&colorizeText("bold",sanitizeTerminalText(collapseWhitespace(`${id===null?"Draft:":formatSessionId(session)}\
 ${title}`))),`${colorizeText(color,sessionStatus)}: ${sanitizeTerminalText(description)}`,pullUrl?`Pull request: ${sanitizeTerminalText(pullUrl)}`:url&&`Issue: ${sanitizeTerminalText(url)}`,spend&&`C\
ost: ${formatCost(spend)}`,promptData&&`
${describePrompt(promptData,session)}`].filter(Boolean).join(`
`)}function describePrompt({question,fix,options},session){let answers=["YOUR ANSWER",...options].map(answer=>`  agent-action send ${formatIdArgument(session)} "${answer}"`);return[sanitizeTerminalText(
`${question}
${fix}`.trim()),"","Answer with one of:",...answers].join(`
`)}var POSTING_GRACE_MS=6e4,REASON_BY_WAIT_REASON={idle:"session_not_running",paused:"paused",blocked:"input_prompt",merge_queue:"merge_queue",outage:"step_due",review:"review",checks:"checks",awaiting_human:"\
handed_off"},COMMANDS_BY_BLOCK_KIND={question:[],confirmation:["/agent approve"],red_line:["/agent approve"],conflict:["/agent sync"]};function toActiveSession(snapshot,config){let{task,pull}=snapshot,
decision=decideNextStep(snapshot,config),{usd,unpricedTokens}=task.work.usage,details={id:task.issue,on:task.on,title:task.request.title,url:task.url,pullUrl:pull?.url??null,agent:task.agentLogins.at(
-1)??null,spend:{usd,unpricedTokens}},{description}=getTaskStatus(decision);if(decision.step==="finish")return createSession(toOutcomeReason(decision.outcome),description,{...details,outcome:decision.
outcome});if(decision.step!=="rest"){let reason=getStepReason(snapshot,decision);return createSession(reason,reason==="step_due"?`Due next. ${description}`:description,details)}if(isPosting(snapshot))
return createSession("step_running","Posting a comment.",details);let promptData=decision.reason==="blocked"&&task.block?toSessionPrompt(task.block):null;return createSession(REASON_BY_WAIT_REASON[decision.
reason],description,{...details,promptData})}function getStepReason({task,state},{step}){return task.runningStep===null||task!==state.active?"step_due":callsModel(task.runningStep)?"thinking_indicator":
"step_running"}function isPosting(snapshot){let{task,now}=snapshot;return hasUnsentComments(snapshot)&&now.getTime()-Date.parse(task.updatedAt)<POSTING_GRACE_MS}function toSessionPrompt({kind,message,
fix}){return{kind,question:message,fix,options:[...COMMANDS_BY_BLOCK_KIND[kind]??["/agent retry"],"/agent skip"]}}function toOutcomeReason(outcome){return outcome==="merged"||outcome==="no_change"?outcome:
"abandoned"}function toFinishedSession({issue,on,title,outcome,pullUrl,spend},url){let{description}=getTaskStatus({step:"finish",outcome});return createSession(toOutcomeReason(outcome),description,{id:issue,
on,title,url,pullUrl,outcome,spend})}function toQueuedSession({candidate,issue,skipReason},{stateStore:{state},config},isFirst){let details={id:candidate.number,on:candidate.on,title:candidate.title,url:issue?.
url??null};if(skipReason){let reason=hasLabel(candidate,PAUSED_LABEL)?"paused":"passed_over";return createSession(reason,`Passed over: ${skipReason}.`,details)}let isFull=!hasFreeSlot(state,config),tasksAhead=listOpenTasks(
state).filter(task=>isFull?!task.parked:task===state.active&&task.runningStep);if(tasksAhead.length>0){let names=tasksAhead.map(({issue:id,on,block})=>`${formatSessionId({id,on})}${block?", which is b\
locked":""}`);return createSession("queued",`Queued behind ${names.join(" and ")}.`,details)}return isFirst?createSession("step_due","Next in line, waiting for a run to start.",details):createSession(
"queued","Queued behind other issues.",details)}var MAX_SCANNED_ISSUES=25;async function loadCachedContext(forge){let repositoryInfo=await forge.getRepositoryInfo(),stateStore=await loadStateStore(forge,repositoryInfo.state),views=new Map;return{forge:{
...forge,getRepositoryInfo:async()=>repositoryInfo,readTaskView:(issue,branch,on="issue")=>{let key=`${on} ${issue} ${branch}`,view=views.get(key)??forge.readTaskView(issue,branch,on);return views.set(
key,view),view}},repositoryInfo,stateStore,config:parseConfigFile(repositoryInfo,listOpenTasks(stateStore.state)[0]?.settings??{}),clock:()=>new Date}}async function lookUpSession(context,id){let{repositoryInfo}=context;
if(!id)return lookUpCurrentSession(context);let names=[repositoryInfo.repository,repositoryInfo.url].map(name=>name.toLowerCase());if(id.repository&&!names.includes(id.repository.toLowerCase()))throw new InputError(
`${id.repository} is not ${repositoryInfo.repository}. Name a clone of it with --repo.`);let lookup=(id.isPull?null:await lookUpIssue(context,id.number))??await lookUpPull(context,id.number);if(lookup)
return lookup;throw new InputError(`${repositoryInfo.repository} has no issue ${id.number}, and no such pull request of the agent. \`agent-action ls\` lists the tasks.`)}function toOpenLookup({config},snapshot){
return{session:toActiveSession(snapshot,config),snapshot}}async function lookUpOpenSessions(context){return(await readTaskSnapshots(context,listOpenTasks(context.stateStore.state))).map(snapshot=>toOpenLookup(
context,snapshot))}async function lookUpCurrentSession(context){let{snapshot}=await selectNextStep(context);return snapshot.task?toOpenLookup(context,snapshot):snapshot.next?{session:toQueuedSession(snapshot.
next,context,!0)}:{session:createSession("session_not_running",getTaskStatus({step:"rest",reason:"idle"}).description)}}async function lookUpPull(context,number){let openLookup=(await lookUpOpenSessions(
context)).find(({snapshot})=>snapshot?.pull?.number===number);if(openLookup)return openLookup;let finished=context.stateStore.state.finished.findLast(({pullUrl})=>pullUrl?.endsWith(`/${number}`)),listing=await scanBacklog(
context,{on:"pull",number});return listing.candidate&&!(finished&&finished.labeledAt===listing.candidate.labeled?.at)?{session:await readQueuedSession(context,listing.candidate,listing.isFirst)}:finished?
{session:toFinishedSession(finished,null),finished}:null}async function lookUpIssue(context,number){let{forge,config,stateStore}=context,target={on:"issue",number},task=listOpenTasks(stateStore.state).
find(candidate=>hasTarget(candidate,target));if(task)return toOpenLookup(context,await readTaskSnapshot(context,task));let finished=findFinishedTask(stateStore.state,target),{issue}=await forge.readTaskView(
number,null);if(issue?.open&&(hasLabel(issue,READY_LABEL)||!finished&&!requiresReadyLabel(config))&&!(finished&&finished.labeledAt===issue.labeled?.at))return{session:await lookUpQueuedIssue(context,issue)};
if(finished)return{session:toFinishedSession(finished,issue?.url??null),finished};if(!issue)return null;let position=issue.open?await findQueuePosition(context,target):null;if(position?.entry)return{session:toQueuedSession(
position.entry,context,position.itemsAhead.length===0)};let hint=issue.open?`Label it ${READY_LABEL} to queue it.`:"It is closed.",details={id:number,title:issue.title,url:issue.url};return{session:createSession(
"session_not_running",`The agent has no task for this issue. ${hint}`,details)}}async function lookUpQueuedIssue(context,issue){let{config,stateStore}=context,listing=hasFreeSlot(stateStore.state,config)?
await scanBacklog(context,{on:"issue",number:issue.number}):null,isOffBoard=listing?.isComplete&&!listing.candidate&&config.project.url,candidate={...issue,on:"issue",item:null,subIssueCount:listing?.
candidate?listing.candidate.subIssueCount:0,closedSubIssueCount:listing?.candidate?.closedSubIssueCount,blockedReason:listing?.candidate?.blockedReason??(isOffBoard?"the board does not show it":null)};
return{...await readQueuedSession(context,candidate,listing?.isFirst??!1),url:issue.url}}async function readQueuedSession(context,candidate,isFirst){async function*listSingleCandidate(){yield candidate}
let entries=[];for await(let entry of readQueue({...context,forge:{...context.forge,listBacklog:listSingleCandidate}}))entries.push(entry);return toQueuedSession(entries.at(-1),context,isFirst)}async function scanBacklog(context,{
on,number}){let tasks=listOpenTasks(context.stateStore.state),isFirst=!0,scannedCount=0;for await(let candidate of listRankedBacklog(context)){if(candidate.on===on&&candidate.number===number)return{candidate,
isFirst,isComplete:!0};if(isFirst&&=candidate.blockedReason!==null||tasks.some(task=>hasTarget(task,candidate)),++scannedCount===MAX_SCANNED_ISSUES)return{candidate:null,isFirst:!1,isComplete:!1}}return{
candidate:null,isFirst,isComplete:!0}}export{formatSessionId,formatIdArgument,describeSession,toFinishedSession,toQueuedSession,loadCachedContext,lookUpSession,lookUpOpenSessions};
