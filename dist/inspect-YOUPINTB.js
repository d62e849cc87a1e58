import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{findCheckout,findRepositoryRoot,loadLocalConfig,readTextFile}from"./chunk-VQ7Z6LYR.js";import{toGateCommandsJson,toGatePlanJson,toPolicyJson,toRequestJson}from"./chunk-OASXIAEE.js";
import{formatColumns,printNote}from"./chunk-YED7GV2B.js";import{rankFiles}from"./chunk-UBY4AIB2.js";import{discoverGates}from"./chunk-G5UG4APP.js";import"./chunk-QOZ2XV6W.js";import"./chunk-WVX3NTRH.js";
import{parseRequest}from"./chunk-I3AEXJAM.js";import{evaluatePolicy}from"./chunk-WGY5IF5P.js";import"./chunk-URZXVSCC.js";import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";
import{captureWorktree}from"./chunk-KYFL3CKE.js";import"./chunk-AT7CZC6D.js";import"./chunk-5YQIOBHW.js";import"./chunk-LJABZTET.js";import"./chunk-MPJCTCJX.js";import"./chunk-4YWSOQYO.js";
import{createRedactor}from"./chunk-VZCB7TBR.js";import{classifyReviewComment}from"./chunk-WO6A4WUV.js";import"./chunk-T4WR3XXN.js";import"./chunk-DYAHBUG6.js";import"./chunk-WPOVRQMS.js";
import"./chunk-4G7YSUUD.js";import"./chunk-PA5C32RG.js";import"./chunk-RWVKKFJB.js";import"./chunk-EB3CR2PG.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";
import{require_dist}from"./chunk-ZVOLDMWW.js";import"./chunk-UICA6FOI.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-WX4L7K77.js";
import{takeFirstChars}from"./chunk-DRGK5ECG.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-CQFQ76Q4.js";import{ZodError,
_enum,object,string}from"./chunk-VT6XUJKN.js";import{sanitizeTerminalText}from"./chunk-2CETZWFS.js";import{InputError,describeZodIssue,getErrorMessage}from"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";
import"./chunk-GFCGKLFO.js";import{__toESM}from"./chunk-KNROQNPS.js";var import_yaml=__toESM(require_dist(),1);import{realpathSync}from"node:fs";import{text}from"node:stream/consumers";var MAX_COMMAND_CHARS=70;async function inspectRequest(file){let fields=toRequestJson(parseRequest(await readTextFile(file))),nonEmptyFields=Object.entries(fields).filter(([,value])=>value!==null&&!/^(\[]|{})$/.
test(JSON.stringify(value)));return{json:fields,text:sanitizeTerminalText((0,import_yaml.stringify)(Object.fromEntries(nonEmptyFields))).trimEnd()}}async function inspectGates({repo}){let{git,head}=await findCheckout(
repo),discovery=await discoverGates({git,commit:head,config:await loadLocalConfig(git.dir)});return realpathSync(repo)!==git.dir&&printNote(`Note: these are the gates of all of ${git.dir}. Set project\
_root to choose the main project.`),{json:{...toGateCommandsJson(discovery.commands),plan:toGatePlanJson(discovery)},text:renderGatePlan(discovery)}}function renderGatePlan({commands,installs,gates,deferredGates,
omittedChecks}){let toCell=text2=>sanitizeTerminalText(text2).trim().replace(/\s*\n\s*/g,"; "),allGates=[...installs,...gates,...deferredGates],gateRows=allGates.map(({id,command,directory,source})=>[
id,directory==="."?command:`cd ${directory} && ${command}`,source]),unusedRows=Object.entries(commands).filter(([kind])=>!allGates.some(({name})=>name===kind)).map(([kind,entry])=>[kind,entry?"part of\
 another gate":"skipped",""]),omittedRows=omittedChecks.map(({command,source,reason})=>[takeFirstChars(command,MAX_COMMAND_CHARS),reason,source]),renderTable=(header,rows)=>formatColumns(header,rows.map(
row=>row.map(toCell))),gateTable=renderTable(["GATE","COMMAND","FROM"],[...gateRows,...unusedRows]);return omittedRows.length>0?`${gateTable}

${renderTable(["LEFT OUT","BECAUSE","FROM"],omittedRows)}`:gateTable}async function inspectDiff(options){let{git,head}=await findCheckout(options.repo),base=await git.tryRun(["rev-parse","--verify","-\
-end-of-options",`${options.base}^{commit}`]);if(base.exitCode!==0)throw new InputError(`--base ${options.base} names no commit in ${git.dir}.`);let{tree,filtered,failed}=await captureWorktree(git,{commits:[
head,base.stdout.trim()]}),{violations,mentions}=await evaluatePolicy({git,base:base.stdout.trim(),tree,request:options.request?parseRequest(await readTextFile(options.request)):void 0,containsKnownSecret:createRedactor(
process.env).containsKnownSecret});mentions.push(...[...filtered,...failed].map(({path,reason})=>`${path}: Not checked. ${reason}`));let rows=violations.map(({kind,path,reason})=>[kind,path,reason]),verdict=rows.
length>0?formatColumns(["RED LINE","PATH","REASON"],rows):"No red line is crossed.";return{json:toPolicyJson(violations,mentions),text:[verdict,...mentions.map(line=>`Mention: ${sanitizeTerminalText(line)}`)].
join(`
`)}}async function inspectContext(file,{repo}){let{text:text2}=parseRequest(await readTextFile(file)),{git,head}=await findCheckout(repo),files=await rankFiles({git,commit:head,text:text2});return{json:{
files},text:sanitizeTerminalText(files.join(`
`))}}var commentSchema=object({login:string(),kind:_enum(["issue_comment","review","review_comment"]),review_state:string().nullish(),body:string().nullable().transform(body=>body??"")});async function inspectReview({
repo}){let{review}=await loadLocalConfig(findRepositoryRoot(repo)),verdicts=(await text(process.stdin)).split(/\r\n?|\n/).flatMap((line,index)=>line.trim()?parseCommentLine(line,index+1):[]).map(comment=>{
let{verdict,reason}=classifyReviewComment(comment,review);return{login:comment.login,verdict,reason}});return{json:verdicts,text:formatColumns(["LOGIN","VERDICT","REASON"],verdicts.map(Object.values))}}
function parseCommentLine(line,lineNumber){try{return commentSchema.parse(JSON.parse(line))}catch(error){let cause=error instanceof ZodError?error.issues.map(describeZodIssue).join("; "):getErrorMessage(
error);throw new InputError(`Line ${lineNumber} is not a JSON object with login, kind and body: ${cause}`)}}export{inspectContext,inspectDiff,inspectGates,inspectRequest,inspectReview};
