import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{t}from"./chunk-ANPWJRMO.js";var STATE_BRANCH="agent-state",STATE_FILE="state.json",FORK_REASON=t`its branch is in a fork`,RECENT_LIMITS={issues:30,pulls:10,comments:5},StateConflictError=class extends Error{},NO_SUB_ISSUES={candidates:[],
closingTimes:[]};function filterPullRequestsByPrefix(pulls,prefix){return[...new Map(pulls.map(pull=>[pull.number,pull])).values()].filter(({branch})=>branch.startsWith(prefix)).sort((left,right)=>right.
number-left.number).map(({branch,state})=>({branch,state}))}function toPullIssue(pull,{author,labeled}){let{id,number,url,title,body,labels,comments}=pull;return{id,number,url,title,body,open:pull.state===
"open",labels,author,labeled,edits:[],comments}}function formatFileDiff(oldPath,newPath,diff){return`--- a/${oldPath}
+++ b/${newPath}
${diff.replace(/\n?$/,`
`)}`}export{STATE_BRANCH,STATE_FILE,FORK_REASON,RECENT_LIMITS,StateConflictError,NO_SUB_ISSUES,filterPullRequestsByPrefix,toPullIssue,formatFileDiff};
