import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{CHECKPOINT_MESSAGE,RECOVERY_NOTE,assignTeamNames,catchSizeLimitError,createCheckpointTimer,describeStories,editWorktree,emitChecklist,findBranchHead,getMemberBranch,getMemberName,getPatchFile,hasEditRecord,
managerRole,readEditRecords,removeEditRecord,resolveConflict,runConversation,sanitizeCommitText,saveWithinLimits,toStopResult,workerRole}from"./chunk-63DMNUXY.js";import"./chunk-67CRN5QF.js";
import"./chunk-RUYM5XQS.js";import"./chunk-UBY4AIB2.js";import"./chunk-CRH5HQQF.js";import{quoteData}from"./chunk-WCZBYI3A.js";import{addLinkedWorktree,removeLinkedWorktree}from"./chunk-7Z334SIW.js";
import"./chunk-FNNVNUAK.js";import"./chunk-GG3J4X7C.js";import"./chunk-OB57NWOT.js";import"./chunk-6ECBLXNI.js";import"./chunk-726RVX46.js";import"./chunk-OBEVJZ7L.js";
import"./chunk-G5UG4APP.js";import"./chunk-ODUFFR74.js";import{CONTINUE,applyPatch,buildRevertPrompt,createBlockedResult,createOmissionBlock,createOmissionPrompt,createQuestionResult,createSecretBlock,
decodePatch,encodePatch,recordOmissions,revertViolations}from"./chunk-UMQN3OJ3.js";import"./chunk-WGY5IF5P.js";import"./chunk-7LLKTU2D.js";import"./chunk-URZXVSCC.js";import"./chunk-CSNXFA4D.js";
import{describeOmission,getOpenStories,getTeamJobs}from"./chunk-WIWP5RDQ.js";import{addSignOff}from"./chunk-3QETNZA4.js";import{restoreTree}from"./chunk-KYFL3CKE.js";import"./chunk-AT7CZC6D.js";
import"./chunk-S5MQHB4K.js";import"./chunk-5YQIOBHW.js";import"./chunk-LJABZTET.js";import"./chunk-MPJCTCJX.js";import"./chunk-4YWSOQYO.js";import"./chunk-VZCB7TBR.js";
import"./chunk-DYAHBUG6.js";import{escapeInline,joinParagraphs}from"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";import"./chunk-4G7YSUUD.js";import"./chunk-U6PIIV6Y.js";
import"./chunk-PA5C32RG.js";import"./chunk-RWVKKFJB.js";import"./chunk-EB3CR2PG.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";
import{commitTree,containsCommit,getTreeId,listChangedPaths,mergeCommits,revertPaths}from"./chunk-UICA6FOI.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";
import{pLimit}from"./chunk-WX4L7K77.js";import{truncateBytes,truncateLine}from"./chunk-DRGK5ECG.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";
import{object,string}from"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";import"./chunk-36EPC5DK.js";import"./chunk-Z4KAU2BA.js";import{mapText,t}from"./chunk-ANPWJRMO.js";
import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";var CHAT_FILE="team-chat.md",MAX_MESSAGE_CHARS=600,MAX_MESSAGES=100;async function loadTeamChat({backend,store,redactor}){let lines=(await backend.readTaskFile(CHAT_FILE)??"").split(`
`).filter(Boolean);function postMessage(member,text){let message=mapText(text,line=>truncateLine(redactor.redactAll(line),MAX_MESSAGE_CHARS));lines.push(`- ${member}: ${escapeInline(message)}`),store.
putFile(CHAT_FILE,`${lines.slice(-MAX_MESSAGES).join(`
`)}
`),store.emitEvent({type:"note",message:t`${member}: ${message}`})}return{postMessage,createReader(member){let readCount=0;return()=>{let newLines=lines.slice(readCount).filter(line=>!line.startsWith(
`- ${member}:`));return readCount=lines.length,newLines.length>0?quoteData("the team chat",newLines.join(`
`)):""}},createTool:member=>({name:"chat",description:"Post to the team's chat. The others' messages reach you by themselves.",input:object({message:string()}),async run({message}){return postMessage(
member,message),{ok:!0,text:"Posted."}}})}}import{join}from"node:path";function findMergeBase({git,store},tips){return git.readLine(["merge-base",store.headCommit,...tips])}async function publishMemberCommit(team,member,tree,parents,message){let fullMessage=await addSignOff(
team.git,team.config,message.replace(/$/m," [skip ci]")),commit=await commitTree(team.git,tree,parents,fullMessage);if(parents.some(parent=>team.unpublishedCommits.has(parent))||(await team.gitPort.findViolations(
await findMergeBase(team,parents),tree)).length>0)return team.unpublishedCommits.add(commit),commit;let pushedCommit=await team.backend.pushCommit(commit,getMemberBranch(team.branch,member));return team.
store.markProgress(),pushedCommit}async function mergeMemberBranch(team,target,source,worktree){let{git,chat}=team;if(await containsCommit(git,source.tip,target.tip))return{kind:"merged",tree:await getTreeId(
git,source.tip)};let merge=await mergeCommits(git,target.tip,source.tip);if(merge.conflicts.length===0)return{kind:"merged",tree:merge.tree};chat.postMessage(target.member,t`Merging ${source.member} conflicts in ${merge.
conflicts.join(", ")}.`),await worktree.shell,await restoreTree(worktree.git,merge.tree);let sides=`The team's accepted work (the upper side of a conflict) is being merged with that of ${source.member}\
.
${chat.createReader("")()}`,promptContext=await team.environment.loadPromptContext(),resolution=await resolveConflict(team,promptContext,{merge,worktree,sides});return resolution.kind!=="resolved"?resolution:
(chat.postMessage(target.member,t`Resolved the conflict: ${resolution.summary}`),{kind:"merged",tree:resolution.tree})}var FINISHED_TRAILER="Agent-Job: finished",INCOMPLETE_NOTE="Files that held a secret or were too large were undone.",MAX_SUBJECT_CHARS=72,MAX_BODY_CHARS=4e3;async function findWorkerCommits(team,member){
let{git}=team,existingHead=await findBranchHead(git,getMemberBranch(team.branch,member)),body=existingHead?await git.readLine(["log","-1","--format=%b",existingHead,"--"]):"",[summary="",trailer]=body.
split(`

`),branchHead=existingHead??team.startCommit,commits={branchHead,tip:branchHead,summary,finished:trailer===FINISHED_TRAILER},patch=await team.backend.readTaskFile(getPatchFile(member));if(!patch)return commits;
let[parent=""]=patch.split(`
`,1),patchedTree=await applyPatch(team,parent,decodePatch(patch.slice(parent.length+1))),tree=await revertPaths(git,branchHead,patchedTree,await listChangedPaths(git,parent,patchedTree));return{...commits,
tip:await createLocalCommit(team,branchHead,tree)}}async function commitWorkerTree(team,worker,tree,progress){let{git,gitPort,store,redactor}=team,{branchHead}=worker.commits,parent=await findMergeBase(
team,[branchHead]),{safe,pushableTree}=await saveWithinLimits(store,gitPort,parent,tree,async candidateTree=>{let safe2=await revertViolations(gitPort,parent,candidateTree,({kind})=>kind==="secret"),pushable=safe2.
remaining.length>0?await revertViolations(gitPort,parent,safe2.tree,()=>!0):safe2,patchPaths=await listChangedPaths(git,pushable.tree,safe2.tree),patchTree=await revertPaths(git,await getTreeId(git,parent),
safe2.tree,patchPaths);return await saveWorkerPatch(team,worker.name,parent,patchTree),{safe:safe2,pushableTree:pushable.tree}}),isComplete=safe.tree===tree,finished=progress.finished&&isComplete,summary=isComplete?
progress.summary:`${INCOMPLETE_NOTE} ${progress.summary}`;if(finished||worker.commits.finished||pushableTree!==await getTreeId(git,branchHead)){let message=joinParagraphs(sanitizeCommitText(redactor,worker.
story.title,MAX_SUBJECT_CHARS),sanitizeCommitText(redactor,summary,MAX_BODY_CHARS)||"No note.",finished&&FINISHED_TRAILER);try{branchHead=await publishMemberCommit(team,worker.name,pushableTree,[branchHead],
message)}catch(error){throw await saveWorkerPatch(team,worker.name,parent,safe.tree),error}}let commits={branchHead,summary,finished,tip:await createLocalCommit(team,branchHead,safe.tree)};if(isComplete)
return{commits,result:CONTINUE};if(safe.reverted.length>0)return{commits,result:createSecretBlock(safe.reverted)};let omissions=(await listChangedPaths(git,safe.tree,tree)).map(path=>({path,reason:t`The change is too large.`}));
return{commits,result:createOmissionBlock(omissions)}}async function saveWorkerPatch(team,member,parent,tree){let content=tree===await getTreeId(team.git,parent)?"":`${parent}
${(await encodePatch(team,parent,tree)).text}`,file=getPatchFile(member);content!==(await team.backend.readTaskFile(file)??"")&&(team.store.putFile(file,content),await team.store.saveState())}async function createLocalCommit(team,parent,tree){
if(tree===await getTreeId(team.git,parent))return parent;let commit=await commitTree(team.git,tree,[parent],"Keep the changes that may not be pushed");return team.unpublishedCommits.add(commit),commit}async function loadWorker(team,name,story){let worker={name,story,commits:await findWorkerCommits(team,name)},record=readEditRecords(team.scratchDir).find(({member})=>member===name);if(!record?.tree)return worker;
if(recordOmissions(team.store,record.omissions),record.tree!==await team.gitPort.getTreeId(worker.commits.tip)){let progress={summary:`${RECOVERY_NOTE} ${worker.commits.summary}`,finished:!1};worker.commits=
(await commitWorkerTree(team,worker,record.tree,progress)).commits}return removeEditRecord(team.scratchDir,name),worker}function createWorkerRunner(team,worker,worktree){let readChat=team.chat.createReader(
worker.name),lastResult,note=worker.commits.summary,tree="";async function commitSnapshot(summary,finished){let{commits,result}=await commitWorkerTree(team,worker,tree,{summary,finished});return worker.
commits=commits,result}let session={worktree,member:worker.name,checkpointTimer:createCheckpointTimer(),setTree(snapshotTree){tree=snapshotTree},saveCheckpoint:()=>commitSnapshot(note,!1)};async function runEdits(conversation){
let result=await editWorktree(team,session,conversation);return note=result.note,result}let afterTurn=async progress=>(note=progress.note(),await session.checkpointTimer.poll(),readChat()||void 0);return async rejectionReason=>{
tree=await team.gitPort.getTreeId(worker.commits.tip);try{let firstResult=await runEdits(()=>lastResult&&rejectionReason?lastResult.resume(rejectionReason):startConversation(team,worker,worktree,{readChat,
rejectionReason,afterTurn})),prompt=firstResult.kind==="finished"&&await buildCorrectionPrompt(team,worker,worktree,tree);lastResult=prompt?await runEdits(()=>firstResult.resume(prompt)):firstResult}catch(error){
throw await commitSnapshot(note,!1),error}let report=lastResult.kind==="finished"?lastResult.result:null,omissions=worktree.getOmissions(),isReported=report!==null&&!report.question,result=await commitSnapshot(
isReported?report.summary:note,isReported&&omissions.length===0);return omissions.length===0&&removeEditRecord(team.scratchDir,worker.name),report?report.question?createQuestionResult(report.question):
result.kind!=="continue"?result:omissions.length>0?createOmissionBlock(omissions):(worker.criteria=report.criteria,team.chat.postMessage(worker.name,`Finished: ${report.summary}`),CONTINUE):toStopResult(
lastResult)}}async function startConversation(team,worker,worktree,options){let{store,gitPort}=team;await gitPort.getTreeId(worker.commits.tip)!==await gitPort.getTreeId(store.state.base)&&await worktree.
shell;let promptContext=await team.environment.loadPromptContext(),otherJobs=getTeamJobs(store.state).filter(({id})=>id!==worker.story.id),task=joinParagraphs(`Others are doing these, so leave them:
${describeStories(otherJobs)}`,options.readChat(),...store.state.omittedFiles.map(describeOmission),`Your job:
${describeStories([worker.story])}`,options.rejectionReason);return runConversation(team,{...promptContext.buildAgentOptions(workerRole,task),note:worker.commits.summary||void 0,dir:worktree.git.dir,...worktree.
toolContext,extraTools:[team.chat.createTool(worker.name),...await team.environment.loadMcpTools()],afterTurn:options.afterTurn})}async function buildCorrectionPrompt(team,worker,worktree,tree){let omissions=worktree.
getOmissions(),violations=await catchSizeLimitError(async()=>team.gitPort.findViolations(await findMergeBase(team,[worker.commits.tip]),tree));return violations instanceof Error?`${violations.message}\
 Then call finish, describing the whole change.`:joinParagraphs(omissions.length>0&&createOmissionPrompt(omissions),violations.length>0&&buildRevertPrompt(violations))}var MAX_REWORKS=2,MAX_DIFF_BYTES=32e3;async function loadArea(team,{manager,workers}){return{member:manager,tip:await findBranchHead(team.git,getMemberBranch(team.branch,manager))??team.startCommit,workers:await Promise.
all(workers.map(({name,story})=>loadWorker(team,name,story)))}}function runAreaWorkers(team,area,limitConcurrency){let runExclusively=pLimit(1);async function mergeWorker({name,commits},worktree){let merge=await mergeMemberBranch(
team,area,{member:name,tip:commits.tip},worktree);if(merge.kind!=="merged")return merge;let parents=[area.tip,commits.tip];return area.tip=await publishMemberCommit(team,area.member,merge.tree,parents,
`Merge branch '${name}'`),CONTINUE}async function runJob(worker,worktree){let result=worker.commits.finished&&worker.story.reportedDone?CONTINUE:await superviseWorker(team,area,worker,worktree);return result.
kind==="continue"?runExclusively(()=>mergeWorker(worker,worktree)):result}return area.workers.map(async worker=>{let result=worker.commits.finished&&await containsCommit(team.git,area.tip,worker.commits.
tip)?CONTINUE:await limitConcurrency(()=>useWorkerWorktree(team,worker,worktree=>runJob(worker,worktree)));return result.kind!=="continue"?result:(team.store.applyEvent({type:"stories_reported_done",storyIds:[
worker.story.id]}),emitChecklist(team.store),CONTINUE)})}async function useWorkerWorktree({git,store,signal,scratchDir,environment},worker,task){signal.throwIfAborted(),await environment.worktree.shell;
let{tip}=worker.commits,directory=join(scratchDir,worker.name);await addLinkedWorktree(git,directory,store.state.base,["--force","--detach"]);let workerGit=git.forDirectory(directory);await workerGit.
run(["reset","--quiet",tip,"--"]);let worktree=environment.createWorktree(workerGit,await getTreeId(git,tip),tip);try{return await task(worktree)}finally{await worktree.shell.catch(()=>{}),hasEditRecord(
scratchDir,worker.name)||await removeLinkedWorktree(git,directory)}}async function superviseWorker(team,area,worker,worktree){let promptContext=await team.environment.loadPromptContext(),runWorker=createWorkerRunner(
team,worker,worktree),rejectionReason;for(let reworkCount=0;reworkCount<=MAX_REWORKS;reworkCount++){let result=worker.commits.finished&&!rejectionReason?CONTINUE:await runWorker(rejectionReason);if(result.
kind!=="continue")return result;await worktree.shell;let diff=await team.git.run(["diff","--stat","--patch",`${team.startCommit}...${worker.commits.tip}`,"--"]),task=joinParagraphs(`The job of ${worker.
name}:
${describeStories([worker.story])}`,quoteData("the worker's account",worker.commits.summary),quoteData("its diff",truncateBytes(diff,MAX_DIFF_BYTES,"the files")||"No file changed.")),agentResult=await runConversation(
team,{...promptContext.buildAgentOptions(managerRole,task),dir:worktree.git.dir});if(agentResult.kind!=="finished")return toStopResult(agentResult);let{accept,summary}=agentResult.result;if(team.chat.
postMessage(area.member,accept?t`Accepted ${worker.name}: ${summary}`:t`Sent back ${worker.name}: ${summary}`),accept)return CONTINUE;rejectionReason=t`Your manager sent the work back: ${summary}`}let message=t`${area.
member} sent "${worker.story.title}" back ${MAX_REWORKS+1} times. ${rejectionReason}`;return createBlockedResult("escalation",message,t`Answer with how to do that job, or have the work planned again.`)}async function loadTeam(context,environment,gitPort){let[chat,startCommit]=await Promise.all([loadTeamChat(context),createStartCommit(context,gitPort),environment.loadPromptContext()]);return{...context,
environment,gitPort,chat,startCommit,unpublishedCommits:new Set}}async function runTeam(team,edits){let areas=await Promise.all(assignTeamNames(getTeamJobs(team.store.state)).map(names=>loadArea(team,
names))),limitConcurrency=pLimit(team.config.max_workers),jobs=areas.flatMap(area=>runAreaWorkers(team,area,limitConcurrency));await Promise.allSettled(jobs);let stopResults=(await Promise.all(jobs)).
filter(({kind})=>kind!=="continue"),stopResult=combineQuestions(stopResults)??stopResults.find(({kind})=>kind==="blocked")??stopResults[0];if(stopResult)return stopResult;let mergeResult=await mergeIntoPendingChange(
team,areas,edits);if(mergeResult.kind!=="continue")return mergeResult;team.unpublishedCommits.size>0&&team.store.addWarning("violation");let workers=areas.flatMap(area=>area.workers);return{kind:"comp\
leted",completion:buildTeamCompletion(team,workers)}}function combineQuestions(results){let questions=results.flatMap(result=>result.kind==="blocked"&&result.block.kind==="question"?result.block.message:
[]);return questions.length>0?createQuestionResult([...new Set(questions)].join(`

`)):null}async function mergeReplannedTeam(team,edits){let members=team.store.state.teamBranches.map(branch=>getMemberName(team.branch,branch)),branches=await Promise.all(members.map(async member=>({member,
tip:(await findWorkerCommits(team,member)).tip})));return mergeIntoPendingChange(team,branches,edits)}async function createStartCommit({git,store},gitPort){let{headCommit}=store,{savedTree}=store.transient,
headTree=await gitPort.getTreeId(headCommit);if(savedTree===headTree)return headCommit;let{tree}=await revertViolations(gitPort,headCommit,savedTree,()=>!0);if(tree===headTree)return headCommit;let date=await git.
readLine(["log","-1","--format=%cI",headCommit,"--"]),env={GIT_AUTHOR_DATE:date,GIT_COMMITTER_DATE:date};return git.readLine(["commit-tree",tree,"-p",headCommit,"-m",CHECKPOINT_MESSAGE],{env})}async function mergeIntoPendingChange(team,branches,edits){
let{git}=team,{worktree}=team.environment,{tree}=team.store.transient,tip=await commitTree(git,tree,[team.startCommit],"Keep the coordinator's own work");for(let branch of branches){if(await containsCommit(
git,tip,branch.tip))continue;let merge=await mergeMemberBranch(team,{member:"boss",tip},branch,worktree);if(merge.kind!=="merged")return merge;tree=merge.tree,tip=await commitTree(git,tree,[tip,branch.
tip],`Merge branch '${branch.member}'`)}return await worktree.shell,await restoreTree(git,tree),edits.setTree(tree),CONTINUE}function buildTeamCompletion({store,request},workers){return{stories:getOpenStories(
store.state).filter(story=>story.reportedDone).map(({id})=>id),subject:request.title,criteria:request.success_criteria.map((_,index)=>workers.flatMap(({criteria})=>criteria?.[index]||[]).join("; ")),summary:workers.
map(({commits})=>`- ${commits.summary}`).join(`
`)}}export{loadTeam,mergeReplannedTeam,runTeam};
