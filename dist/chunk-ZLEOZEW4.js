import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{SetupError}from"./chunk-Z4KAU2BA.js";import{t}from"./chunk-ANPWJRMO.js";function createUnsupportedError(forgeName,feature,file=""){switch(feature){case"project":return new SetupError(t`The setting \`project.url\` names a GitHub Project, which ${forgeName} does not have.`,
t`Remove \`project.url\`.`);case"signing":return new SetupError(t`${forgeName} cannot sign the commits that the agent pushes.`,t`Set \`signed_commits: false\`, and turn off the push rule that rejects unsigned commits.`);case"\
dispatch":return new SetupError(t`${forgeName} cannot run the GitHub workflow ${file}.`,t`Remove \`dispatch_workflows\`.`);case"reviewerWorkflow":return new SetupError(t`The reviewer ${file} is a GitHub workflow, which ${forgeName} cannot start.`,
t`Name the reviewer by its \`login\` under \`reviewers\`, with a \`comment\` if that is what starts it.`)}}function createUnsupportedMethods(forgeName){return{promoteDraft:()=>Promise.reject(createUnsupportedError(
forgeName,"project")),dispatchWorkflow:file=>Promise.reject(createUnsupportedError(forgeName,"dispatch",file)),signCommit:()=>Promise.reject(createUnsupportedError(forgeName,"signing")),async setProjectStatus(){},
async restoreSchedule(){}}}export{createUnsupportedError,createUnsupportedMethods};
