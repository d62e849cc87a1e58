import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{DEVELOPER,createPullRequestWrites,getAccessLevel,mergePullRequest,readCurrentUser}from"./chunk-DJAJBKR2.js";import{formatStateTrailer,pushState}from"./chunk-J5T36GY6.js";import{createUnsupportedError,
createUnsupportedMethods}from"./chunk-ZLEOZEW4.js";import"./chunk-7IEKCNJD.js";import{ALL_PAGES,NOTE_METADATA,createGitLabApi,downloadCheckLog,escapeNoteBody,escapeQuickActions,getBranchHead,
idSchema,issueItemSchema,labelNamesSchema,listCommitChecks,listLabeledItems,listPullRequests,listStateRevisions,noteMetadataSchema,parseGlobalId,parseResponse,readProject,readRepositoryFile,readTaskViews,
resolveGitLabToken,toIssueCandidate,truncateTitle,unescapeQuickActions}from"./chunk-VVAFUM7S.js";import{coerce_exports}from"./chunk-PA5C32RG.js";import{addBuildOptOut}from"./chunk-HOMNGNVF.js";
import"./chunk-4MBDRCI5.js";import{CONFIG_PATH,SETTINGS_PATHS}from"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import{RECENT_LIMITS,STATE_BRANCH,
STATE_FILE}from"./chunk-XR3QNFHC.js";import"./chunk-SZVVEXM5.js";import"./chunk-EBAGPBWL.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";
import"./chunk-SA3ALB3R.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import{ignoreClientErrors,isClientError}from"./chunk-YOQN2QLU.js";import{READY_LABEL,isSameLogin}from"./chunk-CQFQ76Q4.js";
import"./chunk-ZX4WGHC5.js";import{array,boolean,int,object,string,unknown}from"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";import"./chunk-DX24EK7K.js";import"./chunk-36EPC5DK.js";
import{SetupError,getErrorMessage}from"./chunk-Z4KAU2BA.js";import{t}from"./chunk-ANPWJRMO.js";import{memoizeAsync}from"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";function buildSelection(field,itemCount,extraFields=""){return`${field}(state: opened, sort: UPDATED_DESC, first: ${itemCount}) {
    nodes { iid ${extraFields} notes(last: ${2*RECENT_LIMITS.comments}) { nodes { ${NOTE_METADATA} body url createdAt system internal } } }
  }`}var RECENT_NOTES_SELECTION=`${buildSelection("issues",RECENT_LIMITS.issues)}
  ${buildSelection("mergeRequests",RECENT_LIMITS.pulls,"sourceBranch")}`,QUERY=`query RecentNotes($path: ID!) { project(fullPath: $path) { ${RECENT_NOTES_SELECTION} } }`,noteSchema=noteMetadataSchema.
extend({body:string(),url:string().nullable(),createdAt:string(),system:boolean(),internal:boolean().nullable()}),itemSchema=object({iid:coerce_exports.number(),sourceBranch:string().optional(),notes:object(
{nodes:array(noteSchema.nullable())})}),itemsSchema=object({nodes:array(itemSchema.nullable())}).nullable(),recentNotesSchema=object({issues:itemsSchema,mergeRequests:itemsSchema});async function listRecentComments(api,self){
let{project}=await api.graphql(QUERY,{path:api.id},object({project:recentNotesSchema}));return toRecentComments(project,self)}function toRecentComments(project,self){let toComment=(note,on)=>({id:parseGlobalId(
note.id),kind:"issue_comment",on,author:note.author,editor:note.lastEditedBy,body:unescapeQuickActions(note.body),url:note.url??"",createdAt:note.createdAt,updatedAt:(note.lastEditedBy&&note.lastEditedAt)??
note.createdAt,acknowledged:note.awardEmoji?.nodes.some(({user})=>isSameLogin(user.username,self))??!1}),toItems=(items,on)=>(items?.nodes??[]).filter(item=>item!==null).map(({iid,sourceBranch,notes})=>({
target:{on,number:iid},branch:sourceBranch,comments:notes.nodes.flatMap(note=>note&&!note.system&&!note.internal?toComment(note,on):[])}));return[...toItems(project.issues,"issue"),...toItems(project.
mergeRequests,"pull")]}var BLOBS="{ nodes { path rawTextBlob } }",QUERY2=`query Initial($path: ID!, $settingsPaths: [String!]!) {
  currentUser { username }
  project(fullPath: $path) {
    fullPath webUrl visibility
    repository {
      rootRef
      defaultTree: tree(ref: "HEAD") { lastCommit { sha message } }
      settingsBlobs: blobs(paths: $settingsPaths, refType: HEADS) ${BLOBS}
      stateTree: tree(ref: "${STATE_BRANCH}", refType: HEADS) { lastCommit { sha message } }
      stateBlobs: blobs(paths: ["${STATE_FILE}"], ref: "${STATE_BRANCH}", refType: HEADS) ${BLOBS}
    }
    labels(searchTerm: "${READY_LABEL}", includeAncestorGroups: true) { pageInfo { hasNextPage } nodes { title } }
    labeledIssues: issues(labelName: ["${READY_LABEL}"], state: opened, first: 1) { nodes { iid } }
    labeledPulls: mergeRequests(labelName: ["${READY_LABEL}"], state: opened, first: 1) { nodes { iid } }
    ${RECENT_NOTES_SELECTION}
  }
}`,treeSchema=object({lastCommit:object({sha:string(),message:string().nullable()}).nullable()}),blobsSchema=object({nodes:array(object({path:string(),rawTextBlob:string().nullable()}))}),repositorySchema=object(
{rootRef:string().nullable(),defaultTree:treeSchema.nullable(),settingsBlobs:blobsSchema,stateTree:treeSchema.nullable(),stateBlobs:blobsSchema}),itemsSchema2=object({nodes:array(unknown())}).nullable(),
projectSchema=recentNotesSchema.extend({fullPath:string(),webUrl:string(),visibility:string().nullable(),repository:repositorySchema.nullable(),labels:object({pageInfo:object({hasNextPage:boolean()}),
nodes:array(object({title:string()}))}).nullable(),labeledIssues:itemsSchema2,labeledPulls:itemsSchema2}),responseSchema=object({currentUser:object({username:string()}).nullable(),project:projectSchema.
nullable()});function createInitialQuery(api){let last;return{async readRepositoryInfo(){let writeCount=api.getWriteCount(),{repositoryInfo,...parts}=await runQuery(api);return last={self:repositoryInfo.
self,writeCount,parts},repositoryInfo},getLogin:()=>last?.self,take(part){if(last?.writeCount!==api.getWriteCount())return;let value=last.parts[part];return last.parts[part]=void 0,value}}}async function runQuery(api){
let variables={path:api.id,settingsPaths:SETTINGS_PATHS},{currentUser,project}=await api.graphql(QUERY2,variables,responseSchema);if(!currentUser||!project?.repository)throw await readProject(api),await getBranchHead(
api,STATE_BRANCH),new Error(`GitLab GraphQL returned no repository for ${api.id}, although REST can read it.`);let self=currentUser.username;return{repositoryInfo:{repository:project.fullPath,url:project.
webUrl,private:project.visibility!=="public",self,...await readSettings(api,project.repository),state:await readState(api,project.repository)},isBacklogEmpty:isBacklogEmpty(project),recentComments:toRecentComments(
project,self)}}function isBacklogEmpty({labels,labeledIssues,labeledPulls}){return!labels||labels.pageInfo.hasNextPage?!1:!labels.nodes.some(({title})=>title!==READY_LABEL&&title.toLowerCase()===READY_LABEL)&&
labeledIssues?.nodes.length===0&&labeledPulls?.nodes.length===0}async function readSettings(api,{rootRef:name,defaultTree,settingsBlobs}){let head=name&&(defaultTree?.lastCommit?.sha??await getBranchHead(
api,name));if(!name||!head)return{defaultBranch:null,configPath:CONFIG_PATH,configText:null};let[blob]=SETTINGS_PATHS.flatMap(path=>settingsBlobs.nodes.filter(node=>node.path===path)),configText=blob?
blob.rawTextBlob??await readRepositoryFile(api,head,blob.path):null;return{defaultBranch:{name,head},configPath:blob?.path??CONFIG_PATH,configText}}async function readState(api,{stateTree,stateBlobs}){
let[commit,blob]=[stateTree?.lastCommit,stateBlobs.nodes[0]];if(!commit&&!blob)return null;let text=blob?.rawTextBlob;if(text&&commit?.message?.includes(formatStateTrailer(text)))return{revision:commit.
sha,text};let revision=await getBranchHead(api,STATE_BRANCH);return revision===null?null:{revision,text:await readRepositoryFile(api,revision,STATE_FILE)}}var QUERY3=`query ChildItems($path: ID!, $iid: String!) { project(fullPath: $path) { workItems(iid: $iid) { nodes {
  widgets { ... on WorkItemWidgetHierarchy { children(first: 100) { nodes { iid state closedAt project { fullPath } } } } }
} } } }`,childSchema=object({iid:coerce_exports.number(),state:string(),closedAt:string().nullable(),project:object({fullPath:string()}).nullable()}),widgetSchema=object({children:object({nodes:array(
childSchema.nullable())}).nullish()}),responseSchema2=object({project:object({workItems:object({nodes:array(object({widgets:array(widgetSchema)}))})})});async function listSubIssues(api,project,issue){
let{workItems}=(await api.graphql(QUERY3,{path:api.id,iid:String(issue)},responseSchema2)).project,children=workItems.nodes.flatMap(({widgets})=>widgets.flatMap(widget=>widget.children?.nodes??[])).filter(
child=>child!==null),openChildren=children.filter(child=>child.state==="OPEN"&&child.project?.fullPath===project.path_with_namespace);return{candidates:await Promise.all(openChildren.map(async({iid})=>toIssueCandidate(
api,project,await parseResponse(issueItemSchema,api.rest.Issues.show(iid,{projectId:api.id}))))),closingTimes:children.flatMap(({closedAt})=>closedAt??[])}}function createIssueWrites({rest,id}){let getServices=({on})=>on==="issue"?{items:rest.Issues,notes:rest.IssueNotes,threads:rest.IssueDiscussions,emoji:rest.IssueNoteAwardEmojis}:{items:rest.MergeRequests,
notes:rest.MergeRequestNotes,threads:rest.MergeRequestDiscussions,emoji:rest.MergeRequestNoteAwardEmojis};return{async createIssue({title,body,labels}){let response=rest.Issues.create(id,truncateTitle(
title),{description:escapeQuickActions(body),labels:labels.join(",")}),{iid,web_url}=await parseResponse(object({iid:int(),web_url:string()}),response);return{number:iid,url:web_url}},async closeIssue(issue){
await rest.Issues.edit(id,issue,{stateEvent:"close"})},async ensureLabels(labels){let existingNames=await parseResponse(labelNamesSchema,rest.ProjectLabels.all(id,ALL_PAGES)),missing=labels.filter(({name})=>!existingNames.
some(existingName=>existingName.toLowerCase()===name.toLowerCase()));await Promise.all(missing.map(({name,color,description})=>rest.ProjectLabels.create(id,name,`#${color}`,{description}).catch(ignoreClientErrors(
409))))},async updateLabels(target,{add,remove}){if(add.length+remove.length===0)return;let change={addLabels:add.join(","),removeLabels:remove.join(",")};await getServices(target).items.edit(id,target.
number,change)},async createComment(target,body,thread){let{notes,threads}=getServices(target),createdNote=thread?threads.addNote(id,target.number,thread,escapeNoteBody(body)):notes.create(id,target.number,
escapeNoteBody(body));return String((await parseResponse(idSchema,createdNote)).id)},async editComment(target,note,body){return await getServices(target).notes.edit(id,target.number,Number(note),{body:escapeQuickActions(
body)}).catch(ignoreClientErrors(404))!==null},async deleteComment(target,note){await getServices(target).notes.remove(id,target.number,Number(note)).catch(ignoreClientErrors(404))},async acknowledgeComment(target,comment){
await getServices(target).emoji.award(id,target.number,Number(comment.id),"eyes").catch(ignoreClientErrors(404))}}}var SETTLED_STATES=["unreviewed","review_started","approved"],reviewersSchema=array(object({user:object({username:string()}),state:string()}));function createMergeOperations(api){return{rerunChecks:async jobId=>{
await api.rest.Jobs.retry(api.id,Number(jobId))},async ensureReviewRequest(pull,name){name.includes("/")||(await parseResponse(reviewersSchema,api.rest.MergeRequests.showReviewers(api.id,pull.number))).
some(({user,state})=>isSameLogin(user.username,name)&&SETTLED_STATES.includes(state))||await createPullRequestWrites(api).requestReview(pull,{reviewer:name})}}}async function createGitLabForge(connection,endpoint){let token=await resolveGitLabToken(endpoint,connection),api=createGitLabApi(endpoint,token,connection.sleep),remote={url:`${endpoint.serverUrl}/${endpoint.
path}.git`,username:"oauth2",token},getProject=memoizeAsync(()=>readProject(api)),getUser=memoizeAsync(()=>readCurrentUser(api)),initialQuery=createInitialQuery(api),getLogin=async()=>initialQuery.getLogin()??
(await getUser()).username,getCommitIdentity=async()=>{let{name,commit_email:email}=await getUser();return{name,email}},getRole=memoizeAsync(login=>getAccessLevel(api,login)),readViews=async targets=>readTaskViews(
{api,project:await getProject(),self:await getLogin()},targets);return{...createUnsupportedMethods("GitLab"),...createIssueWrites(api),...createMergeOperations(api),...createPullRequestWrites(api),getRepositoryInfo:initialQuery.
readRepositoryInfo,getRemote:async()=>remote,getCommitIdentity,canWrite:async login=>await getRole(login.toLowerCase())>=DEVELOPER,readState:async(revision,paths)=>Object.fromEntries(await Promise.all(
paths.map(async path=>[path,await readRepositoryFile(api,revision,path)]))),listStateRevisions:()=>listStateRevisions(api),async writeState(expected,files,message){let writer={remote,env:connection.env,
committer:await getCommitIdentity(),sleep:api.sleep,getBranchHead:branch=>getBranchHead(api,branch)};return pushState(writer,{expected,...addBuildOptOut(files,message)})},async*listBacklog(projectSettings,getRank){
if(projectSettings.url)throw createUnsupportedError("GitLab","project");initialQuery.take("isBacklogEmpty")||(yield*listLabeledItems(api,await getProject(),getRank))},listSubIssues:async issue=>listSubIssues(
api,await getProject(),issue),listRecentComments:async()=>initialQuery.take("recentComments")??listRecentComments(api,await getLogin()),readTaskView:async(number,branch,on="issue")=>(await readViews([
{on,number,branch}]))[0],readTaskViews:readViews,listPullRequests:async(prefix,issue)=>listPullRequests(api,await getProject(),prefix,issue),listLinkedItems:async(issue,on="issue")=>(await import("./linked-items-UQII67UF.js")).
listLinkedItems(api,await getProject(),issue,on),resolveReferences:async references=>(await import("./linked-items-UQII67UF.js")).resolveReferences(api,await getProject(),references),readPullDiff:async pull=>(await import("./linked-items-UQII67UF.js")).
readPullDiff(api,pull),downloadAttachments:async issue=>(await import("./attachments-K2QFHCFR.js")).downloadAttachments(api,await getProject(),issue),sleep:api.sleep,listCommitChecks:async commit=>listCommitChecks(
api,await getProject(),commit),downloadCheckLog:check=>downloadCheckLog(api,check),mergePullRequest:async(pull,method)=>mergePullRequest(api,await getProject(),pull,method==="squash"),dispatchNextRun:()=>createAgentPipeline(
api)}}async function createAgentPipeline({rest,endpoint:{agentPipeline}}){agentPipeline&&await rest.Pipelines.create(agentPipeline.project,agentPipeline.ref).catch(error=>{throw isClientError(error,400)?
new SetupError(t`The agent cannot start its next pipeline. ${getErrorMessage(error)}`,t`Allow its account to merge into ${agentPipeline.ref}, and let the agent's job run when the pipeline source is "api".`):
error})}export{createGitLabForge};
