import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);
import{MAX_BODY_CHARS,escapeInline,escapeProse,formatLink,joinParagraphs,localizeText,renderWithTranslator,truncateBody}from"./chunk-3QCE66KA.js";import{formatMarker}from"./chunk-IFMLM4U3.js";
import{_enum,array,object,string}from"./chunk-VT6XUJKN.js";import{t}from"./chunk-ANPWJRMO.js";var noticeSchema=object({key:string(),kind:_enum(["start","ready","please_test","blocked","reminder","merged","closed","no_change","recovered","outage","repeated_failure","completed"]),headline:string().
optional(),title:string(),url:string(),lines:array(string()),mention:array(string())}),HEADLINES={start:t`🚀 Started`,ready:t`👀 Ready for review`,please_test:t`🧪 Please test`,blocked:t`🛑 Blocked`,
reminder:t`⏰ Still waiting`,merged:t`🎉 Merged`,closed:t`🚪 Closed`,no_change:t`🤔 No change needed`,recovered:t`♻️ Recovered`,outage:t`⏳ Waiting for a service`,repeated_failure:t`🔁 Failing repeatedly`,
completed:t`✅ Completed`},UNADDRESSED_KINDS=["start","ready","merged","closed","recovered"];function isPostedOnForge(kind,{notify}){return kind==="please_test"||kind==="blocked"||kind!=="completed"&&
notify[kind]}function translateNotice(translator,notice){return translator?renderWithTranslator(translator,()=>({...notice,headline:localizeText(HEADLINES[notice.kind]),lines:notice.lines.map(localizeText)})):
notice}var MENTIONABLE=/^\w[\w.-]*(?:\/[\w.-]+)*$/;function renderNotice({key,kind,headline,title,url,lines,mention},attachment=""){let addressees=UNADDRESSED_KINDS.includes(kind)?[]:mention,names=new Set(
addressees.map(name=>name.replace(/^@/,"")).filter(name=>MENTIONABLE.test(name))),subject=escapeInline(title,256),body=truncateBody(joinParagraphs(`${formatMarker(key)}
**${headline??HEADLINES[kind]}:** ${url?formatLink(subject,url):subject}`,[...names].map(name=>`@${name}`).join(" "),escapeProse(lines.join(`

`))),attachment?MAX_BODY_CHARS/4:MAX_BODY_CHARS);return truncateBody(joinParagraphs(body,attachment))}export{noticeSchema,HEADLINES,isPostedOnForge,translateNotice,renderNotice};
