import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{formatFileDiff}from"./chunk-XR3QNFHC.js";import{getFullName}from"./chunk-JVJWNHC6.js";import{createNodesSchema}from"./chunk-FVXAJ2JT.js";import{collectLinkedItems}from"./chunk-GK4OC2O7.js";
import"./chunk-GS7WYGTY.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import{isSameLogin}from"./chunk-CQFQ76Q4.js";import{_enum,
array,boolean,int,object,strictObject,string,union}from"./chunk-VT6XUJKN.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-KNROQNPS.js";var STATES={OPEN:"open",CLOSED:"closed",MERGED:"merged"},FIELDS="number url title body repository { nameWithOwner isPrivate }",PULL=`... on PullRequest { ${FIELDS} pullState: state }`,ITEM=`... on Iss\
ue { ${FIELDS} issueState: state } ${PULL}`,stateSchema=_enum(["OPEN","CLOSED","MERGED"]).optional(),itemSchema=object({number:int(),url:string(),title:string(),body:string(),repository:object({nameWithOwner:string(),
isPrivate:boolean()}),issueState:stateSchema,pullState:stateSchema}),crossReferenceSchema=object({source:union([itemSchema,strictObject({}).transform(()=>null)])}),repositorySchema=object({isPrivate:boolean(),
issue:object({timelineItems:object({nodes:createNodesSchema(crossReferenceSchema)})}).optional()}),referencedItemSchema=object({item:itemSchema.nullable()}).nullable(),responseSchema=object({home:repositorySchema}).
catchall(referencedItemSchema);function buildLinkedQuery(count){let indexes=[...Array(count).keys()];return`query Linked($owner: String!, $name: String!, $issue: Int!, $hasIssue: Boolean!,
    ${indexes.map(i=>`$o${i}: String!, $r${i}: String!, $n${i}: Int!`).join(", ")}) {
    home: repository(owner: $owner, name: $name) { isPrivate issue(number: $issue) @include(if: $hasIssue) {
      timelineItems(last: 50, itemTypes: [CROSS_REFERENCED_EVENT]) { nodes { ... on CrossReferencedEvent { source { ${PULL} } } } }
    } }
    ${indexes.map(i=>`r${i}: repository(owner: $o${i}, name: $r${i}) { item: issueOrPullRequest(number: $n${i}) { ${ITEM} } }`).join(`
`)}
  }`}function listLinkedItems(api,issue,on){let fullName=getFullName(api.endpoint);return collectLinkedItems(issue,{serverUrl:api.endpoint.serverUrl,repository:fullName,pullPrefix:"#",isFollowable:({repository,
number})=>repository.split("/").length===2&&!(isSameLogin(repository,fullName)&&number===issue.number),readItems:references=>readItems(api,on==="issue"?issue.number:null,references)})}async function resolveReferences(api,references){
return(await readItems(api,null,references)).referenced}var changedFilesSchema=array(object({filename:string(),previous_filename:string().optional(),patch:string().default("")}));async function readPullDiff(api,pull){
let[owner,repo]=pull.repository.split("/");return(await api.rest("GET /repos/{owner}/{repo}/pulls/{number}/files",{owner,repo,number:pull.number,per_page:100},changedFilesSchema,{requiredPermission:"p\
ull-requests: write"})).map(file=>formatFileDiff(file.previous_filename??file.filename,file.filename,file.patch)).join("")}async function readItems(api,issue,references){let variables={issue:issue??0,
hasIssue:issue!==null};for(let[i,reference]of references.entries()){let[owner,name]=reference.repository.split("/");Object.assign(variables,{[`o${i}`]:owner,[`r${i}`]:name,[`n${i}`]:reference.number})}
let options={requiredPermission:"issues: write",isIgnorable:({type})=>type==="NOT_FOUND"||type==="FORBIDDEN"},{home:currentRepository,...itemsByAlias}=await api.graphql(buildLinkedQuery(references.length),
variables,responseSchema,options),toVisibleItem=node=>node&&(currentRepository.isPrivate||!node.repository.isPrivate)?toLinkedItem(node):null;return{referenced:references.map((_,i)=>toVisibleItem(itemsByAlias[`\
r${i}`]?.item)),referencing:currentRepository.issue?.timelineItems.nodes.map(({source})=>toVisibleItem(source))??[]}}function toLinkedItem({repository,number,url,title,body,issueState,pullState}){let kind=pullState?
"pull":"issue";return{repository:repository.nameWithOwner,number,kind,state:STATES[pullState??issueState??"OPEN"],url,title,body}}export{listLinkedItems,readPullDiff,resolveReferences};
