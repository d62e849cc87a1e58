import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createGitClient}from"./chunk-KYTBISLD.js";import{mkdtemp,rm}from"node:fs/promises";import{tmpdir}from"node:os";import{join}from"node:path";async function useScratchRepository(options,use){let dir=await mkdtemp(join(tmpdir(),"agent-action-bare-"));try{let git=createGitClient(dir,options);return await git.run(["init","--quiet","--bare","--\
template="]),await use(git)}finally{await rm(dir,{recursive:!0,force:!0})}}export{useScratchRepository};
