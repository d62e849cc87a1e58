import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var READY_LABEL="agent-ready",PAUSED_LABEL="agent-paused",AGENT_BRANCH_PREFIX="agent/issue-";function hasLabel(item,label){return item.labels.some(name=>name.toLowerCase()===label.toLowerCase())}function isSameLogin(left,right){
return left?.toLowerCase()===right.toLowerCase()}export{READY_LABEL,PAUSED_LABEL,AGENT_BRANCH_PREFIX,hasLabel,isSameLogin};
