import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{writeNewFiles}from"./chunk-OIXPWEPW.js";import{findCheckout,loadLocalConfig}from"./chunk-VQ7Z6LYR.js";import{toInitJson}from"./chunk-OASXIAEE.js";import{colorizeText,describeWrittenFiles,
formatHangingIndent}from"./chunk-YED7GV2B.js";import{createGitHubTemplates,createGiteaTemplates}from"./chunk-PIU3FBWW.js";import{PROVIDERS,findDefaultProvider,parseModelName,readVariable}from"./chunk-GG3J4X7C.js";
import{discoverGates}from"./chunk-G5UG4APP.js";import{connectForge,resolveForgeLocation}from"./chunk-CSX7NUUJ.js";import"./chunk-GA4XDDXB.js";import"./chunk-QOZ2XV6W.js";import"./chunk-WVX3NTRH.js";
import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";import"./chunk-5YQIOBHW.js";import"./chunk-LJABZTET.js";import"./chunk-MPJCTCJX.js";import"./chunk-4YWSOQYO.js";
import"./chunk-VZCB7TBR.js";import{LABELS}from"./chunk-36WVZVKO.js";import"./chunk-DYAHBUG6.js";import{joinParagraphs}from"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";
import"./chunk-4G7YSUUD.js";import"./chunk-PA5C32RG.js";import"./chunk-QJUSOQZT.js";import"./chunk-RWVKKFJB.js";import"./chunk-EB3CR2PG.js";import{CONFIG_PATH,SETTINGS_PATHS}from"./chunk-K7W5HL36.js";
import"./chunk-FRCWWPDN.js";import{require_dist}from"./chunk-ZVOLDMWW.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-CP7KS3B6.js";
import"./chunk-DRGK5ECG.js";import"./chunk-YOQN2QLU.js";import"./chunk-CQFQ76Q4.js";import"./chunk-VT6XUJKN.js";import{sanitizeTerminalText}from"./chunk-2CETZWFS.js";import{
InputError,SetupError,describeError}from"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import{__toESM}from"./chunk-KNROQNPS.js";import{existsSync as existsSync2,realpathSync}from"node:fs";import{join as join2}from"node:path";var import_yaml=__toESM(require_dist(),1);import{existsSync}from"node:fs";import{readFile}from"node:fs/promises";import{join}from"node:path";var MAIN_FILE=".gitlab-ci.yml",INCLUDED_FILE=".gitlab/ci/agent.yml",TEMPLATE_FILE=".gitlab/issue_templates/agent-task.md",NODE_IMAGE=/(?<=image: node:)\d+/,JOB_VARIABLES=/^ {2}variables:/m,ID_TOKEN=` \
 id_tokens:
    AGENT_ID_TOKEN:
      aud: $AGENT_ID_AUDIENCE
`;async function createGitLabTemplates(endpoint,input){let mainText=await input.readFile(MAIN_FILE).catch(()=>null),isInstalled=mainText?.includes("agent-action step"),nodeMajor=Number.parseInt(input.toolchains.
find(({language})=>language==="node")?.version??"",10),example=await input.readExample("gitlab-ci.yml"),{secrets,variables,optionalVariables,isKeyless}=input.modelAccess,pipeline=example.replace(NODE_IMAGE,
nodeMajor>=20?String(nodeMajor):"$&").replace(JOB_VARIABLES,heading=>isKeyless?ID_TOKEN+heading:heading),modelVariables=[...secrets,...variables.filter(name=>!optionalVariables.includes(name))],sections=input.
form.map(({heading,hint})=>`## ${heading}

<!-- ${hint} -->
`),otherLanguages=input.toolchains.map(({language})=>language).filter(language=>language!=="node"),webhookUrl=`${endpoint.serverUrl}/api/v4/projects/${encodeURIComponent(endpoint.path)}/ref/BRANCH/tri\
gger/pipeline?token=TOKEN`,steps=[mainText!==null&&!isInstalled&&!mainText.includes(INCLUDED_FILE)&&`Add \`include: ${INCLUDED_FILE}\` to ${MAIN_FILE}, and keep your own jobs out of the agent's pipeli\
nes as that file's first comment shows.`,otherLanguages.length>0&&`Give the agent's job an image that has ${otherLanguages.join(", ")} as well as Node.`,`Create a token with the \`api\` scope for a Main\
tainer: a project access token or, on GitLab.com Free, a service account's or your own. Store it as the CI/CD variable GITLAB_TOKEN, and set the model's ${modelVariables.join(", ")}: all masked, prote\
cted, and scoped to the environment \`agent\`.`,isKeyless&&"Let the model's provider trust this project's ID token, and set the CI/CD variable AGENT_ID_AUDIENCE to the audience that it expects.",'Unde\
r Settings > CI/CD > Variables, set "Minimum role to use pipeline variables" to "No one allowed".',"Under Build > Pipeline schedules, add an hourly schedule for the default branch.",`Create a pipeline\
 trigger token. Add a webhook for comments, issue events and merge request events to ${webhookUrl}, with the default branch and that token filled in.`];return{files:[...isInstalled?[]:[{path:mainText===
null?MAIN_FILE:INCLUDED_FILE,text:pipeline}],{path:TEMPLATE_FILE,text:sections.join(`
`)}],reviewers:[],steps:steps.filter(step=>step!==!1)}}function prefersKeyless(provider,env){let{keyVariable,keylessVariables,locationVariables}=PROVIDERS[provider];return provider!=="vertex"&&readVariable(env,keyVariable)?!1:locationVariables.length>0||readVariable(
env,...keylessVariables)!==void 0}function selectModelAccess(config,env,keyless){let mainProvider=config.model?parseModelName(config.model).provider:findDefaultProvider(env)??"anthropic";if(keyless&&PROVIDERS[mainProvider].
keylessVariables.length===0)throw new InputError(`--keyless does not apply to ${mainProvider}. Use its model on Vertex, with --model vertex:ID.`);let otherNames=[config.light_model??[],config.fallback_models].
flat(),access={secrets:[],variables:[],optionalVariables:[],isKeyless:!1};for(let provider of new Set([mainProvider,...otherNames.map(name=>parseModelName(name).provider)])){let{keyVariable,urlVariable,
locationVariables,keylessVariables,optionalVariables=[]}=PROVIDERS[provider];access.variables.push(...locationVariables,...readVariable(env,urlVariable)?[urlVariable]:[]),keylessVariables.length>0&&(keyless||
prefersKeyless(provider,env))?(access.isKeyless=!0,access.variables.push(...keylessVariables,...optionalVariables),access.optionalVariables.push(...optionalVariables)):access.secrets.push(keyVariable)}
return{...access,variables:[...new Set(access.variables)]}}import{posix}from"node:path";var INDICATORS={node:{languageNames:["javascript","typescript"],manifests:["package.json"],versionFiles:[".nvmrc",".node-version"],versionPattern:/"node"\s*:\s*"[\^~]?(\d+)/},
python:{languageNames:["python"],manifests:["pyproject.toml","setup.py","requirements.txt","Pipfile"],versionFiles:[".python-version"],versionPattern:/^(?:requires-python|python|python_version)[ \t]*=[ \t]*["'][>=~^ ]{0,3}(3\.\d\d)/m},
go:{languageNames:["go"],manifests:["go.mod"],versionFiles:["go.mod"]},rust:{languageNames:["rust"],manifests:["Cargo.toml"],versionFiles:["rust-toolchain.toml","rust-toolchain"]},java:{languageNames:[
"java","kotlin"],manifests:["pom.xml","build.gradle","build.gradle.kts"],versionFiles:[".java-version"],versionPattern:/(?:<(?:java\.version|maven\.compiler\.(?:release|source))>|LanguageVersion\.of\(|jvmToolchain\(|VERSION_)(?:1[._])?(\d+)/}},
PINNED_VERSION=/^(?:go |v|channel *= *")?(\d+(?:\.\d+){0,2})/m,TOOL_VERSIONS=".tool-versions";async function findToolchains({paths,readFile:readFile2},{root,language:mainLanguage,packageManager}){let findExistingPaths=(names,directories=[
root])=>directories.flatMap(directory=>names.map(name=>posix.join(directory,name))).filter(path=>paths.includes(path)),toolVersions=paths.includes(TOOL_VERSIONS)?await readFile2(TOOL_VERSIONS):"",toolchains=[];
for(let[language,indicators]of Object.entries(INDICATORS)){let isMain=indicators.languageNames.includes(mainLanguage??""),manifests=findExistingPaths(indicators.manifests);if(!isMain&&manifests.length===
0)continue;let[versionFile=null]=findExistingPaths(indicators.versionFiles,[root,"."]),toolVersionPattern=new RegExp(`^${language}(?:js|lang)? +(?:[a-z]+-)?(\\d+(?:\\.\\d+){0,2})`,"m"),versionMatch=versionFile?
PINNED_VERSION.exec(await readFile2(versionFile)):toolVersionPattern.exec(toolVersions)??indicators.versionPattern?.exec((await Promise.all(manifests.map(readFile2))).join(`
`)),toolchain={language,versionFile,version:versionMatch?.[1]??null,packageManager:isMain?packageManager:null};toolchains.splice(isMain?0:toolchains.length,0,toolchain)}return toolchains}var REVIEWER_FILES={coderabbit:/^\.coderabbit\.ya?ml$/,gemini:/^\.gemini\/(?:config\.yaml|styleguide\.md)$/,bugbot:/^\.cursor\/BUGBOT\.md$/,greptile:/^(?:greptile\.json|\.greptile\/)/,qodo:/^\.pr_agent\.toml$/},
FORM=[{heading:"Goal",hint:"What should change, and why.",required:!0},{heading:"Success criteria",hint:"One a line: what a test or a person can check.",required:!1},{heading:"Steps to reproduce",hint:"\
For a bug: what you did, expected and got.",required:!1},{heading:"Constraints",hint:'One a line, such as "no new dependencies".',required:!1},{heading:"Forbidden changes",hint:"Paths or globs that mu\
st stay as they are, one a line.",required:!1}];async function initializeRepository({git,head,config,env,examplesDir,force,keyless=!1}){let checkout={paths:(await git.run(["ls-files","-z","--cached","\
--others","--exclude-standard"])).split("\0").filter(path=>path&&existsSync(join(git.dir,path))),readFile:async path=>new TextDecoder().decode(await readFile(join(git.dir,path)))},discovery=await discoverGates(
{git,commit:head,config}),toolchains=await findToolchains(checkout,discovery),input={...checkout,toolchains,form:FORM,modelAccess:selectModelAccess(config,env,keyless),readExample:name=>readFile(join(
examplesDir,name),"utf8")},{gitlab,gitea}=await resolveForgeLocation({env,repoDir:git.dir}),templates=await(gitlab?createGitLabTemplates(gitlab,input):(gitea?createGiteaTemplates:createGitHubTemplates)(
input)),reviewers=detectReviewers(checkout.paths,templates.reviewers),settingsPath=SETTINGS_PATHS.find(path=>checkout.paths.includes(path))??CONFIG_PATH,settings={path:settingsPath,text:renderSettings(
config,reviewers,discovery)},files=[...await writeNewFiles(git.dir,templates.files,force),...await writeNewFiles(git.dir,[settings],!1)],labelError=await createLabels(git.dir,env),names=LABELS.map(({name})=>name),
changedPaths=files.filter(({action})=>action==="created"||action==="replaced").map(({path})=>path),steps=[!discovery.commands.test&&`Set \`commands.test\` in ${settingsPath}: no test command was found\
, so work would be unverified.`,changedPaths.length>0&&`Commit the files and get them onto the default branch:
  git add ${changedPaths.join(" ")}`,labelError&&`Run \`agent-action init\` again to create the labels, or create ${names[0]} yourself. ${labelError}`,...templates.steps].filter(step=>typeof step=="st\
ring");return{toolchains,gates:discovery.commands,reviewers,files,labels:{names,created:!labelError},steps}}function detectReviewers(paths,pipelineReviewers){let appReviewers=Object.entries(REVIEWER_FILES).
filter(([,file])=>paths.some(path=>file.test(path))).map(([name])=>name).filter(name=>name!=="qodo"||!pipelineReviewers.includes("pr-agent"));return[...new Set([...pipelineReviewers,...appReviewers])]}
function renderSettings({model,budget},reviewers,{commands}){let entries=reviewers.map(name=>/\.ya?ml$/.test(name)?{workflow:name}:name),test=commands.test?.command??"make test";return[`# Settings of \
agent-action, read from the default branch. Each is optional.
`,model&&(0,import_yaml.stringify)({model}),`# AI reviewers to ask and wait for.
${(0,import_yaml.stringify)({reviewers:entries})}`,`# Past either amount, in dollars, the agent saves its work and asks.
${(0,import_yaml.stringify)({budget:{task_usd:budget.task_usd,daily_usd:budget.daily_usd}})}`,`# \`agent-action inspect gates\` shows the commands that were found. To replace one:
${(0,import_yaml.stringify)({commands:{test}}).replace(/^(?=.)/gm,"# ")}`].filter(Boolean).join(`
`)}async function createLabels(repoDir,env){try{return await(await connectForge({env,repoDir,sleep:async()=>{}})).ensureLabels(LABELS),null}catch(error){return describeError(error)}}async function runInitCommand({repo,force,model,keyless}){let{git,head}=await findCheckout(repo),config=await loadLocalConfig(git.dir,{model}),result=await initializeRepository({git,head,config,force,
keyless,env:process.env,examplesDir:findExamplesDirectory()}),text=joinParagraphs(sanitizeTerminalText(describeDetectedSetup(result)),describeWrittenFiles(result.files,path=>!SETTINGS_PATHS.includes(path)),
result.labels.created&&formatHangingIndent("",0,`Labels are in place: ${result.labels.names.join(", ")}`),[colorizeText("bold","Left for you:"),...result.steps.map((step,index)=>formatHangingIndent(`${index+
1}. `,3,sanitizeTerminalText(step)))].join(`
`),`Then check the set-up and file a first task:
  agent-action doctor
  agent-action new "what you want"`);return{json:toInitJson(result),text}}function findExamplesDirectory(){let dir=join2(realpathSync(process.argv[1]??"."),"..","..","workflows-examples");if(existsSync2(
dir))return dir;throw new SetupError(`${dir} is missing.`,"Install the whole agent-action package, and not dist/ alone.")}function describeDetectedSetup({toolchains,gates,reviewers}){let formatList=items=>items.
join(", ")||"none found",commands=Object.entries(gates).flatMap(([gate,command])=>command?gate:[]);return[`Toolchain: ${formatList(toolchains.map(({language,version})=>`${language} ${version??""}`.trim()))}`,
`Gates:     ${formatList(commands)} (\`agent-action inspect gates\` shows the commands)`,`Reviewers: ${formatList(reviewers)}`].join(`
`)}export{runInitCommand};
