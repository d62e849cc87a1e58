import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{accessSync,constants,existsSync,realpathSync}from"node:fs";import{delimiter,isAbsolute,relative,resolve,sep}from"node:path";function isPathInside(directory,path){return relative(directory,path).
split(sep)[0]!==".."}function resolveRealPath(path){try{return realpathSync.native(path)}catch{return path}}var DEFAULT_PATH="/usr/local/bin:/usr/bin:/bin";function listPathDirectories(env){return(env.
PATH??DEFAULT_PATH).split(delimiter).filter(directory=>isAbsolute(directory))}function findProgram(name,env){return listPathDirectories(env).map(directory=>resolve(directory,name)).find(isExecutable)}
function isExecutable(path){if(!existsSync(path))return!1;try{return accessSync(path,constants.X_OK),!0}catch{return!1}}export{isPathInside,resolveRealPath,listPathDirectories,findProgram};
