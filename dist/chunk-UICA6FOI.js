import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{OBJECT_ID,readCachedRevParse}from"./chunk-KYTBISLD.js";import{SetupError}from"./chunk-Z4KAU2BA.js";import{t}from"./chunk-ANPWJRMO.js";import{mkdtemp,rm}from"node:fs/promises";import{tmpdir}from"node:os";import{join}from"node:path";var USAGE_EXIT_CODE=129;function getTreeId(git,commit){let revision=`${commit}^{tree}`;return OBJECT_ID.test(commit)?readCachedRevParse(git,[revision]):git.readLine(["rev-parse",revision])}function commitTree(git,tree,parents,message){
return git.readLine(["commit-tree",tree,...parents.flatMap(parent=>["-p",parent])],{input:`${message}
`})}function containsCommit(git,commit,ancestor){return git.succeeds(["merge-base","--is-ancestor",ancestor,commit])}function listChangedPaths(git,from,to){return git.readList(["diff-tree","-r","-z","\
--name-only",from,to])}function editTree(git,tree,args,input){return useTemporaryIndex(async indexFile=>{let env={GIT_INDEX_FILE:indexFile,GIT_LITERAL_PATHSPECS:"1"};return await git.run(["read-tree",
tree],{env}),await git.run(args,{env,input}),git.readLine(["write-tree"],{env})})}async function revertPaths(git,tree,source,paths){return paths.length===0?tree:editTree(git,tree,["reset","--quiet","-\
-pathspec-from-file=-","--pathspec-file-nul",source],paths.join("\0"))}async function mergeCommits(git,ourCommit,theirCommit){let{exitCode,stdout,stderr}=await git.tryRun(["merge-tree","--write-tree",
"--name-only","-z",ourCommit,theirCommit]);if(exitCode===USAGE_EXIT_CODE||stderr.includes("--write-tree"))throw new SetupError(t`This version of git cannot merge outside a work tree.`,t`Install git 2.38 or newer.`);
let[listing="",...conflictRecords]=stdout.split("\0\0"),[tree,...conflicts]=listing.split("\0").filter(Boolean),messages=conflictRecords.flatMap(record=>record.split("\0")).filter(field=>field.endsWith(
`
`));if(exitCode>1||!tree)throw new Error(`git merge-tree failed: ${stderr.trim()}`);return{tree,conflicts,messages:messages.join("").trim()}}async function useTemporaryIndex(use){let directory=await mkdtemp(
join(tmpdir(),"agent-action-index-"));try{return await use(join(directory,"index"))}finally{await rm(directory,{recursive:!0,force:!0})}}export{getTreeId,commitTree,containsCommit,listChangedPaths,editTree,revertPaths,mergeCommits,useTemporaryIndex};
