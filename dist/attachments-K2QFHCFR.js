import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{collectAttachments,readAttachment}from"./chunk-Y62WPJMF.js";import{getVisibleText}from"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-ZX4WGHC5.js";
import"./chunk-KNROQNPS.js";import{unescape as decode}from"node:querystring";var UPLOADED_IMAGE=/\/uploads\/([\da-f]{32})\/([^\s/\\()<>"'?#]{1,255}\.(?:png|jpe?g|gif|webp))(?![\w/])/gi;async function downloadAttachments(api,project,issue){let links=[issue,...issue.comments].flatMap(
({body})=>[...getVisibleText(body).matchAll(UPLOADED_IMAGE)]),paths=new Set(links.map(([,secret,name=""])=>`uploads/${secret}/${encodeURIComponent(decode(name))}`)),prefix=`${api.endpoint.serverUrl}/-\
/project/${project.id}/`;return collectAttachments([...paths].map(path=>prefix+path),url=>api.download(url.slice(prefix.length),readAttachment))}export{downloadAttachments};
