import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{SCHEDULE_FILE,SCHEDULE_TARGET}from"./chunk-QJUSOQZT.js";import{WORKFLOW_DIRECTORY,WORKFLOW_PATH,acceptsReviewRequests,findAgentStep,findReviewerStep,parseWorkflow,runsOnPullRequests,toNamePattern}from"./chunk-EB3CR2PG.js";
import{require_dist}from"./chunk-ZVOLDMWW.js";import{TOKEN_FIX}from"./chunk-CP7KS3B6.js";import{READY_LABEL}from"./chunk-CQFQ76Q4.js";import{InputError}from"./chunk-Z4KAU2BA.js";
import{__toESM}from"./chunk-KNROQNPS.js";var import_yaml=__toESM(require_dist(),1);var CHECKOUT="actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 v5.0.0",SETUP_ACTIONS={node:{action:"actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 v5.0.0",latest:"lts/*",inputs:{
"package-manager-cache":!1}},python:{action:"actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c v6.0.0",latest:"3.x",inputs:{}},go:{action:"actions/setup-go@44694675825211faa026b3c33043df3e\
48a5fa00 v6.0.0",latest:"stable",inputs:{cache:!1}},java:{action:"actions/setup-java@dded0888837ed1f317902acf8a20df0ad188d165 v5.0.0",latest:"21",inputs:{distribution:"temurin"}}},SAVING_HINT=/^# Save as .*\n/,
CI_WORKFLOW_LIST=/(?<=^ {4}workflows: )\[CI\]/m,DISPATCH=/^ {2}workflow_dispatch:\n/m,STEPS=/^ {4}steps:\n/m,LAST_PERMISSION=/^ {6}statuses: .*\n/m,AGENT_INPUTS=/^ {8}with:\n(?: +github-token: (.*)\n)? +anthropic-api-key: .*\n/m,
KEY_INPUT=/^(?:ANTHROPIC|GEMINI|OPENAI)_API_KEY$/,MODE_INPUT=`    inputs:
      mode:
        description: Take a step, or check the set-up
        type: choice
        options: [step, doctor]
        default: step
`,PLAIN_VERSION=/^\d+(?:\.(?:\d+|x)){0,2}$/;async function createGitHubTemplates(input){let workflows=await readWorkflows(input,input.paths.filter(path=>WORKFLOW_PATH.test(path))),file=workflows.find(
findAgentStep)?.file??"agent.yml";return{files:[{path:`${WORKFLOW_DIRECTORY}/${file}`,text:await renderAgentWorkflow(input,workflows)},{path:`${WORKFLOW_DIRECTORY}/${SCHEDULE_FILE}`,text:await renderSchedule(
input,file)},{path:".github/ISSUE_TEMPLATE/agent-task.yml",text:renderIssueForm(input)}],reviewers:workflows.flatMap(detectReviewers),steps:[...workflows.find(findAgentStep)?.on.schedule?[`Check that ${file}\
 has no \`schedule\` trigger left. ${SCHEDULE_FILE} replaces it.`]:[],...listModelSteps(input.modelAccess),'Under Settings, Actions, General, switch on "Allow GitHub Actions to create and approve pull\
 requests".',"Optional: CI on the agent's pull requests waits for approval unless the agent signs in as a GitHub App. Give an App the workflow's permissions, and pass it as app-id and app-private-key.",
`Once the files are on the default branch, check the runner too:
  gh workflow run ${file} -f mode=doctor`]}}async function readWorkflows(input,paths){return(await Promise.all(paths.map(async path=>parseWorkflow(path,await input.readFile(path))))).filter(workflow=>workflow!==
null)}function detectReviewers(workflow){let reviewer=findReviewerStep(workflow);return reviewer?acceptsReviewRequests(workflow)?[workflow.file]:workflow.on.pull_request?[reviewer.name]:[]:[]}async function renderAgentWorkflow(input,workflows,exampleFile="\
agent.yml"){let ciWorkflowNames=[...new Set(workflows.filter(runsOnPullRequests).map(toNamePattern))],steps=new import_yaml.Document;steps.contents=steps.createNode(createToolchainSteps(steps,input.toolchains,
workflows));let setupSteps=steps.has(0)?steps.toString({lineWidth:0}).replace(/^(?=.)/gm,"      "):"";return(await input.readExample(exampleFile)).replaceAll(`\r
`,`
`).replace(SAVING_HINT,"").replace(CI_WORKFLOW_LIST,example=>ciWorkflowNames.length>0?`[${ciWorkflowNames.map(quoteString).join(", ")}]`:example).replace(DISPATCH,`$&${MODE_INPUT}`).replace(STEPS,heading=>heading+
setupSteps).replace(LAST_PERMISSION,input.modelAccess.isKeyless?`$&      id-token: write # signing in to the model's provider
`:"$&").replace(AGENT_INPUTS,(_,token)=>renderAgentInputs(input.modelAccess,token))}function renderAgentInputs({secrets,variables},token){let inputs=token?{"github-token":token}:{},env=Object.fromEntries(
variables.map(name=>[name,`\${{ vars.${name} }}`]));for(let name of secrets)KEY_INPUT.test(name)?inputs[name.toLowerCase().replaceAll("_","-")]=`\${{ secrets.${name} }}`:env[name]=`\${{ secrets.${name}\
 }}`;let fields={with:{...inputs,mode:"${{ inputs.mode }}"},...Object.keys(env).length>0&&{env}};return(0,import_yaml.stringify)(fields,{lineWidth:0}).replace(/^(?=.)/gm," ".repeat(8))}function listModelSteps({
secrets,variables,optionalVariables,isKeyless}){let listCommands=(command,names)=>names.map(name=>`
  gh ${command} set ${name}`).join(""),requiredVariables=variables.filter(name=>!optionalVariables.includes(name));return[isKeyless&&"Let the model's provider trust this repository's OIDC token, as do\
cs/models.md of agent-action shows.",secrets.length>0&&`Store the model's key as a secret:${listCommands("secret",secrets)}`,requiredVariables.length>0&&`Store the provider's settings as variables:${listCommands(
"variable",requiredVariables)}`].filter(step=>step!==!1)}async function renderSchedule(input,agentFile){return(await input.readExample(SCHEDULE_FILE)).replaceAll(`\r
`,`
`).replace(SAVING_HINT,"").replace(SCHEDULE_TARGET,()=>(0,import_yaml.stringify)(agentFile).trim())}function quoteString(text){return JSON.stringify(text)}function createToolchainSteps(document,toolchains,workflows){
function createActionStep(action,inputs){let[pinned,release]=action.split(" "),step=document.createNode({uses:pinned,with:inputs}),name=step.get("uses",!0);return(0,import_yaml.isScalar)(name)&&(name.
comment=` ${release}`),step}let steps=toolchains.flatMap(({language,version,versionFile})=>{if(language==="rust"){if(!versionFile)return[];let directory=versionFile.replace(/[^/]+$/,"")||void 0;return document.
createNode({run:"rustup toolchain install","working-directory":directory})}let{action,latest,inputs}=SETUP_ACTIONS[language],versionInput=versionFile?{[`${language}-version-file`]:versionFile}:{[`${language}\
-version`]:findCiVersion(language,workflows)??version??latest};return createActionStep(action,{...versionInput,...inputs})}),versionFiles=toolchains.flatMap(({versionFile})=>versionFile??[]);if(versionFiles.
length===0)return steps;let checkout=createActionStep(CHECKOUT,{ref:"${{ github.event.repository.default_branch || github.ref }}","persist-credentials":!1,"sparse-checkout":versionFiles.map(path=>`/${path}`).
join(`
`),"sparse-checkout-cone-mode":!1});return checkout.commentBefore=" Only for the toolchain's version, and never from the agent's own branch.",[checkout,...steps]}function findCiVersion(language,workflows){
return workflows.filter(runsOnPullRequests).flatMap(({steps})=>steps.map(step=>String(step.with[`${language}-version`]))).find(version=>PLAIN_VERSION.test(version))}function renderIssueForm({form},descriptionKey="\
description"){let description=`Describe a change. The agent takes it once a maintainer adds the ${READY_LABEL} label.`,body=form.map(({heading,hint,required})=>({type:"textarea",attributes:{label:heading,
description:hint},validations:{required}}));return(0,import_yaml.stringify)({name:"Task for the agent",[descriptionKey]:description,body},{lineWidth:0})}var WORKFLOW_DIRECTORIES=[".forgejo/workflows",".gitea/workflows",".github/workflows"],WORKFLOW_FILE=/\.ya?ml$/;async function createGiteaTemplates(input){let{secrets,variables,optionalVariables,isKeyless}=input.
modelAccess;if(isKeyless)throw new InputError("Gitea Actions issues no OIDC token for keyless sign-in. Set the provider's key, and run init again.");let listPaths=name=>input.paths.filter(path=>path.startsWith(
`${name}/`)),directory=WORKFLOW_DIRECTORIES.find(name=>listPaths(name).length>0)??".gitea/workflows",workflows=await readWorkflows(input,listPaths(directory).filter(path=>WORKFLOW_FILE.test(path))),file=workflows.
find(findAgentStep)?.file??"agent.yml",requiredVariables=variables.filter(name=>!optionalVariables.includes(name)),steps=[`Create an account for the agent. Make it an Administrator of the repository, \
and a member of each team that writes to it. ${TOKEN_FIX}`,`Under Settings > Actions > Secrets, store that token as AGENT_TOKEN, and store the model's ${secrets.join(", ")}.`,requiredVariables.length>
0&&`Under Settings > Actions > Variables, set ${requiredVariables.join(", ")}.`,"Register exactly one runner with the label `agent-action` and capacity 1. Its jobs need git, bubblewrap, socat and user\
 namespaces.",`Once the files are on the default branch, run ${file} from the Actions tab with the mode doctor.`];return{files:[{path:`${directory}/${file}`,text:await renderAgentWorkflow(input,workflows,
"gitea.yml")},{path:`${directory.split("/")[0]}/ISSUE_TEMPLATE/agent-task.yml`,text:renderIssueForm(input,"about")}],reviewers:[],steps:steps.filter(step=>step!==!1)}}export{createGitHubTemplates,WORKFLOW_DIRECTORIES,WORKFLOW_FILE,createGiteaTemplates};
