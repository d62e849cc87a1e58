import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{readResponseBytes}from"./chunk-ZX4WGHC5.js";var MAX_ATTACHMENTS=20,MAX_MEGABYTES=5;async function readAttachment(response){return await readResponseBytes(response,MAX_MEGABYTES*2**20)??`it is over ${MAX_MEGABYTES} MB`}async function collectAttachments(urls,download){
let results=await Promise.all(urls.slice(0,MAX_ATTACHMENTS).map(async url=>({url,result:await download(url).catch(()=>"it could not be downloaded")}))),files=results.flatMap(({url,result})=>typeof result==
"string"?[]:{url,bytes:result}),notes=results.flatMap(({url,result})=>typeof result=="string"?`${url} was left out: ${result}.`:[]);return urls.length>MAX_ATTACHMENTS&&notes.push(`${urls.length-MAX_ATTACHMENTS}\
 more attachments were left out; the limit is ${MAX_ATTACHMENTS}.`),{files,notes}}export{MAX_ATTACHMENTS,readAttachment,collectAttachments};
