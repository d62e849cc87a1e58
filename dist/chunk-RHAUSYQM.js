import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{migrateRepositoryState}from"./chunk-5XWIJVKO.js";import{EMPTY_STATE,STATE_VERSION,repositoryStateSchema}from"./chunk-4MMO4HRS.js";import{activateTask}from"./chunk-MEW5R7B3.js";
import{parseJson}from"./chunk-WPOVRQMS.js";import{STATE_BRANCH,STATE_FILE,StateConflictError}from"./chunk-XR3QNFHC.js";import{ZodError,int,object}from"./chunk-VT6XUJKN.js";import{SetupError,
TransientError}from"./chunk-Z4KAU2BA.js";import{t}from"./chunk-ANPWJRMO.js";import{randomUUID}from"node:crypto";var MAX_WRITE_ATTEMPTS=3,headerSchema=object({version:int()});async function loadStateStore(forge,stored){let revision=stored?.revision??null,state=stored&&(parseState(stored.text)??await findLastValidState(
forge));async function commitFiles(files,message,writeId){for(let attempt=1;;attempt++)try{return await forge.writeState(revision,files,message)}catch(error){let{state:current}=await forge.getRepositoryInfo();
if(current&&parseState(current.text)?.writeId===writeId)return current.revision;if(!(error instanceof StateConflictError)||(current?.revision??null)!==revision)throw error;if(attempt<MAX_WRITE_ATTEMPTS)
continue;throw new TransientError(t`The forge rejected ${attempt} writes to the branch ${STATE_BRANCH} as conflicts, although no other run updated it. If this repeats, check the rules and hooks on that branch.`)}}
return{get state(){return state??EMPTY_STATE},get lost(){return state===null},activate(subject){state&&=activateTask(state,subject)},async read(path){return revision===null?null:(await forge.readState(
revision,[path]))[path]??null},async write(nextState,message,files){let stampedState={...nextState,writeId:randomUUID()};revision=await commitFiles({...files,[STATE_FILE]:`${JSON.stringify(stampedState)}\

`},message,stampedState.writeId),state=stampedState}}}function parseState(text){let stored=parseJson(text??""),{data:header}=headerSchema.safeParse(stored);if(header&&header.version>STATE_VERSION)throw new SetupError(
t`The state branch has format ${header.version}, and this release reads formats up to ${STATE_VERSION}.`,t`Use the newer release of agent-action that wrote it.`);try{return repositoryStateSchema.parse(
migrateRepositoryState(stored))}catch(error){if(error instanceof ZodError)return null;throw error}}async function findLastValidState(forge){for(let revision of await forge.listStateRevisions()){let files=await forge.
readState(revision,[STATE_FILE]),state=parseState(files[STATE_FILE]??null);if(state)return state}return null}export{loadStateStore};
