import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{createDraftContext,requestRole,runDraftingRole}from"./chunk-JZCVILXA.js";import"./chunk-I2IKYFC7.js";import{findCheckout,loadLocalConfig,readTextFile}from"./chunk-VQ7Z6LYR.js";
import{getCloneDataPath,saveLastCreatedIssue}from"./chunk-UQX33JH7.js";import{assertNoSecret,assertWriteAccess,connectCliForge}from"./chunk-4VU4NMLU.js";import{EXIT_CODES,printNote,promptForLine}from"./chunk-YED7GV2B.js";
import{appendSourceSection,createLarkDocuments,findLarkDocument}from"./chunk-SX25RE4K.js";import"./chunk-DM5SPVEI.js";import"./chunk-ALQZGK2H.js";import"./chunk-ETH4T6QU.js";import"./chunk-RUYM5XQS.js";
import"./chunk-UBY4AIB2.js";import"./chunk-WCZBYI3A.js";import"./chunk-FNNVNUAK.js";import"./chunk-GG3J4X7C.js";import"./chunk-726RVX46.js";import"./chunk-ODUFFR74.js";
import"./chunk-CSX7NUUJ.js";import"./chunk-GA4XDDXB.js";import"./chunk-QOZ2XV6W.js";import{DEFAULT_WEIGHTS,parseRequest,splitSections}from"./chunk-I3AEXJAM.js";import"./chunk-YZMRFWIP.js";
import"./chunk-7LLKTU2D.js";import"./chunk-URZXVSCC.js";import"./chunk-AT7CZC6D.js";import"./chunk-S5MQHB4K.js";import"./chunk-LJABZTET.js";import{quoteShellWord}from"./chunk-4YWSOQYO.js";
import{getRedactor}from"./chunk-VZCB7TBR.js";import{LABELS}from"./chunk-36WVZVKO.js";import"./chunk-J3LZ5KV2.js";import"./chunk-DYAHBUG6.js";import{MAX_BODY_CHARS,formatCost}from"./chunk-3QCE66KA.js";
import"./chunk-WPOVRQMS.js";import"./chunk-4G7YSUUD.js";import"./chunk-U6PIIV6Y.js";import{toSlug}from"./chunk-6C3KUEIF.js";import"./chunk-PA5C32RG.js";import"./chunk-K7W5HL36.js";
import"./chunk-FRCWWPDN.js";import"./chunk-ZVOLDMWW.js";import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-CP7KS3B6.js";
import"./chunk-WX4L7K77.js";import"./chunk-IFMLM4U3.js";import{truncateChars}from"./chunk-DRGK5ECG.js";import"./chunk-32XTSW6B.js";import{parseBlocks}from"./chunk-C77OJBD6.js";
import"./chunk-OQEZISKL.js";import{READY_LABEL}from"./chunk-CQFQ76Q4.js";import"./chunk-VT6XUJKN.js";import{escapeTriggers,sanitizeTerminalText}from"./chunk-2CETZWFS.js";import"./chunk-36EPC5DK.js";
import{InputError,getErrorMessage}from"./chunk-Z4KAU2BA.js";import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import"./chunk-KNROQNPS.js";async function confirmDraft(draft,destination,validate){let choices=[`[y] ${destination==="local"?"run it here":"file it as an issue"}`,destination==="issue"&&"[l] run it here",draft.edit&&"[e] edit",
"[q] not now"],shownMarkdown=await printDraft(draft,validate);for(;;){let answer=await promptForChoice(`${choices.filter(Boolean).join("  ")}: `);if(/^(?:q|quit|n|no)$/.test(answer))return null;if(/^e(?:dit)?$/.
test(answer))await draft.edit?.(),shownMarkdown=await printDraft(draft,validate);else if(/^(?:y|yes|l|local)$/.test(answer)){let markdown=await draft.read().catch(()=>null);if(shownMarkdown!==null&&markdown===
shownMarkdown)return{markdown,destination:answer.startsWith("l")?"local":destination};shownMarkdown=await printDraft(draft,validate),shownMarkdown!==null&&printNote("That is the draft as it reads now.")}}}
async function printDraft(draft,validate){try{let markdown=await draft.read();return printNote(`
${sanitizeTerminalText(markdown).trim()}
`),draft.edit||printNote(`Edit it at ${draft.location}, then answer here.`),validate(markdown),markdown}catch(error){return printNote(`This cannot be used yet. ${sanitizeTerminalText(getErrorMessage(error))}`),
null}}async function promptForChoice(prompt){let answer=await promptForLine(prompt);return answer===null&&printNote(""),answer?.trim().toLowerCase()??"q"}function renderRequest(fields){let changedWeights=Object.entries(fields.weights??{}).filter(([name,weight])=>weight!==DEFAULT_WEIGHTS[name]),sections={Goal:renderProse(fields.goal),"Success criteria":renderList(
fields.success_criteria),Constraints:renderList(fields.constraints),"Forbidden changes":renderList(fields.forbidden_changes?.map(renderPath)),"Allowed changes":renderList(fields.allowed_changes?.map(renderPath)),
"Task type":fields.task_type,"Bug reproduction":renderProse(fields.bug_repro??""),Stories:fields.stories?.map(renderStory).join(`
`),"Project root":fields.project_root&&renderCodeSpan(fields.project_root),Language:fields.language,Commands:Object.entries(fields.commands??{}).map(renderCommand).join(`
`),"Coverage target":fields.coverage_target,Weights:renderList(changedWeights.map(pair=>pair.join(": "))),"Loop settings":renderList(Object.entries(fields.loop_config??{}).map(([name,value])=>`${name}\
: ${value??""}`)),"Skill path":fields.skill?.path&&renderCodeSpan(fields.skill.path),"Eval suite":fields.skill?.eval_suite&&renderCodeSpan(fields.skill.eval_suite)},parts=Object.entries(sections).flatMap(
([name,body])=>body||body===0?[`## ${name}

${body}`]:[]);return`${[...renderTitle(fields.title),...parts].join(`

`)}
`}function renderTitle(title=""){let line=joinLines(title);return line?[splitSections(`# ${line}`).some(section=>section.name)?`---
title: ${JSON.stringify(line)}
---`:`# ${line}`]:[]}function joinLines(text){return text.trim().replace(/\s+/g,space=>space.includes(`
`)?" ":space)}function renderList(items=[]){return items.map(item=>`- ${joinLines(item)}`).join(`
`)}function renderPath(entry){return/[\s`]/.test(entry)?entry:renderCodeSpan(entry)}function createBacktickFence(text,minLength){let longest=(text.match(/`+/g)??[]).reduce((maxLength,run)=>Math.max(maxLength,
run.length),0);return"`".repeat(Math.max(minLength,longest+1))}function renderCodeSpan(text){let padding=text.includes("`")?" ":"";return[createBacktickFence(text,1),text,createBacktickFence(text,1)].
join(padding)}function indentLines(text){return text.replace(/^(?=.)/gm,"  ")}function renderCommand([gate,command]){return command.includes(`
`)?`- ${gate}:
${indentLines([createBacktickFence(command,3),command,createBacktickFence(command,3)].join(`
`))}`:`- ${gate}: ${renderCodeSpan(command)}`}function renderStory({title,detail},index){return[`- S${index+1}: ${joinLines(title)}`,...detail?[indentLines(detail.trim())]:[]].join(`
`)}function renderProse(text){let body=text.trim(),probe=`## Goal

${body}

## End`;return splitSections(probe)[1]?.body===body&&parseBlocks(probe).at(-1)?.type==="heading"?body:body.replace(/^/gm,"> ")}async function expandRequest(context,sentence){let request=parseRequest(sentence);printNote("Reading the repository and drafting the request...");let{result,usage}=await runDraftingRole(context,{role:requestRole,
request});printNote(`Drafted for ${formatCost(usage)}.`);let{stories,assumptions,...fields}=result,markdown=renderRequest({...fields,constraints:[...fields.constraints,...assumptions.map(assumption=>`\
Assumed: ${assumption}`)],stories:stories.map(title=>({title}))});return`${escapeTriggers(context.redactor.redactAll(markdown))}
## Original wording

${sentence.replace(/^/gm,"> ")}
`}import{spawn}from"node:child_process";import{once}from"node:events";import{mkdir,writeFile}from"node:fs/promises";import{dirname,resolve}from"node:path";function requireLarkDocuments(config){let documents=createLarkDocuments({config,env:process.env});if(!documents)throw new InputError("A Lark document needs LARK_APP_ID and LARK_APP_SECRET. Set both.");
return documents}function loadDraft(location,config){let link=findLarkDocument(location);if(link)return createLarkDraft(requireLarkDocuments(config),link);if(/^https?:\/\//.test(location))throw new InputError(
`--from must be a file or the URL of a Lark document, but is ${location}.`);return createFileDraft(resolve(location))}function splitTitle(markdown){let{title}=parseRequest(markdown),[heading,...rest]=markdown.
trim().split(`
`);return{title,body:(heading?.trim()===`# ${title}`?rest.join(`
`):markdown).trim()}}async function saveDraft(repoDir,markdown,lark){let{title,body}=splitTitle(markdown);try{if(lark)return createLarkDraft(lark,await lark.create(title,body))}catch(error){printNote(
`The draft is in a file instead of a Lark document. ${sanitizeTerminalText(getErrorMessage(error))}`)}let path=await getCloneDataPath(repoDir,`${toSlug(title)}-${Date.now().toString(36)}.md`);return await mkdir(
dirname(path),{recursive:!0}),await writeFile(path,markdown),createFileDraft(path)}function createLarkDraft(documents,link){return{location:link,read:async()=>appendSourceSection(await documents.read(
link),link),edit:null}}function createFileDraft(path){return{location:path,read:()=>readTextFile(path),async edit(){let editor=process.env.VISUAL||process.env.EDITOR||"vi",child=spawn("sh",["-c",`${editor}\
 "$0"`,path],{stdio:["inherit",process.stderr,"inherit"]}),[exitCode]=await once(child,"exit");exitCode!==0&&printNote(`The editor (${editor}) failed. Set EDITOR, or edit ${path} in another window.`)}}}var MAX_TITLE_CHARS=250;async function runNewCommand(words,options){let sentence=words.join(" ").trim();if(!!sentence==!!options.from)throw new InputError('Pass either a description, as in new "add a \
dark mode", or a draft with --from, but not both.');let{git,head}=await findCheckout(options.repo),config=await loadLocalConfig(git.dir,{model:options.model}),destination=options.local?"local":"issue",
draft;if(options.from)draft=loadDraft(options.from,config);else{assertNoSecret(sentence);let lark=options.lark?requireLarkDocuments(config):null,context=createDraftContext({git,head,config},getRedactor());
draft=await saveDraft(git.dir,await expandRequest(context,sentence),lark)}let isTerminal=process.stdin.isTTY&&process.stderr.isTTY,confirmed=null;if(options.yes?confirmed={markdown:await draft.read(),
destination}:isTerminal&&(confirmed=await confirmDraft(draft,destination,assertValidRequest)),!confirmed)return describeUnconfirmedDraft(draft,options,isTerminal);try{return assertValidRequest(confirmed.
markdown),confirmed.destination==="issue"?await createRequestIssue(confirmed.markdown,git.dir,config):await(await import("./run-6MBNGWE4.js")).runRequestText(confirmed.markdown,options)}catch(error){
throw options.from||printNote(`The draft is saved. To use it: ${formatConfirmCommand(draft,options)}`),error}}function assertValidRequest(markdown){if(!markdown.trim())throw new InputError("The reques\
t is empty. Describe the change that you want in it.");assertNoSecret(markdown),parseRequest(markdown)}async function describeUnconfirmedDraft(draft,options,wasShown){let request=wasShown&&!options.json?
"":await draft.read(),command=formatConfirmCommand(draft,options),advice=`Nothing has started. The draft is at ${draft.location}
Edit it if you like, then confirm it with:
  ${command}`;return{json:{status:"draft",draft:draft.location,request,command},text:sanitizeTerminalText(`${request}
${advice}`.trim()),exitCode:EXIT_CODES.question}}function formatConfirmCommand({location},{repo,local,sandbox,model}){let quoteIfNeeded=text=>/^[\w./:-]+$/.test(text)?text:quoteShellWord(text),flags=[
repo!==process.cwd()&&`--repo ${quoteIfNeeded(repo)}`,local&&"--local",!sandbox&&"--no-sandbox",local&&model&&`--model ${quoteIfNeeded(model)}`];return["agent-action new --yes --from",quoteIfNeeded(location),
...flags].filter(Boolean).join(" ")}async function createRequestIssue(markdown,repoDir,config){let{title,body}=splitTitle(markdown);if(body.length>MAX_BODY_CHARS)throw new InputError(`The request has ${body.
length} characters, over the limit of ${MAX_BODY_CHARS} characters for an issue. Shorten it.`);let forge=await connectCliForge(repoDir);assertNoSecret(markdown),await assertWriteAccess(forge,await forge.
getRepositoryInfo()),await forge.ensureLabels(LABELS);let{number,url}=await forge.createIssue({title:truncateChars(title,MAX_TITLE_CHARS),body,labels:[READY_LABEL]});await saveLastCreatedIssue(repoDir,
number);let projectHint=config.project.url?` It starts once it is on the board, ${config.project.url}`:"";return{json:{status:"filed",id:number,url,title},text:sanitizeTerminalText(`Filed #${number}: ${url}${projectHint}\

Follow it with: agent-action wait ${number}`)}}export{runNewCommand};
