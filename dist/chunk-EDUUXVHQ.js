import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createFailedCheck,createPassedCheck,createWarningCheck,toFailedCheck}from"./chunk-SZV225OQ.js";import{createUnsupportedError}from"./chunk-ZLEOZEW4.js";import{STATE_BRANCH}from"./chunk-XR3QNFHC.js";
import{getErrorMessage}from"./chunk-Z4KAU2BA.js";var SAMPLE_BRANCHES=["agent/issue-1-task",STATE_BRANCH];async function runNamedChecks(checks,context){return(await Promise.all(Object.entries(checks).map(([name,check])=>check({...context,name}).catch(
error=>createWarningCheck(name,`This could not be checked. ${getErrorMessage(error)}`,"Run doctor with the agent's own token."))))).flat()}async function checkSupportedSettings(forgeName,{name,config},hasUser){
let[dispatchFile]=config.dispatch_workflows;if(config.project.url)return toFailedCheck(name,createUnsupportedError(forgeName,"project"));if(config.signed_commits)return toFailedCheck(name,createUnsupportedError(
forgeName,"signing"));if(dispatchFile)return toFailedCheck(name,createUnsupportedError(forgeName,"dispatch",dispatchFile));for(let{name:reviewerName,login,workflow}of config.reviewers){let fix=`Give t\
he \`login\` of its ${forgeName} account under \`reviewers\`.`;if(workflow)return createFailedCheck(name,`The reviewer ${workflow} is a GitHub workflow.`,fix);if(!login)return createWarningCheck(name,
`The reviewer ${reviewerName} is known only by its GitHub account.`,fix);if(!await hasUser(login.replace(/^@/,"")))return createFailedCheck(name,`${forgeName} has no user ${login}.`,fix)}return createPassedCheck(
name,`Every setting works on ${forgeName}.`)}export{SAMPLE_BRANCHES,runNamedChecks,checkSupportedSettings};
