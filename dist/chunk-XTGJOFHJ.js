import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var LOOPBACK_HOSTS=["localhost","127.0.0.1","::1","0.0.0.0"],LOOPBACK_HOSTNAME=/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;function readVariable(env,name){return env[name.toLowerCase()]?.trim()||env[name]?.
trim()||""}function readProxyUrl(env,name){let value=readVariable(env,name),url=!value||value.includes("://")?value:`http://${value}`;return/^https?:/i.test(url)&&URL.canParse(url)?url:""}function isRemoteProxy(url){
return url!==""&&!LOOPBACK_HOSTNAME.test(new URL(url).hostname)}function readProxySettings(env){let httpProxy=readProxyUrl(env,"HTTP_PROXY"),httpsProxy=readProxyUrl(env,"HTTPS_PROXY")||httpProxy,excludedHosts=readVariable(
env,"NO_PROXY").split(/[\s,]+/).filter(Boolean),loopbackHosts=[httpProxy,httpsProxy].some(isRemoteProxy)?LOOPBACK_HOSTS:[],noProxy=excludedHosts.includes("*")?"*":[...new Set([...excludedHosts,...loopbackHosts])].
join(",");return{httpProxy,httpsProxy,noProxy}}function expandNoProxy(noProxy){let entries=noProxy.split(",").filter(Boolean);return entries.includes("*")?"*":entries.map(entry=>entry.replace(/^\*?\./,
"")).flatMap(host=>URL.canParse(`http://[${host}]`)?[`[${host}]`]:[host,`.${host}`]).join(",")}async function configureProxy(){let{httpProxy,httpsProxy,noProxy}=readProxySettings(process.env),unsupportedNames=[
"HTTP_PROXY","HTTPS_PROXY"].filter(name=>readVariable(process.env,name)&&!readProxyUrl(process.env,name));for(let name of unsupportedNames)process.stderr.write(`Warning: API requests ignore ${name}, b\
ecause it is not an http:// or https:// URL.
`);if(!httpsProxy)return;for(let[name,value]of Object.entries({HTTP_PROXY:httpProxy,HTTPS_PROXY:httpsProxy,NO_PROXY:noProxy}))value&&!unsupportedNames.includes(name)&&Object.assign(process.env,{[name]:value,
[name.toLowerCase()]:value});let{EnvHttpProxyAgent,setGlobalDispatcher}=await import("./undici-B6MMGQZ2.js"),{emitWarning}=process;process.emitWarning=()=>{};try{setGlobalDispatcher(new EnvHttpProxyAgent(
{httpProxy,httpsProxy,noProxy:expandNoProxy(noProxy),proxyTunnel:!1}))}finally{process.emitWarning=emitWarning}}export{readProxySettings,configureProxy};
