import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{restoreSchedule}from"./chunk-QJUSOQZT.js";import{CI_EVENTS,findJob,hasPathFilter,isMetadataWorkflow,listCiEvents,listJobChain,outputsDraftState,runsOnMerge,runsOnReadyForReview,skipsDrafts}from"./chunk-RWVKKFJB.js";
import{WORKFLOW_DIRECTORY,WORKFLOW_PATH,parseWorkflow}from"./chunk-EB3CR2PG.js";import{addBuildOptOut}from"./chunk-HOMNGNVF.js";import{classifyPushRejection}from"./chunk-4MBDRCI5.js";
import{CONFIG_PATH}from"./chunk-K7W5HL36.js";import{PROJECT_ACCESS,PULLS_FORBIDDEN,REF_UPDATE_FAILED,createGitHubApi,createProjectAccessError,explainRefUpdateFailure,getRequiredPermission,sendMutation}from"./chunk-OKPILZJS.js";
import{FORK_REASON,RECENT_LIMITS,STATE_BRANCH,STATE_FILE,StateConflictError,filterPullRequestsByPrefix,toPullIssue}from"./chunk-XR3QNFHC.js";import{getFullName,resolveGitHubEndpoint}from"./chunk-JVJWNHC6.js";
import{PAGE_INFO,createNodesSchema,createPageSchema,defineNestedList}from"./chunk-FVXAJ2JT.js";import{runProcess}from"./chunk-QFO4SWH6.js";import{ignoreClientErrors,isClientError}from"./chunk-YOQN2QLU.js";
import{AGENT_BRANCH_PREFIX,READY_LABEL,hasLabel,isSameLogin}from"./chunk-CQFQ76Q4.js";import{readResponseTail}from"./chunk-ZX4WGHC5.js";import{_enum,array,boolean,discriminatedUnion,int,literal,
looseObject,number,object,record,string,unknown}from"./chunk-VT6XUJKN.js";import{ServiceUnavailableError,retryForgeRequest}from"./chunk-DX24EK7K.js";import{InputError,SetupError,getErrorMessage}from"./chunk-Z4KAU2BA.js";
import{joinText,t}from"./chunk-ANPWJRMO.js";import{memoizeAsync}from"./chunk-GFCGKLFO.js";var COPILOT_REVIEWER="copilot-pull-request-reviewer[bot]",ACTOR="{ __typename login }",actorSchema=object({__typename:string(),login:string()}).transform(({__typename,login})=>__typename!=="Bot"&&!login.
endsWith("[bot]")?{login,bot:!1}:login==="Copilot"?{login:COPILOT_REVIEWER,bot:!0}:{login:login.endsWith("[bot]")?login:`${login}[bot]`,bot:!0}).nullable(),LABELS="labels(first: 100) { nodes { name } \
}",labelsSchema=object({nodes:createNodesSchema(object({name:string()}))}).transform(({nodes})=>nodes.map(({name})=>name)),ACKNOWLEDGMENT_REACTION="EYES",COMMENT=`id body url createdAt lastEditedAt au\
thor ${ACTOR} editor ${ACTOR}
  reactionGroups { content viewerHasReacted }`,commentSchema=object({id:string(),body:string(),url:string(),createdAt:string(),lastEditedAt:string().nullable(),author:actorSchema,editor:actorSchema,reactionGroups:array(
object({content:string(),viewerHasReacted:boolean()})).nullable()});function toComment(node,kind,on){let{id,body,url,author,createdAt,lastEditedAt}=node,editor=node.editor??(lastEditedAt?{login:"ghost",
bot:!1}:null),acknowledged=node.reactionGroups?.some(group=>group.content===ACKNOWLEDGMENT_REACTION&&group.viewerHasReacted),updatedAt=lastEditedAt&&lastEditedAt>createdAt?lastEditedAt:createdAt;return{
id,kind,on,author,editor,body,url,createdAt,updatedAt,acknowledged:acknowledged??!1}}var issueEventSchema=object({createdAt:string(),actor:actorSchema,label:object({name:string()}).optional()}),EVENT_LIST={
field:"timelineItems",filter:"itemTypes: [LABELED_EVENT, RENAMED_TITLE_EVENT]",fields:`... on LabeledEvent { createdAt actor ${ACTOR} label { name } }
    ... on RenamedTitleEvent { createdAt actor ${ACTOR} }`,node:issueEventSchema},issueEvents=defineNestedList({on:"Issue",...EVENT_LIST}),pullEvents=defineNestedList({on:"PullRequest",...EVENT_LIST});
function findLastLabeledEvent(events){let event=events.findLast(({label})=>label?.name.toLowerCase()===READY_LABEL);return event?{by:event.actor,at:event.createdAt}:null}var objectIdSchema=object({oid:string()});
function createRepositorySchema(shape){return object({repository:object(shape)})}function buildRepositoryQuery(operation,variables,selection){return`query ${operation}($owner: String!, $name: String!,\
 ${variables}) {
    repository(owner: $owner, name: $name) { ${selection}
    }
  }`}var REFERENCE="number state repository { nameWithOwner }",referenceSchema=object({number:int(),state:string(),repository:object({nameWithOwner:string()})}),CANDIDATE=`id title ${REFERENCE} author ${ACTOR}\
 ${LABELS} ${issueEvents.selection}
  closedByPullRequestsReferences(first: 20) { nodes { ${REFERENCE} headRefName isCrossRepository } } # newer: closedByPullRequestsReferences
  blockedBy(first: 50) { nodes { ${REFERENCE} } } # newer: blockedBy
  issueDependenciesSummary { blockedBy } # newer: issueDependenciesSummary
  subIssuesSummary { total completed } # newer: subIssuesSummary
`,closingPullSchema=referenceSchema.extend({headRefName:string(),isCrossRepository:boolean()}),candidateIssueSchema=referenceSchema.extend({id:string(),title:string(),author:actorSchema,labels:labelsSchema,
timelineItems:issueEvents.page,closedByPullRequestsReferences:object({nodes:createNodesSchema(closingPullSchema)}).nullish(),blockedBy:object({nodes:createNodesSchema(referenceSchema)}).optional(),issueDependenciesSummary:object(
{blockedBy:int()}).optional(),subIssuesSummary:object({total:int(),completed:int()}).optional()});function isHiddenRelation({type,path}){return(path.includes("blockedBy")||path.includes("closedByPullR\
equestsReferences"))&&(type==="FORBIDDEN"||type==="NOT_FOUND")}async function toCandidate(api,issue,item){let{number:number2,title,author,labels}=issue,labeled=findLastLabeledEvent(await issueEvents.fetchAll(
api,issue.id,issue.timelineItems)),{total,completed}=issue.subIssuesSummary??{total:0,completed:0};return{on:"issue",subIssueCount:total-completed,closedSubIssueCount:completed,number:number2,item,title,
author,labels,labeled,blockedReason:getBlockedReason(issue,getFullName(api.endpoint))}}function getBlockedReason(issue,repository){let isInRepository=item=>isSameLogin(item.repository.nameWithOwner,repository),
isOpen=item=>item.state==="OPEN",formatReference=item=>isInRepository(item)?`#${item.number}`:t`an item in another repository`;if(!isInRepository(issue))return t`in another repository`;if(!isOpen(issue))
return"closed";let blockers=issue.blockedBy?.nodes.filter(isOpen)??[];if(blockers.length>0)return t`blocked by ${joinText([...new Set(blockers.map(formatReference))],", ")}`;if(issue.issueDependenciesSummary?.
blockedBy)return t`blocked by an item in another repository`;let closingPull=issue.closedByPullRequestsReferences?.nodes.find(pull=>{let isAgentPull=isInRepository(pull)&&!pull.isCrossRepository&&pull.
headRefName.startsWith(AGENT_BRANCH_PREFIX);return isOpen(pull)&&!isAgentPull});return closingPull?t`being fixed by ${formatReference(closingPull)}`:null}function buildLabeledPullsSelection(pageArguments){return`pullRequests(${pageArguments}, states: OPEN, orderBy: { field: CREATED_AT, direction: ASC }) {
    ${PAGE_INFO} nodes { id number title headRefName isCrossRepository author ${ACTOR} ${LABELS} ${pullEvents.selection} }
  }`}var labeledPullsSchema=createPageSchema(object({id:string(),number:int(),title:string(),headRefName:string(),isCrossRepository:boolean(),author:actorSchema,labels:labelsSchema,timelineItems:pullEvents.
page})),PAGE_QUERY=buildRepositoryQuery("LabeledPulls","$label: String!, $after: String",buildLabeledPullsSelection("first: 50, after: $after, labels: [$label]"));async function listLabeledPulls(api,label,firstPage){
let fetchPage=async after=>{let responseSchema3=createRepositorySchema({pullRequests:labeledPullsSchema}),options={requiredPermission:"pull-requests: write"};return(await api.graphql(PAGE_QUERY,{label,
after},responseSchema3,options)).repository.pullRequests},page=label!==READY_LABEL&&firstPage.nodes.length===0?await fetchPage(null):firstPage,nodes=[...page.nodes];for(;page.pageInfo.hasNextPage;)page=
await fetchPage(page.pageInfo.endCursor),nodes.push(...page.nodes);return Promise.all(nodes.map(async({id,number:number2,title,author,labels,headRefName,isCrossRepository,timelineItems})=>({on:"pull",
number:number2,item:null,title,author,labels,branch:headRefName,labeled:findLastLabeledEvent(await pullEvents.fetchAll(api,id,timelineItems)),blockedReason:isCrossRepository?FORK_REASON:null})))}function buildIssuesSelection(pageArguments){return`issues(${pageArguments}, states: OPEN, orderBy: { field: CREATED_AT, direction: ASC }) {
    ${PAGE_INFO} nodes { ${CANDIDATE} }
  }`}var FIRST_BACKLOG_PAGE=`spellings: labels(first: 100, query: "${READY_LABEL}") { nodes { name } }
  ${buildIssuesSelection(`first: 20, labels: ["${READY_LABEL}"]`)}
  ${buildLabeledPullsSelection(`first: 10, labels: ["${READY_LABEL}"]`)}`,firstBacklogPageSchema=object({spellings:labelsSchema,issues:createPageSchema(candidateIssueSchema),pullRequests:labeledPullsSchema}),
FIRST_PAGE_QUERY=buildRepositoryQuery("Backlog","",FIRST_BACKLOG_PAGE),NEXT_PAGE_QUERY=buildRepositoryQuery("BacklogPage","$label: String!, $after: String",buildIssuesSelection("first: 50, after: $aft\
er, labels: [$label]")),READ_OPTIONS={requiredPermission:"issues: write",isIgnorable:isHiddenRelation};async function*listLabeledItems(api,prefetchedPage,projectItems){let firstPage=prefetchedPage??(await api.
graphql(FIRST_PAGE_QUERY,{},object({repository:firstBacklogPageSchema}),READ_OPTIONS)).repository,label=firstPage.spellings.find(name=>name.toLowerCase()===READY_LABEL)??READY_LABEL;if(yield*await listLabeledPulls(
api,label,firstPage.pullRequests),projectItems)return yield*projectItems;let fetchPage=async after=>{let responseSchema3=object({repository:firstBacklogPageSchema.pick({issues:!0})});return(await api.
graphql(NEXT_PAGE_QUERY,{label,after},responseSchema3,READ_OPTIONS)).repository.issues},page=label!==READY_LABEL&&firstPage.issues.nodes.length===0?await fetchPage(null):firstPage.issues;for(;;){for(let issue of page.
nodes)yield await toCandidate(api,issue,null);if(!page.pageInfo.hasNextPage)return;page=await fetchPage(page.pageInfo.endCursor)}}var PROJECT_PATH=/^\/(orgs|users)\/([\w-]+)\/projects\/(\d{1,9})(?:\/views\/(\d{1,9}))?(?:\/|$)/;function parseProjectUrl(link){let url=new URL(link),[,kind,login,number2,view]=PROJECT_PATH.exec(url.pathname)??
[];if(!login)throw new InputError(t`project.url: ${link} is not a Project. Copy its address, such as ${url.origin}/orgs/ORG/projects/1/views/2.`);return{ownerKind:kind==="orgs"?"organization":"user",login,
number:Number(number2),view:view?Number(view):null,filter:url.searchParams.get("filterQuery")}}function buildProjectSelection(address,selection){return`owner: ${address.ownerKind}(login: $login) { pro\
ject: projectV2(number: $project) { ${selection}
  } }`}function createProjectSchema(project){return object({owner:object({project})})}function throwProjectAccessError(error){throw isClientError(error,"NOT_FOUND","FORBIDDEN")?createProjectAccessError():
error}var STATUS_FIELDS="fields(first: 100) { nodes { ... on ProjectV2SingleSelectField { id name options { id name } } } }",namedNodeSchema=object({id:string(),name:string()}),statusFieldSchema=namedNodeSchema.
extend({options:array(namedNodeSchema)}).partial(),projectItemSchema=object({id:string(),project:object({id:string()})}),statusResponseSchema=createProjectSchema(object({id:string(),fields:object({nodes:createNodesSchema(
statusFieldSchema)})})).extend({repository:object({issue:object({projectItems:object({nodes:createNodesSchema(projectItemSchema)})}).nullable()})});async function setProjectStatus(api,settings,issue,status){
if(!settings.url)return;let address=parseProjectUrl(settings.url),query=`query ProjectStatus($owner: String!, $name: String!, $login: String!, $project: Int!, $issue: Int!) {
    ${buildProjectSelection(address,`id ${STATUS_FIELDS}`)}
    repository(owner: $owner, name: $name) { issue(number: $issue) { projectItems(first: 100) { nodes { id project { id } } } } }
  }`,{owner,repository}=await api.graphql(query,{login:address.login,project:address.number,issue},statusResponseSchema,{requiredPermission:PROJECT_ACCESS,isIgnorable:({type,path})=>path.includes("iss\
ue")&&(type==="NOT_FOUND"||type==="FORBIDDEN")}).catch(throwProjectAccessError),item=repository.issue?.projectItems.nodes.find(({project})=>project.id===owner.project.id),field=findByName(owner.project.
fields.nodes,settings.status_field);if(!item||!field)return;let input={projectId:owner.project.id,itemId:item.id,fieldId:field.id},options={requiredPermission:PROJECT_ACCESS,isIdempotent:!0};if(status===
null)return sendMutation(api,"clearProjectV2ItemFieldValue",input,options);let option=findByName(field.options??[],status);option&&await sendMutation(api,"updateProjectV2ItemFieldValue",{...input,value:{
singleSelectOptionId:option.id}},options)}var NON_ALPHANUMERIC=/[^\p{L}\p{N}]/gu;function findByName(entries,searchName){let normalizeName=name=>name.replace(NON_ALPHANUMERIC,"").toLowerCase()||name;return entries.
find(({name})=>name===searchName)??entries.find(({name})=>name&&normalizeName(name)===normalizeName(searchName))}var PROMOTE_MUTATION=`mutation PromoteDraft($itemId: ID!, $repositoryId: ID!) {
  converted: convertProjectV2DraftIssueItemToIssue(input: { itemId: $itemId, repositoryId: $repositoryId }) {
    item { content { ... on Issue { number } } }
  }
}`,promoteResponseSchema=object({converted:object({item:object({content:object({number:int()})})})});async function promoteDraft(api,itemId,repositoryId){let{converted}=await api.graphql(PROMOTE_MUTATION,
{itemId,repositoryId},promoteResponseSchema,{requiredPermission:PROJECT_ACCESS});return converted.item.content.number}var FIELD=`... on ProjectV2FieldCommon { name dataType }
  ... on ProjectV2SingleSelectField { options { name } }
  ... on ProjectV2SingleSelectField { issueField { ... on IssueFieldSingleSelect { options { name } } } } # newer: issueField
`,optionsSchema=array(object({name:string()})).optional(),fieldSchema=object({name:string(),dataType:string(),options:optionsSchema,issueField:object({options:optionsSchema}).nullish()}),fieldListSchema=object(
{nodes:createNodesSchema(fieldSchema)}).nullable(),VIEW=`filter layout
  groupByFields(first: 5) { nodes { ${FIELD} } }
  verticalGroupByFields(first: 5) { nodes { ${FIELD} } }
  sortByFields(first: 5) { nodes { direction field { ${FIELD} } } }`,viewSchema=object({filter:string().nullable(),layout:string(),groupByFields:fieldListSchema,verticalGroupByFields:fieldListSchema,sortByFields:object(
{nodes:createNodesSchema(object({direction:string(),field:fieldSchema}))}).nullable()});function getSortKeys(view){let sorts=(view.sortByFields?.nodes??[]).map(({field,direction})=>({field,descending:direction===
"DESC",emptyFirst:!1})),groups=(view.groupByFields?.nodes??[]).map(field=>sorts.find(sort=>sort.field.name===field.name)??{field,descending:!1,emptyFirst:!1}),columns=view.layout==="BOARD_LAYOUT"?view.
verticalGroupByFields?.nodes??[]:[];return[...groups,...columns.map(field=>({field,descending:!1,emptyFirst:!0})),...sorts]}var VALUE=`... on ProjectV2ItemFieldSingleSelectValue { name }
  ... on ProjectV2ItemFieldNumberValue { number }
  ... on ProjectV2ItemFieldTextValue { text }
  ... on ProjectV2ItemFieldDateValue { date }
  ... on ProjectV2ItemFieldIterationValue { startDate }
  ... on ProjectV2ItemFieldMilestoneValue { milestone { title } }
  ... on ProjectV2ItemFieldRepositoryValue { repository { nameWithOwner } }
  ... on ProjectV2ItemFieldUserValue { users(first: 1) { nodes { login } } }
  ... on ProjectV2ItemFieldLabelValue { labels(first: 1) { nodes { name } } }
  ... on ProjectV2ItemIssueFieldValue { issueFieldValue { ... on IssueFieldSingleSelectValue { name } ... on IssueFieldNumberValue { number: value } ... on IssueFieldDateValue { date: value } ... on I\
ssueFieldTextValue { text: value } } } # newer: ProjectV2ItemIssueFieldValue
`,CONTENT_SELECTIONS={CREATED:"... on Issue { createdAt } ... on DraftIssue { createdAt }",UPDATED:"... on Issue { updatedAt } ... on DraftIssue { updatedAt }",ISSUE_TYPE:"... on Issue { issueType { n\
ame } }",PARENT_ISSUE:"... on Issue { parent { title } }",SUB_ISSUES_PROGRESS:"... on Issue { subIssuesSummary { percentCompleted } }"};function buildSortValueQuery(keys){let query={declarations:"",selection:"",
variables:{}};for(let[index,{field}]of keys.entries()){let contentSelection=CONTENT_SELECTIONS[field.dataType];query.selection+=contentSelection?`k${index}: content { ${contentSelection} } `:`k${index}\
: fieldValueByName(name: $k${index}) { ${VALUE} } `,!contentSelection&&(query.declarations+=`, $k${index}: String!`,query.variables[`k${index}`]=field.name)}return query}function extractScalar(value){
return typeof value=="string"||typeof value=="number"?value:value&&typeof value=="object"?extractScalar(Object.values(value)[0]):null}function getRank(item,{field},index){let value=extractScalar(item[`\
k${index}`]),optionIndex=(field.issueField?.options??field.options)?.findIndex(({name})=>name===value);return optionIndex===void 0?value:optionIndex<0?null:optionIndex}function sortByViewOrder(items,keys){
let collator=new Intl.Collator("en",{numeric:!0,sensitivity:"base"});function compareRanks(left,right,key){if(left===right)return 0;if(left===null||right===null)return left===null===key.emptyFirst?-1:
1;let order=typeof left=="number"&&typeof right=="number"?left-right:collator.compare(String(left),String(right));return key.descending?-order:order}return items.map(item=>({item,ranks:keys.map((key,index)=>getRank(
item,key,index))})).sort((a,b)=>keys.reduce((order,key,index)=>order||compareRanks(a.ranks[index]??null,b.ranks[index]??null,key),0)).map(({item})=>item)}var projectFieldSchema=fieldSchema.extend({databaseId:number().nullable()}),FIELD_PARAMETERS=["sortedBy[columnId]","groupedBy[columnId]","verticalGroupedBy[columnId]","sliceBy[value]"],QUALIFIERS={LABELS:"\
label",ASSIGNEES:"assignee",REPOSITORY:"repo"},EMPTY_SLICE="_noValue";async function applyUrlParameters(api,url,view){let parameters=new URL(url).searchParams,fields=FIELD_PARAMETERS.some(name=>parameters.
get(name))?await listFields(api,url):[],getFields=name=>parameters.has(name)?parameters.getAll(name).filter(Boolean).map(id=>findField(fields,id)):void 0,[sorts,groups,columns]=FIELD_PARAMETERS.slice(
0,3).map(getFields),directions=parameters.getAll("sortedBy[direction]"),[layout,slice]=[parameters.get("layout"),parameters.get("sliceBy[value]")],sliceFilter=slice&&buildSliceFilter(getFields("sliceB\
y[columnId]")?.[0]??inferSliceField(fields,slice),slice);return{...view,filter:[parseProjectUrl(url).filter??view.filter,sliceFilter].filter(Boolean).join(" "),...layout&&{layout:`${layout.toUpperCase()}\
_LAYOUT`},...sorts&&{sortByFields:{nodes:sorts.map((field,index)=>({field,direction:directions[index]?.toUpperCase()??"ASC"}))}},...groups&&{groupByFields:{nodes:groups}},...columns&&{verticalGroupByFields:{
nodes:columns}}}}async function listFields(api,url){let address=parseProjectUrl(url),selection=`fields(first: 100) { nodes { ... on ProjectV2FieldCommon { databaseId } ${FIELD} } }`,query=`query Proje\
ctFields($login: String!, $project: Int!) { ${buildProjectSelection(address,selection)} }`,responseSchema3=createProjectSchema(object({fields:object({nodes:createNodesSchema(projectFieldSchema)})})),{
owner}=await api.graphql(query,{login:address.login,project:address.number},responseSchema3,{requiredPermission:PROJECT_ACCESS}).catch(throwProjectAccessError);return owner.project.fields.nodes}function findField(fields,columnId){
let field=fields.find(({name,databaseId})=>name===columnId||String(databaseId)===columnId);if(field)return field;throw new InputError(t`project.url: the Project has no field ${columnId}. Save the view and copy its address again.`)}
function inferSliceField(fields,value){let[field,...otherFields]=fields.filter(({options,issueField})=>(issueField?.options??options)?.some(({name})=>name===value));if(field&&otherFields.length===0)return field;
throw new InputError(t`project.url: the address does not say which field has the slice "${value}". Put it in the view's filter instead, and copy the address again.`)}function buildSliceFilter({name,dataType},value){
let qualifier=QUALIFIERS[dataType]??name.toLowerCase().replaceAll(" ","-");return value===EMPTY_SLICE?`no:${qualifier}`:`${qualifier}:${JSON.stringify(value)}`}var BATCH_SIZE=50,STATUSES=`statuses: fieldValues(first: 50) {
  nodes { ... on ProjectV2ItemFieldSingleSelectValue { name updatedAt field { ... on ProjectV2FieldCommon { name } } } }
}`,statusSchema=object({name:string().nullable(),updatedAt:string(),field:object({name:string()})}).partial(),CONTENT=`{ __typename ... on DraftIssue { title creator ${ACTOR} } ... on Issue { ${CANDIDATE}\
 } }`,contentSchema=discriminatedUnion("__typename",[candidateIssueSchema.extend({__typename:literal("Issue")}),object({__typename:literal("DraftIssue"),title:string(),creator:actorSchema}),object({__typename:literal(
"PullRequest")})]),itemSchema=looseObject({id:string(),content:contentSchema.nullish(),statuses:object({nodes:createNodesSchema(statusSchema)}).optional()}),READ_OPTIONS2={requiredPermission:PROJECT_ACCESS,
isIgnorable:error=>{let isItemError=error.path[0]==="nodes"||error.path.at(-1)==="content";return isHiddenRelation(error)||isItemError&&(error.type==="NOT_FOUND"||error.type==="FORBIDDEN")}};async function*listProjectItems(api,url,settings){
let requireLabel=settings.require_label,address=parseProjectUrl(url),view=await applyUrlParameters(api,url,await readView(api,address)),keys=getSortKeys(view),eligibilityFilter=requireLabel?`is:open i\
s:issue label:${READY_LABEL} repo:${getFullName(api.endpoint)}`:"-is:closed -is:pr",selection=`content ${CONTENT} ${requireLabel?"":STATUSES}`,pages=listItemPages(api,address,`${view.filter??""} ${eligibilityFilter}`.
trim(),keys,selection);for await(let batch of keys.length>0?sortItemPages(pages,keys):pages)for(let{id,content,statuses}of await loadItemContent(api,batch,selection))if(content?.__typename==="Issue"&&
(!requireLabel||hasLabel(content,READY_LABEL))){let movedAt=getMoveTime(statuses,settings);yield{...await toCandidate(api,content,id),...movedAt&&{movedAt}}}else if(content?.__typename==="DraftIssue"&&
!requireLabel){let{title,creator}=content;yield{on:"issue",number:null,item:id,title,author:creator,labels:[],labeled:null,blockedReason:null}}}function getMoveTime(statuses,settings){let values=(statuses?.
nodes??[]).map(value=>({name:value.field?.name,value})),status=findByName(values,settings.status_field)?.value,agentStatuses=[settings.in_progress,settings.in_review,settings.done].map(name=>({name}));
return status?.name&&!findByName(agentStatuses,status.name)?status.updatedAt:void 0}async function readView(api,address){let selection=address.view===null?`views(first: 1) { nodes { ${VIEW} } }`:`view\
(number: ${address.view}) { ${VIEW} }`,query=`query ProjectView($owner: String!, $name: String!, $login: String!, $project: Int!) {
    repository(owner: $owner, name: $name) { id }
    ${buildProjectSelection(address,selection)}
  }`,responseSchema3=createProjectSchema(object({view:viewSchema.nullish(),views:object({nodes:createNodesSchema(viewSchema)}).optional()})),options={requiredPermission:PROJECT_ACCESS,isIgnorable:({type,
path})=>type==="NOT_FOUND"&&path.at(-1)==="view"},{owner}=await api.graphql(query,{login:address.login,project:address.number},responseSchema3,options).catch(throwProjectAccessError),view=owner.project.
view??owner.project.views?.nodes[0];if(!view)throw new InputError(t`project.url: the Project has no view ${address.view}. Copy the address of the view again.`);return view}async function*listItemPages(api,address,filter,keys,contentSelection){
let values=buildSortValueQuery(keys),buildItemsSelection=includeContent=>`items(first: ${includeContent?BATCH_SIZE:100}, after: $after, query: $filter) {
    ${PAGE_INFO} nodes { id ${values.selection} ${includeContent?contentSelection:""} }
  }`,after=null;do{let query=`query ProjectItems($login: String!, $project: Int!, $filter: String, $after: String ${values.declarations}) {
      ${buildProjectSelection(address,buildItemsSelection(after===null||keys.length===0))}
    }`,variables={login:address.login,project:address.number,filter,after,...values.variables},{owner}=await api.graphql(query,variables,createProjectSchema(object({items:createPageSchema(itemSchema)})),
READ_OPTIONS2).catch(throwProjectItemsError),{nodes,pageInfo}=owner.project.items;yield nodes,after=pageInfo.hasNextPage?pageInfo.endCursor:null}while(after!==null)}function throwProjectItemsError(error){
throw(!isClientError(error)||!error.message.includes("argument 'query'"))&&throwProjectAccessError(error),new SetupError(t`This GitHub Enterprise Server cannot apply a view's filter through its API.`,
t`Upgrade it, or remove \`project.url\` to take ${READY_LABEL} issues oldest first.`)}async function*sortItemPages(pages,keys){let items=[];for await(let page of pages)items.push(...page);let sortedItems=sortByViewOrder(
items,keys);for(;sortedItems.length>0;)yield sortedItems.splice(0,BATCH_SIZE)}async function loadItemContent(api,items,selection){let ids=items.filter(entry=>entry.content===void 0).map(({id})=>id);if(ids.
length===0)return items;let{nodes}=await api.graphql(`query ProjectItemContent($ids: [ID!]!) { nodes(ids: $ids) { ... on ProjectV2Item { id ${selection} } } }`,{ids},object({nodes:createNodesSchema(itemSchema)}),
READ_OPTIONS2);return items.map(entry=>nodes.find(({id})=>id===entry.id)??entry)}var additionEvents=defineNestedList({on:"Issue",field:"timelineItems",filter:"itemTypes: [SUB_ISSUE_ADDED_EVENT]",fields:`... on SubIssueAddedEvent { createdAt actor ${ACTOR} subIssue { id } }`,node:object(
{createdAt:string(),actor:actorSchema,subIssue:object({id:string()}).nullable()})}),SUB_ISSUES_QUERY=buildRepositoryQuery("SubIssues","$issue: Int!",`issue(number: $issue) { id ${additionEvents.selection}\
 subIssues(first: 100) { nodes { closedAt ${CANDIDATE} } } }`),responseSchema=createRepositorySchema({issue:object({id:string(),timelineItems:additionEvents.page,subIssues:object({nodes:createNodesSchema(
candidateIssueSchema.extend({closedAt:string().nullable()}))})})});function isIgnorable(error){let isSubIssueError=error.path.includes("subIssues")||error.path.includes("subIssue");return isHiddenRelation(
error)||isSubIssueError&&(error.type==="FORBIDDEN"||error.type==="NOT_FOUND")}async function listSubIssues(api,number2){let options={requiredPermission:"issues: write",isIgnorable},{issue}=(await api.
graphql(SUB_ISSUES_QUERY,{issue:number2},responseSchema,options)).repository,events=await additionEvents.fetchAll(api,issue.id,issue.timelineItems),subIssues=issue.subIssues.nodes.filter(({state,repository})=>state===
"OPEN"&&isSameLogin(repository.nameWithOwner,getFullName(api.endpoint)));return{candidates:await Promise.all(subIssues.map(async subIssue=>{let event=events.findLast(candidate=>candidate.subIssue?.id===
subIssue.id),addedToEpic=event&&{by:event.actor,at:event.createdAt};return{...await toCandidate(api,subIssue,null),addedToEpic}})),closingTimes:issue.subIssues.nodes.flatMap(({closedAt})=>closedAt??[])}}async function createTokenSource(endpoint,connection){let{env,onSecret}=connection;if(env.AGENT_APP_ID?.trim()||env.AGENT_APP_PRIVATE_KEY?.trim()){let{createAppTokenSource}=await import("./app-tokens-LN2K32V3.js");
return createAppTokenSource(endpoint,connection)}let token=(endpoint.isHostInferred?env.GH_ENTERPRISE_TOKEN:env.GITHUB_TOKEN||env.GH_TOKEN)?.trim()||await readCliToken(endpoint,env);return onSecret?.(
token),async()=>token}async function readCliToken(endpoint,env){let{host}=new URL(endpoint.serverUrl),result=await runProcess("gh",["auth","token","--hostname",host],{env,timeoutMs:1e4}).catch(()=>null),
token=result?.exitCode===0?result.stdout.trim():"";if(token)return token;let variables=endpoint.isHostInferred?`GITHUB_SERVER_URL=${endpoint.serverUrl} and GITHUB_TOKEN`:"GITHUB_TOKEN";throw new SetupError(
t`There is no token for ${host}.`,t`Set ${variables}, or run \`gh auth login --hostname ${host}\`.`)}function buildSelection(field,itemCount,extraFields=""){return`${field}(first: ${itemCount}, states: OPEN, orderBy: { field: UPDATED_AT, direction: DESC }) {
    nodes { number ${extraFields} comments(last: ${RECENT_LIMITS.comments}) { nodes { ${COMMENT} } } }
  }`}var RECENT_COMMENTS=`recentIssues: ${buildSelection("issues",RECENT_LIMITS.issues)}
  recentPulls: ${buildSelection("pullRequests",RECENT_LIMITS.pulls,"headRefName")}`,itemsSchema=object({nodes:createNodesSchema(object({number:int(),headRefName:string().optional(),comments:object({nodes:createNodesSchema(
commentSchema)})}))}),recentCommentsSchema=object({recentIssues:itemsSchema,recentPulls:itemsSchema}),RECENT_COMMENTS_QUERY=buildRepositoryQuery("RecentComments","",RECENT_COMMENTS);async function listRecentComments(api,prefetchedNodes){
let responseSchema3=object({repository:recentCommentsSchema}),{recentIssues,recentPulls}=prefetchedNodes??(await api.graphql(RECENT_COMMENTS_QUERY,{},responseSchema3,{requiredPermission:"issues: write"})).
repository,toItems=({nodes},on)=>nodes.map(({number:number2,headRefName,comments})=>({target:{on,number:number2},branch:headRefName,comments:comments.nodes.map(node=>toComment(node,"issue_comment",on))}));
return[...toItems(recentIssues,"issue"),...toItems(recentPulls,"pull")]}var WRITE_OPTIONS={requiredPermission:"issues: write",isIdempotent:!0},ISSUE_ROUTE="/repos/{owner}/{repo}/issues/{number}",REPLY_MUTATION=`mutation Reply($thread: ID!, $body: String!) {
  reply: addPullRequestReviewThreadReply(input: { pullRequestReviewThreadId: $thread, body: $body }) { comment { id } }
}`;function getWriteOptions(target,isIdempotent){return{requiredPermission:target.on==="pull"?"pull-requests: write":"issues: write",isIdempotent}}function createIssueWrites(api){return{async createIssue({
title,body,labels}){let createdSchema=object({number:int(),html_url:string()}),options={...WRITE_OPTIONS,isIdempotent:!1},issue=await api.rest("POST /repos/{owner}/{repo}/issues",{title,body,labels},createdSchema,
options).catch(ignoreClientErrors(410));if(!issue)throw new SetupError(t`Issues are disabled in this repository (HTTP 410).`,t`Switch them on under Settings, General, Features.`);return{number:issue.number,
url:issue.html_url}},async closeIssue(number2){let change={number:number2,state:"closed",state_reason:"completed"};await api.rest(`PATCH ${ISSUE_ROUTE}`,change,unknown(),WRITE_OPTIONS).catch(ignoreClientErrors(
410))},ensureLabels:labels=>ensureLabels(api,labels),async updateLabels(target,{add,remove}){let{number:number2}=target,options=getWriteOptions(target,!0);add.length>0&&await api.rest(`POST ${ISSUE_ROUTE}\
/labels`,{number:number2,labels:add},unknown(),options);for(let label of remove)await api.rest(`DELETE ${ISSUE_ROUTE}/labels/{label}`,{number:number2,label},unknown(),options).catch(ignoreClientErrors(
404))},async createComment(target,body,thread){let options=getWriteOptions(target,!1);if(thread){let replySchema=object({reply:object({comment:object({id:string()})})});return(await api.graphql(REPLY_MUTATION,
{thread,body},replySchema,options)).reply.comment.id}let createdSchema=object({node_id:string()});return(await api.rest(`POST ${ISSUE_ROUTE}/comments`,{number:target.number,body},createdSchema,options)).
node_id},async editComment(target,id,body){return await sendMutation(api,"updateIssueComment",{id,body},getWriteOptions(target,!0)).catch(ignoreClientErrors("NOT_FOUND"))!==null},async deleteComment(target,id){
await sendMutation(api,"deleteIssueComment",{id},getWriteOptions(target,!0)).catch(ignoreClientErrors("NOT_FOUND"))},async acknowledgeComment(target,comment){let reaction={subjectId:comment.id,content:ACKNOWLEDGMENT_REACTION};
await sendMutation(api,"addReaction",reaction,getWriteOptions(target,!0)).catch(ignoreClientErrors("NOT_FOUND"))}}}async function ensureLabels(api,labels){if(labels.length===0)return;let query=buildRepositoryQuery(
"Labels",labels.map((_,index)=>`$l${index}: String!`).join(", "),labels.map((_,index)=>`l${index}: label(name: $l${index}) { name }`).join(`
`)),names=Object.fromEntries(labels.map(({name},index)=>[`l${index}`,name])),responseSchema3=object({repository:record(string(),object({}).nullable())}),{repository}=await api.graphql(query,names,responseSchema3,
WRITE_OPTIONS);for(let{name,color,description}of labels.filter((_,index)=>!repository[`l${index}`])){let label={name,color:color.replace("#",""),description};await api.rest("POST /repos/{owner}/{repo}\
/labels",label,unknown(),WRITE_OPTIONS).catch(error=>{if(!isClientError(error,422)||!error.message.includes("already_exists"))throw error})}}import{posix}from"node:path";var MAX_BASE_SUITE_PAGES=2,nullableText=string().nullable(),runStatusSchema=object({databaseId:number(),status:string(),conclusion:nullableText,url:string()}),checkRunList=defineNestedList({on:"CheckS\
uite",field:"checkRuns",filter:"filterBy: { checkType: LATEST }",size:50,fields:"databaseId status conclusion url name title summary text",node:runStatusSchema.extend({name:string(),title:nullableText,
summary:nullableText,text:nullableText})}),checkSuiteSchema=runStatusSchema.extend({id:string(),workflowRun:object({databaseId:number().nullish(),url:string(),event:string(),workflow:object({name:string()}),
file:object({path:string()}).nullish()}).nullable(),checkRuns:checkRunList.page}),checkSuiteList=defineNestedList({on:"Commit",field:"checkSuites",size:50,fields:`id databaseId status conclusion url ${checkRunList.
selection}
    workflowRun { databaseId url event workflow { name } file { path } }`,node:checkSuiteSchema}),COMMIT_CHECKS=`id oid ${checkSuiteList.selection} status { contexts { context state description target\
Url } }`,commitStatusSchema=object({context:string(),state:string(),description:nullableText,targetUrl:nullableText}),commitChecksSchema=object({id:string(),oid:string(),checkSuites:checkSuiteList.page,
status:object({contexts:array(commitStatusSchema)}).nullable()}),REQUIRED_CHECKS=`refUpdateRule { requiredStatusCheckContexts }
  rules(first: 100) { nodes { parameters { ... on RequiredStatusChecksParameters { requiredStatusChecks { context } } } } } # newer: rules
`,ruleParametersSchema=object({requiredStatusChecks:array(object({context:string()})).optional()}),requiredChecksSchema=object({refUpdateRule:object({requiredStatusCheckContexts:createNodesSchema(string()).
nullable()}).nullable(),rules:object({nodes:createNodesSchema(object({parameters:ruleParametersSchema.nullable()}))}).nullish()}).transform(({refUpdateRule,rules})=>[...refUpdateRule?.requiredStatusCheckContexts??
[],...(rules?.nodes??[]).flatMap(rule=>rule.parameters?.requiredStatusChecks??[]).map(({context})=>context)]),CHECKS_QUERY=buildRepositoryQuery("Checks","$oid: GitObjectID!",`object(oid: $oid) { ... o\
n Commit { ${COMMIT_CHECKS} } }`),UNREADABLE_CHECK_ID="unread";function createChecksAccess(){let missingPermissions=new Set;return{missingPermissions,isIgnorable(error){let isForbidden=error.type==="F\
ORBIDDEN"&&error.path.some(part=>part==="checkSuites"||part==="status");return isForbidden&&missingPermissions.add(`\`${getRequiredPermission(error)}\``),isForbidden}}}async function fetchCommitChecks(api,oid,{
isIgnorable:isIgnorable2}){let responseSchema3=createRepositorySchema({object:commitChecksSchema});return(await api.graphql(CHECKS_QUERY,{oid},responseSchema3,{requiredPermission:"contents: write",isIgnorable:isIgnorable2})).
repository.object}async function listCommitChecks(api,oid){let access=createChecksAccess(),commit=await fetchCommitChecks(api,oid,access);return getUnreadableChecks(access,"")??(await readCheckGroups(
api,commit,MAX_BASE_SUITE_PAGES)).flatMap(({checks})=>checks)}function getUnreadableChecks({missingPermissions},url){if(missingPermissions.size===0)return null;let output=t`The checks could not be read, because the token lacks ${[
...missingPermissions].join(" and ")}. The agent will neither fix a failure nor merge, so look at them yourself.`;return[{id:UNREADABLE_CHECK_ID,name:"CI",state:"held",required:!1,url,output,workflow:null}]}
async function readCheckGroups(api,commit,maxPages){let ciSuites=(await checkSuiteList.fetchAll(api,commit.id,commit.checkSuites,maxPages)).filter(suite=>!api.endpoint.agentWorkflow||getWorkflowFile(suite)!==
api.endpoint.agentWorkflow).sort((a,b)=>a.databaseId-b.databaseId),skippedFirst=ciSuites.toSorted((a,b)=>+(b.conclusion==="SKIPPED")-+(a.conclusion==="SKIPPED")),latestBySource=new Map(skippedFirst.map(
suite=>[getSourceKey(suite),suite])),groups=await Promise.all([...latestBySource].map(async([source,suite])=>({event:suite.workflowRun?.event??null,workflow:getWorkflowFile(suite),runCount:ciSuites.filter(
candidate=>getSourceKey(candidate)===source).length,checks:await listSuiteChecks(api,suite)}))),statuses=(commit.status?.contexts??[]).map(toStatusCheck);return[...groups,{event:null,workflow:null,runCount:0,
checks:statuses}]}function getWorkflowFile({workflowRun}){return workflowRun?.file?posix.basename(workflowRun.file.path):null}function getSourceKey(suite){let run=suite.workflowRun;return run?`${getWorkflowFile(
suite)??run.workflow.name} ${run.event}`:suite.id}async function listSuiteChecks(api,suite){let runId=suite.workflowRun?.databaseId,commonFields={required:!1,workflow:getWorkflowFile(suite),...runId&&
{rerunId:String(runId)}},checks=(await checkRunList.fetchAll(api,suite.id,suite.checkRuns)).map(run=>({...commonFields,id:String(run.databaseId),name:run.name,state:toCheckState(run),url:run.url,output:[
run.title,run.summary,run.text].filter(Boolean).join(`

`)}));if(!suite.workflowRun)return checks;let state=toCheckState(suite),causes=state==="cancelled"?[state,"failed"]:[state];if(state==="passed"||checks.some(check=>causes.includes(check.state)))return checks;
let{workflow,url}=suite.workflowRun,output=state==="held"?HELD_ADVICE:t`The workflow run is ${suite.conclusion??suite.status}.`;return[...checks,{...commonFields,id:`suite:${suite.databaseId}`,name:workflow.
name,state,url,output}]}function toCheckState({status,conclusion}){return conclusion==="ACTION_REQUIRED"||status==="WAITING"?"held":status!=="COMPLETED"?"pending":CONCLUSION_STATES[conclusion??""]??"f\
ailed"}var CONCLUSION_STATES={SUCCESS:"passed",NEUTRAL:"passed",SKIPPED:"not_run",CANCELLED:"cancelled",STALE:"cancelled"},HELD_ADVICE=t`GitHub holds runs that GITHUB_TOKEN causes. Approve this one, or sign the agent in as a GitHub App so that CI starts by itself.`,
STATUS_STATES={SUCCESS:"passed",FAILURE:"failed",ERROR:"failed"};function toStatusCheck(status){return{id:`status:${status.context}`,name:status.context,state:STATUS_STATES[status.state]??"pending",required:!1,
url:status.targetUrl??"",output:status.description??"",workflow:null}}function createMergeOperations(api){return{async rerunChecks(runId){await api.rest("POST /repos/{owner}/{repo}/actions/runs/{runId}/rerun-failed-jobs",{runId},unknown(),{requiredPermission:"actions: w\
rite"}).catch(error=>{if(!isClientError(error,403)||!/already running/i.test(error.message))throw error})},async ensureReviewRequest({number:number2},name){let teamSlug=name.split("/")[1];await api.rest(
"POST /repos/{owner}/{repo}/pulls/{number}/requested_reviewers",{number:number2,...teamSlug?{team_reviewers:[teamSlug]}:{reviewers:[name]}},unknown(),{requiredPermission:"pull-requests: write",isIdempotent:!0})}}}var JOB_ID=/^\d+$/,LINE_TIMESTAMP=/^\d{4}-\d\d-\d\dT[\d:.]+Z /gm;async function downloadCheckLog(api,check){if(!check.workflow||!JOB_ID.test(check.id))return check.output;let location=await api.getRedirectLocation(
"GET /repos/{owner}/{repo}/actions/jobs/{job}/logs",{job:check.id},{requiredPermission:"actions: write"}).catch(ignoreClientErrors(404,410));return location?(await retryForgeRequest(()=>downloadLog(api,
location),!0,api.sleep))?.replace(LINE_TIMESTAMP,"")??check.output:check.output}async function downloadLog(api,location){try{let response=await api.download(location);if(response.status>=500)throw new Error(
`status ${response.status}`);return response.ok?await readResponseTail(response):null}catch(error){throw new ServiceUnavailableError(`Job log download from ${new URL(location).host} failed: ${getErrorMessage(
error)}`)}}var commentList=defineNestedList({on:"Issue",field:"comments",fields:COMMENT,node:commentSchema}),revisionList=defineNestedList({on:"Issue",field:"userContentEdits",fields:`editedAt editor ${ACTOR}`,node:object(
{editedAt:string(),editor:actorSchema})}),ISSUE=`id number url title body state createdAt author ${ACTOR} ${LABELS}
  ${commentList.selection} ${revisionList.selection} ${issueEvents.selection}`,issueNodeSchema=object({id:string(),number:int(),url:string(),title:string(),body:string(),state:string(),createdAt:string(),
author:actorSchema,labels:labelsSchema,comments:commentList.page,userContentEdits:revisionList.page,timelineItems:issueEvents.page});async function readIssue(api,node){let{id,number:number2,url,title,
body,author}=node,[commentNodes,revisionNodes,events]=await Promise.all([commentList.fetchAll(api,id,node.comments),revisionList.fetchAll(api,id,node.userContentEdits),issueEvents.fetchAll(api,id,node.
timelineItems)]),original=revisionNodes.findLast(({editedAt})=>editedAt===node.createdAt),edits=[...revisionNodes.filter(revision=>revision!==original).map(({editor,editedAt})=>({by:editor,at:editedAt})),
...events.filter(event=>!event.label).map(event=>({by:event.actor,at:event.createdAt}))];return{id,number:number2,url,title,body,author,open:node.state==="OPEN",labels:node.labels,labeled:findLastLabeledEvent(
events),edits:edits.sort((a,b)=>Date.parse(a.at)-Date.parse(b.at)),comments:commentNodes.map(entry=>toComment(entry,"issue_comment","issue"))}}var commentList2=defineNestedList({on:"PullRequest",field:"comments",fields:COMMENT,node:commentSchema}),reviewList=defineNestedList({on:"PullRequest",field:"reviews",fields:`${COMMENT} state submitte\
dAt commit { oid }`,node:commentSchema.extend({state:_enum(["PENDING","APPROVED","CHANGES_REQUESTED","COMMENTED","DISMISSED"]),submittedAt:string().nullable(),commit:objectIdSchema.nullable()})}),threadCommentList=defineNestedList(
{on:"PullRequestReviewThread",field:"comments",size:30,fields:`${COMMENT} state publishedAt originalCommit { oid }
    copilotCodeReviewSeverity # newer: copilotCodeReviewSeverity
  `,node:commentSchema.extend({state:string(),publishedAt:string().nullable(),originalCommit:objectIdSchema.nullable(),copilotCodeReviewSeverity:string().nullish()})}),threadSchema=object({id:string(),
isResolved:boolean(),isOutdated:boolean(),path:string(),subjectType:string(),diffSide:string(),startDiffSide:string().nullable(),line:int().nullable(),startLine:int().nullable(),comments:threadCommentList.
page}),threadList=defineNestedList({on:"PullRequest",field:"reviewThreads",size:50,fields:`id isResolved isOutdated path subjectType diffSide startDiffSide line startLine ${threadCommentList.selection}`,
node:threadSchema}),FEEDBACK=`${commentList2.selection} ${reviewList.selection} ${threadList.selection}`,feedbackSchema=object({id:string(),comments:commentList2.page,reviews:reviewList.page,reviewThreads:threadList.
page}),SEVERITIES={HIGH:"high",MEDIUM:"medium",LOW:"low"};async function readFeedback(api,pull){let[commentNodes,reviewNodes,threadNodes]=await Promise.all([commentList2.fetchAll(api,pull.id,pull.comments),
reviewList.fetchAll(api,pull.id,pull.reviews),threadList.fetchAll(api,pull.id,pull.reviewThreads)]),comments=commentNodes.map(node=>toComment(node,"issue_comment","pull"));for(let node of reviewNodes){
if(node.state==="PENDING")continue;let published=toComment({...node,createdAt:node.submittedAt??node.createdAt},"review","pull");comments.push({...published,reviewState:node.state,commit:node.commit?.
oid})}for(let threadNode of threadNodes)for(let node of await threadCommentList.fetchAll(api,threadNode.id,threadNode.comments))node.state!=="PENDING"&&comments.push({...toComment({...node,createdAt:node.
publishedAt??node.createdAt},"review_comment","pull"),commit:node.originalCommit?.oid,thread:toThread(threadNode),severity:SEVERITIES[node.copilotCodeReviewSeverity??""]});return comments.sort((a,b)=>Date.
parse(a.createdAt)-Date.parse(b.createdAt))}function toThread(node){let lines=node.subjectType==="LINE"&&!node.isOutdated&&![node.diffSide,node.startDiffSide].includes("LEFT")&&node.line!==null?{start:node.
startLine??node.line,end:node.line}:null;return{id:node.id,resolved:node.isResolved,outdated:node.isOutdated,path:node.path,lines}}var DISPATCH_EVENT="workflow_dispatch",CI_RUN_EVENTS=[...CI_EVENTS,DISPATCH_EVENT],PUSH_FIX=t`push a commit to the branch yourself (\`git commit --allow-empty\` makes one)`;function resolveChecks(groups,context){
let reported=groups.flatMap(group=>resolveGroup(group,groups,context)),missingWorkflows=listMissingWorkflows(groups,context.expected).map(entry=>describeMissing(entry,context));return[...reported,...missingWorkflows,
...listUnreportedChecks(reported,groups,context)]}function listMissingWorkflows(groups,expected){let ciGroups=groups.filter(({event})=>CI_RUN_EVENTS.includes(event??""));return expected.filter(({workflow})=>!ciGroups.
some(group=>group.workflow===workflow.file))}function hasRun({state}){return state==="pending"||state==="passed"||state==="failed"}function resolveGroup(group,groups,context){let workflow=context.workflows.
find(({file})=>file===group.workflow),isExpected=context.expected.some(entry=>entry.workflow===workflow),isDispatch=group.event===DISPATCH_EVENT,isCi=isDispatch||CI_RUN_EVENTS.includes(group.event??"")&&
(isExpected||!workflow),siblings=groups.filter(candidate=>candidate!==group&&candidate.workflow&&candidate.workflow===group.workflow&&CI_RUN_EVENTS.includes(candidate.event??"")),siblingRuns=siblings.
flatMap(({checks})=>checks.filter(hasRun)),isDispatched=siblings.some(({event,checks})=>event===DISPATCH_EVENT&&checks.some(hasRun));return group.checks.flatMap(reported=>{let required=context.requiredNames.
includes(reported.name)&&!isDispatch,check={...reported,required};if(workflow&&!isCi&&isMetadataWorkflow(workflow)&&!required&&check.state!=="failed")return[];if(workflow&&isFailedByDraftSkip(workflow,
reported,group,context))return isDispatched&&!required?[]:[describeDraftSkip(workflow,check,group,context)];if(hasRun(check))return[check];if(!required&&(isDispatched||siblingRuns.some(({name})=>name===
check.name)))return[];if(check.state==="held")return[check];if(check.state==="cancelled"){let output2=t`It was cancelled or timed out. Run it again from its page.`;return isCi||required||!workflow?[{...check,
output:output2}]:[]}if(workflow&&isCi&&isSkippedForDraft(workflow,check,group,context))return[describeDraftSkip(workflow,check,group,context)];if(group.checks.some(hasRun)||siblingRuns.length>0)return[
{...check,state:"passed"}];let output=t`Every job of its run was skipped. ${describeStart(workflow,context)}`;return isCi||required?[{...check,output}]:[]})}function isSkippedForDraft(workflow,check,{
event,runCount},context){return event?.startsWith("pull_request")?listJobChain(context.workflows,workflow,check.name).some(job=>/\bneeds\./.test(job.if)?runCount===1&&(skipsDrafts(job)||outputsDraftState(
workflow)):skipsDrafts(job)):!1}function isFailedByDraftSkip(workflow,check,group,context){return check.state==="failed"&&/^\W*always\(\)\W*$/.test(findJob(workflow,check.name)?.if??"")&&group.checks.
every(sibling=>sibling===check||sibling.state!=="failed")&&group.checks.some(sibling=>sibling.state==="not_run"&&isSkippedForDraft(workflow,sibling,group,context))}function describeDraftSkip(workflow,check,group,context){
let restartsWhenReady=runsOnReadyForReview(workflow),mayStart=restartsWhenReady&&!context.usesWorkflowToken&&group.runCount===1,cause=restartsWhenReady?context.usesWorkflowToken&&t`marking it ready with GITHUB_TOKEN starts no workflow`:
t`the workflow does not run on \`ready_for_review\``,reason=cause?t`It skips drafts, and ${cause}.`:t`It skips drafts.`;return{...check,state:mayStart?"missing":"not_run",output:t`${reason} ${describeStart(
workflow,context)}`}}function describeMissing({workflow,events},context){let{usesWorkflowToken,pullUrl}=context,types=workflow.on.pull_request?.types,mayBeHeld=events.includes("pull_request")&&(types?.
includes("synchronize")??!0),mayStart=!usesWorkflowToken||mayBeHeld,reason=mayStart?usesWorkflowToken?t`GitHub has created no run. For GITHUB_TOKEN it creates none on Enterprise Server, and elsewhere one that you must approve when it appears.`:
t`GitHub has created no run for this commit.`:t`It runs on \`${events.join("` and `")}\`, which the agent's GITHUB_TOKEN does not trigger.`;return{id:`workflow:${workflow.file}`,name:workflow.name,state:mayStart?
"missing":"not_run",required:!1,url:`${pullUrl}/checks`,output:t`${reason} ${describeStart(workflow,context)}`,workflow:workflow.file}}function describeStart(workflow,{branch,usesWorkflowToken}){let options=[
workflow&&runsOnReadyForReview(workflow)&&t`convert the pull request to a draft and mark it ready yourself`,workflow?.on.workflow_dispatch&&t`run \`gh workflow run ${workflow.file} --ref ${branch}\``,
PUSH_FIX],permanentFix=usesWorkflowToken?t` CI starts by itself if the agent signs in as a GitHub App.`:"";return t`To start it, ${options.flatMap(option=>option||[]).reduce((left,right)=>t`${left}, or ${right}`)}.${permanentFix}`}
function listUnreportedChecks(reported,groups,context){let isDispatched=groups.some(({event})=>event===DISPATCH_EVENT),reason=isDispatched?t`It is required and has not reported, and a dispatched run does not count for it.`:
t`It is required and has not reported.`;return[...new Set(context.requiredNames)].filter(name=>!reported.some(check=>check.name===name&&check.required)).map(name=>({id:`expected:${name}`,name,state:isDispatched?
"not_run":"pending",unreported:!0,required:!0,url:context.pullUrl,output:t`${reason} To start it, approve any run that is held, or ${PUSH_FIX}.`,workflow:null}))}var WORKFLOW_TOKEN_LOGIN=/^github-actions(?:\[bot\])?$/,WORKFLOW_TREE="oid ... on Tree { entries { name object { ... on Blob { text } } } }",treeEntrySchema=object({name:string(),object:object({text:string().
nullish()}).nullable()}),workflowTreeSchema=object({oid:string(),entries:array(treeEntrySchema).default([])}).nullish(),WORKFLOW_TREE_QUERY=buildRepositoryQuery("WorkflowTree","$expression: String!",`\
object(expression: $expression) { ${WORKFLOW_TREE} }`),changedFiles=defineNestedList({on:"PullRequest",field:"files",fields:"path",node:object({path:string()})});async function readCi(api,source,pull,groups){
let{branch}=source,{baseBranch,requiredNames,url:pullUrl}=pull,[baseWorkflows,headWorkflows]=pull.isOpen?await readWorkflows(source,pull):[[],[]],needsPaths=baseWorkflows!==headWorkflows||baseWorkflows.
some(hasPathFilter),paths=pull.isOpen&&needsPaths?(await changedFiles.fetchAll(api,pull.id,pull.files)).map(({path})=>path):[],isChanged=({file})=>paths.includes(`${WORKFLOW_DIRECTORY}/${file}`),mergedWorkflows=[
...baseWorkflows.filter(definition=>!isChanged(definition)),...headWorkflows.filter(isChanged)],definitions={pull_request:mergedWorkflows,pull_request_target:baseWorkflows,push:headWorkflows},workflows=[
...new Map([...baseWorkflows,...headWorkflows,...mergedWorkflows].map(definition=>[definition.file,definition])).values()],candidates=workflows.flatMap(workflow=>{let events=Object.entries(definitions).
flatMap(([event,versions])=>versions.filter(({file})=>file===workflow.file&&file!==api.endpoint.agentWorkflow).flatMap(version=>listCiEvents(version,{branch,baseBranch,paths})).filter(ciEvent=>ciEvent===
event));return events.length>0?[{workflow,events}]:[]}),usesWorkflowToken=WORKFLOW_TOKEN_LOGIN.test(source.viewer),disabledFiles=listMissingWorkflows(groups,candidates).length>0?await listDisabledFiles(
api):[],expected=candidates.filter(({workflow})=>!disabledFiles.includes(workflow.file)),suppressed=mergedWorkflows.filter(definition=>usesWorkflowToken&&!disabledFiles.includes(definition.file)&&runsOnMerge(
definition,{baseBranch,paths}));return{checks:resolveChecks(groups,{workflows,expected,requiredNames,branch,pullUrl,usesWorkflowToken}),suppressedOnMerge:suppressed.map(({file})=>file)}}async function readWorkflows(source,pull){
let baseTree=pull.baseBranch===source.defaultBranch?source.defaultTree:await source.getTree(`refs/heads/${pull.baseBranch}`),baseWorkflows=parseWorkflowTree(baseTree);return source.headTreeId===(baseTree?.
oid??null)?[baseWorkflows,baseWorkflows]:[baseWorkflows,parseWorkflowTree(await source.getTree(pull.head))]}async function fetchTree(api,revision){let variables={expression:`${revision}:${WORKFLOW_DIRECTORY}`},
responseSchema3=createRepositorySchema({object:workflowTreeSchema});return(await api.graphql(WORKFLOW_TREE_QUERY,variables,responseSchema3,{requiredPermission:"contents: write"})).repository.object}var workflowsBySource=new Map;
function parseWorkflowTree(tree){return(tree?.entries??[]).flatMap(({name,object:object2})=>{let path=`${WORKFLOW_DIRECTORY}/${name}`;if(!WORKFLOW_PATH.test(path))return[];let text=object2?.text??"",key=`${path}\
\0${text}`;return workflowsBySource.has(key)||workflowsBySource.set(key,parseWorkflow(path,text)),workflowsBySource.get(key)??[]})}var disabledFilesByApi=new WeakMap,workflowListSchema=object({workflows:array(
object({path:string(),state:string()}))});async function listDisabledFiles(api){let cached=disabledFilesByApi.get(api);if(cached)return cached;let files=((await api.rest("GET /repos/{owner}/{repo}/act\
ions/workflows",{per_page:100},workflowListSchema,{requiredPermission:"actions: write"}).catch(error=>error instanceof SetupError?null:ignoreClientErrors(403,404)(error)))?.workflows??[]).filter(({state})=>state.
startsWith("disabled")).map(({path})=>path.replace(`${WORKFLOW_DIRECTORY}/`,""));return disabledFilesByApi.set(api,files),files}var PULL_STATES={OPEN:"open",MERGED:"merged",CLOSED:"closed"},pullRequestStateSchema=_enum(["OPEN","MERGED","CLOSED"]).transform(state=>PULL_STATES[state]),thumbsUpList=defineNestedList({on:"PullReque\
st",field:"reactions",filter:"content: THUMBS_UP",fields:`createdAt user ${ACTOR}`,node:object({createdAt:string(),user:actorSchema})}),PULL_REQUEST=`id number url title body state isDraft headRefOid \
mergeable autoMergeRequest { enabledAt }
  isInMergeQueue # newer: isInMergeQueue
  mergeStateStatus # newer: mergeStateStatus
  ${LABELS} ${thumbsUpList.selection} ${FEEDBACK} ${changedFiles.selection}
  baseRefName baseBranch: baseRef { target { oid } }
  baseRef { ${REQUIRED_CHECKS} }
  commits(last: 1) { nodes { commit { ${COMMIT_CHECKS} } } }`,pullRequestNodeSchema=feedbackSchema.extend({number:int(),url:string(),title:string(),body:string(),state:pullRequestStateSchema,isDraft:boolean(),
headRefOid:string(),mergeable:string(),mergeStateStatus:string().nullish(),autoMergeRequest:object({}).nullable(),isInMergeQueue:boolean().default(!1),labels:labelsSchema,reactions:thumbsUpList.page,files:changedFiles.
page,baseRefName:string(),baseBranch:object({target:objectIdSchema}).nullable(),baseRef:requiredChecksSchema.nullable(),commits:object({nodes:createNodesSchema(object({commit:commitChecksSchema}))})});
async function readPullRequest(api,node,branchHead,access,source,rereadsMergeable){let{id,number:number2,url,title,body,state}=node,head=state==="open"&&branchHead?branchHead:node.headRefOid,commit=node.
commits.nodes.find(entry=>entry.commit.oid===head)?.commit??await fetchCommitChecks(api,head,access),unreadableChecks=getUnreadableChecks(access,`${url}/checks`),{baseRefName:baseBranch,baseRef,files}=node,
ciPull={id,url,isOpen:state==="open",head,baseBranch,requiredNames:baseRef??[],files},[comments,ci,reactions,conflicted]=await Promise.all([readFeedback(api,node),unreadableChecks?{checks:unreadableChecks}:
readCheckGroups(api,commit).then(groups=>readCi(api,source,ciPull,groups)),thumbsUpList.fetchAll(api,id,node.reactions),head===node.headRefOid&&(rereadsMergeable?hasConflict(api,node):node.mergeable===
"CONFLICTING")]);return{id,number:number2,url,title,body,state,head,base:node.baseRefName,baseHead:node.baseBranch?.target.oid??null,draft:node.isDraft,conflicted,behind:head===node.headRefOid&&node.mergeStateStatus===
"BEHIND",queued:state==="open"&&(node.isInMergeQueue||node.autoMergeRequest!==null),labels:node.labels,comments,...ci,thumbsUp:reactions.flatMap(({user,createdAt})=>user?[{by:user,at:createdAt}]:[])}}
var MERGEABLE_DELAY_MS=2e3,MERGEABLE_QUERY=buildRepositoryQuery("Mergeable","$number: Int!","pullRequest(number: $number) { mergeable }");async function hasConflict(api,{number:number2,state,mergeable}){
if(state!=="open"||mergeable!=="UNKNOWN"||api.getWriteCount()>0)return mergeable==="CONFLICTING";await api.sleep(MERGEABLE_DELAY_MS);let responseSchema3=createRepositorySchema({pullRequest:pullRequestNodeSchema.
pick({mergeable:!0})}),{repository}=await api.graphql(MERGEABLE_QUERY,{number:number2},responseSchema3,{requiredPermission:"pull-requests: write"});return repository.pullRequest.mergeable==="CONFLICTI\
NG"}var NEWEST_FIRST="orderBy: { field: CREATED_AT, direction: DESC }",READ_OPTIONS3={requiredPermission:"pull-requests: write"};function isIgnorableError({type,path}){return type==="NOT_FOUND"&&(path.at(
-1)==="issue"||path.at(-1)==="pullRequest"&&path[0]!=="repository")||type==="FORBIDDEN"&&path.slice(0,-1).includes("baseRef")}var HEAD="number state headRefName isCrossRepository",HEADS=`${PAGE_INFO} \
nodes { ${HEAD} }`,pullHeadSchema=object({number:int(),state:pullRequestStateSchema,headRefName:string(),isCrossRepository:boolean()}),BATCH_SIZE2=5;function buildTaskSelection({on},index){let ifStarted=`\
@include(if: $started${index})`,branchPulls=`headRefName: $branch${index}, ${NEWEST_FIRST}`,items=on==="pull"?`pullRequest(number: $number${index}) { ${PULL_REQUEST} author ${ACTOR} ${pullEvents.selection}\
 }`:`issue(number: $number${index}) { ${ISSUE} }
        heads: pullRequests(${branchPulls}, first: 100) ${ifStarted} { ${HEADS} }
        pullRequests(${branchPulls}, first: 1) ${ifStarted} { nodes { ${PULL_REQUEST} } }`;return`task${index}: repository(owner: $owner, name: $name) {
    ${items}
    ref(qualifiedName: $ref${index}) ${ifStarted} { target { oid } }
    headTree: object(expression: $headTree${index}) ${ifStarted} { oid }
  }`}function buildTaskViewQuery(targets){return`query Observe($owner: String!, $name: String!, ${targets.map(({on},i)=>`$number${i}: Int!, $ref${i}: String!, $headTree${i}: String!, $started${i}: Boo\
lean! ${on==="issue"?`$branch${i}: String!`:""}`).join(", ")}) {
    viewer { login }
    repository(owner: $owner, name: $name) {
      defaultBranchRef { name }
      defaultTree: object(expression: "HEAD:${WORKFLOW_DIRECTORY}") @include(if: $started0) { ${WORKFLOW_TREE} }
    }
    ${targets.map(buildTaskSelection).join(`
`)}
  }`}var taskNodeSchema=object({issue:issueNodeSchema.nullish(),pullRequest:pullRequestNodeSchema.extend({author:actorSchema,timelineItems:pullEvents.page}).nullish(),ref:object({target:objectIdSchema}).
nullish(),heads:createPageSchema(pullHeadSchema).optional(),pullRequests:object({nodes:createNodesSchema(pullRequestNodeSchema)}).optional(),headTree:objectIdSchema.nullish()}),taskViewSchema=createRepositorySchema(
{defaultBranchRef:object({name:string()}).nullish(),defaultTree:workflowTreeSchema}).extend({viewer:object({login:string()})}).catchall(taskNodeSchema),PULL_QUERY=buildRepositoryQuery("Pull","$number:\
 Int!",`pullRequest(number: $number) { ${PULL_REQUEST} }`),PULL_HEADS_QUERY=buildRepositoryQuery("PullHeads","$branch: String!, $after: String",`pullRequests(headRefName: $branch, first: 100, after: $\
after, ${NEWEST_FIRST}) { ${HEADS} }`);async function queryTaskBatch(api,targets){let variables=targets.flatMap(({on,number:number2,branch},index)=>{let ref=`refs/heads/${branch}`,headTree=`${ref}:${WORKFLOW_DIRECTORY}`,
values={number:number2,ref,headTree,started:branch!==null,...on==="issue"&&{branch:branch??""}};return Object.entries(values).map(([name,value])=>[`${name}${index}`,value])}),access=createChecksAccess(),
options={requiredPermission:"contents: write",isIgnorable:error=>isIgnorableError(error)||access.isIgnorable(error)},query=buildTaskViewQuery(targets),{repository,viewer,...nodes}=await api.graphql(query,
Object.fromEntries(variables),taskViewSchema,options),source={viewer:viewer.login,defaultBranch:repository.defaultBranchRef?.name??null,defaultTree:repository.defaultTree,getTree:memoizeAsync(revision=>fetchTree(
api,revision))};return{nodes:targets.map((_,index)=>nodes[`task${index}`]??{}),access,options,source}}async function readTaskView(api,target){let batch=await queryTaskBatch(api,[target]);return toTaskView(
api,target,batch.nodes[0]??{},batch,!0)}async function readTaskViews(api,targets){if(targets.length===0)return[];let batchTargets=targets.slice(0,BATCH_SIZE2),batch=await queryTaskBatch(api,batchTargets);
batch.nodes.map(node=>node.pullRequest??node.pullRequests?.nodes[0]).some(pull=>pull?.state==="open"&&pull.mergeable==="UNKNOWN")&&(await api.sleep(MERGEABLE_DELAY_MS),batch=await queryTaskBatch(api,batchTargets));
let views=batchTargets.map((target,index)=>toTaskView(api,target,batch.nodes[index]??{},batch,!1));return[...await Promise.all(views),...await readTaskViews(api,targets.slice(BATCH_SIZE2))]}async function toTaskView(api,{
branch},node,batch,rereadsMergeable){let branchHead=node.ref?.target.oid??null,source={...batch.source,branch:branch??"",headTreeId:node.headTree?.oid??null},readPull=pullNode=>readPullRequest(api,pullNode,
branchHead,batch.access,source,rereadsMergeable);if(node.pullRequest){let{id,author,timelineItems}=node.pullRequest,[pull2,events]=await Promise.all([readPull(node.pullRequest),pullEvents.fetchAll(api,
id,timelineItems)]);return{issue:toPullIssue(pull2,{author,labeled:findLastLabeledEvent(events)}),pull:pull2,branchHead}}async function findPullRequest(){let agentPull=branch!==null&&node.heads&&await findBranchPullRequest(
api,branch,node.heads);if(!agentPull)return null;let{number:number2}=agentPull,responseSchema3=createRepositorySchema({pullRequest:pullRequestNodeSchema});return readPull(node.pullRequests?.nodes.find(
pull2=>pull2.number===number2)??(await api.graphql(PULL_QUERY,{number:number2},responseSchema3,batch.options)).repository.pullRequest)}let[issue,pull]=await Promise.all([node.issue?readIssue(api,node.
issue):null,findPullRequest()]);return{issue,pull,branchHead}}async function findBranchPullRequest(api,branch,firstPage){let responseSchema3=createRepositorySchema({pullRequests:createPageSchema(pullHeadSchema)}),
fetchPage=async after=>(await api.graphql(PULL_HEADS_QUERY,{branch,after},responseSchema3,READ_OPTIONS3)).repository.pullRequests;for(let page=firstPage??await fetchPage(null);;page=await fetchPage(page.
pageInfo.endCursor)){let pulls=page.nodes.filter(pull=>!pull.isCrossRepository);if(pulls.length>0||!page.pageInfo.hasNextPage)return pulls.find(({state})=>state==="open")??pulls[0]}}var ISSUE_PULLS_QUERY=buildRepositoryQuery(
"IssuePulls","$issue: Int!",`pullRequests(first: 100, ${NEWEST_FIRST}) { nodes { ${HEAD} } }
  issue(number: $issue) { timelineItems(last: 100, itemTypes: [CROSS_REFERENCED_EVENT]) {
    nodes { ... on CrossReferencedEvent { isCrossRepository source { ... on PullRequest { ${HEAD} } } } }
  } }`),crossReferenceSchema=object({isCrossRepository:boolean(),source:pullHeadSchema.nullable().catch(null)}),issuePullsSchema=createRepositorySchema({pullRequests:object({nodes:createNodesSchema(pullHeadSchema)}),
issue:object({timelineItems:object({nodes:createNodesSchema(crossReferenceSchema)})})});async function listPullRequests(api,prefix,issue){let options={...READ_OPTIONS3,isIgnorable:({type,path})=>type===
"FORBIDDEN"&&path.at(-1)==="source"},{repository}=await api.graphql(ISSUE_PULLS_QUERY,{issue},issuePullsSchema,options),sameRepositoryEvents=repository.issue.timelineItems.nodes.filter(event=>!event.isCrossRepository),
nonForkPulls=[...repository.pullRequests.nodes,...sameRepositoryEvents.flatMap(({source})=>source??[])].filter(pull=>!pull.isCrossRepository);return filterPullRequestsByPrefix(nonForkPulls.map(pull=>({
...pull,branch:pull.headRefName})),prefix)}var PULL_OPTIONS={requiredPermission:"pull-requests: write",isIdempotent:!0},PULL_AND_CONTENT_OPTIONS={requiredPermission:"contents: write, pull-requests: write",isIdempotent:!0},WORKFLOW_LOGIN="githu\
b-actions[bot]",METHOD_DISABLED=/(?:merges|merge commits|merge method.{0,20}) (?:are|is) not allowed/i,MERGE_QUEUE_QUERY=buildRepositoryQuery("MergeQueue","$number: Int!",`pullRequest(number: $number)\
 { id
    isMergeQueueEnabled # newer: isMergeQueueEnabled
  }`);function createPullRequestWrites(api,getLogin){return{async ensurePullRequest(pull){(await findBranchPullRequest(api,pull.branch))?.state!=="open"&&await createPullRequest(api,pull,!0)},async updatePullRequest(pull,{
title,body,ready,close}){(title!==void 0||body!==void 0||close)&&await api.rest("PATCH /repos/{owner}/{repo}/pulls/{number}",{number:pull.number,title,body,state:close&&"closed"},unknown(),PULL_OPTIONS),
ready&&pull.draft&&await sendMutation(api,"markPullRequestReadyForReview",{pullRequestId:pull.id},PULL_AND_CONTENT_OPTIONS)},async resolveThread(_pull,threadId){await sendMutation(api,"resolveReviewTh\
read",{threadId},PULL_AND_CONTENT_OPTIONS).catch(ignoreClientErrors("NOT_FOUND"))},async mergePullRequest(pull,method){let responseSchema3=createRepositorySchema({pullRequest:object({isMergeQueueEnabled:boolean().
default(!1)})}),{pullRequest}=(await api.graphql(MERGE_QUEUE_QUERY,{number:pull.number},responseSchema3,PULL_OPTIONS)).repository,input={pullRequestId:pull.id,expectedHeadOid:pull.head},mergeOptions={
...PULL_AND_CONTENT_OPTIONS,isIdempotent:!1};if(pullRequest.isMergeQueueEnabled){if(await getLogin()!==WORKFLOW_LOGIN)return sendMutation(api,"enqueuePullRequest",input,mergeOptions);throw new SetupError(
t`The base branch has a merge queue, and GITHUB_TOKEN cannot add a pull request to it.`,t`Select "Merge when ready" on ${pull.url}. For \`auto_merge\` to do that, pass a GitHub App as \`app-id\` and \`app-private-key\`, or a personal access token as \`github-token\`.`)}
await sendMutation(api,"mergePullRequest",{...input,mergeMethod:method.toUpperCase()},mergeOptions).catch(error=>{throw!isClientError(error)||!METHOD_DISABLED.test(error.message)?error:new SetupError(
t`The repository does not allow the merge method "${method}".`,t`Set \`merge_method\` to one that it allows.`)})}}}async function createPullRequest(api,pull,draft){let{branch,base,title,body}=pull;try{
await api.rest("POST /repos/{owner}/{repo}/pulls",{head:branch,base,title,body,draft},unknown(),PULL_OPTIONS)}catch(error){if(!isClientError(error))throw error;if(/a pull request already exists/i.test(
error.message))return;if(draft&&/draft pull requests are not supported/i.test(error.message))return createPullRequest(api,pull,!1);if(!PULLS_FORBIDDEN.test(error.message))throw error;let range=[base,branch].
map(name=>name.split("/").map(encodeURIComponent).join("/")).join("...");throw new SetupError(t`This repository does not let GitHub Actions open pull requests.`,t`Under Settings, Actions, General, switch on "Allow GitHub Actions to create and approve pull requests". The work is pushed, so you can also open it yourself: ${api.
endpoint.serverUrl}/${getFullName(api.endpoint)}/compare/${range}?expand=1`)}}async function requestReviewer(api,pull,login){let request={number:pull.number,reviewers:[login.toLowerCase()==="copilot"?
COPILOT_REVIEWER:login]};await api.rest("POST /repos/{owner}/{repo}/pulls/{number}/requested_reviewers",request,unknown(),PULL_OPTIONS).catch(error=>{throw isClientError(error,422)?new SetupError(t`The review request for ${login} was rejected. ${error.
message}`,t`Give that reviewer access to the repository, or take it out of \`reviewers\`.`):error}),request.reviewers.includes(COPILOT_REVIEWER)&&await assertCopilotRequested(api,pull)}var REVIEW_REQUEST_DELAYS_MS=[
0,2e3,4e3],REVIEW_REQUESTS_QUERY=buildRepositoryQuery("ReviewRequests","$number: Int!","pullRequest(number: $number) { reviewRequests(first: 100) { nodes { requestedReviewer { ... on Bot { login } } }\
 } }"),reviewRequestSchema=object({requestedReviewer:object({login:string().optional()}).nullable()}),reviewRequestsSchema=createRepositorySchema({pullRequest:object({reviewRequests:object({nodes:createNodesSchema(
reviewRequestSchema)})})});async function assertCopilotRequested(api,{number:number2}){let options={...PULL_OPTIONS,isIgnorable:({path})=>path.includes("requestedReviewer")};for(let delayMs of REVIEW_REQUEST_DELAYS_MS){
delayMs>0&&await api.sleep(delayMs);let{repository}=await api.graphql(REVIEW_REQUESTS_QUERY,{number:number2},reviewRequestsSchema,options);if(repository.pullRequest.reviewRequests.nodes.map(node=>node.
requestedReviewer?.login??"").some(login=>/^copilot/i.test(login)))return}throw new SetupError(t`GitHub accepted the review request for Copilot but did not record it.`,t`Enable Copilot code review for the agent's account in the organization's Copilot policies, or take it out of \`reviewers\`.`)}import{randomUUID}from"node:crypto";var STATE_REF=`refs/heads/${STATE_BRANCH}`,READ_OPTIONS4={requiredPermission:"contents: read"},WRITE_OPTIONS2={requiredPermission:"contents: write",isIdempotent:!0},BLOB="... on Blob { oid text isTrun\
cated }",blobSchema=object({oid:string(),text:string().nullable(),isTruncated:boolean()}).partial().nullable(),createdObjectSchema=object({sha:string()});async function readBlobText(api,file){if(!file?.
oid)return null;if(typeof file.text=="string"&&!file.isTruncated)return file.text;let route="GET /repos/{owner}/{repo}/git/blobs/{sha}",{content}=await api.rest(route,{sha:file.oid},object({content:string()}),
READ_OPTIONS4);return Buffer.from(content,"base64").toString()}async function readState(api,revision,paths){let expressions=[revision,...paths.map(path=>`${revision}:${path}`)],query=buildRepositoryQuery(
"ReadState",expressions.map((_,index)=>`$e${index}: String!`).join(", "),expressions.map((_,index)=>`e${index}: object(expression: $e${index}) { ${BLOB} }`).join(`
`)),variables=Object.fromEntries(expressions.map((expression,index)=>[`e${index}`,expression])),objectsSchema=record(string(),blobSchema).refine(objects=>objects.e0,{error:`no commit ${revision}`}),{repository}=await api.
graphql(query,variables,object({repository:objectsSchema}),READ_OPTIONS4),texts=await Promise.all(paths.map((_,index)=>readBlobText(api,repository[`e${index+1}`]??null)));return Object.fromEntries(paths.
map((path,index)=>[path,texts[index]??null]))}var HISTORY_QUERY=buildRepositoryQuery("StateHistory","",`ref(qualifiedName: "${STATE_REF}") { target { ... on Commit { history(first: 100) { nodes { oid \
message } } } } }`),commitListSchema=object({nodes:createNodesSchema(objectIdSchema.extend({message:string()}))}),historySchema=createRepositorySchema({ref:object({target:object({history:commitListSchema})}).
nullable()});async function listStateCommits(api){return(await api.graphql(HISTORY_QUERY,{},historySchema,READ_OPTIONS4)).repository.ref?.target.history.nodes??[]}async function writeState(api,expected,{
files,message}){let[headline="",...bodyLines]=message.split(`
`),trailer=`Write-Id: ${randomUUID()}`,change={files:Object.entries(files),headline,body:`${bodyLines.join(`
`)}

${trailer}`.trim()};try{return await(expected?commitOnBranch(api,expected,change):createBranch(api,change))}catch(error){if(!isClientError(error))throw error;let[head]=await listStateCommits(api);if(head?.
message.includes(trailer))return head.oid;throw(head?.oid??null)!==expected||error.code==="STALE_DATA"?new StateConflictError(`Concurrent update of ${STATE_BRANCH}: expected head ${expected}, got ${head?.
oid??null}.`):REF_UPDATE_FAILED.test(error.message)?explainRefUpdateFailure(STATE_REF):classifyPushRejection(error.message)?new SetupError(t`A rule of the repository blocks the branch ${STATE_BRANCH}. ${error.
message}`,t`Exclude \`${STATE_BRANCH}\` from the rule, or let the GitHub App of the agent bypass it. If the rule only asks for signatures, sign in with the workflow token or an App instead of a personal access token.`):
error}}var COMMIT_MUTATION=`mutation WriteState($input: CreateCommitOnBranchInput!) {
  createCommitOnBranch(input: $input) { commit { oid } }
}`;async function commitOnBranch(api,expected,{files,headline,body}){let input={branch:{repositoryNameWithOwner:getFullName(api.endpoint),branchName:STATE_BRANCH},expectedHeadOid:expected,message:{headline,
body},fileChanges:{additions:files.map(([path,text])=>({path,contents:Buffer.from(text).toString("base64")}))}},responseSchema3=object({createCommitOnBranch:object({commit:objectIdSchema})});return(await api.
graphql(COMMIT_MUTATION,{input},responseSchema3,WRITE_OPTIONS2)).createCommitOnBranch.commit.oid}async function createBranch(api,{files,headline,body}){let entries=files.map(([path,content])=>({path,content,
mode:"100644",type:"blob"})),commit={tree:(await api.rest("POST /repos/{owner}/{repo}/git/trees",{tree:entries},createdObjectSchema,WRITE_OPTIONS2)).sha,parents:[],message:`${headline}

${body}`},{sha}=await api.rest("POST /repos/{owner}/{repo}/git/commits",commit,createdObjectSchema,WRITE_OPTIONS2);return await api.rest("POST /repos/{owner}/{repo}/git/refs",{ref:STATE_REF,sha},unknown(),
WRITE_OPTIONS2),sha}function buildRefSelection(path){return`name target { oid ... on Commit { file(path: "${path}") { object { ${BLOB} } } } }`}var refSchema=object({name:string(),target:objectIdSchema.extend({file:object(
{object:blobSchema}).nullable()})}).nullable(),INITIAL_QUERY=`query Overview($owner: String!, $name: String!) {
  viewer { login databaseId }
  repository(owner: $owner, name: $name) {
    id nameWithOwner url isPrivate
    defaultBranchRef { ${buildRefSelection(CONFIG_PATH)} }
    state: ref(qualifiedName: "${STATE_REF}") { ${buildRefSelection(STATE_FILE)} }
    ${FIRST_BACKLOG_PAGE}
    ${RECENT_COMMENTS}
  }
}`,responseSchema2=object({viewer:object({login:string(),databaseId:number().nullish()}),repository:firstBacklogPageSchema.extend({...recentCommentsSchema.shape,id:string(),nameWithOwner:string(),url:string(),
isPrivate:boolean(),defaultBranchRef:refSchema,state:refSchema})});async function runInitialQuery(api){let isIgnorable2=error=>isHiddenRelation(error)||error.type==="NOT_FOUND"&&error.path.at(-1)==="f\
ile",{viewer,repository}=await api.graphql(INITIAL_QUERY,{},responseSchema2,{requiredPermission:"contents: write",isIgnorable:isIgnorable2}).catch(error=>{throw isClientError(error,"NOT_FOUND")?new SetupError(
t`The repository ${getFullName(api.endpoint)} does not exist, or the token cannot see it.`,t`Check the name, and give the token access to the repository.`):error}),{defaultBranchRef:defaultRef,state}=repository,
[configText,stateText]=await Promise.all([readBlobText(api,defaultRef?.target.file?.object??null),readBlobText(api,state?.target.file?.object??null)]),repositoryInfo={repository:repository.nameWithOwner,
url:repository.url,private:repository.isPrivate,self:viewer.login,defaultBranch:defaultRef&&{name:defaultRef.name,head:defaultRef.target.oid},configPath:CONFIG_PATH,configText,state:state&&{revision:state.
target.oid,text:stateText}},email=`${viewer.databaseId?`${viewer.databaseId}+${viewer.login}`:viewer.login}@users.noreply.${new URL(api.endpoint.serverUrl).hostname}`;return{repositoryInfo,commitIdentity:{
name:viewer.login,email},repositoryId:repository.id,backlog:repository,recentComments:repository}}var WRITE_OPTIONS3={requiredPermission:"contents: write",isIdempotent:!0},signedCommitSchema=object({sha:string(),verification:object({verified:boolean()})});async function signCommit(api,commit,ref){
let{tree,parents,message}=commit,createdCommit=await api.rest("POST /repos/{owner}/{repo}/git/commits",{tree,parents,message},signedCommitSchema,WRITE_OPTIONS3);if(!createdCommit.verification.verified)
throw new SetupError(t`GitHub does not sign commits that are made with a personal access token.`,t`Sign in with the workflow token or a GitHub App, or set \`signed_commits: false\`.`);return await upsertRef(
api,ref,createdCommit.sha).catch(error=>{throw isClientError(error)&&REF_UPDATE_FAILED.test(error.message)?explainRefUpdateFailure(ref):isClientError(error)&&classifyPushRejection(error.message)||error}),
createdCommit.sha}async function upsertRef(api,ref,sha){let update={ref:ref.replace(/^refs\//,""),sha,force:!ref.startsWith("refs/heads/")};try{await api.rest("PATCH /repos/{owner}/{repo}/git/refs/{re\
f}",update,unknown(),WRITE_OPTIONS3)}catch(error){if(!isClientError(error,404,422)||!/does not exist|not found/i.test(error.message))throw error;await api.rest("POST /repos/{owner}/{repo}/git/refs",{ref,
sha},unknown(),{...WRITE_OPTIONS3,isIdempotent:!1})}}import{posix as posix2}from"node:path";var ROUTE="POST /repos/{owner}/{repo}/actions/workflows/{workflow}/dispatches";async function dispatchWorkflow(api,path,ref,inputs){let workflow=posix2.basename(path),options={requiredPermission:"acti\
ons: write",isIdempotent:!inputs};await api.rest(ROUTE,{workflow,ref,inputs},unknown(),options).catch(error=>{if(!isClientError(error,403,404,422))throw error;let inputNames=Object.keys(inputs??{}).join(
" and "),inputsClause=inputNames&&t` with the inputs ${inputNames}`;throw new SetupError(t`The workflow ${workflow} cannot be started. ${error.message}`,t`Make sure that .github/workflows/${workflow} is on ${ref}, is enabled, and has a \`workflow_dispatch\` trigger${inputsClause}.`)})}async function createGitHubClients(connection,remote){let endpoint=resolveGitHubEndpoint(connection.env,remote),token=await createTokenSource(endpoint,connection),api=createGitHubApi(endpoint,token,connection.
sleep),projectToken=connection.env.AGENT_PROJECT_TOKEN?.trim(),projects=projectToken?createGitHubApi(endpoint,async()=>projectToken,connection.sleep):api;return{api,projects,token}}async function createGitHubForge(connection,remote){
let{api,projects,token}=await createGitHubClients(connection,remote),{endpoint}=api,initialResult,prefetchWriteCounts={};function takePrefetched(part){let isCurrent=prefetchWriteCounts[part]===api.getWriteCount();
return prefetchWriteCounts[part]=void 0,isCurrent?initialResult?.[part]:void 0}let getInitialResult=async()=>initialResult??=await runInitialQuery(api),getDefaultBranch=async()=>(await getInitialResult()).
repositoryInfo.defaultBranch?.name??"HEAD";return{...createIssueWrites(api),...createMergeOperations(api),...createPullRequestWrites(api,async()=>(await getInitialResult()).repositoryInfo.self),async getRepositoryInfo(){
let writeCount=api.getWriteCount();return initialResult=await runInitialQuery(api),prefetchWriteCounts={backlog:writeCount,recentComments:writeCount},initialResult.repositoryInfo},getRemote:async()=>({
url:`${endpoint.serverUrl}/${getFullName(endpoint)}.git`,username:"x-access-token",token:await token()}),getCommitIdentity:async()=>(await getInitialResult()).commitIdentity,canWrite:createWriteAccessCheck(
api),readState:(revision,paths)=>readState(api,revision,paths),listStateRevisions:async()=>(await listStateCommits(api)).map(({oid})=>oid),writeState:(expected,files,message)=>writeState(api,expected,
addBuildOptOut(files,message)),listBacklog(project,getRank2){let projectItems=project.url?listProjectItems(projects,project.url,project):void 0,backlog=listLabeledItems(api,takePrefetched("backlog"),projectItems);
return getRank2?sortCandidates(backlog,getRank2):backlog},listSubIssues:issue=>listSubIssues(api,issue),listRecentComments:()=>listRecentComments(api,takePrefetched("recentComments")),promoteDraft:async(_project,item)=>promoteDraft(
projects,item,(await getInitialResult()).repositoryId),setProjectStatus:(project,issue,status)=>setProjectStatus(projects,project,issue,status),readTaskView:(number2,branch,on="issue")=>readTaskView(api,
{on,number:number2,branch}),readTaskViews:targets=>readTaskViews(api,targets),listPullRequests:(prefix,issue)=>listPullRequests(api,prefix,issue),listLinkedItems:async(issue,on="issue")=>(await import("./linked-items-FKVJHUK6.js")).
listLinkedItems(api,issue,on),resolveReferences:async references=>(await import("./linked-items-FKVJHUK6.js")).resolveReferences(api,references),readPullDiff:async pull=>(await import("./linked-items-FKVJHUK6.js")).
readPullDiff(api,pull),downloadAttachments:async issue=>(await import("./attachments-A5OH7IYD.js")).downloadAttachments(api,issue),dispatchWorkflow:(file,branch)=>dispatchWorkflow(api,file,branch,{}),
sleep:api.sleep,listCommitChecks:commit=>listCommitChecks(api,commit),downloadCheckLog:check=>downloadCheckLog(api,check),signCommit:(commit,ref)=>signCommit(api,commit,ref),async requestReview(pull,request){
if("reviewer"in request)return requestReviewer(api,pull,request.reviewer);await dispatchWorkflow(api,request.workflow,await getDefaultBranch(),{pr:String(pull.number),sha:pull.head})},async restoreSchedule(){
(await getInitialResult()).repositoryInfo.private||await restoreSchedule(api)},async dispatchNextRun(){endpoint.agentWorkflow&&await dispatchWorkflow(api,endpoint.agentWorkflow,await getDefaultBranch())}}}
async function*sortCandidates(backlog,getRank2){let candidates=[];for await(let candidate of backlog)candidates.push(candidate);yield*candidates.sort((left,right)=>getRank2(left)-getRank2(right))}function createWriteAccessCheck(api){
let route="GET /repos/{owner}/{repo}/collaborators/{login}/permission",fetchCanWrite=memoizeAsync(async login=>{let response=await api.rest(route,{login},object({permission:string()}),{requiredPermission:"\
contents: write"}).catch(ignoreClientErrors(404));return response?.permission==="admin"||response?.permission==="write"});return login=>fetchCanWrite(login.toLowerCase())}export{objectIdSchema,createRepositorySchema,buildRepositoryQuery,parseProjectUrl,buildProjectSelection,createProjectSchema,throwProjectAccessError,STATUS_FIELDS,statusFieldSchema,findByName,listProjectItems,
UNREADABLE_CHECK_ID,listCommitChecks,listDisabledFiles,createGitHubClients,createGitHubForge};
