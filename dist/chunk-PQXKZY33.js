import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{info}from"./chunk-ZJH3FMEN.js";import{getTrustedCacheDirectory}from"./chunk-HI22ZCLF.js";import{memoizeOnce}from"./chunk-GFCGKLFO.js";function createRunnerHooks(env){let isPrepared=!1,getInstaller=memoizeOnce(async()=>(await import("./program-installer-2OZD5XCP.js")).createProgramInstaller(info));return({git,base,request,config,cacheDir})=>{
let saveCache;return{async beforeInstall(){if(isPrepared)return;isPrepared=!0;let[{discoverGates},{readBlobs},{prepareRunner},{createPackageCache}]=await Promise.all([import("./discover-UJL7AMBE.js"),
import("./blobs-Y55TWW4Z.js"),import("./runner-setup-PCL3CCUB.js"),import("./package-cache-V2W7Y77M.js")]),{installs,lockFiles}=await discoverGates({git,commit:base,request,config}),keyParts=(await readBlobs(
git,base,lockFiles)).values(),cache=installs.length>0?createPackageCache({cacheDir:getTrustedCacheDirectory(cacheDir),keyParts}):void 0;saveCache=cache?.save;let lines=await Promise.all([prepareRunner(
{sandbox:config.sandbox.enabled,env}),cache?.restore()??[]]);for(let line of lines.flat())info(line)},installProgram:async(requirement,commandEnv)=>(await getInstaller())(requirement,commandEnv),async afterBaseInstall(){
saveCache&&info(await saveCache())}}}}export{createRunnerHooks};
