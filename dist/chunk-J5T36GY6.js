import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{explainRefConflict,listRemoteRefs}from"./chunk-7IEKCNJD.js";import{classifyPushRejection}from"./chunk-4MBDRCI5.js";import{STATE_BRANCH,STATE_FILE,StateConflictError}from"./chunk-XR3QNFHC.js";
import{useScratchRepository}from"./chunk-SZVVEXM5.js";import{classifyTransferError}from"./chunk-EBAGPBWL.js";import{retryForgeRequest}from"./chunk-DX24EK7K.js";import{getErrorMessage}from"./chunk-Z4KAU2BA.js";import{createHash,randomUUID}from"node:crypto";var STATE_REF=`refs/heads/${STATE_BRANCH}`;async function pushState(writer,change){let{remote,env,sleep}=writer,{expected}=change,commit;async function pushCommit(git){try{commit??=await createCommit(
git,writer,change);let lease=`--force-with-lease=${STATE_REF}:${expected??""}`;return await git.run(["push","--quiet","--no-thin",lease,remote.url,`${commit}:${STATE_REF}`]),commit}catch(error){let head=await writer.
getBranchHead(STATE_BRANCH);if(head===commit)return head;throw head!==expected?new StateConflictError(`Concurrent update of ${STATE_BRANCH}: expected head ${expected}, got ${head}.`):classifyPushRejection(
getErrorMessage(error))??(expected?null:explainRefConflict(await listRemoteRefs(git,remote.url),[STATE_REF]))??classifyTransferError(error)}}return useScratchRepository({env,remote},git=>retryForgeRequest(
()=>pushCommit(git),!0,sleep))}function formatStateTrailer(text){return`State-Hash: ${createHash("sha256").update(text).digest("hex")}`}async function createCommit(git,{remote,committer},change){let{expected,
files,message}=change;expected&&await git.run(["fetch","--quiet","--depth=1","--filter=blob:none",remote.url,expected]);let formatData=text=>`data ${Buffer.byteLength(text)}
${text}`,name=committer.name.replace(/[<>\n]/g,""),stateText=files[STATE_FILE],stateTrailer=stateText===void 0?"":`${formatStateTrailer(stateText)}
`,script=[`commit ${STATE_REF}`,"mark :1",`committer ${name} <${committer.email}> now`,formatData(`${message}

Write-Id: ${randomUUID()}
${stateTrailer}`),...expected?[`from ${expected}`]:[],...Object.entries(files).map(([path,text])=>`M 100644 inline ${path}
${formatData(text)}`),`
get-mark :1
`];return git.readLine(["fast-import","--quiet","--date-format=now"],{input:script.join(`
`)})}export{pushState,formatStateTrailer};
