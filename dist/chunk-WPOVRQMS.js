import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function parseJson(text){try{return JSON.parse(text)}catch{return}}function isMapping(value){return typeof value=="object"&&value!==null&&!Array.isArray(value)}export{parseJson,isMapping};
