import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{toSlug}from"./chunk-6C3KUEIF.js";import{parseMarkerKey}from"./chunk-IFMLM4U3.js";import{AGENT_BRANCH_PREFIX}from"./chunk-CQFQ76Q4.js";import{memoizeText}from"./chunk-GFCGKLFO.js";import{createHash}from"node:crypto";function getTaskKey({on,issue,generation}){return`${on==="pull"?"pull-":""}${issue}-${generation}`}function getTaskDirectory(task){return`tasks/${getTaskKey(task)}`}function getCommentKey(task,name){return`${getTaskKey(
task)}:${name}`}function parseCommentKey({body}){return parseMarkerKey(body)??parseMarkerKey(body.trimEnd().split(`
`).at(-1)??"")}function findPostedComment({task,agentComments},name){let key=getCommentKey(task,name);return agentComments.find(comment=>parseCommentKey(comment)===key)}function hasUnsentComments(snapshot){
return snapshot.task.outbox.some(({name})=>!findPostedComment(snapshot,name))}function getCheckpointRef(task,commit){return`refs/agent/${getTaskKey(task)}/${commit}`}function getBranchPrefix(issue){return`${AGENT_BRANCH_PREFIX}${issue}\
-`}function getBranchName({issue,generation},title){return`${getBranchPrefix(issue)}${toSlug(title)}${generation>1?`--gen-${generation}`:""}`}function parseGeneration(branch){return Number(/--gen-(\d+)$/.
exec(branch)?.[1]??1)}var computeShortHash=memoizeText(text=>createHash("sha256").update(text).digest("hex").slice(0,12));function getFeedbackKey(comment){return computeShortHash(`${comment.id}
${comment.body}`)}function getCommandKey(comment){return computeShortHash(comment.id)}function getRequestKey({title,body}){return computeShortHash(`${title}
${body}`.replaceAll(`\r
`,`
`).replace(/\[[xX]\]/g,"[ ]").trim())}function getHandoffNoticeName(head,lines){return`test:${head}:${computeShortHash(lines.join(`
`))}`}function getSetupErrorKey(issue,deduplicationKey){return getCommentKey({issue,generation:0},`stopped:${computeShortHash(deduplicationKey)}`)}function getCheckKey(check,head){return computeShortHash(
`${head}
${check.name}`)}function getNotRunKey(check,head){return computeShortHash(`${head}
${check.name}
${check.state}`)}export{getTaskKey,getTaskDirectory,getCommentKey,parseCommentKey,findPostedComment,hasUnsentComments,getCheckpointRef,getBranchPrefix,getBranchName,parseGeneration,getFeedbackKey,getCommandKey,getRequestKey,
getHandoffNoticeName,getSetupErrorKey,getCheckKey,getNotRunKey};
