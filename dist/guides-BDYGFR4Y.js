import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{writeNewFiles}from"./chunk-OIXPWEPW.js";import{createDraftContext,createGuideRole,runDraftingRole}from"./chunk-JZCVILXA.js";import"./chunk-I2IKYFC7.js";import{findCheckout,loadLocalConfig}from"./chunk-VQ7Z6LYR.js";
import{toGuidesJson}from"./chunk-OASXIAEE.js";import{describeWrittenFiles,printNote}from"./chunk-YED7GV2B.js";import{createPathMatcher,loadConventions}from"./chunk-67CRN5QF.js";import"./chunk-RUYM5XQS.js";
import"./chunk-UBY4AIB2.js";import{quoteData}from"./chunk-WCZBYI3A.js";import"./chunk-FNNVNUAK.js";import"./chunk-GG3J4X7C.js";import"./chunk-726RVX46.js";import"./chunk-ODUFFR74.js";
import"./chunk-QOZ2XV6W.js";import"./chunk-WVX3NTRH.js";import{parseRequest}from"./chunk-I3AEXJAM.js";import"./chunk-YZMRFWIP.js";import"./chunk-7LLKTU2D.js";import"./chunk-URZXVSCC.js";
import"./chunk-CSNXFA4D.js";import"./chunk-WIWP5RDQ.js";import"./chunk-AT7CZC6D.js";import"./chunk-S5MQHB4K.js";import"./chunk-LJABZTET.js";import"./chunk-MPJCTCJX.js";
import"./chunk-4YWSOQYO.js";import{getRedactor}from"./chunk-VZCB7TBR.js";import"./chunk-DYAHBUG6.js";import{formatCost,joinParagraphs}from"./chunk-3QCE66KA.js";import"./chunk-WPOVRQMS.js";
import{listFiles}from"./chunk-4G7YSUUD.js";import"./chunk-U6PIIV6Y.js";import"./chunk-PA5C32RG.js";import"./chunk-K7W5HL36.js";import"./chunk-FRCWWPDN.js";import{require_dist}from"./chunk-ZVOLDMWW.js";
import"./chunk-KYTBISLD.js";import"./chunk-VPDYXG46.js";import"./chunk-QFO4SWH6.js";import"./chunk-WX4L7K77.js";import"./chunk-DRGK5ECG.js";import"./chunk-32XTSW6B.js";
import"./chunk-C77OJBD6.js";import"./chunk-OQEZISKL.js";import"./chunk-VT6XUJKN.js";import{stripControlCharacters}from"./chunk-2CETZWFS.js";import"./chunk-36EPC5DK.js";import"./chunk-Z4KAU2BA.js";
import"./chunk-ANPWJRMO.js";import"./chunk-GFCGKLFO.js";import{__toESM}from"./chunk-KNROQNPS.js";var import_yaml=__toESM(require_dist(),1);import{posix}from"node:path";var CODE_SPAN=/`([^`\s]+)`/g;async function draftGuides(context,focus){let{git,head,config,redactor}=context,[paths,conventions]=await Promise.all([listFiles(git,head),loadConventions({git,commit:head,
guides:config.guides})]),existingGuides=paths.filter(path=>path.startsWith(posix.join(config.guides,"/"))),background=[conventions.base&&quoteData("the repository's instructions",conventions.base),existingGuides.
length>0&&quoteData("guides that exist already",existingGuides.join(`
`))],{result,usage}=await runDraftingRole(context,{role:createGuideRole(guide=>validateGuide(guide,paths)),request:parseRequest(focus?`Draft guides for: ${focus}`:"Draft guides for this repository."),
background:background.filter(Boolean).join(`

`)});return{files:result.guides.map(({name,paths:globs,body})=>({path:posix.join(config.guides,`${name}.md`),text:redactor.redactAll(`---
${(0,import_yaml.stringify)({paths:globs})}---

${stripControlCharacters(body)}
`)})),usage}}function validateGuide({paths:globs,body},paths){let unmatchedGlob=globs.find(glob=>!glob.startsWith("!")&&!paths.some(createPathMatcher([glob])));if(unmatchedGlob)return`${unmatchedGlob}\
 matches no file of the repository`;let mentionedPaths=Array.from(body.matchAll(CODE_SPAN),([,text=""])=>text.replace(/^\.\//,"")),repositoryPaths=new Set(paths);return mentionedPaths.some(path=>repositoryPaths.
has(path))?null:"name at least one real file by its full path, in backticks"}async function runGuidesCommand(focus,options){let{git,head}=await findCheckout(options.repo),config=await loadLocalConfig(git.dir,{model:options.model}),context=createDraftContext({git,head,config},getRedactor());
printNote("Reading the repository...");let{files,usage}=await draftGuides(context,focus.join(" ").trim()),writtenFiles=await writeNewFiles(git.dir,files,options.force),advice=files.length>0?"These are\
 drafts. Correct them, then commit them: the agent follows what is on the default branch.":"The model found no pattern worth a guide. Name a directory or a topic to point it at one.";return{json:toGuidesJson(
writtenFiles,files.map(({text})=>text),usage),text:joinParagraphs(describeWrittenFiles(writtenFiles),`${advice} Cost: ${formatCost(usage)}.`)}}export{runGuidesCommand};
