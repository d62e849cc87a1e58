import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{formatEventLine}from"./chunk-I2IKYFC7.js";import{printNote}from"./chunk-YED7GV2B.js";import{LANGUAGE_PROMPT,TRUST_PROMPT,buildContextSnapshot,buildPrompts,renderContextSnapshot,renderInitialPrompt,
runAgent}from"./chunk-RUYM5XQS.js";import{ToolError}from"./chunk-WCZBYI3A.js";import{createModelChains}from"./chunk-FNNVNUAK.js";import{TASK_TYPES}from"./chunk-I3AEXJAM.js";import{
openVolatileMeter}from"./chunk-7LLKTU2D.js";import{redactDeep}from"./chunk-VZCB7TBR.js";import{NO_USAGE,addUsage,getTaskSpendLimit}from"./chunk-DYAHBUG6.js";import{truncateList}from"./chunk-3QCE66KA.js";
import{truncateChars}from"./chunk-DRGK5ECG.js";import{_enum,array,object,string}from"./chunk-VT6XUJKN.js";function createDraftContext(checkout,redactor){return{...checkout,redactor,models:createModelChains({config:checkout.config,env:process.env,isInteractive:!0}),emit(event){let line=event.type==="tool_c\
all"&&event.name==="finish"?null:formatEventLine(event);line&&printNote(line)}}}var MAX_GUIDES=6,MAX_GUIDE_CHARS=6e3,lineSchema=string().trim().min(1).max(500),linesSchema=array(lineSchema).max(20),draftSchema=object({title:lineSchema.max(100),goal:string().trim().min(1).max(4e3).
describe("What should change and where, naming real files"),task_type:_enum(TASK_TYPES).default("feature"),success_criteria:linesSchema.min(1).describe("Each one checkable by a test or a person"),constraints:linesSchema.
default([]),forbidden_changes:linesSchema.default([]).describe("Paths or globs, only those that the person ruled out"),bug_repro:string().max(4e3).default("").describe("For a bug, if the steps are kno\
wn"),stories:linesSchema.default([]).describe("Only for work with several separate parts"),assumptions:linesSchema.default([]).describe("What you had to guess")}),requestRole={name:"request",prompts:buildPrompts(
{job:"You turn a person's loose wish into a request that a developer can act on without asking. Ground it in the repository: read the files that it concerns, then call finish. Keep to what they asked \
for, and do not design the solution.",rules:[`${TRUST_PROMPT} ${LANGUAGE_PROMPT}`]}),tools:["read"],result:draftSchema},guideSchema=object({name:string().regex(/^[a-z0-9][a-z0-9-]{0,59}$/,{error:"use \
lower-case letters, digits and hyphens"}).refine(name=>name!=="readme",{error:"name it after its topic"}),paths:array(lineSchema).min(1).max(10).describe("Globs of the files that it applies to"),body:string().
trim().min(1).max(MAX_GUIDE_CHARS).describe("Markdown, starting with a heading")});function createGuideRole(validateGuide){let validatedGuideSchema=guideSchema.superRefine((guide,context)=>{let message=validateGuide(
guide);message&&context.addIssue({code:"custom",message})}),hasUniqueNames=guides=>new Set(guides.map(({name})=>name)).size===guides.length;return{name:"guides",prompts:buildPrompts({job:"You write gu\
ides that a coding agent is shown when it touches matching files. Find the kinds of change that recur in this repository, and read two or more examples of each. A guide gives the file layout, a templa\
te cut down from real code, the internal APIs to call, and do and don't lines, all with real paths in backticks. Leave out whatever would be true of other projects, what a linter enforces, and what th\
e repository's instructions already say. Fewer guides, or none, are better than vague ones.",rules:[TRUST_PROMPT]}),tools:["read"],result:object({guides:array(validatedGuideSchema).max(MAX_GUIDES).refine(
hasUniqueNames,{error:"names must differ"})})}}import{mkdir,mkdtemp,rm,writeFile}from"node:fs/promises";import{tmpdir}from"node:os";import{join}from"node:path";var MAX_TURNS=40,MAX_RESULT_LINES=100,MAX_LINE_CHARS=200;async function runDraftingRole(context,task){let{git,head,config,models,redactor,emit}=context,{role,request,background=""}=task,scratchDir=await mkdtemp(
join(tmpdir(),"agent-action-draft-")),[dir,notesDir]=[join(scratchDir,"tree"),join(scratchDir,"notes")],snapshotPath=join(notesDir,"passport.md"),usage=NO_USAGE;try{await Promise.all([mkdir(dir),mkdir(
notesDir)]);let[contextSnapshot]=await Promise.all([buildContextSnapshot({git,commit:head,request,facts:null}),exportCommit(git,head,dir,join(scratchDir,"index"))]);await writeFile(snapshotPath,renderContextSnapshot(
request,contextSnapshot));let agentResult=await runAgent({role,models,dir,redactor,readableDirectories:[notesDir],initialPrompt:redactor.redactKnown(`${renderInitialPrompt({request,contextSnapshot,snapshotPath})}\


${background}`.trim()),extraTools:[createFindTool(git,head,redactor)],maxTurns:MAX_TURNS,signal:new AbortController().signal,meter:openVolatileMeter(getTaskSpendLimit(config)),emit(event){event.type===
"llm_call"&&(usage=addUsage(usage,event.usage)),emit(redactDeep(redactor,event))}});if(agentResult.kind==="finished")return{result:agentResult.result,usage};let stopDetail=agentResult.kind==="stopped"?
agentResult.detail:"";throw new Error(`Role "${role.name}" returned no result: maxTurns=${MAX_TURNS}. ${stopDetail} Rephrase the request, or pass another --model.`)}finally{await rm(scratchDir,{recursive:!0,
force:!0})}}async function exportCommit(git,commit,dir,indexFile){let env={GIT_INDEX_FILE:indexFile,GIT_LFS_SKIP_SMUDGE:"1"};await git.run(["read-tree",commit],{env}),await git.run(["checkout-index","\
--all",`--prefix=${dir}/`],{env})}function createFindTool(git,commit,redactor){return{name:"find",description:"List files, or with text, the lines that hold it.",input:object({path:string().optional().
describe("A folder or glob"),text:string().optional()}),isReadOnly:()=>!0,async run({path,text}){if(`${path}${text}`.includes("\0"))throw new ToolError("path and text must not contain a NUL character.");
let searchArgs=text?["-n","-i","-F","--max-count=5","-e",text]:["-l","-e",""],grepResult=await git.tryRun(["-c","core.quotePath=false","grep","-I",...searchArgs,commit,"--",path||"."]);if(grepResult.exitCode>
1)throw new ToolError(grepResult.stderr.trim());let resultLines=redactor.redactKnown(grepResult.stdout).split(`
`).filter(Boolean).map(line=>truncateChars(line.replace(`${commit}:`,""),MAX_LINE_CHARS));return{ok:!0,text:truncateList(resultLines,MAX_RESULT_LINES).join(`
`)||"Nothing was found."}}}}export{requestRole,createGuideRole,runDraftingRole,createDraftContext};
