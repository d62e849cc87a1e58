import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{InputError}from"./chunk-Z4KAU2BA.js";var GITHUB_COM="https://github.com",GITHUB_COM_ALIAS=/^https?:\/\/(?:(?:ssh\.|www\.)?github\.com(?:-[\w-]+)?|github(?:-[\w-]+)?)$/,REPOSITORY_NAME=/^([\w.-]+)\/([\w.-]+)$/,WORKFLOW_FILE=/\/\.github\/workflows\/([^/@]+)@/;
function resolveGitHubEndpoint(env,remote){let path=remote?.path??env.GITHUB_REPOSITORY?.trim()??"",[,owner,name]=REPOSITORY_NAME.exec(path)??[];if(!owner||!name)throw new InputError(`"${path}" is not\
 a GitHub repository. Write it as OWNER/NAME.`);let remoteServer=remote&&!GITHUB_COM_ALIAS.test(remote.serverUrl)?remote.serverUrl:null,serverUrl=readUrlVariable(env,"GITHUB_SERVER_URL")??remoteServer??
GITHUB_COM,apiUrl=readUrlVariable(env,"GITHUB_API_URL")??getApiUrl(serverUrl);return{owner,name,serverUrl,apiUrl,graphqlUrl:readUrlVariable(env,"GITHUB_GRAPHQL_URL")??`${apiUrl.replace(/\/api\/v3$/,"/\
api")}/graphql`,isHostInferred:remoteServer!==null&&!env.GITHUB_SERVER_URL&&!env.GITHUB_API_URL,agentWorkflow:WORKFLOW_FILE.exec(env.GITHUB_WORKFLOW_REF??"")?.[1]??null}}function getFullName(endpoint){
return`${endpoint.owner}/${endpoint.name}`}function readUrlVariable(env,variable){let value=env[variable]?.trim();if(!value)return null;if(!URL.parse(value)?.protocol.startsWith("http"))throw new InputError(
`${variable} is not an HTTP URL.`);return value.replace(/\/$/,"")}function getApiUrl(serverUrl){let{host}=new URL(serverUrl);return host==="github.com"||host.endsWith(".ghe.com")?`https://api.${host}`:
`${serverUrl}/api/v3`}export{resolveGitHubEndpoint,getFullName};
