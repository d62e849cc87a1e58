import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{mergeCommits}from"./chunk-UICA6FOI.js";import{useScratchRepository}from"./chunk-SZVVEXM5.js";import{throwTransferError}from"./chunk-EBAGPBWL.js";import"./chunk-KYTBISLD.js";
import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import{retryForgeRequest}from"./chunk-DX24EK7K.js";import"./chunk-36EPC5DK.js";import"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";
import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";function hasMergeConflict({api,env,remote},head,base){return retryForgeRequest(()=>useScratchRepository({env,remote},async git=>(await git.run(["fetch","--quiet","--no-tags","--filter=tree:0",remote.url,
head,base]),(await mergeCommits(git,base,head)).conflicts.length>0)).catch(throwTransferError),!0,api.sleep)}export{hasMergeConflict};
