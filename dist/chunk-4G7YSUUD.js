import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{OBJECT_ID}from"./chunk-KYTBISLD.js";var OBJECT_HEADER=/^(?:[0-9a-f]{40,64} )?(\w+) (\d+)$/,BLOB_ENTRY=/^\d+ blob \w+\t(.+)$/s,SIZED_BLOB_ENTRY=/^(\d+) blob (\w+) +(\d+)\t(.+)$/s,LINK_MODE="120000",NEWLINE=10;function memoizeLastListing(list){
let latest;return async(git,commit)=>{if(!OBJECT_ID.test(commit))return list(git,commit);(latest?.dir!==git.dir||latest.commit!==commit)&&(latest={dir:git.dir,commit,items:list(git,commit)});try{return[
...await latest.items]}catch(error){throw latest=void 0,error}}}var listTreeRows=memoizeLastListing((git,commit)=>git.readList(["ls-tree","-r","-z","--full-tree",commit]));async function listFiles(git,commit){
return(await listTreeRows(git,commit)).flatMap(row=>BLOB_ENTRY.exec(row)?.[1]??[])}var listTreeEntries=memoizeLastListing(async(git,commit)=>{let entries=[];for(let row of await git.readList(["ls-tree",
"-r","-l","-z","--full-tree",commit])){let[,mode,id,bytes,path]=SIZED_BLOB_ENTRY.exec(row)??[];id&&path&&entries.push({path,id,bytes:Number(bytes),link:mode===LINK_MODE})}return entries});async function readBlobs(git,commit,paths,{
followLinks=!1}={}){let blobs=new Map;if(paths.length===0)return blobs;let input=paths.map(path=>`${commit}:${path}\0`).join(""),output=await git.readBytes(["cat-file","--batch","-z",...followLinks?["\
--follow-symlinks"]:[]],{input}),offset=0;for(let path of paths){let missingLine=Buffer.from(`${commit}:${path} missing
`);if(missingLine.equals(output.subarray(offset,offset+missingLine.length))){offset+=missingLine.length;continue}let start=output.indexOf(`
`,offset)+1,[,type,size]=OBJECT_HEADER.exec(output.toString("latin1",offset,start-1))??[];type==="blob"&&blobs.set(path,output.subarray(start,start+Number(size))),offset=type?start+Number(size)+1:start}
return blobs}async function readTexts(git,commit,paths){let blobs=await readBlobs(git,commit,paths);return new Map([...blobs].map(([path,bytes])=>[path,decodeText(bytes)]))}async function readBlobsById(git,entries){
let contents=new Map;if(entries.length===0)return contents;let input=entries.map(({id})=>`${id}
`).join(""),output=await git.readBytes(["cat-file","--batch","--buffer"],{input}),offset=0;for(let entry of entries){let start=output.indexOf(NEWLINE,offset)+1;contents.set(entry,output.subarray(start,
start+entry.bytes)),offset=start+entry.bytes+1}return contents}function decodeText(content){let encoding={fffe:"utf-16le",feff:"utf-16be"}[content?.toString("hex",0,2)??""]??"utf-8";return new TextDecoder(
encoding).decode(content).replaceAll(`\r
`,`
`)}export{listFiles,listTreeEntries,readBlobs,readTexts,readBlobsById,decodeText};
