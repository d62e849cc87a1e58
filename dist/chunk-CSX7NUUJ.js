import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{redactFile}from"./chunk-GA4XDDXB.js";import{getRedactor}from"./chunk-VZCB7TBR.js";import{createGitClient}from"./chunk-KYTBISLD.js";import{matchServer,parseRemoteUrl,readServerVariable,
resolveGiteaEndpoint}from"./chunk-CP7KS3B6.js";import{InputError}from"./chunk-Z4KAU2BA.js";var GITLAB_COM="https://gitlab.com",GITLAB_COM_ALIAS=/^(?:(?:altssh\.|www\.)?gitlab\.com(?:-[\w-]+)?|gitlab(?:-[\w-]+)?)$/,LIKELY_GITLAB=/(?:^|[.-])gitlab[.-]/,PROJECT_PATH=/^\w[\w.+-]*(?:\/[\w.+-]+)+$/;
function resolveGitLabEndpoint(env,remote){let variable=env.GITLAB_CI?"CI_SERVER_URL":"GITLAB_HOST",tokenServer=readServerVariable(env,variable)??GITLAB_COM,envProjectPath=env.GITLAB_PROJECT?.trim()||
env.GITLAB_CI&&env.CI_PROJECT_PATH,address=envProjectPath?{serverUrl:tokenServer,path:envProjectPath}:remote&&toGitLabAddress(remote,tokenServer);if(!address)return null;if(!PROJECT_PATH.test(address.
path))throw new InputError(`"${address.path}" is not a GitLab project. Write its full path, as GROUP/NAME.`);let{CI_PROJECT_PATH:project,CI_DEFAULT_BRANCH:ref}=env;return{...address,isTokenHost:address.
serverUrl===tokenServer,agentPipeline:env.GITLAB_CI&&project&&ref?{project,ref}:null}}function toGitLabAddress(remote,tokenServer){let{hostname}=new URL(remote.serverUrl),address=matchServer(remote,tokenServer);
return address||(GITLAB_COM_ALIAS.test(hostname)?{...remote,serverUrl:GITLAB_COM}:LIKELY_GITLAB.test(hostname)?remote:null)}function redactWrites(forge,redactor){let redact=redactor.redactAll,redactItem=item=>({...item,title:redact(item.title),body:redact(item.body)});return{...forge,writeState(expected,files,message){let entries=Object.
entries(files).map(([path,content])=>[path,redactFile(redactor,path,content)]);return forge.writeState(expected,Object.fromEntries(entries),redact(message))},createIssue:issue=>forge.createIssue(redactItem(
issue)),createComment:(target,body,thread)=>forge.createComment(target,redact(body),thread),editComment:(target,id,body)=>forge.editComment(target,id,redact(body)),ensurePullRequest:pull=>forge.ensurePullRequest(
redactItem(pull)),updatePullRequest:(pull,change)=>forge.updatePullRequest(pull,{...change,...change.title&&{title:redactEdit(redactor,pull.title,change.title)},...change.body&&{body:redactEdit(redactor,
pull.body,change.body)}})}}function redactEdit(redactor,current,updated){let currentLines=new Set(current.split(`
`)),lines=updated.split(`
`),start=lines.findIndex(line=>!currentLines.has(line));if(start<0)return updated;let end=lines.findLastIndex(line=>!currentLines.has(line))+1;return[...lines.slice(0,start),redactor.redactAll(lines.slice(
start,end).join(`
`)),...lines.slice(end)].join(`
`)}async function connectForge(connection){let redactor=getRedactor(connection.env);function onSecret(secret){connection.onSecret?.(secret),redactor.addSecret(secret)}return redactWrites(await createProviderForge(
{...connection,onSecret}),redactor)}async function createProviderForge(connection){let{remote,gitlab,gitea}=await resolveForgeLocation(connection);if(gitea)return(await import("./gitea-3WP6SLUW.js")).
createGiteaForge(connection,gitea);if(gitlab)return(await import("./gitlab-HRWALXK6.js")).createGitLabForge(connection,gitlab);if(!remote&&!connection.env.GITHUB_REPOSITORY)throw new InputError(`\
No git remote of ${connection.repoDir??process.cwd()} names a hosted repository. Add one, or set GITHUB_REPOSITORY=OWNER/NAME, GITLAB_PROJECT=GROUP/NAME or GITEA_REPOSITORY=OWNER/NAME.`);return(await import("./github-IALD4IKZ.js")).
createGitHubForge(connection,remote)}async function resolveForgeLocation(connection){let{env,repoDir=process.cwd()}=connection,remote=env.GITHUB_REPOSITORY||env.GITLAB_CI||env.GITLAB_PROJECT||env.GITEA_REPOSITORY?
null:await readRemoteAddress(repoDir),gitea=resolveGiteaEndpoint(env,remote);return{remote,gitea,gitlab:gitea||env.GITHUB_REPOSITORY?null:resolveGitLabEndpoint(env,remote)}}async function readRemoteAddress(dir){
let git=createGitClient(dir),names=(await git.readLine(["remote"]).catch(()=>"")).split(`
`).filter(Boolean),name=names.includes("origin")?"origin":names[0];return name?parseRemoteUrl(await git.readLine(["remote","get-url","--",name])):null}export{connectForge,resolveForgeLocation};
