import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
var VERCEL_CONFIG=`${JSON.stringify({git:{deploymentEnabled:!1}})}
`;function addBuildOptOut(files,message){return{files:{...files,"vercel.json":VERCEL_CONFIG},message:`[skip ci] ${message}`}}export{addBuildOptOut};
