import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{isPathInside,resolveRealPath}from"./chunk-VPDYXG46.js";import{InputError}from"./chunk-Z4KAU2BA.js";import{lstat,mkdir,readFile,writeFile}from"node:fs/promises";import{dirname,join,resolve}from"node:path";async function writeNewFiles(rootDir,files,force){for(let{path}of files)await assertInside(rootDir,path);let results=[];for(let{path,text}of files){let file=join(rootDir,path),existingText=await pathExists(
file)?await readFile(file,"utf8"):null,action=selectAction(existingText,text,force);(action==="created"||action==="replaced")&&(await mkdir(dirname(file),{recursive:!0}),await writeFile(file,text)),results.
push({path,action})}return results}function selectAction(existingText,text,force){return existingText===null?"created":existingText.replaceAll(`\r
`,`
`)===text?"unchanged":force?"replaced":"kept"}async function assertInside(rootDir,path){let existingAncestor=resolve(rootDir,path);for(;!await pathExists(existingAncestor);)existingAncestor=dirname(existingAncestor);
let realPath=resolveRealPath(existingAncestor);if(!isPathInside(resolveRealPath(rootDir),realPath)||(await lstat(realPath)).isSymbolicLink())throw new InputError(`${path} leads out of the repository, \
so nothing was written. Remove the link or change the path.`)}function pathExists(path){return lstat(path).then(()=>!0,()=>!1)}export{writeNewFiles};
