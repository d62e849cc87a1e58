import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{tryParseTaskReference}from"./chunk-3KG2XH26.js";import{formatIdArgument,formatSessionId,loadCachedContext,lookUpSession}from"./chunk-LSFYWA7T.js";import{assertNoSecret,assertWriteAccess,
connectCliForge}from"./chunk-4VU4NMLU.js";import"./chunk-YED7GV2B.js";import"./chunk-RHAUSYQM.js";import"./chunk-5XWIJVKO.js";import"./chunk-CSX7NUUJ.js";import"./chunk-GA4XDDXB.js";
import"./chunk-QOZ2XV6W.js";import"./chunk-DWQWGDJC.js";import"./chunk-WVX3NTRH.js";import"./chunk-4MMO4HRS.js";import"./chunk-YZMRFWIP.js";import"./chunk-CSNXFA4D.js";
import"./chunk-WIWP5RDQ.js";import"./chunk-VZCB7TBR.js";import{COMMANDS,parseCommand}from"./chunk-PZXNJTKJ.js";import"./chunk-WO6A4WUV.js";import"./chunk-36WVZVKO.js";import"./chunk-T4WR3XXN.js";
import{listOpenTasks}from"./chunk-MEW5R7B3.js";import"./chunk-J3LZ5KV2.js";import"./chunk-DYAHBUG6.js";import{MAX_BODY_CHARS}from"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";
import"./chunk-V76SLNCC.js";import"./chunk-DMOLZZ3B.js";import"./chunk-6C3KUEIF.js";import"./chunk-5IEBXYH2.js";import"./chunk-PA5C32RG.js";import"./chunk-K7W5HL36.js";
import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-XR3QNFHC.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";
import"./chunk-CP7KS3B6.js";import"./chunk-IFMLM4U3.js";import"./chunk-DRGK5ECG.js";import"./chunk-GS7WYGTY.js";import"./chunk-32XTSW6B.js";import"./chunk-C77OJBD6.js";
import"./chunk-OQEZISKL.js";import"./chunk-CQFQ76Q4.js";import"./chunk-VT6XUJKN.js";import"./chunk-2CETZWFS.js";import{InputError}from"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";
import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";import{text as readAll}from"node:stream/consumers";var QUEUE_COMMANDS=["status","next","pause","resume","skip","help"];async function runSendCommand(words,{repo}){let id=tryParseTaskReference(words[0]??""),message=await readMessage(id?words.slice(1):words),
forge=await connectCliForge(repo);assertNoSecret(message);let context=await loadCachedContext(forge),taskIds=listOpenTasks(context.stateStore.state).map(({issue,on})=>formatSessionId({id:issue,on}));if(!id&&
taskIds.length>1)throw new InputError(`Several tasks are open (${taskIds.join(", ")}). Give the number of one before the message.`);let[{session,snapshot}]=await Promise.all([lookUpSession(context,id??
tryParseTaskReference(taskIds[0]??"")),assertWriteAccess(forge,context.repositoryInfo)]);if(session.id===null||!session.isRunning||session.outcome)throw new InputError(`There is no task to send that t\
o. ${session.description}`);let command=parseCommand(message);if(!snapshot&&command&&!QUEUE_COMMANDS.includes(command.name))throw new InputError(`${formatSessionId(session)} has not started, so /agent\
 ${command.name} would be lost. Send it once it has.`);return await forge.createComment({on:session.on,number:session.id},message),{json:{id:session.id,url:session.url,sent:!0},text:`Sent to ${formatSessionId(
session)}. Follow it with: agent-action wait ${formatIdArgument(session)}`}}async function readMessage(words){let argumentText=words.join(" "),message=(argumentText==="-"?await readAll(process.stdin):
argumentText).trim();if(!message){let commands=COMMANDS.join(", ");throw new InputError(`Give a message after the task's number: plain words, or /agent and one of ${commands}.`)}if(message.length>MAX_BODY_CHARS)
throw new InputError(`The message has ${message.length} characters, over the limit of ${MAX_BODY_CHARS} characters for a comment. Shorten it.`);return message}export{runSendCommand};
