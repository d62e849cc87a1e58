import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createLocalTask,listenForStopSignals,readRequestSource,readSpendCeiling,recordEvent,runLocalBuild,useLocalEngine,writeTaskFile}from"./chunk-T6BXF4S4.js";import{findCheckout,loadLocalConfig}from"./chunk-VQ7Z6LYR.js";
import{EXIT_CODES,formatColumns,printNote}from"./chunk-YED7GV2B.js";import{buildOverlayTrees}from"./chunk-4KU4U5GZ.js";import{createModelChains}from"./chunk-FNNVNUAK.js";import{removeDirectory}from"./chunk-OBEVJZ7L.js";
import{getEvidence}from"./chunk-WVX3NTRH.js";import{parseRequest}from"./chunk-I3AEXJAM.js";import{isSourceFile}from"./chunk-URZXVSCC.js";import{isCiConfig,isNonProductFile,isTestPath}from"./chunk-LJABZTET.js";
import{getRedactor,redactDeep}from"./chunk-VZCB7TBR.js";import{NO_SPEND,addSpend}from"./chunk-DYAHBUG6.js";import{abbreviateSha,escapeInline,formatCost,formatDuration,formatTable,joinParagraphs,
toSingleLine}from"./chunk-3QCE66KA.js";import{parseJson}from"./chunk-WPOVRQMS.js";import{getTreeId,listChangedPaths}from"./chunk-UICA6FOI.js";import{getCommonGitDirectory}from"./chunk-KYTBISLD.js";
import{_enum,array,boolean,number,object,string}from"./chunk-VT6XUJKN.js";import{sanitizeTerminalText}from"./chunk-2CETZWFS.js";import{InputError,describeError,getErrorMessage}from"./chunk-Z4KAU2BA.js";import{mkdir as mkdir2}from"node:fs/promises";import{join as join4}from"node:path";var MAX_SEARCHED_COMMITS=1e3,MAX_CHANGED_FILES=20,RECORD_SEPARATOR="",LOG_ARGS=["log","--diff-merges=first-parent","--no-renames","--name-only","-z","--no-show-signature"];async function readCases(git,revisionArgs){
return`\0${await git.run([...LOG_ARGS,`--format=${RECORD_SEPARATOR}%H %P%x00%s`,...revisionArgs,"--"])}`.split(`\0${RECORD_SEPARATOR}`).slice(1).map(record=>{let[commits="",subject="",...fields]=record.
split("\0"),[commit="",parent=""]=commits.split(" "),paths=fields.map((field,index)=>index===0?field.replace(/^\n/,""):field).filter(Boolean),otherPaths=paths.filter(path=>!isTestPath(path));return{commit,
parent,subject,testPaths:paths.filter(isTestPath),otherPaths}})}async function isReplayable(git,{commit,parent,testPaths,otherPaths}){let isOneTask=parent!==""&&testPaths.length+otherPaths.length<=MAX_CHANGED_FILES&&
!otherPaths.some(isCiConfig)&&otherPaths.some(path=>isSourceFile(path)&&!isNonProductFile(path));if(!isOneTask||!otherPaths.some(path=>path.endsWith(".rs")))return isOneTask&&testPaths.length>0;let overlays=await buildOverlayTrees(
git,parent,await getTreeId(git,commit));return overlays.changesSource&&overlays.testPaths.length>0}async function findRecentCases(git,count){let history=await readCases(git,["--first-parent",`--max-co\
unt=${MAX_SEARCHED_COMMITS}`,"HEAD"]),cases=[];for(let evalCase of history)cases.length<count&&await isReplayable(git,evalCase)&&cases.push(evalCase);if(cases.length>0)return cases;let isShallow=await git.
readLine(["rev-parse","--is-shallow-repository"])==="true";throw new InputError(`None of the last ${history.length} commits changes both source and tests, in at most ${MAX_CHANGED_FILES} files. `+(isShallow?
"This clone is shallow: run git fetch --unshallow, or set fetch-depth: 0.":"Name the commits."))}async function readNamedCases(git,revisions){let casesByCommit=new Map;for(let revision of revisions){let{
stdout}=await git.tryRun(["rev-parse","--verify","--quiet","--end-of-options",`${revision}^{commit}`]),[evalCase]=/^\w+\n$/.test(stdout)?await readCases(git,["--max-count=1",stdout.trim()]):[];if(!evalCase)
throw new InputError(`${revision} is not a commit of this repository.`);if(!evalCase.parent)throw new InputError(`${revision} has no parent in this clone, so it cannot be replayed.`);casesByCommit.set(
evalCase.commit,evalCase)}return[...casesByCommit.values()]}function selectShard(cases,{index,count}){return cases.filter((_,caseIndex)=>caseIndex%count===index-1)}var HEADER=["Commit","Status","Resolved","Verified","Cost","Time","Subject"],MAX_SUBJECT_CHARS=60,MAX_REASON_CHARS=300;function getTotals(results){let sumField=getValue=>results.reduce((total,result)=>total+
Number(getValue(result)),0);return{cases:results.length,skipped:sumField(({status})=>status==="skipped"),resolved:sumField(({resolved})=>resolved),verified:sumField(({verified})=>verified),usd:sumField(
({usd})=>usd),seconds:sumField(({seconds})=>seconds)}}var formatUsd=usd=>formatCost({usd,unpricedTokens:0});function formatSummary(results){let{cases,skipped,resolved,verified,usd,seconds}=getTotals(results),
summary=`${`${resolved} of ${cases-skipped} resolved, ${verified} verified`}, for ${formatUsd(usd)} in ${formatDuration(seconds*1e3)}.`;return skipped>0?`${summary} ${skipped} skipped; --resume runs t\
hem.`:summary}function toRow(result){let{commit,status,resolved,verified,usd,seconds,subject}=result,flags=[resolved,verified].map(flag=>flag?"yes":"no"),costs=[formatUsd(usd),formatDuration(seconds*1e3)];
return[abbreviateSha(commit),status,...flags,...costs,toSingleLine(subject,MAX_SUBJECT_CHARS)]}function listReasons(results){return results.flatMap(({commit,reasons})=>reasons.map(reason=>`${abbreviateSha(
commit)}: ${toSingleLine(reason,MAX_REASON_CHARS)}`))}function formatResultsText(model,results,directory){return joinParagraphs(formatColumns(HEADER,results.map(toRow)),sanitizeTerminalText(listReasons(
results).join(`
`)),`${model}: ${formatSummary(results)}
Records: ${directory}`)}function formatResultsMarkdown(model,results){let rows=results.map(result=>toRow(result).map(cell=>escapeInline(cell))),reasons=listReasons(results).map(reason=>`- ${escapeInline(
reason)}`);return joinParagraphs(`### ${escapeInline(model)}`,formatSummary(results),formatTable(HEADER,rows),reasons.join(`
`))}import{existsSync,readdirSync,readFileSync,renameSync,writeFileSync}from"node:fs";import{join}from"node:path";var RESULT_FILE="result.json",caseResultSchema=object({commit:string(),subject:string(),status:_enum(["passed","blocked","failed","no_change","skipped"]),verified:boolean(),resolved:boolean(),usd:number(),
seconds:number(),reasons:array(string()),records:string().nullable()}),getAttemptsDirectory=caseDirectory=>join(caseDirectory,"attempts");function readCaseSpend(caseDirectory){let directory=getAttemptsDirectory(
caseDirectory);return(existsSync(directory)?readdirSync(directory):[]).map(name=>readSpendCeiling(join(directory,name))).reduce(addSpend,NO_SPEND)}function readCaseResult(caseDirectory){let path=join(
caseDirectory,RESULT_FILE);if(!existsSync(path))return null;let result=caseResultSchema.safeParse(parseJson(readFileSync(path,"utf8"))).data;if(!result)throw new InputError(`${path} is damaged. Remove\
 it, then resume.`);return result}function writeCaseResult(caseDirectory,result){let path=join(caseDirectory,RESULT_FILE);writeFileSync(`${path}.tmp`,`${JSON.stringify(redactDeep(getRedactor(),result),
null,2)}
`),renameSync(`${path}.tmp`,path)}import{mkdtemp,realpath}from"node:fs/promises";import{tmpdir}from"node:os";import{join as join3}from"node:path";import{mkdir,symlink}from"node:fs/promises";import{basename,join as join2}from"node:path";var MIN_HISTORY_DEPTH=200,FETCH_ARGS=["fetch","--quiet","--update-shallow","--no-write-fetch-head","--no-auto-gc"];async function getHistoryDepth(source,commit){let{stdout}=await source.tryRun(["descr\
ibe","--tags","--long",commit]);return Math.max(MIN_HISTORY_DEPTH,Number(/-(\d+)-g\w+\n$/.exec(stdout)?.[1]??0)+1)}async function createCaseRepository(source,{parent},root){let git=source.forDirectory(
join2(root,basename(source.dir))),[depth,objectFormat,origin,sourceGitDirectory]=await Promise.all([getHistoryDepth(source,parent),source.readLine(["rev-parse","--show-object-format"]),source.tryRun([
"config","--get","remote.origin.url"]),getCommonGitDirectory(source),mkdir(git.dir)]);await source.run(["init","--quiet","--initial-branch=main",`--object-format=${objectFormat}`,git.dir]),await git.run(
[...FETCH_ARGS,"--update-head-ok",`--depth=${depth}`,source.dir,`${parent}:refs/heads/main`]),origin.stdout&&await git.run(["config","remote.origin.url",origin.stdout.trim()]);for(let name of["modules",
"lfs"])await symlink(join2(sourceGitDirectory,name),join2(git.dir,".git",name));return git}async function fetchMergedCommit(git,source,{commit}){await git.run([...FETCH_ARGS,"--no-tags","--depth=1",source.
dir,commit])}var LINKED_ISSUE=/\b(?:clos(?:e[sd]?)|fix(?:e[sd])?|resolve[sd]?):?\s+(#\d{1,9})\b/i,MERGE_LINE=/^(?:Merge (?:pull request|branch|remote-tracking branch) |See merge request ).*$/gm,TRAILER=/^(?:[\w-]+-by|Change-Id|PR-URL):.*$/gim,
PULL_NUMBER_SUFFIX=/ \([#!]\d+\)$/;function toRequestMarkdown(message){let[title="",...bodyLines]=message.replace(MERGE_LINE,"").replace(TRAILER,"").trim().split(`
`);return`# ${title.trim().replace(PULL_NUMBER_SUFFIX,"")}

${bodyLines.join(`
`).trim()}
`}async function readCaseRequest(git,evalCase,readsIssue){let logArgs=["log","--no-show-signature","--topo-order","--max-count=20","--format=%B"],message=await git.run([...logArgs,`${evalCase.parent}.\
.${evalCase.commit}`,"--"]),reference=readsIssue?LINKED_ISSUE.exec(message)?.[1]:void 0;try{let source=reference?await readRequestSource(reference,git.dir):void 0;if(source?.issue)return`# ${source.issue.
title}

${source.markdown}
`}catch(error){printNote(`Note: the commit message replaces issue ${reference}, which cannot be read: ${getErrorMessage(error)}`)}return toRequestMarkdown(message)}var REPAIR_REFUSAL="The harness asked for a repair of the merged change.",NO_TOKENS={inputTokens:0,cacheReadTokens:0,cacheWriteTokens:0,outputTokens:0};function createReferenceModels(parent,tree,request){
let isApplied=!1;function selectCalls({tools}){let hasTool=name=>tools.some(tool=>tool.name===name);if(hasTool("report_acceptance"))return[["report_acceptance",{verdict:"accept",reasons:[]}]];if(!hasTool(
"finish"))return[];let report={summary:request.title,criteria:request.success_criteria.map(()=>"Met by the merged change.")},takesCriteria=JSON.stringify(tools.map(({schema})=>schema)).includes('"crit\
eria"');return hasTool("bash")?isApplied?[["finish",{...report,question:REPAIR_REFUSAL}]]:(isApplied=!0,[["bash",{command:`git diff-tree -r -p --binary ${parent} ${tree} | git apply --whitespace=nowar\
n`}],["finish",report]]):[["finish",takesCriteria?report:{summary:report.summary}]]}let model={name:"reference",maxOutputTokens:0,getContextTokens:()=>1/0,hasEstimatedPrice:()=>!1,getFixMessage:()=>null,
rank:"full",computeCost:()=>NO_SPEND,getCachedError:()=>{},async sendRequest(prompt){let calls=selectCalls(prompt).map(([name,input])=>({id:crypto.randomUUID(),name,json:JSON.stringify(input)}));return{
stop:"complete",text:"",calls,native:calls,tokens:NO_TOKENS,spend:NO_SPEND,latencyMs:0}}};return{main:[model],light:[model]}}var TEST_GATES=new Set(["test","coverage","e2e"]),MAX_NAMED_FAILURES=3;function findUnresolvedReason({gates,regression}){let testResults=gates.filter(({name,status})=>TEST_GATES.has(name)&&status!=="s\
kipped"),failedResult=testResults.find(({status})=>status==="failed");return failedResult?`The merged commit's tests fail on the result: ${failedResult.parsed_failures.slice(0,MAX_NAMED_FAILURES).join(
"; ")||failedResult.command}`:testResults.length===0?"The merged commit's tests did not run.":regression?.proven?null:"No test of the merged commit was seen to fail on its parent and pass on the resul\
t."}async function scoreResult(context,{commit,parent},resultCommit){let{git,work}=context.task,[resultTree,changedPaths]=await Promise.all([getTreeId(git,resultCommit),listChangedPaths(git,parent,resultCommit)]);
if(changedPaths.every(isTestPath))return"The result changes no source.";let{oldTests:tree}=await buildOverlayTrees(git,commit,resultTree);return tree===resultTree&&work.gateReport?.commit===resultCommit?
findUnresolvedReason(work.gateReport):findUnresolvedReason(await useLocalEngine(context,(engine,closeMeter)=>engine.evaluate(work,tree).finally(closeMeter)))}var SKIP_REASONS={budget:"The total budget is spent.",interrupted:"The evaluation was interrupted."};function toCaseResult({commit,subject},directory,outcome){let{usd}=readCaseSpend(directory);return{
commit,subject,verified:!1,resolved:!1,usd,seconds:0,records:null,...outcome}}function skipCase(evalCase,directory,cause){return toCaseResult(evalCase,directory,{status:"skipped",reasons:[SKIP_REASONS[cause]]})}
async function runCase(evalCase,options){let root=await realpath(await mkdtemp(join3(tmpdir(),"agent-action-eval-"))),outcome=await replayCase(evalCase,options,root).catch(error=>({status:"failed",reasons:[
describeError(error)]})).finally(()=>removeDirectory(root));return options.signal.aborted?skipCase(evalCase,options.directory,"interrupted"):toCaseResult(evalCase,options.directory,outcome)}async function prepareCase(evalCase,options,root,warnings){
let{source,mode,config,signal,createInstallHooks}=options,{commit,parent}=evalCase,[git,markdown]=await Promise.all([createCaseRepository(source,evalCase,root),readCaseRequest(source,evalCase,mode==="\
model")]),request={...parseRequest(markdown),commands:{}},title=getRedactor().redactAll(request.title),attemptsDirectory=getAttemptsDirectory(options.directory),task=await createLocalTask(git,parent,{
origin:"",markdown},title,attemptsDirectory),budget={...config.budget,task_usd:Math.min(config.budget.task_usd,options.remainingUsd)},progress={emit:event=>{event.type==="warning"&&warnings.push(event.
message),recordEvent(task,event)},notify(){}},context={task,request,config:{...config,budget,sign_off:config.sign_off??!1},progress,signal,createInstallHooks};if(mode==="model")return context;await fetchMergedCommit(
git,source,evalCase);let mergedTree=await getTreeId(git,commit),tree=mode==="tests-only"?(await buildOverlayTrees(git,parent,mergedTree)).newTests:mergedTree;return{...context,models:createReferenceModels(
parent,tree,request)}}async function replayCase(evalCase,options,root){let warnings=[],context=await prepareCase(evalCase,options,root,warnings),{task}=context,startedMs=Date.now(),failure=await runLocalBuild(
context).then(()=>null,describeError),seconds=Math.round((Date.now()-startedMs)/100)/10,{git,run,work,branch}=task,records=task.directory;if(failure!==null)return{status:"failed",reasons:[failure],seconds,
records};if(run.block?.kind==="budget"&&options.remainingUsd<options.config.budget.task_usd)return{status:"skipped",reasons:[SKIP_REASONS.budget],seconds,records};let resultCommit=await git.readLine([
"rev-parse",`refs/heads/${branch}`]);if(await writeTaskFile(task,"result.diff",await git.run(["diff",evalCase.parent,resultCommit])),run.block)return{status:"blocked",reasons:describeBlockCause(task,warnings),
seconds,records};if(work.needsNoChange)return{status:"no_change",reasons:[work.summary],seconds,records};await fetchMergedCommit(git,options.source,evalCase);let unresolvedReason=await scoreResult(context,
evalCase,resultCommit).catch(describeError),unverified=getEvidence(work)?.unverified??[];return{status:"passed",verified:unverified.length===0,resolved:unresolvedReason===null,reasons:unresolvedReason?
[...unverified,unresolvedReason]:[...unverified],seconds,records}}function describeBlockCause({run,work},warnings){let message=run.block?.message??"";if(!message.includes(REPAIR_REFUSAL))return[message];
let failures=(work.gateReport?.gates.filter(({status})=>status==="failed")??[]).map(({name,command,parsed_failures})=>[`The ${name} gate failed: ${command}`,parsed_failures[0]].filter(Boolean).join(":\
 "));return failures.length>0?failures:[message,...warnings.slice(-1)]}var DEFAULT_CASE_COUNT=5;function getMode({reference,testsOnly,model,last},revisions){if(last&&revisions.length>0)throw new InputError("Pass commits or --last, not both.");if(reference&&model)throw new InputError(
"Pass --reference or --model, not both.");if(testsOnly&&!reference)throw new InputError("--tests-only needs --reference.");return testsOnly?"tests-only":reference?"reference":"model"}async function loadEvalConfig(root,{
model,sandbox,overrides=[]}){let config=await loadLocalConfig(root,...overrides,{model,sandbox:sandbox?void 0:{enabled:!1}});return config.autonomy==="strict"?{...config,autonomy:"standard"}:config}async function runEvalCommand(revisions,options){
let mode=getMode(options,revisions),{git}=await findCheckout(options.repo),config=await loadEvalConfig(git.dir,options),model=mode==="model"?createModelChains({config,env:process.env}).main[0].name:mode,
allCases=await(revisions.length>0?readNamedCases(git,revisions):findRecentCases(git,options.last??DEFAULT_CASE_COUNT)),cases=options.shard?selectShard(allCases,options.shard):allCases,evalDirectory=join4(
await getCommonGitDirectory(git),"agent-action","eval",encodeURIComponent(model)),directories=cases.map(({commit})=>join4(evalDirectory,commit));options.resume||await Promise.all(directories.map(removeDirectory));
let{signal,removeListeners}=listenForStopSignals(),results=[];try{for(let[index,evalCase]of cases.entries()){let directory=join4(evalDirectory,evalCase.commit),remainingUsd=options.budget-directories.
map(readCaseSpend).reduce(addSpend,NO_SPEND).usd,storedResult=readCaseResult(directory);if(storedResult||signal.aborted||remainingUsd<=0){results.push(storedResult??skipCase(evalCase,directory,signal.
aborted?"interrupted":"budget"));continue}let heading=`${abbreviateSha(evalCase.commit)} ${sanitizeTerminalText(evalCase.subject)}`;printNote(`Case ${index+1} of ${cases.length}: ${heading}`),await mkdir2(
directory,{recursive:!0});let result=await runCase(evalCase,{source:git,config,mode,directory,remainingUsd,signal,createInstallHooks:options.createInstallHooks});result.status!=="skipped"&&writeCaseResult(
directory,result),results.push(result)}}finally{removeListeners()}return{json:{model,cases:results,totals:getTotals(results)},text:options.markdown?formatResultsMarkdown(model,results):formatResultsText(
model,results,evalDirectory),exitCode:signal.aborted?EXIT_CODES.failed:EXIT_CODES.done}}export{runEvalCommand};
