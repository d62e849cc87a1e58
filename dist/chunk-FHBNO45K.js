import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
function listAddedOrModifiedFiles(git,base,tree){return git.readList(["diff","--name-only","-z","--no-renames","--diff-filter=d",base,tree])}export{listAddedOrModifiedFiles};
